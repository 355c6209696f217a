// A harness shares standard output with the submission, and writes each reply as "\n<mark> <JSON>\n".

import { randomUUID } from "node:crypto";
import { ifPossible } from "../errors.js";

/** New for each process of ours, so that nothing a submission prints is taken for a reply. */
export const MARK = randomUUID();
export const REPLY_START = `\n${MARK} `;

/** Each reply, with what was printed before it. The last is null: the output ends there, or is cut short or malformed. */
export function* repliesIn(output: Buffer): Generator<{ printed: Buffer; json: unknown }> {
  for (let at = 0; ; ) {
    const found = output.indexOf(REPLY_START, at);
    const end = found < 0 ? -1 : output.indexOf("\n", found + 1);
    const text = end < 0 ? "null" : output.toString("utf8", found + REPLY_START.length, end);
    const json: unknown = ifPossible(() => JSON.parse(text)) ?? null;
    yield { printed: output.subarray(at, found < 0 ? undefined : found), json };
    if (json === null) return;
    at = end + 1;
  }
}
