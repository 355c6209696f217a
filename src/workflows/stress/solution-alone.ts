// Stress-testing with no expected answers: there is no reference, or the input is too large for it.
import type { InputSource } from "../../explain/search/input-source.js";
import { type Failure, type ProgramPair, tryAgainst } from "../../explain/search/try-input.js";
import { compareRulesOf } from "../../judge/checking.js";
import type { TestMaker } from "../../judge/suite/test-maker.js";

const LEAST_RUNS = 4;

/** A run then fails by its own bad end, or by the word of a checker or an interactor. */
export function withoutReference(pair: Omit<ProgramPair, "answer">): ProgramPair {
  const answer = Buffer.alloc(0);
  const on: TestMaker["on"] = (input) => {
    const test = pair.maker.on(input);
    return { ...test, expected: { ...test.expected, kind: "clean-end" } };
  };
  return {
    ...pair,
    maker: { ...pair.maker, on },
    answer: async () => ({ kind: "answer", answer, cpuMs: null }),
  };
}

/** For inputs that are too large for the reference. A checker may need the reference's answer, so it is not asked. */
export function solutionAlone(pair: ProgramPair): ProgramPair {
  const { checking } = pair.rules;
  if (checking.kind !== "checker") return withoutReference(pair);
  const rules: ProgramPair["rules"] = {
    ...pair.rules,
    checking: { kind: "compare", rules: compareRulesOf(checking) },
  };
  return withoutReference({ ...pair, rules });
}

/** Runs the solution on `first`, then on the largest inputs, one at a time so that the timing is reliable. */
export async function searchLarge(
  alone: ProgramPair,
  inputs: InputSource,
  first: Buffer,
  budget: { runs: number; deadline: number },
): Promise<{ runs: number; found: { tried: Failure; index: number } | null }> {
  let runs = 0;
  for (let index = -1; index < Math.min(inputs.count, budget.runs); index++) {
    if (index >= LEAST_RUNS && performance.now() >= budget.deadline) break;
    const input = index < 0 ? first : await inputs.largest(index);
    const given = await alone.answer(input);
    if (input.length < first.length || given.kind !== "answer") continue;
    runs++;
    const tried = await tryAgainst(alone, input, given.answer, true);
    if (tried.kind === "failed") return { runs, found: { tried, index: Math.max(0, index) } };
  }
  return { runs, found: null };
}
