// Decides what each column of the overrides file or of marks.csv means. A column with no meaning is the teacher's own.

import { UsageError } from "../../errors.js";
import type { Part } from "../../problem/settings/part.js";
import { suggestion } from "../../problem/settings/suggestion.js";
import type { OwnersOf } from "../roster/enrol.js";
import { readSheet, type Sheet } from "../spreadsheet.js";
import { lettersOf } from "./ids.js";

/** Each column's other titles. */
const COLUMNS = {
  id: /^(student|user|participant)?(id|identifier)$|^username$/,
  due: /^(new)?(due|duedate|deadline)$|^extension$/,
  score: /^(new|adjusted|final)?(score|grade|points)$|^override$/,
  adjust: /^adjust(ment)?$/,
  feedback: /^feedback$/,
  reason: /^(reason|comment|note)s?$/,
};
const IN_MARKS = { score: "override", due: "due" };
export const NAME = /^(student|(student|full)?name)$/;
const ABOUT_THE_STUDENT = /name|mail|^student$|^section$|^group$/;

/** A cell that says nothing. */
export const NOTHING = /^(-|–|—|n\/?a|none|null)?$/i;

export interface OverridesSheet extends Sheet {
  /** For each title: a key of `COLUMNS`, a manual part's name, or null for a column of the teacher's own. */
  columns: (string | null)[];
  /** The columns that would set something for a student, whether or not it has them. */
  settings: string[];
  /** It is `marks.csv`, and not the course's overrides file. */
  isMarks: boolean;
}

/** Teachers keep their own sums and dates in `marks.csv`, so there only the titles in `IN_MARKS` set a score or a date. */
export function readOverridesSheet(path: string, manual: string[], isMarks: boolean): OverridesSheet {
  const sheet = readSheet(path, (rows) => rows.findIndex((row) => row.map(columnOf).includes("id")));
  if (!sheet) {
    const header = isMarks ? ["id", ...manual].join() : "id,due,score,reason";
    throw new UsageError(`${path}: has no header row; start it with: ${header}`);
  }
  const { header } = sheet;
  const meanings = header.map((title) => {
    const column = manual.find((part) => titleKey(part) === titleKey(title)) ?? columnOf(title);
    const isOwn = isMarks && (column === "score" || column === "due") && !isExactly(title, IN_MARKS[column]);
    return isOwn ? null : column;
  });
  // Of several titles that fit, as "Style" and "Style (draft)", the exact one counts.
  const columns = meanings.map((column, at) => {
    const rivals = [...header.keys()].filter((other) => meanings[other] === column);
    if (column === null || rivals.length === 1) return column;
    const exact = rivals.filter((other) =>
      [column, IN_MARKS.score].some((title) => isExactly(header[other] ?? "", title)),
    );
    if (exact.length === 1 || column === "reason") return (exact[0] ?? rivals[0]) === at ? column : null;
    throw new UsageError(`${path}, line ${sheet.headerLine}: has two ${column} columns; rename one of them`);
  });
  return { ...sheet, columns, isMarks, settings: ["due", "score", "adjust", "feedback", ...manual] };
}

/**
 * Warns of each filled column that looks as if it should count, and does not. The overrides file is there only to
 * change scores, so an unknown column in it is refused where it could be a misspelling that loses an override.
 */
export function checkOwnColumns(sheet: OverridesSheet, parts: Part[]): string[] {
  const { path, header, columns, rows, isMarks, settings: known } = sheet;
  const absent = known.filter((column) => !columns.includes(column));
  const titleOf = (column: string) => (isMarks && column === "score" ? IN_MARKS.score : column);
  return header.flatMap((title, at) => {
    const key = titleKey(title);
    if (columns[at] || key === "" || columnOf(title) === "reason" || ABOUT_THE_STUDENT.test(key)) return [];
    if (!isMarks && (absent.includes("due") || absent.includes("score")) && !columnOf(title)) {
      throw new UsageError(
        `${path}: has a column "${title}"; the columns are id, ${known.join(", ")} and reason`,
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
    const hint = parts.some(({ name, manual }) => !manual && titleKey(name) === key)
      ? "the tests score that part, so use adjust to change its points"
      : meant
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

/** A manual part has a column of its own name. */
export function checkPartNames(manual: string[]): void {
  const taken = ["name", ...manual].map(titleKey);
  const clash = manual.find(
    (part, at) => columnOf(part) !== null || taken.indexOf(titleKey(part)) !== at + 1,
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
