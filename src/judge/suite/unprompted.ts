// A reference may prompt too. Its answer without the prompts is as right as the answer with them.
import { withoutSurePrompts } from "../../check/reference-prompts.js";
import { type Question, testKey } from "../../problem/test.js";
import type { Data } from "../../store/data.js";
import { judgingKey } from "../checking.js";
import { mapConcurrently } from "../concurrency.js";
import type { RunOptions } from "../execute.js";
import type { Play } from "../graders/grader.js";
import { graderFor } from "../graders/graders.js";
import { despiteLoad } from "../reruns/timing.js";
import type { Test } from "../types.js";
import { buildReference, type Reference } from "./reference.js";

/** Undefined unless habits are allowed and the reference prompts. */
export async function unpromptedAnswer(play: Play<Question>): Promise<Data | undefined> {
  const { rules, program: reference, test } = play;
  const { answer: runReference, readsKeyboard } = graderFor(rules.checking, test);
  if (!rules.keyboard || !readsKeyboard || !runReference) return undefined;
  const run = (how: RunOptions) => runReference(play, how);
  const { limits } = rules;
  for (const typed of ["end", "enters"] as const) {
    const typedRun = await despiteLoad(reference, { limits, typed }, run);
    if (typedRun.run.end.kind !== "exit" || "verdict" in typedRun.answer) continue;
    const stdout = withoutSurePrompts(typedRun.run, Buffer.concat(reference.files.map(({ bytes }) => bytes)));
    if (!stdout) return undefined;
    const { answer } = await run({ limits, made: { ...typedRun.run, stdout } });
    return "verdict" in answer ? undefined : answer;
  }
  return undefined;
}

/** The same for each test of a suite, from the cache if it can be. */
export async function withUnprompted(reference: Reference, tests: Test[]): Promise<Test[]> {
  const { judge, rules, source } = reference;
  const typed = tests.filter((test) => graderFor(rules.checking, test).readsKeyboard);
  if (!rules.keyboard || typed.length === 0) return tests;
  const { store } = judge;
  const key = await judgingKey(judge, rules, source);
  const blobs = await store.memo(["unprompted", key, rules.limits.timeMs, typed.map(testKey)], async () => {
    const program = await buildReference(reference);
    return mapConcurrently(judge, typed, async (test) => {
      const answer = await unpromptedAnswer({ judge, rules, program, test });
      return answer ? store.put(answer) : null;
    });
  });
  const byTest = new Map(typed.map((test, at) => [test, blobs[at]]));
  return tests.map((test) => {
    const unprompted = byTest.get(test);
    return unprompted && unprompted.hash !== test.answer.hash ? { ...test, unprompted } : test;
  });
}
