// `verdict grade`: the whole pipeline for a class.

import { readClass } from "../../classroom/hand-ins/read-class.js";
import type { Course } from "../../classroom/policy/course.js";
import { loadCourse } from "../../classroom/policy/load-course.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import { ownersAmong } from "../../classroom/roster/enrol.js";
import { isDataFolder } from "../../classroom/served/data-folder.js";
import { UsageError } from "../../errors.js";
import type { JobOptions, Judge } from "../../judge/judge.js";
import type { OpenAssignment } from "../../judge/service/service.js";
import { withAssignment } from "../../judge/with-problem.js";
import { refuseUnhonoured } from "../../problem/assignment.js";
import type { Part } from "../../problem/settings/part.js";
import { settingsOf } from "../../problem/settings/settings.js";
import { keepingNotes } from "../../progress.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { hasLeftOverMarks } from "../../report/run-folder/earlier-run.js";
import {
  checkRunFolder,
  marksSheetIn,
  storedReport,
  writeRunFolder,
} from "../../report/run-folder/run-folder.js";
import { gradeAssignment, readOptionsOf } from "./grade-assignment.js";
import type { Steps } from "./grade-problem.js";
import { isRunOf, planWholeClass, strayWarnings } from "./plan.js";
import { absentRow, namedBy, rollCall, withRoster } from "./roster.js";
import { type Student, withPolicy } from "./row.js";
import { runFolderOf } from "./run-folder-name.js";

export interface GradeOptions extends JobOptions {
  /** A problem's folder or zip. */
  problem: string;
  /** Source files, or classes as folders or zips. */
  submissions: string[];
  /** Each path is one submission. */
  single?: boolean;
  /** Judge only the hand-ins with these ids, and keep the rest of the run folder. */
  only?: string[];
  /** The path of the course file. */
  course?: string;
  /** Default: true. */
  explain?: boolean;
  hack?: boolean;
  similarity?: boolean;
  allowUnisolated?: boolean;
  /** Hand the judging to the workers on this Redis. */
  redis?: string;
  /** With `redis`: withdraws the queued jobs, and rejects with its reason. */
  signal?: AbortSignal;
  /** The run folder. Default: verdict-out/<the problem's folder name>. */
  out?: string;
}

