import type { GraphOptions } from "./input.js";

/** Where a spec's values come from: random draws, a text, or an edited record. */
export interface Source {
  integer(call: "int" | "index", name: string, min: number, max: number): number;
  /** A big integer, or a decimal in units of its last place. */
  wide(name: string, min: bigint, max: bigint, decimals: number): bigint;
  /** A position in `words`. */
  choice(name: string, words: readonly string[]): number;
  /** Positions in `alphabet`. */
  letters(name: string, length: Count, alphabet: readonly string[]): number[];
  list(shape: ListShape): number[];
  /** Calls `item` once for each position; again with the same one to replace an item that was rejected. */
  items(count: Count, item: (i: number) => void, name: string): void;
  edges(shape: GraphShape, edge: (u: number, v: number) => void): void;
  endLine?(): void;
  /** It only explores the spec, so a run goes on past a broken rule. */
  readonly explores?: boolean;
}

export interface Range {
  min: number;
  max: number;
}

/** Given by the spec, or left to the source. */
export type Count = number | Range;

export interface ListShape extends Range {
  call: "ints" | "permutation" | "parents";
  name: string;
  count: number;
  distinct?: boolean;
  sorted?: boolean;
}

export interface GraphShape extends Omit<GraphOptions, "rest"> {
  call: "tree" | "graph";
  name: string;
  n: number;
  m: number;
}

/** These values are not a valid input. Not an Error: thousands are thrown, and none needs a stack. */
export class Rejection {
  constructor(readonly message: string) {}
}

export const MAX_INPUT_MIB = 64;

/** The input would pass the size limit. */
export class TooLarge extends Error {}

export function clamp<T extends number | bigint>(value: T, min: T, max: T): T {
  if (value < min) return min;
  return value > max ? max : value;
}
