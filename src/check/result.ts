// What checking one run decides.
import type { Failure } from "./failure.js";

/** What a checker awarded: points, or a share of the test's points. */
export type Score = { points: number } | { share: number } | null;

export type Decision = Failure | { verdict: "AC"; cause?: never; score: Score };

export const ACCEPTED = { verdict: "AC", score: null } as const satisfies Decision;
