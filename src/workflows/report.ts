// `verdict report`: renders a stored run in another format.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { canvasCsv } from "../classroom/gradebooks/canvas.js";
import { gradesCsv } from "../classroom/gradebooks/grades.js";
import { refuseEmptyPath, UsageError, unwritable } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { renderFeedback } from "../report/formats/feedback.js";
import type { Format } from "../report/formats/formats.js";
import { filledWorksheet, gradebookOf } from "../report/formats/gradebook.js";
import { renderGradescope } from "../report/formats/gradescope.js";
import { renderJson } from "../report/formats/json.js";
import { renderJunit } from "../report/formats/junit.js";
import { renderPage } from "../report/html/page.js";
import type { Report } from "../report/model/report.js";
import { stemsOf } from "../report/run-folder/file-names.js";
import { OWN_FOLDER } from "../report/run-folder/manifest.js";
import { type ReadFile, readRunFolder } from "../report/run-folder/read-run.js";
import { renderTerminal } from "../report/terminal/grade.js";
import { counted } from "../text.js";
import { keepCopy } from "./keep-copy.js";

export interface ReportOptions {
  folder: string;
  format: Format;
  /** The terminal's width. */
  columns: number;
  worksheet?: string;
  gradeColumn?: string;
  out?: string;
  onProgress: OnProgress;
}

/** Each text, in pieces. It has a name where a format is a file for each student. */
type Documents = [file: string, pieces: Iterable<string>][];

const CANVAS_FILE = "grades-canvas.csv";

/** Renders a stored run, with no judging. Returns the text to print: none where it went to `out`. */
export async function renderRun(options: ReportOptions): Promise<Iterable<string>> {
  const { folder, format, worksheet, out } = options;
  refuseEmptyPath("--out", out);
  if (worksheet !== undefined && format !== "moodle" && format !== "canvas") {
    throw new UsageError(
      "--worksheet is Moodle's grading worksheet or Canvas's export; use it with --format moodle or canvas",
    );
  }
  const { report, read, file: stored } = readRunFolder(folder);
  const documents = await documentsOf(report, read, { ...options, folder: dirname(stored) });
  const only = documents.length === 1 ? documents[0]?.[1] : undefined;
  if (out === undefined) {
    if (only) return only;
    const size = counted(documents.length, "submission");
    throw new UsageError(
      `${folder}: has ${size}, and --format ${format} is a file for each; add --out <folder>`,
    );
  }
  // The hashes of the files rendered from this run, which may be replaced.
  const log = join(dirname(stored), OWN_FOLDER, "rendered");
  const rendered = existsSync(log) ? readFileSync(log, "utf8") : "";
  for (const [file, pieces] of documents) {
    const path = only ? out : join(out, file);
    if (existsSync(path) && realpathSync(path) === realpathSync(stored)) {
      throw new UsageError(`${path}: is the stored run itself; choose another file with --out`);
    }
    const hash = await save(path, [...pieces], rendered, options.onProgress);
    // The run folder may be read-only. Then the next rendering keeps a copy.
    if (!rendered.includes(hash)) await appendFile(log, `${hash}\n`).catch(() => {});
  }
  return [];
}

async function documentsOf(report: Report, read: ReadFile, options: ReportOptions): Promise<Documents> {
  const one = (pieces: Iterable<string>): Documents => [["", pieces]];
  const each = (render: typeof renderFeedback, ending: string): Documents => {
    const stemOf = stemsOf(report.submissions);
    return report.submissions.map((row) => [stemOf(row.id) + ending, [render(report, row, read)]]);
  };
  switch (options.format) {
    case "terminal": {
      const text = `${renderTerminal(report, options.columns)}\n`;
      return one([options.out === undefined ? text : stripVTControlCharacters(text)]);
    }
    case "json":
      return one(renderJson(report));
    case "html":
      // All of it first: a missing source is an error, not half a page.
      return one([...renderPage(report, read)]);
    case "junit":
      return one([...renderJunit(report, read)]);
    case "csv":
      return one([gradesCsv(gradebookOf(report))]);
    case "canvas":
    case "moodle":
      return one([await importFile(report, read, options)]);
    case "gradescope":
      return each(renderGradescope, "/results.json");
    case "feedback":
      return each(renderFeedback, ".txt");
  }
}

/** The file to upload to Canvas or Moodle. */
async function importFile(report: Report, read: ReadFile, options: ReportOptions): Promise<string> {
  const { folder, format, worksheet: path, gradeColumn = report.worksheet?.gradeColumn } = options;
  const noting = (notes: string[], csv: string): string => {
    for (const message of notes) options.onProgress({ kind: "note", message });
    return csv;
  };
  if (path !== undefined) {
    const { csv, warnings } = await filledWorksheet(report, { path, gradeColumn });
    return noting(warnings, csv);
  }
  if (format === "moodle") {
    throw new UsageError(
      "--format moodle fills in your own grading worksheet: download it from the assignment, and add --worksheet <file>",
    );
  }
  // Only the file that `grade` wrote has the export's assignment id, and leaves out the grades to keep.
  const stored = report.worksheet?.platform === "canvas" ? report.worksheet : null;
  if (stored || existsSync(join(folder, CANVAS_FILE)))
    return noting(stored?.warnings ?? [], read(CANVAS_FILE, Number.POSITIVE_INFINITY).bytes.toString());
  const note = "these hand-ins are not from a Canvas download, so Canvas may not know their ids";
  return noting(report.platform === "canvas" ? [] : [note], canvasCsv(gradebookOf(report)));
}

/** Returns the hash of what it wrote. */
async function save(path: string, pieces: string[], rendered: string, onProgress: OnProgress) {
  const hash = pieces.reduce((sum, piece) => sum.update(piece), createHash("sha256")).digest("hex");
  try {
    const kept = keepCopy(path, (present) => present === hash || rendered.includes(present));
    if (kept) onProgress({ kind: "note", message: kept });
    mkdirSync(dirname(path), { recursive: true });
    await writeFile(path, pieces);
    return hash;
  } catch (error) {
    throw unwritable(error, path, "place");
  }
}
