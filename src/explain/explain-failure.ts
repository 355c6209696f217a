// Finds one failed submission's counterexample and diagnosis.

import { reasonOf } from "../check/reason.js";
import { type Judgement, type Outcome, secrecyOf, type Test } from "../judge/types.js";
import { specOf } from "../judge/validity/is-valid.js";
import { withinGroup } from "../problem/subtasks.js";
import { isRunnersOwn } from "../problem/test.js";
import type { Source } from "../program/source.js";
import { type Blob, readAll } from "../store/data.js";
import { type ExplainContext, testIdentity, validShrinkSpec } from "./context.js";
import { type Evidence, evidenceOf } from "./counterexample.js";
import { diagnose, isOnlySlow, isTiny } from "./diagnose/diagnose.js";
import type { Diagnosis } from "./explanation.js";
import { searchTests } from "./search/search.js";
import { type FailingInput, type ProgramPair, tryAgainst } from "./search/try-input.js";
import { revealsSecret } from "./secrecy.js";
import { type ShrinkBudget, type ShrinkResult, shrinkFailure, unshrunk } from "./shrink-failure.js";
import { hasOnlyDraft } from "./shrink-spec.js";

/** One submission's explanation, as it is cached. */
export interface Finding {
  counterexample: (Evidence & { input: Blob; answer: Blob }) | null;
  diagnosis: Diagnosis | null;
  /** A valid input on which the reference crashed meanwhile. */
  referenceCrash: { input: Blob; reason: string } | null;
}

export interface FailedSubmission {
  source: Source;
  results: Judgement["results"];
  failure: NonNullable<Judgement["failure"]>;
}

type Shrunk = ShrinkResult & { secret: boolean };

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

/**
 * Finds a failed submission's counterexample and diagnosis. `similar` is the finding for one that behaved just
 * like it in the suite: if that input breaks this one alike, there is nothing left to shrink.
 */
export async function explainFailure(
  context: ExplainContext,
  failed: FailedSubmission,
  similar: Finding | null,
) {
  const { verdict } = failed.failure.outcome;
  const names = new Set(failed.results.flatMap((result) => (result.verdict === verdict ? result.test : [])));
  const tests = context.suite.tests.filter(({ name }) => names.has(name)).map(testIdentity);
  const name = ["finding", verdict, tests, await context.keyOf(failed.source)];
  return context.judge.store.memo(name, () => find(context, failed, similar));
}

async function find(
  context: ExplainContext,
  failed: FailedSubmission,
  similar: Finding | null,
): Promise<Finding> {
  const { test, outcome } = await smallestFailure(context, failed);
  if (outcome.verdict === "CE") return { counterexample: null, diagnosis: null, referenceCrash: null };
  const pair = await context.pairFor(failed.source, test);
  const diagnosed = async (found: Shrunk): Promise<Finding> =>
    findingOf(context, found, await diagnose(pair, found.failure, context.baseline, found.secret));
  const alike =
    test.origin === "written" || isUnshrinkable(context, test.group)
      ? null
      : await trySimilar(pair, outcome, similar);
  if (alike) return diagnosed(alike);
  return context.withTexts(test, async (input, answer) => {
    const start: FailingInput = { kind: "failed", input, answer, outcome };
    if (outcome.verdict !== "TLE" || input.length <= LIMIT_BYTES.small)
      return diagnosed(await shrinkTest(context, pair, test, start));
    // A program that is only slow needs a large input. One that hangs may not.
    const whole = await diagnosed({ ...unshrunk(start), secret: secrecyOf(test) === "stored" });
    if (isOnlySlow(whole.diagnosis)) return whole;
    const found = await shrinkTest(context, pair, test, start);
    return isTiny(found.failure.input) ? diagnosed(found) : findingOf(context, found, whole.diagnosis);
  });
}

function findingOf(context: ExplainContext, shrunk: Shrunk, diagnosis: Diagnosis | null): Finding {
  const { store } = context.judge;
  const { failure, referenceCrash, secret } = shrunk;
  const isShown = !exceedsLimit(failure.outcome) || failure.input.length <= LIMIT_BYTES.shown;
  const evidence = evidenceOf(shrunk, { validated: !hasOnlyDraft(context), secret });
  return {
    counterexample: isShown
      ? { ...evidence, input: store.put(failure.input), answer: store.put(failure.answer) }
      : null,
    diagnosis,
    referenceCrash: referenceCrash && {
      input: store.put(referenceCrash.input),
      reason: reasonOf(referenceCrash),
    },
  };
}

