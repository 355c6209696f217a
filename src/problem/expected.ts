// A test's answer, where it is more than an output. It is stored as JSON, and only what it holds is checked.
import type { Value } from "../program/calls/value.js";
import type { Content } from "../store/content.js";

/** For a test with `wholeRun`. */
export interface ExpectedRun {
  exit: number;
  stdout?: Content;
  stderr?: string;
  writes?: Record<string, Content>;
}

/** For a test with `steps`. */
export interface ExpectedCalls extends Omit<ExpectedRun, "stdout"> {
  /** Of the last steps. Those before them only have to return. */
  results: ExpectedResult[];
  /** Whether the reference's language has tuples; null where the results were written in YAML. */
  tuples: boolean | null;
  /** The result is tiny, and that is no rounding error. */
  small?: true;
  /** For a result that was written in YAML: the reference's own, which says what kind of value is meant. */
  meant?: { language: string; returns: Value };
}

export interface ExpectedResult {
  returns?: Value;
  raises?: string;
  stdout?: string;
  /** The call's arguments afterwards. */
  args?: Value[];
  /** Beside a result: the arguments that are results too, afterwards and by their position. */
  outputs?: Record<number, Value>;
  /** Beside a result: the reference changed another argument of this function. That may be by the way, as in a sort. */
  uncheckedChangeBy?: string;
}

/** All that is to be printed or written, as one text. */
export function textsIn({ stdout, writes = {}, results = [] }: Partial<ExpectedRun & ExpectedCalls>): string {
  return [stdout, ...results.map((result) => result.stdout), ...Object.values(writes)]
    .filter((text) => typeof text === "string")
    .join("\n");
}
