// Finds one failed submission's counterexample and diagnosis.

import { reasonOf } from "../check/reason.js";
import { CachedOutcomes } from "../judge/cached-outcomes.js";
import { suiteSeed } from "../judge/suite/seed.js";
import { type Judgement, type Outcome, secrecyOf, type Test } from "../judge/types.js";
import type { Source } from "../program/source.js";
import { type Hash, readAll } from "../store/data.js";
import type { Store } from "../store/store.js";
import type { ExplainContext } from "./context.js";
import { type Evidence, evidenceOf } from "./counterexample.js";
import { diagnose, isOnlySlow, isTiny } from "./diagnose/diagnose.js";
import type { Diagnosis } from "./explanation.js";
import { type Failure, type ProgramPair, tryAgainst } from "./search/try-input.js";
import { revealsSecret } from "./secrecy.js";
import { type ShrinkBudget, type ShrinkResult, shrinkFailure } from "./shrink-failure.js";
import { canRead, inferShrinkSpec, ownShrinkSpec, type ShrinkSpec } from "./shrink-spec.js";

/** One submission's explanation, as it is cached. */
export interface Finding {
  counterexample: (Evidence & { input: Hash; answer: Hash }) | null;
  diagnosis: Diagnosis | null;
  /** A valid input on which the reference crashed meanwhile. */
  referenceCrash: { input: Hash; reason: string } | null;
}

export interface FailedSubmission {
  source: Source;
  results: Judgement["results"];
  failure: NonNullable<Judgement["failure"]>;
}

interface Shrunk {
  shrunk: ShrinkResult;
  secret: boolean;
}

export const CLASS_BUDGET: ShrinkBudget = {
  runs: 1000,
  cpuMs: 10_000,
  ms: 120_000,
  smallInputs: 24,
  reruns: 1,
};
/** Each run that exceeds a limit is slow, so such a failure is shrunk only briefly. */
const LIMIT_BUDGET: ShrinkBudget = { runs: 60, cpuMs: 1500, ms: 20_000, smallInputs: 8, reruns: 0 };
/** For such a failure: an input that is shrunk at once, the largest that is shown, and the largest that is shrunk. */
const LIMIT_BYTES = { small: 200, shown: 64 * 1024, shrunk: 2 ** 20 };
/** The record of a larger input would take hundreds of MiB, so only small inputs are tried in its place. */
const MAX_SHRUNK_BYTES = 16 * 2 ** 20;
const MAX_SAMPLE_BYTES = 2 ** 20;
const SAMPLES = 12;

/**
 * Finds a failed submission's counterexample and diagnosis. `similar` is the finding for one that behaved just
 * like it in the suite: if that input breaks this one alike, there is nothing left to shrink.
 */
export async function explainFailure(
  context: ExplainContext,
  failed: FailedSubmission,
  similar: Finding | null,
): Promise<Finding> {
  const { store } = context.judge;
  const { test, outcome } = await smallestFailure(context, failed);
  if (outcome.verdict === "CE") return { counterexample: null, diagnosis: null, referenceCrash: null };
  const pair = await context.pairFor(failed.source, test);
  const diagnosed = async (found: Shrunk): Promise<Finding> => {
    const { shrunk, secret } = found;
    return findingOf(
      store,
      found,
      await diagnose(pair, failed.source, shrunk.failure, context.baseline, secret),
    );
  };
  const alike = test.origin === "written" ? null : await trySimilar(pair, outcome, similar);
  if (alike) return diagnosed(alike);
  return context.withTexts(test, async (input, answer) => {
    const start: Failure = { kind: "failed", input, answer, outcome };
    if (outcome.verdict !== "TLE" || input.length <= LIMIT_BYTES.small)
      return diagnosed(await shrinkTest(context, pair, test, start));
    // A program that is only slow needs a large input. One that hangs may not.
    const whole = await diagnosed({ shrunk: unshrunk(start), secret: secrecyOf(test) === "stored" });
    if (isOnlySlow(whole.diagnosis)) return whole;
    const found = await shrinkTest(context, pair, test, start);
    return isTiny(found.shrunk.failure.input) ? diagnosed(found) : findingOf(store, found, whole.diagnosis);
  });
}

function findingOf(store: Store, { shrunk, secret }: Shrunk, diagnosis: Diagnosis | null): Finding {
  const { failure, referenceCrash } = shrunk;
  const isShown = !exceedsLimit(failure.outcome) || failure.input.length <= LIMIT_BYTES.shown;
  const evidence = evidenceOf(shrunk, { validated: true, secret });
  return {
    counterexample: isShown
      ? { ...evidence, input: store.put(failure.input).hash, answer: store.put(failure.answer).hash }
      : null,
    diagnosis,
    referenceCrash: referenceCrash && {
      input: store.put(referenceCrash.input).hash,
      reason: reasonOf(referenceCrash),
    },
  };
}

