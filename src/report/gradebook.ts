import type { Gradebook } from "../classroom/gradebooks/gradebook.js";
import { disclose } from "./disclosure.js";
import { classFigures, titleOf } from "./figures.js";
import type { Report, ReportedSubmission } from "./report.js";

/** A platform shows its comments to students, so there they say no more than the feedback files do. */
export function gradebookOf(report: Report, reader: "teacher" | "students"): Gradebook {
  const messageOf = (submission: ReportedSubmission): string =>
    reader === "teacher" ? submission.message : disclose(report, submission).message;
  return {
    title: titleOf(report),
    maxScore: classFigures(report).maxScore,
    rows: report.submissions.map((submission) => ({ ...submission, message: messageOf(submission) })),
  };
}
