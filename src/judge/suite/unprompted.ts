// A reference may prompt too. Its answer without the prompts is as right as the answer with them.
import { printsBeforeReading, withoutSurePrompts } from "../../check/prompts.js";
import type { TestOptions } from "../../problem/problem.js";
import type { Program } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import { codeKey } from "../../store/code-key.js";
import { type Blob, type Data, type Hash, keyOf } from "../../store/data.js";
import { submissionKey } from "../build.js";
import { optionsOn } from "../checking.js";
import { mapConcurrently } from "../concurrency.js";
import type { RunOptions } from "../execute.js";
import { graderFor } from "../graders/graders.js";
import type { Judge } from "../judge.js";
import type { Rules, Test } from "../types.js";
import { buildReference } from "./reference.js";

/** The first prompt comes early, and a program that cannot take typed input may never end. */
const FIRST_PROMPT_CPU_MS = 2000;

/** For each reference and its arguments, whether it prints before it reads. No input can change that. */
const asks = new WeakMap<Program, Map<string, Promise<boolean>>>();

/** Undefined unless habits are allowed and the reference prompts. */
export async function unpromptedAnswer(
  judge: Judge,
  rules: Rules,
  reference: Program,
  input: Data,
  given?: TestOptions,
): Promise<Data | undefined> {
  const options = optionsOn(input, given);
  const { answer: runReference, readsKeyboard } = graderFor(rules.checking, options);
  if (!rules.keyboard || !readsKeyboard || !runReference) return undefined;
  const run = (how: Partial<RunOptions>) =>
    runReference(judge, rules, reference, { input, options }, { limits: rules.limits, ...how });

  const known = asks.get(reference) ?? new Map<string, Promise<boolean>>();
  const key = JSON.stringify(options.args ?? []);
  const asking =
    known.get(key) ??
    run({ typed: "end", cpuMs: FIRST_PROMPT_CPU_MS }).then((first) => printsBeforeReading(first.run));
  asks.set(reference, known.set(key, asking));
  if (!(await asking)) return undefined;

  for (const typed of ["end", "enters"] as const) {
    const typedRun = await run({ typed });
    if (typedRun.run.end.kind !== "exit" || "verdict" in typedRun.answer) continue;
    const stdout = withoutSurePrompts(typedRun.run);
    if (!stdout) return undefined;
    const { answer } = await run({ made: { ...typedRun.run, stdout } });
    return "verdict" in answer ? undefined : answer;
  }
  return undefined;
}

/** The same for each test of a suite, from the cache if it can be. */
export async function withUnprompted(
  judge: Judge,
  rules: Rules,
  source: NamedSource,
  tests: Test[],
): Promise<Test[]> {
  const typed = tests.filter(({ options }) => graderFor(rules.checking, options).readsKeyboard);
  if (!rules.keyboard || typed.length === 0) return tests;
  const { store } = judge;
  const given = typed.map(({ input, options }) => [input.hash, options]);
  const key = keyOf("unprompted", codeKey(), await submissionKey(judge, rules, source), given);
  let blobs = store.recall<(Hash | null)[]>(key)?.map((hash) => hash && (store.blob(hash) ?? undefined));
  if (!blobs || blobs.includes(undefined)) {
    const reference = await buildReference(judge, rules, source);
    const found = await mapConcurrently(judge, typed, async ({ input, options }): Promise<Blob | null> => {
      const answer = await unpromptedAnswer(judge, rules, reference, input, options);
      return answer ? store.put(answer) : null;
    });
    store.remember(
      key,
      found.map((blob) => blob?.hash ?? null),
    );
    blobs = found;
  }
  const byTest = new Map(typed.map((test, at) => [test, blobs[at]]));
  return tests.map((test) => {
    const unprompted = byTest.get(test);
    return unprompted && unprompted.hash !== test.answer.hash ? { ...test, unprompted } : test;
  });
}
