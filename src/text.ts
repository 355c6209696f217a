// Decodes users' text files, and words counts and lists for messages.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A file that a person saved, as text: UTF-8, or what its byte-order mark says. Never for judging. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** "1 test", "2 tests", "2,000 tests". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

/** "0.25 s". */
export function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(ms < 100 ? 3 : 2))} s`;
}

/** "a, b, c and 2 more". */
export function firstFew(names: string[], most = 5): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** The first `most` characters, and "…" if there were more. */
export function truncated(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
