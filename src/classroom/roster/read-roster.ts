// Reads the list of a class's students: a teacher's own sheet, or a platform's export.
import { UsageError } from "../../errors.js";
import { findMoodleHeader, readMoodleWorksheet } from "../gradebooks/moodle/read.js";
import { NAME, NOTHING, titleKey } from "../policy/columns.js";
import type { Roster, RosterRow } from "../policy/course.js";
import { exactId, lettersOf, refuseShortened } from "../policy/ids.js";
import { encodingWarning, readSheet, type Sheet } from "../spreadsheet.js";

/** Each finds a column that identifies students. A row's id is in the first that it fills, as in that platform's download. */
const IDS = [
  /^id$/,
  /^(roster)?identifier$/,
  /^username$/,
  /^(sid|(student|user)(id|number|no)|idnumber)$/,
  /^(sis(user|login)id|login|netid)$/,
  /^email(address)?$/,
  /^githubusername$/,
];
const NAME_PARTS = [/^(first|given)name$/, /^((last|family)name|surname)$/];
const FOLDER = /^(folder|directory|(student)?repo(sitory)?)(name)?$/;

type Row = RosterRow & { line: number };

export function readRoster(path: string): Roster {
  const isHeader = (row: string[]) => row.some((title) => IDS.some((id) => id.test(titleKey(title))));
  const sheet = readSheet(path, (rows) =>
    rows.some(isHeader) ? rows.findIndex(isHeader) : findMoodleHeader(rows),
  );
  const rows = sheet && (moodleRows(sheet) ?? (isHeader(sheet.header) ? rowsOf(sheet) : null));
  if (!sheet || !rows) throw new UsageError(`${path}: has no header row; start it with: id,name,folder`);
  if (rows.length === 0) throw new UsageError(`${path}: lists no students; add a row for each`);

  const byId = new Map<string, Row>();
  for (const row of rows) {
    const first = byId.get(row.id) ?? row;
    if (first.name !== row.name || first.folder !== row.folder) {
      throw new UsageError(
        `${path}, line ${row.line}: the id ${row.id} is on line ${first.line} too; give each student one row, and an id of their own`,
      );
    }
    byId.set(row.id, first);
  }
  return { path, students: [...byId.values()], warnings: encodingWarning(sheet) };
}

function rowsOf({ path, header, headerLine, rows, separator }: Sheet): Row[] {
  const titles = header.map(titleKey);
  const columnOf = (pattern: RegExp): number => {
    const at = titles.findIndex((title) => pattern.test(title));
    if (at === -1 || titles.lastIndexOf(titles[at] ?? "") === at) return at;
    throw new UsageError(`${path}, line ${headerLine}: has two columns "${header[at]}"; rename one of them`);
  };
  const [ids, nameParts] = [IDS.map(columnOf), NAME_PARTS.map(columnOf)];
  const [name, folder] = [columnOf(NAME), columnOf(FOLDER)];
  // GitHub Classroom names a team's repository after its group.
  const group = titles.includes("githubusername") ? titles.indexOf("groupname") : -1;
  const isCanvas =
    ["id", "sisloginid", "section"].every((title) => titles.includes(title)) ||
    titles.join().startsWith("student,id,");

  return rows.flatMap(({ line, cells }) => {
    const where = `${path}, line ${line}:`;
    if (cells[0]?.startsWith("#") || cells.join() === header.join() || !lettersOf(cells.join())) return [];
    if (cells.slice(header.length).some((cell) => cell.trim() !== "")) {
      throw new UsageError(
        `${where} has more cells than the header; put quotes around a value that holds "${separator}"`,
      );
    }
    const cell = (at: number): string => exactId(cells[at] ?? "");
    const filled = (columns: number[]) => columns.map(cell).filter((text) => !NOTHING.test(text));
    const [id, ...otherIds] = filled(ids);
    const written = cell(name) || nameParts.map(cell).join(" ").trim();
    // Canvas has rows about its columns, and a student for teachers to try things as.
    if (isCanvas && (!id || written === "Student, Test")) return [];
    if (!id) throw new UsageError(`${where} has no id; give the student one, or delete the row`);
    refuseShortened(id, where);
    return {
      id: id.replace(/^(\d+)\.0$/, "$1"),
      name: written || id,
      folder: filled([folder, group])[0],
      otherIds,
      line,
    };
  });
}

/** Null unless it is Moodle's grading worksheet, in any language. */
function moodleRows(sheet: Sheet): Row[] | null {
  const titles = sheet.header.map(titleKey);
  const isEnglish = titles.includes("identifier") && titles.includes("maximumgrade");
  const { rows, header } = sheet;
  // In another language, it has many columns, and each row starts with the same word, as "Participant 815" does.
  const words = new Set(rows.map(({ cells }) => /^\s*(\p{L}\D{4,})\d+\s*$/u.exec(cells[0] ?? "")?.[1]));
  const isOwn =
    header.length < 6 || titles.some((title) => [FOLDER, NAME, ...NAME_PARTS].some((own) => own.test(title)));
  if (!isEnglish && (isOwn || words.size !== 1 || words.has(undefined))) return null;
  // No grade is read, so any column may stand for it.
  const worksheet = readMoodleWorksheet(sheet, header[0]);
  if (!worksheet) return null;
  const { students, columns } = worksheet;
  const isAnonymous = isEnglish && !titles.includes("fullname");
  const lines = new Map(sheet.rows.map(({ cells, line }) => [cells, line]));
  return [...students].map(([id, cells]) => ({
    id,
    name: exactId(cells[isAnonymous ? columns.id : columns.name] ?? "") || id,
    folder: exactId(cells[columns.group] ?? "") || undefined,
    otherIds: cells.filter((cell) => /^\S+@\S+$/.test(cell)),
    line: lines.get(cells) ?? 0,
  }));
}
