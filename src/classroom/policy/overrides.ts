// Reads the teacher's sheet of extensions, changed scores and manual marks.
import { UsageError } from "../../errors.js";
import { isOneFile } from "../../files/walk.js";
import type { Part } from "../../problem/settings/part.js";
import { parseNumber, unescapeFormula } from "../cells.js";
import type { OwnersOf } from "../roster/enrol.js";
import { encodingWarning, LINE_END } from "../spreadsheet.js";
import {
  checkOwnColumns,
  NOTHING,
  nameOf,
  type OverridesSheet,
  partColumn,
  readOverridesSheet,
  rowsByOwner,
} from "./columns.js";
import { type Amount, type Course, DEFAULT_COURSE, type Override, TEST_POINTS } from "./course.js";
import { ordersIn, parseDue } from "./dates.js";
import { exactId, idKey, refuseShortened } from "./ids.js";

const FORMULA_ERROR = /^(#[\p{Lu}¿¡][\p{Lu}/0]+[?!]|#N\/A|Err:\d+)$/u;

/**
 * The course with a sheet's overrides added. They may repeat those that it has, but not contradict them.
 * Each part may have a column of its own. `ownersOf` gives the ids that a row is about.
 */
export function withOverrides(
  course: Course,
  path: string,
  parts: Part[],
  isMarks: boolean,
  ownersOf: OwnersOf = (id) => [id],
): Course {
  const sheet = readOverridesSheet(path, parts, isMarks, course.copies?.get(path));
  const { columns } = sheet;
  const warnings = [...checkOwnColumns(sheet), ...encodingWarning(sheet)];
  const zone = course.due?.zone ?? null;
  const orders = ordersIn(sheet.rows.map(({ cells }) => cells[columns.indexOf("due")] ?? ""));

  const overrides = new Map(course.overrides);
  const refusals = [...course.refusals, ...quotedRowsIn(sheet)];
  const names = [...course.names];
  const filled = new Set<string>();
  const comments: { id: string; text: string }[] = [];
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
    const reason = unescapeFormula(cell("reason"));
    if (id !== "" && reason !== "") comments.push({ id, text: reason });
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
    const earlier = overrides.get(key);
    const known: Override = earlier?.where ? earlier : { ...earlier, id };
    const keys = given.map((column) => `${key} ${column}`);
    const isSpeltOtherwise = exactId(id) !== exactId(known.id);
    // A spreadsheet drops leading zeros from one file and not from the other.
    const inOtherFile = !!course.overrides.get(key)?.where;
    if (isSpeltOtherwise && inOtherFile) {
      const message = `${where} ${id} is written ${known.id} in ${Object.values(known.paths ?? {})[0]}, and two hand-ins have such an id; write it as in grades.csv`;
      refusals.push({ key, message, onlyIfTwoFit: true });
    }
    if ((isSpeltOtherwise && !inOtherFile) || keys.some((each) => filled.has(each))) {
      throw new UsageError(
        `${where} ${id} already has a row, as ${known.id}; put its due date and score in one row`,
      );
    }
    for (const each of keys) filled.add(each);
    const marks = new Map(known.marks);
    const paths = { ...Object.fromEntries(given.map((column) => [column, path])), ...known.paths };
    const override: Override = { ...known, marks, where, paths };
    for (const column of given) {
      const name = nameOf(column);
      const set = <T>(before: T | undefined, value: T): T => {
        if (!before || JSON.stringify(before) === JSON.stringify(value)) return value;
        throw new UsageError(`${where} ${paths[column]} gives ${id} another ${name}; keep one of them`);
      };
      // Two files may give one value for different reasons.
      const setWithReason = <T extends object>(before: (T & { reason: string }) | undefined, value: T) => ({
        ...set(before && { ...before, reason }, { ...value, reason }),
        reason: reason || (before?.reason ?? ""),
      });
      const amount = () => parseAmount(cell(column), column, where);
      const due = () => parseDue(cell(column), zone, `${where} due`, orders);
      if (column === "due") override.extension = setWithReason(known.extension, { due: due() });
      else if (column === "score") override.adjusted = setWithReason(known.adjusted, amount());
      else if (column === "adjust") override.adjust = setWithReason(known.adjust, amount());
      else if (column === "feedback") override.feedback = set(known.feedback, unescapeFormula(cell(column)));
      else if (column === "reviewed") override.reviewed = unescapeFormula(cell(column));
      else marks.set(name, set(marks.get(name), amount()));
    }
    // A lone problem's maximum is the course's, where that is known.
    const maxima = parts.length > 0 ? parts : [{ name: TEST_POINTS, points: course.points ?? Infinity }];
    for (const { name, points } of maxima) {
      const mark = given.includes(partColumn(name)) && marks.get(name);
      if (!mark || mark.value <= (mark.unit === "percent" ? 100 : points)) continue;
      const message = `${where} ${name} is ${cell(partColumn(name))}, above its maximum of ${points < Infinity ? points : "100%"}; write a share with %, and give a bonus under adjust`;
      refusals.push({ key, message });
    }
    overrides.set(key, override);
  }
  for (const { id, text } of comments) {
    const known = overrides.get(idKey(id)) ?? { id };
    overrides.set(idKey(id), { ...known, comment: known.comment ? `${known.comment}\n${text}` : text });
  }
  return { ...course, overrides, refusals, names, warnings: [...course.warnings, ...warnings] };
}

/**
 * The course with its overrides file read anew, now that the students are known, and then each sheet of marks.
 * A file counts once, though a course may name a run's marks.csv as its overrides.
 */
export function withSheets(course: Course, sheets: string[], parts: Part[], ownersOf: OwnersOf): Course {
  const { overrides, refusals, names, warnings } = DEFAULT_COURSE;
  const { overridesPath: own, copies } = course;
  const marksPaths = sheets.filter(
    (path, at) =>
      ![own ?? [], sheets.slice(0, at)]
        .flat()
        .some((other) => isOneFile(copies?.get(other) ?? other, copies?.get(path) ?? path)),
  );
  const bare: Course = { ...course, overrides, refusals, names, warnings, marksPaths };
  return marksPaths.reduce(
    (sofar, path) => withOverrides(sofar, path, parts, true, ownersOf),
    own ? withOverrides(bare, own, parts, false, ownersOf) : bare,
  );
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
    throw new UsageError(
      `${where} ${nameOf(column)} is "${cell}"; write ${remedy ?? "its points, as 1.5 or 75%"}`,
    );
  }
  return { value: /[-−–]/.test(sign) ? -value : value, unit: percent ? "percent" : "points" };
}
