// Explains every failed submission of a class, and groups those that fail alike.
import { messageOf } from "../errors.js";
import { mapConcurrently } from "../judge/concurrency.js";
import type { Judge } from "../judge/judge.js";
import type { Suite } from "../judge/types.js";
import type { Problem } from "../problem/problem.js";
import type { OnProgress } from "../progress.js";
import type { Blob, Hash } from "../store/data.js";
import { type ExplainContext, openContext, testIdentity } from "./context.js";
import { counterexampleOf, keptText } from "./counterexample.js";
import { explainFailure, type FailedSubmission, type Finding } from "./explain-failure.js";
import type { Counterexample, Diagnosis, Mistake } from "./explanation.js";
import { behaviourOf } from "./mistakes/behaviour.js";
import { classMistakes } from "./mistakes/class-mistakes.js";
import type { JudgedSubmission } from "./mistakes/form.js";

export interface Explanation {
  counterexample: Counterexample | null;
  diagnosis: Diagnosis | null;
}

/**
 * Explains each failed submission, and groups those that fail alike. It changes no verdict: whatever goes
 * wrong here only loses an explanation.
 */
export async function explainFailures(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  failed: JudgedSubmission[],
  onProgress: OnProgress,
): Promise<{ explanations: Map<string, Explanation>; mistakes: Mistake[] }> {
  const submissions = failed.flatMap(({ id, source, judgement: { verdict, results, failure } }) =>
    failure && verdict !== "JE" ? [{ id, source, results, failure }] : [],
  );
  const behaviours = submissions.map((submission) => behaviourOf(suite.rules, submission));
  const findings = await findAll(judge, problem, suite, submissions, behaviours, onProgress);

  const explanations = new Map<string, Explanation>();
  // Many submissions share an input, and need not each hold a copy.
  const texts = new Map<Hash, string>();
  const textOf = (blob: Blob): string =>
    texts.get(blob.hash) ?? texts.set(blob.hash, keptText(blob)).get(blob.hash) ?? "";
  for (const [at, { id }] of submissions.entries()) {
    const { counterexample: found = null, diagnosis = null } = findings[at] ?? {};
    const [input, answer] = [found && judge.store.blob(found.input), found && judge.store.blob(found.answer)];
    if (!found || !input || !answer) {
      explanations.set(id, { counterexample: null, diagnosis });
      continue;
    }
    const { answer: _, ...evidence } = found;
    const counterexample = counterexampleOf(evidence, {
      input: textOf(input),
      expected: textOf(answer),
      file: input.path,
    });
    explanations.set(id, { counterexample, diagnosis });
  }
  return {
    explanations,
    mistakes: await classMistakes(judge, problem, suite, failed, explanations, onProgress),
  };
}

/** The first submission of each behaviour is explained before the others, which then try its counterexample. */
async function findAll(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  submissions: FailedSubmission[],
  behaviours: Hash[],
  onProgress: OnProgress,
): Promise<(Finding | null)[]> {
  const notes = new Map<string, string>();
  const lost = (error: unknown): null => {
    notes.set("lost", `Some failures could not be explained: ${messageOf(error)}`);
    return null;
  };
  let done = 0;
  const step = (): void => onProgress({ kind: "step", stage: "Explaining", done, total: submissions.length });
  step();
  const context = await openContext(judge, problem, suite).catch(lost);
  const findings: (Finding | null)[] = [];
  const firstOf = new Map(behaviours.map((behaviour, at) => [behaviour, at] as const).reverse());
  const isFirst = (at: number): boolean => firstOf.get(behaviours[at] ?? "") === at;
  const numbers = [...submissions.keys()];
  for (const batch of context ? [numbers.filter(isFirst), numbers.filter((at) => !isFirst(at))] : []) {
    await mapConcurrently(judge, batch, async (at) => {
      const similar = findings[firstOf.get(behaviours[at] ?? "") ?? at] ?? null;
      const finding = await cachedFinding(
        context as ExplainContext,
        submissions[at] as FailedSubmission,
        similar,
      ).catch(lost);
      findings[at] = finding;
      done++;
      step();
    });
  }
  const crash = findings.find((finding) => finding?.referenceCrash)?.referenceCrash;
  if (crash) {
    const where = judge.store.blob(crash.input)?.path;
    notes.set(
      "crash",
      `${problem.reference?.path}: the reference ${crash.reason} on a valid input, met while shrinking: ${where}`,
    );
  }
  for (const message of notes.values()) onProgress({ kind: "note", message });
  return findings;
}

async function cachedFinding(
  context: ExplainContext,
  failed: FailedSubmission,
  similar: Finding | null,
): Promise<Finding> {
  const { store } = context.judge;
  const { verdict } = failed.failure.outcome;
  const names = new Set(failed.results.flatMap((result) => (result.verdict === verdict ? result.test : [])));
  const tests = context.suite.tests.filter(({ name }) => names.has(name)).map(testIdentity);
  const key = await context.keyFor(["finding", verdict, tests], failed.source);
  return store.memo(
    [key],
    () => explainFailure(context, failed, similar),
    ({ counterexample: kept }) => !kept || Boolean(store.blob(kept.input) && store.blob(kept.answer)),
  );
}
