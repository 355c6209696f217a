import type { ReportedSubmission } from "./report.js";

const NO_TIME =
  "This hand-in has no time, so no late penalty was taken. Download the worksheet or the clone again, or give the student a due date or a score.";

/** All that the teacher should check about one grade. */
export function doubtsOf({ verdict, doubts, mayBeLate }: ReportedSubmission) {
  return [
    ...doubts.map((detail) => ({ title: verdict === "AC" ? "May be wrong" : "May be right", detail })),
    ...(mayBeLate ? [{ title: "May be late", detail: NO_TIME }] : []),
  ];
}
