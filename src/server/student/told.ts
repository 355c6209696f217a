// All that a student is told of a submission. It passes through `disclosure.ts`, and no page or reply reads a result itself.

import type { Course } from "../../classroom/policy/course.js";
import { idKey } from "../../classroom/policy/ids.js";
import { afterLateness, lastMomentFor } from "../../classroom/served/counted.js";
import { type StoredSubmission, TODO } from "../../classroom/served/submissions.js";
import { renderFeedback } from "../../report/formats/feedback.js";
import { type Disclosure, disclose, discloseOutcome, type Outcome } from "../../report/model/disclosure.js";
import { failedParts } from "../../report/model/part-rows.js";
import { rounded } from "../../score.js";
import type { Queue } from "../judging/queue.js";
import { type Result, rowFor } from "../judging/results.js";
import type { Standing } from "./standing.js";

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
  { problem, student, counts }: Standing,
  submission: StoredSubmission,
  queue: Queue,
): Listed {
  const { id, seq, todo, suite, timeMs, verdict, earned } = submission;
  const { course } = problem.policy;
  const own = suite === null ? problem.loaded.ready.maxScore : problem.results.suite(suite).maxScore;
  const maxScore = course.points ?? own;
  const scaled = (points: number): number => rounded(own > 0 ? (points * maxScore) / own : 0, "reported");
  const score = earned === null ? null : scaled(afterLateness(course, student, timeMs, earned));
  const isQueued = (todo === TODO.judge || todo === TODO.rejudge) && !queue.isRunning(submission);
  return {
    id,
    status: todo === null ? "done" : isQueued ? "queued" : "judging",
    ...discloseOutcome({ verdict, score, maxScore, earned: earned === null ? null : scaled(earned) }),
    time: new Date(timeMs).toISOString(),
    isLate: timeMs > lastMomentFor(course, student),
    counts: seq === counts,
  };
}

export function told(standing: Standing, submission: StoredSubmission, queue: Queue): Told {
  const { problem, student } = standing;
  const { course } = problem.policy;
  const line = listed(standing, submission, queue);
  const result = problem.submissions.resultOf<Result>(submission.seq);
  if (!result) return { ...line, feedback: null, counterexamples: [] };
  const row = rowFor(
    result,
    submission.timeMs,
    student,
    line.counts ? course : withExtensionsOnly(course, standing),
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
function withExtensionsOnly(course: Course, { student }: Standing): Course {
  const kept = (student.team ?? [student.id]).map(idKey).flatMap((key) => {
    const { id, extension } = course.overrides.get(key) ?? {};
    return id === undefined ? [] : [[key, { id, extension }] as const];
  });
  return { ...course, overrides: new Map(kept) };
}
