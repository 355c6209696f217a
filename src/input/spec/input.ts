/** Describes a problem's input. One such function generates, validates and guides shrinking. */
export type Spec = (input: Input) => void;

export type Edge = readonly [number, number];

export interface GraphOptions {
  /** Ignoring directions. */
  connected?: boolean;
  directed?: boolean;
  /** A DAG if directed, else a forest. */
  acyclic?: boolean;
  loops?: boolean;
  parallelEdges?: boolean;
  /** Reads what follows "u v" on each line, such as a weight. */
  rest?: () => void;
}

/** An argument of a call. */
export type Value =
  | number
  | bigint
  | string
  | boolean
  | null
  | readonly Value[]
  | ReadonlyMap<Value, Value>
  | ReadonlySet<Value>
  | Marked;

/** Made by `input.tuple` or `input.float`. */
export interface Marked {
  readonly kind: "tuple" | "float";
}

/** Values go on the current line, one space apart. Bounds are inclusive. */
export interface Input {
  int(name: string, min: number, max: number): number;
  bigint(name: string, min: bigint, max: bigint): bigint;
  real(name: string, min: number, max: number, decimals: number): number;
  /** A position or vertex: renumbered when the shrinker deletes one. */
  index(name: string, min: number, max: number): number;
  oneOf<Word extends string>(name: string, words: readonly Word[]): Word;
  /** With a space in the alphabet, the rest of the line. */
  string(name: string, length: number | { min: number; max: number }, alphabet: string): string;
  ints(
    name: string,
    count: number,
    min: number,
    max: number,
    options?: { distinct?: boolean; sorted?: boolean },
  ): readonly number[];
  /** Of 1..n. */
  permutation(name: string, n: number): readonly number[];
  /** A tree: for each vertex 2..n, an earlier one. */
  parents(name: string, n: number): readonly number[];
  /** A binary tree of any shape that holds these values from left to right, as a list in level order. */
  binaryTree<T extends Value>(name: string, values: readonly T[]): readonly (T | null)[];
  endLine(): void;

  /** Whole lines "u v", vertices from 1. `rest` reads what follows on each, such as a weight. */
  tree(name: string, n: number, options?: { rest?: () => void }): readonly Edge[];
  /** Whole lines "u v", vertices from 1. Simple and undirected unless said. */
  graph(name: string, n: number, m: number, options?: GraphOptions): readonly Edge[];

  repeat<T>(count: number, body: (i: number) => T): T[];
  /** Between `min` and `max` times, until the input ends; or until the line does, if `body` does not end it. */
  repeatToEnd<T>(min: number, max: number, body: (i: number) => T): T[];
  /** Generation retries; for a promise that is rarely met, add a `gen` program. */
  require(condition: boolean, message: string): void;

  /** Calls a function, or "Class.method". A spec that makes calls sends nothing to standard input. */
  call(name: string, ...args: Value[]): void;
  create(className: string, ...args: Value[]): { call(method: string, ...args: Value[]): void };
  tuple(...items: Value[]): Value;
  /** 3 is an integer; float(3) is 3.0. */
  float(value: number): Value;
  /** Each value read inside is a command-line argument. */
  args(body: () => void): void;
  /** The values read inside are this file, in the program's working folder. */
  file(name: string, body: () => void): void;
}

/** A spec, with the file to name when it goes wrong. */
export interface NamedSpec {
  path: string;
  run: Spec;
  /** For a spec that a user wrote. An inferred one needs none. */
  guard?: Guard;
  /** Verdict drafted it, and nobody has edited it. So what it accepts may be invalid. */
  isDraft?: boolean;
  /** "file:line" of the spec's innermost frame in a stack trace. */
  locate?: (stack: string) => string | null;
  /** Decides what is valid, where `run` can read and generate only some of the valid inputs. */
  validate?: (text: Buffer) => { ok: true } | InvalidInput;
}

export interface Guard {
  path: string;
  /** How many more of its writes are shown. A spec runs thousands of times. */
  writesLeft: number;
  /** Set once it has looped, so that nobody waits for it twice. */
  fault?: Error;
}

export interface InvalidInput {
  ok: false;
  /** Whole: `line 2, column 5: a[3] is 1001, above its maximum of 1000`. */
  message: string;
  line: number;
  column: number;
}
