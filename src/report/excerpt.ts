// Cuts outputs down to a few lines for display, with their first difference marked.
import type { Excerpt } from "../check/failure.js";
import { safeLines, safeText, spellOut } from "./safe-text.js";

/** A line of output with its white space drawn. `marked` is empty but on the line of the first difference. */
export interface DiffLine {
  number: number;
  before: string;
  marked: string;
  after: string;
}

export interface Size {
  lines: number;
  /** In characters. */
  width: number;
}

export const WHITE_SPACE_KEY = "· is a space, → a tab, ↵ the end of a line";

const END = "(end)";
const LINES_BEFORE = 2;
const DRAWN: Readonly<Record<string, string>> = { " ": "·", "\t": "→", "\n": "↵" };

/** The lines around an output's first difference, opening just before it. */
export function diffLines(excerpt: Excerpt, size: Size): DiffLine[] {
  const earlier = excerpt.text.slice(0, excerpt.at).split("\n");
  const start = earlier.pop() ?? "";
  const [rest = "", ...later] = excerpt.text.slice(excerpt.at).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const number = excerpt.firstLine + earlier.length;
  const context = (text: string, offset: number): DiffLine => ({
    number: number + offset,
    before: drawStart(text, size.width),
    marked: "",
    after: "",
  });

  // The rest of the token, or else the one character of white space.
  const token = /^(?:[^ \t\r\n]+|.)?/su.exec(rest)?.[0] ?? "";
  const cutHere = excerpt.cutBefore && earlier.length === 0 && excerpt.text.length > 0;
  const before = keepEnd((cutHere ? "…" : "") + draw(start.slice(-size.width)), Math.floor(size.width / 2));
  const marked = token === "" ? END : drawStart(token, size.width - before.length);
  const after = drawStart(rest.slice(token.length), size.width - before.length - marked.length);

  const above = earlier.slice(Math.max(0, earlier.length - Math.min(LINES_BEFORE, size.lines - 1)));
  return [
    ...above.map((text, i) => context(`${text}\n`, i - above.length)),
    { number, before, marked, after },
    ...later.slice(0, size.lines - above.length - 1).map((text, i) => context(text, i + 1)),
  ];
}

/** The start of a text, safe to show, with "…" wherever some is left out. */
export function firstLines(text: string, size: Size): string[] {
  if (text === "") return [];
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/, size.lines + 1);
  const kept = lines.length > size.lines ? [...lines.slice(0, size.lines - 1), "…"] : lines;
  return kept.map((line) => keepStart(safeLines(line.slice(0, size.width + 2)), size.width));
}

function drawStart(text: string, width: number): string {
  return keepStart(draw(text.slice(0, Math.max(0, width) + 2)), width);
}

// A no-break space or a byte-order mark is a difference too, and just as invisible.
function draw(text: string): string {
  return safeText(text.replace(/[\s\p{Cf}]/gu, (character) => DRAWN[character] ?? spellOut(character)));
}

function keepStart(text: string, width: number): string {
  if (text.length <= Math.max(0, width)) return text;
  return width < 1 ? "" : `${text.slice(0, width - 1).replace(/\p{Cs}$/u, "")}…`;
}

function keepEnd(text: string, width: number): string {
  return text.length <= width ? text : `…${text.slice(text.length - width + 1).replace(/^\p{Cs}/u, "")}`;
}
