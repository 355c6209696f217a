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
import type { Counterexample, Explanation, Mistake } from "./explanation.js";
import { behaviourOf } from "./mistakes/behaviour.js";
import { classMistakes } from "./mistakes/class-mistakes.js";
import type { JudgedSubmission } from "./mistakes/form.js";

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
  const shown = ({ input, answer, ...evidence }: NonNullable<Finding["counterexample"]>): Counterexample =>
    counterexampleOf(evidence, { input: textOf(input), expected: textOf(answer), file: input.path });
  for (const [at, { id }] of submissions.entries()) {
    const { counterexample: found = null, diagnosis = null } = findings[at] ?? {};
    explanations.set(id, { counterexample: found && shown(found), diagnosis });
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
  let loss: string | undefined;
  const lost = (error: unknown): null => {
    loss = `Some failures could not be explained: ${messageOf(error)}`;
    return null;
  };
  let done = 0;
  const step = (): void => onProgress({ kind: "step", stage: "Explaining", done, total: submissions.length });
  step();
  const context = await openContext(judge, problem, suite).catch(lost);
  const findings: (Finding | null)[] = [];
  const firstOf = new Map(behaviours.map((behaviour, at) => [behaviour, at] as const).reverse());
  const all = submissions.map((failed, at) => ({
    failed,
    at,
    first: firstOf.get(behaviours[at] ?? "") ?? at,
  }));
  for (const batch of [
    all.filter(({ at, first }) => at === first),
    all.filter(({ at, first }) => at !== first),
  ]) {
    await mapConcurrently(judge, batch, async ({ failed, at, first }) => {
      findings[at] = context && (await cachedFinding(context, failed, findings[first] ?? null).catch(lost));
      done++;
      step();
    });
  }
  if (loss) onProgress({ kind: "note", message: loss });
  const crash = findings.find((finding) => finding?.referenceCrash)?.referenceCrash;
  if (crash) {
    const message = `${problem.reference?.path}: the reference ${crash.reason} on a valid input, met while shrinking: ${crash.input.path}`;
    onProgress({ kind: "note", message });
  }
  return findings;
}

async function cachedFinding(
  context: ExplainContext,
  failed: FailedSubmission,
  similar: Finding | null,
): Promise<Finding> {
  const { verdict } = failed.failure.outcome;
  const names = new Set(failed.results.flatMap((result) => (result.verdict === verdict ? result.test : [])));
  const tests = context.suite.tests.filter(({ name }) => names.has(name)).map(testIdentity);
  const name = ["finding", verdict, tests, await context.keyOf(failed.source)];
  return context.judge.store.memo(name, () => explainFailure(context, failed, similar));
}
