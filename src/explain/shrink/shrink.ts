// Runs the shrinking passes on a failing input until none makes it simpler.

import { parseInput } from "../../input/parse/parse.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { clearValues } from "./passes/clear-values.js";
import { compressToRanks } from "./passes/compress-to-ranks.js";
import { pushToBounds, restartFromOnes } from "./passes/delete-and-set.js";
import { deleteBlocks } from "./passes/delete-blocks.js";
import { deletePairs } from "./passes/delete-pairs.js";
import { keepFirstFew } from "./passes/keep-first-few.js";
import { lowerSizes, minimiseCases } from "./passes/lower-sizes.js";
import { bisectValues, lowerEqualValues, shiftValues } from "./passes/lower-values.js";
import { mergeNeighbours } from "./passes/merge-neighbours.js";
import { relabelVertices, swapPositions } from "./passes/reorder.js";
import { scaleDown } from "./passes/scale-down.js";
import { trimEnds } from "./passes/trim-ends.js";
import { trySmallValues } from "./passes/try-small-values.js";
import { type Budget, OutOfBudget, ShrinkState } from "./shrink-state.js";

export interface Shrunk {
  input: Buffer;
  /** How many times `fails` was called. */
  runs: number;
  /** No pass could go further. False when the budget ran out first. */
  minimal: boolean;
}

type Pass = (state: ShrinkState) => Promise<void>;

/** Passes, cheapest first. The last tier only helps to get out of a local minimum. */
const TIERS: readonly (readonly Pass[])[] = [
  [deleteBlocks(4)],
  [trimEnds, pushToBounds],
  [clearValues(4), deleteBlocks(32)],
  [
    deleteBlocks(Infinity),
    clearValues(Infinity),
    compressToRanks,
    scaleDown,
    relabelVertices,
    swapPositions,
    lowerEqualValues,
    bisectValues,
    shiftValues,
  ],
  [lowerSizes, deletePairs, mergeNeighbours, restartFromOnes, trySmallValues],
];

/**
 * The simplest input that can be reached from a failing one and still fails. `fails` is called only on inputs
 * that the spec accepts, and never twice on one. An input that the spec rejects comes back as it is.
 */
export async function shrink(
  spec: NamedSpec,
  input: Buffer,
  fails: (candidate: Buffer) => Promise<boolean>,
  budget: Budget,
): Promise<Shrunk> {
  const record = parseInput(spec, input);
  if (record === null) return { input, runs: 0, minimal: false };
  const state = new ShrinkState(spec, { record, text: input }, fails, budget);
  let minimal = true;
  try {
    await keepFirstFew(state);
    await minimiseCases(state);
    for (let tier = 0; tier < TIERS.length; ) {
      const before = state.record;
      for (const pass of TIERS[tier] ?? []) await pass(state);
      tier = state.record === before ? tier + 1 : 0;
    }
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    minimal = false;
  }
  return { input: state.text, runs: state.runs, minimal };
}
