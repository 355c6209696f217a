// Edits that leave most of an input as it is. Made to a sample, they keep many promises that we do not know of.
import { type Field, setValues, valuesIn } from "../../parse/fields.js";
import { clamp } from "../../spec/source.js";
import type { Random } from "../draw/random.js";
import { anyOf } from "./changes.js";
import type { Rewrite, Shape, ShapeFields } from "./shape.js";

const NEAR_BOUND = 3;

/** One value, or a run of them, becomes a close one, another of the input's, or one of the `notable` numbers. */
export function nudged(notable: readonly number[]): Shape {
  return ({ values: fields }) =>
    fields.map((field) => (edit, random) => {
      const values = valuesIn(field).map(BigInt);
      const from = random.below(values.length);
      const to = random.oneIn(4) ? random.between(from, values.length) : from;
      const [old, min, max] = [values[from] as bigint, BigInt(field.first.min), BigInt(field.first.max)];
      const peers = random.pick([values, valuesIn(random.pick(fields)).map(BigInt), notable.map(BigInt)]);
      const other = random.pick([old, ...peers.filter((peer) => peer >= min - 1n && peer <= max + 1n)]);
      const reach = 2n * (old < 0n ? -old : old) + 5n;
      const any = anyOf({ low: clamp(-reach, min, max), high: clamp(reach, min, max), random });
      const step = random.pick([-1n, 1n]);
      const place = 10n ** BigInt(random.below(String(old).length));
      // It ends in a 0 or a 5 and then zeros, where rounding and carrying go wrong.
      const round = old - (old % (5n * place));
      const value = random.pick([old + step, old + step * place, other, other + step, any, any, round]);
      setValues(edit, field, (i) => (i >= from && i <= to ? clamp(value, min, max) : (values[i] as bigint)));
    });
}

/** Most fields go to their least value, or most to their greatest; or each value to one of the last few. */
export function atBounds({ values: fields }: ShapeFields): Rewrite[] {
  return [0, 0, NEAR_BOUND].map((spread) => (edit, random) => {
    const [bound, inwards] = random.pick([
      ["min", 1n],
      ["max", -1n],
    ] as const);
    const move = (field: Field) =>
      setValues(edit, field, (_, node) => BigInt(node[bound]) + inwards * BigInt(random.between(0, spread)));
    for (const field of fields) if (!random.oneIn(4)) move(field);
  });
}

/** In a list or among rows, two items change places, or one is moved, dropped or doubled. */
export function movedItem({ values: fields }: ShapeFields): Rewrite[] {
  return fields.flatMap(({ nodes, block }): Rewrite[] => {
    if (!block && nodes[0]?.kind !== "list") return [];
    const rewrite: Rewrite = (edit, random) => {
      const node = random.pick(nodes);
      if (node.kind === "list") edit.set(node, { ...node, values: reordered(node.values, random) });
      else if (block) edit.set(block, { ...block, items: reordered(block.items, random) });
    };
    return [rewrite];
  });
}

function reordered<Item>(items: readonly Item[], random: Random): readonly Item[] {
  const [from, to] = [random.below(items.length), random.below(items.length)];
  const [item, other] = [items[from], items[to]];
  if (item === undefined || other === undefined) return items;
  const [without, swapped] = [items.toSpliced(from, 1), items.with(from, other).with(to, item)];
  return random.pick([
    swapped,
    swapped,
    without.toSpliced(to, 0, item),
    without,
    items.toSpliced(to, 0, item),
  ]);
}
