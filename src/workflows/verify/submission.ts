// Checks that an example submission gets the verdict that its label states.

import { JudgeError } from "../../errors.js";
import { CachedOutcomes, CompileError } from "../../judge/cached-outcomes.js";
import { checkCode } from "../../judge/code-rules.js";
import { CLOSE_UNTIL } from "../../judge/reruns/timing.js";
import { mismatchOf, type Performance } from "../../judge/scoring/label.js";
import { scoreGroups } from "../../judge/scoring/score.js";
import type { Prepared } from "../../judge/suite/preparing.js";
import type { Outcome, Test } from "../../judge/types.js";
import type { LabelledSubmission, Problem } from "../../problem/problem.js";
import { type Source, sourceKey } from "../../program/source.js";
import type { VerifiedSubmission } from "../../report/model/verify-result.js";
import { rounded } from "../../score.js";
import { seconds } from "../../text.js";
import type { Verdict } from "../../verdict.js";

/** How one labelled submission did, compared with its label. */
export interface LabelCheck {
  row: VerifiedSubmission;
  warning: string | null;
  /** The least time limit that all its runs fit in. */
  neededMs: number;
  /** For one that should be too slow: how long it needs, given more time. */
  tooSlow: { cpuMs: number; stopped: boolean } | null;
}

interface Timed extends Performance {
  neededMs: number;
}

/** Judges a labelled submission, and compares the result with its label. */
export async function trySubmission(prepared: Prepared, submission: LabelledSubmission): Promise<LabelCheck> {
  const { judge, problem, suite } = prepared;
  const { source, path, permitted } = submission;
  if (!source) return notJudged(submission, submission.skipped ?? "");
  if (!(await judge.builder.toolchain(source.language)))
    return notJudged(submission, `${source.language} is not installed`);
  const limitMs = suite.rules.limits.timeMs;
  const marginMs = limitMs * problem.timeLimitRule.tooSlowFactor;
  const everyTest = submission.requirements.some((requirement) => requirement.permitted.join() !== "AC");
  const runWithLimit = (timeMs: number, known?: Timed): Promise<Timed> =>
    runTests(prepared, source, { timeMs, everyTest, known });

  try {
    const withMoreTime =
      submission.boundsTimeLimit === "upper" ? await upToMargin(runWithLimit, limitMs, marginMs) : undefined;
    let performance = await runWithLimit(limitMs, withMoreTime);
    let mismatch = mismatchOf(submission, suite.root, performance);
    let warning: string | null = null;

    // As in problemtools: a wrong submission that is also slow need not fit a limit that was set for the right ones.
    const mayBeSlow = problem.format === "legacy" && !permitted.includes("TLE") && !permitted.includes("AC");
    const retried = mismatch && mayBeSlow && timedOut(performance) && (await runWithLimit(marginMs));
    if (retried && !mismatchOf(submission, suite.root, retried)) {
      [performance, mismatch] = [retried, null];
      warning = `gets its label only with a time limit of ${seconds(marginMs)}`;
    }
    const { broken, doubts } = await checkCode(judge, suite.rules, source);
    // The reference only has to give the answers, and has its own warning.
    if (broken.length > 0 && !isReference(problem, submission))
      return ended(submission, "WA", broken.join(". "), 0);
    warning ??= doubts[0] ?? null;
    const { whole } = performance;
    const verdict = mismatch || permitted.includes(whole.verdict) ? whole.verdict : whole.graded;
    if (verdict === "AC" && whole.verdict !== "AC") {
      warning = `is accepted with ${rounded(whole.score)} points, but fails a test; it belongs in partially_accepted`;
    }
    const tooSlow =
      withMoreTime && !mismatch && timedOut(performance) ? timeNeeded(withMoreTime, marginMs) : null;
    const row = { path, permitted, verdict, ok: mismatch === null, message: mismatch ?? "" };
    return { row: { ...row, ...summaryOf(performance) }, warning, neededMs: performance.neededMs, tooSlow };
  } catch (error) {
    if (error instanceof CompileError) return ended(submission, "CE", `does not compile: ${error.message}`);
    if (error instanceof JudgeError) return ended(submission, "JE", `could not be judged: ${error.message}`);
    throw error;
  }
}

