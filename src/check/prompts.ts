// Tells a program's prompts from its answer by when it printed them: just before it waited for input.
// A result may be printed then too, so an output has several readings, from the surest to the boldest. Each leaves
// out all that the one before it does, so a program cannot offer two answers.
import { type Run, TYPED_PIECES, type Wait } from "../sandbox/run.js";
import { type Data, readAll, readPart, sizeOf } from "../store/data.js";

const LONGEST_STUDIED_BYTES = 32 * 2 ** 20;
const LONGEST_PROMPT_BYTES = 200;
const MOST_REPEATED = 20;

/** As Latin-1, so the full-width colon and question mark are three characters each. */
export const ASKING_END = /([:?>]|\xef\xbc[\x9a\x9f])\s*$/;
/** A pause that reads what is left of the last line never waits, so only its words can tell it. */
const CLOSING_PROMPT = /(?<=\n)[^\n\d]*\b(press|hit)\b[^\n\d]*\b(enter|return|key)\b[^\n\d]*\s*$/i;
const REMARK = /^.*[a-z\x80-\xff][.!]+ +(?=\S)/i;

/** The first reading that leaves a line out. */
export enum Reading {
  /** The program waited on this line. */
  SameLine,
  /** The line before a wait, which ends as a question does. */
  Question,
  /** A sentence that answers the last input, on the next prompt's line: the first in "Too low. Try again:". */
  Remark,
  /** The line before the first wait, there or repeated. */
  First,
  /** All that came before any input, there or repeated, as a banner or a menu. And blank lines before a prompt. */
  Opening,
  /** The line before each wait, as long as every wait has had one. */
  Series,
  /** Line breaks that follow a prompt's read, as where `printf("\n")` follows `scanf`. */
  Spacing,
}

export interface Prompt {
  start: number;
  end: number;
  from: Reading;
}

export type Typed = Pick<Run, "stdout" | "waits">;

/** The output with ever more left out. None is the whole output. */
export function readingsOf(run: Typed): Buffer[] {
  const found = promptsOf(run);
  const readings = [...new Set(found.map(({ from }) => from))].sort();
  return readings.map((reading) => without(run.stdout, found, reading));
}

/** An output without its last line, if that is "Press Enter to exit" or the like; else null. */
export function withoutClosingPrompt(output: Data): Buffer | null {
  const start = Math.max(0, sizeOf(output) - LONGEST_PROMPT_BYTES);
  const at = readPart(output, start, LONGEST_PROMPT_BYTES).toString("latin1").search(CLOSING_PROMPT);
  return at < 0 ? null : readPart(output, 0, start + at);
}

/** In the order of the output. */
export function promptsOf({ stdout, waits = [] }: Typed): Prompt[] {
  if (!waits.at(-1)?.printedBytes || sizeOf(stdout) > LONGEST_STUDIED_BYTES) return [];
  const text = readAll(stdout).toString("latin1");
  const seen = promptsAtWaits(text, waits);
  return [...seen, ...repeatsAfterTyping(text, waits, seen)].sort((a, b) => a.start - b.start);
}

