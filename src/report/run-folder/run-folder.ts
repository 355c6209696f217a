// Writes the run folder, which holds all the results of a grading.

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import type { FilledWorksheet } from "../../classroom/gradebooks/worksheet.js";
import type { Course, WorksheetFile } from "../../classroom/policy/course.js";
import { codeOf, JudgeError, messageOf, UsageError, unwritable } from "../../errors.js";
import { junkKind } from "../../files/junk.js";
import { nearestExisting } from "../../files/walk.js";
import type { Part } from "../../problem/settings/part.js";
import { readPart, sizeOf } from "../../store/data.js";
import { renderFeedback } from "../formats/feedback.js";
import { filledWorksheet, gradebookFiles } from "../formats/gradebook.js";
import { renderJson } from "../formats/json.js";
import { renderPage } from "../html/page.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { hasLeftOverMarks, keepEarlierRun } from "./earlier-run.js";
import { gatherFiles, stemsOf } from "./file-names.js";
import { type Content, updateFolder, whileLocked } from "./folder-update.js";
import { keepCourse } from "./kept-course.js";
import { MARKS_COPY, MARKS_SHEET, OWN_FOLDER } from "./manifest.js";
import { checkMarkedFiles } from "./marked-files.js";
import type { ReadFile } from "./read-run.js";
import { type Regraded, replacedCorrections, writeCorrections } from "./regraded.js";
import { scoreHistory } from "./score-history.js";

/** Refuses, before any work is done, a folder that we cannot write to or that holds someone else's files. */
export function checkRunFolder(path: string): void {
  try {
    const nearest = nearestExisting(path);
    if (!statSync(nearest).isDirectory()) {
      throw new UsageError(
        `${nearest}: is a file, so ${path} cannot be the run folder; choose another with --out`,
      );
    }
    accessSync(nearest, constants.W_OK | constants.X_OK);
    const names = existsSync(path) ? readdirSync(path).filter((name) => junkKind(name) !== "system") : [];
    // A copy of a run folder may have lost its hidden files.
    if (names.length === 0 || names.includes(OWN_FOLDER) || storedReport(path)) return;
    throw new UsageError(`${path}: is not empty, and is not a run folder of ours; choose another with --out`);
  } catch (error) {
    throw unwritable(error, path, "folder");
  }
}

interface WriteOptions {
  worksheet: WorksheetFile | null;
  /** The new rows join those of the stored run, which pass through this. */
  merge?: (kept: ReportedSubmission) => ReportedSubmission;
  /** An assignment gives its parts, and gets a sheet of marks. */
  parts?: Part[];
  /** For the run to remember, with the warnings about its sheets. */
  course?: { course: Course; warnings: string[] };
  regraded?: Regraded;
  /** From the server, which knows what the teacher saw when they marked. */
  marked?: Report["marked"];
  /** Gives the stored run the ids that its students have now. */
  current?: (stored: Report) => Report;
  /** The stored run is of this problem, under another name. */
  isRenamed?: boolean;
}

/**
 * Stores a run, and returns its report as stored. The paths in `draft` are those of files in the cache.
 * Killed at any moment, it leaves the previous report whole, or this one. The sheet of marks is whole too, or has
 * a copy that the next run names.
 */
export async function writeRunFolder(path: string, draft: Report, options: WriteOptions): Promise<Report> {
  checkRunFolder(path);
  try {
    return await whileWriting(path, () => replaceRun(path, draft, options));
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new JudgeError(
      `${path}: the report could not be written (${messageOf(error)}); fix that and grade again`,
    );
  }
}

/** Gradings and the teacher's page take turns at a folder. */
export async function whileWriting<T>(folder: string, work: () => Promise<T>): Promise<T> {
  mkdirSync(join(folder, OWN_FOLDER), { recursive: true });
  return whileLocked(join(folder, OWN_FOLDER, "writing"), work);
}

interface RewriteOptions {
  filled: FilledWorksheet | null;
  /** Of the course's sheets. */
  copies: Map<string, Buffer>;
  /** This student's feedback stays. */
  isSame: (row: ReportedSubmission) => boolean;
  /** For `renderPage`. */
  details: Map<string, string>;
}

/** Stores the folder's own run under other marks, inside `whileWriting`. Its tests and sources stay. */
export async function rewriteScores(path: string, report: Report, read: ReadFile, options: RewriteOptions) {
  const { filled, copies, isSame, details } = options;
  const stemOf = stemsOf(report.submissions);
  const same = new Set(report.submissions.filter(isSame).map(({ id }) => feedbackFile(stemOf(id))));
  const stays = (file: string): boolean => same.has(file) || /^(tests|sources|counterexamples)\//.test(file);
  const files = new Map([...filesOf(report, read, copies, filled)].filter(([file]) => !stays(file)));
  files.set("report.html", () => renderPage(report, read, details));
  const kept = keepEarlierRun(path, null, report, [...files.keys()], [], stays);
  if (kept) report.warnings.push(kept);
  await updateFolder(path, files, stays);
}

