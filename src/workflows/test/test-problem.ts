// Judges one solution on one problem, with details of each test.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { reasonOf } from "../../check/reason.js";
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course } from "../../classroom/policy/course.js";
import type { Judge } from "../../judge/judge.js";
import type { OpenProblem } from "../../judge/service/service.js";
import type { Suite } from "../../judge/types.js";
import type { Problem } from "../../problem/problem.js";
import { SHOWN_TESTS } from "../../problem/students/shown-tests.js";
import { usesFiles } from "../../problem/test.js";
import { firstOf } from "../../problem/test-files.js";
import { withNamedFiles } from "../../program/named-files.js";
import type { Source } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { gradeProblem } from "../grade/grade-problem.js";
import { submissionOf } from "../grade/row.js";
import { asOwnSolution, type SolutionOptions, type Watching } from "../own-solution.js";
import { detailsOf, diagnosisOf } from "./details.js";

type Options = Pick<SolutionOptions, "solution" | "debug"> & Watching & { onProgress: OnProgress };

/** Judges one solution on one problem as grading does, and adds what happened on each test. */
export async function testProblem(open: OpenProblem, handIn: HandIn, course: Course, options: Options) {
  const { judge, problem } = open;
  const handedIn = submissionOf(handIn, course, judge.builder.languages);
  const submission = handedIn.source
    ? { ...handedIn, source: ownSource(judge, problem, handedIn.source, options) }
    : handedIn;
  // Between two saves of a contest solution there is no time to shrink a failure.
  const explain = problem.folder !== null;
  let suite: Suite | undefined;
  const onSuite = (prepared: Suite): void => {
    suite = prepared;
  };
  const steps = {
    explain,
    hack: false,
    similarity: false,
    remote: null,
    onSuite,
    onProgress: options.onProgress,
  };
  const graded = await gradeProblem(open, [submission], steps, []);
  const row = graded.rows[0]?.row;
  const { source } = submission;
  if (!source || !suite || !row?.results.length || row.verdict === "JE") return { graded, details: [] };

  const details = await detailsOf(judge, suite, source, row.results);
  const results = details.flatMap(({ name, outcome }) => {
    if (!outcome) return [];
    const { verdict, wallMs, cpuMs, memoryKiB, borderline } = outcome;
    return { test: name, verdict, wallMs, cpuMs, memoryKiB, borderline };
  });
  const faulty = details.find(({ outcome }) => outcome?.verdict === "AC" && outcome.fault);
  if (faulty?.outcome?.fault)
    options.onProgress({
      kind: "note",
      message: `Test ${faulty.name} passed, but ${reasonOf(faulty.outcome.fault)}`,
    });
  const diagnosis = explain ? row.diagnosis : await diagnosisOf(judge, suite, source, details);
  return { graded: { ...graded, rows: [{ handIn, row: { ...row, results, diagnosis } }] }, details };
}

/** On a problem, a note tells of each way in which this differs from grading the same path. */
function ownSource(judge: Judge, problem: Problem, source: Source, options: Options): Source {
  const { solution: path, onProgress } = options;
  const own = asOwnSolution(judge, problem, { ...source, path }, options);
  const note = (message: string): void => {
    if (problem.folder !== null) onProgress({ kind: "note", message: `${path}: ${message}` });
  };
  const provided = new Set(Object.values(problem.include).flatMap((files) => files.map((file) => file.path)));
  const added = own.files
    .slice(source.files.length)
    .flatMap((file) => (provided.has(file.path) ? [] : file.path));
  if (added.length > 0) note(`it also needs ${firstOf(added)}; a hand-in must hold every file that it needs`);

  const isForStudents = problem.folder !== null && existsSync(join(problem.folder, SHOWN_TESTS));
  if (isForStudents || problem.tests.some(usesFiles)) return own;
  const redirected = withNamedFiles(own, judge.builder.languages);
  if (redirected !== own)
    note(
      "files that it opens for input or output, as with freopen, stand for the standard streams here, but not in grade",
    );
  return redirected;
}
