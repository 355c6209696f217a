// Reads the answer of a test that expects `channels`.
import type { z } from "zod";
import { ifPossible } from "../errors.js";
import { type Data, readAll } from "../store/data.js";
import type { callsSchema, resultSchema, runSchema } from "./schema.js";
import type { Given } from "./test.js";

export type ExpectedResult = z.infer<typeof resultSchema>;
export type ExpectedRun = z.infer<typeof runSchema>;
export type ExpectedCalls = z.infer<typeof callsSchema>;

export const CLEAN_END: ExpectedCalls = { results: [], tuples: null, exit: 0 };

/** An empty answer asks only for a clean end. */
export function channelsIn<Channels extends ExpectedRun | ExpectedCalls = ExpectedRun>(
  answer: Data,
): Channels {
  return JSON.parse(readAll(answer).toString() || JSON.stringify(CLEAN_END));
}

/** What `generate` or `stress` would have recorded in this text for such a test: every channel, under our names. */
export async function asRecord(text: string, given: Given): Promise<Partial<ExpectedRun> | undefined> {
  const { callsSchema, runSchema } = await import("./schema.js");
  const schema = given.kind === "calls" ? callsSchema : runSchema.required({ stdout: true, writes: true });
  return ifPossible(() => schema.parse(JSON.parse(text)));
}

/** All that is to be printed or written, as one text. */
export function textsIn(answer: Data): string {
  const { stdout, writes = {}, results = [] } = channelsIn<ExpectedRun & Partial<ExpectedCalls>>(answer);
  return [stdout, ...results.map((result) => result.stdout), ...Object.values(writes)]
    .filter((text) => typeof text === "string")
    .join("\n");
}
