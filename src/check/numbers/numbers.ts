// `compare: numbers`: finds the numbers that are a program's answer, and compares them by value.
import { type Tolerance, withinTolerance } from "../floats.js";
import { type Mismatch, mismatchOf, type Span } from "../mismatch.js";
import { withoutLabelDashes, withoutLabels, withoutNames, withoutRequests } from "./labels.js";
import { withoutBannerAndEcho, withoutEcho, withoutFixedText, withoutInputInLabels } from "./not-computed.js";
import { countNumbers, NUMBER, withSignsAtDigits } from "./printed.js";

/** What tells an answer from the text around it. Either is empty where it is not known. */
export interface RunContext {
  input: string;
  source: string;
}

type Step = (text: string, context: RunContext, surplus: number) => string;

/** A longer output is not one that a person reads at the keyboard, and gets only the loose steps. */
const LONGEST_STUDIED = 64 * 1024;
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g;
/** With a currency sign or decimals, so that it is unlikely to be a list. */
const GROUPED_AMOUNT = new RegExp(
  `(?<=[$\\xa3\\xa5\\xac] ?-?)${GROUPED.source}|${GROUPED.source}(?=\\.\\d)`,
  "g",
);

/**
 * An output may hold more numbers than its answer. These steps take them out, the surest first, until the
 * counts agree. No step sees the answer's values, so a program gains nothing by printing several answers.
 */
const SURE_STEPS: Step[] = [
  (text) => ungrouped(text, GROUPED_AMOUNT),
  (text, { source }, surplus) => withoutFixedText(text, source, surplus),
  (text) => ungrouped(text, GROUPED),
  (text, { input }) => withoutEcho(text, input),
  (text, { input }, surplus) => withoutInputInLabels(text, input, surplus),
];
const LOOSE_STEPS: Step[] = [withoutNames, withoutLabels];
const ECHO_FIRST: Step = (text, { input, source }) => withoutBannerAndEcho(text, input, source);

/** Null if the output's numbers are the answer's. Both are read as Latin-1. */
export function findNumberMismatch(
  expected: string,
  actual: string,
  tolerance: Tolerance,
  context: () => RunContext,
): Mismatch | null {
  const answer = textOf(expected);
  const output = textOf(actual);
  if (!firstMismatch(answer, output, tolerance)) return null;

  const run = context();
  const plainAnswer = plain(answer);
  const outputs = [...new Set([output, withoutLabelDashes(output, run.source)])];
  const mismatches = [...new Set([plainAnswer, answer])].flatMap((wanted) =>
    outputs
      .flatMap((text) => readingsOf(text, countNumbers(wanted), run))
      .map((reading) => firstMismatch(wanted, reading, tolerance)),
  );
  return mismatches.includes(null) ? null : (mismatches[0] ?? firstMismatch(plainAnswer, output, tolerance));
}

export function holdsNumber(answer: string): boolean {
  return /\d/.test(textOf(answer));
}

/** The numbers of an answer that a program has to print. */
export function requiredNumbers(answer: string): string[] {
  return plain(textOf(answer)).match(NUMBER) ?? [];
}

function textOf(output: string): string {
  return withSignsAtDigits(withoutRequests(output));
}

/** An answer's "$1,250.00" is one number. */
function plain(answer: string): string {
  return answer.length > LONGEST_STUDIED ? answer : ungrouped(answer, GROUPED_AMOUNT);
}

/** The output with only `count` numbers left in it, by all steps and by the loose ones alone, where they get there. */
function readingsOf(output: string, count: number, context: RunContext): string[] {
  // Where no number is due, "1 is prime" is a wrong answer, even as fixed text.
  const studied = count > 0 && output.length <= LONGEST_STUDIED;
  const all = [...SURE_STEPS, ...LOOSE_STEPS];
  return (studied ? [all, all.toSpliced(1, 0, ECHO_FIRST), LOOSE_STEPS] : [LOOSE_STEPS]).flatMap((steps) => {
    let reading = output;
    let surplus = countNumbers(output) - count;
    for (const step of steps) {
      if (surplus <= 0) break;
      const next = step(reading, context, surplus);
      const left = countNumbers(next) - count;
      if (left >= 0) [reading, surplus] = [next, left];
    }
    return surplus === 0 ? [reading] : [];
  });
}

/** "1,250.00" as "01250.00", which has the same length. */
function ungrouped(text: string, grouped: RegExp): string {
  return text.replace(grouped, (digits) => digits.replaceAll(",", "").padStart(digits.length, "0"));
}

function firstMismatch(answer: string, output: string, tolerance: Tolerance): Mismatch | null {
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

export function sameNumber(expected: string, actual: string, tolerance: Tolerance): boolean {
  return (
    expected === actual ||
    exactValue(expected) === exactValue(actual) ||
    withinTolerance(expected, actual, tolerance)
  );
}

/** One spelling for each value. A double cannot tell 2^53 from 2^53 + 1, and big.js is slow on a million digits. */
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
  const start = match?.index ?? text.length;
  return { start, end: start + (match?.[0].length ?? 0) };
}
