import { type PatternName, SPIKE_VARIANTS } from "./patterns.js";
import type { Random } from "./random.js";
import type { SubrangeName } from "./subranges.js";

/** What one list, string, graph or repeated field looks like. Each kind of call heeds its own parts. */
export interface Style {
  subrange: SubrangeName;
  pattern: PatternName;
  variant: number;
  /** For an index: "wide" puts the first of a pair near its minimum and the second near its maximum. */
  positions: "any" | "wide" | "narrow" | "ends" | "min" | "max";
  /** For a word or a tag: "phased" has all of one kind before the next. */
  choices: "any" | "skewed" | "phased" | "min" | "max";
  tree: "random" | "deep" | "path" | "star" | "caterpillar" | "broom" | "binary";
  graph: "random" | "backbone" | "dense" | "disconnected";
  shuffled: boolean;
  /** A string is a piece of the one before it, as a word is of its text. Chance alone almost never gives that. */
  echo: boolean;
}

/** A style, with the draws that fill it in. */
export type Look = Style & { random: Random };

// A name that is listed twice is drawn twice as often.
const SUBRANGES: Style["subrange"][] = [
  ...(["full", "full", "full", "full", "tiny", "tiny", "tiny", "small", "small", "small", "small"] as const),
  ...(["magnitude", "magnitude", "negative", "positive", "top", "bottom", "landmark", "landmark"] as const),
];
const PATTERNS: Style["pattern"][] = [
  ...Array<PatternName>(12).fill("random"),
  ...(["equal", "few", "few", "extremes", "ascending", "descending", "mountain", "alternating"] as const),
  ...(["periodic", "palindrome", "sparse", "spike"] as const),
];
const POSITIONS: Style["positions"][] = ["any", "any", "any", "any", "wide", "narrow", "ends"];
const CHOICES: Style["choices"][] = ["any", "any", "any", "skewed", "phased"];
const GRAPHS: Style["graph"][] = ["random", "random", "backbone", "dense", "disconnected"];
export const TREES: Style["tree"][] = ["random", "path", "star", "caterpillar", "broom", "binary", "deep"];

export function randomStyle(random: Random): Style {
  return {
    subrange: random.pick(SUBRANGES),
    pattern: random.pick(PATTERNS),
    variant: random.below(2 * SPIKE_VARIANTS),
    positions: random.pick(POSITIONS),
    choices: random.pick(CHOICES),
    tree: random.oneIn(4) ? "random" : random.pick(TREES),
    graph: random.pick(GRAPHS),
    shuffled: !random.oneIn(3),
    echo: random.oneIn(4),
  };
}

/** Uniform over everything: the likeliest to meet a `require`. */
export const PLAIN = { subrange: "full", pattern: "random", positions: "any", choices: "any" } as const;
/** The same for trees, graphs and strings too. */
export const UNIFORM = { ...PLAIN, tree: "random", graph: "random", echo: false, shuffled: true } as const;
