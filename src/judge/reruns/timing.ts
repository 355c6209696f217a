// A run whose time a busy machine could have decided is repeated alone. That decides its time, and no more.
import { JudgeError } from "../../errors.js";
import type { Program } from "../../program/program.js";
import type { Run } from "../../sandbox/run.js";
import type { RunOptions } from "../execute.js";
import type { Graded } from "../graders/grader.js";
import { grade, rankOf, type Trial } from "./trial.js";

/** From this share of the limit, a run is close to it. */
export const CLOSE_FROM = 0.9;
/** Neighbours on a shared core or cache inflate CPU time, so a run may go this far past the limit. */
export const CLOSE_UNTIL = 1.5;
/** Running alone does not stop other people's programs, so a last try gets this much more wall time. */
const LAST_TRY_WALL_FACTOR = 5;

export type Timed = Graded & { borderline?: boolean };
export type Typed = RunOptions["typed"];
type Perform<Result> = (how: RunOptions) => Promise<Result>;

/** Judges the test in a process of its own. */
export async function runFresh(trial: Trial, typed: Typed): Promise<Timed> {
  return settleCloseTime(trial, await grade(trial, { ...firstLimits(trial), typed }), typed);
}

export function firstLimits({ program, rules: { limits }, quick }: Trial): RunOptions {
  return { limits, cpuMs: Math.ceil(program.request(limits).limits.cpuMs * (quick ? 1 : CLOSE_UNTIL)) };
}

export async function settleCloseTime(trial: Trial, first: Graded, typed?: Typed): Promise<Timed> {
  const { program, rules, quick } = trial;
  const { cpuMs } = program.request(rules.limits).limits;
  const isClose = first.run.end.kind !== "cpu" && (first.run.cpuMs ?? 0) >= cpuMs * CLOSE_FROM;
  if (!timedOutByLoad(first.run) && (quick || !isClose)) return first;
  const alone = await repeatAlone(program, { limits: rules.limits, typed }, (how) => grade(trial, how));
  if (first.decision.verdict === "TLE" || rankOf(alone) <= rankOf(first))
    return { ...alone, borderline: true };
  program.history.isUnsteady = true;
  return { ...first, borderline: true };
}

/** For a run whose time decides nothing: it is repeated only if it had to wait too long for a core. */
export async function despiteLoad<Result extends { run: Run }>(
  program: Program,
  how: RunOptions,
  perform: Perform<Result>,
): Promise<Result> {
  const first = await perform(how);
  return timedOutByLoad(first.run) ? repeatAlone(program, how, perform) : first;
}

/** More wall time comes only once a run has starved even alone, since it would also let a sleeper pass. */
async function repeatAlone<Result extends { run: Run }>(
  program: Program,
  how: RunOptions,
  perform: Perform<Result>,
): Promise<Result> {
  const { wallMs } = program.request(how.limits).limits;
  for (const factor of [1, LAST_TRY_WALL_FACTOR]) {
    const result = await perform({ ...how, wallMs: wallMs * factor, alone: true });
    if (!timedOutByLoad(result.run)) return result;
  }
  throw new JudgeError("this machine is too busy to time the program; close other programs and try again");
}

function timedOutByLoad(run: Run): boolean {
  return run.end.kind === "wall" && run.starved;
}
