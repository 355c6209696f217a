import { UsageError } from "../../../errors.js";
import { parseNumber } from "../../cells.js";
import type { Sheet } from "../../spreadsheet.js";

/** Moodle's offline grading worksheet. A column that it does not have is -1. */
export type MoodleWorksheet = NonNullable<ReturnType<typeof readMoodleWorksheet>>;

/** "Participant 123" in any language. The word may touch the number, as in "Teilnehmer/in123". */
const IDENTIFIER = /^\s*\p{L}[^\d@,;|\t"]{0,40}(\d+)\s*$/u;
export const DATE_AND_TIME = /\d{4}.{0,40}\d[:.]\d\d/;

/** Headers are in the teacher's language, so where one is not English its column is found by what it holds. */
export function readMoodleWorksheet(sheet: Sheet, gradeColumn: string | undefined) {
  const { path, header } = sheet;
  const id = sheet.rows.map(({ cells }) => cells.findIndex(isIdentifier)).find((at) => at !== -1);
  if (id === undefined || isIdentifier(header[id] ?? "")) return null;
  const rows = sheet.rows.map(({ cells }) => cells).filter((cells) => isIdentifier(cells[id] ?? ""));
  const values = header.map((_, at) => [...new Set(rows.map((cells) => cells[at]?.trim() ?? ""))]);
  const titled = (title: string): number[] =>
    header.flatMap((cell, at) => (fold(cell) === fold(title) ? [at] : []));

  const named = titled(gradeColumn ?? "Grade");
  const [grade, another] = named.length > 0 || gradeColumn !== undefined ? named : beforeMaximum(values);
  if (grade === undefined || another !== undefined) {
    const problem =
      gradeColumn === undefined
        ? "we cannot tell which column is the grade"
        : `has no single column "${gradeColumn}"`;
    throw new UsageError(
      `${path}: ${problem}; set grade-column in the course file to one of: ${header.join(", ")}`,
    );
  }

  // After the grade come the time of the submission, the time of the grade, and then the comments.
  const [submitted = -1, graded = Number.NaN] = [...values.keys()].filter(
    (at) => at > grade && values[at]?.every((cell) => cell === "-" || DATE_AND_TIME.test(cell)),
  );
  const columns = {
    id,
    name: titled("Full name")[0] ?? id + 1,
    grade,
    group: titled("Group")[0] ?? -1,
    due: titled("Due date")[0] ?? -1,
    submitted: titled("Last modified (submission)")[0] ?? (graded ? submitted : -1),
    feedback: titled("Feedback comments")[0] ?? (graded === header.length - 2 ? graded + 1 : -1),
  };
  return {
    ...sheet,
    platform: "moodle" as const,
    /** The cells of each student's row, by participant id. */
    students: new Map(rows.map((cells) => [IDENTIFIER.exec(cells[id] ?? "")?.[1] ?? "", cells])),
    columns,
    points: values[titled("Maximum grade")[0] ?? grade + 1]?.map(parseNumber).find(Boolean) ?? null,
  };
}

/** The last full row above the first student's. A title may stand above it. */
export function findMoodleHeader(rows: string[][]): number {
  let header = -1;
  for (const [at, row] of rows.entries()) {
    if (row.filter((cell) => cell.trim() !== "").length < 3) continue;
    if (header !== -1 && row.some(isIdentifier)) return header;
    header = at;
  }
  return -1;
}

/** Only the letters and digits, in lower case. */
export function fold(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function isIdentifier(cell: string): boolean {
  return IDENTIFIER.test(cell);
}

/** Moodle puts the maximum grade, the same in every row, right after the grade. */
function beforeMaximum(values: string[][]): number[] {
  return [...values.keys()].filter((column) => {
    const [maximum = "", ...others] = values[column + 1] ?? [];
    const holdsGrades = values[column]?.every((cell) => /^-?$/.test(cell) || parseNumber(cell) !== null);
    return holdsGrades && others.length === 0 && (parseNumber(maximum) ?? 0) > 0;
  });
}
