// One program on one test, and how its runs compare.
import type { RunOptions } from "../execute.js";
import type { Graded, Grader, Play } from "../graders/grader.js";

export interface Trial extends Play {
  grader: Grader;
  /** For searches that confirm their result afterwards: a time close to the limit is not settled. */
  quick?: boolean;
  /** The caller shows no failure that is marked `warm`, so a warm run may find one. */
  guideOnly?: boolean;
  runs: number;
}

/** Runs the test once more, and judges that run. */
export function grade(trial: Trial, how: RunOptions): Promise<Graded> {
  trial.runs++;
  return trial.grader.grade(trial, how);
}

/** A pass, then a clean end, then the rest. */
export function rankOf({ decision: { verdict } }: Graded): number {
  return verdict === "AC" ? 2 : verdict === "WA" ? 1 : 0;
}
