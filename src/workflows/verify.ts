import { JudgeError, UsageError } from "../errors.js";
import { buildChecker } from "../judge/checking.js";
import { seconds } from "../judge/ending.js";
import { type JobOptions, type Judge, withProblem } from "../judge/judge.js";
import { inLanes } from "../judge/lanes.js";
import { prepareSuite } from "../judge/suite.js";
import type { Suite } from "../judge/types.js";
import { acceptedLabel } from "../problem/labels.js";
import type { LabelledSubmission, Problem } from "../problem/problem.js";
import { Builder } from "../program/builder.js";
import { languagesWith } from "../program/languages.js";
import { sourceKey } from "../program/source.js";
import type { OnProgress } from "../progress.js";
import type { VerifyResult } from "../report/verify-result.js";
import { findOnPath } from "../sandbox/host.js";
import { checkAnswers, checkInputs, type Findings } from "./verify-data.js";
import { notJudged, type Trial, trySubmission } from "./verify-submission.js";

export type { VerifyResult } from "../report/verify-result.js";

export interface VerifyOptions extends JobOptions {
  /** A problem's folder or zip. */
  problem: string;
}

/** Checks a problem: every input is valid, every answer holds, and each labelled submission gets its label. */
export function verify(options: VerifyOptions): Promise<VerifyResult> {
  const onProgress = options.onProgress ?? (() => {});
  // The problem's warnings belong in the result, so they are not also passed on as progress.
  return withProblem(options.problem, { ...options, onProgress: undefined }, async (ownJudge, problem) => {
    const findings: Findings = { faults: [], warnings: [...problem.warnings] };
    const judge = preferringPyPy(ownJudge, problem, onProgress);
    judge.builder.expect(problem.submissions.flatMap(({ source }) => source ?? []));

    const unreachedBounds = await checkInputs(ownJudge, problem, findings, onProgress);
    const suite = await soundSuite(judge, problem, findings, onProgress);
    if (suite) await checkAnswers(judge, problem, suite, findings);

    let done = 0;
    const entrants = [...problem.submissions, ...unlistedReference(problem)];
    const trials = await inLanes(judge, entrants, async (submission) => {
      const trial = suite
        ? await trySubmission(judge, problem, suite, submission)
        : notJudged(submission, "there are no tests");
      onProgress({
        kind: "step",
        stage: "Judging",
        done: ++done,
        total: entrants.length,
        detail: submission.path,
      });
      return trial;
    });
    if (suite) noteTrials(problem, suite, trials, findings);

    const { faults, warnings } = findings;
    return {
      schemaVersion: 1,
      ok: faults.length === 0,
      faults,
      submissions: trials.slice(0, problem.submissions.length).map(({ row }) => row),
      warnings,
      problem: {
        name: problem.name,
        timeLimitMs: suite?.rules.limits.timeMs ?? null,
        memoryLimitMiB: problem.memoryLimitMiB,
      },
      groups: groupsOf(suite),
      margin: marginOf(trials),
      unreachedBounds,
    };
  });
}

/** Contests time Python under PyPy, and their packages' labels assume it. */
function preferringPyPy(judge: Judge, problem: Problem, onProgress: OnProgress): Judge {
  const { python } = judge.builder.languages;
  const { command, run, compile } = python?.setting ?? {};
  const inUse = problem.submissions.some(({ source }) => source?.language === "python");
  if (!inUse || (command ?? run ?? compile) || !findOnPath("pypy3")) return judge;
  onProgress({
    kind: "note",
    message: "Python runs under PyPy; languages.python.command in verdict.yaml sets another",
  });
  const settings = { ...problem.languages, python3: { ...python?.setting, command: "pypy3" } };
  return { ...judge, builder: new Builder(judge.store, judge.sandbox, languagesWith(settings)) };
}

