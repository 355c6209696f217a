// Builds the teacher's solution so that `init --calls` can call its functions.

import type { Failure } from "../../../check/failure.js";
import { UsageError } from "../../../errors.js";
import { makeCalls } from "../../../judge/graders/calls.js";
import type { Judge } from "../../../judge/judge.js";
import { answerWith, buildReference } from "../../../judge/suite/reference.js";
import { rulesOf } from "../../../judge/suite/suite.js";
import type { Problem } from "../../../problem/problem.js";
import type { Question } from "../../../problem/test.js";
import type { CallSupport } from "../../../program/calls/call-support.js";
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

function testOf(steps: Step[]): Question {
  return {
    input: Buffer.alloc(0),
    given: { kind: "calls", steps, files: {} },
    expected: { kind: "channels" },
  };
}

export function openReference(judge: Judge, problem: Problem, source: NamedSource): Reference {
  const language = judge.builder.languages[source.language];
  const support = language?.calls;
  if (!support) {
    throw new UsageError(
      `${source.path}: functions in ${language?.name} cannot be called; for a program that reads input, give --examples`,
    );
  }
  const rules = rulesOf(problem, TIME_MS);
  const build = (steps: Step[]) => buildReference(judge, rules, source, testOf(steps).given);
  return {
    path: source.path,
    support,
    async run(steps) {
      const made = await makeCalls(judge, await build(steps), testOf(steps), { limits: rules.limits }, []);
      const last = made.replies.steps.at(-1);
      const isComplete = made.replies.steps.length === made.steps.length && !!last?.types;
      const result = last?.result && (isComplete || !("args" in last.result)) ? last.result : null;
      return { result, printed: last?.printed.toString() ?? "", isComplete };
    },
    async failureOf(steps) {
      const answer = await answerWith(judge, rules, await build(steps), testOf(steps));
      return answer.kind === "failed" ? answer : null;
    },
  };
}