export function isReference({ reference }: Problem, { source, permitted }: LabelledSubmission): boolean {
  return !!source && !!reference && permitted.join() === "AC" && sourceKey(source) === sourceKey(reference);
}

export function notJudged({ path, permitted }: LabelledSubmission, message: string): LabelCheck {
  const row = { path, permitted, verdict: null, ok: true, message, earned: null, cpuMs: null, groups: [] };
  return { row, warning: null, neededMs: 0, tooSlow: null };
}

export function ended(
  submission: LabelledSubmission,
  verdict: Verdict,
  message: string,
  earned?: 0,
): LabelCheck {
  const ok = submission.permitted.includes(verdict);
  const check = notJudged(submission, ok ? "" : message);
  return { ...check, row: { ...check.row, verdict, ok, earned: earned ?? null } };
}

/** `known` is its performance under a longer limit: what timed out there is not run again. */
async function runTests(
  { judge, suite }: Prepared,
  source: Source,
  { timeMs, everyTest, known }: { timeMs: number; everyTest: boolean; known?: Timed },
): Promise<Timed> {
  const rules = { ...suite.rules, limits: { ...suite.rules.limits, timeMs } };
  const cached = (await CachedOutcomes.open(judge, rules, source)).forgetBatches();
  const tests = new Map(suite.tests.map((test) => [test.name, test]));
  const outcomes = new Map<Test, Outcome>();
  const run = async (test: Test): Promise<Outcome> => {
    const earlier = known?.outcomes.get(test);
    const outcome =
      outcomes.get(test) ?? (earlier?.verdict === "TLE" ? earlier : await cached.outcomeOn(test));
    outcomes.set(test, outcome);
    return outcome;
  };
  try {
    const groups = await scoreGroups(suite.root, (name) => run(tests.get(name) as Test));
    const slowGroups = new Set<string>();
    for (const test of everyTest ? suite.tests : []) {
      // Generated tests are many, and one time-out is enough for its group.
      if (test.origin === "generated" && slowGroups.has(test.group)) continue;
      if ((await run(test)).verdict === "TLE") slowGroups.add(test.group);
    }
    const ran = suite.tests.filter((test) => outcomes.has(test));
    const inOrder = new Map(ran.map((test) => [test, outcomes.get(test) as Outcome]));
    const neededMs = ran.reduce((slowest, test) => Math.max(slowest, cached.neededMs(test)), 0);
    return { outcomes: inOrder, groups, whole: groups.get(suite.root) as Performance["whole"], neededMs };
  } finally {
    cached.save();
  }
}

/** Runs with the margin as the limit. A run is stopped well after its limit, so a lower limit is tried first. */
async function upToMargin(run: (timeMs: number) => Promise<Timed>, limitMs: number, marginMs: number) {
  const first = await run(Math.max(limitMs, Math.ceil(marginMs / CLOSE_UNTIL)));
  const timeOuts = [...first.outcomes.values()].filter(({ verdict }) => verdict === "TLE");
  return timeOuts.length > 0 && timeOuts.every(({ borderline }) => borderline) ? run(marginMs) : first;
}

function timedOut({ outcomes }: Performance): boolean {
  return [...outcomes.values()].some(({ verdict }) => verdict === "TLE");
}

function timeNeeded(withMoreTime: Timed, marginMs: number): NonNullable<LabelCheck["tooSlow"]> {
  const stopped = timedOut(withMoreTime);
  return { cpuMs: stopped ? marginMs : withMoreTime.neededMs, stopped };
}

function summaryOf({
  outcomes,
  whole,
}: Performance): Pick<VerifiedSubmission, "earned" | "cpuMs" | "groups"> {
  const verdicts = new Map<string, Verdict>();
  let slowestMs = 0;
  for (const [{ group }, { verdict, cpuMs, wallMs }] of outcomes) {
    if ((verdicts.get(group) ?? "AC") === "AC") verdicts.set(group, verdict);
    slowestMs = Math.max(slowestMs, cpuMs ?? wallMs);
  }
  const groups = [...verdicts].map(([name, verdict]) => ({ name, verdict }));
  return { earned: rounded(whole.score), cpuMs: slowestMs, groups };
}
