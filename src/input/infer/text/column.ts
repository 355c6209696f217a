// Infers what stands in one place of a layout, from its tokens in all the samples.
import {
  areIntegers,
  atLeast,
  integersCode,
  type Known,
  leastGap,
  MIN_VALUES,
  numberCode,
  orderOf,
  positionCode,
  rangeOf,
  sizeRange,
  topWithin,
} from "../numbers.js";
import { choiceCode, isChoice, stringCode } from "../words.js";
import type { Field } from "../writer.js";
import type { Size } from "./layout.js";

/** A value in scope. */
export interface Variable {
  name: string;
  /** A size counts a list or a repeat, and an order vertices; a position lies within the one of that name. */
  role: "size" | "order" | "value" | { within: string };
  /** In a draft, if later fields may be compared with it. */
  kind?: "number" | "bigint" | "text";
  /** In a draft, the least that a whole number may be. */
  least?: bigint;
}

/** Every line or token that stood in one place, and the values of the variables in scope each time. */
export interface Column<Item> extends Field {
  items: readonly Item[];
  scopes: readonly (readonly number[])[];
  variables: readonly Variable[];
}

const DECIMAL = /^(?!-0$)-?(0|[1-9]\d{0,19})(\.\d{1,18})?$/;

/** The call that reads one token. With `size`, it is a position within that. */
export function tokenCode(column: Column<string>, size?: Known): string {
  const { name, items: tokens, writer } = column;
  const known = knownIn(column);
  if (isText(tokens)) {
    const lengths = tokens.map((token) => [...token].length).join();
    const length = known.find(({ role, values }) => role === "size" && values.join() === lengths)?.code;
    return !length && isChoice(tokens)
      ? choiceCode(tokens.toSorted(), column)
      : stringCode(tokens, column, length);
  }
  const values = tokens.map(Number);
  const before = known.slice(-1).find((last) => leastGap(last.values, values) >= 0);
  const isRangeEnd = typeof before?.role === "object" && before.role.within === size?.name;
  if (size) return positionCode(values, column, size, isRangeEnd ? before : undefined);
  const follows = before?.name && values.length >= MIN_VALUES && writer.keepsOrder && areIntegers(tokens);
  if (!follows) return numberCode(tokens, column);
  const [min, max] = rangeOf(values);
  return writer.call("int", name, `Math.max(${min}, ${atLeast(values, column, before)})`, max);
}

/** The call that reads a list: of a size that came earlier, of the length `stated`, or to the end of its line. */
export function listCode(column: Column<readonly string[]>, size: Size | "free", stated?: string): string {
  const { name, items, scopes, variables, writer } = column;
  const scopeOfEach = items.flatMap((list, i) => list.map(() => scopes[i] ?? []));
  const tokens = { ...column, items: items.flat(), scopes: scopeOfEach };
  const repeated = (method: string, ...bounds: (number | string)[]): string => {
    const code = `input.${method}(${bounds.join(", ")}, () => ${tokenCode(tokens)})`;
    writer.means(`${bounds.join(" to ")} times ${writer.meaning}`);
    return code;
  };
  if (stated) return repeated("repeat", stated);
  if (size === "free") {
    const isSentence = writer.mode === "typed" && isText(tokens.items) && !isChoice(tokens.items);
    const lines = items.map((list) => list.join(" "));
    return isSentence ? stringCode(lines, column) : repeated("repeatToEnd", ...sizeRange(items, column));
  }
  const count = sizeText(size, variables);
  if (!areIntegers(tokens.items)) return repeated("repeat", count);
  const lists = items.map((list) => list.map(Number));
  const fromOneTo = (most: (at: number, length: number) => number): boolean =>
    tokens.items.length >= MIN_VALUES &&
    lists.every((list) => list.every((value, at) => value >= 1 && value <= most(at, list.length)));
  const { distinct, sorted } = orderOf(lists, column);
  if (distinct && !sorted && fromOneTo((_, length) => length)) return writer.call("permutation", name, count);
  if (size.offset < 0 && fromOneTo((at) => at + 1))
    return writer.call("parents", name, sizeText({ ...size, offset: 0 }, variables));
  const bound = writer.keepsOrder ? sizeAround(tokens) : undefined;
  return integersCode(lists, column, count, bound && topWithin(lists.flat(), bound));
}

/** The size that no value exceeds, if there is a sign that it is their bound and not merely larger. */
export function sizeAround(column: Column<string>): Known | undefined {
  const values = column.items.map(Number);
  if (isText(column.items) || !areIntegers(column.items) || rangeOf(values)[0] < 0) return undefined;
  return knownIn(column).find(({ role, values: sizes }) => {
    const [, fullest] = rangeOf(values.map((value, i) => value / (sizes[i] || 0.5)));
    return (role === "size" || role === "order") && fullest <= 1 && fullest >= 0.5;
  });
}

/** Whether these are words, and not numbers. A long run of 0s and 1s is a word. */
export function isText(tokens: readonly string[]): boolean {
  const isBits =
    tokens.every((token) => /^[01]+$/.test(token)) && tokens.some((token) => /^(?=.{5})1.*1/.test(token));
  return isBits || !tokens.every((token) => DECIMAL.test(token));
}

export function sizeText({ slot, factor, offset }: Size, variables: readonly Variable[]): string {
  const shift = offset === 0 ? "" : ` ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}`;
  return `${factor === 1 ? "" : `${factor} * `}${variables[slot]?.name}${shift}`;
}

function knownIn({ variables, scopes }: Column<unknown>): (Known & Variable)[] {
  const valuesAt = (slot: number): number[] => scopes.map((scope) => scope[slot] ?? Number.NaN);
  return variables.map((variable, slot) => ({ ...variable, code: variable.name, values: valuesAt(slot) }));
}