/** The whole suite; or, if the reference cannot give the missing answers, the tests that have theirs. */
async function soundSuite(
  judge: Judge,
  problem: Problem,
  findings: Findings,
  onProgress: OnProgress,
): Promise<Suite | null> {
  if (problem.checking.kind !== "compare") {
    await buildChecker(judge, problem.checking).catch((error: unknown) => {
      if (!(error instanceof JudgeError)) throw error;
    });
  }
  const answered = problem.tests.filter(({ answer }) => answer);
  const needsReference =
    answered.length < problem.tests.length || problem.spec !== null || problem.generators.length > 0;
  try {
    return await prepareSuite(judge, problem, onProgress, { confirm: false });
  } catch (error) {
    if (!(error instanceof UsageError && problem.reference && needsReference)) throw error;
    findings.faults.push(error.message);
  }
  if (answered.length === 0) return null;
  findings.warnings.push("only the tests with stored answers are used, as the reference fails");
  return prepareSuite(judge, { ...problem, tests: answered, spec: null, generators: [] }, onProgress, {
    confirm: false,
  });
}

/** A reference that lies outside submissions/accepted is held to the same label. */
function unlistedReference({ reference, submissions }: Problem): LabelledSubmission[] {
  const listed = submissions.some(
    ({ source, permitted }) =>
      source && reference && permitted.join() === "AC" && sourceKey(source) === sourceKey(reference),
  );
  return reference && !listed
    ? [{ path: reference.path, source: reference, skipped: null, ...acceptedLabel() }]
    : [];
}

function noteTrials(problem: Problem, suite: Suite, trials: Trial[], { faults, warnings }: Findings): void {
  for (const { row, warning } of trials) {
    if (!row.ok) faults.push(`${row.path}: ${row.message}`);
    if (warning) warnings.push(`${row.path}: ${warning}`);
  }
  const accepted = trials.filter(({ row }) => row.permitted.join() === "AC");
  if (accepted.length === 0) {
    (problem.format === "plain" ? warnings : faults).push(
      "nothing shows that the answers are right; put a solution in submissions/accepted/, or name one with --ref",
    );
  } else if (accepted.every(({ row }) => row.verdict === null)) {
    warnings.push("nothing shows that the answers are right, as no accepted submission can be run here");
  }

  const limitMs = suite.rules.limits.timeMs;
  const { acceptedFactor, tooSlowFactor } = problem.timeLimitRule;
  const { slowestAccepted: slowest, fastestTooSlow: fastest } = marginOf(trials);
  if (slowest && slowest.cpuMs * acceptedFactor > limitMs) {
    warnings.push(
      `${slowest.path}: takes ${seconds(slowest.cpuMs)}, so the time limit should be at least ${seconds(slowest.cpuMs * acceptedFactor)}`,
    );
  }
  if (fastest && !fastest.stopped && fastest.cpuMs < limitMs * tooSlowFactor) {
    warnings.push(
      `${fastest.path}: needs only ${seconds(fastest.cpuMs)}, under ${tooSlowFactor} times the limit, so a faster machine may accept it`,
    );
  }
}

function marginOf(trials: Trial[]): VerifyResult["margin"] {
  const accepted = trials.flatMap(({ row, neededMs }) =>
    row.permitted.join() === "AC" && row.verdict === "AC" ? [{ path: row.path, cpuMs: neededMs }] : [],
  );
  const tooSlow = trials.flatMap(({ row, tooSlow }) => (tooSlow ? [{ path: row.path, ...tooSlow }] : []));
  return {
    slowestAccepted: accepted.sort((a, b) => b.cpuMs - a.cpuMs)[0] ?? null,
    fastestTooSlow:
      tooSlow.sort((a, b) => Number(a.stopped) - Number(b.stopped) || a.cpuMs - b.cpuMs)[0] ?? null,
  };
}

function groupsOf(suite: Suite | null): VerifyResult["groups"] {
  const counts = new Map<string, number>();
  for (const { group } of suite?.tests ?? []) counts.set(group, (counts.get(group) ?? 0) + 1);
  return [...counts].map(([name, tests]) => ({ name, tests }));
}
