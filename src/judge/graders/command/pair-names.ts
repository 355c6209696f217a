// Finds each of the reference's tests among those that another run reported.

import { groupBy } from "../../../group-by.js";

/** Numbers, and what stands in brackets or quotes: a test's name may hold values that are new in each run. */
const VARYING = /\[.*\]|\(.*\)|"[^"]*"|'[^']*'|0x[\da-f]+|-?\d+(\.\d+)?/gi;

/** For each listed name, its place among the `reported`; undefined if it has none. No two have the same. */
export function pairNames(listed: readonly string[], reported: readonly string[]): (number | undefined)[] {
  const places: (number | undefined)[] = listed.map(() => undefined);
  const free = new Set(reported.keys());
  const keys = [(name: string) => name, (name: string) => name.slice(0, 500).replace(VARYING, "#")];
  for (const keyOf of keys) {
    const waiting = groupBy([...free].reverse(), (at) => keyOf(reported[at] ?? ""));
    for (const [at, name] of listed.entries()) {
      places[at] ??= waiting.get(keyOf(name))?.pop();
      free.delete(places[at] ?? -1);
    }
  }
  return places;
}
