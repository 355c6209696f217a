import { setValues, type Value, valuesIn } from "../../parse/fields.js";
import type { Random } from "../draw/random.js";
import type { Rewrite, ShapeFields } from "./shape.js";
import { powerBelow } from "./special-numbers.js";

/** One field is made from another, as a target from a list's values. Independent draws almost never meet. */
export function relatedFields({ numbers }: ShapeFields): Rewrite[] {
  if (numbers.length < 2) return [];
  return RELATIONS.map((relation) => (edit, random, valueBits = 256) => {
    const [from, to] = random.shuffle([...numbers]);
    if (!from || !to) return;
    const source = valuesIn(from);
    const noise = random.oneIn(3) ? 1 : 0;
    const top = BigInt(Math.max(1, Math.floor(Math.min(Number(to.first.max), 2 ** valueBits))));
    const jitter = (): bigint => BigInt(random.between(-noise, noise));
    setValues(edit, to, (i) => relation(source, i, random, top) + jitter());
  });
}

const MOST_ADDED = 16;
const at = (values: Value[], i: number): bigint => BigInt(values[i % values.length] ?? 0);
const any = (values: Value[], random: Random): bigint => at(values, random.below(values.length));

/** The i-th value of the new field, whose maximum is `top`. */
const RELATIONS: ((source: Value[], i: number, random: Random, top: bigint) => bigint)[] = [
  (source, i) => at(source, i),
  (source, i) => at(source, source.length - 1 - (i % source.length)),
  (source, _, random) => any(source, random),
  (source, _, random) => any(source, random) + any(source, random) * random.pick([1n, 1n, -1n]),
  (source, _, random) => {
    const from = random.oneIn(2) ? 0 : random.below(source.length);
    const run = source.slice(from, from + random.between(1, MOST_ADDED));
    return run.reduce<bigint>((sum, value) => sum + BigInt(value), 0n);
  },
  (source, i, random) => at(source, i) * BigInt(random.between(2, 12)),
  (source, i, random, top) => powerBelow(top / BigInt(random.between(1, 1000)), at(source, i)),
];
