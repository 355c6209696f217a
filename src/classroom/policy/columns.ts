// Decides what each column of the overrides file or of marks.csv means. A column with no meaning is the teacher's own.

import { UsageError } from "../../errors.js";
import { manualNames, type Part } from "../../problem/settings/part.js";
import { suggestion } from "../../problem/settings/suggestion.js";
import type { OwnersOf } from "../roster/enrol.js";
import { readSheet, type Sheet } from "../spreadsheet.js";
import { TEST_POINTS } from "./course.js";
import { lettersOf } from "./ids.js";

/** Each column's other titles. */
const COLUMNS = {
  id: /^(student|user|participant)?(id|identifier)$|^username$/,
  due: /^(new)?(due|duedate|deadline)$|^extension$/,
  score: /^(new|adjusted|final)?(score|grade|points)$|^override$/,
  adjust: /^adjust(ment)?$/,
  feedback: /^feedback$/,
  reviewed: /^reviewed$/,
  reason: /^(reason|comment|note)s?$/,
};
const IN_MARKS = { score: "override", due: "due" };
const PART = "part:";
export const NAME = /^(student|(student|full)?name)$/;
const ABOUT_THE_STUDENT = /name|mail|^student$|^section$|^group$/;

/** A cell that says nothing. */
export const NOTHING = /^(-|–|—|n\/?a|none|null)?$/i;

export interface OverridesSheet extends Sheet {
  /** For each title: a key of `COLUMNS`, a `partColumn`, or null for a column of the teacher's own. */
  columns: (string | null)[];
  /** The columns that would set something for a student, whether or not it has them. */
  settings: string[];
  /** It is `marks.csv`, and not the course's overrides file. */
  isMarks: boolean;
}

/** Teachers keep their own sums and dates in `marks.csv`, so there only the titles in `IN_MARKS` set a score or a date. */
export function readOverridesSheet(
  path: string,
  parts: Part[],
  isMarks: boolean,
  copy?: string,
): OverridesSheet {
  const sheet = readSheet(path, (rows) => rows.findIndex((row) => row.map(columnOf).includes("id")), copy);
  const manual = manualNames(parts);
  if (!sheet) {
    const header = isMarks ? ["id", ...manual].join() : "id,due,score,reason";
    throw new UsageError(`${path}: has no header row; start it with: ${header}`);
  }
  const { header } = sheet;
  const named = namesWithColumns(parts);
  const meanings = header.map((title) => {
    const fitting = named.filter((name) => titleKey(name) === titleKey(title));
    const part = fitting.find((name) => name === title.trim()) ?? fitting[0];
    const column = part === undefined ? columnOf(title) : partColumn(part);
    const isOwn = isMarks && (column === "score" || column === "due") && !isExactly(title, IN_MARKS[column]);
    return isOwn ? null : column;
  });
  // Of several titles that fit, as "Style" and "Style (draft)", the exact one counts.
  const columns = meanings.map((column, at) => {
    const rivals = [...header.keys()].filter((other) => meanings[other] === column);
    if (column === null || rivals.length === 1) return column;
    const exact = rivals.filter((other) =>
      [nameOf(column), IN_MARKS.score].some((title) => isExactly(header[other] ?? "", title)),
    );
    if (exact.length === 1 || column === "reason") return (exact[0] ?? rivals[0]) === at ? column : null;
    throw new UsageError(
      `${path}, line ${sheet.headerLine}: has two ${nameOf(column)} columns; rename one of them`,
    );
  });
  const settings = ["due", "score", "adjust", "feedback", "reviewed", ...named.map(partColumn)];
  return { ...sheet, columns, isMarks, settings };
}

/** The parts that may have a column, manual ones first. A judged part that is called "notes" or "name" has none. */
export function namesWithColumns(parts: Part[]): string[] {
  const isFree = (name: string) => columnOf(name) === null && !NAME.test(titleKey(name));
  const judged = parts.flatMap(({ name, manual }) => (!manual && isFree(name) ? name : []));
  return parts.length > 0 ? [...manualNames(parts), ...judged] : [TEST_POINTS];
}

