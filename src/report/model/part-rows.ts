// An assignment's JSON is flat: each name starts with its part's name and a slash. Only this file writes or reads that.
import type { ReportedSubmission } from "./report.js";

/** One part of a submission, in that part's points. A lone problem is one part, with no name. */
export type PartRow = ReportedSubmission & { part?: string; state?: "manual" | "passed" | "failed" };

const NO_EVIDENCE = { failure: null, counterexample: null, diagnosis: null, compilerOutput: null };

/** The item as the JSON has it, where these fields are names. */
export function flattened<Key extends string, Item extends Record<Key, string>>(
  part: string | undefined,
  item: Item,
  ...keys: Key[]
): Item {
  if (part === undefined) return item;
  return { ...item, ...Object.fromEntries(keys.map((key) => [key, `${part}/${item[key]}`])) };
}

export function saidOf(part: string, notes: string[] = []): string[] {
  return notes.map((note) => `${part}: ${note}`);
}

export function ofPart<Key extends string, Item extends Record<Key, string>>(
  part: string | undefined,
  items: Item[],
  key: Key,
): Item[] {
  const start = `${part}/`;
  return part === undefined ? items : items.filter((item) => item[key].startsWith(start));
}

/** A submission once for each part, with only what belongs to that part. */
export function partRows(submission: ReportedSubmission): PartRow[] {
  return submission.parts?.map((part) => partRow(submission, part)) ?? [submission];
}

function partRow(whole: ReportedSubmission, own: NonNullable<ReportedSubmission["parts"]>[number]): PartRow {
  const { name: part, verdict, earned, max: maxScore, byTests, notes = [], doubts = [] } = own;
  const failed = whole.partFailures?.find((each) => each.part === part);
  const { failure, counterexample, diagnosis, compilerOutput } = failed ?? NO_EVIDENCE;
  // One spread only: a page makes thousands of these, and more are many times slower.
  return {
    ...whole,
    parts: undefined,
    partFailures: undefined,
    part,
    state: failed ? "failed" : verdict === null ? "manual" : "passed",
    verdict,
    message: (failed ?? whole).message,
    earned,
    maxScore,
    byTests,
    notes,
    doubts,
    failure,
    counterexample,
    diagnosis,
    compilerOutput,
    groups: ofPart(part, whole.groups, "name"),
    results: ofPart(part, whole.results, "test"),
    failures: ofPart(part, whole.failures ?? [], "test"),
    sources: ofPart(part, whole.sources, "name"),
  };
}

/** Whether the tests score this part of it. A part that was not handed in has no verdict either. */
export function isJudged(
  { partFailures }: ReportedSubmission,
  part: { name: string; verdict: string | null },
) {
  return part.verdict !== null || !!partFailures?.some((failed) => failed.part === part.name);
}

/** A lone problem is there even if it passed. */
export function failedParts(submission: ReportedSubmission): PartRow[] {
  const { parts = [], partFailures } = submission;
  if (!partFailures) return [submission];
  const failed = parts.filter(({ name }) => partFailures.some(({ part }) => part === name));
  return failed.map((part) => partRow(submission, part));
}

/** The manual parts that still withhold its score. */
export function unmarkedParts(submission: ReportedSubmission): string[] {
  const parts = (submission.score === null && submission.parts) || [];
  return parts.flatMap((part) => (part.earned === null && !isJudged(submission, part) ? part.name : []));
}

/** A submission with the path of each counterexample's file passed through `move`. */
export function withCounterexampleFiles(
  submission: ReportedSubmission,
  move: (counterexample: NonNullable<ReportedSubmission["counterexample"]>) => string,
): ReportedSubmission {
  const moved = <Row extends Pick<ReportedSubmission, "counterexample">>(row: Row): Row => ({
    ...row,
    counterexample: row.counterexample && { ...row.counterexample, file: move(row.counterexample) },
  });
  const { partFailures } = submission;
  return { ...moved(submission), ...(partFailures && { partFailures: partFailures.map(moved) }) };
}
