// Judges all the submissions of a class concurrently.
import pMap from "p-map";
import type { Given } from "../problem/test.js";
import { type Source, sourceKey } from "../program/source.js";
import type { OnProgress } from "../progress.js";
import { buildSubmission } from "./build.js";
import { mapConcurrently } from "./concurrency.js";
import type { Judge } from "./judge.js";
import { judgeSubmission } from "./submission.js";
import type { Judgement, Rules, Suite } from "./types.js";

/** Judges many submissions at once, identical ones only once. The result is in the order given. */
export async function judgeClass(
  judge: Judge,
  suite: Suite,
  sources: Source[],
  onProgress: OnProgress,
): Promise<Judgement[]> {
  const judgements: Judgement[] = [];
  const identical = new Map<string, { source: Source; positions: number[] }>();
  sources.forEach((source, position) => {
    const key = sourceKey(source);
    const entry = identical.get(key) ?? { source, positions: [] };
    entry.positions.push(position);
    identical.set(key, entry);
  });

  let done = 0;
  onProgress({ kind: "step", stage: "Judging", done, total: sources.length });
  await mapConcurrently(judge, identical.values(), async ({ source, positions }) => {
    const judgement = await judgeSubmission(judge, suite, source);
    for (const position of positions) judgements[position] = judgement;
    done += positions.length;
    onProgress({ kind: "step", stage: "Judging", done, total: sources.length });
  });
  return judgements;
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
