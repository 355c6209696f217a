// Shrinks the failure that `stress` found, and says why it happens.

import { reasonOf } from "../../check/reason.js";
import { diagnose } from "../../explain/diagnose/diagnose.js";
import { measureGrowth } from "../../explain/diagnose/growth.js";
import type { Diagnosis } from "../../explain/explanation.js";
import { sampleGenerators } from "../../explain/search/generator-checks.js";
import type { Failure } from "../../explain/search/try-input.js";
import { type ShrinkBudget, type ShrinkResult, shrinkFailure } from "../../explain/shrink-failure.js";
import { canRead, inferShrinkSpec, ownShrinkSpec, type ShrinkSpec } from "../../explain/shrink-spec.js";
import { readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import { keepInput } from "./files.js";
import type { StressOptions } from "./options.js";
import { withQuickReference } from "./quick-reference.js";
import type { StressSetup } from "./set-up.js";
import { shrinkUnvalidated } from "./shrink-unvalidated.js";

const SHRINK_RUNS = 20_000;
const SHRINK_SECONDS = 30;
const SMALL_INPUTS = 100;
const RERUNS = 4;
const STORED_SAMPLES = 40;
const GENERATED_SAMPLES = 100;

/** Shrinks a failure and says why it happens. */
export async function shrinkAndDiagnose(
  setup: StressSetup,
  failure: Failure,
  options: StressOptions,
): Promise<{ shrunk: ShrinkResult; validated: boolean; diagnosis: Diagnosis | null }> {
  const { pair, spec, solution, reference, problem, onProgress } = setup;
  onProgress({ kind: "step", stage: "Shrinking" });
  const target = await shrinkSpecFor(setup, failure.input);
  // With --from there is no search for these two to bound.
  const bounds: Partial<StressOptions> = options.from === undefined ? {} : options;
  const budget: ShrinkBudget = {
    runs: bounds.runs ?? SHRINK_RUNS,
    ms: 1000 * (bounds.for ?? SHRINK_SECONDS),
    smallInputs: SMALL_INPUTS,
    reruns: RERUNS,
    onRun: (done, bytes) =>
      onProgress({ kind: "step", stage: "Shrinking", done, detail: `down to ${counted(bytes, "byte")}` }),
  };
  const quick = await withQuickReference(setup, failure.input);
  const hasOnlyGenerator = !target.validates && problem.generators.length > 0;
  const { shrunk, note } = hasOnlyGenerator
    ? await shrinkUnvalidated(quick, target, failure, budget, options)
    : { shrunk: await shrinkFailure(quick, target, failure, budget), note: null };
  for (const message of note ? [note] : notesOn(shrunk, setup, options))
    onProgress({ kind: "note", message });

  const referenceGrowth = (): ReturnType<typeof measureGrowth> =>
    spec && reference ? measureGrowth({ ...pair, program: reference.program }, spec) : Promise.resolve(null);
  const diagnosis = await diagnose(pair, solution, shrunk.failure, spec && { spec, referenceGrowth });
  const { input } = shrunk.failure;
  const isStored = problem.tests.some(
    (test) => test.input.size === input.length && readAll(test.input).equals(input),
  );
  return { shrunk, validated: target.validates || isStored, diagnosis };
}

async function shrinkSpecFor(
  { pair: { judge }, problem, spec, seed }: StressSetup,
  input: Buffer,
): Promise<ShrinkSpec> {
  if (spec && canRead(spec, input)) return ownShrinkSpec(judge, problem, spec, seed);
  const stored = problem.tests.toSorted((a, b) => a.input.size - b.input.size).slice(0, STORED_SAMPLES);
  const generated = await sampleGenerators(judge, problem.generators, seed, GENERATED_SAMPLES);
  return inferShrinkSpec(judge, problem, input, [...stored.map((test) => readAll(test.input)), ...generated]);
}

function* notesOn(
  { stoppedBecause, runs, referenceCrash }: ShrinkResult,
  { reference }: StressSetup,
  options: StressOptions,
): Generator<string> {
  if (stoppedBecause === "budget") {
    yield `The budget for shrinking ran out after ${counted(runs, "run")}, so this is the smallest input so far; --from shrinks it further`;
  }
  if (stoppedBecause === "layout") {
    yield "The input was not shrunk, since its layout could not be inferred; describe it in an input.ts and pass that as --input";
  }
  if (referenceCrash && reference) {
    const file = keepInput({ ...options, solution: reference.path }, referenceCrash.input, null);
    yield `${reference.path}: the reference ${reasonOf(referenceCrash)} on a valid input, met while shrinking: ${file}`;
  }
}
