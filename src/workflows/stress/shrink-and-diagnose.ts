// Shrinks the failure that `stress` found, and says why it happens.

import { reasonOf } from "../../check/reason.js";
import { diagnose } from "../../explain/diagnose/diagnose.js";
import { failingCase } from "../../explain/diagnose/failing-case.js";
import { measureGrowth } from "../../explain/diagnose/growth.js";
import { sampleGenerators } from "../../explain/search/generator-checks.js";
import { type ProgramPair, withTimeLimit } from "../../explain/search/try-input.js";
import { type ShrinkBudget, type ShrinkResult, shrinkFailure } from "../../explain/shrink-failure.js";
import { hasOnlyDraft, shrinkSpecFor } from "../../explain/shrink-spec.js";
import { answerWith } from "../../judge/suite/reference.js";
import { readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import type { Fault } from "./fault.js";
import { keepInput } from "./files.js";
import type { StressSetup } from "./set-up.js";
import { shrinkUnvalidated } from "./shrink-unvalidated.js";

const BUDGET: ShrinkBudget = { runs: 20_000, ms: 30_000, smallInputs: 100, reruns: 4 };
const SAMPLES = { stored: 40, generated: 100 };
const REFERENCE_TIME = { factor: 4, extraMs: 50 };

/** For the faults of one search, which share the generators' samples. */
export function shrinker(setup: StressSetup) {
  let samples: Promise<Buffer[]> | undefined;
  const generated = (): Promise<Buffer[]> => {
    samples ??= sampleGenerators(setup, SAMPLES.generated);
    return samples;
  };
  return (fault: Fault) => shrinkAndDiagnose(setup, fault, generated);
}

async function shrinkAndDiagnose(setup: StressSetup, fault: Fault, generated: () => Promise<Buffer[]>) {
  const { spec, problem, draft, onProgress } = setup;
  const { solution, pair, reference } = fault;
  const options = { ...setup.options, solution: solution.source.path };
  onProgress({ kind: "step", stage: "Shrinking" });
  const stored = problem.tests.map(({ input }) => input).sort((a, b) => a.size - b.size);
  const samplesOf = async () => [
    ...stored.slice(0, SAMPLES.stored).map((input) => readAll(input)),
    ...(await generated()),
  ];
  const { target, failure } = draft
    ? await draft.toShrink(pair, fault.failure)
    : { target: await shrinkSpecFor(setup, fault.failure.input, samplesOf), failure: fault.failure };
  // With --from there is no search for these two to bound.
  const { runs = BUDGET.runs, for: seconds = BUDGET.ms / 1000 } = options.from === undefined ? {} : options;
  const onRun: ShrinkBudget["onRun"] = (done, bytes) =>
    onProgress({ kind: "step", stage: "Shrinking", done, detail: `down to ${counted(bytes, "byte")}` });
  const budget = { ...BUDGET, runs, ms: 1000 * seconds, onRun };
  const quick = reference?.answer ? pair : await withQuickReference({ ...fault, failure });
  const hasOnlyGenerator = !target.validates && problem.generators.length > 0;
  const { shrunk, note } = hasOnlyGenerator
    ? await shrinkUnvalidated(quick, target, failure, budget, options)
    : { shrunk: await shrinkFailure(quick, target, failure, budget), note: null };
  const about = setup.solutions.length > 1 ? `${options.solution}: ` : "";
  for (const message of note ? [note] : notesOn(shrunk, setup)) setup.note(about + message);

  const referenceGrowth = async () => spec && reference && measureGrowth({ ...pair, ...reference }, spec);
  const diagnosis =
    "sides" in fault ? null : await diagnose(pair, shrunk.failure, spec && { spec, referenceGrowth });
  const { input } = shrunk.failure;
  const isStored = stored.some((other) => other.size === input.length && readAll(other).equals(input));
  const validated = (target.validates && !hasOnlyDraft(setup)) || isStored;
  const beyond = !validated && draft?.beyondSamples(input);
  if (beyond)
    setup.note(
      `${about}The input breaks a range or promise that all samples keep (${beyond}); check that the problem allows it`,
    );
  return {
    shrunk,
    validated,
    diagnosis,
    failingCase: await failingCase(pair, shrunk.failure, spec, [failure.input]),
  };
}

/**
 * The pair to shrink with: its reference gets only a few times as long as it needed for the failing input.
 * Candidates are smaller, so on one that takes longer it hangs, and must not cost a whole time limit.
 */
async function withQuickReference({ pair, reference, failure }: Fault): Promise<ProgramPair> {
  // An interactor's answer is more than one run of the reference.
  const given =
    reference && pair.rules.checking.kind !== "interactor" ? await pair.answer(failure.input) : null;
  if (!reference || given?.kind !== "answer" || given.cpuMs === null) return pair;
  const timeMs = Math.ceil(REFERENCE_TIME.factor * given.cpuMs + REFERENCE_TIME.extraMs);
  const quick = { ...withTimeLimit(pair, timeMs), ...reference };
  return { ...pair, answer: (candidate) => answerWith({ ...quick, test: pair.maker.on(candidate) }) };
}

function* notesOn(
  { stoppedBecause, runs, referenceCrash }: ShrinkResult,
  { reference, options, draft, problem }: StressSetup,
) {
  if (stoppedBecause === "budget") {
    yield `The budget for shrinking ran out after ${counted(runs, "run")}, so this is the smallest input so far; --from shrinks it further`;
  }
  if (problem.onlyGenerated) {
    yield "The input was not shrunk, since only the group's generators know what its inputs promise";
  } else if (stoppedBecause === "layout") {
    yield "The input was not shrunk, since its layout could not be inferred; describe it in an input.ts and pass that as --input";
  }
  if (referenceCrash && reference && !draft) {
    const file = keepInput({ ...options, solution: reference.source.path }, referenceCrash.input);
    yield `${reference.source.path}: the reference ${reasonOf(referenceCrash)} on a valid input, met while shrinking: ${file}`;
  }
}
