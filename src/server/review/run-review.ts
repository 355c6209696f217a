// A run folder, as the teacher's page sees it. Its scores and its files follow marks.csv, with no judging.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Course, DEFAULT_COURSE } from "../../classroom/policy/course.js";
import { loadCourse } from "../../classroom/policy/load-course.js";
import { withSheets } from "../../classroom/policy/overrides.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import { ownersAmong } from "../../classroom/roster/enrol.js";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { stampOf } from "../../files/stamp.js";
import type { Part } from "../../problem/settings/part.js";
import { BUILT_IN } from "../../program/languages.js";
import { filledWorksheet } from "../../report/formats/gradebook.js";
import { isJudged } from "../../report/model/part-rows.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { hasLeftOverMarks } from "../../report/run-folder/earlier-run.js";
import { keepCourse, keptCourse } from "../../report/run-folder/kept-course.js";
import { MARKS_SHEET } from "../../report/run-folder/manifest.js";
import { checkMarkedFiles } from "../../report/run-folder/marked-files.js";
import { type ReadFile, readRunFolder } from "../../report/run-folder/read-run.js";
import { marksSheetIn, rewriteScores, whileWriting } from "../../report/run-folder/run-folder.js";
import { scoreHistory } from "../../report/run-folder/score-history.js";
import { studentOf, withPolicy } from "../../workflows/grade/row.js";
import type { Review, Reviewed } from "./review.js";

/** One grading, as it was found in the folder. All the marking of it is one entry in the scores' history. */
interface Run {
  folder: string;
  found: Report;
  /** What the folder holds now, and the stamp of its report.json. */
  stored: Report;
  stamp: string;
  read: ReadFile;
  parts: Part[];
  course: Course;
  isCourseUnknown: boolean;
  /** The course is from `--course`, and the folder has yet to remember it. */
  isCourseNew: boolean;
  refusal?: string;
  /** By id: the markup of report.html that the next mark need not render again. */
  details: Map<string, string>;
}

const ASK = "serve it with --course and its course file, or grade it again";

/** A `courseFile` replaces the course that the run remembers, until it is graded again. */
export async function openRun(path: string, courseFile: string | null): Promise<Review> {
  let run = await loadRun(path, courseFile);
  const { folder } = run;
  const isRegraded = () => run.stamp !== stampOf([join(folder, "report.json")]);
  const version = () => `${stampOf([join(folder, "report.json")])} ${stampOf([join(folder, MARKS_SHEET)])}`;
  const reload = async () => {
    if (isRegraded()) courseFile = null;
    if (isRegraded() || run.refusal) run = await loadRun(folder, courseFile);
  };
  const update = async (): Promise<Reviewed> => {
    await reload();
    if (run.refusal) return follow(run, false);
    try {
      return await whileWriting(folder, () => reload().then(() => follow(run, true)));
    } catch (error) {
      if (!codeOf(error)) throw error;
      run.details.clear();
      const reviewed = await follow(run, false);
      const warning = `${folder}: cannot be written to (${messageOf(error, folder)}), so its own gradebooks and feedback may be out of date; fix that, or download them from this page`;
      reviewed.report.warnings.unshift(warning);
      return reviewed;
    }
  };

  let latest: Promise<{ reviewed: Reviewed; version: string } | null> = Promise.resolve(null);
  const current = async (): Promise<Reviewed> => {
    const next = latest.then(async (known) => {
      if (known?.version === version()) return known;
      const marks = stampOf([join(folder, MARKS_SHEET)]);
      const reviewed = await update();
      return { reviewed, version: `${run.stamp} ${marks}` };
    });
    latest = next.catch(() => null);
    return (await next).reviewed;
  };
  const check = (sheet: string): void => {
    try {
      rescored(run, sheet);
    } catch (error) {
      const kept = [...(run.course.copies?.keys() ?? [])].find((each) =>
        messageOf(error).includes(`${each} `),
      );
      if (!kept || !(error instanceof UsageError)) throw error;
      throw new UsageError(
        `${error.message}. The run keeps ${kept} as it was, so grade again if you change that`,
      );
    }
  };
  // The page says what is wrong with a sheet, and recovers when that is fixed.
  await current().catch((error) => (error instanceof UsageError ? null : Promise.reject(error)));
  return { folder, version, current, check };
}

async function loadRun(path: string, courseFile: string | null): Promise<Run> {
  const stamp = stampOf([join(path.replace(/(^|\/)report\.json$/, "$1"), "report.json")]);
  const { report, read, file } = readRunFolder(path);
  const folder = dirname(file);
  const parts = report.policy?.parts ?? partsIn(report);
  const kept = await keptCourse(folder, report, read);
  const given = courseFile === null ? null : await loadCourse(courseFile, BUILT_IN, parts);
  const [first] = report.submissions;
  const points = first?.basis && first.basis.maxScore !== first.maxScore ? first.maxScore : null;
  const course = given
    ? { ...given, marksPaths: kept?.marksPaths ?? [], copies: withoutOwn(kept) }
    : (kept ?? { ...DEFAULT_COURSE, ...report.course, points });
  const isCourseUnknown = !given && (!kept || !!report.policy?.isCourseUnknown);
  const run = {
    folder,
    found: report,
    stored: report,
    stamp,
    read,
    parts,
    course,
    isCourseUnknown,
    isCourseNew: !!given,
    details: new Map(),
  };
  const hasBasis = report.submissions.every(({ basis }) => basis);
  if (hasLeftOverMarks(folder, report))
    return {
      ...run,
      refusal: `${join(folder, MARKS_SHEET)}: is left over from another assignment; grade again`,
    };
  if ((hasBasis && (given || kept)) || isReproduced(run)) return run;
  const remedy = given ? "grade it again" : ASK;
  return { ...run, refusal: `${folder}: does not hold all that its scores came from. To mark it, ${remedy}` };
}