export function partColumn(name: string): string {
  return PART + name;
}

/** What a message calls a column. */
export function nameOf(column: string): string {
  return column.startsWith(PART) ? column.slice(PART.length) : column;
}

/** The title that gives a column its meaning in `marks.csv`. */
export function titleInMarks(column: string): string {
  return column === "score" ? IN_MARKS.score : column === "reason" ? "comment" : nameOf(column);
}

/**
 * Warns of each filled column that looks as if it should count, and does not. The overrides file is there only to
 * change scores, so an unknown column in it is refused where it could be a misspelling that loses an override.
 */
export function checkOwnColumns(sheet: OverridesSheet): string[] {
  const { path, header, columns, rows, isMarks, settings: known } = sheet;
  const absent = known.filter((column) => !columns.includes(column));
  const titleOf = isMarks ? titleInMarks : nameOf;
  return header.flatMap((title, at) => {
    const key = titleKey(title);
    if (columns[at] || key === "" || columnOf(title) === "reason" || ABOUT_THE_STUDENT.test(key)) return [];
    if (!isMarks && (absent.includes("due") || absent.includes("score")) && !columnOf(title)) {
      throw new UsageError(
        `${path}: has a column "${title}"; the columns are id, ${known.map(nameOf).join(", ")} and reason`,
      );
    }
    const meant = absent.find((column) => column === columnOf(title));
    const first = rows.find(({ cells }) => !NOTHING.test(cells[at]?.trim() ?? ""));
    if (!first) return [];
    // An earlier version documented this title as the final score, and teachers use it for their own sums too.
    if (meant === "score" && isExactly(title, meant)) {
      throw new UsageError(
        `${path}, line ${first.line}: the column "${title}" could be your own, or the final score; call it "${IN_MARKS.score}" if it should replace the student's score, or else give it another name, such as "my total"`,
      );
    }
    const alike = absent.map(titleOf).filter((column) => titleKey(column)[0] === key[0] && column !== "due");
    const hint = meant
      ? `call it ${titleOf(meant)} if it should replace each student's ${meant === "due" ? "deadline" : "score"}`
      : suggestion(title, alike);
    return hint ? `${path}, line ${first.line}: the column "${title}" changes no score; ${hint}` : [];
  });
}

/** Each row, once for every student whom it is about. `name` is the one that it has beside that very id. */
export function rowsByOwner({ rows, header, columns }: OverridesSheet, ownersOf: OwnersOf) {
  const nameAt = header.findIndex((title) => NAME.test(titleKey(title)));
  return rows.flatMap((row) => {
    const [written = "", name = ""] = [row.cells[columns.indexOf("id")]?.trim(), row.cells[nameAt]];
    return ownersOf(written, name).map((id) => ({ ...row, id, name: id === written ? name : "" }));
  });
}

/** A manual part has a column of its own name. It may be called "reviewed", and then takes that column. */
export function checkPartNames(manual: string[]): void {
  const taken = ["name", ...manual].map(titleKey);
  const clash = manual.find(
    (part, at) => (columnOf(part) ?? "reviewed") !== "reviewed" || taken.indexOf(titleKey(part)) !== at + 1,
  );
  if (clash) {
    throw new UsageError(
      `verdict.yaml: the manual part "${clash}" has the name of another column of the overrides file; rename the part`,
    );
  }
}

/** A title without its letter case, spacing, or a remark in brackets, as in "Style (2)". */
export function titleKey(title: string): string {
  return lettersOf(title.replace(/\(.*\)/, ""));
}

/** A maximum may follow the title, as in "Score (10)". */
function columnOf(title: string): string | null {
  const word = lettersOf(title.replace(/\([^\p{L}]*\)|\/ *\d+/u, ""));
  return Object.entries(COLUMNS).find(([, titles]) => titles.test(word))?.[0] ?? null;
}

function isExactly(title: string, column: string): boolean {
  return lettersOf(title) === lettersOf(column);
}
