import type { ReportedSubmission } from "./report.js";

/** A submission once for each part that it failed, with that part's results and evidence. Without parts, itself. */
export function partRows(submission: ReportedSubmission): (ReportedSubmission & { part?: string })[] {
  const { partFailures, parts: _, ...whole } = submission;
  const resultsOf = (part: string) => whole.results.filter(({ test }) => test.startsWith(`${part}/`));
  return (
    partFailures?.map((failure) => ({ ...whole, ...failure, results: resultsOf(failure.part) })) ?? [
      submission,
    ]
  );
}

/** The manual parts that still withhold its score. */
export function unmarkedParts({ parts = [], partFailures = [], score }: ReportedSubmission): string[] {
  const isManual = (name: string): boolean => !partFailures.some(({ part }) => part === name);
  return score === null
    ? parts.flatMap(({ name, earned }) => (earned === null && isManual(name) ? name : []))
    : [];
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
