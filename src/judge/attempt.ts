// Runs and judges one test. A rerun may confirm a result or decide a close time, but is never a second try.
import { JudgeError } from "../errors.js";
import type { Given } from "../problem/test.js";
import { startOf } from "../problem/test.js";
import type { Program } from "../program/program.js";
import type { Run } from "../sandbox/run.js";
import { readPart } from "../store/data.js";
import type { Case } from "./checking.js";
import { errorsOf, sanitizerReportOf, threadCrashOf } from "./ending.js";
import type { RunOptions } from "./execute.js";
import { type Graded, KEPT_OUTPUT_BYTES } from "./graders/grader.js";
import { graderFor } from "./graders/graders.js";
import type { Judge } from "./judge.js";
import { failureOf, isAlwaysBetter, orTyped, rankOf, recheck, type Way, wayOf } from "./one-try.js";
import type { Outcome, Rules, Shown } from "./types.js";
import { leaveToFreshRun, tryWarm } from "./warm.js";

/** From this share of the limit, a run is close to it. */
export const CLOSE_FROM = 0.9;
/** Neighbours on a shared core or cache inflate CPU time, so a run may go this far past the limit. */
export const CLOSE_UNTIL = 1.5;
/** Running alone does not stop other people's programs, so a last try gets this much more wall time. */
const LAST_TRY_WALL_FACTOR = 5;

type Timed = Graded & { borderline: boolean };
type Grade = (how: RunOptions) => Promise<Graded>;

interface AttemptOptions {
  /** For searches that confirm their result afterwards: a time close to the limit is not settled. */
  quick?: boolean;
  /** The caller shows no failure that is marked `warm`, so a warm run may find one. */
  guideOnly?: boolean;
  /** A sanitizer's report or a thread's crash fails the run, even if its output is right. */
  failOnFault?: boolean;
  /** The test's run in a batch. */
  made?: Run;
}

/** Runs a program on one input and judges it. With `batched`, the result is that of `made`. */
export async function attempt(
  judge: Judge,
  rules: Rules,
  program: Program,
  test: Case,
  { quick = false, guideOnly = false, failOnFault = false, made }: AttemptOptions = {},
): Promise<Outcome & { batched?: true }> {
  const { limits } = rules;
  const grader = graderFor(rules.checking, test);
  const way = wayOf(program);
  const mayType = rules.keyboard && grader.readsKeyboard;
  const typed = mayType ? way.typed : undefined;
  let runs = 0;
  const grade: Grade = (how) => {
    runs++;
    return grader.grade(judge, rules, program, test, how);
  };
  const fresh = (typed: Way["typed"]): Promise<Timed> => timed(program, { limits, typed }, grade, quick);
  const warm = (): Promise<Graded | null> =>
    tryWarm(judge, program, grader, test, limits, grade, (graded) => guideOnly || isPass(graded), quick);

  // The start of its runtime is saved where that is possible. A fresh run then confirms a failure.
  const early =
    typed || way.fresh ? null : made ? await grade({ limits, made }).catch(leaveToFreshRun) : await warm();
  const isEnough = early && (guideOnly || isPass(early));
  let result: Timed = isEnough ? { ...early, borderline: false } : await fresh(typed);
  if (early && rankOf(result) > rankOf(early)) {
    const first = { result: early, again: made ? undefined : warm };
    if (await isAlwaysBetter(way, first, { result, again: () => fresh(typed) })) way.fresh = true;
    else result = { ...early, borderline: false };
  }
  if (mayType) result = await orTyped(way, typed, { result, again: () => fresh(typed) }, fresh, quick);
  // A unit test's result is shared with the others of its process, so it has no run of its own to repeat.
  if (runs === 1 && !quick && test.given.kind !== "unit")
    await recheck(way, { result, again: () => fresh(typed) });

  const noAnswer = test.expected.kind === "clean-end";
  const outcome = {
    ...outcomeOf(result, program, noAnswer, failOnFault),
    ...(way.unsteady && !isPass(result) && { unsteady: true as const }),
    ...(guideOnly && result.run.warm && { warm: true }),
    ...(made && isEnough && { batched: true as const }),
  };
  const shown = outcome.verdict === "AC" ? {} : { ...shownOf(test.given), ...result.shown };
  return Object.keys(shown).length > 0 ? { ...outcome, shown } : outcome;
}

/** A run whose time a busy machine could have decided is repeated alone. That decides its time, and no more. */
async function timed(program: Program, how: RunOptions, grade: Grade, quick: boolean): Promise<Timed> {
  const { cpuMs } = program.request(how.limits).limits;
  const first = await grade({ ...how, cpuMs: Math.ceil(cpuMs * (quick ? 1 : CLOSE_UNTIL)) });
  const isClose = first.run.end.kind !== "cpu" && (first.run.cpuMs ?? 0) >= cpuMs * CLOSE_FROM;
  if (!timedOutByLoad(first.run) && (quick || !isClose)) return { ...first, borderline: false };
  const alone = await repeatAlone(program, how, grade);
  if (failureOf(first) === "TLE" || rankOf(alone) <= rankOf(first)) return { ...alone, borderline: true };
  wayOf(program).unsteady = true;
  return { ...first, borderline: true };
}

function isPass(graded: Graded): boolean {
  return failureOf(graded) === null;
}

function shownOf(given: Given): Shown {
  const { stdin, args, files } = startOf(given);
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? content.slice(0, KEPT_OUTPUT_BYTES) : "(not text)",
  ]);
  return {
    ...(stdin !== undefined && { input: stdin.slice(0, KEPT_OUTPUT_BYTES) }),
    ...((args.length > 0 || texts.length > 0) && { args, files: Object.fromEntries(texts) }),
  };
}

/** More wall time comes only once a run has starved even alone, since it would also let a sleeper pass. */
export async function repeatAlone<Result extends { run: Run }>(
  program: Program,
  how: RunOptions,
  perform: (how: RunOptions) => Promise<Result>,
): Promise<Result> {
  const { wallMs } = program.request(how.limits).limits;
  for (const factor of [1, LAST_TRY_WALL_FACTOR]) {
    const result = await perform({ ...how, wallMs: wallMs * factor, alone: true });
    if (!timedOutByLoad(result.run)) return result;
  }
  throw new JudgeError("this machine is too busy to time the program; close other programs and try again");
}

export function timedOutByLoad(run: Run): boolean {
  return run.end.kind === "wall" && run.starved;
}

function outcomeOf(
  { run, decision, compared, borderline }: Timed,
  program: Program,
  noAnswer: boolean,
  failOnFault: boolean,
): Outcome {
  const { wallMs, cpuMs, memoryKiB } = run;
  // Some faults leave the exit code at 0, and show only on standard error.
  const mayHideFault = run.stderr.length > 0 && (decision.verdict === "AC" || decision.verdict === "WA");
  const fault = mayHideFault ? (sanitizerReportOf(run, program) ?? threadCrashOf(run)) : undefined;
  const decided = fault && decision.verdict === "AC" && (failOnFault || noAnswer) ? fault : decision;
  const hasPassed = decided.verdict === "AC";
  return {
    ...{ wallMs, cpuMs, memoryKiB, borderline, difference: null, score: null },
    ...decided,
    output: hasPassed && !noAnswer ? "" : readPart(compared ?? run.stdout, 0, KEPT_OUTPUT_BYTES).toString(),
    stderr: hasPassed && !fault ? "" : errorsOf(run, program),
    ...(fault && { fault }),
  };
}
