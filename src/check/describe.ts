// Turns a mismatch into a failure, with quotations and excerpts of both outputs.
import { isUtf8 } from "node:buffer";
import { type Data, readPart, sizeOf } from "../store/data.js";
import type { Excerpt, FailureBy } from "./failure.js";
import type { Mismatch, Span } from "./mismatch.js";
import { isSpace, NEWLINE, Window } from "./window.js";

const QUOTED_BYTES = 40;
const SPACE_NAMES: Readonly<Record<string, string>> = {
  " ": "space",
  "\t": "tab",
  "\n": "line break",
  "\r": "carriage return",
};
const EXCERPT = { linesBefore: 2, linesAfter: 3, bytesBefore: 200, bytesAfter: 400 };

export function describeMismatch(expected: Data, actual: Data, mismatch: Mismatch): FailureBy<"mismatch"> {
  const shared = sharedStart(expected, actual, mismatch);
  // A token is marked from its start, unless that would push the difference out of sight.
  const hidden = shared > QUOTED_BYTES - 10 ? shared - 10 : 0;
  const marked = mismatch.kind === "white-space" ? shared : hidden;
  const inWords = (data: Data, span: Span): string =>
    (mismatch.kind === "white-space" && spaceInWords(data, span)) || quote(data, span, hidden);
  const { isBlank, ...place } = placeOf(actual, mismatch.actual.start + marked);
  const { line, word } = placeOf(expected, mismatch.expected.start + marked);
  return {
    verdict: "WA",
    cause: "mismatch",
    how: mismatch.kind,
    wanted: inWords(expected, mismatch.expected),
    given: inWords(actual, mismatch.actual),
    place: mismatch.kind === "missing" ? { line, word } : place,
    isBlank,
    difference: {
      kind: mismatch.kind,
      expected: excerptOf(expected, mismatch.expected.start + marked, line),
      actual: excerptOf(actual, mismatch.actual.start + marked, place.line),
    },
  };
}

/** "2 spaces and a line break". Null where that would be long, or there is none. */
function spaceInWords(data: Data, { start, end }: Span): string | null {
  if (end - start > QUOTED_BYTES) return null;
  const runs = textOf(data, start, end).match(/(.)\1*/gs) ?? [];
  const words = runs.flatMap((run) => {
    const name = SPACE_NAMES[run.charAt(0)];
    return name ? (run.length === 1 ? `a ${name}` : `${run.length} ${name}s`) : [];
  });
  return (runs.length <= 3 && words.length === runs.length && words.join(" and ")) || null;
}

function sharedStart(expected: Data, actual: Data, { expected: wanted, actual: given }: Mismatch): number {
  const a = new Window(expected);
  const b = new Window(actual);
  const most = Math.min(wanted.end - wanted.start, given.end - given.start);
  let length = 0;
  while (length < most && a.byteAt(wanted.start + length) === b.byteAt(given.start + length)) length++;
  return length;
}

/** `word` is the one that the position is in, else the last before it on its line. `isBlank`: there is none so far. */
function placeOf(data: Data, position: number) {
  const window = new Window(data);
  const place = { line: 1, word: 0, isBlank: true };
  let inToken = false;
  for (let at = 0; at <= position && at < window.size; at++) {
    const byte = window.byteAt(at);
    if (byte === NEWLINE && at < position) {
      place.line++;
      place.word = 0;
    } else if (!inToken && !isSpace(byte)) {
      place.word++;
      place.isBlank = false;
    }
    inToken = !isSpace(byte);
  }
  return place;
}

/** A plain token as it is; any other in quotes, with invisible characters escaped. */
function quote(data: Data, span: Span, hidden: number): string {
  const start = characterStart(data, span.start + hidden, span.start);
  const end = span.end - start > QUOTED_BYTES ? characterStart(data, start + QUOTED_BYTES, start) : span.end;
  if (start === end && hidden === 0) return "nothing";
  const bytes = readPart(data, start, end - start);
  const valid = isUtf8(bytes);
  const text = bytes.toString(valid ? "utf8" : "latin1");
  const escaped = text.replace(valid ? /(?! )[\p{C}\p{Z}]/gu : /[^ -~]/g, escapeCharacter);
  const cut = `${hidden > 0 ? "…" : ""}${escaped}${end < span.end ? "…" : ""}`;
  return /^[\w.+…-]+$/.test(cut) ? cut : `"${cut}"`;
}

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const named = { "\n": "\\n", "\r": "\\r", "\t": "\\t" }[character];
  return named ?? (code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`);
}

/** Steps back, not past `floor`, so that a cut does not split a UTF-8 character. */
function characterStart(data: Data, position: number, floor: number): number {
  const from = Math.max(floor, position - 3);
  const bytes = readPart(data, from, position - from + 1);
  let index = position - from;
  while (index > 0 && ((bytes[index] ?? 0) & 0xc0) === 0x80) index--;
  return from + index;
}

function excerptOf(data: Data, position: number, line: number): Excerpt {
  const start = characterStart(data, Math.max(0, position - EXCERPT.bytesBefore), 0);
  const end = characterStart(data, Math.min(sizeOf(data), position + EXCERPT.bytesAfter), position);
  const linesBefore = textOf(data, start, position).split("\n");
  const linesAfter = textOf(data, position, end).split(/(?<=\n)/);
  const before = linesBefore.slice(-EXCERPT.linesBefore - 1);
  const after = linesAfter.slice(0, EXCERPT.linesAfter + 1);
  const lead = before.join("\n");
  return {
    text: lead + after.join(""),
    firstLine: line - before.length + 1,
    at: lead.length,
    cutBefore: start > 0 || before.length < linesBefore.length,
    cutAfter: end < sizeOf(data) || after.length < linesAfter.length,
  };
}

function textOf(data: Data, start: number, end: number): string {
  return readPart(data, start, end - start).toString();
}
