// Finds the spec that a failing input is shrunk by: the problem's own, or an inferred one.
import { type InferredSpec, inferSpec } from "../input/infer/infer.js";
import { promiseCheck } from "../input/infer/promises.js";
import { parseInput } from "../input/parse/parse.js";
import type { NamedSpec } from "../input/spec/input.js";
import { checkInput, isValid } from "../judge/validity/is-valid.js";
import type { ValidatorArgs } from "../problem/problem.js";
import { drawn, type SearchSpace } from "./search/inputs.js";

export interface ShrinkSpec {
  /** Null when the input's layout is unknown. */
  spec: (NamedSpec & Partial<InferredSpec>) | null;
  /** Whether an input that fits the spec passes the validators or, with none, keeps the generator's promises. */
  accepts(input: Buffer): Promise<boolean>;
  /** Whether an input that passes both is known to be valid. */
  validates: boolean;
  /** Valid inputs to try after a large failure, about the smallest first. */
  smallInputs(count: number): Buffer[];
}

/** The largest scale of the small inputs: lists of a few dozen values. */
const SMALL_SCALE = 0.35;
const MAX_SAMPLE_BYTES = 1 << 20;

/** `samplesOf` gives other valid inputs. Where the layout must be inferred, they help to tell counts from values. */
export async function shrinkSpecFor(
  space: SearchSpace,
  input: Buffer,
  samplesOf: () => Promise<Buffer[]>,
  args?: ValidatorArgs,
): Promise<ShrinkSpec> {
  const { judge, problem, spec: own } = space;
  if (problem.onlyGenerated)
    return { spec: null, accepts: async () => false, validates: true, smallInputs: () => [] };
  // A spec from a .ctd script cannot read every valid input.
  if (own && (!own.validate || parseInput(own, input))) return ownShrinkSpec(space, own, args);

  const { checked, rejected } = await checkInput(judge, problem, input, { args });
  const validates = checked && rejected === null;
  const sorted = (await samplesOf()).toSorted((a, b) => a.length - b.length);
  let bytes = 0;
  const affordable = sorted.filter((sample) => {
    bytes += sample.length;
    return bytes <= MAX_SAMPLE_BYTES;
  });
  const mode = validates ? "simpler" : problem.generators.length > 0 ? "seen" : "shorter";
  const spec = inferSpec([input, ...affordable], mode) ?? (validates ? inferSpec([input], mode) : null);
  const keepsPromises = spec && mode === "seen" ? promiseCheck(spec, [...affordable, input]) : () => true;
  return {
    spec,
    accepts: async (other) => (validates ? isValid(judge, problem, other, { args }) : keepsPromises(other)),
    validates,
    smallInputs: (count) => sorted.slice(0, count),
  };
}

/** Whether all that approves an input is a draft that nobody has checked. */
export function hasOnlyDraft({ spec, problem }: SearchSpace): boolean {
  return !!spec?.isDraft && problem.validators.length === 0;
}

export function ownShrinkSpec(space: SearchSpace, spec: NamedSpec, args?: ValidatorArgs): ShrinkSpec {
  return {
    spec,
    accepts: (input) => isValid(space.judge, space.problem, input, { args, fitsSpec: true }),
    validates: true,
    smallInputs(count) {
      const inputs: Buffer[] = [];
      for (let i = 0; i < count; i++) {
        // The high numbers keep these apart from the inputs that a search has tried.
        const input = drawn(spec, space.seed, 2 ** 30 + i, SMALL_SCALE * (i / count) ** 2);
        if (!input) break;
        inputs.push(input);
      }
      return inputs;
    },
  };
}
