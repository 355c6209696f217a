// Tests a drafted spec of calls by running the reference on what it generates.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reasonOf } from "../../../check/reason.js";
import { UsageError } from "../../../errors.js";
import { search } from "../../../explain/search/search.js";
import { groupBy } from "../../../group-by.js";
import { generateInput } from "../../../input/generate/generate.js";
import { generateSuite } from "../../../input/generate/suite.js";
import { givenBy } from "../../../input/parse/parse.js";
import type { NamedSpec } from "../../../input/spec/input.js";
import { loadSpec } from "../../../input/spec/load.js";
import type { Judge } from "../../../judge/judge.js";
import type { Step } from "../../../program/calls/protocol.js";
import type { Signature } from "../../../program/syntax-tree/signatures.js";
import type { Reference } from "./reference.js";

export interface DraftContext {
  judge: Judge;
  reference: Reference;
  signatures: Signature[];
  seed: number;
}

/** `name` is the function or class that was called, if it came to that. */
export interface DraftFailure {
  name: string | null;
  /** The function or method whose call failed. */
  called?: string;
  reason: string;
}

/** For each function, beside the suite: shrinking and --hack go beyond it. */
const RANDOM_TESTS = 100;

/** Runs the reference on the suite that this spec will give, and on more random tests. */
export async function tryDraft(
  { judge, reference, seed }: DraftContext,
  text: string,
  counts: Record<string, number>,
  functions: number,
): Promise<DraftFailure | null> {
  const folder = judge.store.scratchPath();
  mkdirSync(folder);
  writeFileSync(join(folder, "input.ts"), text);
  let suite: Step[][];
  let random: Step[][];
  try {
    const spec = await loadSpec("input.ts", folder);
    suite = [...generateSuite(spec, seed, counts)].map(({ input }) => stepsOf(spec, input));
    random = Array.from({ length: RANDOM_TESTS * functions }, (_, index) =>
      stepsOf(spec, generateInput(spec, { seed, index, scale: (index % 10) / 9 })),
    );
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { name: null, reason: `no tests could be made (${error.message})` };
  }

  // The random tests of one function share a run. So only an exception counts there, and not the time.
  const together = [...groupBy(random, nameOf).values()].map((tests) => tests.flat());
  const tryCalls = async (steps: Step[]) => {
    const failure = await reference.failureOf(steps);
    const matters = failure && (failure.cause === "raised" || !together.includes(steps));
    return matters ? { kind: "failed" as const, failure } : null;
  };
  const { found } = await search([...together, ...suite], tryCalls, { lanes: () => 2 * judge.sandbox.jobs });
  if (!found) return null;
  const { item, failure } = found;
  return { name: nameOf(item), called: failure.call?.name, reason: `${reasonOf(failure)} in your solution` };
}

function stepsOf(spec: NamedSpec, input: Buffer): Step[] {
  const given = givenBy(spec, input);
  if (!given.ok) throw new UsageError(given.message);
  return given.steps;
}

function nameOf([first]: Step[]): string | null {
  return first && "name" in first ? first.name : null;
}
