// Edits inputs, at random or into shapes that are known to break solutions. Only searches do, so this may change.
import { casesOf } from "../../parse/fields.js";
import { parseInput } from "../../parse/parse.js";
import { validateInput } from "../../parse/validate.js";
import { guarded } from "../../spec/guard.js";
import type { NamedSpec } from "../../spec/input.js";
import type { Edit, InputRecord } from "../../spec/record.js";
import { replayText } from "../../spec/replay.js";
import { drawInput } from "../draw/draw.js";
import { limitAtScale, type Plan, planAtScale } from "../draw/plan.js";
import { Random } from "../draw/random.js";
import { factsOf, withImpliedSizes } from "../draw/spec-facts.js";
import { UNIFORM } from "../draw/style.js";
import { type DrawOptions, searchInput } from "../generate.js";
import { changedLayout, changedValues } from "./changes.js";
import { overlappingMatches, repetitiveStrings } from "./repetitive-strings.js";
import { type Rewrite, type Shape, sortFields } from "./shape.js";
import { atBounds, movedItem, nudged } from "./small-changes.js";
import { specialNumbers } from "./special-numbers.js";
import { chains, repeatedRelaxation } from "./worst-graphs.js";
import { fieldAtBound, hashCollisions, worstOrders } from "./worst-lists.js";

const ON_LARGEST = [chains, repeatedRelaxation, repetitiveStrings, hashCollisions, worstOrders, fieldAtBound];
const anyOnLargest: Shape = (fields) => ON_LARGEST.flatMap((shape) => shape(fields));
// One that is listed twice is used twice as often.
const EDITS = [
  ...Array<Shape>(5).fill(changedValues),
  changedLayout,
  specialNumbers,
  specialNumbers,
  overlappingMatches,
  overlappingMatches,
  anyOnLargest,
];
const SAMPLE_EDITS = { counts: [1, 1, 2, 3, 4, 8, 16], atBoundsOneIn: 4 };
const ATTEMPTS = 50;
const EDIT_TRIES = 3;
const MAX_CASES_CHANGED = 8;

/** A random input, edited. */
export function hardInput(own: NamedSpec, options: DrawOptions): Buffer {
  return guarded(own.guard, () => {
    const [spec, random] = [withImpliedSizes(own), new Random(options.seed, options.index, 1)];
    const { valueBits } = planAtScale(factsOf(spec), options.scale, random);
    // Where an input is only numbers, a high scale is meant to make them large, not many.
    const scale = factsOf(spec).onlyNumbers && options.scale < 1 ? options.scale / 2 : options.scale;
    // One size is often far below another, as a pattern's is below its text's.
    const size: Plan["size"] = ({ span, outer }, draws) => {
      const limit = limitAtScale(span, outer || draws.oneIn(2) ? scale * draws.fraction() : scale);
      return draws.between(limit >> 1, limit);
    };
    const input = searchInput(spec, options, size);
    return mutate(own, input, random, { valueBits }) ?? input;
  });
}

/** The numbers and words in the programs' code. */
export interface Notable {
  numbers: number[];
  words: string[];
}

/** A valid input after a few small edits. They keep promises that random draws hardly meet. */
export function editedSample(spec: NamedSpec, sample: Buffer, notable: Notable, random: Random): Buffer {
  const words = [...sample.toString().matchAll(/\S*[^\s\d.-]\S*/g)];
  if (words.length > 0 && notable.words.length > 0 && random.oneIn(2)) {
    const { 0: word, index, input } = random.pick(words);
    const changed = Buffer.from(
      input.slice(0, index) + random.pick(notable.words) + input.slice(index + word.length),
    );
    if (parseInput(spec, changed)) return changed;
  }
  return guarded(spec.guard, () => {
    const extreme =
      random.oneIn(SAMPLE_EDITS.atBoundsOneIn) && mutate(spec, sample, random, { shapes: [atBounds] });
    if (extreme) return extreme;
    const shapes = [...Array<Shape>(3).fill(nudged(notable.numbers)), movedItem];
    let input = sample;
    for (let left = random.pick(SAMPLE_EDITS.counts); left > 0; left--)
      input = mutate(spec, input, random, { shapes }) ?? input;
    return input;
  });
}

