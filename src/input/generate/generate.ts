// Generates the input with a given seed and number from a spec.
import { guarded } from "../spec/guard.js";
import type { NamedSpec } from "../spec/input.js";
import { drawInput, UnsatisfiedSpec } from "./draw/draw.js";
import { planAtScale } from "./draw/plan.js";
import { Random } from "./draw/random.js";
import { factsOf } from "./draw/spec-facts.js";

const ATTEMPTS = 5000;

/**
 * One random input, a pure function of the arguments. Scale 0 gives the tiniest and 1 the largest within the
 * size limit; between them, sizes grow about exponentially.
 */
export function generateInput(
  spec: NamedSpec,
  options: { seed: number; index: number; scale: number },
  attempts = ATTEMPTS,
): Buffer {
  const { seed, index, scale } = options;
  return guarded(spec.guard, () => {
    const random = new Random(seed, index);
    const drawn = drawInput(spec, planAtScale(factsOf(spec), scale, random), random, attempts);
    if (!drawn.ok) throw new UnsatisfiedSpec(spec, drawn.reason);
    return drawn.input;
  });
}
