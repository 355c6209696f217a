// The sheet in which a teacher marks an assignment's manual parts. It is the teacher's file: grading only adds to it.

import {
  chmodSync,
  chownSync,
  closeSync,
  existsSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { asCellText } from "../../classroom/cells.js";
import { editedSheet } from "../../classroom/edit-sheet.js";
import type { Person } from "../../classroom/platforms/platform.js";
import {
  type OverridesSheet,
  partColumn,
  readOverridesSheet,
  rowsByOwner,
  titleKey,
} from "../../classroom/policy/columns.js";
import { idKey } from "../../classroom/policy/ids.js";
import { ownersAmong } from "../../classroom/roster/enrol.js";
import { codeOf, ifPossible, messageOf, UsageError } from "../../errors.js";
import { manualNames, type Part } from "../../problem/settings/part.js";
import { firstFew } from "../../text.js";
import type { Report } from "../model/report.js";
import { MARKS_COPY, MARKS_SHEET } from "./manifest.js";

/**
 * Gives the sheet a row for each student and a column for each manual part. Every byte that it had stays.
 * With `anew`, a new file takes its place. Returns a warning for what could not be added.
 */
export function updateMarksSheet(folder: string, { submissions }: Report, parts: Part[], anew: boolean) {
  const path = join(folder, MARKS_SHEET);
  if (anew) rmSync(path, { force: true });
  // A lone problem needs no marks, so it has a sheet only if the teacher starts one.
  if (parts.length === 0) return [];
  if (!existsSync(path)) writeFileSync(path, newSheet(parts));
  const sheet = readOverridesSheet(path, parts, true);
  const titles = manualNames(parts).filter((part) => !sheet.columns.includes(partColumn(part)));
  requireRoomFor(sheet, titles);

  const ownersOf = ownersAmong(submissions.map(({ id, name, basis }) => ({ ...basis, id, name })));
  const listed = new Set(rowsByOwner(sheet, ownersOf).map(({ id }) => idKey(id)));
  const students = submissions.filter(({ id }) => !listed.has(idKey(id)));
  const canWrite = (text: string): boolean => spelt(sheet, text) === text;
  const rows = students.filter(({ id }) => canWrite(id)).map((student) => newRow(sheet, titles, student));
  const wanted = [...titles, ...students.map(({ id }) => id)];
  const lacks = (names: string[], why: string): string[] =>
    names.length > 0 ? [`${path}: has no place for ${firstFew(names, 3)}, as ${why}, and grade again`] : [];
  try {
    const before = readFileSync(path);
    if (wanted.some(canWrite))
      writeInPlace(path, before, editedSheet(sheet, before, { titles: titles.filter(canWrite), rows }));
  } catch (error) {
    if (!codeOf(error) || existsSync(join(folder, MARKS_COPY))) throw error;
    return lacks(wanted, `it cannot be written to (${messageOf(error, path)}); fix that`);
  }
  const unspelt = wanted.filter((name) => !canWrite(name));
  return lacks(unspelt, 'it is not UTF-8; save it as "CSV UTF-8"');
}

export function newSheet(parts: Part[]): string {
  return stringify([["id", "name", ...manualNames(parts), "adjust", "feedback", "comment"]]);
}

/** A student's empty row, under the header and these new titles. */
export function newRow(sheet: OverridesSheet, titles: string[], { id, name }: Person): string[] {
  return [...sheet.header, ...titles].map((title, at) =>
    asText(sheet.columns[at] === "id" ? id : titleKey(title) === "name" ? spelt(sheet, name) : ""),
  );
}

export function requireRoomFor({ path, header, rows }: OverridesSheet, titles: string[]): void {
  const long = rows.find(({ cells }) => cells.slice(header.length).some((cell) => cell.trim()));
  if (!long || titles.length === 0) return;
  throw new UsageError(
    `${path}, line ${long.line}: has more cells than the header, where the column ${titles[0]} is to go; put quotes around its comment`,
  );
}

/** A code page is only our guess, so we write names in it as ASCII. */
function spelt({ legacyEncoding }: OverridesSheet, text: string): string {
  return legacyEncoding ? text.normalize("NFD").replace(/\P{ASCII}/gu, "") : text;
}

/** Puts a draft that lies beside the sheet in its place, in one step unless that would part it from a hard link. */
export function replaceSheet(path: string, draft: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && stats.nlink > 1) writeInPlace(path, readFileSync(path), readFileSync(draft));
  else {
    if (stats) {
      ifPossible(() => chownSync(draft, stats.uid, stats.gid));
      chmodSync(draft, stats.mode);
    }
    renameSync(draft, stats ? realpathSync(path) : path);
  }
}

/**
 * In place, so the file keeps its mode, owner and links. That cannot be done in one step, so a copy is kept until the
 * file is whole again. `marksSheetIn` stops the next run if it finds that copy.
 */
function writeInPlace(path: string, before: Buffer, after: Buffer): void {
  const copy = join(dirname(path), MARKS_COPY);
  const fd = openSync(path, "r+");
  const write = (bytes: Buffer): void => {
    for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at, bytes.length - at, at);
    ftruncateSync(fd, bytes.length);
    fsyncSync(fd);
    rmSync(copy);
  };
  try {
    writeFileSync(`${copy}.draft`, before, { mode: 0o600, flush: true });
    renameSync(`${copy}.draft`, copy);
    write(after);
  } catch (error) {
    if (existsSync(copy)) write(before);
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** A student's name is never a formula, nor their id a comment. */
function asText(text: string): string {
  return asCellText(text).replace(/^[=+\-@#\t\r]/, "'$&");
}
