// Removes the numbers that a program did not compute: those in its fixed text, and those that repeat its input.
// Each function keeps the text's length. One that takes `surplus` removes at most that many numbers.
import { LETTER, type Printed, printedNumbers, without } from "./printed.js";

/** The most of a number's neighbouring text that is looked for in the source. */
const NEIGHBOUR_CHARS = 24;
/** An output with more numbers than this is a list of results, in which no banner or echo is looked for. */
const MOST_SEARCHED = 500;

/** "Lab 3", "(-50 to 50)": numbers that stand in the source with their words, so no input changes them. */
export function withoutFixedText(text: string, source: string, surplus: number): string {
  const numbers = printedNumbers(text);
  if (numbers.length > MOST_SEARCHED) return text;
  // print("Lab", 3) and "Lab " + 3 print what "Lab 3" does.
  const squeezed = (code: string): string => code.replace(/\\[nt]|[ \t"',+<\\]/g, "");
  // The statement `total = 0` is not the text "total = 0".
  const lines = source.split("\n").filter((line) => /["']/.test(line) || !/\w ?= ?-?\d/.test(line));
  const code = squeezed(lines.join("\n"));
  const inSource = ({ start, end }: Printed): boolean => {
    const left = /(?:[a-z\x80-\xff]+[^a-z\x80-\xff\n]*)?$/i.exec(
      text.slice(Math.max(0, start - NEIGHBOUR_CHARS), start),
    )?.[0];
    const right = /^[^a-z\x80-\xff\n]*[a-z\x80-\xff]+/i.exec(text.slice(end, end + NEIGHBOUR_CHARS))?.[0];
    const number = text.slice(start, end);
    const phrase = left ? left + number : right ? number + right : "";
    return phrase !== "" && code.includes(squeezed(phrase));
  };
  return without(text, apartFromTheRest(numbers, numbers.filter(inSource)).slice(0, surplus));
}

/** "Month 1 has 31 days": after an echo, a number of the source may be the result that the input chose. */
export function withoutBannerAndEcho(text: string, input: string, source: string): string {
  const rest = withoutEcho(text, input);
  const echo = printedNumbers(text).find(({ start }) => rest[start] === " ")?.start ?? 0;
  return withoutFixedText(rest.slice(0, echo), source, Infinity) + rest.slice(echo);
}

/** "You entered 10, 20 and 15", "3 + 4 = 7": the whole input in order, with or without the count that starts it. */
export function withoutEcho(text: string, input: string): string {
  const values = printedNumbers(input).map(({ text }) => Number(text));
  const numbers = printedNumbers(text);
  if (numbers.length > MOST_SEARCHED) return text;
  const counted = values[0] === values.length - 1;
  for (const wanted of counted ? [values, values.slice(1)] : [values]) {
    const first = numbers.findIndex((_, from) => standAt(wanted, numbers, from));
    const echo = first < 0 ? [] : numbers.slice(first, first + wanted.length);
    const last = echo.at(-1);
    if (!last || echo.some(isAlternative)) continue;
    const isEquation = last.after.includes("=") && !last.after.includes("\n");
    if (!isEquation && continuesList(numbers[first - 1], echo[0] ?? last)) continue;
    const labels = new Set(numbers.slice(first + wanted.length).map(({ label }) => label));
    // "6 seconds" before "5 seconds" starts a list, even on a prompt's line.
    const next = numbers[first + wanted.length];
    const startsList = last.after.endsWith("\n") && next?.after.startsWith(last.after);
    const isBracketed = echo.length > 1 && /[\])}]/.test(last.after);
    const standsApart = endsPhrase(last) && !labels.has(last.label) && !startsList;
    if (isEquation || isBracketed || standsApart) return without(text, echo);
  }
  return withoutNumberedEcho(text, numbers, counted ? values.slice(1) : values);
}

/** "Day 1: 10", "Day 2: 20", …: each value after its position, and that after a word. */
function withoutNumberedEcho(text: string, numbers: Printed[], values: number[]): string {
  for (const base of values.length > 1 ? [1, 0] : []) {
    const wanted = values.flatMap((value, at) => [base + at, value]);
    const first = numbers.findIndex(({ label }, from) => label !== "" && standAt(wanted, numbers, from));
    if (first >= 0) return without(text, numbers.slice(first, first + wanted.length));
  }
  return text;
}

/** "The average of 3 days is 15": an input value in the words that lead up to a result. */
export function withoutInputInLabels(text: string, input: string, surplus: number): string {
  const values = new Set(printedNumbers(input).map(({ text }) => Number(text)));
  const numbers = printedNumbers(text);
  const inLabel = numbers.filter(
    (number, at) =>
      values.has(Number(number.text)) &&
      at < numbers.length - 1 &&
      /\b(of|for|the|these|those|your|all|over|from|after|in) $/i.test(number.before) &&
      /^ [a-z][^\n.,;]*$/i.test(number.after) &&
      !isAlternative(number),
  );
  return without(text, inLabel.slice(-surplus));
}

function standAt(values: number[], numbers: Printed[], from: number): boolean {
  return values.every((value, at) => Number(numbers[from + at]?.text) === value);
}

/** Of `chosen`, those with a label of their own. "Count: 0" before "Count: 1" is one result too many. */
function apartFromTheRest(numbers: Printed[], chosen: Printed[]): Printed[] {
  const picked = new Set(chosen);
  const labels = new Set(numbers.filter((number) => !picked.has(number)).map(({ label }) => label));
  return chosen.filter((number) => !labels.has(number.label) && !isAlternative(number));
}

/** The 6 of "1 2 3 6" and of "1, 2, 3 and 6" is one more result, even if it is the input. */
function continuesList(previous: Printed | undefined, { label, before }: Printed): boolean {
  return previous !== undefined && (previous.label === label || /^[ ,]*[a-z\x80-\xff]* *$/i.test(before));
}

/** "7 or 8" offers two answers. */
function isAlternative({ before, after }: Printed): boolean {
  return (
    /\b(or|maybe|perhaps)\W*$/i.test(before.slice(-NEIGHBOUR_CHARS)) ||
    /^\W*(or|maybe|perhaps)\b/i.test(after)
  );
}

function endsPhrase({ after, label }: Printed): boolean {
  return LETTER.test(after) || (label !== "" && after.includes("\n"));
}
