import { stringify } from "csv-stringify/sync";
import { groupBy } from "../../group-by.js";
import { rounded } from "../../score.js";
import type { Verdict } from "../../verdict.js";
import { asCellText, parseNumber } from "../cells.js";
import type { Person } from "../platforms/platform.js";
import type { Adjustment, PlatformName } from "../schema.js";

/** A class's scores, as every gradebook file is written from them. */
export interface Gradebook {
  title: string;
  maxScore: number;
  rows: GradebookRow[];
  /** Where the hand-ins came from. */
  platform?: PlatformName | null;
}

export interface GradebookRow {
  id: string;
  name: string;
  /** What the download called it, where the roster has another id or name. */
  listedAs?: Person;
  isAbsent?: boolean;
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

export type Cell = string | number | null;

/** A filled-in worksheet, with the hand-ins that have no row in it, and the teacher's grades that stay. */
export type Filled = { csv: string; unmatched: GradebookRow[]; kept: string[]; warnings: string[] };

/** Text stays text: no cell is a formula, even for a spreadsheet that splits at semicolons or tabs. */
export function toCsv(rows: Cell[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? asCellText(cell) : cell))),
    { escape_formulas: true, quoted_match: ";" },
  );
}

/**
 * The scores to import into a platform, which knows its own hand-ins by its own ids. A team has one row there, unless
 * its members' scores differ.
 */
export function forImport(gradebook: Gradebook, into: PlatformName): Gradebook {
  const graded = gradebook.rows.filter(({ isAbsent, score }) => !isAbsent || score !== null);
  const shared = groupBy(graded, (row) => (gradebook.platform === into && row.listedAs?.id) || row);
  const rows = [...shared].flatMap(([key, members]) => {
    const [first] = members;
    const isOne = typeof key === "string" && members.every(({ score }) => score === first?.score);
    return isOne && first ? { ...first, ...first.listedAs } : members;
  });
  return { ...gradebook, rows };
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
