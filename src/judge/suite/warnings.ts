// What is probably a mistake in a suite, though it can still be graded.

import { compareOutputs, ignoresAnswer } from "../../check/compare.js";
import { numberThatAlwaysPasses } from "../../check/form/answers.js";
import { UsageError } from "../../errors.js";
import { groupsIn } from "../../problem/group.js";
import type { Checking, Problem, StoredTest } from "../../problem/problem.js";
import type { Test } from "../../problem/test.js";
import { firstOf } from "../../problem/test-files.js";
import { readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import { graderFor } from "../graders/graders.js";
import { type Suite, secrecyOf } from "../types.js";
import { maxScore } from "./groups.js";

/** Stated weights that add up to less than this share were probably meant as points, or as a ratio. */
const SMALL_SHARE = 0.2;
const LONGEST_BLANK_BYTES = 64;

/** `unchecked` names the reference's functions that change an argument which no test looks at. */
export function* suiteWarnings(problem: Problem, suite: Suite, unchecked: string[]): Generator<string> {
  yield* [weightWarning(problem, suite), emptyAnswerWarning(problem, suite)].filter((each) => each !== null);
  const required = new Set(suite.tests.map(({ answer, unprompted }) => (unprompted ?? answer).hash));
  if (required.size === 1 && new Set(suite.tests.map(({ answer }) => answer.hash)).size > 1)
    yield "the reference's answers differ only in their prompts, which are not judged, so one fixed output passes every test; print each result on a line of its own, or set habits: strict";
  if (unchecked.length > 0)
    yield `in the reference, ${firstOf([...new Set(unchecked)])} returns a value and also changes an argument, and only the value is judged; if the change is part of the task, add a test to tests.yaml that makes the call in its setup and reads the argument in its call`;
}

/** `numbers` and `pattern` ignore part of an answer. Stops the job if they ignore so much that anything passes. */
export function* comparisonWarnings(checking: Checking, all: Test[]): Generator<string> {
  const tests = all.filter((test) => graderFor(checking, test).answerIsOutput);
  if (checking.kind !== "compare" || tests.length === 0) return;
  const { rules } = checking;
  const answers = tests.map(({ answer }) => answer);
  // It throws for a pattern that captures nothing.
  if (rules.pattern !== null) for (const answer of answers) compareOutputs(answer, answer, rules);
  const guess = numberThatAlwaysPasses(rules, answers);
  if (guess !== undefined)
    yield `The tolerance is so large that ${Number(guess.toPrecision(6))} passes for every number in the answers. Lower it: 1e-6 is a millionth, and absolute-tolerance: 0.01 allows for rounding`;

  const ignored = tests.filter(({ answer }) => ignoresAnswer(answer, rules));
  if (ignored.length === tests.length) {
    throw new UsageError(
      "compare: numbers judges only numbers, and no answer holds one, so any output would pass; use tokens or a pattern",
    );
  }
  const where = `${counted(ignored.length, "test")}, such as ${ignored[0]?.name}`;
  if (ignored.length > 0)
    yield `compare: numbers finds no number in the answer of ${where}; any words without one pass there`;
}

function weightWarning({ groups, scoring, tests: stored }: Problem, { root, tests }: Suite): string | null {
  const weightOf = (name: string): number | undefined => groups[name]?.weight;
  if (Object.keys(groups).every((name) => weightOf(name) === undefined)) return null;
  if (scoring === "all-or-nothing")
    return "verdict.yaml: the weights are not used, as scoring is all-or-nothing; set scoring to groups or tests";

  if (stored.some(({ written }) => written && written.points !== null)) return null;
  const total = maxScore(root);
  const scored = new Set(tests.filter((test) => secrecyOf(test) !== "sample").map(({ group }) => group));
  const all = groupsIn(root)
    .slice(1)
    .filter(({ name }) => scored.has(name));
  const unstated = all.filter(({ name }) => weightOf(name) === undefined);
  const stated = all.flatMap(({ name }) => weightOf(name) || []);
  const sum = stated.reduce((a, b) => a + b, 0);
  const isOdd = ({ max }: (typeof all)[number]): boolean =>
    !max || (sum > 0 && sum < SMALL_SHARE * total) || (stated.length > 1 && max > sum);
  if (!unstated.some(isOdd)) return null;
  const shares = all.map(({ name, max }) => `${name} ${Number(((100 * (max ?? 0)) / total).toFixed(1))}%`);
  return `verdict.yaml: groups with no weight share what the others leave of ${total}, which gives ${shares.join(", ")}; give ${unstated.map(({ name }) => name).join(", ")} a weight too`;
}

function emptyAnswerWarning(problem: Problem, { tests }: Suite): string | null {
  if (problem.checking.kind !== "compare") return null;
  const empty = tests.filter(
    ({ answer, expected }) =>
      expected.kind === "output" &&
      answer.size <= LONGEST_BLANK_BYTES &&
      readAll(answer).toString().trim() === "",
  );
  // A stored answer that the reference agrees with is meant.
  const isMeant = ({ answer, written }: StoredTest) => answer && (written || problem.reference);
  const confirmed = new Set(problem.tests.filter(isMeant).map(({ name }) => name));
  const doubted = empty.filter(({ name }) => !confirmed.has(name)).map(({ name }) => name);
  if (doubted.length === 0 || 2 * empty.length > tests.length) return null;
  return `test ${firstOf(doubted)}: its answer is empty, unlike the others, so a program must print nothing there; check that this is meant`;
}
