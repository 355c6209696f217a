// What the searches on one suite share: the spec, the built reference, its answers and the cache keys.

import { cached } from "../cached.js";
import { buildSubmission } from "../judge/build.js";
import { judgingKey } from "../judge/checking.js";
import { type Prepared, suiteSeed } from "../judge/suite/preparing.js";
import { type Answer, answerWith, buildReference } from "../judge/suite/reference.js";
import { makerLike, makerOf, newTestMaker, type TestMaker } from "../judge/suite/test-maker.js";
import { unpromptedAnswer } from "../judge/suite/unprompted.js";
import type { Suite, Test } from "../judge/types.js";
import { searchSpecOf } from "../judge/validity/is-valid.js";
import { validatorsKey } from "../judge/validity/validators.js";
import type { ValidatorArgs } from "../problem/problem.js";
import { subtasksOf } from "../problem/subtasks.js";
import { testKey } from "../problem/test.js";
import type { Program } from "../program/program.js";
import { type Source, sourceKey } from "../program/source.js";
import { type Hash, hashData, keyOf, readAll, sizeOf } from "../store/data.js";
import type { Baseline } from "./diagnose/diagnose.js";
import type { Growth } from "./diagnose/fit.js";
import { measureGrowth } from "./diagnose/growth.js";
import type { SearchSpace } from "./search/inputs.js";
import type { ProgramPair, Solution } from "./search/try-input.js";
import { ownShrinkSpec, shrinkSpecFor } from "./shrink-spec.js";

/** For explaining a class's failures, for `--hack` and for mutants. */
export interface ExplainContext extends SearchSpace {
  suite: Suite;
  mayResubmit?: true;
  baseline: Baseline | null;
  /** All that decides the result of a search on this submission, for the cache. */
  keyOf(source: Source): Promise<unknown>;
  /** For this test and, unless it is a written one, for inputs like it. With none, for new tests. */
  pairFor(source: Source, test?: Test): Promise<ProgramPair>;
  /** Lends a test's input and answer. Large ones are lent to one submission at a time. */
  withTexts<Result>(test: Test, work: (input: Buffer, answer: Buffer) => Promise<Result>): Promise<Result>;
}

/** Small inputs come up again and again as a class's failures shrink. */
const SHARED_BYTES = 2048;
const MAX_SHARED_ANSWERS = 10_000;
const LARGE_BYTES = 4 * 2 ** 20;
/** The record of a larger input would take hundreds of MiB, so only small inputs are tried in its place. */
const MAX_SHRUNK_BYTES = 16 * 2 ** 20;
const MAX_SAMPLE_BYTES = 2 ** 20;
const SAMPLES = 12;

export async function openContext(prepared: Prepared): Promise<ExplainContext> {
  const { judge, problem, suite, onProgress, mayResubmit } = prepared;
  const { rules } = suite;
  const { reference } = problem;
  const spec = await searchSpecOf(problem);
  const key = keyOf(
    [rules.limits.timeMs, judge.sandbox.isolation.level],
    // With no input.ts, any test may be tried or serve to infer the layout.
    spec && !spec.validate ? null : suite.tests.map(testIdentity),
    [spec?.key, !!spec?.isDraft, problem.seed, reference && sourceKey(reference)],
    subtasksOf(problem).map((name) => [name, problem.groups[name]?.max]),
    [problem.scoring, problem.generators.map(({ group }) => group)],
    [validatorsKey(problem), mayResubmit],
  );
  const newTests = await newTestMaker(problem);
  let built: Promise<Program> | undefined;
  const byReference = async (maker: TestMaker): Promise<Solution> => {
    if (!reference) throw new Error("there is no reference");
    built ??= buildReference({ judge, rules, source: reference }, newTests.given);
    return { judge, rules, source: reference, program: await built, maker };
  };
  const hasPrompts = reference && suite.tests.some((test) => test.unprompted);
  let growth: Promise<Growth | null> | undefined;
  const shared = answerSharer();

  return {
    ...{ judge, problem, suite, onProgress, mayResubmit, spec, seed: suiteSeed(problem) },
    baseline: spec && {
      spec,
      async referenceGrowth() {
        if (reference) growth ??= byReference(newTests).then((solution) => measureGrowth(solution, spec));
        return growth ?? null;
      },
    },
    withTexts: textLender(),
    keyOf: async (source) => [key, await judgingKey(judge, rules, source)],
    async pairFor(source, test) {
      const like = test && (test.origin === "written" ? makerOf(test) : await makerLike(problem, test));
      const maker = like ?? newTests;
      const form = keyOf(maker.given, test?.expected);
      const build = await buildSubmission(judge, rules, source, maker.given);
      if (build.kind !== "built") throw new Error(build.summary);
      const playOf = async (input: Buffer) => ({ ...(await byReference(maker)), test: maker.on(input) });
      return {
        ...{ judge, rules, source, program: build.program, maker },
        answer: (input) => shared(input, form, () => playOf(input).then(answerWith)),
        unprompted: hasPrompts ? (input) => playOf(input).then(unpromptedAnswer) : undefined,
      };
    },
  };
}

/** Null when no shrunk input could be validated: one that may be invalid is never shown or stored. */
export async function validShrinkSpec(context: ExplainContext, input: Buffer, args?: ValidatorArgs) {
  const { problem, spec } = context;
  if (input.length > MAX_SHRUNK_BYTES) return spec && { ...ownShrinkSpec(context, spec, args), spec: null };
  if (!spec && problem.validators.length === 0) return null;
  const target = await shrinkSpecFor(context, input, async () => samplesOf(context.suite), args);
  if (!target.validates) return null;
  // The samples may be secret tests, and have been tried already.
  return spec && target.spec === spec ? target : { ...target, smallInputs: () => [] };
}

/** The smallest inputs, to infer a layout from. */
export function samplesOf({ tests }: Suite): Buffer[] {
  return tests
    .filter(({ origin, input }) => origin !== "written" && input.size <= MAX_SAMPLE_BYTES)
    .sort((a, b) => a.input.size - b.input.size)
    .slice(0, SAMPLES)
    .map(({ input }) => readAll(input));
}

function textLender(): ExplainContext["withTexts"] {
  let turn: Promise<unknown> = Promise.resolve();
  // The next submission often fails the same test, and a second copy would stay until it is collected.
  let last: { test: Test; input: Buffer; answer: Buffer } | undefined;
  return (test, work) => {
    if (test.input.size + test.answer.size < LARGE_BYTES)
      return work(readAll(test.input), readAll(test.answer));
    const result = turn.then(() => {
      if (last?.test !== test) last = { test, input: readAll(test.input), answer: readAll(test.answer) };
      return work(last.input, last.answer);
    });
    turn = result.catch(() => null);
    return result;
  };
}

export function testIdentity(test: Test): unknown {
  return [test.name, test.origin, testKey(test)];
}

/** Computes the answer to a small input once for each form of test. */
function answerSharer() {
  const answers = new Map<Hash, Promise<Answer>>();
  return async (input: Buffer, form: Hash, compute: () => Promise<Answer>): Promise<Answer> => {
    if (input.length > SHARED_BYTES) return compute();
    if (answers.size >= MAX_SHARED_ANSWERS) answers.clear();
    const key = keyOf(hashData(input), form);
    const answer = await cached(answers, key, compute);
    if (answer.kind === "answer" && sizeOf(answer.answer) > SHARED_BYTES) answers.delete(key);
    return answer;
  };
}