async function replaceRun(path: string, draft: Report, options: WriteOptions): Promise<Report> {
  const { worksheet, merge, parts = [], current = (stored) => stored, regraded = new Map() } = options;
  const whole = merge ? (await import("./merge-run.js")).mergeIntoRun(path, draft, merge, current) : draft;
  const { report, copies } = gatherFiles(whole);
  const stored = storedReport(path);
  const earlier = stored && current(stored);
  if (earlier && options.isRenamed) earlier.problem.name = report.problem.name;
  const isOther = earlier !== null && earlier.problem.name !== report.problem.name;
  const filled = worksheet && (await filledWorksheet(report, worksheet));
  const seen = options.marked && { ...report, marked: [...(earlier?.marked ?? []), ...options.marked] };
  const marks = checkMarkedFiles(path, seen ?? (isOther ? null : earlier), report, !merge);
  const warnings = [...new Set([report, filled, marks].flatMap((each) => each?.warnings ?? []))];
  Object.assign(report, marks, scoreHistory(earlier, report), { warnings });
  const gradeColumn = worksheet?.gradeColumn || undefined;
  if (filled) report.worksheet = { platform: filled.platform, gradeColumn, warnings: filled.warnings };

  const course = options.course && keepCourse(path, options.course.course, parts);
  const ofSheets = [options.course, filled, marks].flatMap((each) => each?.warnings ?? []);
  if (course) report.policy = { ...course.policy, warnings: ofSheets };

  const read: ReadFile = (file, maxBytes) => {
    const blob = copies.get(file) ?? Buffer.alloc(0);
    return { bytes: readPart(blob, 0, maxBytes), size: sizeOf(blob) };
  };
  const files = filesOf(
    report,
    read,
    new Map<string, Content>([...copies, ...(course?.files ?? [])]),
    filled,
  );
  const kept = keepEarlierRun(path, earlier, report, [...files.keys()], replacedCorrections(path, regraded));
  if (kept) warnings.push(kept);
  const isForOther = (isOther || hasLeftOverMarks(path, stored)) && existsSync(join(path, MARKS_SHEET));
  if (isForOther)
    warnings.push(
      `${MARKS_SHEET}: was for ${isOther ? earlier.problem.name : "another assignment"}, and starts empty. If its marks still hold, copy it back from the earlier run`,
    );
  if (parts.length > 0 || isForOther)
    warnings.push(...(await import("./marks-sheet.js")).updateMarksSheet(path, report, parts, isForOther));
  writeCorrections(path, regraded);
  await updateFolder(path, files);
  return report;
}

/** The path of the sheet of marks, if the folder has one. */
export function marksSheetIn(folder: string): string | null {
  const [path, copy] = [join(folder, MARKS_SHEET), join(folder, MARKS_COPY)];
  if (existsSync(copy)) {
    throw new UsageError(
      `${path}: may be damaged, since a run was stopped while adding to it. ${copy} is the sheet as it was: copy it back if need be, then delete it`,
    );
  }
  if (!lstatSync(path, { throwIfNoEntry: false })) return null;
  if (existsSync(path)) return path;
  throw new UsageError(`${path}: is a link to a file that is missing; restore that file, or delete the link`);
}

/** Each file of the folder, and how to render it. */
function filesOf(
  report: Report,
  read: ReadFile,
  copies: Map<string, Content>,
  filled: FilledWorksheet | null,
) {
  const stemOf = stemsOf(report.submissions);
  const files = new Map<string, () => Content>([...copies].map(([file, content]) => [file, () => content]));
  for (const row of report.submissions)
    files.set(feedbackFile(stemOf(row.id)), () => renderFeedback(report, row, read));
  for (const [file, render] of gradebookFiles(report, filled)) files.set(file, render);
  files.set("report.html", () => renderPage(report, read));
  // Last: until this is in place, the next run still compares its scores with the previous report's.
  return files.set("report.json", () => renderJson(report));
}

function feedbackFile(stem: string): string {
  return `feedback/${stem}.txt`;
}

/** Lighter than `readRunFolder`: it checks only what is compared with the new run. Null if that is not there. */
export function storedReport(folder: string): Report | null {
  try {
    const stored = JSON.parse(readFileSync(join(folder, "report.json"), "utf8")) as Report;
    const hasHistory = [stored.changes, ...(stored.history ?? [])].every(Array.isArray);
    const fits = ({ sources, results, adjustments }: ReportedSubmission): boolean =>
      sources.every(({ file }) => file.length) && [...results, ...adjustments].every(Boolean);
    const hasResults = stored.tests.every(Boolean) && stored.submissions.every(fits);
    return stored.schemaVersion === 1 && stored.problem.timeLimitMs && hasHistory && hasResults
      ? stored
      : null;
  } catch {
    return null;
  }
}
