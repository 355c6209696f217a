// All that a student is told of a submission. It passes through `disclosure.ts`, and no page or reply reads a result itself.

import type { Course, Timing } from "../../classroom/policy/course.js";
import { idKey } from "../../classroom/policy/ids.js";
import { afterLateness, timingAt } from "../../classroom/served/counted.js";
import { type StoredSubmission, TODO, type Try } from "../../classroom/served/submissions.js";
import { renderFeedback } from "../../report/formats/feedback.js";
import { type Disclosure, disclose, discloseOutcome, type Outcome } from "../../report/model/disclosure.js";
import { failedParts } from "../../report/model/part-rows.js";
import { rounded } from "../../score.js";
import { type Result, rowFor } from "../../workflows/grade/stored-result.js";
import type { Queue } from "../judging/queue.js";
import type { ServedProblem } from "../judging/served-problem.js";
import type { Work } from "./work.js";

/** A line in the list of submissions. Its `score` is by the tests, after lateness, without the teacher's marks. */
export interface Listed extends Outcome {
  id: string;
  /** It is `judging` until it is explained too, so the verdict may be there before it is `done`. */
  status: "queued" | "judging" | "done";
  time: string;
  isLate: boolean;
  counts: boolean;
}

/** Here the `score` of the one that counts is the student's grade. */
export interface Told extends Listed {
  feedback: string | null;
  /** The teacher's words to the student, which `feedback` has too. */
  remark?: string;
  counterexamples: { part?: string; counterexample: NonNullable<Disclosure["counterexample"]> }[];
}

export function listed(
  { problem, student, counts }: Work,
  submission: StoredSubmission,
  queue: Queue,
): Listed {
  const { id, seq, todo, timeMs } = submission;
  const isQueued = (todo === TODO.judge || todo === TODO.rejudge) && !queue.isRunning(submission);
  return {
    id,
    status: todo === null ? "done" : isQueued ? "queued" : "judging",
    ...outcomeByTests(problem, student, submission),
    time: new Date(timeMs).toISOString(),
    isLate: timingAt(problem.policy.course, student, submission).flaggedLate,
    counts: seq === counts,
  };
}

export function outcomeByTests(
  { policy: { course }, results, loaded }: ServedProblem,
  student: Timing,
  tried: Try,
): Outcome {
  const { suite, verdict, earned } = tried;
  const own = (suite === null ? loaded.ready : results.suite(suite)).maxScore;
  const maxScore = course.points ?? own;
  const scaled = earned === null ? null : rounded(own > 0 ? (earned * maxScore) / own : 0, "reported");
  const score = scaled === null ? null : rounded(afterLateness(course, student, tried, scaled), "reported");
  return discloseOutcome({ verdict, score, maxScore, earned: scaled });
}

export function told(work: Work, submission: StoredSubmission, queue: Queue): Told {
  const { problem, student } = work;
  const { course } = problem.policy;
  const line = listed(work, submission, queue);
  const result = problem.submissions.resultAt<Result>(submission.seq);
  if (!result) return { ...line, feedback: null, counterexamples: [] };
  const row = rowFor(
    result,
    submission,
    student,
    line.counts ? course : withExtensionsOnly(course, timingAt(course, student, submission)),
  );
  const report = {
    ...problem.results.suite(result.suite).report,
    course: { title: problem.name, feedback: course.feedback },
  };
  const counterexamples = failedParts(row).flatMap((part) => {
    const { counterexample } = disclose(report, part);
    return counterexample ? { part: part.part, counterexample } : [];
  });
  return {
    ...line,
    ...discloseOutcome(row),
    feedback: renderFeedback(report, row, problem.results.read),
    counterexamples,
    remark: row.feedback,
  };
}

/** The teacher's marks are for the submission that counts. */
function withExtensionsOnly(course: Course, student: Timing): Course {
  const kept = (student.team ?? [student.id]).map(idKey).flatMap((key) => {
    const { id, extension } = course.overrides.get(key) ?? {};
    return id === undefined ? [] : [[key, { id, extension }] as const];
  });
  return { ...course, overrides: new Map(kept) };
}
