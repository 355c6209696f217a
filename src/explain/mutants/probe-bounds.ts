// Widens an inferred spec's integer ranges as far as the validators allow.
import { UsageError } from "../../errors.js";
import { factsOf } from "../../input/generate/draw/spec-facts.js";
import { generateInput } from "../../input/generate/generate.js";
import { parseInput } from "../../input/parse/parse.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { forEachNode } from "../../input/spec/record.js";

type Bounds = ReadonlyMap<string, readonly [number, number]>;

/** 1, 2, 5, 10, ..., 5e14: the bounds that setters choose. */
const ROUND = Array.from({ length: 45 }, (_, i) => ([1, 2, 5][i % 3] as number) * 10 ** Math.floor(i / 3));
const MAX_SIZE = 200_000;
const MAX_FIELDS = 12;
const DRAWS = 2;
const ATTEMPTS = 4;

/** An inferred spec has only the ranges of its samples. This widens each integer's as far as the validators allow. */
export async function withProbedBounds(
  spec: NamedSpec,
  accepts: (input: Buffer) => Promise<boolean>,
): Promise<NamedSpec> {
  const seen = new Map<string, [number, number]>();
  const example = tinyInput(spec, 0);
  forEachNode((example && parseInput(spec, example)) ?? [], (node) => {
    if ((node.call === "int" || node.call === "ints") && seen.size < MAX_FIELDS)
      seen.set(node.name, [Number(node.min), Number(node.max)]);
  });

  // A count that is the same in every sample looks like a constant until it may vary.
  const { sizes } = factsOf(withBounds(spec, new Map([...seen.keys()].map((name) => [name, [1, 1000]]))));
  const found = new Map<string, [number, number]>();
  for (const [name, [min, max]] of seen) {
    const allows = async (value: number): Promise<boolean> => {
      const pinned = withBounds(spec, new Map([[name, [value, value]]]));
      for (let i = 0; i < DRAWS; i++) {
        const input = tinyInput(pinned, i);
        if (input && (await accepts(input))) return true;
      }
      return false;
    };
    const isSize = sizes.has(name);
    const lower = (isSize ? [1] : [1, 0, ...ROUND.map((value) => -value)]).filter((value) => value < min);
    const higher = ROUND.filter((value) => value > max && (!isSize || value <= MAX_SIZE));
    const furthest = async (values: number[]): Promise<number | undefined> => {
      const count = await countAllowed(values, allows);
      // A validator that allows any value does not check this one.
      return count === values.length && !isSize ? undefined : values[count - 1];
    };
    found.set(name, [(await furthest(lower)) ?? min, (await furthest(higher)) ?? max]);
  }
  return withBounds(spec, found);
}

/** How many values, from the first, are allowed. */
async function countAllowed(values: number[], allows: (value: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await allows(values[middle] as number)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function tinyInput(spec: NamedSpec, index: number): Buffer | null {
  try {
    return generateInput(spec, { seed: 0, index, scale: 0 }, ATTEMPTS);
  } catch (error) {
    // The value makes no sense to the spec, as a negative count does.
    if (error instanceof UsageError) return null;
    throw error;
  }
}

function withBounds({ path, run }: NamedSpec, bounds: Bounds): NamedSpec {
  const of = (name: string, min: number, max: number) => bounds.get(name) ?? ([min, max] as const);
  return {
    path,
    run: (input) =>
      run({
        ...input,
        int: (name, min, max) => input.int(name, ...of(name, min, max)),
        ints: (name, count, min, max, options) => input.ints(name, count, ...of(name, min, max), options),
      }),
  };
}
