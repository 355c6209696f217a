// Turns a problem into a suite: every test with its answer, in groups, under settled limits.

import { ignoreJudgeError, UsageError } from "../../errors.js";
import { testOrder } from "../../problem/group.js";
import type { Problem } from "../../problem/problem.js";
import type { OnProgress } from "../../progress.js";
import { seconds } from "../../text.js";
import { buildChecking } from "../checking.js";
import { checkCode, withTestedCode } from "../code-rules.js";
import { mapConcurrently } from "../concurrency.js";
import type { Judge } from "../judge.js";
import type { Rules, Suite, Test, TestOrigin } from "../types.js";
import { answerFor, tryReference } from "./answers.js";
import { withSettledResults } from "./call-results.js";
import { arrangeGroups } from "./groups.js";
import { note, referenceRules, rulesOf, withRoomFor } from "./preparing.js";
import { testInputs } from "./test-inputs.js";
import { newTestMaker } from "./test-maker.js";
import { inferTimeLimit } from "./time-limit.js";
import { withUnprompted } from "./unprompted.js";
import { comparisonWarnings, suiteWarnings } from "./warnings.js";

/**
 * Gathers and generates the tests, gives each an answer that can be trusted, and settles the limits. Without
 * `confirm`, the caller must judge the reference on it.
 */
export async function prepareSuite(
  judge: Judge,
  problem: Problem,
  onProgress: OnProgress,
  { confirm = true }: { confirm?: boolean } = {},
): Promise<Suite> {
  const preparing = { judge, problem, onProgress };
  const { checking, reference } = problem;
  // A checker that we cannot build or run is our failure, which each submission's row then reports.
  await buildChecking(judge, checking).catch(ignoreJudgeError);

  let done = 0;
  // On the problem's scale: a language with a time factor is allowed that many times more.
  let slowestMs = 0;
  const uncheckedBy = new Map<string, string[]>();
  const timeFactor = (reference && judge.builder.languages[reference.language]?.timeFactor) ?? 1;
  onProgress({ kind: "step", stage: "Preparing tests" });
  const tests = await mapConcurrently(judge, testInputs(preparing), async (test): Promise<Test> => {
    const { answer, cpuMs, unchecked } = await answerFor(judge, problem, test);
    if (unchecked?.length) uncheckedBy.set(test.name, unchecked);
    slowestMs = Math.max(slowestMs, (cpuMs ?? 0) / timeFactor);
    onProgress({ kind: "step", stage: "Preparing tests", done: ++done, detail: test.name });
    return { ...test, answer };
  });
  if (tests.length === 0) {
    throw new UsageError(
      `${problem.folder}: has no tests; add a tests.yaml, X.in and X.ans files, or an input.ts and a reference`,
    );
  }

  for (const message of comparisonWarnings(checking, tests)) note(preparing, message);

  const forReference = referenceRules(problem, roomFor(tests));
  if (confirm) slowestMs = Math.max(slowestMs, await tryReference(preparing, forReference, tests));
  const timeMs = problem.timeLimitMs ?? (await inferTimeLimit(preparing, forReference, tests));
  if (slowestMs > timeMs) {
    const message = `${reference?.path}: the reference itself takes ${seconds(slowestMs * timeFactor)}, over the limit of ${seconds(timeMs * timeFactor)}`;
    note(preparing, message);
  }
  const settled = await asReferenceShows(judge, problem, tests);
  const suite = await arrange(judge, problem, rulesOf(problem, timeMs), settled);
  for (const broken of reference ? (await checkCode(judge, suite.rules, reference)).broken : []) {
    const message = `${reference?.path}: the reference breaks a rule, so it would earn nothing as a submission. ${broken}`;
    note(preparing, message);
  }
  const unchecked = suite.tests.flatMap(({ name }) => uncheckedBy.get(name) ?? []);
  for (const message of suiteWarnings(problem, suite, unchecked)) note(preparing, message);
  return suite;
}

/** The suite with more inputs, answered by the reference. */
export async function addTests(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  added: { name: string; group: string; origin: TestOrigin; input: Buffer }[],
): Promise<Suite> {
  const maker = await newTestMaker(problem);
  const tests = await mapConcurrently(judge, added, async (test): Promise<Test> => {
    const draft = { ...test, ...maker.on(judge.store.put(test.input)) };
    return { ...draft, answer: (await answerFor(judge, problem, draft)).answer };
  });
  const settled = await asReferenceShows(judge, problem, tests);
  return arrange(judge, problem, suite.rules, [...suite.tests, ...settled]);
}

/** The reference's runs show what an answer leaves open: which text is a prompt, and which kind of value is meant. */
async function asReferenceShows(judge: Judge, problem: Problem, tests: Test[]): Promise<Test[]> {
  const source = problem.reference;
  const reference = source && { judge, rules: referenceRules(problem, roomFor(tests)), source };
  const shown = reference && (await withUnprompted(reference, tests).catch(ignoreJudgeError));
  return withSettledResults(judge, reference, shown ?? tests);
}

/** No right output may be an OLE. */
function roomFor(tests: Test[]): number {
  return tests.reduce((most, { answer }) => Math.max(most, 2 * answer.size), 0);
}

async function arrange({ builder }: Judge, problem: Problem, rules: Rules, tests: Test[]): Promise<Suite> {
  const added = tests.filter(({ origin }) => origin === "generated" || origin === "hack");
  const root = arrangeGroups(problem, added);
  const byName = new Map(tests.map((test) => [test.name, test]));
  const ordered = testOrder(root).flatMap((name) => byName.get(name) ?? []);
  const roomy = withRoomFor(roomFor(tests), rules);
  const tested = await withTestedCode(roomy, tests, builder.languages, problem.reference?.language);
  return { rules: tested, root, tests: ordered };
}