/** The copies of the sheets of marks alone. The course file's own sheets are read where it names them. */
function withoutOwn(kept: Course | null): Course["copies"] {
  return new Map([...(kept?.copies ?? [])].filter(([path]) => kept?.marksPaths.includes(path)));
}

/** Brings the folder up to date with its marks, where they change anything. */
async function follow(run: Run, isWritable: boolean): Promise<Reviewed> {
  const { folder, found, stored, read, parts, refusal } = run;
  if (refusal) return { report: stored, read, course: run.course, parts, refusal };
  const { course, submissions, warnings: ofSheets } = rescored(run, marksSheetIn(folder));
  const title = run.isCourseNew ? (course.title ?? stored.problem.name) : stored.course.title;
  const report: Report = { ...stored, course: { title, feedback: course.feedback }, submissions };
  const marks = checkMarkedFiles(folder, stored, report, false);
  const filled = course.worksheet && (await filledWorksheet(report, course.worksheet));
  const warnings = [...ofSheets, ...(filled?.warnings ?? []), ...marks.warnings];
  // An earlier release did not say which of its warnings came from the sheets.
  const others = stored.warnings.filter((each) =>
    stored.policy ? !stored.policy.warnings.includes(each) : !each.includes(MARKS_SHEET),
  );
  const moved = scoreHistory(found, report);
  const { policy, files } = keepCourse(folder, course, parts);
  Object.assign(
    report,
    moved.changes.length > 0 ? moved : { changes: found.changes, history: found.history },
    {
      marked: marks.marked,
      warnings: [...new Set([...others, ...warnings])],
      worksheet: filled
        ? { platform: filled.platform, gradeColumn: course.worksheet?.gradeColumn, warnings: filled.warnings }
        : undefined,
      policy: { ...policy, warnings, isCourseUnknown: run.isCourseUnknown || undefined },
    },
  );
  const shown = (row: ReportedSubmission) => JSON.stringify([outcomeOf(row), row.comment, row.reviewed]);
  const before = new Map(stored.submissions.map((row) => [row.id, shown(row)]));
  const isSame = (row: ReportedSubmission) => !run.isCourseNew && before.get(row.id) === shown(row);
  if (isWritable && !submissions.every(isSame)) {
    const { details } = run;
    const hasNewHistory = report.history?.length !== stored.history?.length;
    for (const row of submissions) if (hasNewHistory || !isSame(row)) details.delete(row.id);
    await rewriteScores(folder, report, read, { filled, copies: files, isSame, details });
    const course = (await keptCourse(folder, report, read)) ?? run.course;
    Object.assign(run, {
      stored: report,
      stamp: stampOf([join(folder, "report.json")]),
      course,
      isCourseNew: false,
    });
  }
  return { report, read, course, parts };
}

/** The rows as `grade` would score them, with this file as marks.csv. */
function rescored({ folder, stored, parts, course: unmarked, isCourseUnknown }: Run, sheet: string | null) {
  const own = join(folder, MARKS_SHEET);
  const copies = new Map([...(unmarked.copies ?? []), [own, sheet ?? own]]);
  const students = stored.submissions.map((row) => ({ ...studentOf(row), isAbsent: row.isAbsent }));
  const sheets = [...unmarked.marksPaths, ...(sheet ? [own] : [])];
  const course = withSheets({ ...unmarked, copies }, sheets, parts, ownersAmong(students));
  const extended = [...course.overrides.values()].find(({ extension }) => extension);
  if (isCourseUnknown && extended)
    throw new UsageError(`${extended.where} an extension needs the run's deadline and penalty; ${ASK}`);
  const { handIns, warnings } = withCourse(course, students, stored.platform);
  const submissions = stored.submissions.map((row, at) =>
    withPolicy(row, handIns[at] ?? studentOf(row), course),
  );
  return { course, submissions, warnings };
}

/** Whether each row comes out as it is stored: with the marks on disk, or, if it had none then, without them. */
function isReproduced(run: Run): boolean {
  const { folder, stored, course } = run;
  const hadWorksheet = stored.worksheet || existsSync(join(folder, "grades-moodle.csv"));
  if (hadWorksheet && !course.worksheet) return false;
  const tries = [() => marksSheetIn(folder), () => null].map((sheet) => {
    try {
      return rescored(run, sheet()).submissions;
    } catch (error) {
      if (error instanceof UsageError) return [];
      throw error;
    }
  });
  return stored.submissions.every((row, at) =>
    tries.some((rows) => rows[at] && outcomeOf(rows[at]) === outcomeOf(row)),
  );
}

function outcomeOf(row: ReportedSubmission): string {
  const { score, earned, maxScore, adjustments, parts, feedback, notes, isLate, mayBeLate } = row;
  const steps = adjustments.map(({ kind, points, reason }) => [kind, points, reason]);
  const points = parts?.map((part) => [part.earned, part.byTests]);
  return JSON.stringify([
    score,
    earned,
    maxScore,
    steps,
    points,
    row.byTests,
    feedback,
    notes,
    !isLate,
    !mayBeLate,
  ]);
}

function partsIn({ submissions }: Report): Part[] {
  const row = submissions.find(({ parts }) => parts);
  if (!row) return [];
  return ((row.basis ?? row).parts ?? []).map((part) => {
    return { name: part.name, points: part.max, files: null, manual: !isJudged(row, part) };
  });
}
