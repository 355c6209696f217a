// What a test runner reported, in any format.

export interface Reported {
  name: string;
  status: "passed" | "failed" | "skipped";
  /** Why it did not pass: a short message, then any detail. */
  message: string;
  wallMs?: number;
  /** Gradescope's. */
  score?: number;
  maxScore?: number;
  isHidden?: boolean;
}

export interface Results {
  tests: Reported[];
  /** Gradescope's score for the whole, which overrules those of the tests. */
  total?: number;
}

export const MOST_NESTING = 50;
/** How far a total may be from the sum of its scores. */
export const ROUNDING = 0.05;

/** Its message completes "its results …". */
export class Unreadable extends Error {}

export const TOO_DEEP = `are nested over ${MOST_NESTING} levels deep`;
