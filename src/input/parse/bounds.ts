// Finds the bounds of a spec that no test reaches.
import { decimalText } from "../spec/decimal.js";
import type { NamedSpec } from "../spec/input.js";
import { forEachNode, lengthOf, type Scalar } from "../spec/record.js";
import type { Value } from "./fields.js";
import { parseInput } from "./parse.js";

/** How near the values of one field came to one of its bounds. */
interface Reach {
  /** Null if it was not the same in every reading: bounds may depend on other values. */
  bound: Value | null;
  nearest: Value;
  isMet: boolean;
  decimals: number;
}

type Bounded = Pick<Scalar, "min" | "max" | "decimals">;

const SIDES = [
  { side: "min", moving: "its minimum", extreme: "smallest" },
  { side: "max", moving: "its maximum", extreme: "largest" },
] as const;

/** Each bound that no input reaches: "n never reaches 1000 (largest: 100)". Invalid inputs are left out. */
export function unreachedBounds(spec: NamedSpec, inputs: Iterable<Buffer>): string[] {
  const reaches = new Map<string, { min?: Reach; max?: Reach }>();
  // By its message, whether a word is still unused.
  const unused = new Map<string, boolean>();
  const note = (name: string, values: readonly Value[], bounds: Bounded): void => {
    const both = reaches.get(name) ?? {};
    for (const { side } of values.length > 0 ? SIDES : []) {
      const bound = bounds[side];
      both[side] ??= { bound, nearest: values[0] as Value, isMet: false, decimals: bounds.decimals ?? 0 };
      const reach = both[side];
      if (reach.bound !== bound) reach.bound = null;
      for (const value of values)
        if (side === "min" ? value < reach.nearest : value > reach.nearest) reach.nearest = value;
      reach.isMet ||= values.includes(bound);
    }
    reaches.set(name, both);
  };
  for (const input of inputs) {
    forEachNode(parseInput(spec, input) ?? [], (node) => {
      if (node.kind === "scalar" && node.words) {
        for (const [i, message] of node.words.map((word) => `${node.name} is never ${word}`).entries())
          unused.set(message, i !== node.value && unused.get(message) !== false);
      } else if (node.kind === "scalar") note(node.name, [node.value], node);
      else if (node.freeLength) {
        const name = node.kind === "list" ? `the length of ${node.name}` : "the number of repeats";
        note(name, [lengthOf(node)], node.freeLength);
      } else if (node.call === "ints") note(node.name, node.values, node);
    });
  }
  const unreached = [...reaches].flatMap(([name, both]) =>
    SIDES.flatMap(({ side, moving, extreme }) => {
      const reach = both[side];
      if (!reach || reach.isMet) return [];
      const text = (value: Value): string => decimalText(BigInt(value), reach.decimals);
      return `${name} never reaches ${reach.bound === null ? moving : text(reach.bound)} (${extreme}: ${text(reach.nearest)})`;
    }),
  );
  return [...unreached, ...[...unused.keys()].filter((message) => unused.get(message))];
}
