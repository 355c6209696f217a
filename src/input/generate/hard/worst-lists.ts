// Hard lists: colliding hashes, the worst orders for sorting, and values at a bound.
import { countIn, type Field, setValues, type Value } from "../../parse/fields.js";
import type { List, Scalar } from "../../spec/record.js";
import type { Random } from "../draw/random.js";
import type { Rewrite, ShapeFields } from "./shape.js";

/** Keys that share a bucket in C++'s unordered containers, or a probe sequence in Python's dict. */
export function hashCollisions({ numbers }: ShapeFields): Rewrite[] {
  return listsIn(numbers).flatMap((field) => {
    const [count, max] = [countIn(field), Math.min(Number(field.first.max), Number.MAX_SAFE_INTEGER)];
    const from = Math.max(1, Number(field.first.min));
    if (max - from < 4 * count) return [];
    const inBuckets = (sizes: number[]): Rewrite => written(field, () => sameBucket(sizes, count, from, max));
    return [inBuckets(BUCKETS), written(field, () => sameProbes(count)), inBuckets(POWERS_OF_TWO)];
  });
}

/** Orders in which a quicksort's pivot is always an extreme, whichever of the usual places it is taken from. */
export function worstOrders({ numbers }: ShapeFields): Rewrite[] {
  return listsIn(numbers).flatMap((field) => {
    const [count, min] = [countIn(field), Number(field.first.min)];
    const step = Math.min(1, (Number(field.first.max) - min + 1) / count);
    return ORDERS.map((order) =>
      written(field, () => order(count).map((rank) => min + Math.floor(rank * step))),
    );
  });
}

/** One field at a bound throughout, or nearly so, and the others as they were. */
export function fieldAtBound({ numbers, positions, tags }: ShapeFields): Rewrite[] {
  const fields = [...positions, ...tags, ...numbers].filter(
    ({ block, first }) => !block?.graph || first.name !== block.name,
  );
  const atBound = (bound: (typeof BOUNDS)[number], field: Field): Rewrite => {
    const within = (node: Scalar | List, i: number) =>
      node.call === "parents" ? { ...node, max: i + 1 } : node;
    return (edit, random) => setValues(edit, field, (i, node) => bound(within(node, i), random));
  };
  return BOUNDS.flatMap((bound) => fields.map((field) => atBound(bound, field)));
}

const BOUNDS: ((node: Scalar | List, random: Random) => Value)[] = [
  // As parents, these make a deep tree that still has branches.
  ({ max }, random) => (random.oneIn(8) ? BigInt(max) - 1n : max),
  ({ max }) => max,
  ({ min }) => min,
];

const FEWEST = 8;
/** The numbers of buckets that libstdc++ goes through as a table grows. */
const BUCKETS = [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061];
const POWERS_OF_TWO = Array.from({ length: 16 }, (_, i) => 16 << i);

const ascending = (count: number): number[] => [...Array(count).keys()];
const ORDERS: ((count: number) => number[])[] = [
  (count) => largestInMiddle(count, 0),
  ascending,
  (count) => ascending(count).reverse(),
  (count) => largestInMiddle(count, 1),
  (count) => largestInMiddle(count, 1).map((_, i, ranks) => count - 1 - (ranks[count - 1 - i] ?? 0)),
  (count) => ascending(count).map((i) => (2 * i < count ? 2 * i : 2 * (count - i) - 1)),
  medianOfThree,
];

function listsIn(numbers: Field[]): Field[] {
  return numbers.filter((field) => countIn(field) >= FEWEST);
}

function written(field: Field, make: () => number[]): Rewrite {
  return (edit) => {
    const values = make();
    setValues(edit, field, (i) => values[i] ?? 0);
  };
}

/** Enough different keys to grow the table to one size, then multiples of that size, repeated if they run out. */
function sameBucket(sizes: number[], count: number, from: number, max: number): number[] {
  const plans = sizes.slice(1).map((size, at) => {
    const smaller = sizes[at] ?? 0;
    const colliding = Math.max(1, Math.min(size - 1, count, Math.floor((max - from) / size) - 1));
    const others = Math.max(0, smaller + 1 - colliding);
    return { size, colliding, others, cost: colliding * (count - smaller) };
  });
  const { size, colliding, others } = plans.reduce((a, b) => (b.cost > a.cost ? b : a));
  const first = Math.ceil(from / size);
  return ascending(count).map((i) => (i < others ? from + i : (first + ((i - others) % colliding)) * size));
}

/** CPython looks for the key 1 in slot 1, then 6, 31 and so on: i becomes 5i + 1. Those slots are filled first. */
function sameProbes(count: number): number[] {
  const slots = 2 ** (31 - Math.clz32(count));
  const keys = [slots + 1];
  for (let slot = 6; keys.length < slots * 0.4; slot = (5 * slot + 1) % slots) keys.push(slot || slots);
  return ascending(count).map((i) => keys[i] ?? 1);
}

/** Undoes the partitions from the last: each took the largest value from the middle to the end. */
function largestInMiddle(count: number, roundUp: 0 | 1): number[] {
  const ranks = ascending(count);
  for (let last = 1; last < count; last++) {
    const middle = (last + roundUp) >> 1;
    ranks[last] = ranks[middle] ?? 0;
    ranks[middle] = last;
  }
  return ranks;
}

/** Musser's sequence, against the median of the first, middle and last values. */
function medianOfThree(count: number): number[] {
  const half = (count >> 2) * 2;
  return ascending(count).map((i) => {
    if (i < half) return i % 2 === 0 ? i : half + i - 1;
    return i < 2 * half ? 2 * (i - half) + 1 : i;
  });
}
