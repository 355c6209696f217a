import { compareOutputs, ignoresAnswer } from "../../check/compare.js";
import { numberThatAlwaysPasses } from "../../check/form/answers.js";
import { UsageError } from "../../errors.js";
import type { CompareRules } from "../../problem/problem.js";
import type { OnProgress } from "../../progress.js";
import { counted } from "../../text.js";
import type { Test } from "../types.js";

/** `numbers` and `pattern` ignore part of an answer. Stops the job if they ignore so much that anything passes. */
export function checkAnswersCount(rules: CompareRules, tests: Test[], onProgress: OnProgress): void {
  // It throws for a pattern that captures nothing.
  if (rules.pattern !== null) for (const { answer } of tests) compareOutputs(answer, answer, rules);

  const guess = numberThatAlwaysPasses(
    rules,
    tests.map(({ answer }) => answer),
  );
  if (guess !== undefined) {
    const message = `The tolerance is so large that ${Number(guess.toPrecision(6))} passes for every number in the answers. Lower it: 1e-6 is a millionth, and absolute-tolerance: 0.01 allows for rounding`;
    onProgress({ kind: "note", message });
  }

  const ignored = tests.filter(({ answer }) => ignoresAnswer(answer, rules));
  if (ignored.length === tests.length) {
    throw new UsageError(
      "compare: numbers judges only numbers, and no answer holds one, so any output would pass; use tokens or a pattern",
    );
  }
  if (ignored.length > 0) {
    const where = `${counted(ignored.length, "test")}, such as ${ignored[0]?.name}`;
    const message = `compare: numbers finds no number in the answer of ${where}; any words without one pass there`;
    onProgress({ kind: "note", message });
  }
}
