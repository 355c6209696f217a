// A spec with lower maxima for some of its fields, as a subtask has. Exported validators bundle this file.
import type { Input, Spec } from "./input.js";

/** By a field's name: the most that a number, each number of a list, or the length of a string may be. */
export type Maxima = Readonly<Record<string, number>>;

/** `onField` is told of each field that could be bounded. */
export function bounded(run: Spec, maxima: Maxima, onField?: (name: string) => void): Spec {
  const byName = new Map(Object.entries(maxima));
  const most = (name: string): number => {
    onField?.(name);
    return byName.get(name) ?? Infinity;
  };
  const lower = (name: string, max: number): number => Math.min(max, Math.floor(most(name)));
  return (input: Input) =>
    run({
      ...input,
      int: (name, min, max) => input.int(name, min, lower(name, max)),
      index: (name, min, max) => input.index(name, min, lower(name, max)),
      ints: (name, count, min, max, options) => input.ints(name, count, min, lower(name, max), options),
      real: (name, min, max, decimals) => input.real(name, min, Math.min(max, most(name)), decimals),
      bigint: (name, min, max) =>
        input.bigint(name, min, max > most(name) ? BigInt(lower(name, Infinity)) : max),
      string(name, length, alphabet) {
        if (typeof length !== "number")
          return input.string(name, { min: length.min, max: lower(name, length.max) }, alphabet);
        input.require(
          length <= most(name),
          `${name} has ${length} letters, above its maximum of ${most(name)}`,
        );
        return input.string(name, length, alphabet);
      },
    });
}
