// The sources of new inputs on which to try a mutant that passes the suite.
import { inferSpec } from "../../input/infer/infer.js";
import type { NamedSpec } from "../../input/spec/input.js";
import type { Judge } from "../../judge/judge.js";
import { isValid } from "../../judge/validity/is-valid.js";
import type { Problem } from "../../problem/problem.js";
import { drawn, inputSourceOf } from "../search/input-source.js";
import { withProbedBounds } from "./probe-bounds.js";

/** Numbered inputs, which still have to be validated. */
export type NewInputs = (index: number) => Promise<Buffer>;

const EDITED_INTEGERS = 6;
const INTEGER = /(?<!\S)-?\d+(?!\S)/g;

/**
 * From the spec and the generators. With neither, from the layout of the samples, as long as a validator can
 * approve each input. Null if there is no way to make valid inputs.
 */
export async function newInputsOf(
  judge: Judge,
  problem: Problem,
  spec: NamedSpec | null,
  samples: Buffer[],
  seed: number,
): Promise<NewInputs | null> {
  if (spec || problem.generators.length > 0) {
    const inputs = inputSourceOf(judge, problem, spec, seed, { hard: true });
    return (index) => inputs.input(index, 1);
  }
  const inferred =
    problem.validators.length > 0 && (inferSpec(samples, "typed") ?? inferSpec(samples, "simpler"));
  if (!inferred) return null;
  const widened = await withProbedBounds(inferred, (text) =>
    isValid(judge, problem, inferred.fromSpec(text)),
  );
  if (!drawn(widened, seed, 0, 0)) return null;
  const inputs = inputSourceOf(judge, { ...problem, validators: [] }, widened, seed, { hard: true });
  return async (index) => inferred.fromSpec(await inputs.input(index, 1));
}

/** Copies of small inputs, each with one of its first integers set to a constant, one more or less, or a near multiple. */
export function withIntegersSetTo(inputs: Buffer[], constants: bigint[]): Buffer[] {
  const valuesFor = (old: bigint): bigint[] =>
    constants.flatMap((value) => [
      value,
      value - 1n,
      value + 1n,
      old - (old % value),
      old - (old % value) + value,
    ]);
  const texts = inputs.map((input) => input.toString("latin1"));
  // Where all the other integers are alike, a sum or a difference meets the constant too.
  const level = texts.slice(0, 1).flatMap((text) => ["0", "1"].map((value) => text.replace(INTEGER, value)));
  const edited = [...texts, ...level].flatMap((text) =>
    [...text.matchAll(INTEGER)]
      .slice(0, EDITED_INTEGERS)
      .flatMap(({ 0: old, index }) =>
        valuesFor(BigInt(old)).map((value) => text.slice(0, index) + value + text.slice(index + old.length)),
      ),
  );
  return [...new Set(edited)].map((text) => Buffer.from(text, "latin1"));
}
