// `verdict test`: runs one solution on a problem's tests.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readClass } from "../../classroom/hand-ins/read-class.js";
import { loadCourse } from "../../classroom/policy/load-course.js";
import { UsageError } from "../../errors.js";
import { withAssignment } from "../../judge/with-problem.js";
import { isFolder } from "../../problem/folder-entries.js";
import type { Problem } from "../../problem/problem.js";
import { SHOWN_TESTS } from "../../problem/students/shown-tests.js";
import { inPart, type OnProgress } from "../../progress.js";
import type { Report } from "../../report/model/report.js";
import type { TestDetail } from "../../report/terminal/test.js";
import { readOptionsOf } from "../grade/grade-assignment.js";
import { withPolicy } from "../grade/row.js";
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
  const warnings: string[] = [];
  const onProgress: OnProgress = (progress) => {
    if (progress.kind === "note") warnings.push(progress.message);
    given.onProgress?.(progress);
  };
  const options = { ...given, problem: given.problem ?? problemAround(given.solution), onProgress };
  return withAssignment(options.problem ?? null, openingOptions(options, watching), async (assignment) => {
    const { sandbox, builder } = assignment.judge;
    stopOnSave(assignment.judge, watching);
    const [handIn] = (await readClass([options.solution], await readOptionsOf(assignment, true))).handIns;
    if (!handIn) throw new Error("a path gave no hand-in");
    const course = await loadCourse(null, builder.languages);
    const tested = [];
    for (const [at, open] of assignment.problems.entries()) {
      const { part, judge, problem: loaded } = open;
      if (part && !hasTests(loaded)) continue;
      const problem =
        loaded.folder === null ? withSamplesBeside(judge, loaded, options.solution, watching) : loaded;
      const own = { ...handIn, program: handIn.programs?.[at] ?? handIn.program };
      const how = { ...options, ...watching, onProgress: inPart(part?.name, onProgress) };
      const { graded, details } = await testProblem({ ...open, problem }, own, course, how);
      tested.push({
        graded: { ...graded, part },
        details: details.map((detail) => ({ ...detail, part: part?.name })),
      });
    }
    if (tested.length === 0)
      throw new UsageError(`${options.problem}: none of its parts has a test; add some`);

    const parts = tested.flatMap(({ graded }) => graded.part ?? []);
    const { rows, ...summed } = sumParts(
      assignment.name,
      parts,
      tested.map(({ graded }) => graded),
    );
    const { level, mechanism, lacks } = sandbox.isolation;
    const report: Report = {
      schemaVersion: 1,
      ...summed,
      isolation: level,
      sandbox: { mechanism, lacks },
      course: { title: summed.problem.name, feedback: "all" },
      platform: null,
      submissions: rows.map(({ row }) => withPolicy(row, handIn, course)),
      changes: [],
      warnings: [...new Set(warnings)],
    };
    return { report, details: tested.flatMap(({ details }) => details) };
  });
}

function hasTests({ tests, spec, generators }: Problem): boolean {
  return tests.length > 0 || spec !== null || generators.length > 0;
}

function problemAround(solution: string): string | undefined {
  const folder = isFolder(solution) ? solution : dirname(solution);
  return PROBLEM_FILES.some((name) => existsSync(join(folder, name))) ? folder : undefined;
}
