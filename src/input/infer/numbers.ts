// Infers the range of a number or a list of integers from its examples, whether they are typed inputs or calls.
import { draftSizes } from "./draft/ranges.js";
import type { Field } from "./writer.js";

/** A value that is in scope, with what it was at each example of the one that is being inferred. */
export interface Known {
  name: string;
  code: string;
  values: readonly number[];
}

/** Fewer values of a text than this are sorted, distinct or a permutation by chance too often. */
export const MIN_VALUES = 8;
/** Example calls are small. Their lists may get this long, and a lone value stands for this many. */
const USUAL = { outer: 10, inner: 4 };
const INTEGER = /^(0|-?[1-9]\d*)$/;

/** `texts` are in decimal. */
export function numberCode(texts: readonly string[], field: Field): string {
  const { name, isReal, writer } = field;
  const [min, max] = valueRange(texts.map(Number), field);
  if (isReal || !texts.every((text) => INTEGER.test(text))) {
    const [, decimals] = rangeOf(texts.map((text) => text.split(".")[1]?.length ?? 1));
    return writer.means("a number with decimals").call("real", name, min, max, decimals);
  }
  if (areIntegers(texts)) return writer.means("a whole number").call("int", name, min, max);
  // A bound that the mode has moved is small, and the others may have been rounded.
  const moved = [min, max].filter(Number.isSafeInteger);
  const exact = [...texts, ...moved].map(BigInt).sort((a, b) => Number(a - b));
  return writer.means("a large whole number").call("bigint", name, `${exact[0]}n`, `${exact.at(-1)}n`);
}

/** A position in a list of this `size`, or a count of its items. `from` is where the range starts that it ends. */
export function positionCode(values: number[], field: Field, size: Known, from?: Known): string {
  const { name, writer } = field;
  const max = topWithin(values, size, writer.isCalls && /i/i.test(name));
  const isInside = max !== size.code;
  writer.keeps(name, isInside ? `a position in ${size.name}` : `at most the length of ${size.name}`);
  const min = from ? atLeast(values, field, from) : isInside || values.includes(0) ? 0 : 1;
  return writer.means(`a position, from ${min} to ${max}`).call("index", name, min, max);
}

/** The upper bound of values that never exceed a size: one less, if they count from 0 and never reach it. */
export function topWithin(values: number[], size: Known, isIndex = false): string {
  const isInside = (isIndex || values.includes(0)) && leastGap(values, size.values) > 0;
  return isInside ? `${size.code} - 1` : size.code;
}

/** The lower bound of values that are never below an earlier one. */
export function atLeast(values: readonly number[], { name, writer }: Field, other: Known): string {
  writer.keeps(name, `at least ${other.name}`);
  const isAbove = writer.keepsOrder && !writer.isCalls && leastGap(other.values, values) > 0;
  return isAbove ? `${other.code} + 1` : other.code;
}

/** `count` is the code of their length, and `top` that of an upper bound which moves. `longest` is the most it gives. */
export function integersCode(
  lists: number[][],
  field: Field & { longest?: number },
  count: string,
  top?: string,
): string {
  const { name, writer } = field;
  const { sorted, descending, distinct } = orderOf(lists, field);
  const [min, seen] = (writer.mode === "simpler" ? valueRange : rangeOf)(lists.flat(), field);
  // There must be enough values for the longest list.
  const needsRoom = writer.mode === "calls" && (distinct || min === seen);
  const { longest = distinct && field.isInner ? sizeRange(lists, field)[1] : USUAL.outer } = field;
  const max = needsRoom ? Math.max(seen, min + longest - 1) : seen;
  const promised = [(sorted || descending) && "sorted: true", distinct && "distinct: true"].filter(Boolean);
  const options = promised.length > 0 ? [`{ ${promised.join(", ")} }`] : [];
  const bounds = [min, top ? `Math.min(${max}, ${top})` : max];
  const code = writer.call("ints", name, count, ...bounds, ...(writer.keepsOrder ? options : []));
  return descending ? `[...${code}].reverse()` : code;
}

/** What every list shows, if they are long enough to show it. */
export function orderOf<Item extends number | string>(lists: Item[][], field: Field) {
  const { name, writer, isInner, isSet } = field;
  if ((isInner && !writer.isCalls) || isSet) return { sorted: false, descending: false, distinct: !!isSet };
  const always = (holds: (a: Item, b: Item) => boolean): boolean =>
    lists.every((list) => list.every((item, at) => at === 0 || holds(list[at - 1] ?? item, item)));
  const isEvident = writer.isCalls ? !always((a, b) => a === b) : lists.flat().length >= MIN_VALUES;
  const sorted = isEvident && always((a, b) => a <= b);
  // Only a call's list can be turned round after it is read.
  const mayDescend = isEvident && writer.isCalls && lists.some(({ length }) => length > 2);
  const descending = mayDescend && always((a, b) => a >= b);
  // Rows of two values, as in a grid of 0 and 1, would need others to stay distinct.
  const mayDiffer = isEvident && (!isInner || new Set(lists.flat()).size > 2);
  const distinct = mayDiffer && lists.every((list) => new Set(list).size === list.length);
  if (sorted || descending) writer.keeps(name, sorted ? "sorted" : "sorted from largest to smallest");
  if (distinct) writer.keeps(name, "distinct");
  return { sorted, descending, distinct };
}

/** The bounds of a count, or of the length of these lists. */
export function sizeRange(sizes: readonly (number | ArrayLike<unknown>)[], field: Omit<Field, "name">) {
  const { mode, drafting } = field.writer;
  const lengths = sizes.map((size) => (typeof size === "number" ? size : size.length));
  if (drafting) return draftSizes(lengths, drafting.reach, false);
  const [min, max] = rangeOf(lengths);
  const least = mode === "shorter" || mode === "simpler" || mode === "calls" ? Math.min(min, 1) : min;
  return [least, mode === "calls" ? Math.max(max, field.isInner ? USUAL.inner : USUAL.outer) : max] as const;
}

function valueRange(values: readonly number[], { writer: { mode } }: Field): [number, number] {
  const [min, max] = rangeOf(values);
  // One value says nothing of the range.
  if (mode === "calls" && min === max) return max > 1 ? [1, max] : [min, USUAL.outer];
  return mode === "simpler" ? [Math.min(min, 0), Math.max(max, 0)] : [min, max];
}

export function rangeOf(values: readonly number[]): [number, number] {
  const first = values[0] ?? 0;
  return [values.reduce((a, b) => Math.min(a, b), first), values.reduce((a, b) => Math.max(a, b), first)];
}

/** The least by which one of `highs` exceeds its partner. Negative if one is below it, NaN if one has none. */
export function leastGap(lows: readonly number[], highs: readonly number[]): number {
  return rangeOf(highs.map((high, at) => high - (lows[at] ?? Number.NaN)))[0];
}

/** Of at most 53 bits. */
export function areIntegers(texts: readonly string[]): boolean {
  return texts.every((text) => INTEGER.test(text) && Number.isSafeInteger(Number(text)));
}
