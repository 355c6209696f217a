import type { Rewrite, ShapeFields } from "./shape.js";

const SHORT_PATTERN = 12;
/** Few joins of a prefix and a suffix make a match that overlaps, so a text has many. */
const TEXT_TIMES = 32;

/** One string is a pattern of two letters, and the others are made of its prefixes and suffixes, so that matches overlap. */
export function overlappingMatches({ strings }: ShapeFields): Rewrite[] {
  return strings.map((pattern) => (edit, random) => {
    const period = Array.from({ length: random.between(1, SHORT_PATTERN) }, () => Number(random.oneIn(3)));
    const letterAt = (i: number): number => period[i % period.length] ?? 0;
    const length = pattern.write(edit, random.between(4, SHORT_PATTERN), letterAt) || 1;
    for (const text of strings.filter((each) => each !== pattern || strings.length === 1)) {
      let [at, end] = [0, 0];
      text.write(edit, Math.max(text.letters.length, TEXT_TIMES * length), () => {
        if (at >= end) {
          const cut = random.below(length);
          [at, end] = random.oneIn(2) ? [0, length] : random.oneIn(2) ? [0, cut + 1] : [cut, length];
        }
        return letterAt(at++);
      });
    }
  });
}

/** The strings that are slowest for a naive search, and those on which polynomial hashes collide. */
export function repetitiveStrings({ strings }: ShapeFields): Rewrite[] {
  const [first, last] = [strings[0], strings.at(-1)];
  if (!first || !last) return [];
  const patterns = [...new Set([last, first])];
  const oneOddLetter = (place: number): Rewrite[] =>
    patterns.map((pattern) => (edit) => {
      for (const { letters, write } of strings) write(edit, letters.length, () => 0);
      const wanted = strings.length > 1 ? pattern.letters.length >> 1 : pattern.letters.length;
      pattern.write(edit, wanted, (i, length) => Number(i === Math.floor(place * (length - 1))));
    });
  // With a power of two as their length, Thue-Morse's string and its opposite have one hash modulo 2^64.
  const thueMorse: Rewrite = (edit) => {
    for (const [turn, { letters, write }] of strings.entries()) {
      const length = 2 ** (31 - Math.clz32(letters.length || 1));
      write(edit, length, (i) => (i < length ? (parityOf(i) + turn) % 2 : 0));
    }
  };
  return [...oneOddLetter(1), thueMorse, ...oneOddLetter(2), ...oneOddLetter(0)];
}

function parityOf(bits: number): number {
  return bits === 0 ? 0 : 1 - parityOf(bits & (bits - 1));
}
