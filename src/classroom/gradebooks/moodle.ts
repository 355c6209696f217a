import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../errors.js";
import { counted } from "../../text.js";
import { parseNumber, readSheet, type Sheet } from "../spreadsheet.js";
import { type Gradebook, gradeOf } from "./gradebook.js";

interface Worksheet extends Sheet {
  idColumn: number;
  gradeColumn: number;
}

/** "Participant 123" in any language. The word may touch the number, as in "Teilnehmer/in123". */
const IDENTIFIER = /^\s*\p{L}[^\d@,;|\t"]{0,40}(\d+)\s*$/u;
/** Moodle itself writes a lone "-", and a teacher's comment may open with a dash. */
const FORMULA = /^\s*(?:[=+@＝＋＠]|-.*[(|!+*=])/s;
const MOST_NAMED = 5;

/** The teacher's own offline grading worksheet, with the scores in its grade column. */
export function fillMoodleWorksheet(
  { rows, maxScore }: Gradebook,
  worksheet: { path: string; gradeColumn?: string },
): { csv: string; warnings: string[] } {
  const sheet = readWorksheet(worksheet);
  const { header, idColumn, gradeColumn } = sheet;
  const lines = sheet.rows.map(({ cells }) => cells.map((cell) => cell.replace(FORMULA, "'$&")));
  const maximum = lines.find((cells) => isIdentifier(cells[idColumn] ?? ""))?.[gradeColumn + 1] ?? "";
  const linesOf = finderIn(sheet, lines);

  const unlisted: string[] = [];
  for (const { id, name, score } of rows) {
    const found = linesOf(id, name);
    if (found.length === 0) unlisted.push(name === id ? id : `${name} (${id})`);
    if (score === null) continue;
    // Moodle takes the decimal mark of the language that it wrote the sheet in.
    const grade = String(gradeOf(score)).replace(".", maximum.includes(",") ? "," : ".");
    for (const cells of found) cells[gradeColumn] = grade;
  }

  const warnings: string[] = [];
  if (unlisted.length > 0) {
    const names = unlisted.slice(0, MOST_NAMED).join(", ") + (unlisted.length > MOST_NAMED ? ", …" : "");
    warnings.push(
      `has no row for ${counted(unlisted.length, "hand-in")}: ${names}. Download it again from this assignment.`,
    );
  }
  const sheetMax = parseNumber(maximum);
  if (sheetMax !== null && sheetMax !== gradeOf(maxScore)) {
    warnings.push(
      `is out of ${sheetMax}, but the scores are out of ${maxScore}. Put "points: ${sheetMax}" in the course file.`,
    );
  }
  if (sheet.legacyEncoding) {
    warnings.push(
      `was read as ${sheet.legacyEncoding}, and its copy is UTF-8. Check the accents in its header.`,
    );
  }
  const csv = stringify([header, ...lines], {
    delimiter: sheet.separator,
    record_delimiter: sheet.newline,
    quoted_match: /[\r\n]/,
    bom: sheet.hasByteOrderMark,
  });
  return { csv, warnings: warnings.map((warning) => `${worksheet.path} ${warning}`) };
}

/** Its headers are in the teacher's language, so columns are told by what they hold. */
export function readWorksheet({ path, gradeColumn }: { path: string; gradeColumn?: string }): Worksheet {
  const sheet = readSheet(path, findHeader);
  const idColumn = sheet?.rows.map(({ cells }) => cells.findIndex(isIdentifier)).find((at) => at !== -1);
  if (!sheet || idColumn === undefined || isIdentifier(sheet.header[idColumn] ?? "")) {
    throw new UsageError(
      `${path}: has no header above identifiers such as "Participant 123"; in Moodle, choose "Download grading worksheet"`,
    );
  }
  const titled = (title: string): number[] =>
    sheet.header.flatMap((cell, at) => (fold(cell) === fold(title) ? [at] : []));
  const named = titled(gradeColumn ?? "Grade");
  const [column, another] =
    named.length > 0 || gradeColumn !== undefined ? named : beforeMaximum(sheet, idColumn);
  if (column !== undefined && another === undefined) return { ...sheet, idColumn, gradeColumn: column };
  const problem =
    gradeColumn === undefined
      ? "we cannot tell which column is the grade"
      : `has no single column "${gradeColumn}"`;
  throw new UsageError(
    `${path}: ${problem}; set grade-column in the course file to one of: ${sheet.header.join(", ")}`,
  );
}

function isIdentifier(cell: string): boolean {
  return IDENTIFIER.test(cell);
}

/** The last full row above the first student's. A title may stand above it. */
function findHeader(rows: string[][]): number {
  let header = -1;
  for (const [at, row] of rows.entries()) {
    if (row.filter((cell) => cell.trim() !== "").length < 3) continue;
    if (header !== -1 && row.some(isIdentifier)) return header;
    header = at;
  }
  return -1;
}

/** Moodle puts the maximum grade, the same in every row, right after the grade. */
function beforeMaximum({ header, rows }: Sheet, idColumn: number): number[] {
  const students = rows.filter(({ cells }) => isIdentifier(cells[idColumn] ?? ""));
  const valuesOf = (column: number): string[] => [
    ...new Set(students.map(({ cells }) => cells[column]?.trim() ?? "")),
  ];
  return [...header.keys()].filter((column) => {
    const [maximum = "", ...others] = valuesOf(column + 1);
    const holdsGrades = valuesOf(column).every(
      (cell) => cell === "" || cell === "-" || parseNumber(cell) !== null,
    );
    return holdsGrades && others.length === 0 && (parseNumber(maximum) ?? 0) > 0;
  });
}

/** A team's hand-in has its group's id, which may be someone else's participant id: it goes by its name. */
function finderIn(
  { idColumn, gradeColumn }: Worksheet,
  lines: string[][],
): (id: string, name: string) => string[][] {
  const byId = new Map<string | undefined, string[]>();
  const byTeam = new Map<string, string[][]>();
  for (const cells of lines) {
    byId.set(IDENTIFIER.exec(cells[idColumn] ?? "")?.[1], cells);
    for (const team of new Set(cells.slice(idColumn + 2, gradeColumn).map(fold))) {
      const members = byTeam.get(team) ?? [];
      members.push(cells);
      if (/\p{L}/u.test(team)) byTeam.set(team, members);
    }
  }
  return (id, name) => {
    const own = byId.get(id);
    if (own && fold(own[idColumn + 1] ?? "") === fold(name)) return [own];
    return byTeam.get(fold(name)) ?? (own ? [own] : []);
  };
}

// A file name loses some of a name's punctuation.
function fold(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
