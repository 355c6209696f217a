// What is probably a mistake in a suite, though it can still be graded.
import type { ExpectedResult } from "../../problem/expected.js";
import { groupsIn } from "../../problem/group.js";
import type { Problem } from "../../problem/problem.js";
import { firstOf } from "../../problem/test-files.js";
import { readAll } from "../../store/data.js";
import { type Suite, secrecyOf } from "../types.js";
import { maxScore } from "./groups.js";

/** Stated weights that add up to less than this share were probably meant as points, or as a ratio. */
const SMALL_SHARE = 0.2;
const LONGEST_BLANK_BYTES = 64;

export function suiteWarnings(problem: Problem, suite: Suite): string[] {
  return [
    weightWarning(problem, suite),
    emptyAnswerWarning(problem, suite),
    promptWarning(suite),
    argumentWarning(suite),
  ].filter((warning) => warning !== null);
}

function promptWarning({ tests }: Suite): string | null {
  const required = new Set(tests.map(({ answer, unprompted }) => (unprompted ?? answer).hash));
  if (required.size > 1 || new Set(tests.map(({ answer }) => answer.hash)).size <= 1) return null;
  return "the reference's answers differ only in their prompts, which are not judged, so one fixed output passes every test; print each result on a line of its own, or set habits: strict";
}

function argumentWarning({ tests }: Suite): string | null {
  const names = tests.flatMap(({ answer, given }) => {
    const text = given.kind === "calls" ? readAll(answer).toString() : "";
    const results: ExpectedResult[] = text.includes('"uncheckedChangeBy"') ? JSON.parse(text).results : [];
    return results.flatMap(({ uncheckedChangeBy }) => uncheckedChangeBy ?? []);
  });
  if (names.length === 0) return null;
  return `in the reference, ${firstOf([...new Set(names)])} returns a value and also changes an argument, and only the value is judged; if the change is part of the task, add a test to tests.yaml that makes the call in its setup and reads the argument in its call`;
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
  const confirmed = new Set(
    problem.tests
      .filter(({ answer, written }) => answer && (written || problem.reference))
      .map(({ name }) => name),
  );
  const doubted = empty.filter(({ name }) => !confirmed.has(name)).map(({ name }) => name);
  if (doubted.length === 0 || 2 * empty.length > tests.length) return null;
  return `test ${firstOf(doubted)}: its answer is empty, unlike the others, so a program must print nothing there; check that this is meant`;
}
