// Gives each test its answer, and judges the reference against those answers.

import { reasonOf } from "../../check/reason.js";
import { JudgeError, UsageError } from "../../errors.js";
import type { Problem } from "../../problem/problem.js";
import type { Blob } from "../../store/data.js";
import { CompileError } from "../cached-outcomes.js";
import { mapConcurrently } from "../concurrency.js";
import { graderFor } from "../graders/graders.js";
import type { Judge } from "../judge.js";
import { ownProgram } from "../problem-programs.js";
import type { Rules, Test } from "../types.js";
import { note, type Preparing, referenceRules } from "./preparing.js";
import { type Found, referenceFailure, referenceOutcomes, storedAnswer } from "./reference.js";

export type TestInput = Omit<Test, "answer"> & { answer?: Blob | null };

const LONGEST_ANSWER_BYTES = 512 * 2 ** 20;

/** The stored answer, or else the one that the reference gives. */
export async function answerFor(judge: Judge, problem: Problem, test: TestInput): Promise<Found<Blob>> {
  if (test.answer) return { answer: test.answer, cpuMs: 0 };
  if (problem.reference) {
    const rules = referenceRules(problem, LONGEST_ANSWER_BYTES);
    return storedAnswer({ judge, rules, source: problem.reference }, test).catch((error: unknown) => {
      if (!(error instanceof JudgeError)) throw error;
      throw new UsageError(`${problem.reference?.path}: no answer to test ${test.name}: ${error.message}`);
    });
  }
  if (!graderFor(problem.checking, test).answer)
    return { answer: judge.store.put(Buffer.alloc(0)), cpuMs: null };
  throw new UsageError(
    `${problem.folder}: test ${test.name} has no answer, and there is no reference to give one; name one with --ref, or put it in submissions/accepted/`,
  );
}

/** Those of the tests for which the problem stores no answer. */
export function answeredByReference(problem: Problem, tests: Test[]): Test[] {
  const stored = new Set(problem.tests.flatMap(({ name, answer }) => (answer ? name : [])));
  return tests.filter(({ name }) => !stored.has(name));
}

/** Judges the reference as a hand-in, and stops the job if it fails a test. Returns its slowest run. */
export async function tryReference(preparing: Preparing, rules: Rules, tests: Test[]): Promise<number> {
  const { judge, problem, onProgress } = preparing;
  const { reference } = problem;
  if (!reference) return 0;
  const own = new Set(answeredByReference(problem, tests));
  try {
    const outcomes = await referenceOutcomes({ judge, rules, source: reference });
    const times = await mapConcurrently(judge, tests, async (test, done) => {
      onProgress({ kind: "step", stage: "Trying the reference", done, total: tests.length });
      const outcome = await outcomes.outcomeOn(test);
      if (outcome.verdict === "AC") return outcomes.neededMs(test);
      if (outcome.verdict === "WA" && own.has(test)) {
        throw new UsageError(
          `${reference.path}: as a hand-in, the reference fails test ${test.name}, whose answer it gave itself: ${reasonOf(outcome)}. If its result depends on chance, the time or an address, make it the same on every run, or accept any right result with a checker`,
        );
      }
      throw new UsageError(
        `${referenceFailure(reference, test.name, outcome)}. Fix the one that is wrong, or name another reference with --ref`,
      );
    });
    outcomes.save();
    return times.reduce((slowest, time) => Math.max(slowest, time), 0);
  } catch (error) {
    if (error instanceof CompileError) ownProgram(error.build, reference, "reference");
    if (!(error instanceof JudgeError)) throw error;
    note(preparing, `${reference.path}: could not be tried as a hand-in: ${error.message}`);
    return 0;
  }
}
