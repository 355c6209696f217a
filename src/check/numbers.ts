import { type Tolerance, withinTolerance } from "./floats.js";
import { type Mismatch, mismatchOf, type Span } from "./mismatch.js";

// A dash after a digit or a dash is no sign ("1-10", "--5"), and a dot after a word or a dot is no point.
const NUMBER = /(?:(?<![\d-])-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[+-]?\d+)?/gi;
/** Up to the end of a line or of a prompt. */
const PHRASE = /[^:?>\n]+[:?>]?/g;

/**
 * Words around an answer may hold digits of their own. These take them out in turn, the surest first, until
 * the output holds as many numbers as the answer. Each only removes, so an output never gets two guesses.
 */
const DOUBTFUL_DIGITS: ((text: string) => string)[] = [
  // "num1 + num2"
  (text) => text.replace(/(?<=[a-z_])\d+(?![\d.])/gi, blank),
  // "Give 2 numbers", "Input a mark (0-20)"
  (text) => blankInPhrases(text, /(?:enter|please|input|type|give)\b.{0,200}[a-z)\]:?>]/i),
  // "Valor 1:", "The sum of 3 and 4 is:", but not the 9 of "Max: 9 Min:"
  (text) =>
    text.replace(PHRASE, (phrase, at: number) => {
      if (!/[:?>]$/.test(phrase) || !/[a-z]/i.test(phrase)) return phrase;
      const labelled = (text[at - 1] === ":" && /^ *-?[\d.]+(?![\w.])/.exec(phrase)?.[0]) || "";
      return labelled + blank(phrase.slice(labelled.length));
    }),
];

/** Compares the numbers in two outputs by value, and nothing else. */
export function findNumberMismatch(expected: Buffer, actual: Buffer, tolerance: Tolerance): Mismatch | null {
  const answer = withoutRequests(expected.toString("latin1"));
  const output = readingWith(countNumbers(answer), withoutRequests(actual.toString("latin1")));
  const wanted = answer.matchAll(NUMBER);
  const given = output.matchAll(NUMBER);
  for (;;) {
    const a = wanted.next().value;
    const b = given.next().value;
    if (!a && !b) return null;
    if (!a || !b || !sameNumber(a[0], b[0], tolerance))
      return mismatchOf(spanOf(a, answer), spanOf(b, output));
  }
}

export function holdsNumber(answer: Buffer): boolean {
  return /\d/.test(withoutRequests(answer.toString("latin1")));
}

function readingWith(count: number, output: string): string {
  let reading = output;
  let surplus = countNumbers(reading) - count;
  for (const remove of DOUBTFUL_DIGITS) {
    if (surplus <= 0) break;
    reading = remove(reading);
    surplus = countNumbers(reading) - count;
  }
  return surplus === 0 ? reading : output;
}

/** "Enter 2 numbers:" is so surely a prompt that it is always taken out, of the answer too. */
function withoutRequests(text: string): string {
  return blankInPhrases(text, /\b(?:enter|please)\b.{0,200}[:?>]$/i);
}

function blankInPhrases(text: string, part: RegExp): string {
  return text.replace(PHRASE, (phrase) => phrase.replace(part, blank));
}

/** Keeps the length, so that positions stay those of the output. */
function blank(text: string): string {
  return " ".repeat(text.length);
}

function countNumbers(text: string): number {
  let count = 0;
  for (const _ of text.matchAll(NUMBER)) count++;
  return count;
}

function sameNumber(expected: string, actual: string, tolerance: Tolerance): boolean {
  return (
    expected === actual ||
    exactValue(expected) === exactValue(actual) ||
    withinTolerance(expected, actual, tolerance)
  );
}

/** One spelling for each value, with every digit kept: a double could not tell 2^53 from 2^53 + 1. */
function exactValue(number: string): string {
  const [significand = "", exponent = "0"] = number.toLowerCase().split("e");
  const [whole = "", fraction = ""] = significand.replace("-", "").split(".");
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first === -1) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const sign = number.startsWith("-") ? "-" : "";
  return `${sign}0.${digits.slice(first, end)}e${Number(exponent) + whole.length - first}`;
}

function spanOf(match: RegExpExecArray | undefined, text: string): Span {
  return match
    ? { start: match.index, end: match.index + match[0].length }
    : { start: text.length, end: text.length };
}
