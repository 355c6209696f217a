// What each step of preparing a suite works with.
import type { Problem } from "../../problem/problem.js";
import type { OnProgress } from "../../progress.js";
import type { Judge } from "../judge.js";
import type { Rules, Suite } from "../types.js";

export interface Preparing {
  judge: Judge;
  problem: Problem;
  onProgress: OnProgress;
}

export interface Prepared extends Preparing {
  suite: Suite;
  /** Each submission could then learn another piece of a secret test, so none may be shown. */
  mayResubmit?: true;
}

const UNSTATED_TIME_MS = 60_000;

export function note({ onProgress }: Preparing, message: string): void {
  onProgress({ kind: "note", message });
}

export function rulesOf(problem: Problem, timeLimitMs: number): Rules {
  const {
    memoryLimitMiB: memoryMiB,
    checking,
    include,
    keyboard,
    project,
    unitFiles,
    starter,
    commands,
  } = problem;
  const limits = { timeMs: timeLimitMs, memoryMiB, outputBytes: problem.outputLimitMiB * 2 ** 20 };
  return {
    limits,
    checking,
    include,
    keyboard,
    project,
    code: problem.codeRules,
    unitFiles,
    starter,
    commands,
  };
}

/** A slow reference still gives right answers, so it gets more time than a submission. */
export function referenceRules(problem: Problem, outputBytes: number): Rules {
  const { timeLimitMs } = problem;
  const timeMs = timeLimitMs === null ? UNSTATED_TIME_MS : Math.max(3 * timeLimitMs, 5000);
  return withRoomFor(outputBytes, rulesOf(problem, timeMs));
}

export function withRoomFor(bytes: number, rules: Rules): Rules {
  return { ...rules, limits: { ...rules.limits, outputBytes: Math.max(rules.limits.outputBytes, bytes) } };
}

/** Fixed unless it is set, so that every grading uses the same tests. */
export function suiteSeed(problem: Pick<Problem, "seed">): number {
  return problem.seed ?? 1;
}

/** The limits to tell people of. Where every test is a command's, those are the commands' own. */
export function limitsToShow({ rules: { limits, commands = {} }, tests }: Suite) {
  const all = [limits, ...Object.values(commands).map((command) => command.limits)];
  const most = (key: "timeMs" | "memoryMiB"): number =>
    tests.every(({ given }) => given.kind === "command")
      ? Math.max(...all.map((each) => each[key]))
      : limits[key];
  return { timeLimitMs: most("timeMs"), memoryLimitMiB: most("memoryMiB") };
}
