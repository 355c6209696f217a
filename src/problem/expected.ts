// The answer of a test that expects `channels`. It is stored as JSON, and only the channels that it holds are checked.

import { z } from "zod";
import type { Value } from "../program/calls/value.js";
import { isValue } from "../program/calls/value.js";
import { contentSchema } from "../store/content.js";
import type { Data } from "../store/data.js";
import { readAll } from "../store/data.js";
import type { Given } from "./test.js";

const value = z.custom<Value>((json) => isValue(json));

const resultSchema = z.object({
  returns: value.optional(),
  raises: z.string().optional(),
  stdout: z.string().optional(),
  /** The call's arguments afterwards. */
  args: z.array(value).optional(),
  /** Beside a result: the arguments that are results too, afterwards and by their position. */
  outputs: z.record(z.string(), value).optional(),
  /** Beside a result: the reference changed another argument of this function. That may be by the way, as in a sort. */
  uncheckedChangeBy: z.string().optional(),
});

const runSchema = z.strictObject({
  exit: z.int(),
  stdout: contentSchema.optional(),
  stderr: z.string().optional(),
  writes: z.record(z.string(), contentSchema).optional(),
});

const callsSchema = runSchema.omit({ stdout: true }).extend({
  /** Of the last steps. Those before them only have to return. */
  results: z.array(resultSchema),
  /** Whether the reference's language has tuples; null where the results were written in YAML. */
  tuples: z.boolean().nullable(),
  /** The result is tiny, and that is no rounding error. */
  small: z.literal(true).optional(),
  /** For a result that was written in YAML: the reference's own, which says what kind of value is meant. */
  meant: z.object({ language: z.string(), returns: value }).optional(),
});

export type ExpectedResult = z.infer<typeof resultSchema>;
export type ExpectedRun = z.infer<typeof runSchema>;
export type ExpectedCalls = z.infer<typeof callsSchema>;

/** An empty answer asks only for a clean end. */
export function channelsIn(answer: Data): ExpectedRun & ExpectedCalls {
  return { exit: 0, results: [], tuples: null, ...JSON.parse(readAll(answer).toString() || "{}") };
}

/**
 * Whether `generate` or `stress` wrote this answer file for such a test. Theirs holds every channel of the reference,
 * under our names. Any other file, JSON or not, is what the program should print.
 */
export function isRecorded(answer: Data, given: Given): boolean {
  const schema = given.kind === "calls" ? callsSchema : runSchema.required({ stdout: true, writes: true });
  try {
    return schema.safeParse(JSON.parse(readAll(answer).toString())).success;
  } catch {
    return false;
  }
}

/** All that is to be printed or written, as one text. */
export function textsIn(answer: Data): string {
  const { stdout, writes = {}, results } = channelsIn(answer);
  return [stdout, ...results.map((result) => result.stdout), ...Object.values(writes)]
    .filter((text) => typeof text === "string")
    .join("\n");
}
