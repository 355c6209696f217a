// Reads the sheet that a teacher downloaded from Moodle or Canvas, and fills in the grades.

import { UsageError } from "../../errors.js";
import { counted, firstFew } from "../../text.js";
import type { WorksheetFile } from "../policy/course.js";
import { readSheet } from "../spreadsheet.js";
import { isCanvasHeader, readCanvasExport } from "./canvas.js";
import { forImport, type Gradebook, gradeOf } from "./gradebook.js";
import { fillMoodleWorksheet } from "./moodle/fill.js";
import { findMoodleHeader, readMoodleWorksheet } from "./moodle/read.js";

export type FilledWorksheet = ReturnType<typeof fillWorksheet>;

export function readWorksheet(file: WorksheetFile) {
  const findHeader = (rows: string[][]) =>
    rows.some(isCanvasHeader) ? rows.findIndex(isCanvasHeader) : findMoodleHeader(rows);
  const sheet = readSheet(file.path, findHeader, file.copy);
  if (sheet && isCanvasHeader(sheet.header)) return readCanvasExport(sheet, file);
  const worksheet = sheet && readMoodleWorksheet(sheet, file.gradeColumn);
  if (worksheet) return worksheet;
  throw new UsageError(
    `${file.path}: has no header above identifiers such as "Participant 123", and no columns Student and ID; ` +
      `in Moodle choose "Download grading worksheet", or in Canvas's gradebook "Export"`,
  );
}

/** The file to upload to the platform that the worksheet came from, and what the teacher must know about it. */
export function fillWorksheet(gradebook: Gradebook, file: WorksheetFile) {
  const sheet = readWorksheet(file);
  const { platform, points } = sheet;
  const { maxScore } = gradebook;
  const scores = forImport(gradebook, platform);
  const { csv, unmatched, kept, ...own } =
    sheet.platform === "canvas" ? sheet.fill(scores) : fillMoodleWorksheet(scores, sheet);
  const names = unmatched.map(({ id, name }) => (name === id ? id : `${name} (${id})`));
  const warnings = [
    names.length > 0 &&
      `has no row that is certainly theirs for ${counted(names.length, "hand-in")}: ${firstFew(names)}. ` +
        "Download it again from this assignment, or enter these scores by hand.",
    kept.length > 0 &&
      `already has a different grade for ${counted(kept.length, "student")}, which is kept: ${firstFew(kept)}. ` +
        "To replace a grade, empty its cell in that file.",
    points === null
      ? `does not say how many points the assignment has. Check that it is out of ${maxScore} before you upload.`
      : points !== gradeOf(maxScore) &&
        `is out of ${points}, but the scores are out of ${maxScore}. Put "points: ${points}" in the course file.`,
    ...own.warnings,
  ];
  return { platform, csv, warnings: warnings.flatMap((text) => (text ? `${file.path} ${text}` : [])) };
}
