// The sources of new inputs on which to try a mutant that passes the suite.
import { inferSpec } from "../../input/infer/infer.js";
import { checkInput, isValid } from "../../judge/validity/is-valid.js";
import { type ExplainContext, samplesOf } from "../context.js";
import { type Candidate, drawn, inputsOf } from "../search/inputs.js";
import { withProbedBounds } from "./probe-bounds.js";

/** Numbered inputs, which still have to be validated. */
export interface NewInputs {
  input(index: number): Promise<Buffer>;
  /** A spec or a validator really checks inputs here. */
  validates: boolean;
}

const EDITED_INTEGERS = 6;
const INTEGER = /(?<!\S)-?\d+(?!\S)/g;

/**
 * From the spec and the generators. With neither, from the layout of the samples, as long as a validator can
 * approve each input. Null if there is no way to make valid inputs.
 */
export async function newInputsOf(context: ExplainContext): Promise<NewInputs | null> {
  const { judge, problem, suite } = context;
  const samples = samplesOf(suite);
  const { checked: validates } = await checkInput(judge, problem, samples[0] ?? Buffer.alloc(0));
  // Not the suite's seed, whose inputs the mutants have passed.
  const space = { ...context, seed: context.seed + 2 };
  let fromSpec = (text: Buffer): Buffer => text;
  if (problem.generators.length === 0 && !validates) return null;
  if (problem.generators.length === 0 && !space.spec) {
    const inferred = inferSpec(samples, "typed") ?? inferSpec(samples, "simpler");
    if (!inferred) return null;
    fromSpec = inferred.fromSpec;
    space.spec = await withProbedBounds(inferred, (text) => isValid(judge, problem, fromSpec(text)));
    space.problem = { ...problem, validators: [] };
    if (!drawn(space.spec, space.seed, 0, 0)) return null;
  }
  const inputs = inputsOf(space, { hard: true });
  return { input: async (index) => fromSpec(await (inputs.at(index) as Candidate).make()), validates };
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
