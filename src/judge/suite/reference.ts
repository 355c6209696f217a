import type { Failure } from "../../check/failure.js";
import { withoutClosingPrompt } from "../../check/prompts.js";
import { reasonOf } from "../../check/reason.js";
import { PathError } from "../../errors.js";
import { type Given, type Question, testKey } from "../../problem/test.js";
import type { Program } from "../../program/program.js";
import type { NamedSource } from "../../program/source.js";
import { type Blob, type Data, hashData, sizeOf } from "../../store/data.js";
import type { Verdict } from "../../verdict.js";
import { attempt } from "../attempt.js";
import { buildSubmission } from "../build.js";
import { CachedOutcomes } from "../cached-outcomes.js";
import { checkOutput, judgingKey } from "../checking.js";
import { threadCrashOf } from "../ending.js";
import type { RunOptions } from "../execute.js";
import type { Answered, Play } from "../graders/grader.js";
import { graderFor } from "../graders/graders.js";
import type { Judge } from "../judge.js";
import { ownProgram } from "../problem-programs.js";
import { despiteLoad } from "../reruns/timing.js";
import { tryWarm } from "../shared-start/warm.js";
import type { Rules, Test } from "../types.js";

export type Found<Bytes> = { answer: Bytes; cpuMs: number | null } & Pick<Answered, "unchecked">;
export type Answer = ({ kind: "answer" } & Found<Data>) | ({ kind: "failed" } & Failure);

/** The reference, and the rules that it runs under. */
export interface Reference {
  judge: Judge;
  rules: Rules;
  source: NamedSource;
}

export async function buildReference({ judge, rules, source }: Reference, given?: Given): Promise<Program> {
  const build = await buildSubmission(judge, withoutMemoryChecks(rules), source, given);
  return ownProgram(build, source, "reference");
}

/** The reference as a hand-in. Each test has a process of its own, so that its time can set the limit. */
export async function referenceOutcomes({ judge, rules, source }: Reference): Promise<CachedOutcomes> {
  return (await CachedOutcomes.open(judge, withoutMemoryChecks(rules), source)).forgetBatches();
}

/** The reference's answers count even if it leaks memory. */
function withoutMemoryChecks(rules: Rules): Rules {
  return { ...rules, project: { make: rules.project?.make } };
}

export function referenceFailure(source: NamedSource, test: string, failure: Failure): string {
  const what = failure.verdict === "WA" ? "disagrees with the stored answer of" : "fails on";
  return `${source.path}: the reference ${what} test ${test}: ${reasonOf(failure)}`;
}

/** What the reference prints for an input. An interactive problem's answer is empty: the run only has to pass. */
export async function answerWith(play: Play<Question>, spoolTo?: string): Promise<Answer> {
  const { judge, rules, program: reference, test } = play;
  const grader = graderFor(rules.checking, test);
  const { answer: runReference, answerIsOutput } = grader;
  if (!runReference) {
    const answer = Buffer.alloc(0);
    const outcome = await attempt(judge, rules, reference, { ...test, answer }, { quick: true });
    return outcome.verdict === "AC"
      ? { kind: "answer", answer, cpuMs: outcome.cpuMs }
      : { kind: "failed", ...outcome };
  }
  const once = (how: RunOptions) => runReference(play, how);
  const ask = (typed?: "enters") => despiteLoad(reference, { limits: rules.limits, spoolTo, typed }, once);
  // A search asks for hundreds of answers. The suite's own, which are spooled, set the time limit.
  const isAnswer = ({ answer }: Answered): boolean => !("verdict" in answer);
  const warm = !spoolTo && (await tryWarm({ ...play, grader, quick: true }, once, isAnswer));
  const { run, answer, unchecked } = warm && isAnswer(warm) ? warm : await ask();
  if ("verdict" in answer) {
    const failed = { kind: "failed", ...answer } as const;
    if (!rules.keyboard || !answerIsOutput || answer.verdict !== "RTE" || sizeOf(run.stdout) === 0)
      return failed;
    // Only a closing pause is forgiven. If Enter makes it print more, the input may have been too short.
    const printed = hashData(run.stdout);
    const typed = await ask("enters");
    if ("verdict" in typed.answer || hashData(typed.answer) !== printed) return failed;
    const unpaused = withoutClosingPrompt(typed.answer) ?? typed.answer;
    return { kind: "answer", answer: unpaused, cpuMs: typed.run.cpuMs };
  }
  const crash = threadCrashOf(run);
  // The exit code does not show it, but the answer may be incomplete.
  if (crash) return { kind: "failed", ...crash };
  return { kind: "answer", answer, cpuMs: run.cpuMs, unchecked };
}

/** The reference's answer to a test, from the cache if it can be. A reference that fails stops the job. */
export async function storedAnswer(reference: Reference, test: Omit<Test, "answer">): Promise<Found<Blob>> {
  const { judge, rules, source } = reference;
  const { store } = judge;
  return store.memo(["answer", await judgingKey(judge, rules, source), testKey(test)], async () => {
    const program = await buildReference(reference, test.given);
    const found = await store.withScratch(async (spool) => {
      const result = await answerWith({ judge, rules, program, test }, spool);
      if (result.kind === "failed") throw new BadReference(source, test, result.verdict, reasonOf(result));
      return { ...result, answer: store.put(result.answer) };
    });
    const { answer } = found;

    if (graderFor(rules.checking, test).answerIsOutput) {
      const check = await checkOutput(judge, rules.checking, { ...test, answer }, answer);
      if (check.verdict !== "AC")
        throw new BadReference(source, test, "WA", `its own answer is rejected: ${reasonOf(check)}`);
    }
    return found;
  });
}

export class BadReference extends PathError {
  constructor(
    source: NamedSource,
    test: { name: string; input: Blob },
    readonly verdict: Verdict,
    reason: string,
  ) {
    super(
      source.path,
      `the reference fails on test ${test.name}: ${reason}. ` +
        `Fix it, or name another with --ref. The input is in ${test.input.path}`,
    );
  }
}
