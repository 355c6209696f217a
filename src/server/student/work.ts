// One student's work on one problem: their submissions, their deadline, and whether they may submit.

import type { Course, Timing } from "../../classroom/policy/course.js";
import { dueFor } from "../../classroom/policy/policy.js";
import { hasWork } from "../../classroom/served/counted.js";
import { TEACHER, teacherAsStudent } from "../../classroom/served/served-course.js";
import type { StoredSubmission } from "../../classroom/served/submissions.js";
import { counted } from "../../text.js";
import { refuse } from "../http/refuse.js";
import type { ServedProblem } from "../judging/served-problem.js";

export interface Work {
  problem: ServedProblem;
  student: Timing;
  due: Course["due"];
  /** The latest comes first. */
  submissions: StoredSubmission[];
  /** The `seq` of the one that is graded. */
  counts: number | undefined;
  attemptsLeft: number | null;
}

const MOST_WAITING = 2;
const MOST_A_MINUTE = 10;
const MOST_STORED_MIB = 256;

export function workOf(problem: ServedProblem, id: string): Work {
  const { course, students } = problem.policy;
  const student = students.get(id) ?? teacherAsStudent();
  const submissions = problem.submissions.by(problem.id, id);
  // One in which no program was found is not an attempt.
  const used = submissions.filter((each) => each.suite === null || hasWork(each)).length;
  return {
    ...{ problem, student, submissions, due: dueFor(course, student) },
    counts: problem.counting.countedFor(id, student)?.seq,
    attemptsLeft: course.attempts === null || id === TEACHER ? null : Math.max(0, course.attempts - used),
  };
}

/** Refuses a submission of this size that would pass a limit. */
export function requireRoom(problem: ServedProblem, served: string[], id: string, bytes = 0): void {
  if (id === TEACHER) return;
  const { submissions, policy } = problem;
  if (workOf(problem, id).attemptsLeft === 0)
    refuse(403, `You have used your ${counted(policy.course.attempts ?? 0, "attempt")} on this problem.`);
  const usage = submissions.usageOf(id, Date.now() - 60_000, served);
  if (usage.waiting >= MOST_WAITING)
    refuse(429, `You have ${MOST_WAITING} submissions waiting. Submit again when one has its verdict.`);
  if (usage.recent >= MOST_A_MINUTE)
    refuse(429, `You may submit ${MOST_A_MINUTE} times a minute. Wait a little.`);
  if (usage.bytes > 2 * MOST_STORED_MIB * 2 ** 20)
    refuse(413, "Your submissions have used all their room. Tell your teacher.");
  if (usage.bytes + bytes > MOST_STORED_MIB * 2 ** 20 && bytes > 64 * 1024)
    refuse(
      413,
      `Your submissions have used their ${MOST_STORED_MIB} MiB. From now on, each may have 64 KiB.`,
    );
}
