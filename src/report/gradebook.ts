import type { Gradebook } from "../classroom/gradebooks/gradebook.js";
import { classFigures, titleOf } from "./figures.js";
import type { Report } from "./report.js";

/** Its messages may quote a secret test, so only the teacher's own sheet may carry them. */
export function gradebookOf(report: Report): Gradebook {
  return { title: titleOf(report), maxScore: classFigures(report).maxScore, rows: report.submissions };
}
