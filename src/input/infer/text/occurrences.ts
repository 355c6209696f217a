import { cached } from "../../../cached.js";
import { follow, type Lines, type Part, type Visitor } from "./layout.js";

/** Every occurrence of one part of a layout, in order, across all texts. */
export interface Occurrences {
  /** Of a line. */
  rows: (readonly string[])[];
  /** Of a repeat: how many turns it had. */
  counts: number[];
  /** The values in scope; those of a line's own are included. */
  scopes: number[][];
}

export function occurrencesIn(texts: Lines[], layout: Part[]): (part: Part) => Occurrences {
  const all = new Map<Part, Occurrences>();
  const of = (part: Part): Occurrences => cached(all, part, () => ({ rows: [], counts: [], scopes: [] }));
  const visitor: Visitor = {
    line(part, tokens, scope) {
      of(part).rows.push(tokens);
      of(part).scopes.push([...scope]);
    },
    repeat(part, count, scope) {
      of(part).counts.push(count);
      of(part).scopes.push([...scope]);
    },
  };
  for (const lines of texts) follow(layout, { lines, at: 0, scope: [] }, visitor);
  return of;
}

/** The rows of a repeat whose body is one line, apart for each time that the repeat occurs. */
export function rowsByRepeat(
  repeat: Part,
  row: Part,
  occurrencesOf: (part: Part) => Occurrences,
): Occurrences["rows"][] {
  let taken = 0;
  return occurrencesOf(repeat).counts.map((count) => {
    taken += count;
    return occurrencesOf(row).rows.slice(taken - count, taken);
  });
}

const MIN_CORRELATION = 0.4;

/**
 * Whether a list or repeat that seems to run to the end has a length that earlier values decide, as n * m does.
 * The sign is that it rises with one of them.
 */
export function hasHiddenSize(layout: Part[], occurrencesOf: (part: Part) => Occurrences): boolean {
  return layout.some((part) => {
    if (part.kind === "repeat" && hasHiddenSize(part.body, occurrencesOf)) return true;
    if (part.kind === "line" ? part.list !== "free" : part.size) return false;
    const { rows, counts, scopes } = occurrencesOf(part);
    const lengths = part.kind === "line" ? rows.map((row) => row.length) : counts;
    const valuesAt = (slot: number): number[] => scopes.map((scope) => scope[slot] ?? 0);
    return (scopes[0] ?? []).some((_, slot) => correlation(lengths, valuesAt(slot)) > MIN_CORRELATION);
  });
}

function correlation(xs: number[], ys: number[]): number {
  const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
  const covariance = (a: number[], b: number[]): number =>
    mean(a.map((x, i) => x * (b[i] ?? 0))) - mean(a) * mean(b);
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
}
