// Judges all the submissions of a class concurrently.

import pMap from "p-map";
import { cached } from "../../cached.js";
import type { Given } from "../../problem/test.js";
import { type Source, sourceKey } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { buildSubmission } from "../build.js";
import type { Judge } from "../judge.js";
import type { Judgement, Rules, Suite } from "../types.js";
import type { OpenProblem, Submitted } from "./service.js";

/** Judges many submissions at once, identical ones only once. The result is in the order given. */
export async function judgeClass(
  { service, judge }: Pick<OpenProblem, "service" | "judge">,
  suite: Suite,
  sources: Source[],
  onProgress: OnProgress,
): Promise<Judgement[]> {
  const submitted = new Map<string, Submitted>();
  let done = 0;
  onProgress({ kind: "step", stage: "Judging", done, total: sources.length });
  const judgements = sources.map(async (source) => {
    const submit = () => service.submit(judge, suite, source);
    const judgement = await cached(submitted, sourceKey(source), submit).judgement;
    onProgress({ kind: "step", stage: "Judging", done: ++done, total: sources.length });
    return judgement;
  });
  // A listener stops the work by throwing.
  return Promise.all(judgements).finally(() => {
    for (const { cancel } of submitted.values()) cancel();
  });
}

/** Uses the cores that preparing the suite leaves idle to build submissions, until `preparing` is over. */
export function buildMeanwhile(
  judge: Judge,
  rules: Rules,
  sources: Source[],
  given: Given,
  preparing: Promise<unknown>,
): void {
  const concurrency = judge.sandbox.jobs - 1;
  const over = new AbortController();
  preparing.finally(() => over.abort()).catch(() => {});
  // Judging builds each again, and reports any failure then.
  const build = (source: Source) => buildSubmission(judge, rules, source, given).catch(() => {});
  if (concurrency > 0) pMap(sources, build, { concurrency, signal: over.signal }).catch(() => {});
}
