// Reads the teacher's sheet of extensions, changed scores and manual marks.
import { UsageError } from "../../errors.js";
import { manualNames, type Part } from "../../problem/settings/part.js";
import { parseNumber } from "../cells.js";
import type { OwnersOf } from "../roster/enrol.js";
import { encodingWarning, LINE_END } from "../spreadsheet.js";
import { checkOwnColumns, NOTHING, type OverridesSheet, readOverridesSheet, rowsByOwner } from "./columns.js";
import { type Amount, type Course, DEFAULT_COURSE, type Override } from "./course.js";
import { ordersIn, parseDue } from "./dates.js";
import { exactId, idKey, refuseShortened } from "./ids.js";

const FORMULA_ERROR = /^(#[\p{Lu}¿¡][\p{Lu}/0]+[?!]|#N\/A|Err:\d+)$/u;

/**
 * The course with a sheet's overrides added. They may repeat those that it has, but not contradict them.
 * Each manual part has a column of its own. `ownersOf` gives the ids that a row is about.
 */
export function withOverrides(
  course: Course,
  path: string,
  parts: Part[],
  isMarks: boolean,
  ownersOf: OwnersOf = (id) => [id],
): Course {
  const sheet = readOverridesSheet(path, manualNames(parts), isMarks);
  const { columns } = sheet;
  const warnings = [...checkOwnColumns(sheet, parts), ...encodingWarning(sheet)];
  const zone = course.due?.zone ?? null;
  const orders = ordersIn(sheet.rows.map(({ cells }) => cells[columns.indexOf("due")] ?? ""));

  const overrides = new Map(course.overrides);
  const refusals = [...course.refusals, ...quotedRowsIn(sheet)];
  const names = [...course.names];
  const filled = new Set<string>();
  for (const { line, cells, id, name } of rowsByOwner(sheet, ownersOf)) {
    const where = `${path}, line ${line}:`;
    if (isComment(cells, sheet) || cells.join() === sheet.header.join()) continue;
    const spill = surplusOf(cells, sheet, where);
    if (isMarks && spill.length > 0)
      warnings.push(
        `${where} has more cells than the header, read as part of its comment; put quotes around that`,
      );
    const cell = (column: string): string =>
      [cells[columns.indexOf(column)]?.trim() ?? "", ...(column === "reason" ? spill : [])].join(
        sheet.separator,
      );
    const given = sheet.settings.filter((column) => !NOTHING.test(cell(column)));
    if (given.length === 0) continue;
    if (id === "") throw new UsageError(`${where} has no id; add the student's id from grades.csv`);
    refuseShortened(id, where);
    if (FORMULA_ERROR.test(cell("feedback"))) {
      throw new UsageError(
        `${where} feedback is ${cell("feedback")}, as a spreadsheet took it for a formula; type it again, with ' in front`,
      );
    }

    names.push({ id, name, where });
    const key = idKey(id);
    const known = overrides.get(key) ?? { id };
    const keys = given.map((column) => `${key} ${column}`);
    const isSpeltOtherwise = exactId(id) !== exactId(known.id);
    // A spreadsheet drops leading zeros from one file and not from the other.
    const inOtherFile = course.overrides.has(key);
    if (isSpeltOtherwise && inOtherFile) {
      const message = `${where} ${id} is written ${known.id} in the course's overrides file, and two hand-ins have such an id; write it as in grades.csv`;
      refusals.push({ key, message, onlyIfTwoFit: true });
    }
    if ((isSpeltOtherwise && !inOtherFile) || keys.some((each) => filled.has(each))) {
      throw new UsageError(
        `${where} ${id} already has a row, as ${known.id}; put its due date and score in one row`,
      );
    }
    for (const each of keys) filled.add(each);
    const reason = cell("reason");
    const marks = new Map(known.marks);
    const comment = parts.length > 0 ? (known.comment ?? "") + reason : undefined;
    const override: Override = { ...known, marks, comment, where };
    const set = <T>(column: string, before: T | undefined, value: T): T => {
      if (!before || JSON.stringify(before) === JSON.stringify(value)) return value;
      throw new UsageError(
        `${where} the course's overrides file gives ${id} another ${column}; keep one of them`,
      );
    };
    for (const column of given) {
      const amount = () => parseAmount(cell(column), column, where);
      const due = () => parseDue(cell(column), zone, `${where} due`, orders);
      if (column === "due") override.extension = set(column, known.extension, { due: due(), reason });
      else if (column === "score") override.adjusted = set(column, known.adjusted, { ...amount(), reason });
      else if (column === "adjust") override.adjust = set(column, known.adjust, { ...amount(), reason });
      else if (column === "feedback") override.feedback = set(column, known.feedback, cell(column));
      else marks.set(column, set(column, marks.get(column), amount()));
    }
    for (const { name, points } of parts) {
      const mark = given.includes(name) && marks.get(name);
      if (!mark || mark.value <= (mark.unit === "percent" ? 100 : points)) continue;
      const message = `${where} ${name} is ${cell(name)}, above its maximum of ${points}; write a share with %, and give a bonus under adjust`;
      refusals.push({ key, message });
    }
    overrides.set(key, override);
  }
  return { ...course, overrides, refusals, names, warnings: [...course.warnings, ...warnings] };
}

/** The course with its overrides file read anew, now that the students are known, and then the sheet of marks. */
export function withSheets(course: Course, marks: string | null, parts: Part[], ownersOf: OwnersOf): Course {
  const { overrides, refusals, names, warnings } = DEFAULT_COURSE;
  const bare = { ...course, overrides, refusals, names, warnings };
  const own = course.overridesPath ? withOverrides(bare, course.overridesPath, parts, false, ownersOf) : bare;
  return marks ? withOverrides(own, marks, parts, true, ownersOf) : own;
}

/** A row that starts with #, unless that is only how a text before the id starts, as in "#1 in class". */
function isComment(cells: string[], { columns, isMarks }: OverridesSheet): boolean {
  const id = cells[columns.indexOf("id")]?.trim() ?? "";
  const isText = columns[0] === "feedback" || columns[0] === "reason" || (isMarks && columns[0] === null);
  return isText && id !== "" ? id.startsWith("#") : !!cells[0]?.startsWith("#");
}

/**
 * A separator inside a value moves every later cell one column on. So a row that is longer than the header is
 * refused, unless its extra cells are empty or go on with the comment, and no value before them can have been split.
 */
function surplusOf(cells: string[], { columns, separator }: OverridesSheet, where: string): string[] {
  if (cells.length <= columns.length) return [];
  const spill = cells.slice(columns.length).filter((extra) => extra.trim() !== "");
  const maySplit = columns.some((column, at) => {
    const [left = "", right = ""] = cells.slice(at).map((cell) => cell.trim());
    if (left === "" || right === "" || column === "id" || column === "reason") return false;
    if (column === "feedback") return true;
    return /^[-+−]?\d+$/.test(left) ? /^\d+ *%?$/.test(right) : column === null && /\p{L}/u.test(right);
  });
  if (!maySplit && (spill.length === 0 || columns.at(-1) === "reason")) return spill;
  throw new UsageError(
    `${where} has more cells than the header; put quotes around a value that holds "${separator}"`,
  );
}

/** Two stray quotes make valid CSV, with the rows between them inside one cell. */
function quotedRowsIn({ path, rows, columns, separator }: OverridesSheet): Course["refusals"] {
  const idOf = (cells: string[]): string => idKey(cells[columns.indexOf("id")] ?? "");
  const listed = new Set(rows.map(({ cells }) => idOf(cells)));
  return rows.flatMap(({ line, cells }) =>
    cells
      .join(separator)
      .split(LINE_END)
      .slice(1)
      .map((text) => text.split(separator))
      .filter((inner) => inner.length > 1 && !listed.has(idOf(inner)))
      .map((inner) => ({
        key: idOf(inner),
        message: `${path}, line ${line}: a quoted cell takes in the row of ${idOf(inner)}; close the quote where its text ends`,
      })),
  );
}

function parseAmount(cell: string, column: string, where: string): Amount {
  const [, sign = "", digits = "", percent] = /^'?([-+−–]?)\s*(.*?)\s*(%)?$/s.exec(cell) ?? [];
  const value = column === "adjust" || sign === "" ? parseNumber(digits) : null;
  if (value === null) {
    const remedy = { score: "the final score, as 7.5 or 75%", adjust: "what to add, as +2 or -10%" }[column];
    throw new UsageError(`${where} ${column} is "${cell}"; write ${remedy ?? "its points, as 1.5 or 75%"}`);
  }
  return { value: /[-−–]/.test(sign) ? -value : value, unit: percent ? "percent" : "points" };
}
