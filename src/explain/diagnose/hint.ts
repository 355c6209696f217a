// Names the shape of a difference between two outputs. Each hint is a fact about the whole of both.

import { decimalsOf } from "../../check/form/numbers.js";
import { frameOf, NUMBER } from "../../check/numbers/printed.js";
import { KEPT_OUTPUT_BYTES } from "../../judge/graders/grader.js";
import type { Checking } from "../../problem/problem.js";
import type { FailingInput } from "../search/try-input.js";
import { spaceShapes } from "./white-space.js";

interface Hint {
  message: string;
  /** Only the form differs. Such a hint tells nothing of the answer. */
  isForm: boolean;
}

export function hintOn(checking: Checking, { answer, outcome }: FailingInput): Hint | null {
  const { difference, shown, output } = outcome;
  // A checker may accept other outputs than the answer, and of a long output only the start is kept.
  if (!difference && !shown?.call) return null;
  if (Math.max(answer.length, Buffer.byteLength(output)) >= KEPT_OUTPUT_BYTES) return null;
  const numbersOnly = checking.kind === "compare" && !shown?.call && checking.rules.mode === "numbers";
  return hintFor(shown?.expected ?? answer.toString(), output, numbersOnly);
}

/** With `numbersOnly`, the words around the numbers are free. */
export function hintFor(expected: string, actual: string, numbersOnly = false): Hint | null {
  if (expected === actual) return null;
  const form = numbersOnly ? null : formShape(expected, actual);
  if (form) return { message: form, isForm: true };
  const message =
    (actual.trim() === "" ? "nothing is printed" : null) ??
    (numbersOnly ? null : lineShape(linesOf(expected), linesOf(actual))) ??
    (numbersOnly || frameOf(expected).toLowerCase() === frameOf(actual).toLowerCase()
      ? numberShape(expected.match(NUMBER) ?? [], actual.match(NUMBER) ?? [])
      : null) ??
    (isReordered(valuesOf(expected), valuesOf(actual)) ? "the right values are in the wrong order" : null);
  return message ? { message, isForm: false } : null;
}

function formShape(expected: string, actual: string): string | null {
  const [wanted, given] = [wordsOf(expected).join(" "), wordsOf(actual).join(" ")];
  if (wanted === given) return `only white space differs: ${spaceShapes(expected, actual).join(", and ")}`;
  if (wanted.toLowerCase() === given.toLowerCase())
    return "the words are right, but their letter case differs: check capital and small letters";
  // Digits that run together may be another number by chance.
  const isSpacing = wanted.replaceAll(" ", "") === given.replaceAll(" ", "") && !/^[\d ]{0,3}$/.test(wanted);
  if (!isSpacing) return null;
  const what =
    given.length < wanted.length
      ? "a space or a line break is missing"
      : "there is an extra space or line break";
  return `only white space differs: ${what} within the text`;
}

function lineShape(wanted: string[], given: string[]): string | null {
  const [short, long] = wanted.length < given.length ? [wanted, given] : [given, wanted];
  const count = long.length - short.length;
  if (count === 0) return isReordered(wanted, given) ? "the right lines are in the wrong order" : null;
  const same = short.findIndex((line, at) => line !== long[at]);
  const differsAfter = same >= 0 && short.slice(same).some((line, at) => line !== long[same + count + at]);
  if (short.length === 0 || differsAfter) return null;
  const rest = "; the rest is right";
  if (long === given) {
    const where = same < 0 ? "at the end" : same === 0 ? "at the start" : "in the middle";
    return `${count === 1 ? "there is an extra line" : `there are ${count} extra lines`} ${where}${rest}`;
  }
  const which = same < 0 ? "the last " : same === 0 ? "the first " : count === 1 ? "one " : "";
  return `${which}${count === 1 ? "line is" : `${count} lines are`} missing${rest}`;
}

function numberShape(wanted: string[], given: string[]): string | null {
  if (wanted.length !== given.length) return null;
  if (isReordered(wanted, given)) return "the right values are in the wrong order";
  const pairs = wanted.flatMap((text, at) => (text === given[at] ? [] : [[text, given[at] ?? ""] as const]));
  const all = (holds: (a: string, b: string) => boolean): boolean =>
    pairs.length > 0 && pairs.every(([a, b]) => holds(a, b));
  const isInteger = (text: string): boolean => /^-?\d+$/.test(text);
  const subject =
    wanted.length === 1 ? "the number is" : pairs.length === 1 ? "one number is" : "each wrong number is";
  const areOffBy = (step: bigint) =>
    all((a, b) => isInteger(a) && isInteger(b) && BigInt(b) - BigInt(a) === step);
  if (areOffBy(1n)) return `off by one: ${subject} 1 too large`;
  if (areOffBy(-1n)) return `off by one: ${subject} 1 too small`;
  if (all((a, b) => (isInteger(a) && isInteger(b) ? BigInt(a) === BigInt(b) : Number(a) === Number(b))))
    return "the values are right, but are written with other digits: check decimal places and leading zeros";
  if (all((a, b) => !Number.isInteger(Number(a)) && Math.trunc(Number(a)) === Number(b)))
    return "the fraction is lost: look for a division of integers, or rounding to a whole number";
  const isClose = (a: string, b: string): boolean => {
    const [first, second] = [decimalsOf(a), decimalsOf(b)];
    const unit = 10 ** -Math.min(first, second);
    // 0.1 for 0.2 is another value, not another rounding.
    const most = first === second ? Math.min(1.01 * unit, Math.abs(Number(a)) / 10) : 0.99 * unit;
    return first + second > 0 && Math.abs(Number(a) - Number(b)) <= most;
  };
  return all(isClose)
    ? "the rounding differs: check the number of decimal places, and how the last one is rounded"
    : null;
}

function isReordered(wanted: string[], given: string[]): boolean {
  return (
    wanted.join("\n") !== given.join("\n") && wanted.toSorted().join("\n") === given.toSorted().join("\n")
  );
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Words, or the items of a list that a function returned. */
function valuesOf(text: string): string[] {
  return text.match(/[^\s,[\](){}]+/g) ?? [];
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => wordsOf(line).join(" ") || []);
}
