import { stringify } from "csv-stringify/sync";
import { rounded } from "../../score.js";
import { counted, firstFew } from "../../text.js";
import type { Verdict } from "../../verdict.js";
import { asCellText, parseNumber } from "../cells.js";
import type { Adjustment } from "../schema.js";

/** A class's scores, as every gradebook file is written from them. */
export interface Gradebook {
  title: string;
  maxScore: number;
  rows: GradebookRow[];
}

export interface GradebookRow {
  id: string;
  name: string;
  verdict: Verdict | null;
  earned: number | null;
  score: number | null;
  adjustments: Adjustment[];
  /** For the teacher only: it may quote a secret test. */
  message: string;
  doubts: string[];
  parts?: { name: string; earned: number | null }[];
  /** For the student, as HTML. */
  feedback?: string;
}

type Cell = string | number | null;

/** Text stays text: no cell is a formula, even for a spreadsheet that splits at semicolons or tabs. */
export function toCsv(rows: Cell[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? asCellText(cell) : cell))),
    { escape_formulas: true, quoted_match: ";" },
  );
}

/** Gradebooks keep two decimals. */
export function gradeOf(points: number | null): number | null {
  return points === null ? null : rounded(points, "shown");
}

/** Whether the platform already has a different grade, which only an override may replace. */
export function keepsGrade(cell: string, { score, adjustments }: GradebookRow): boolean {
  if (/^\s*-?\s*$/.test(cell) || parseNumber(cell) === gradeOf(score)) return false;
  return !adjustments.some(({ kind }) => kind === "override");
}

/** What the teacher must know about a filled-in worksheet. Each warning follows the file's name. */
export function importWarnings(
  { maxScore }: Gradebook,
  { points, unmatched, kept }: { points: number | null; unmatched: GradebookRow[]; kept: string[] },
): string[] {
  const names = unmatched.map(({ id, name }) => (name === id ? id : `${name} (${id})`));
  return [
    names.length > 0 &&
      `has no row that is certainly theirs for ${counted(names.length, "hand-in")}: ${firstFew(names)}. ` +
        "Download it again from this assignment, or enter these scores by hand.",
    kept.length > 0 &&
      `already has a different grade for ${counted(kept.length, "student")}, which is kept: ${firstFew(kept)}. ` +
        "To replace a grade, empty its cell in that file.",
    points === null &&
      `does not say how many points the assignment has. Check that it is out of ${maxScore} before you upload.`,
    points !== null &&
      points !== gradeOf(maxScore) &&
      `is out of ${points}, but the scores are out of ${maxScore}. Put "points: ${points}" in the course file.`,
  ].filter((warning) => warning !== false);
}
