// Generates random lists and strings.
import type { ListShape } from "../../spec/source.js";
import { PATTERNS } from "./patterns.js";
import type { Random } from "./random.js";
import type { Look } from "./style.js";
import { subrangeOf } from "./subranges.js";
import { drawParents } from "./trees.js";

export function drawList(shape: ListShape, look: Look): number[] {
  const { count, min, max } = shape;
  const { tree, subrange, pattern, variant, random } = look;
  if (shape.call === "parents") return drawParents(count + 1, tree, random);
  const [low = min, high = max] = subrangeOf(subrange, BigInt(min), BigInt(max), random).map(Number);
  if (shape.distinct) {
    // The subrange grows until it has room.
    const top = Math.min(max, Math.max(high, low + count - 1));
    const values = drawDistinct(count, Math.min(low, top - count + 1), top, random);
    return shape.sorted ? values : arrange(values, look);
  }
  const sequence = PATTERNS[pattern]({ count, low, high, variant, random });
  const values: number[] = [];
  for (let i = 0; i < count; i++) values.push(sequence(i));
  return shape.sorted ? ascending(values) : values;
}

/** Positions in the alphabet. A space, which is always its last, neither starts nor ends the string. */
export function drawLetters(count: number, alphabet: readonly string[], look: Look): number[] {
  const max = alphabet.length - 1;
  const values = drawList({ call: "ints", name: "", count, min: 0, max }, look);
  if (alphabet[max] !== " ") return values;
  const hasWords = look.random.oneIn(2);
  return values.map((value, i) => {
    if (i === 0 || i === count - 1) return value === max ? 0 : value;
    return hasWords && look.random.oneIn(5) ? max : value;
  });
}

/** The start, the end or some other piece of a string, wrapping round if need be; at times with one letter changed. */
export function drawEcho(count: number, earlier: readonly number[], random: Random): number[] {
  const last = Math.max(0, earlier.length - count);
  const start = random.pick([0, last, random.between(0, last)]);
  const values = Array.from({ length: count }, (_, i) => earlier[(start + i) % earlier.length] as number);
  if (count > 0 && random.oneIn(4)) values[random.below(count)] = random.pick(earlier);
  return values;
}

/** In ascending order: sorted draws from a shorter range, each moved up by its position. */
export function drawDistinct(count: number, low: number, high: number, random: Random): number[] {
  const draws = Array.from({ length: count }, () => random.between(low, high - count + 1));
  return ascending(draws).map((value, i) => value + i);
}

function ascending(values: number[]): number[] {
  return Array.from(Float64Array.from(values).sort());
}

function arrange(sorted: number[], { pattern, random }: Look): number[] {
  const count = sorted.length;
  const by = (position: (i: number) => number): number[] =>
    sorted.map((_, i) => sorted[position(i)] as number);
  switch (pattern) {
    case "ascending":
    case "equal":
      return sorted;
    case "descending":
      return sorted.reverse();
    case "alternating":
      return by((i) => (i % 2 === 0 ? i / 2 : count - (i + 1) / 2));
    case "mountain":
      return by((i) => (2 * i < count ? 2 * i : 2 * (count - i) - 1));
    case "periodic":
      return by((i) => (i + 1) % count);
    case "spike": {
      const [a, b] = [random.below(count), random.below(count)];
      return by((i) => (i === a || i === b ? a + b - i : i));
    }
    default:
      return random.shuffle(sorted);
  }
}
