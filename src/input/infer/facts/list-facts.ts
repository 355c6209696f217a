// What a problem may promise about one field's numbers.
import { checkPrimeSync } from "node:crypto";
import { joinsAmong } from "../../graph/components.js";
import { type Field, valuesIn } from "../../parse/fields.js";
import { rangeOf } from "../numbers.js";

/** Where facts about an input are stated. They are computed only if needed. One that is ever false is no promise. */
export interface Facts {
  /** A promise if it is the same in every sample. */
  same(name: string, value: () => unknown): void;
  /** A promise if all samples together show at most `most` different values. */
  among(name: string, most: number, values: () => unknown[]): void;
}

/** A field with its values as numbers. A string's values are its letters' places in the alphabet. */
export interface FieldValues extends Field {
  values: number[];
  min: number;
  max: number;
  sum: number;
  isSingle: boolean;
  /** Letters, or words from a short list. */
  isText: boolean;
}

const FEW_VALUES = 8;

export function columnOf(field: Field): FieldValues {
  const { call, kind } = field.first;
  const values = valuesIn(field).map(Number);
  const [min, max] = rangeOf(values);
  const sum = values.reduce((a, b) => a + b, 0);
  const isText = call === "string" || call === "oneOf";
  return { ...field, values, min, max, sum, isSingle: kind === "scalar" && !field.block, isText };
}

export function listFacts(column: FieldValues, { same, among }: Facts): void {
  const { values, isSingle, first, sum } = column;
  if (values.length === 0) return;
  const all = (name: string, holds: (value: number, i: number) => boolean): void =>
    same(name, () => values.every(holds));
  if (!column.isText) arithmeticFacts(column, same);
  if (isSingle) return;

  if (first.call !== "index") among("values", FEW_VALUES, () => values);
  same("distinct", () => new Set(values).size === values.length);
  all("ascending", (value, i) => value >= (values[i - 1] ?? value));
  all("descending", (value, i) => value <= (values[i - 1] ?? value));
  all("unlike its neighbour", (value, i) => value !== values[i - 1]);
  all("palindrome", (value, i) => value === values.at(-1 - i));
  same("first", () => values[0]);
  same("last", () => values.at(-1));
  if (column.isText) return;

  same("sum", () => sum);
  same("parity of the sum", () => Math.abs(sum % 2));
  same("no gaps", () => new Set(values).size === column.max - column.min + 1);
  const counts = (): number[] => [...tally(values).values()];
  same("values without a partner", () => counts().filter((count) => count % 2 === 1).length);
  same("repeats", () => values.length - new Set(values).size);
  same("has a majority", () => counts().some((count) => 2 * count > values.length));
  const falls = (): number[] => values.slice(1).map((value, i) => Number(value < (values[i] ?? 0)));
  same(
    "sorted and rotated",
    () => falls().filter(Boolean).length + Number((values.at(-1) ?? 0) > (values[0] ?? 0)) <= 1,
  );
  same("rises, then falls", () => !falls().join("").includes("10"));
  for (const marker of [-1, 0, 1]) same(`count of ${marker}`, () => tally(values).get(marker) ?? 0);
  // Items may be numbered from 0, from 1, or from 2 in a list of parents.
  for (const from of [0, 1, 2]) {
    all(`is its number from ${from}`, (value, i) => value === i + from);
    all(`below its number from ${from}`, (value, i) => value < i + from);
    all(`not its number from ${from}`, (value, i) => value !== i + from);
    const arePointers = column.min >= -1 && column.max <= values.length + from;
    const joins = (): number => joinsAmong(values.map((value, i) => [value + 1, i + from + 1]));
    same(`cycles from ${from}`, () => arePointers && values.length - joins());
  }
}

function arithmeticFacts(column: FieldValues, same: Facts["same"]): void {
  const all = (name: string, holds: (value: bigint) => boolean): void =>
    same(name, () => valuesIn(column).every((value) => holds(BigInt(value))));
  all("not zero", (value) => value !== 0n);
  all("odd", (value) => value % 2n !== 0n);
  for (const factor of [2n, 3n, 4n, 5n, 100n]) all(`multiple of ${factor}`, (value) => value % factor === 0n);
  all("power of two", (value) => (value & (value - 1n)) === 0n);
  all("just below a power of two", (value) => (value & (value + 1n)) === 0n);
  all("square", (value) => Number.isInteger(Math.sqrt(Number(value))));
  all("prime", (value) => value > 1n && value < 1n << 128n && checkPrimeSync(value));
}

export function tally(values: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