/** Of the tests that fail with the submission's verdict, the smallest; where it can be shrunk, one that is no secret. */
async function smallestFailure(context: ExplainContext, { source, results, failure }: FailedSubmission) {
  const { judge, suite, spec } = context;
  const { verdict } = failure.outcome;
  const verdicts = new Map(results.map((result) => [result.test, result.verdict]));
  const rank = (test: Test): number =>
    (spec && test.origin === "written" ? 2 : 0) +
    (secrecyOf(test) === "stored" && (spec || test.origin === "written") ? 1 : 0);
  const size = (test: Test): number => (isRunnersOwn(test.given) ? 0 : test.input.size);
  // With no spec no small inputs can be generated, so the small tests that scoring skipped are used.
  const triesSkipped = !spec && !exceedsLimit(failure.outcome);
  // An input beyond the promises of the first subtask that fails would not show why that one does.
  const first = suite.tests.find(({ name }) => name === failure.test)?.group ?? "";
  const isKept = !!withinGroup(context.problem, first).subtask || isUnshrinkable(context, first);
  const tests = suite.tests
    .filter(({ group }) => group === first || !(isKept || isUnshrinkable(context, group)))
    .filter(({ name }) => (verdicts.get(name) ?? (triesSkipped && verdict)) === verdict)
    .sort((a, b) => rank(a) - rank(b) || size(a) - size(b));

  const judged = tests.find(({ name }) => name === failure.test);
  const smaller = judged ? tests.slice(0, tests.indexOf(judged)) : tests;
  const isAlike = (outcome: Outcome): boolean => outcome.verdict === verdict;
  const { found } = await searchTests({ judge, rules: suite.rules, source }, smaller, isAlike);
  const test = found?.item ?? judged;
  if (!test) throw new Error(`the suite has no test ${failure.test}`);
  return { test, outcome: found?.outcome ?? failure.outcome };
}

/** A group that has points of its own, for inputs with a promise that only its generators know. */
function isUnshrinkable({ problem }: ExplainContext, group: string): boolean {
  return problem.scoring !== "all-or-nothing" && !!withinGroup(problem, group).onlyGenerated;
}

async function trySimilar(pair: ProgramPair, outcome: Outcome, similar: Finding | null) {
  const known = similar?.counterexample;
  if (!known?.minimal || known.flaky || exceedsLimit(outcome)) return null;
  const tried = await tryAgainst(pair, readAll(known.input), known.answer);
  if (tried.kind !== "failed" || reasonOf(tried.outcome) !== known.reason) return null;
  return { ...unshrunk(tried), runs: 1, stoppedBecause: "minimal" as const, secret: known.secret };
}

async function shrinkTest(context: ExplainContext, pair: ProgramPair, test: Test, start: FailingInput) {
  const { input, outcome } = start;
  const isTooCostly =
    exceedsLimit(outcome) && (input.length > LIMIT_BYTES.shrunk || outcome.cause === "wall" || isTiny(input));
  const { reference, tests } = context.problem;
  const args = tests.find(({ name }) => name === test.name)?.validatorArgs;
  const mayShrink =
    reference && test.origin !== "written" && !isTooCostly && !isUnshrinkable(context, test.group);
  const problem = { ...withinGroup(context.problem, test.group), onlyGenerated: false };
  const spec = problem.subtask ? await specOf(problem) : context.spec;
  const target = mayShrink && (await validShrinkSpec({ ...context, problem, spec }, input, args));
  const budget = exceedsLimit(outcome) ? LIMIT_BUDGET : CLASS_BUDGET;
  const shrunk = target ? await shrinkFailure(pair, target, start, budget) : unshrunk(start);
  const isDerived = secrecyOf(test) === "stored" && !shrunk.fresh;
  const reveals = () => shrunk.failure === start || revealsSecret(shrunk.failure.input, input);
  return { ...shrunk, secret: isDerived && (context.mayResubmit ?? reveals()) };
}

export function exceedsLimit({ verdict }: Outcome): boolean {
  return verdict !== "WA" && verdict !== "RTE";
}
