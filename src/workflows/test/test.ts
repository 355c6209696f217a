// `verdict test`: runs one solution on a problem's tests.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readClass } from "../../classroom/hand-ins/read-class.js";
import { DEFAULT_COURSE } from "../../classroom/policy/course.js";
import { UsageError } from "../../errors.js";
import { walk } from "../../files/walk.js";
import { withAssignment } from "../../judge/with-problem.js";
import { isFolder } from "../../problem/folder-entries.js";
import { testNameOf } from "../../problem/plain/test-names.js";
import type { Problem } from "../../problem/problem.js";
import { SHOWN_TESTS } from "../../problem/students/shown-tests.js";
import { inPart, keepingNotes } from "../../progress.js";
import type { Report } from "../../report/model/report.js";
import type { TestDetail } from "../../report/terminal/test.js";
import { readOptionsOf } from "../grade/grade-assignment.js";
import { submissionOf, withPolicy } from "../grade/row.js";
import { sumParts } from "../grade/sum-parts.js";
import { openingOptions, type SolutionOptions, stopOnSave, type Watching } from "../own-solution.js";
import { withSamplesBeside } from "./samples.js";
import { testProblem } from "./test-problem.js";

/** A folder with one of these files is a problem, also when it is not named. */
const PROBLEM_FILES = [SHOWN_TESTS, "tests.yaml", "problem.yaml"];

/** Runs one solution on the tests of a problem or an assignment, or on the samples beside it. It writes no run folder. */
export async function testSolution(
  given: SolutionOptions,
  watching: Watching = {},
): Promise<{ report: Report; details: TestDetail[] }> {
  const { warnings, onProgress } = keepingNotes(given.onProgress);
  const options = { ...given, problem: given.problem ?? problemAround(given.solution), onProgress };
  const { problem: folder } = options;
  if (folder !== undefined && isFolder(folder)) watching.watch?.(folder, () => testFilesIn(folder));
  return withAssignment(options.problem ?? null, openingOptions(options, watching), async (assignment) => {
    stopOnSave(assignment.judge, watching);
    const [handIn] = (await readClass([options.solution], await readOptionsOf(assignment, true))).handIns;
    if (!handIn) throw new Error("a path gave no hand-in");
    const tested = [];
    for (const [at, open] of assignment.problems.entries()) {
      const { part, judge, problem: loaded } = open;
      if (part && !hasTests(loaded)) continue;
      const problem =
        loaded.folder === null ? withSamplesBeside(judge, loaded, options.solution, watching) : loaded;
      const own = submissionOf(handIn, at, judge.builder.languages);
      const how = { ...options, ...watching, onProgress: inPart(part?.name, onProgress) };
      const { report, details } = await testProblem({ ...open, problem }, own, how);
      tested.push({ part, report, details: details.map((detail) => ({ ...detail, part: part?.name })) });
    }
    if (tested.length === 0)
      throw new UsageError(`${options.problem}: none of its parts has a test; add some`);

    const parts = tested.flatMap(({ part }) => part ?? []);
    const summed = sumParts(assignment.name, parts, tested, [handIn]);
    const scored = summed.submissions.map((row) => withPolicy(row, handIn, DEFAULT_COURSE));
    const submissions = scored.map(({ basis: _, ...row }) => row);
    const report = { ...summed, submissions, warnings: [...new Set(warnings)] };
    return { report, details: tested.flatMap(({ details }) => details) };
  });
}

function testFilesIn(folder: string): string[] {
  const isTest = (path: string): boolean => /(^|\/)tests\.yaml$/.test(path) || !!testNameOf(path)?.role;
  return [...walk(folder)].flatMap(({ kind, path }) =>
    kind === "file" && isTest(path) && !path.includes("verdict-out/") ? join(folder, path) : [],
  );
}

function hasTests({ tests, spec, generators }: Problem): boolean {
  return tests.length > 0 || spec !== null || generators.length > 0;
}

function problemAround(solution: string): string | undefined {
  const folder = isFolder(solution) ? solution : dirname(solution);
  return PROBLEM_FILES.some((name) => existsSync(join(folder, name)))
    ? folder
    : existsSync(SHOWN_TESTS)
      ? "."
      : undefined;
}
