// Tries the reference on the stored tests before its answers are trusted.

import { ACCEPTED } from "../../check/result.js";
import { UsageError } from "../../errors.js";
import { CompileError } from "../../judge/cached-outcomes.js";
import { referenceFailure, referenceOutcomes } from "../../judge/suite/reference.js";
import { testInputs } from "../../judge/suite/test-inputs.js";
import type { Test } from "../../judge/types.js";
import { isRunnersOwn } from "../../problem/test.js";
import type { StressSetup } from "./set-up.js";

/** The search is what the user is waiting for. Results are cached, so a later run gets further. */
const MOST_MS = 3000;

/**
 * From the smallest test up, until one is too much for it: a brute force need not manage the large ones.
 * Samples beside the solution may be another problem's, so they only warn. Returns the names of those that it passed.
 */
export async function checkReference(setup: StressSetup): Promise<string[]> {
  const { judge, problem, solutions, reference, beside, onProgress, note } = setup;
  const passed: string[] = [];
  if (!reference) return passed;
  const stored = [...problem.tests, ...beside]
    .filter(({ answer, given }) => answer && !isRunnersOwn(given))
    .sort((a, b) => a.input.size - b.input.size);
  if (stored.length === 0) return passed;

  const outcomes = await referenceOutcomes({ judge, rules: solutions[0].rules, source: reference.source });
  const deadline = performance.now() + MOST_MS;
  try {
    for await (const test of testInputs({ judge, problem: { ...problem, tests: stored }, onProgress })) {
      onProgress({
        kind: "step",
        stage: "Checking the reference",
        done: passed.length,
        total: stored.length,
      });
      const outcome = test.answer ? await outcomes.outcomeOn(test as Test) : ACCEPTED;
      const { verdict } = outcome;
      if (verdict === "WA" || verdict === "RTE") {
        const message = referenceFailure(reference.source, test.name, outcome);
        if (verdict === "WA" && problem.folder !== null)
          throw new UsageError(`${message}. Fix the one that is wrong, or name another reference with --ref`);
        note(`${message}. Its other answers may be wrong too`);
      }
      if (verdict !== "AC") break;
      passed.push(test.name);
      if (passed.length === stored.length || performance.now() > deadline) break;
    }
  } catch (error) {
    // It was built for the search. A stored test of another kind may need a function that it lacks.
    if (!(error instanceof CompileError)) throw error;
  } finally {
    outcomes.save();
  }
  return passed;
}
