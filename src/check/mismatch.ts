// The types for the place at which two outputs first differ.
import type { Difference } from "./failure.js";

/** Byte positions in an output. It is empty, and at the end, where the output has nothing more. */
export interface Span {
  start: number;
  end: number;
}

/** Where two outputs first differ. */
export interface Mismatch {
  kind: Difference["kind"];
  expected: Span;
  actual: Span;
}

export function mismatchOf(expected: Span, actual: Span): Mismatch {
  if (actual.start === actual.end) return { kind: "missing", expected, actual };
  return { kind: expected.start === expected.end ? "extra" : "value", expected, actual };
}
