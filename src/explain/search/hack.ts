// `grade --hack`: searches for valid inputs that break accepted submissions.

import { messageOf, UsageError } from "../../errors.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import { note, type Prepared } from "../../judge/suite/preparing.js";
import { BadReference, storedAnswer } from "../../judge/suite/reference.js";
import { newTestMaker } from "../../judge/suite/test-maker.js";
import type { Test } from "../../judge/types.js";
import { isValid, searchSpecOf } from "../../judge/validity/is-valid.js";
import { type NamedSource, type Source, sourceKey } from "../../program/source.js";
import { type Blob, readAll } from "../../store/data.js";
import { type ExplainContext, openContext, validShrinkSpec } from "../context.js";
import { CLASS_BUDGET, exceedsLimit } from "../explain-failure.js";
import { shrinkFailure } from "../shrink-failure.js";
import { type Candidate, inputsOf } from "./inputs.js";
import { searchTests } from "./search.js";
import { failingInput } from "./try-input.js";

/** The first three rounds of a search: each goes from the tiniest input to the largest. */
const INPUTS = 672;
/** The reference is given room, so that a busy machine does not pass for a broken reference. */
const TIME_FACTOR = 5;

/** Valid inputs, shrunk where they can be, each of which breaks one of the accepted submissions. */
export async function findHacks(prepared: Prepared, accepted: Source[]): Promise<Buffer[]> {
  const { judge, problem, suite, onProgress } = prepared;
  const { reference } = problem;
  if (!reference || (problem.generators.length === 0 && !(await searchSpecOf(problem)))) {
    const needs = "a reference, and an input.ts, a .ctd validator or a generator";
    note(prepared, `--hack found nothing to try: it needs ${needs}`);
    return [];
  }
  const sources = [...new Map(accepted.map((source) => [sourceKey(source), source])).values()];
  if (sources.length === 0) return [];
  const context = await openContext(prepared);
  const tests = await freshTests(context, reference);
  let done = 0;
  const hacks = await mapConcurrently(judge, sources, async (source) => {
    onProgress({ kind: "step", stage: "Hacking", done: done++, total: sources.length });
    return hackOf(context, tests, source).catch((error: unknown) => {
      if (error instanceof UsageError) throw error;
      note(prepared, `--hack had to skip a submission: ${messageOf(error)}`);
      return null;
    });
  });
  const known = new Set(suite.tests.map((test) => test.input.hash));
  return hacks.flatMap((hack) => (hack && known.size < known.add(hack.hash).size ? readAll(hack) : []));
}

async function freshTests(context: ExplainContext, reference: NamedSource): Promise<Test[]> {
  const { judge, problem, suite, spec, onProgress } = context;
  const { limits } = suite.rules;
  const relaxed = { ...suite.rules, limits: { ...limits, timeMs: limits.timeMs * TIME_FACTOR } };
  const maker = await newTestMaker(problem);
  const inputs = inputsOf({ ...context, seed: context.seed + 1 });
  let unanswered: unknown;
  const tests = await mapConcurrently(judge, Array(INPUTS).keys(), async (index): Promise<Test[]> => {
    if (unanswered) return [];
    onProgress({ kind: "step", stage: "Preparing hacks", done: index, total: INPUTS });
    const candidate = inputs.at(index) as Candidate;
    const input = judge.store.put(await candidate.make());
    const name = `hack, from ${candidate.origin}`;
    const draft = { name, group: "hack", origin: "hack" as const, ...maker.on(input) };
    try {
      const { answer, cpuMs } = await storedAnswer({ judge, rules: relaxed, source: reference }, draft);
      return (cpuMs ?? 0) > limits.timeMs ? [] : [{ ...draft, answer }];
    } catch (error) {
      if (!(error instanceof BadReference && spec && problem.spec === null)) throw error;
      unanswered ??= error;
      return [];
    }
  });
  if (!unanswered) return tests.flat();
  // The script leaves out a promise that the reference relies on, and so may right submissions.
  note(context, `--hack was not used, as ${spec?.path} may allow invalid inputs. ${messageOf(unanswered)}`);
  return [];
}

async function hackOf(context: ExplainContext, tests: Test[], source: Source): Promise<Blob | null> {
  const { judge, problem, suite } = context;
  const { found } = await searchTests(
    { judge, rules: suite.rules, source },
    tests,
    ({ verdict }, { input }) => verdict !== "AC" && isValid(judge, problem, input),
  );
  if (!found || exceedsLimit(found.outcome)) return found?.item.input ?? null;
  const { item: test, outcome } = found;
  return judge.store.memo(["hack", test.input.hash, await context.keyOf(source)], async () => {
    const start = failingInput(test, outcome);
    const [pair, target] = [await context.pairFor(source, test), await validShrinkSpec(context, start.input)];
    const { failure, flaky } = await shrinkFailure(pair, target, start, CLASS_BUDGET);
    return flaky ? test.input : judge.store.put(failure.input);
  });
}
