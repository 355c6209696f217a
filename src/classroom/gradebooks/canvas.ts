// Reads Canvas's gradebook export, and fills in an assignment's column.

import { UsageError } from "../../errors.js";
import { parseNumber } from "../cells.js";
import type { WorksheetFile } from "../policy/course.js";
import type { Sheet } from "../spreadsheet.js";
import { type Filled, forImport, type Gradebook, gradeOf, keepsGrade, toCsv } from "./gradebook.js";

const ASSIGNMENT_ID = /\s*\(\d+\)\s*$/;

/** Canvas's import file. An empty cell would clear a student's grade, so a row with no score is left out. */
export function canvasCsv(gradebook: Gradebook): string {
  const { title, maxScore, rows } = forImport(gradebook, "canvas");
  return toCsv([
    ["Student", "ID", "Section", title],
    ["Points Possible", null, null, gradeOf(maxScore)],
    ...rows.flatMap(({ id, name, score }) => (score === null ? [] : [[name, id, null, gradeOf(score)]])),
  ]);
}

/** Canvas writes these headers in English for every teacher. */
export function isCanvasHeader(row: string[]): boolean {
  const titles = row.map(plain);
  return titles.includes("id") && titles.some((title) => /^(student|last ?name)$/.test(title));
}

/** Finds the assignment's column: `gradeColumn`, else the one called `title`, else the only one. */
export function readCanvasExport({ header, rows }: Sheet, { path, gradeColumn, title }: WorksheetFile) {
  const assignments = header.filter((cell) => ASSIGNMENT_ID.test(cell));
  const wanted = plain(gradeColumn ?? title ?? "");
  const named = header.filter(
    (cell) => wanted !== "" && [cell, cell.replace(ASSIGNMENT_ID, "")].map(plain).includes(wanted),
  );
  const [found, another] = named.length > 0 || gradeColumn !== undefined ? named : assignments;
  if (found === undefined || another !== undefined) {
    throw new UsageError(
      `${path}: we cannot tell which column is this assignment's; set grade-column in the course file to one of: ${(assignments.length > 0 ? assignments : header).join(", ")}`,
    );
  }
  const [idColumn, column] = [header.map(plain).indexOf("id"), header.indexOf(found)];
  const possible = rows.find(({ cells }) => cells.some((cell) => plain(cell) === "points possible"));
  const points = parseNumber(possible?.cells[column] ?? "") || null;
  const grades = new Map(
    rows.map(({ cells }) => [String(parseNumber(cells[idColumn] ?? "")), cells[column]?.trim() ?? ""]),
  );

  /** The import file for the students that the export lists, without those who already have another grade. */
  const fill = ({ rows, maxScore }: Gradebook): Filled => {
    const scored = rows.filter(({ id, score }) => grades.has(id) && score !== null);
    const wanted = scored.filter((row) => !keepsGrade(grades.get(row.id) ?? "", row));
    const kept = scored
      .filter((row) => !wanted.includes(row))
      .map(({ id, name, score }) => `${name} (has ${grades.get(id)}, scored ${gradeOf(score)})`);
    const csv = canvasCsv({ title: found.trim(), maxScore: points ?? maxScore, rows: wanted });
    return { csv, unmatched: rows.filter(({ id }) => !grades.has(id)), kept, warnings: [] };
  };
  return { platform: "canvas" as const, points, fill };
}

function plain(cell: string): string {
  return cell.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();
}
