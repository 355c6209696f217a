// `verdict verify`: checks a problem's inputs, answers and example submissions.

import { PathError, UsageError } from "../../errors.js";
import { referenceMemoryFault } from "../../explain/reference-memory.js";
import { groupBy } from "../../group-by.js";
import { buildSubmission } from "../../judge/build.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import { type JobOptions, type Judge, withLanguages } from "../../judge/judge.js";
import { judgeEmptyHandIn, tryEmptyHandIn } from "../../judge/suite/empty-hand-in.js";
import { maxScore } from "../../judge/suite/groups.js";
import { limitsToShow, note, type Preparing, rulesOf } from "../../judge/suite/preparing.js";
import { BadReference } from "../../judge/suite/reference.js";
import { prepareSuite } from "../../judge/suite/suite.js";
import type { Suite } from "../../judge/types.js";
import { withAssignment } from "../../judge/with-problem.js";
import { isFolder } from "../../problem/folder-entries.js";
import { verdictLabel } from "../../problem/kattis/labels.js";
import type { LabelledSubmission, Problem } from "../../problem/problem.js";
import { BUILT_IN } from "../../program/languages.js";
import { inPart, type OnProgress } from "../../progress.js";
import type { VerifyResult } from "../../report/model/verify-result.js";
import { findOnPath } from "../../sandbox/host.js";
import { testFolderOf } from "../stress/files.js";
import { checkSavedWorth } from "../stress/saved-worth.js";
import { joinParts } from "./assignment.js";
import { checkAnswers, checkInputs } from "./data.js";
import { marginOf, noteChecks, noteMargin } from "./findings.js";
import { ended, isReference, notJudged, trySubmission } from "./submission.js";

export type { VerifyResult } from "../../report/model/verify-result.js";

export interface VerifyOptions extends JobOptions {
  /** A problem's folder or zip. */
  problem: string;
  /** Also look for small changes to the reference that the tests do not catch. */
  mutants?: boolean;
  /** With `mutants`: store the inputs that catch them as tests. */
  save?: boolean;
}

/** Checks a problem: every input is valid, every answer holds, and each labelled submission gets its label. */
export function verify(options: VerifyOptions): Promise<VerifyResult> {
  const onProgress = options.onProgress ?? (() => {});
  // The problem's warnings belong in the result, so they are not also passed on as progress.
  const steps: OnProgress = (progress) => progress.kind !== "note" && onProgress(progress);
  return withAssignment(options.problem, { ...options, onProgress: steps }, async ({ name, problems }) => {
    const results = [];
    for (const { part, judge, problem } of problems) {
      const saveTo = folderToSaveIn(options, problem, part !== null);
      const own = { judge, problem, onProgress: inPart(part?.name, onProgress) };
      const result = await verifyProblem(own, !!options.mutants, saveTo);
      if (!part) return result;
      results.push({ ...result, part: part.name });
    }
    return joinParts(name, results);
  });
}

async function verifyProblem(own: Preparing, withMutants: boolean, saveTo: string | null) {
  const { judge: ownJudge, problem, onProgress } = own;
  const findings = { faults: [...problem.faults], warnings: [...problem.warnings] };
  const verifying = { ...own, findings };
  let judge = withContestRuntimes(own);
  judge.builder.expect(problem.submissions.flatMap(({ source }) => source ?? []));

  const unreachedBounds = await checkInputs(verifying);
  const keepingNotes: OnProgress = (progress) =>
    progress.kind === "note" ? findings.warnings.push(progress.message) : onProgress(progress);
  let { suite, failure } = await usableSuite(judge, problem, keepingNotes);
  const { name, tools: { contestRuntime } = {} } = BUILT_IN[problem.reference?.language ?? ""] ?? {};
  if (failure && judge !== ownJudge && contestRuntime) {
    note(own, `The reference fails under ${contestRuntime.name}, so ${name} runs as it does in grade`);
    judge = ownJudge;
    ({ suite, failure } = await usableSuite(judge, problem, keepingNotes));
  }
  if (failure) findings.warnings.push("only the tests with stored answers are used, as the reference fails");
  if (suite) await checkAnswers({ ...verifying, judge }, suite);
  const empty = suite && !failure && (await tryEmptyHandIn(judge, problem, suite));
  if (empty) findings[empty.isFault ? "faults" : "warnings"].push(empty.message);
  const starters =
    problem.starter && suite && !failure ? [await starterRow(judge, problem, suite)] : undefined;
  const unsound = suite && !failure && (await referenceMemoryFault({ ...own, judge, suite }));
  if (unsound) findings.faults.push(unsound);

  let done = 0;
  const labelled = withReference(problem);
  const checks = await mapConcurrently(judge, labelled, async (submission) => {
    const { path: detail, source } = submission;
    onProgress({ kind: "step", stage: "Judging", done: done++, total: labelled.length, detail });
    if (failure && isReference(problem, submission))
      return ended(submission, failure.verdict, failure.message);
    if (!suite) return notJudged(submission, "no test has an answer");
    const check = await trySubmission({ ...own, judge, suite }, submission);
    // A contest's runtime may lack a library, or newer syntax.
    const runtime = BUILT_IN[source?.language ?? ""]?.tools.contestRuntime;
    const crashed = !check.row.ok && (check.row.verdict === "RTE" || check.row.verdict === "CE");
    if (judge === ownJudge || !runtime || !crashed) return check;
    const second = await trySubmission({ ...own, suite }, submission);
    return second.row.ok && second.row.verdict
      ? { ...second, warning: `gets its label only without ${runtime.name}` }
      : check;
  });
  noteChecks(verifying, checks);
  if (suite) noteMargin(verifying, suite, marginOf(checks));

  const { reference } = problem;
  const passes = labelled.some((each, at) => checks[at]?.row.verdict === "AC" && isReference(problem, each));
  let mutants: VerifyResult["mutants"];
  if (withMutants && suite && reference && passes) {
    const { checkMutants } = await import("./mutants.js");
    mutants = await checkMutants({ ...verifying, judge, suite, reference, saveTo });
  } else if (withMutants) {
    findings.faults.push(
      "no mutant was tried, as that needs a reference that passes the tests; name one with --ref",
    );
  }

  const byGroup = groupBy(suite?.tests ?? [], ({ group }) => group);
  const shown = (messages: string[]) =>
    [...new Set(messages)].map((text) => judge.store.withoutScratch(text));
  const [faults, warnings] = [shown(findings.faults), shown(findings.warnings)];
  return {
    schemaVersion: 1,
    ok: faults.length === 0,
    faults,
    submissions: checks.slice(0, problem.submissions.length).map(({ row }) => row),
    warnings,
    problem: {
      name: problem.name,
      ...(suite ? limitsToShow(suite) : { timeLimitMs: null, memoryLimitMiB: problem.memoryLimitMiB }),
    },
    groups: [...byGroup].map(([name, { length }]) => ({ name, tests: length })),
    margin: marginOf(checks),
    unreachedBounds,
    starters,
    ...(mutants && { mutants }),
  } satisfies VerifyResult;
}

