// Keeps a copy of the stored run before a new one would overwrite grades or edits.
import {
  constants,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, posix } from "node:path";
import { ifPossible } from "../../errors.js";
import { keyOf } from "../../store/data.js";
import { counted, firstFew } from "../../text.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { hashAt, MANIFEST, MARKS_SHEET, OWN_FOLDER, readManifest } from "./manifest.js";

const EARLIER = "earlier";

/**
 * Where a new run would lose grades or someone's edits, copies the folder's present run whole to
 * `earlier/<date>-<hash>`. Returns the warning that says why and where. `files` are those about to be written,
 * and `corrections` the folders of `regraded/` that are about to be replaced. No edit is lost in a file that `stays`.
 */
export function keepEarlierRun(
  folder: string,
  earlier: Report | null,
  next: Report,
  files: string[],
  corrections: string[],
  stays = (_file: string) => false,
): string | null {
  const manifest = readManifest(join(folder, MANIFEST));
  const written = new Set(manifest.map(({ hash, file }) => `${hash} ${file}`));
  const edited = [...new Set([...files, ...manifest.map(({ file }) => file)])].flatMap((file) => {
    const hash = stays(file) ? null : hashAt(join(folder, file));
    return hash === null || written.has(`${hash} ${file}`) ? [] : [{ file, hash }];
  });
  const names = edited.map(({ file }) => file);
  const edits = manifest.some(({ hash }) => hash)
    ? `has files that were changed or added since it was written (${firstFew(names, 3)})`
    : "has no record of which files were edited since it was written";
  const reasons = [
    earlier && lostGrades(earlier, next),
    edited.length > 0 && edits,
    corrections.length > 0 && `has a correction that this run replaces (${firstFew(corrections, 3)})`,
  ].filter(Boolean);
  if (reasons.length === 0) return null;

  // Named by content, so a run that was killed and starts again finds the copy that it made.
  const stored = join(folder, "report.json");
  const date = (statSync(stored, { throwIfNoEntry: false })?.mtime ?? new Date()).toISOString().slice(0, 10);
  const sheet = join(folder, MARKS_SHEET);
  const marks = existsSync(sheet) && hashAt(realpathSync(sheet));
  const copy = join(folder, EARLIER, `${date}-${keyOf(hashAt(stored), edited, marks).slice(0, 8)}`);
  if (!existsSync(copy)) copyRun(folder, copy);
  return `The earlier run in this folder ${reasons.join(", and ")}. It is kept whole in ${copy}`;
}

/**
 * An earlier release read no marks for a lone problem, and left those of an assignment that it replaced in the folder.
 * The copy that it kept of that run tells them from the teacher's marks for this one.
 */
export function hasLeftOverMarks(folder: string, stored: Report | null): boolean {
  const [copies, sheet] = [join(folder, EARLIER), join(folder, MARKS_SHEET)];
  if (!stored || stored.marked || stored.submissions.some(({ parts }) => parts)) return false;
  const marks = existsSync(copies) && existsSync(sheet) && hashAt(realpathSync(sheet));
  const isItsOwn = (copy: string) =>
    hashAt(join(copy, MARKS_SHEET)) === marks &&
    ifPossible(
      () => JSON.parse(readFileSync(join(copy, "report.json"), "utf8")).problem.name !== stored.problem.name,
    );
  return !!marks && readdirSync(copies).some((name) => isItsOwn(join(copies, name)));
}

export function sourcesOf({ sources }: ReportedSubmission): string {
  return sources.map(({ file }) => posix.basename(file)).join("/");
}

/** Null for a regrade of the same class on the same problem. */
function lostGrades(earlier: Report, next: Report): string | null {
  if (earlier.problem.name !== next.problem.name) return `is of another problem (${earlier.problem.name})`;
  const rows = new Map(next.submissions.map((row) => [row.id, row]));
  const dropped = earlier.submissions.filter(({ id, name, score }) => {
    const row = rows.get(id);
    return row?.name !== name || (score !== null && row.score === null);
  });
  if (dropped.length > 0) {
    const names = dropped.map(({ name }) => name);
    return `has results for ${counted(dropped.length, "student")} that this run lacks (${firstFew(names, 3)})`;
  }
  // Two problems may share a name, and two classes their ids. The paths of files hold their hashes.
  const tests = new Set(next.tests.map(({ input, answer }) => input + answer));
  const shared = earlier.tests.filter(({ input, answer }) => tests.has(input + answer));
  if (shared.length * 2 < earlier.tests.length) return "used other tests";
  const programs = earlier.submissions.filter(({ sources }) => sources.length > 0);
  const same = programs.filter((row) => sourcesOf(row) === sourcesOf(rows.get(row.id) ?? row));
  return programs.length > 1 && same.length * 2 < programs.length ? "graded other hand-ins" : null;
}

function copyRun(folder: string, copy: string): void {
  const draft = join(folder, OWN_FOLDER, EARLIER);
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  for (const name of readdirSync(folder).filter((name) => name !== OWN_FOLDER && name !== EARLIER)) {
    // The marks are kept as they are now, wherever a link has them.
    const isMarks = name === MARKS_SHEET && existsSync(join(folder, name));
    cpSync(join(folder, name), join(draft, name), {
      recursive: true,
      preserveTimestamps: true,
      ...(isMarks ? { dereference: true } : { verbatimSymlinks: true }),
      mode: constants.COPYFILE_FICLONE,
      // Tests may be large, and we never change one in place.
      filter: (from, to) => name !== "tests" || !hardLinked(from, to),
    });
  }
  mkdirSync(dirname(copy), { recursive: true });
  renameSync(draft, copy);
}

function hardLinked(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}
