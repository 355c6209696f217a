import type { Edit, List } from "../../spec/record.js";
import { clamp } from "../../spec/source.js";
import type { Random } from "../draw/random.js";
import type { Rewrite, ShapeFields } from "./shape.js";

/** One string is a pattern of two letters, and the others are made of its prefixes and suffixes, so that matches overlap. */
export function overlappingMatches({ strings }: ShapeFields): Rewrite[] {
  return strings.length === 0 ? [] : [(edit, random) => overlap(edit, strings, random)];
}

/** The strings that are slowest for a naive search, and those on which polynomial hashes collide. */
export function repetitiveStrings({ strings }: ShapeFields): Rewrite[] {
  const [first, last] = [strings[0], strings.at(-1)];
  if (!first || !last) return [];
  const patterns = [...new Set([last, first])];
  const oneOddLetter = (place: number): Rewrite[] =>
    patterns.map((pattern) => (edit) => {
      for (const node of strings) write(edit, node, node.values.length, () => 0);
      const wanted = strings.length > 1 ? pattern.values.length >> 1 : pattern.values.length;
      write(edit, pattern, wanted, (i, length) => Number(i === Math.floor(place * (length - 1))));
    });
  // With a power of two as their length, Thue-Morse's string and its opposite have one hash modulo 2^64.
  const thueMorse: Rewrite = (edit) => {
    for (const [turn, node] of strings.entries())
      write(edit, node, 2 ** (31 - Math.clz32(node.values.length || 1)), (i) => (parityOf(i) + turn) % 2);
  };
  return [...oneOddLetter(1), thueMorse, ...oneOddLetter(2), ...oneOddLetter(0)];
}

const SHORT_PATTERN = 12;

function overlap(edit: Edit, strings: List[], random: Random): void {
  const shortest = strings.reduce((a, b) => (b.values.length < a.values.length ? b : a));
  const wanted = random.oneIn(4) ? shortest.values.length : random.between(2, SHORT_PATTERN);
  const length = lengthFor(shortest, wanted);
  const period = Array.from({ length: random.between(1, Math.max(1, length)) }, () =>
    Number(random.oneIn(3)),
  );
  const letterAt = (i: number): number => period[i % period.length] ?? 0;
  for (const node of strings) {
    if (node === shortest && strings.length > 1) {
      write(edit, node, length, letterAt);
      continue;
    }
    let [at, end] = [0, 0];
    write(edit, node, Math.max(node.values.length, 4 * length), () => {
      if (at >= end) {
        const cut = random.below(length) + 1;
        [at, end] = random.pick<[number, number]>([
          [0, length],
          [0, length],
          [0, cut],
          [cut - 1, length],
        ]);
      }
      return letterAt(at++);
    });
  }
}

/** A string keeps its length unless the spec leaves that free. */
function lengthFor({ freeLength, values }: List, wanted: number): number {
  return freeLength ? clamp(wanted, freeLength.min, freeLength.max) : values.length;
}

function write(edit: Edit, node: List, wanted: number, letter: (i: number, length: number) => number): void {
  const length = lengthFor(node, wanted);
  edit.set(node, { ...node, values: Array.from({ length }, (_, i) => letter(i, length)) });
}

function parityOf(bits: number): number {
  return bits === 0 ? 0 : 1 - parityOf(bits & (bits - 1));
}
