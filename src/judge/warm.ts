// Decides when a test may run in a copy of a runtime that has already started.
import { JudgeError } from "../errors.js";
import type { TestForm } from "../problem/test.js";
import { startOf } from "../problem/test.js";
import type { ProblemLimits, Program } from "../program/program.js";
import type { Limits, Run } from "../sandbox/run.js";
import { threadCrashOf } from "./ending.js";
import type { RunOptions } from "./execute.js";
import type { Grader } from "./graders/grader.js";
import type { Judge } from "./judge.js";

/** A warm run counts only within this share of the limits on CPU time, wall time and memory. */
const WELL_INSIDE = 0.5;
/** After this many wasted warm runs in a row, a program is tried warm ever more rarely. */
const WASTED_IN_A_ROW = 4;

/** For each program, how many of its tries since its last warm result have not given one. */
const misses = new WeakMap<Program, number>();

/**
 * Runs a test warm, which saves the start of the program's runtime. Such a run says something only well inside the
 * limits. On null the caller makes a fresh run, as it does for a result that is not wanted.
 */
export async function tryWarm<Result extends { run: Run }>(
  judge: Judge,
  program: Program,
  grader: Grader,
  { given, expected }: TestForm,
  limits: ProblemLimits,
  perform: (how: RunOptions) => Promise<Result>,
  isWanted: (result: Result) => boolean,
  isSearch: boolean,
): Promise<Result | null> {
  if (!judge.sandbox.runsWarm || !grader.runsWarm || !program.canRunWarm?.(limits)) return null;
  // A process is started with its arguments. With no answer, the output is shown even for a pass.
  if (startOf(given).args.length > 0 || expected.kind === "clean-end") return null;
  const missed = misses.get(program) ?? 0;
  if (missed === Infinity) return null;
  if (missed > WASTED_IN_A_ROW && !Number.isInteger(Math.log2(missed))) return miss(program, 1);

  const allowed = program.request(limits).limits;
  const [cpuMs, wallMs] = [allowed.cpuMs * WELL_INSIDE, allowed.wallMs * WELL_INSIDE];
  const result = await perform({ limits, cpuMs, wallMs, warm: true }).catch(leaveToFreshRun);
  if (!result?.run.warm) return miss(program, Infinity);
  const { run } = result;
  const isInside = (run.end.kind === "exit" || run.end.kind === "signal") && isWellInside(run, allowed);
  // Beside a run that long, the start costs little, and a second run much.
  // In grading, that second run would also be a second try for a program that hangs by chance.
  if (!isInside || threadCrashOf(run)) return miss(program, isSearch ? WASTED_IN_A_ROW + 1 : Infinity);
  if (isWanted(result)) misses.delete(program);
  else miss(program, 1);
  return result;
}

export function leaveToFreshRun(error: unknown): null {
  if (error instanceof JudgeError) return null;
  throw error;
}

/** Whether a run's figures leave so much room that a fresh run would be inside its limits too. */
export function isWellInside(
  { cpuMs, wallMs, memoryKiB }: Pick<Run, "cpuMs" | "wallMs" | "memoryKiB">,
  allowed: Limits,
): boolean {
  return (
    (cpuMs ?? Infinity) <= allowed.cpuMs * WELL_INSIDE &&
    wallMs <= allowed.wallMs * WELL_INSIDE &&
    (memoryKiB ?? Infinity) <= allowed.memoryMiB * 1024 * WELL_INSIDE
  );
}

function miss(program: Program, weight: number): null {
  misses.set(program, (misses.get(program) ?? 0) + weight);
  return null;
}
