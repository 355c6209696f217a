// Finds the numbers in an output, each with the words that it is printed with.
import type { Span } from "../mismatch.js";

// A dash after a digit or a dash is no sign ("1-10", "--5"), and a dot after a word or a dot is no point.
export const NUMBER = /(?:(?<![\d-])-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[+-]?\d+)?/gi;
/** Outputs are read as Latin-1, where each byte of an accented or non-Latin letter is above 127. */
export const LETTER = /[a-z\x80-\xff]/i;
const WORD = /[a-z\x80-\xff]+/gi;

/** As Latin-1: "$" or "R$", the UTF-8 of "£", "¥", "€" and their neighbours, and the first three in Windows-1252. */
const CURRENCY = /[A-Z]{0,3}\$|\xc2[\xa2-\xa5]|\xe2\x82[\xa0-\xbf]|\xef\xbf[\xa0\xa1\xa5]|[\x80\xa3\xa5]/;
const SIGNED_AMOUNT = new RegExp(`(?<![\\d-])-((?:${CURRENCY.source})(?: |\xc2\xa0)?)(?=\\.?\\d)`, "g");
const MINUS_SIGN = /(?<!\d)\xe2\x88\x92/g;

/** "-$15" as "$-15", and the minus sign of Unicode as a dash. The length stays. */
export function withSignsAtDigits(text: string): string {
  return text.replace(MINUS_SIGN, "  -").replace(SIGNED_AMOUNT, "$1-");
}

export interface Printed extends Span {
  text: string;
  /** What is printed between this number and the one before it, or after it, across lines. */
  before: string;
  after: string;
  /**
   * The word that says what the number is: the last before it on its line, else the first after it. The
   * numbers of a list share one. It is empty where there is none.
   */
  label: string;
}

export function printedNumbers(text: string): Printed[] {
  const matches = [...text.matchAll(NUMBER)];
  let previous: Printed | undefined;
  return matches.map(({ 0: number, index: start }, at) => {
    const end = start + number.length;
    const before = text.slice(previous?.end ?? 0, start);
    const after = text.slice(end, matches[at + 1]?.index);
    const label =
      labelIn(before.slice(before.lastIndexOf("\n") + 1)) ??
      (previous && !LETTER.test(before) ? previous.label : wordsOf(after.split("\n", 1)[0] ?? "")[0]);
    previous = { text: number, start, end, before, after, label: label ?? "" };
    return previous;
  });
}

function labelIn(text: string): string | undefined {
  const words = wordsOf(text);
  return words.findLast((word) => !/^(is|are|was|were)$/.test(word)) ?? words.at(-1);
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The text around the numbers, with each gap as one space. */
export function frameOf(text: string): string {
  return text.replace(NUMBER, "#").trim().replace(/\s+/g, " ");
}

/** Keeps the length, so that positions stay those of the output. */
export function blank(text: string): string {
  return " ".repeat(text.length);
}

/** The text with spaces in place of these parts, which are in order. */
export function without(text: string, parts: Span[]): string {
  const kept = parts.map(
    ({ start, end }, at) => text.slice(parts[at - 1]?.end ?? 0, start) + " ".repeat(end - start),
  );
  return kept.join("") + text.slice(parts.at(-1)?.end ?? 0);
}

export function countNumbers(text: string): number {
  let count = 0;
  for (const _ of text.matchAll(NUMBER)) count++;
  return count;
}
