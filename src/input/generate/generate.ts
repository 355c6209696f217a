// Generates the input with a given seed and number from a spec.
import { guarded } from "../spec/guard.js";
import type { NamedSpec } from "../spec/input.js";
import { drawInput, UnsatisfiedSpec } from "./draw/draw.js";
import { type Plan, planAtScale } from "./draw/plan.js";
import { Random } from "./draw/random.js";
import { factsOf } from "./draw/spec-facts.js";
import { UNIFORM } from "./draw/style.js";

/** Which input to draw, and how large: from 0 to 1. */
export interface DrawOptions {
  seed: number;
  index: number;
  scale: number;
}

const ATTEMPTS = 5000;
const BRIEF = { draws: 8, attempts: 100 };

/**
 * One random input, a pure function of the arguments. Scale 0 gives the tiniest and 1 the largest within the
 * size limit; between them, sizes grow about exponentially.
 */
export function generateInput(spec: NamedSpec, options: DrawOptions, attempts = ATTEMPTS): Buffer {
  const { seed, index, scale } = options;
  return guarded(spec.guard, () => {
    const random = new Random(seed, index);
    const drawn = drawInput(spec, planAtScale(factsOf(spec), scale, random), random, attempts);
    if (!drawn.ok) throw new UnsatisfiedSpec(spec, drawn.reason);
    return drawn.input;
  });
}

/**
 * An input for a search. Half are uniform, since styles favour what we thought of. A draw that fails gives way to
 * smaller ones, and at last to the first of the seed, so it throws only if the spec can hardly be met at all.
 */
export function searchInput(
  spec: NamedSpec,
  { seed, index, scale }: DrawOptions,
  size?: Plan["size"],
): Buffer {
  return guarded(spec.guard, () => {
    const random = new Random(seed, index);
    for (let draws = 0; draws <= BRIEF.draws; draws++) {
      const plan = planAtScale(factsOf(spec), scale / 2 ** draws, random);
      if (size && draws === 0) plan.size = size;
      if (random.oneIn(2)) plan.style = () => UNIFORM;
      const drawn = drawInput(spec, plan, random, draws < BRIEF.draws ? BRIEF.attempts : ATTEMPTS);
      if (drawn.ok) return drawn.input;
    }
    return generateInput(spec, { seed, index: 0, scale: 0 });
  });
}
