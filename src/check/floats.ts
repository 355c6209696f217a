import type { CompareRules } from "../problem/problem.js";

export type Tolerance = Pick<CompareRules, "absoluteTolerance" | "relativeTolerance">;

/** A longer token is only ever text. Any double written out in full is shorter. */
export const LONGEST_FLOAT = 4096;

// The package format's grammar. `Number` alone would also take "0x10", "Infinity" and "".
const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

export function hasTolerance(tolerance: Tolerance): boolean {
  return tolerance.absoluteTolerance !== null || tolerance.relativeTolerance !== null;
}

/** Null unless the token is a finite number. */
export function parseFloatToken(token: string): number | null {
  const value = FLOAT.test(token) ? Number(token) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}

/** Whether both tokens are numbers, within either tolerance. */
export function withinTolerance(expected: string, actual: string, tolerance: Tolerance): boolean {
  const answer = parseFloatToken(expected);
  const given = parseFloatToken(actual);
  if (answer === null || given === null) return false;
  const error = Math.abs(given - answer);
  const { absoluteTolerance: absolute, relativeTolerance: relative } = tolerance;
  return (
    (absolute !== null && error <= absolute) || (relative !== null && error <= relative * Math.abs(answer))
  );
}