/** Judges a class, writes the run folder, and returns what it stored as `report.json`. */
export async function grade(options: GradeOptions): Promise<Report> {
  const { submissions: paths, out = runFolderOf(options.problem), only, jobs } = options;
  const { warnings, ...steps } = await stepsOf(options);
  const job = { ...settingsOf(options), jobs, onProgress: steps.onProgress, out, hidden: [...paths, out] };
  return withAssignment(options.problem, job, async (assignment) => {
    const { judge, name, parts } = assignment;
    refuseUnhonoured(assignment.problems);
    checkRunFolder(out);
    if (!options.allowUnisolated) requireIsolation(judge);
    const sheet = marksSheetIn(out);
    const found = storedReport(out);
    const served = await servedClassOf(options, found, assignment, steps);
    const unmarked =
      served?.course ?? (await loadCourse(options.course ?? null, judge.builder.languages, parts));
    const reading = await readOptionsOf(assignment, !!options.single, unmarked.starter);
    const isRegraded = only && namedBy(only, unmarked.roster, found);
    // A correction of a platform's hand-in keeps the platform's time, even if it is a clone.
    const sandbox = only && found?.platform ? undefined : judge.sandbox;
    const download = served?.download ?? (await readClass(paths, { ...reading, isRegraded, sandbox }));
    const { handIns, current } = withRoster(download, served ? null : unmarked.roster, found);
    const stored = found && isRunOf(current(found), name, parts, handIns) ? found : null;
    const marks = found && (!stored || hasLeftOverMarks(out, found)) ? null : sheet;
    const given = { ...download, handIns, paths, out, reading, current };
    const planning = only ? (await import("./only.js")).planOnly(given, only) : planWholeClass(given, stored);
    const plan = await planning;
    const present = [...plan.handIns, ...plan.kept];
    const roll = rollCall(unmarked.roster, present);
    const all = [...present, ...roll.absent];
    const course = await withSheets(
      unmarked,
      [...(served?.sheets ?? []), ...(marks ? [marks] : [])],
      parts,
      all,
    );
    const everyone = withCourse(course, all, (only && stored?.platform) || download.platform);
    const students = new Map(everyone.handIns.map((student) => [student.id, student]));
    const scored = (row: ReportedSubmission) => {
      const student = students.get(row.id);
      return student ? withPolicy(row, student, course) : row;
    };
    warnings.push(...plan.downloadWarnings, ...strayWarnings(out, plan));
    warnings.push(...plan.warnings, ...(served ? [] : roll.warnings), ...everyone.warnings);

    const graded = await gradeAssignment(
      assignment,
      plan,
      course,
      {
        ...steps,
        ...(served && { mayResubmit: true }),
      },
      served?.judgements,
    );

    steps.onProgress({ kind: "step", stage: "Writing the report" });
    const absent = roll.absent.map((student) => absentRow(student, graded.submissions[0]?.maxScore ?? 0));
    const draft: Report = {
      ...graded,
      course: { title: course.title ?? name, feedback: course.feedback },
      platform: download.platform,
      submissions: [...graded.submissions, ...absent].map(scored),
      warnings: [...new Set(warnings)],
      downloadWarnings: plan.downloadWarnings,
      ...(plan.corrections.length > 0 && { corrections: plan.corrections }),
    };
    return writeRunFolder(out, draft, {
      worksheet: course.worksheet,
      course: { course, warnings: everyone.warnings },
      regraded: plan.regraded,
      current,
      isRenamed: !!stored && stored.problem.name !== name,
      merge: only ? scored : undefined,
      parts,
      marked: served?.marked,
    });
  });
}

/** Null unless the class is the server's data folder. */
async function servedClassOf(
  options: GradeOptions,
  stored: Report | null,
  assignment: OpenAssignment,
  steps: Steps,
) {
  const data = options.submissions.find(isDataFolder);
  if (options.only && (data || stored?.platform === "verdict"))
    throw new UsageError(
      "--only is not for the server's data folder; grade all of it, which repeats no work",
    );
  if (data === undefined) return null;
  if (options.submissions.length > 1)
    throw new UsageError(`${data}: is the server's data folder; grade it alone`);
  return (await import("./served-class.js")).readServedClass(data, assignment, options, steps);
}

async function withSheets(course: Course, marks: string[], parts: Part[], students: Student[]) {
  if (marks.length === 0 && !course.overridesPath) return course;
  const sheets = await import("../../classroom/policy/overrides.js");
  return sheets.withSheets(course, marks, parts, ownersAmong(students));
}

/** `warnings` collects the notes that pass through `onProgress`. */
async function stepsOf(options: GradeOptions): Promise<Steps & { warnings: string[] }> {
  const { explain = true, hack, similarity, only, redis, signal = new AbortController().signal } = options;
  if (redis !== undefined) await (await import("../../remote/redis.js")).requireRedis(redis);
  const message = "--only keeps what --hack and --similarity found before, and looks for nothing new";
  if (only && (hack || similarity)) options.onProgress?.({ kind: "note", message });
  const notes = keepingNotes((progress) => {
    if (progress.kind === "step") signal.throwIfAborted();
    options.onProgress?.(progress);
  });
  const remote = redis === undefined ? undefined : { url: redis, signal };
  return { ...notes, explain, hack, similarity: similarity && !only, triesEmpty: true, remote };
}

function requireIsolation({ sandbox }: Judge): void {
  if (sandbox.isolation.level === "full") return;
  throw new UsageError(
    `Submissions cannot be isolated here, so they could read and change your files. ${sandbox.isolation.advice}\n` +
      "If you trust every one of them, pass --allow-unisolated.",
  );
}
