// Reads the server's data folder as a platform's download: each student's hand-in is their submission that counts.

import { existsSync } from "node:fs";
import type { Class, HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { withSheets } from "../../classroom/policy/overrides.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import { countedOf, timingAt } from "../../classroom/served/counted.js";
import { problemFolderIn, problemIdOf } from "../../classroom/served/data-folder.js";
import { Database } from "../../classroom/served/database.js";
import { historyOf, problemsIn } from "../../classroom/served/problems.js";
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
import type { Judgements } from "./row.js";
import { judgementsIn, type Result, resultFrom, rowFor } from "./stored-result.js";

export interface ServedClass {
  /** Without its sheets. */
  course: Course;
  /** The marks that were entered on the server. */
  sheets: string[];
  marked: Report["marked"];
  download: Class;
  /** By student. They stand, since a program that depends on time or chance might get others. */
  judgements: Map<string, Judgements | undefined>;
}

const OTHER_TESTS =
  "The tests or limits differ from those that the server last had, so scores may differ from its";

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
    const { id, suite, files } = servedProblem(db, given);
    const course = await loadServedCourse(files, { languages: judge.builder.languages, parts }, db);
    const submissions = new Submissions(db);
    const submitters = submissions.students(id);
    if (submitters.length === 0) throw new UsageError(`${data}: holds no submissions to ${id}`);
    const sheets = [marksSheetIn(problemFolderIn(data, id)) ?? []].flat();
    const students = classOf(course, accountsIn(db), submitters);
    const withMarks = withSheets(course, sheets, parts, (each) => [each]);
    const timings = withCourse(withMarks, [...students.values()], "verdict").handIns;
    const ready = await makeReady(assignment, course, steps.onProgress);

    const judgements: ServedClass["judgements"] = new Map();
    const handInOf = async (key: string, at: number): Promise<HandIn[]> => {
      const student = timings[at] as Timing;
      const all = [];
      for (const each of submissions.by(id, key)) all.push(await settled(each, submissions, ready, steps));
      const pointsOf = (each: Settled) => rowFor(each.result(), each, student, withMarks).earned;
      const counted = countedOf(withMarks, student, all, pointsOf);
      if (!counted) return [];
      judgements.set(student.id, judgementsIn(counted.result()));
      const handIn = await uploadedHandIn(submissions.filesOf(counted.seq), student.id, ready.reading);
      return [{ ...handIn, ...timingAt(withMarks, student, counted) }];
    };
    steps.onProgress({ kind: "step", stage: "Choosing the submissions that count" });
    const handIns = (await mapConcurrently(judge, students.keys(), handInOf)).flat();
    const download: Class = {
      platform: "verdict",
      handIns,
      warnings: ready.key === suite ? [] : [OTHER_TESTS],
    };
    return { course, sheets, marked: historyOf<Report>(db, id).marked ?? [], download, judgements };
  } finally {
    db.close();
  }
}

function servedProblem(db: Database, given: { problem: string; course?: string }) {
  const id = problemIdOf(given.problem);
  const all = problemsIn(db);
  const found = all.find((each) => each.id === id);
  if (!found) {
    const ids = all.map((each) => each.id).join(", ");
    throw new UsageError(
      `${db.folder}: has no problem ${id}; the problem's folder must be named as one of ${ids}`,
    );
  }
  const { course, isOneOfSeveral } = found;
  if (given.course === undefined && course !== null && !existsSync(course))
    throw new UsageError(`${db.folder}: was served with ${course}, which is gone; name it with --course`);
  return { ...found, files: courseFilesOf(given.course ?? course, given.problem, isOneOfSeveral === 1) };
}

type Settled = StoredSubmission & { result(): Result };

/** The server may not have judged it yet, or not on these tests. Only then is it judged here. */
async function settled(
  stored: StoredSubmission,
  submissions: Submissions,
  ready: Ready,
  given: Steps,
): Promise<Settled> {
  const { seq, id, suite } = stored;
  if (suite === ready.key && stored.verdict !== "JE")
    return { ...stored, result: () => submissions.resultAt<Result>(seq) as Result };
  const steps = { ...given, explain: false, onProgress() {} };
  const handIn = await uploadedHandIn(submissions.filesOf(seq), id, ready.reading);
  const judgements = await judgeHandIn(ready, handIn, steps);
  const result = resultFrom(
    ready,
    handIn,
    judgements,
    await reportOnHandIn(ready, handIn, judgements, steps),
  );
  return { ...stored, verdict: result.row.verdict, earned: result.row.earned, result: () => result };
}