function promptsAtWaits(text: string, waits: Wait[]): Prompt[] {
  const opening = linesOf(text.slice(0, waits[0]?.printedBytes));
  const first = opening.findLast((line) => line.trim() !== "") ?? opening.at(-1);
  const openingShapes = new Set(opening.map(shapeOf));
  // What it prints when it has nothing more to ask is a result, and so is all that looks like it.
  const resultShapes = new Set(linesOf(text.slice(waits.at(-1)?.printedBytes).slice(0, 4096)).map(shapeOf));
  const prompts: Prompt[] = [];
  const spacing: Prompt[] = [];
  let inSeries = first !== undefined;

  const readingOf = (
    line: string,
    isLast: boolean,
    isOwnLine: boolean,
    isClosing: boolean,
  ): Reading | null => {
    const shape = shapeOf(line);
    const asks = ASKING_END.test(line);
    const isValue = /^[#\s,;]*$/.test(shape) || resultShapes.has(shape);
    if (!line.endsWith("\n"))
      return asks || (!isValue && (first !== undefined || (isClosing && isOwnLine)))
        ? Reading.SameLine
        : null;
    if (shape === "") return Reading.Opening;
    if (asks) return Reading.Question;
    if (openingShapes.has(shape)) return shape === shapeOf(first ?? "") ? Reading.First : Reading.Opening;
    return isLast && inSeries && !isValue && !isClosing ? Reading.Series : null;
  };

  for (const [at, { printedBytes, isClosing }] of waits.entries()) {
    const lines = linesOf(text.slice(waits[at - 1]?.printedBytes ?? 0, printedBytes));
    // A result with no line end may share its line with the first prompt, repeated.
    if (first?.trim() && lines.at(-1)?.endsWith(first) && lines.at(-1) !== first)
      lines.splice(0, Infinity, first);
    const count = prompts.length;
    let [end, from, isLast] = [printedBytes, Reading.SameLine, true];
    for (const line of lines.toReversed()) {
      const start = end - line.length;
      // Before any input, nothing can be a result.
      const reading: Reading | null =
        readingOf(line, isLast, text[start - 1] === "\n", isClosing) ?? (at === 0 ? Reading.Opening : null);
      if (reading === null) break;
      from = Math.max(from, reading);
      const asked = start + ((at > 0 && from < Reading.Remark && REMARK.exec(line)?.[0].length) || 0);
      prompts.push({ start: asked, end, from });
      if (asked > start) {
        from = Reading.Remark;
        prompts.push({ start, end: asked, from });
      }
      end = start;
      isLast &&= line.trim() === "";
    }
    if (isLast || prompts.length === count) inSeries = false;
    const breaks = prompts.length > count && /^[\r\n]+/.exec(text.slice(printedBytes, printedBytes + 8))?.[0];
    if (breaks)
      spacing.push({ start: printedBytes, end: printedBytes + breaks.length, from: Reading.Spacing });
  }
  return [...prompts, ...spacing];
}

/** The end of a long input is given at once, with no wait to see. There, a prompt is known by its earlier uses. */
function repeatsAfterTyping(text: string, waits: Wait[], seen: Prompt[]): Prompt[] {
  const typedUntil = waits[TYPED_PIECES - 1]?.printedBytes;
  if (typedUntil === undefined) return [];
  const uses = new Map<string, Prompt[]>();
  for (const prompt of seen) {
    const line = text.slice(prompt.start, prompt.end);
    const pattern = line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\d+/g, "\\d+");
    if (line.trim() !== "") uses.set(pattern, [...(uses.get(pattern) ?? []).slice(0, 1), prompt]);
  }
  const repeated = [...uses].filter(([, prompts]) => prompts.length > 1).slice(0, MOST_REPEATED);
  if (repeated.length === 0) return [];
  const anyOfThem = new RegExp(repeated.map(([pattern]) => `(${pattern})`).join("|"), "g");
  return [...text.slice(typedUntil).matchAll(anyOfThem)].map((match) => {
    const [, [prompt] = []] = repeated[match.slice(1).findIndex(Boolean)] ?? [];
    const start = typedUntil + match.index;
    return { start, end: start + match[0].length, from: prompt?.from ?? Reading.Series };
  });
}

export function without(output: Data, prompts: Prompt[], reading: Reading): Buffer {
  const bytes = readAll(output);
  const kept: Buffer[] = [];
  let at = 0;
  for (const { start, end, from } of prompts) {
    if (from > reading) continue;
    kept.push(bytes.subarray(at, Math.max(at, start)));
    at = Math.max(at, end);
  }
  return Buffer.concat([...kept, bytes.subarray(at)]);
}

/** Each with its line end. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Equal for lines that differ only in their numbers. */
export function shapeOf(line: string): string {
  return line.trim().replace(/-?\d+(\.\d+)?/g, "#");
}
