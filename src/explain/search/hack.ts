// `grade --hack`: searches for valid inputs that break accepted submissions.
import { messageOf, UsageError } from "../../errors.js";
import { CachedOutcomes } from "../../judge/cached-outcomes.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import type { Judge } from "../../judge/judge.js";
import { BadReference, storedAnswer } from "../../judge/suite/reference.js";
import { suiteSeed } from "../../judge/suite/seed.js";
import { newTestMaker } from "../../judge/suite/test-maker.js";
import type { Suite, Test } from "../../judge/types.js";
import { isValid, searchSpecOf } from "../../judge/validity/is-valid.js";
import type { Problem } from "../../problem/problem.js";
import { type NamedSource, type Source, sourceKey } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { type Hash, readAll } from "../../store/data.js";
import { type ExplainContext, openContext } from "../context.js";
import { CLASS_BUDGET, exceedsLimit } from "../explain-failure.js";
import { shrinkFailure } from "../shrink-failure.js";
import { canRead, inferShrinkSpec, ownShrinkSpec } from "../shrink-spec.js";
import { inputSourceOf } from "./input-source.js";

/** The first three rounds of a search: each goes from the tiniest input to the largest. */
const INPUTS = 672;
/** The reference is given room, so that a busy machine does not pass for a broken reference. */
const TIME_FACTOR = 5;

/** Valid inputs, shrunk where they can be, each of which breaks one of the accepted submissions. */
export async function findHacks(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  accepted: Source[],
  onProgress: OnProgress,
): Promise<Buffer[]> {
  const { reference } = problem;
  if (!reference || (problem.generators.length === 0 && !(await searchSpecOf(problem)))) {
    onProgress({
      kind: "note",
      message:
        "--hack found nothing to try: it needs a reference, and an input.ts, a .ctd validator or a generator",
    });
    return [];
  }
  const sources = [...new Map(accepted.map((source) => [sourceKey(source), source])).values()];
  if (sources.length === 0) return [];
  const context = await openContext(judge, problem, suite);
  const tests = await freshTests(context, reference, onProgress);
  let done = 0;
  const hacks = await mapConcurrently(judge, sources, async (source) => {
    onProgress({ kind: "step", stage: "Hacking", done: done++, total: sources.length });
    return hackOf(context, tests, source).catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      onProgress({ kind: "note", message: `--hack had to skip a submission: ${messageOf(error)}` });
      return null;
    });
  });
  const known = new Set(suite.tests.map((test) => test.input.hash));
  return [...new Set(hacks)].flatMap((hash) => {
    const input = hash && !known.has(hash) && judge.store.blob(hash);
    return input ? [readAll(input)] : [];
  });
}

async function freshTests(
  context: ExplainContext,
  reference: NamedSource,
  onProgress: OnProgress,
): Promise<Test[]> {
  const { judge, problem, suite, spec } = context;
  const { limits } = suite.rules;
  const relaxed = { ...suite.rules, limits: { ...limits, timeMs: limits.timeMs * TIME_FACTOR } };
  const maker = await newTestMaker(problem);
  const inputs = inputSourceOf(judge, problem, spec, suiteSeed(problem) + 1);
  let unanswered: unknown;
  const tests = await mapConcurrently(judge, Array(INPUTS).keys(), async (index): Promise<Test[]> => {
    if (unanswered) return [];
    onProgress({ kind: "step", stage: "Preparing hacks", done: index, total: INPUTS });
    const input = judge.store.put(await inputs.input(index, 1));
    const draft = {
      name: `hack, from ${inputs.origin(index)}`,
      group: "hack",
      origin: "hack" as const,
      ...maker.on(input),
    };
    try {
      const { answer, cpuMs } = await storedAnswer(judge, relaxed, reference, draft);
      return (cpuMs ?? 0) > limits.timeMs ? [] : [{ ...draft, answer }];
    } catch (error) {
      if (!(error instanceof BadReference && spec && problem.spec === null)) throw error;
      unanswered ??= error;
      return [];
    }
  });
  if (unanswered) {
    // The script leaves out a promise that the reference relies on, and so may right submissions.
    const message = `--hack was not used, as ${spec?.path} may allow invalid inputs. ${messageOf(unanswered)}`;
    onProgress({ kind: "note", message });
    return [];
  }
  return tests.flat();
}

async function hackOf(context: ExplainContext, tests: Test[], source: Source): Promise<Hash | null> {
  const { judge, problem, suite } = context;
  const outcomes = await CachedOutcomes.open(judge, suite.rules, source);
  try {
    for (const test of tests) {
      const outcome = await outcomes.outcomeOn(test);
      if (outcome.verdict === "AC" || !(await isValid(judge, problem, test.input))) continue;
      if (exceedsLimit(outcome)) return test.input.hash;

      const key = await context.keyFor(`hack ${test.input.hash}`, source);
      const hack = await judge.store.memo([key], async () => {
        const start = {
          kind: "failed" as const,
          input: readAll(test.input),
          answer: readAll(test.answer),
          outcome,
        };
        const target =
          context.spec && canRead(context.spec, start.input)
            ? ownShrinkSpec(judge, problem, context.spec, suiteSeed(problem))
            : await inferShrinkSpec(judge, problem, start.input, []);
        const shrunk = target.validates
          ? await shrinkFailure(await context.pairFor(source, test), target, start, {
              ...CLASS_BUDGET,
              asReleased: true,
            })
          : null;
        return judge.store.put(shrunk && !shrunk.flaky ? shrunk.failure.input : start.input);
      });
      return hack.hash;
    }
    return null;
  } finally {
    outcomes.save();
  }
}
