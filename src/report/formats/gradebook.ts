import { canvasCsv } from "../../classroom/gradebooks/canvas.js";
import type { Gradebook } from "../../classroom/gradebooks/gradebook.js";
import { gradesCsv } from "../../classroom/gradebooks/grades.js";
import type { FilledWorksheet } from "../../classroom/gradebooks/worksheet.js";
import type { WorksheetFile } from "../../classroom/policy/course.js";
import { doubtsOf } from "../model/doubts.js";
import { classFigures, titleOf } from "../model/figures.js";
import type { Report } from "../model/report.js";
import { renderComment } from "./feedback.js";

/** A report's scores, in the form that gradebook files are written from. */
export function gradebookOf(report: Report): Gradebook {
  const rows = report.submissions.map((row) => ({
    ...row,
    listedAs: row.basis?.listedAs,
    doubts: doubtsOf(row).map(({ detail }) => detail),
  }));
  return { title: titleOf(report), maxScore: classFigures(report).maxScore, rows, platform: report.platform };
}

/** The gradebooks that fit a run, by their file names, and how to render each. */
export function gradebookFiles(report: Report, filled: Pick<FilledWorksheet, "platform" | "csv"> | null) {
  const files = new Map([["grades.csv", () => gradesCsv(gradebookOf(report))]]);
  if (report.platform === "canvas") files.set("grades-canvas.csv", () => canvasCsv(gradebookOf(report)));
  if (filled) files.set(`grades-${filled.platform}.csv`, () => filled.csv);
  return files;
}

/** The file to upload, made from the teacher's Moodle worksheet or Canvas export. */
export async function filledWorksheet(report: Report, worksheet: WorksheetFile): Promise<FilledWorksheet> {
  const { fillWorksheet } = await import("../../classroom/gradebooks/worksheet.js");
  const submissions = report.submissions.map((row) => ({ ...row, feedback: renderComment(report, row) }));
  return fillWorksheet(gradebookOf({ ...report, submissions }), { title: titleOf(report), ...worksheet });
}
