// Under `compare: numbers`, tells whether a rejected output still holds the right numbers.
import type { Tolerance } from "../floats.js";
import { withoutEcho, withoutInputInLabels } from "./not-computed.js";
import { requiredNumbers, sameNumber } from "./numbers.js";
import { countNumbers, type Printed, printedNumbers, withSignsAtDigits, wordsOf } from "./printed.js";

export type NumbersDifference = "other-output" | "number-format" | "order" | "answer-has-more";

/** Null if it does not. `answers` are those of the suite, which show whether the task prints a list. */
export function numbersDifference(
  answer: Buffer,
  output: string,
  input: string,
  tolerance: Tolerance,
  answers: string[],
): NumbersDifference | null {
  const wanted = requiredNumbers(answer);
  if (wanted.length === 0) return null;
  const expected = withSignsAtDigits(answer.toString("latin1"));
  const isList =
    new Set(answers.map(countNumbers)).size > 1 &&
    countNumbers(withoutEcho(expected, input)) === countNumbers(expected);
  // The highest value is always among the echoed ones, which says nothing about the program.
  const echoCounts = countNumbers(input) <= 2 || withoutEcho(expected, input) !== expected;
  const text = withSignsAtDigits(echoCounts ? output : withoutEcho(output, input));
  const same = (a: string, b: string): boolean => sameNumber(a, b, tolerance) || isRounded(a, b);

  const ungrouped = text.replace(/(?<=\d)[, '](?=\d{3}\b)/g, "");
  const withPoints = text.replace(/(?<=\d)\.(?=\d{3}[.,]\d)/g, "").replace(/(?<=\d),(?=\d)/g, ".");
  for (const reading of new Set([text, ungrouped, withPoints])) {
    const printed = printedNumbers(reading);
    const difference =
      inOrder(wanted, printed, same, isList) ?? (isList ? null : inAnyOrder(wanted, printed, same));
    if (difference) return difference;
  }
  const computed = computedNumbers(expected, input, answers);
  if (
    !isList &&
    computed.length > 0 &&
    computed.length < wanted.length &&
    inOrder(computed, printedNumbers(text), same, false)
  )
    return "answer-has-more";
  // The answer's "1,250" may be one number, and its "Sum is:-46" a positive one.
  const reread = expected.replace(/(?<=\d),(?=\d{3}\b)|(?<=[a-z] ?:)-(?=[-\d])/gi, "");
  return reread === expected
    ? null
    : numbersDifference(Buffer.from(reread, "latin1"), output, input, tolerance, []);
}

/** Whether one is the other to fewer decimals. A whole number is not: that is how integer division looks. */
export function isRounded(a: string, b: string): boolean {
  const [first = 0, second = 0] = [a, b].map((number) => /\.(\d+)$/.exec(number)?.[1]?.length ?? 0);
  const decimals = Math.min(first, second);
  return decimals > 0 && first !== second && Math.abs(Number(a) - Number(b)) <= 0.5001 * 10 ** -decimals;
}

/** An answer's numbers without the reference's own banner and echo. */
function computedNumbers(answer: string, input: string, answers: string[]): string[] {
  const count = input.match(/\S+/)?.[0] ?? "";
  const text = withoutInputInLabels(withoutEcho(answer, input), count, Infinity);
  const isFixed = ({ before, text, label }: Printed): boolean =>
    label !== "" && new Set(answers).size > 2 && answers.every((other) => other.includes(before + text));
  return printedNumbers(text).flatMap((number) => (isFixed(number) ? [] : number.text));
}

type Same = (wanted: string, given: string) => boolean;

function inOrder(
  wanted: string[],
  printed: Printed[],
  same: Same,
  isList: boolean,
): NumbersDifference | null {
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
function inAnyOrder(wanted: string[], printed: Printed[], same: Same): NumbersDifference | null {
  const left = new Set(printed.filter(({ label }) => label !== ""));
  const names = wanted.flatMap((value) => {
    const found = [...left].find(({ text }) => same(value, text));
    return found && left.delete(found) ? wordsOf(found.before).join(" ") || found.label : [];
  });
  const labelled = printed.filter(({ before, after }) => wordsOf(before + after).length > 0);
  return new Set(names).size === wanted.length && labelled.length >= wanted.length ? "order" : null;
}
