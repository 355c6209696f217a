// Under `compare: numbers`, tells whether a rejected output still holds the right numbers.
import type { Tolerance } from "../floats.js";
import { DASH_AT_LABEL } from "../numbers/labels.js";
import { withoutEcho, withoutInputInLabels } from "../numbers/not-computed.js";
import { requiredNumbers, sameNumber } from "../numbers/numbers.js";
import {
  countNumbers,
  type Printed,
  printedNumbers,
  withSignsAtDigits,
  wordsOf,
} from "../numbers/printed.js";
import type { Answers } from "./answers.js";
import type { Form } from "./forms.js";

type Same = (wanted: string, given: string) => boolean;

/** Null if it does not. */
export function formOfNumbers(
  answer: string,
  output: string,
  input: string,
  tolerance: Tolerance,
  answers: Pick<Answers, "texts" | "varyInLength">,
): Form | null {
  const wanted = requiredNumbers(answer);
  if (wanted.length === 0) return null;
  const expected = withSignsAtDigits(answer);
  const hasEcho = withoutEcho(expected, input) !== expected;
  const isList = answers.varyInLength && !hasEcho;
  // The highest value is always among the echoed ones, which says nothing about the program.
  const text = withSignsAtDigits(hasEcho || countNumbers(input) <= 2 ? output : withoutEcho(output, input));
  const same: Same = (a, b) => isNearly(a, b, tolerance);

  const ungrouped = text.replace(/(?<=\d)[, '](?=\d{3}\b)/g, "");
  const withPoints = text.replace(/(?<=\d)\.(?=\d{3}[.,]\d)/g, "").replace(/(?<=\d),(?=\d)/g, ".");
  for (const reading of new Set([text, ungrouped, withPoints])) {
    const printed = printedNumbers(reading);
    const form =
      inOrder(wanted, printed, same, isList) ?? (isList ? null : inAnyOrder(wanted, printed, same));
    if (form) return form;
  }
  const computed = isList ? [] : computedNumbers(expected, input, answers.texts);
  const hasMore = computed.length > 0 && computed.length < wanted.length;
  if (hasMore && inOrder(computed, printedNumbers(text), same, false)) return "answer-has-more";
  // The answer's "1,250" may be one number, and its "Sum is:-46" a positive one.
  const reread = expected.replace(/(?<=\d),(?=\d{3}\b)/g, "").replace(DASH_AT_LABEL, " ");
  if (reread === expected) return null;
  return formOfNumbers(reread, output, input, tolerance, { texts: [], varyInLength: false });
}

/** Whether they are equal, or one is the other to fewer decimals. A whole number is not: integer division looks so. */
export function isNearly(a: string, b: string, tolerance: Tolerance): boolean {
  const decimals = Math.min(decimalsOf(a), decimalsOf(b));
  const isRounded = decimals > 0 && decimalsOf(a) !== decimalsOf(b);
  const lastPlaces = Math.abs(Number(a) - Number(b)) * 10 ** decimals;
  // Half a cent goes either way, as between float and double. With few digits, a wrong result is that near by chance.
  const isTie = decimals > 1 && Math.abs(Number(a)) * 10 ** decimals >= 1000 && lastPlaces <= 1.0001;
  return sameNumber(a, b, tolerance) || isTie || (isRounded && lastPlaces <= 0.5001);
}

export function decimalsOf(number: string): number {
  return /\.(\d+)$/.exec(number)?.[1]?.length ?? 0;
}

/** An answer's numbers without the reference's own banner and echo. */
function computedNumbers(answer: string, input: string, answers: string[]): string[] {
  const count = input.match(/\S+/)?.[0] ?? "";
  const text = withoutInputInLabels(withoutEcho(answer, input), count, Infinity);
  const isFixed = ({ before, text, label }: Printed): boolean =>
    label !== "" && new Set(answers).size > 2 && answers.every((other) => other.includes(before + text));
  return printedNumbers(text).flatMap((number) => (isFixed(number) ? [] : number.text));
}

function inOrder(wanted: string[], printed: Printed[], same: Same, isList: boolean): Form | null {
  // From the end, as prompts and echoes come first.
  const matched = new Set<Printed>();
  for (const number of printed.toReversed()) {
    const next = wanted[wanted.length - 1 - matched.size];
    if (next !== undefined && same(next, number.text)) matched.add(number);
  }
  if (matched.size < wanted.length) return null;
  if (printed.length === wanted.length) return "number-format";
  // One more item in a list is a wrong result.
  const labels = new Set([...matched].map(({ label }) => label));
  const longer = isList && printed.some((number) => !matched.has(number) && labels.has(number.label));
  return longer ? null : "other-output";
}

/** Results that each have their own words may come in any order. Those of a sort may not. */
function inAnyOrder(wanted: string[], printed: Printed[], same: Same): Form | null {
  const left = new Set(printed.filter(({ label }) => label !== ""));
  const names = wanted.flatMap((value) => {
    const found = [...left].find(({ text }) => same(value, text));
    return found && left.delete(found) ? wordsOf(found.before).join(" ") || found.label : [];
  });
  const labelled = printed.filter(({ before, after }) => wordsOf(before + after).length > 0);
  return new Set(names).size === wanted.length && labelled.length >= wanted.length ? "order" : null;
}
