import { UsageError } from "../../errors.js";
import type { SolutionOptions } from "../own-solution.js";

/** With no problem, give one of `input`, `gen` and `from`. */
export interface StressOptions extends SolutionOptions {
  /** Stop after this many inputs. With `from`, it bounds the shrinking. */
  runs?: number;
  /** Stop after this many seconds. Default: 10, unless `runs` is given. With `from`, it bounds the shrinking. */
  for?: number;
  /** The path of a failing input to shrink, instead of searching. With `slowest`, the input to start from. */
  from?: string;
  /** Search for the input on which the solution is slowest. It needs no reference. */
  slowest?: boolean;
  /** Add the counterexample to the problem's stored tests. */
  save?: boolean;
  /** The folder for the counterexample. Default: verdict-out/stress. */
  out?: string;
}

const DEFAULT_SECONDS = 10;

export function budgetOf({ runs, for: seconds }: StressOptions): { runs: number; ms: number } {
  return {
    runs: runs ?? Infinity,
    ms: 1000 * (seconds ?? (runs === undefined ? DEFAULT_SECONDS : Infinity)),
  };
}

export function checkStressOptions({ runs = 1, for: seconds = 1 }: StressOptions): void {
  if (!Number.isSafeInteger(runs) || runs < 1)
    throw new UsageError(`runs is ${runs}; give a whole number from 1`);
  if (!(seconds > 0)) throw new UsageError(`for is ${seconds}; give a number of seconds above 0`);
}
