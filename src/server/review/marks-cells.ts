// Reads and changes single cells of marks.csv for the teacher's page. The file stays the teacher's.
import { accessSync, constants, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { cached } from "../../cached.js";
import { escapeFormula, unescapeFormula } from "../../classroom/cells.js";
import { editedSheet } from "../../classroom/edit-sheet.js";
import { readOverridesSheet, rowsByOwner, titleInMarks } from "../../classroom/policy/columns.js";
import { exactId, idKey } from "../../classroom/policy/ids.js";
import { ownersAmong } from "../../classroom/roster/enrol.js";
import { LINE_END } from "../../classroom/spreadsheet.js";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { isOneFile } from "../../files/walk.js";
import { groupBy } from "../../group-by.js";
import { MARKS_SHEET } from "../../report/run-folder/manifest.js";
import { resultOf } from "../../report/run-folder/marked-files.js";
import { newRow, newSheet, replaceSheet, requireRoomFor } from "../../report/run-folder/marks-sheet.js";
import { marksSheetIn, whileWriting } from "../../report/run-folder/run-folder.js";
import { keyOf } from "../../store/data.js";
import { studentOf } from "../../workflows/grade/row.js";
import type { Review, Reviewed } from "./review.js";

/** `result` is the student's `resultOf` as it was shown, and `was` the `seenAs` of the cell as it was shown. */
export const editsSchema = z.array(
  z.object({ id: z.string(), result: z.string(), column: z.string(), was: z.string(), value: z.string() }),
);
export type Edit = z.infer<typeof editsSchema>[number];

/** An edit that was not saved, with the `result` and `was` under which it would be. */
export type Conflict = Edit & { saved: string; messages: string[] };

export type Cells = ReturnType<typeof cellsOf>;

/** Columns that hold the teacher's words. The others are checked as numbers and dates. */
const TEXTS = ["feedback", "reason", "reviewed"];

export function seenAs(text: string): string {
  return text && keyOf(text).slice(0, 12);
}

/** Each student's cells in `file`, which stands for the folder's marks.csv. */
export function cellsOf(folder: string, { report, parts, course }: Reviewed, file = marksSheetIn(folder)) {
  const path = join(folder, MARKS_SHEET);
  const isMarks = !course.overridesPath || !isOneFile(course.overridesPath, path);
  const sheet = file === null ? null : readOverridesSheet(path, parts, isMarks, file);
  const owned = sheet ? rowsByOwner(sheet, ownersAmong(report.submissions.map(studentOf))) : [];
  const [byId, byLine] = [groupBy(owned, ({ id }) => idKey(id)), groupBy(owned, ({ line }) => line)];
  const alike = groupBy(report.submissions, ({ id }) => idKey(id));
  const textIn = (cells: string[], column: string): string => {
    const at = sheet?.columns.indexOf(column) ?? -1;
    // A comment in the last column may run over into more cells.
    const isLast = column === "reason" && at + 1 === sheet?.columns.length;
    const own = at < 0 ? [] : cells.slice(at, isLast ? undefined : at + 1).filter((cell) => cell.trim());
    return unescapeFormula(tidied(own.join(sheet?.separator)));
  };
  const hasSimilarId = (id: string): boolean => alike.get(idKey(id))?.length !== 1;
  /** Of a student's rows: the one that has this cell filled, else their own, else their team's. */
  const rowOf = (id: string, column: string) => {
    const isTheirs = (row: { id: string }) => !hasSimilarId(id) || exactId(row.id) === exactId(id);
    const rows = byId.get(idKey(id))?.filter(isTheirs) ?? [];
    const isOwn = ({ line }: { line: number }) => byLine.get(line)?.length === 1;
    return rows.find(({ cells }) => textIn(cells, column)) ?? rows.find(isOwn) ?? rows[0];
  };
  return {
    sheet,
    rowOf,
    hasSimilarId,
    textOf: (id: string, column: string): string => textIn(rowOf(id, column)?.cells ?? [], column),
    /** The others whom one of this student's rows is about. */
    sharing: (id: string): string[] =>
      [
        ...new Set(byId.get(idKey(id))?.flatMap(({ line }) => byLine.get(line)?.map((row) => row.id) ?? [])),
      ].filter((other) => idKey(other) !== idKey(id)),
  };
}

/** Saves all the edits, or none. Returns those that are about something that has changed since it was shown. */
export async function saveEdits(review: Review, given: Edit[]): Promise<Conflict[]> {
  const { folder } = review;
  const edits = given.map((edit) => ({ ...edit, value: tidied(edit.value) }));
  const path = join(folder, MARKS_SHEET);
  try {
    for (;;) {
      const reviewed = await review.current();
      if (reviewed.refusal) throw new UsageError(reviewed.refusal);
      const version = review.version();
      // The turn that we waited for may have been that of a grading, with other hand-ins.
      const conflicts = await whileWriting(folder, async () =>
        review.judging || review.version() === version ? trySaving(review, reviewed, edits) : null,
      );
      if (conflicts) return conflicts;
    }
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new UsageError(
      `${path}: cannot be written to (${messageOf(error, path)}), and is as it was; fix that, and save again`,
    );
  }
}

/** Null if someone else saved the file while this ran. */
function trySaving(review: Review, reviewed: Reviewed, edits: Edit[]): Conflict[] | null {
  const { folder } = review;
  const path = join(folder, MARKS_SHEET);
  const onDisk = () => (marksSheetIn(folder) ? readFileSync(path) : null);
  const before = onDisk();
  if (before) accessSync(path, constants.W_OK);
  // Beside the file itself, which a link may have on another disk.
  const draft = join(before ? dirname(realpathSync(path)) : folder, `.${MARKS_SHEET}.draft`);
  const start = before ?? Buffer.from(newSheet(reviewed.parts));
  try {
    rmSync(draft, { force: true });
    writeFileSync(draft, start, { mode: before ? 0o600 : 0o666 });
    const cells = cellsOf(folder, reviewed, draft);
    const conflicts = edits.flatMap((edit) => conflictOf(edit, reviewed, cells) ?? []);
    const changes = edits.filter(({ id, column, value }) => cells.textOf(id, column) !== value);
    if (conflicts.length > 0 || changes.length === 0) return conflicts;

    writeFileSync(draft, withEdits(start, changes, reviewed, cells), { flush: true });
    const saved = cellsOf(folder, reviewed, draft);
    const lost = changes.find(({ id, column, value }) => saved.textOf(id, column) !== value);
    if (lost) {
      const why = cells.sheet?.legacyEncoding
        ? 'it is not UTF-8; save it as "CSV UTF-8"'
        : "its header or the id is unclear";
      throw new UsageError(`${path}: cannot hold the ${titleInMarks(lost.column)} of ${lost.id}, as ${why}`);
    }
    review.check(draft);
    if (onDisk()?.toString("latin1") !== before?.toString("latin1")) return null;
    replaceSheet(path, draft);
    return [];
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(error.message.replaceAll(draft, path)) : error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function conflictOf(edit: Edit, { report }: Reviewed, cells: Cells): Conflict | null {
  const { id, column, value } = edit;
  const row = report.submissions.find((each) => each.id === id);
  if (!row) throw new UsageError(`No student has the id ${id}`);
  if (![...(cells.sheet?.settings ?? []), "reason"].includes(column))
    throw new UsageError(`${MARKS_SHEET} can have no column ${titleInMarks(column)}`);
  const saved = cells.textOf(id, column);
  const now = { ...edit, saved, result: resultOf(row), was: seenAs(saved) };
  const messages = [
    now.result !== edit.result &&
      `The hand-in of ${row.name}, or its result, has changed since it was shown.`,
    now.was !== edit.was &&
      saved !== value &&
      `The ${titleInMarks(column)} of ${row.name} was changed meanwhile to "${saved}", and you entered "${value}".`,
  ].flatMap((message) => message || []);
  return messages.length > 0 ? { ...now, messages } : null;
}

function withEdits(bytes: Buffer, edits: Edit[], { report }: Reviewed, { sheet, rowOf }: Cells): Buffer {
  if (!sheet) throw new Error("a draft is always there");
  const added = [...new Set(edits.map(({ column }) => column))].filter(
    (each) => !sheet.columns.includes(each),
  );
  const [columns, titles] = [[...sheet.columns, ...added], added.map(titleInMarks)];
  requireRoomFor(sheet, titles);
  const rows = new Map<string, string[]>();
  const cells = new Map<number, Map<number, string | null>>();
  for (const { id, column, value } of edits) {
    const [at, row] = [columns.indexOf(column), rowOf(id, column)];
    const text = TEXTS.includes(column) ? escapeFormula(value) : value;
    const student = report.submissions.find((each) => each.id === id) ?? { id, name: "" };
    if (!row) cached(rows, id, () => newRow(sheet, titles, student))[at] = text;
    else {
      const changed = cached(cells, row.line, () => new Map()).set(at, text);
      if (column === "reason" && at + 1 === columns.length)
        for (let over = at + 1; over < row.cells.length; over++) changed.set(over, null);
    }
  }
  return editedSheet(sheet, bytes, { titles, rows: [...rows.values()], cells });
}

/** With the line ends that a browser gives, and no control characters. */
function tidied(text: string): string {
  return text
    .replace(LINE_END, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, "")
    .trim();
}