/** A random edit of a valid input that is valid too, or null. */
export function mutate(
  own: NamedSpec,
  input: Buffer,
  random: Random,
  { valueBits, shapes = EDITS }: { valueBits?: number; shapes?: Shape[] } = {},
): Buffer | null {
  const [record, facts] = [parseInput(own, input) ?? [], factsOf(withImpliedSizes(own))];
  const cases = random
    .shuffle(casesOf(record))
    .slice(0, MAX_CASES_CHANGED)
    .map(({ fields }) => sortFields(fields, facts));
  for (let tries = 0; tries < EDIT_TRIES; tries++) {
    const edit: Edit = new Map();
    for (const fields of cases) {
      let forms: Rewrite[] = [];
      while (forms.length === 0 && fields.values.length > 0) forms = random.pick(shapes)(fields);
      if (forms.length > 0) random.pick(forms)(edit, random, valueBits);
    }
    const text = edited(own, record, edit);
    if (text && !text.equals(input)) return text;
  }
  return null;
}

/**
 * The largest inputs, for failures of time and depth. Successive turns go through every shape's forms, the
 * likeliest first, so that none is left to chance. Later rounds halve one size, as a pattern is half its text.
 */
export function largestInputs(own: NamedSpec, seed: number): (turn: number, scale: number) => Buffer {
  const spec = withImpliedSizes(own);
  // A large input is slow to draw and parse, so the last one is kept.
  let base: { key: string; input: Buffer; record: InputRecord; rewrites: Rewrite[] } | undefined;
  const baseFor = (round: number, scale: number): NonNullable<typeof base> => {
    const key = `${round} ${scale}`;
    if (base?.key === key) return base;
    const drawn = drawInput(spec, largestPlan(spec, round, scale), new Random(seed, round, 2), ATTEMPTS);
    const input = drawn.ok ? drawn.input : searchInput(spec, { seed, index: round, scale });
    const record = parseInput(spec, input) ?? [];
    base = { key, input, record, rewrites: largestRewrites(spec, record) };
    return base;
  };
  const counts = new Map<number, number>();
  return (turn, scale) =>
    guarded(spec.guard, () => {
      const count = counts.get(scale) ?? Math.max(1, baseFor(0, scale).rewrites.length);
      counts.set(scale, count);
      const { input, record, rewrites } = baseFor(Math.floor(turn / count), scale);
      const edit: Edit = new Map();
      rewrites[turn % count]?.(edit, new Random(seed, turn, 3));
      return edited(spec, record, edit) ?? input;
    });
}

/** The first form of every shape that applies to a large input, then the second of each, and so on. */
function largestRewrites(spec: NamedSpec, record: InputRecord): Rewrite[] {
  const cases = casesOf(record).slice(0, MAX_CASES_CHANGED);
  const forms = cases.flatMap(({ fields }) => {
    const sorted = sortFields(fields, factsOf(spec));
    return ON_LARGEST.flatMap((shape) => shape(sorted).map((rewrite, rank) => ({ rewrite, rank })));
  });
  return forms.sort((a, b) => a.rank - b.rank).map(({ rewrite }) => rewrite);
}

/** Null if the edit changes nothing, or the spec does not accept the result. */
function edited(spec: NamedSpec, record: InputRecord, edit: Edit): Buffer | null {
  const text = edit.size > 0 ? replayText(spec, record, edit) : null;
  // A replay checks all but this: that a string neither starts nor ends with a space.
  const hasLooseSpace = text && (text[0] === 32 || [" \n", "\n ", "  "].some((pair) => text.includes(pair)));
  return text && (!hasLooseSpace || validateInput(spec, text).ok) ? text : null;
}

/** One case, with every size as large as the scale allows, and values of no pattern. */
function largestPlan(spec: NamedSpec, round: number, scale: number): Plan {
  const inner = [...factsOf(spec).sizes].flatMap(([name, outer]) => (outer ? [] : name));
  const halved = inner.at(-(round % (inner.length + 1)) || inner.length);
  return {
    size: ({ name, outer, span }) =>
      outer ? 0 : Math.floor(limitAtScale(span, scale) / (name === halved ? 2 : 1)),
    style: () => UNIFORM,
    ...(scale < 1 && { valueBits: planAtScale(factsOf(spec), scale, new Random(round)).valueBits }),
  };
}