/** Of the tests that fail with the submission's verdict, the smallest; where it can be shrunk, one that is no secret. */
async function smallestFailure(
  context: ExplainContext,
  { source, results, failure }: FailedSubmission,
): Promise<{ test: Test; outcome: Outcome }> {
  const { judge, suite, spec } = context;
  const { verdict } = failure.outcome;
  const verdicts = new Map(results.map((result) => [result.test, result.verdict]));
  const rank = (test: Test): number =>
    (spec && test.origin === "written" ? 2 : 0) +
    (secrecyOf(test) === "stored" && (spec || test.origin === "written") ? 1 : 0);
  // A unit test's input is only its name.
  const size = (test: Test): number => (test.given.kind === "unit" ? 0 : test.input.size);
  // With no spec no small inputs can be generated, so the small tests that scoring skipped are used.
  const triesSkipped = !spec && !exceedsLimit(failure.outcome);
  const tests = suite.tests
    .filter(({ name }) => (verdicts.get(name) ?? (triesSkipped && verdict)) === verdict)
    .sort((a, b) => rank(a) - rank(b) || size(a) - size(b));

  const outcomes = await CachedOutcomes.open(judge, suite.rules, source);
  try {
    for (const test of tests) {
      const outcome = test.name === failure.test ? failure.outcome : await outcomes.outcomeOn(test);
      if (outcome.verdict === verdict) return { test, outcome };
    }
  } finally {
    outcomes.save();
  }
  throw new Error(`the suite has no test ${failure.test}`);
}

async function trySimilar(
  pair: ProgramPair,
  outcome: Outcome,
  similar: Finding | null,
): Promise<Shrunk | null> {
  const known = similar?.counterexample;
  if (!known?.minimal || known.flaky || exceedsLimit(outcome)) return null;
  const [input, answer] = [pair.judge.store.blob(known.input), pair.judge.store.blob(known.answer)];
  const tried = input && answer && (await tryAgainst(pair, readAll(input), answer));
  if (tried?.kind !== "failed" || reasonOf(tried.outcome) !== known.reason) return null;
  return { shrunk: { ...unshrunk(tried), runs: 1, stoppedBecause: "minimal" }, secret: known.secret };
}

async function shrinkTest(
  context: ExplainContext,
  pair: ProgramPair,
  test: Test,
  start: Failure,
): Promise<Shrunk> {
  const { input, outcome } = start;
  const isTooCostly =
    exceedsLimit(outcome) && (input.length > LIMIT_BYTES.shrunk || outcome.cause === "wall" || isTiny(input));
  const target = isTooCostly ? null : await shrinkSpecFor(context, test, input);
  const budget = exceedsLimit(outcome) ? LIMIT_BUDGET : CLASS_BUDGET;
  const shrunk = target ? await shrinkFailure(pair, target, start, budget) : unshrunk(start);
  const isDerived = secrecyOf(test) === "stored" && !shrunk.fresh;
  return {
    shrunk,
    secret: isDerived && (shrunk.failure === start || revealsSecret(shrunk.failure.input, input)),
  };
}

/** Null when no shrunk input could be validated: a student is never shown one that may be invalid. */
async function shrinkSpecFor(
  { judge, problem, suite, spec }: ExplainContext,
  test: Test,
  input: Buffer,
): Promise<ShrinkSpec | null> {
  if (!problem.reference || test.origin === "written") return null;
  const args = problem.tests.find(({ name }) => name === test.name)?.validatorArgs;
  const own = spec && ownShrinkSpec(judge, problem, spec, suiteSeed(problem), args);
  if (input.length > MAX_SHRUNK_BYTES) return own && { ...own, spec: null };
  if (spec && canRead(spec, input)) return own;
  if (!spec && problem.validators.length === 0) return null;
  const smallest = suite.tests.toSorted((a, b) => a.input.size - b.input.size).slice(0, SAMPLES);
  const target = await inferShrinkSpec(
    judge,
    problem,
    input,
    smallest.flatMap((other) => (other.input.size > MAX_SAMPLE_BYTES ? [] : readAll(other.input))),
    args,
  );
  // The samples may be secret tests, and have been tried already.
  return target.validates ? { ...target, smallInputs: () => [] } : null;
}

function unshrunk(failure: Failure): ShrinkResult {
  return { failure, runs: 0, stoppedBecause: "layout", fresh: false, flaky: false, referenceCrash: null };
}

export function exceedsLimit({ verdict }: Outcome): boolean {
  return verdict !== "WA" && verdict !== "RTE";
}
