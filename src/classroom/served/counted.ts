// Which of a student's submissions is graded. The server and `grade` both decide it here.

import { rounded } from "../../score.js";
import type { Course, Timing } from "../policy/course.js";
import { dueFor, latePercent } from "../policy/policy.js";
import type { Try } from "./submissions.js";

/** One with no program, or so late that it earns nothing, counts only if there is no other. Marks play no part. */
export function countedOf<Tried extends Try>(
  course: Course,
  student: Timing,
  all: Tried[],
): Tried | undefined {
  const latestFirst = all.toSorted((a, b) => b.seq - a.seq);
  const mayEarn = (each: Try): boolean => hasWork(each) && afterLateness(course, student, each.timeMs, 1) > 0;
  let best = latestFirst.find(mayEarn) ?? latestFirst.find(hasWork) ?? latestFirst[0];
  if (course.counts === "last") return best;
  let most = Number.NEGATIVE_INFINITY;
  for (const each of latestFirst) {
    // Lateness is slow to work out, and only ever takes points away.
    if (each.earned === null || each.earned <= most || !mayEarn(each)) continue;
    const points = afterLateness(course, student, each.timeMs, each.earned);
    if (points > most) [best, most] = [each, points];
  }
  return best;
}

export function hasWork({ verdict, earned }: Try): boolean {
  return (verdict ?? earned) !== null;
}

export function afterLateness(course: Course, student: Timing, timeMs: number, earned: number): number {
  const timing = timingAt(course, student, timeMs);
  return timing.flaggedLate ? rounded(earned * (1 - latePercent(course, timing) / 100)) : earned;
}

/** A submission is in time until the last second of its deadline has ended. */
export function lastMomentFor(course: Course, student: Timing): number {
  return (dueFor(course, student)?.toMillis() ?? Number.MAX_SAFE_INTEGER - 999) + 999;
}

/** The student, as of one submission. */
export function timingAt<Student extends Timing>(course: Course, student: Student, timeMs: number): Student {
  const time = new Date(timeMs).toISOString().replace(/\.\d+/, "");
  return { ...student, time, flaggedLate: timeMs > lastMomentFor(course, student), isAbsent: undefined };
}
