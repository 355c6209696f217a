// Reads the server's data folder as a platform's download: each student's hand-in is their submission that counts.

import { existsSync } from "node:fs";
import type { Class, HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course, CourseFile, Timing } from "../../classroom/policy/course.js";
import { withSheets } from "../../classroom/policy/overrides.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import { countedOf, timingAt } from "../../classroom/served/counted.js";
import { problemFolderIn, problemIdOf } from "../../classroom/served/data-folder.js";
import { Database } from "../../classroom/served/database.js";
import {
  accountsIn,
  classOf,
  courseFilesOf,
  loadServedCourse,
} from "../../classroom/served/served-course.js";
import { type StoredSubmission, Submissions } from "../../classroom/served/submissions.js";
import { UsageError } from "../../errors.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import type { OpenAssignment } from "../../judge/service/service.js";
import type { Report } from "../../report/model/report.js";
import { marksSheetIn } from "../../report/run-folder/run-folder.js";
import type { Steps } from "./grade-problem.js";
import { judgeHandIn, makeReady, type Ready, reportOnHandIn, uploadedHandIn } from "./one-by-one.js";

export interface ServedClass {
  /** Without its sheets. */
  course: Course;
  /** The marks that were entered on the server. */
  sheets: string[];
  marked: Report["marked"];
  download: Class;
}

/** `given` are the paths of the problem and of the course file, which by default is the one that the server had. */
export async function readServedClass(
  data: string,
  assignment: OpenAssignment,
  given: { problem: string; course?: string },
  steps: Steps,
): Promise<ServedClass> {
  const db = new Database(data);
  try {
    const { parts, judge } = assignment;
    const { id, files, history } = servedProblem(db, given);
    const course = await loadServedCourse(files, { languages: judge.builder.languages, parts }, db);
    const submissions = new Submissions(db);
    const submitters = submissions.students(id);
    if (submitters.length === 0) throw new UsageError(`${data}: holds no submissions to ${id}`);
    const sheets = [marksSheetIn(problemFolderIn(data, id)) ?? []].flat();
    const students = classOf(course, accountsIn(db), submitters);
    const withMarks = withSheets(course, sheets, parts, (each) => [each]);
    const timings = withCourse(withMarks, [...students.values()], "verdict").handIns;
    const ready = await makeReady(assignment, course, steps.onProgress);

    const handInOf = async (key: string, at: number): Promise<HandIn[]> => {
      const student = timings[at] as Timing;
      const all = submissions.by(id, key);
      for (const each of all.length > 1 ? all : []) await settle(each, submissions, ready, steps);
      const counted = countedOf(withMarks, student, all);
      if (!counted) return [];
      const handIn = await uploadedHandIn(submissions.filesOf(counted.seq), student.id, ready.reading);
      return [{ ...handIn, ...timingAt(withMarks, student, counted.timeMs) }];
    };
    steps.onProgress({ kind: "step", stage: "Choosing the submissions that count" });
    const handIns = (await mapConcurrently(judge, students.keys(), handInOf)).flat();
    return {
      course,
      sheets,
      marked: history.marked ?? [],
      download: { platform: "verdict", handIns, warnings: [] },
    };
  } finally {
    db.close();
  }
}

function servedProblem(db: Database, given: { problem: string; course?: string }) {
  const id = problemIdOf(given.problem);
  const all = db.all<{ id: string; course: string; history: string | null }>("SELECT * FROM problems");
  const found = all.find((each) => each.id === id);
  if (!found) {
    const ids = all.map((each) => each.id).join(", ");
    throw new UsageError(
      `${db.folder}: has no problem ${id}; the problem's folder must be named as one of ${ids}`,
    );
  }
  const shared: CourseFile | null = JSON.parse(found.course);
  if (given.course === undefined && shared && !existsSync(shared.path))
    throw new UsageError(
      `${db.folder}: was served with ${shared.path}, which is gone; name it with --course`,
    );
  const path = given.course ?? shared?.path ?? null;
  const history: Pick<Report, "marked"> = JSON.parse(found.history ?? "{}");
  return { id, history, files: courseFilesOf(path, given.problem, !!shared?.ignored?.length) };
}

/** The server may not have judged it yet, or not on these tests. Only then is it judged here. */
async function settle(submission: StoredSubmission, submissions: Submissions, ready: Ready, given: Steps) {
  if (submission.suite === ready.key && submission.verdict !== "JE") return;
  const steps = { ...given, explain: false, onProgress() {} };
  const handIn = await uploadedHandIn(submissions.filesOf(submission.seq), submission.id, ready.reading);
  const report = await reportOnHandIn(ready, handIn, await judgeHandIn(ready, handIn, steps), steps);
  const { verdict = null, earned = null } = report.submissions[0] ?? {};
  Object.assign(submission, { verdict, earned });
}
