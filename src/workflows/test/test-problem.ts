// Judges one solution on one problem, with details of each test.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { reasonOf } from "../../check/reason.js";
import type { Judge } from "../../judge/judge.js";
import type { OpenProblem } from "../../judge/service/service.js";
import type { Problem } from "../../problem/problem.js";
import { SHOWN_TESTS } from "../../problem/students/shown-tests.js";
import { usesFiles } from "../../problem/test.js";
import { firstOf } from "../../problem/test-files.js";
import { BUILT_IN } from "../../program/languages.js";
import { withNamedFiles } from "../../program/named-files.js";
import type { Source } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { gradeProblem } from "../grade/grade-problem.js";
import type { Submission } from "../grade/row.js";
import { asOwnSolution, type SolutionOptions, type Watching } from "../own-solution.js";
import { detailsOf, diagnosisOf } from "./details.js";

type Options = Pick<SolutionOptions, "solution" | "debug"> & Watching & { onProgress: OnProgress };

/** Judges one solution on one problem as grading does, and adds what happened on each test. */
export async function testProblem(open: OpenProblem, handedIn: Submission, options: Options) {
  const { judge, problem } = open;
  const { onProgress } = options;
  const submission = handedIn.source
    ? { ...handedIn, source: ownSource(judge, problem, handedIn.source, options) }
    : handedIn;
  // Between two saves of a contest solution there is no time to shrink a failure.
  const explain = problem.folder !== null;
  const { source } = submission;
  // The check for unset variables needs a grammar. That loads while the compiler works, unless all was cached.
  const finder = source && BUILT_IN[source.language]?.native?.faultFinder;
  if (finder) setTimeout(() => finder.mayHoldUnset(source, false).catch(() => {}), 150).unref();
  const { report, suite } = await gradeProblem(open, [submission], { explain, onProgress });
  const [row] = report.submissions;
  if (!source || !row?.results.length || row.verdict === "JE") return { report, details: [] };

  const examined = { judge, suite, source, results: row.results };
  const details = await detailsOf(examined, problem);
  const results = details.flatMap(({ name, outcome }) => {
    if (!outcome) return [];
    const { verdict, wallMs, cpuMs, memoryKiB, borderline } = outcome;
    return { test: name, verdict, wallMs, cpuMs, memoryKiB, borderline };
  });
  const { name, outcome } = details.find(({ outcome }) => outcome?.verdict === "AC" && outcome.fault) ?? {};
  if (outcome?.fault)
    onProgress({ kind: "note", message: `Test ${name} passed, but ${reasonOf(outcome.fault)}` });
  const diagnosis = explain ? row.diagnosis : await diagnosisOf(examined, details);
  return { report: { ...report, submissions: [{ ...row, results, diagnosis }] }, details };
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
