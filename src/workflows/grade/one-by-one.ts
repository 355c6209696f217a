// Grading in stages, for hand-ins that come one at a time: the suites once, then each verdict, then its explanation.

import { type HandIn, type ReadOptions, readHandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course } from "../../classroom/policy/course.js";
import type { Entry } from "../../files/archive-entry.js";
import type { OpenAssignment, OpenProblem } from "../../judge/service/service.js";
import { maxScore } from "../../judge/suite/groups.js";
import type { Suite } from "../../judge/types.js";
import { refuseUnhonoured } from "../../problem/assignment.js";
import type { SourceFile } from "../../program/source.js";
import { inPart, type OnProgress } from "../../progress.js";
import type { Report } from "../../report/model/report.js";
import { rounded } from "../../score.js";
import { hashData, keyOf } from "../../store/data.js";
import { readOptionsOf } from "./grade-assignment.js";
import { judgeAll, reportOn, type Steps, suiteFor } from "./grade-problem.js";
import { type Judgements, submissionOf } from "./row.js";
import { sumParts } from "./sum-parts.js";

/** An assignment whose suites have passed their trial. */
export interface Ready {
  assignment: OpenAssignment;
  problems: (OpenProblem & { suite: Suite })[];
  reading: ReadOptions;
  allowedLanguages: Course["allowedLanguages"];
  /** With no submissions. */
  report: Report;
  /** In the problem's own points. */
  maxScore: number;
  /** Equal as long as a hand-in would get the same verdict. */
  key: string;
}

export async function makeReady(
  assignment: OpenAssignment,
  course: Course,
  onProgress: OnProgress,
): Promise<Ready> {
  const { name, parts } = assignment;
  const { allowedLanguages, starter } = course;
  refuseUnhonoured(assignment.problems);
  const problems = [];
  const graded = [];
  for (const open of assignment.problems) {
    const context = { ...open, explain: false, onProgress: inPart(open.part?.name, onProgress) };
    const suite = await suiteFor({ ...context, triesEmpty: true }, []);
    problems.push({ ...open, suite });
    graded.push({ part: open.part, report: await reportOn(context, suite, [], []) });
  }
  const report = sumParts(name, parts, graded, []);
  const points =
    parts.length > 0 ? parts.map(({ points }) => points) : problems.map(({ suite }) => maxScore(suite.root));
  const languages = problems.map(({ problem }) => problem.languages);
  return {
    ...{ assignment, problems, allowedLanguages, report },
    reading: await readOptionsOf(assignment, true, starter),
    maxScore: rounded(points.reduce((sum, each) => sum + each)),
    key: keyOf(
      report.suiteHash,
      languages,
      allowedLanguages,
      starter.map(({ bytes }) => hashData(bytes)),
    ),
  };
}

/** Files as they were uploaded, with any archive among them opened. */
export async function uploadedHandIn(files: SourceFile[], id: string, reading: ReadOptions): Promise<HandIn> {
  const entries = files.map(({ path, bytes }): Entry => {
    async function* chunks(): AsyncIterable<Buffer> {
      yield bytes;
    }
    return { kind: "file", path, size: bytes.length, executable: false, chunks };
  });
  const { files: _, ...contents } = await readHandIn(entries, reading);
  return { ...contents, id, name: id, time: null, flaggedLate: false };
}

export async function judgeHandIn(ready: Ready, handIn: HandIn, steps: Steps): Promise<Judgements> {
  const judgements: Judgements = [];
  for (const { open, submission } of sharesOf(ready, handIn)) {
    const { id, source } = submission;
    const [judged] = source ? await judgeAll({ ...steps, ...open }, open.suite, [{ id, source }]) : [];
    judgements.push(judged ? { judgement: judged.judgement, worker: judged.worker } : null);
  }
  return judgements;
}

/** A report with this one row. With `explain` it runs the program again, and changes no verdict. */
export async function reportOnHandIn(ready: Ready, handIn: HandIn, judgements: Judgements, steps: Steps) {
  const graded = [];
  for (const [at, { open, submission }] of sharesOf(ready, handIn).entries()) {
    const [{ id, source }, found] = [submission, judgements[at]];
    const judged = source && found ? [{ id, source, ...found }] : [];
    const how = { examines: steps.explain };
    graded.push({
      part: open.part,
      report: await reportOn({ ...steps, ...open }, open.suite, [submission], judged, how),
    });
  }
  return sumParts(ready.assignment.name, ready.assignment.parts, graded, [handIn]);
}

/** Even a program that passes is examined, in a language in which it may have passed by luck. */
export function hasMoreToTell(ready: Ready, handIn: HandIn, judgements: Judgements): boolean {
  return sharesOf(ready, handIn).some(({ open, submission: { source } }, at) => {
    const { verdict, failure } = judgements[at]?.judgement ?? {};
    if (!source || verdict === "JE") return false;
    return verdict !== "AC" || !!failure || !!open.judge.builder.languages[source.language]?.native;
  });
}

function sharesOf({ problems, allowedLanguages }: Ready, handIn: HandIn) {
  return problems.map((open, at) => {
    return { open, submission: submissionOf(handIn, at, open.judge.builder.languages, allowedLanguages) };
  });
}
