// Builds the teacher's solution so that `init --calls` can call its functions.

import type { Failure } from "../../../check/failure.js";
import { UsageError } from "../../../errors.js";
import { makeCalls } from "../../../judge/graders/calls.js";
import type { Play } from "../../../judge/graders/grader.js";
import type { Judge } from "../../../judge/judge.js";
import { rulesOf } from "../../../judge/suite/preparing.js";
import { answerWith, buildReference } from "../../../judge/suite/reference.js";
import type { Problem } from "../../../problem/problem.js";
import type { Given, Question } from "../../../problem/test.js";
import type { CallSupport } from "../../../program/calls/call-support.js";
import { needImplicitNames } from "../../../program/calls/leetcode.js";
import type { Result, Step } from "../../../program/calls/protocol.js";
import type { NamedSource } from "../../../program/source.js";

/** The teacher's solution, ready to be called. */
export interface Reference {
  path: string;
  support: CallSupport;
  /** How the last step that it reached ended. `result` is null if it crashed or ran out of time. */
  run(steps: Step[]): Promise<{ result: Result | null; printed: string; isComplete: boolean }>;
  /** Why these steps give no answer. Null if they give one. */
  failureOf(steps: Step[]): Promise<Failure | null>;
}

/** Half of the new problem's limit: a test that needs more would be unfair. */
const TIME_MS = 1000;

export function openReference(judge: Judge, problem: Problem, source: NamedSource): Reference {
  const language = judge.builder.languages[source.language];
  const support = language?.calls;
  if (!support) {
    throw new UsageError(
      `${source.path}: functions in ${language?.name} cannot be called; for a program that reads input, give --examples`,
    );
  }
  const implicit = needImplicitNames(source.files, language.syntax.lexicon) || undefined;
  const rules = rulesOf(problem, TIME_MS);
  const playOf = async (steps: Step[]): Promise<Play<Question>> => {
    const given: Given = { kind: "calls", steps: steps.map((step) => ({ ...step, implicit })), files: {} };
    const program = await buildReference({ judge, rules, source }, given);
    return { judge, rules, program, test: { input: Buffer.alloc(0), given, expected: { kind: "channels" } } };
  };
  return {
    path: source.path,
    support,
    async run(steps) {
      const made = await makeCalls(await playOf(steps), { limits: rules.limits }, []);
      const last = made.replies.steps.at(-1);
      const isComplete = made.replies.steps.length === made.steps.length && !!last?.types;
      const result = last?.result && (isComplete || !("args" in last.result)) ? last.result : null;
      return { result, printed: last?.printed.toString() ?? "", isComplete };
    },
    async failureOf(steps) {
      const answer = await answerWith(await playOf(steps));
      return answer.kind === "failed" ? answer : null;
    },
  };
}
