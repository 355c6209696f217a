import { checkPrimeSync } from "node:crypto";
import { setValues } from "../../parse/fields.js";
import type { Random } from "../draw/random.js";
import type { Rewrite, ShapeFields } from "./shape.js";

/** Numbers at or just beside squares, powers and primes, where rounding and loop bounds go wrong. */
export function specialNumbers({ numbers }: ShapeFields): Rewrite[] {
  if (numbers.length === 0) return [];
  return FAMILIES.map((family) => (edit, random, valueBits = 256) => {
    for (const field of random.shuffle([...numbers]).slice(0, random.between(1, 3))) {
      const max = BigInt(field.first.max);
      const top = max >> BigInt(valueBits) > 0n ? 1n << BigInt(valueBits) : max;
      const pool = Array.from({ length: field.nodes.length > 1 ? 3 : 2 }, () => {
        const below = random.oneIn(3) ? top >> BigInt(random.below(bitsOf(top))) : top;
        const limit = (below * BigInt(random.between(500, 1000))) / 1000n;
        return family(limit < 4n ? 4n : limit, random) + BigInt(random.between(-1, 1));
      });
      setValues(edit, field, () => random.pick(pool));
    }
  });
}

/** Carmichael numbers, and the least that pass a Miller-Rabin test with the usual bases. */
const PSEUDOPRIMES = [
  ...[561n, 1729n, 2047n, 29341n, 1373653n, 25326001n, 3215031751n, 4759123141n],
  ...[2152302898747n, 3474749660383n, 341550071728321n, 3825123056546413051n],
];
const MANY_DIVISORS = [60n, 840n, 83160n, 720720n, 735134400n, 963761198400n, 897612484786617600n];
const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n];
const MAX_PRIME_BITS = 128n;

/** Each gives a number of its kind, at or not far below the limit. */
const FAMILIES: ((limit: bigint, random: Random) => bigint)[] = [
  (limit) => rootOf(limit, 2n) ** 2n,
  (limit) => rootOf(limit, 3n) ** 3n,
  (limit, random) => powerBelow(limit, random.pick([2n, 2n, 3n, 5n, 10n])),
  (limit) => (rootOf(2n * limit, 2n) * (rootOf(2n * limit, 2n) - 1n)) / 2n,
  (limit) => primeBelow(limit),
  (limit, random) =>
    primeBelow(rootOf(limit, 2n)) * primeBelow(rootOf(limit, 2n) / random.pick([1n, 1n, 2n])),
  (limit, random) => random.pick([2n, ...PSEUDOPRIMES.filter((value) => value <= limit)].slice(-4)),
  (limit) => MANY_DIVISORS.findLast((value) => value <= limit) ?? 4n,
];

/** The greatest power of `base` that is at most `limit`. */
export function powerBelow(limit: bigint, base: bigint): bigint {
  let power = 1n;
  while (base > 1n && power * base <= limit) power *= base;
  return power;
}

/** Rounded down, by Newton's method from above. */
function rootOf(value: bigint, degree: bigint): bigint {
  for (let root = 2n << (BigInt(bitsOf(value)) / degree); ; ) {
    const next = ((degree - 1n) * root + value / root ** (degree - 1n)) / degree;
    if (next >= root) return root;
    root = next;
  }
}

function primeBelow(limit: bigint): bigint {
  for (let value = limit % (1n << MAX_PRIME_BITS); value > 2n; value--) {
    if (SMALL_PRIMES.some((prime) => value % prime === 0n && value !== prime)) continue;
    // The full test is slow, and the least number that needs it is 29².
    if (value < 841n || checkPrimeSync(value)) return value;
  }
  return 2n;
}

function bitsOf(value: bigint): number {
  return value.toString(2).length;
}