async function starterRow(judge: Judge, problem: Problem, suite: Suite) {
  const { earned, passed } = await judgeEmptyHandIn(judge, problem, suite);
  return {
    path: "starter",
    earned,
    max: maxScore(suite.root),
    passed: passed.length,
    tests: suite.tests.length,
  };
}

function folderToSaveIn({ save, mutants, problem: path }: VerifyOptions, problem: Problem, isPart: boolean) {
  if (!save) return null;
  if (!mutants) throw new UsageError("--save stores the inputs that --mutants finds; add --mutants");
  if (!isFolder(path))
    throw new UsageError(`${path}: --save cannot add tests to an archive; unpack it first`);
  checkSavedWorth(problem);
  return testFolderOf(isPart ? (problem.folder ?? path) : path, problem);
}

/** Contests time Python under PyPy, and their packages' labels assume it. Unit tests are no contest's. */
function withContestRuntimes(own: Preparing): Judge {
  const { judge, problem } = own;
  if (problem.starter || Object.keys(problem.unitFiles ?? {}).length > 0) return judge;
  const languages = { ...judge.builder.languages };
  let changed = false;
  for (const [key, language] of Object.entries(languages)) {
    const { name, tools, setting: { command, run, compile } = {} } = language;
    const runtime = tools.contestRuntime;
    const inUse = problem.submissions.some(({ source }) => source?.language === key);
    if (!runtime || !inUse || (command ?? run ?? compile) || !findOnPath(runtime.command)) continue;
    note(own, `${name} runs under ${runtime.name}; languages.${key}.command in verdict.yaml sets another`);
    languages[key] = { ...language, tools: { ...tools, commands: [runtime.command] } };
    changed = true;
  }
  return changed ? withLanguages(judge, languages) : judge;
}

/** The whole suite; or, if the reference cannot give the missing answers, the tests that have theirs. */
async function usableSuite(judge: Judge, problem: Problem, onProgress: OnProgress) {
  const prepare = (tested: Problem) => prepareSuite(judge, tested, onProgress, { confirm: false });
  try {
    return { suite: await prepare(problem) };
  } catch (error) {
    const { reference } = problem;
    if (!(error instanceof UsageError && reference)) throw error;
    const build = await buildSubmission(judge, rulesOf(problem, 1), reference).catch(() => null);
    const verdict =
      error instanceof BadReference ? error.verdict : build?.kind === "compile-error" ? "CE" : null;
    if (!verdict) throw error;
    const message = error instanceof PathError && error.path === reference.path ? error.fault : error.message;
    const tests = problem.tests.filter(({ answer }) => answer);
    const suite = tests.length > 0 ? await prepare({ ...problem, tests, spec: null, generators: [] }) : null;
    return { suite, failure: { verdict, message } };
  }
}

/** A reference that lies outside submissions/accepted is held to the same label. */
function withReference(problem: Problem): LabelledSubmission[] {
  const { reference, submissions } = problem;
  if (!reference || submissions.some((submission) => isReference(problem, submission))) return submissions;
  const own = { path: reference.path, source: reference, skipped: null, ...verdictLabel(["AC"]) };
  return [...submissions, own];
}
