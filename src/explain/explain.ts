// Explains every failed submission of a class, and groups those that fail alike.

import { cached } from "../cached.js";
import { messageOf } from "../errors.js";
import { mapConcurrently } from "../judge/concurrency.js";
import { note, type Prepared } from "../judge/suite/preparing.js";
import type { Blob, Hash } from "../store/data.js";
import { openContext } from "./context.js";
import { counterexampleOf, keptText } from "./counterexample.js";
import { explainFailure, type FailedSubmission, type Finding } from "./explain-failure.js";
import type { Counterexample, Explanation } from "./explanation.js";
import { behaviourOf } from "./mistakes/behaviour.js";
import { classMistakes } from "./mistakes/class-mistakes.js";
import type { JudgedSubmission } from "./mistakes/form.js";

/**
 * Explains each failed submission, and groups those that fail alike. It changes no verdict: whatever goes
 * wrong here only loses an explanation.
 */
export async function explainFailures(prepared: Prepared, failed: JudgedSubmission[]) {
  const submissions = failed.flatMap(({ id, source, judgement: { verdict, results, failure } }) =>
    failure && verdict !== "JE" ? [{ id, source, results, failure }] : [],
  );
  const findings = await findAll(prepared, submissions);

  const explanations = new Map<string, Explanation>();
  // Many submissions share an input, and need not each hold a copy.
  const texts = new Map<Hash, string>();
  const textOf = (blob: Blob): string => cached(texts, blob.hash, () => keptText(blob));
  const shown = ({ input, answer, ...evidence }: NonNullable<Finding["counterexample"]>): Counterexample =>
    counterexampleOf(evidence, { input: textOf(input), expected: textOf(answer), file: input.path });
  for (const [at, { id }] of submissions.entries()) {
    const { counterexample: found = null, diagnosis = null } = findings[at] ?? {};
    explanations.set(id, { counterexample: found && shown(found), diagnosis });
  }
  return { explanations, mistakes: await classMistakes(prepared, failed, explanations) };
}

/** The first submission of each behaviour is explained before the others, which then try its counterexample. */
async function findAll(prepared: Prepared, submissions: FailedSubmission[]): Promise<(Finding | null)[]> {
  const { judge, problem, suite, onProgress } = prepared;
  let loss: string | undefined;
  const lost = (error: unknown): null => {
    loss = `Some failures could not be explained: ${messageOf(error)}`;
    return null;
  };
  let done = 0;
  const step = (): void => onProgress({ kind: "step", stage: "Explaining", done, total: submissions.length });
  step();
  const context = await openContext(prepared).catch(lost);
  const findings: (Finding | null)[] = [];
  const behaviours = submissions.map((failed) => behaviourOf(suite.rules, failed));
  const firsts = behaviours.map((behaviour) => behaviours.indexOf(behaviour));
  for (const isFirstRound of [true, false]) {
    await mapConcurrently(judge, submissions, async (failed, at) => {
      if ((firsts[at] === at) !== isFirstRound) return;
      const similar = findings[firsts[at] ?? at] ?? null;
      findings[at] = context && (await explainFailure(context, failed, similar).catch(lost));
      done++;
      step();
    });
  }
  if (loss) note(prepared, loss);
  const crash = findings.find((finding) => finding?.referenceCrash)?.referenceCrash;
  const what =
    crash && `the reference ${crash.reason} on a valid input, met while shrinking: ${crash.input.path}`;
  if (what) note(prepared, `${problem.reference?.path}: ${what}`);
  return findings;
}
