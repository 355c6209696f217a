import { resolve } from "node:path";
import { UsageError } from "../../errors.js";
import type { SolutionOptions } from "../own-solution.js";

/** With no problem, give one of `input`, `gen` and `from`. */
export interface StressOptions extends Omit<SolutionOptions, "solution"> {
  /** A source file or a folder, or several. With several and no reference, the majority decides. */
  solution: string | string[];
  /** Stop after this many inputs. With `from`, it bounds the shrinking. */
  runs?: number;
  /** Stop after this many seconds. Default: 10, unless `runs` is given. With `from`, it bounds the shrinking. */
  for?: number;
  /** The path of a failing input to shrink, instead of searching. With `slowest`, the input to start from. */
  from?: string;
  /** Keep to the bounds and generators of this subtask. */
  group?: string;
  /** Search for the input on which the solution is slowest. It needs no reference. */
  slowest?: boolean;
  /** Add the counterexample to the problem's stored tests. */
  save?: boolean;
  /** The folder for the counterexample. Default: verdict-out/stress. */
  out?: string;
}

/** The options as they apply to one of the solutions. */
export type OptionsForOne = StressOptions & { solution: string };

const DEFAULT_SECONDS = 10;

export function budgetOf({ runs, for: seconds }: StressOptions): { runs: number; ms: number } {
  return {
    runs: runs ?? Infinity,
    ms: 1000 * (seconds ?? (runs === undefined ? DEFAULT_SECONDS : Infinity)),
  };
}

/** A file that is named twice is tested once, and has one vote. */
export function solutionsOf({ solution }: StressOptions): [string, ...string[]] {
  const paths = [solution].flat();
  const [first, ...others] = paths.filter(
    (path, at) => paths.findIndex((other) => resolve(other) === resolve(path)) === at,
  );
  if (first === undefined) throw new UsageError("solution is an empty list; name the program to test");
  return [first, ...others];
}

export function checkStressOptions(options: StressOptions): void {
  const { runs = 1, for: seconds = 1, slowest } = options;
  if (slowest && solutionsOf(options).length > 1)
    throw new UsageError("--slowest searches for one solution's slowest input; name only one");
  if (!Number.isSafeInteger(runs) || runs < 1)
    throw new UsageError(`runs is ${runs}; give a whole number from 1`);
  if (!(seconds > 0)) throw new UsageError(`for is ${seconds}; give a number of seconds above 0`);
}
