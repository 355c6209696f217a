// Reads the list of refused system calls that supervisor/linux/refusals.c writes.
import type { Refusal } from "./run.js";

const KINDS = ["path", "socket", "tasks", "files", "call"] as const;

/** Each record is "kind calls-so-far errno subject". A "stop" is a write to standard error, or the run's end. */
export function readRefusals(text: string): Refusal[] {
  const refusals: Refusal[] = [];
  let stopAt = Number.POSITIVE_INFINITY;
  for (const record of text.split("\0").reverse()) {
    const [, word, at, errno, subject = ""] = /^(\w+) (\d+) (\d+) (.*)$/s.exec(record) ?? [];
    const kind = KINDS.find((each) => each === word);
    if (word === "stop") stopAt = Number(at);
    if (kind) refusals.push({ kind, subject, errno: Number(errno), callsAfter: stopAt - Number(at) });
  }
  return refusals.reverse();
}
