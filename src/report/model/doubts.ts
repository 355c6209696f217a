import { saidOf } from "./part-rows.js";
import type { ReportedSubmission } from "./report.js";

const NO_TIME =
  "This hand-in has no time, so no late penalty was taken. Download the worksheet or the clone again, or give the student a due date or a score.";

/** All that the teacher should check about one grade. */
export function doubtsOf(submission: ReportedSubmission) {
  return submission.reviewed ? [] : raisedDoubts(submission);
}

/** The same, whether or not the teacher has settled them. */
export function raisedDoubts({ verdict, doubts, basis, mayBeLate, partFailures = [] }: ReportedSubmission) {
  // The doubt about a part with no program is that part's message.
  const missing = partFailures.flatMap((each) => (each.verdict ? [] : saidOf(each.part, [each.message])));
  const kind = verdict === "AC" ? "May be wrong" : "May be right";
  return [
    ...(basis?.doubts ?? doubts).map((detail) => ({
      title: missing.includes(detail) ? "Part not judged" : kind,
      detail,
    })),
    ...(mayBeLate ? [{ title: "May be late", detail: NO_TIME }] : []),
  ];
}
