// Generates single random numbers.

import { PATTERNS } from "./patterns.js";
import type { Look } from "./style.js";
import { nearZero, subrangeOf } from "./subranges.js";

/** A subrange wider than this is drawn in this many steps. */
const STEPS = 1n << 52n;

/** Which item of how many is being read, in the innermost repeat. */
export interface Place {
  i: number;
  count: number;
}

/** The values of one field over the `count` items of a repeat. */
export function numberSequence(look: Look, min: bigint, max: bigint, count: number, valueBits?: number) {
  const { subrange, pattern, variant, random } = look;
  const [from, to] = valueBits === undefined ? [min, max] : nearZero(min, max, 1n << BigInt(valueBits));
  const [low, high] = subrangeOf(subrange, from, to, random);
  const within = (first: bigint, last: bigint): ((i: number) => number) =>
    PATTERNS[pattern]({ count, low: Number(first), high: Number(last), variant, random });
  if (low >= -STEPS && high <= STEPS) return within(low, high);
  const steps = high - low < STEPS ? high - low : STEPS;
  const sequence = within(0n, steps);
  return (i: number) => (steps === 0n ? low : low + (BigInt(sequence(i)) * (high - low)) / steps);
}

/** `ordinal` counts the positions read before it in the same item. */
export function drawPosition({ positions, random }: Look, min: number, max: number, ordinal: number): number {
  const near = (): number => random.between(0, Math.min(max - min, 1 + Math.floor((max - min) / 64)));
  switch (positions) {
    case "min":
      return min;
    case "max":
      return max;
    case "ends":
      return random.oneIn(2) ? min : max;
    case "wide":
      return ordinal % 2 === 0 ? min + near() : max - near();
    case "narrow":
      return ordinal % 2 === 0 ? random.between(min, max) : min + near();
    case "any":
      return random.between(min, max);
  }
}

export function drawChoice(look: Look, min: number, max: number, { i, count }: Place): number {
  const { choices, variant, random } = look;
  const options = max - min + 1;
  if (choices === "min") return min;
  if (choices === "max") return max;
  if (choices === "skewed" && !random.oneIn(4)) return min + (variant % options);
  if (choices === "phased" && count > 1)
    return min + ((variant + Math.floor((i * options) / count)) % options);
  return random.between(min, max);
}
