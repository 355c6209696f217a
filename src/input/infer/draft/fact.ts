// What a draft may promise about its input, and how far beyond the samples it goes.

/**
 * - "examples": a teacher's draft. It has the ranges seen, and only promises that chance can hardly explain.
 * - "close": the ranges seen, and nearly all that the samples have in common.
 * - "near" and "far": ever wider ranges, and ever fewer promises.
 * - "trial": the widest ranges, in which facts are tried.
 */
export type Reach = "examples" | "close" | "near" | "far" | "trial";

/** A possible promise. Its `code` is run on the samples, so a new kind of promise is one more entry in a list. */
export interface Fact {
  /** A condition on the spec's variables. */
  code: string;
  words: string;
  /**
   * How usual such a promise is: it is believed if random inputs would keep it in all samples at most this often.
   * At 0 only a failing reference makes us believe it.
   */
  odds: number;
  /** Where a call can keep it, as by a bound. Otherwise it is an `input.require`, which draws meet less easily. */
  min?: string;
  max?: string;
  length?: string;
  option?: string;
  /** Of the believed facts with one topic, the first is enough. */
  topic?: string;
}

/** Odds at which a fact is believed whenever the samples keep it. */
export const ALWAYS = Number.POSITIVE_INFINITY;

export interface Drafting {
  reach: Reach;
  /** False for a teacher's examples, since people type values in order without meaning to promise it. */
  keepsOrder: boolean;
  believes(fact: Fact): boolean;
  /** The codes of the lengths that this value is part of, by believed facts. */
  lengthsBy(name: string): string[];
  /** Collects the values that count something. */
  counts: Set<string>;
  /** Statements that try the facts asked about since the last call. None in a finished draft. */
  trials(): string[];
}

/** Whether a call keeps it, so that it needs no `input.require`. */
export function isKeptByCall({ min, max, length, option }: Fact): boolean {
  return (min ?? max ?? length ?? option) !== undefined;
}

export function fact(code: string, words: string, odds: number, more: Partial<Fact> = {}): Fact {
  return { code, words, odds, ...more };
}
