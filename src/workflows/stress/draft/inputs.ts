// The inputs of a search from samples: first close to them, and then ever further away.
import { type Candidate, fixedInput, inputsOf, type SearchSpace } from "../../../explain/search/inputs.js";
import type { Numbered } from "../../../explain/search/search.js";
import { UnsatisfiedSpec } from "../../../input/generate/draw/draw.js";
import { Random } from "../../../input/generate/draw/random.js";
import { searchInput } from "../../../input/generate/generate.js";
import { editedSample, largestInputs, type Notable } from "../../../input/generate/hard/hard-inputs.js";
import { isDrawable } from "../../../input/infer/draft/drafter.js";
import { validateInput } from "../../../input/parse/validate.js";
import type { NamedSpec, Spec } from "../../../input/spec/input.js";
import { clamp } from "../../../input/spec/source.js";
import { isValid } from "../../../judge/validity/is-valid.js";

/** Each stage joins the earlier ones after so many turns of theirs. */
const TURNS_ALONE = 3;
/** Most bugs show on values this small, which a range that one large sample has set gives too rarely. */
const SMALL = 8;
/** The stages share the time, so each goes through the sizes faster. It is odd, so that every maker gets its turn. */
const STRIDE = 3;
const SCALES = { count: 23, step: 4 };
const MOST_EDITED_BYTES = 4000;
/** Narrow ranges give the same short inputs again and again, so one that was made before is edited. */
const REPEATS = { bytes: 64, tries: 4 };

/** The stages take turns. */
export function stagedInputs(stages: Numbered<Candidate>[]): Numbered<Candidate> {
  const at = (index: number): Candidate | undefined => {
    let [joined, left] = [1, index];
    for (; joined < stages.length && left >= joined * TURNS_ALONE; joined++) left -= joined * TURNS_ALONE;
    const stage = left % joined;
    return stages[stage]?.at((joined - 1 - stage) * TURNS_ALONE + Math.floor(left / joined));
  };
  return { length: Infinity, at };
}

/** What edits start from and use. */
export interface Material {
  samples: Buffer[];
  notable: Notable;
}

/** Draws and edited samples of one spec. Each is valid for the problem too, or gives way to a sample. */
export function stageInputs(
  space: SearchSpace,
  spec: NamedSpec,
  material: Material,
  isLast = false,
): Numbered<Candidate> {
  const { judge, problem, seed } = space;
  const { samples, notable } = material;
  const made = new Set<string>();
  let last: Promise<unknown> = Promise.resolve();
  const drawsOf = (spec: NamedSpec) =>
    inputsOf({ ...space, spec, problem: { ...problem, spec: spec.path } }, { hard: true });
  const known = samples.filter((sample) => validateInput(spec, sample).ok);
  if (known.length === 0) return drawsOf(spec);
  const small = known.filter(({ length }) => length <= MOST_EDITED_BYTES);
  const ifDrawable = (spec: NamedSpec, inputs: (spec: NamedSpec) => Numbered<Candidate>) =>
    isDrawable(spec, seed) ? inputs(spec) : null;
  const second = isLast
    ? ifDrawable(spec, (spec) => ofAnySize(spec, seed))
    : ifDrawable(withSmallValues(spec), drawsOf);
  // Edits take the third turn, and that of what cannot be drawn.
  const turns = [ifDrawable(spec, drawsOf), second, null];
  const largest = isLast && second && largestInputs(spec, seed);
  const at = (index: number): Candidate => {
    // A slow program gets few inputs, and every problem has a test at its limits.
    const drawn =
      largest && index === 0
        ? fixedInput(spec.path, () => largest(0, 1))
        : turns[index % turns.length]?.at(STRIDE * index);
    const make = async (cap?: number): Promise<Buffer> => {
      const random = new Random(seed, index);
      const sample = random.pick(small.length > 0 ? small : known);
      // One at a time, so that what counts as made before does not depend on the number of jobs.
      const making = last.then(async () => {
        let input =
          (await drawn?.make(cap).catch(unlessUnsatisfied)) ?? editedSample(spec, sample, notable, random);
        if (input.length > REPEATS.bytes) return input;
        for (let tries = 0; tries < REPEATS.tries && made.has(`${input}`); tries++)
          input = editedSample(spec, input, notable, random);
        made.add(`${input}`);
        return input;
      });
      last = making.catch(() => {});
      const input = await making;
      return (await isValid(judge, problem, input)) ? input : sample;
    };
    return { ...drawn, origin: spec.path, make, largest: make };
  };
  return { length: Infinity, at };
}

/** The usual draws are mostly tiny, as the narrower stages' are. These go through all scales evenly. */
function ofAnySize(spec: NamedSpec, seed: number): Numbered<Candidate> {
  const at = (index: number): Candidate => {
    const scale = ((index * SCALES.step) % SCALES.count) / (SCALES.count - 1);
    const make = async (cap = 1) => searchInput(spec, { seed, index, scale: scale * cap });
    return { origin: spec.path, scale, make, largest: make };
  };
  return { length: Infinity, at };
}

function withSmallValues(spec: NamedSpec): NamedSpec {
  const near = (min: number, max: number): [number, number] => {
    const middle = clamp(0, min, max);
    return [Math.max(min, middle - SMALL), Math.min(max, middle + SMALL)];
  };
  const run: Spec = (input) =>
    spec.run({
      ...input,
      int: (name, min, max) => input.int(name, ...near(min, max)),
      ints: (name, count, min, max, options) => input.ints(name, count, ...near(min, max), options),
    });
  return { ...spec, run };
}

function unlessUnsatisfied(error: unknown): undefined {
  if (!(error instanceof UnsatisfiedSpec)) throw error;
}
