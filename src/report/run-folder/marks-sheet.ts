// The sheet in which a teacher marks an assignment's manual parts. It is the teacher's file: we only add to it.

import {
  closeSync,
  existsSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { stringify } from "csv-stringify/sync";
import { asCellText } from "../../classroom/cells.js";
import {
  type OverridesSheet,
  partColumn,
  readOverridesSheet,
  rowsByOwner,
  titleKey,
} from "../../classroom/policy/columns.js";
import { idKey } from "../../classroom/policy/ids.js";
import { ownersAmong } from "../../classroom/roster/enrol.js";
import { LINE_END } from "../../classroom/spreadsheet.js";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { manualNames, type Part } from "../../problem/settings/part.js";
import { firstFew } from "../../text.js";
import type { Report } from "../model/report.js";
import { MARKS_COPY, MARKS_SHEET } from "./manifest.js";

const NOT_ASCII = /\P{ASCII}/gu;

/**
 * Gives the sheet a row for each student and a column for each manual part. Every byte that it had stays.
 * With `anew`, a new file takes its place. Returns a warning for what could not be added.
 */
export function updateMarksSheet(folder: string, { submissions }: Report, parts: Part[], anew: boolean) {
  const manual = manualNames(parts);
  const path = join(folder, MARKS_SHEET);
  if (anew) rmSync(path, { force: true });
  // A lone problem needs no marks, so it has a sheet only if the teacher starts one.
  if (parts.length === 0) return [];
  if (!existsSync(path))
    writeFileSync(path, stringify([["id", "name", ...manual, "adjust", "feedback", "comment"]]));
  const sheet = readOverridesSheet(path, parts, true);
  const { header, columns, legacyEncoding } = sheet;
  const titles = manual.filter((part) => !columns.includes(partColumn(part)));
  const long = sheet.rows.find(({ cells }) => cells.slice(header.length).some((cell) => cell.trim()));
  if (long && titles.length > 0) {
    throw new UsageError(
      `${path}, line ${long.line}: has more cells than the header, where the column ${titles[0]} is to go; put quotes around its comment`,
    );
  }

  const idAt = columns.indexOf("id");
  const ownersOf = ownersAmong(submissions.map(({ id, name, basis }) => ({ ...basis, id, name })));
  const listed = new Set(rowsByOwner(sheet, ownersOf).map(({ id }) => idKey(id)));
  const students = submissions.filter(({ id }) => !listed.has(idKey(id)));
  // A code page is only our guess, so we write nothing in it but ASCII.
  const spelt = (text: string) => (legacyEncoding ? text.normalize("NFD").replace(NOT_ASCII, "") : text);
  const canWrite = (text: string): boolean => spelt(text) === text;
  const rows = students
    .filter(({ id }) => canWrite(id))
    .map(({ id, name }) =>
      [...header, ...titles].map((title, at) =>
        asText(at === idAt ? id : titleKey(title) === "name" ? spelt(name) : ""),
      ),
    );
  const wanted = [...titles, ...students.map(({ id }) => id)];
  const lacks = (names: string[], why: string): string[] =>
    names.length > 0 ? [`${path}: has no place for ${firstFew(names, 3)}, as ${why}, and grade again`] : [];
  try {
    if (wanted.some(canWrite)) addTo(sheet, titles.filter(canWrite), rows);
  } catch (error) {
    if (!codeOf(error) || existsSync(join(folder, MARKS_COPY))) throw error;
    return lacks(wanted, `it cannot be written to (${messageOf(error, path)}); fix that`);
  }
  const unspelt = wanted.filter((name) => !canWrite(name));
  return lacks(unspelt, 'it is not UTF-8; save it as "CSV UTF-8"');
}

function addTo({ path, separator, newline, headerLine }: OverridesSheet, titles: string[], rows: string[][]) {
  const before = readFileSync(path);
  const mark = getBOMEncoding(before);
  // Read in code units and not as letters, so that writing it back changes nothing.
  const units = mark?.startsWith("utf-16") ? "utf16le" : "latin1";
  const inOrder = (bytes: Buffer): Buffer => (mark === "utf-16be" ? Buffer.from(bytes).swap16() : bytes);
  const old = inOrder(before).toString(units);
  const asUnits = (text: string): string => (units === "latin1" ? Buffer.from(text).toString(units) : text);
  const csv = (records: string[][], eof: boolean): string =>
    asUnits(stringify(records, { delimiter: separator, record_delimiter: newline, eof }));

  const headerEnd = [...old.matchAll(LINE_END)][headerLine - 1]?.index ?? old.length;
  const pieces = [
    old.slice(0, headerEnd),
    titles.length > 0 ? separator + csv([titles], false) : "",
    old.slice(headerEnd),
    rows.length > 0 ? (/[\r\n]$/.test(old) ? "" : newline) + csv(rows, true) : "",
  ];
  // Excel reads UTF-8 only after a byte-order mark.
  if (!old.match(NOT_ASCII) && pieces.join("").match(NOT_ASCII)) pieces.unshift(asUnits("\ufeff"));
  growInPlace(path, before, inOrder(Buffer.from(pieces.join(""), units)));
}

/**
 * In place, so the file keeps its mode, owner and links. That cannot be done in one step, so a copy is kept until the
 * file is whole again. `marksSheetIn` stops the next run if it finds that copy.
 */
function growInPlace(path: string, before: Buffer, after: Buffer): void {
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
