// Which of a student's submissions is graded. The server and `grade` both decide it here.

import { groupBy } from "../../group-by.js";
import { rounded } from "../../score.js";
import type { Course, Timing } from "../policy/course.js";
import { dueFor, latePercent } from "../policy/policy.js";
import type { Try } from "./submissions.js";

/**
 * One with no program, or so late that it earns nothing, counts only if there is no other. Of those that are equally
 * late, the tests decide. Lateness takes from the teacher's marks too, so between the others `withMarks` does.
 */
export function countedOf<Tried extends Try>(
  course: Course,
  student: Timing,
  all: Tried[],
  withMarks: (tried: Tried) => number | null,
): Tried | undefined {
  const latestFirst = all.toSorted((a, b) => b.seq - a.seq);
  const kept = (each: Try): number => afterLateness(course, student, each, 1);
  const last = latestFirst.find((each) => hasWork(each) && kept(each) > 0);
  if (course.counts === "last" || !last) return last ?? latestFirst.find(hasWork) ?? latestFirst[0];

  const scored = groupBy(
    latestFirst.filter(({ earned }) => earned !== null),
    kept,
  );
  const finalists = [...scored].flatMap(([share, alike]) =>
    share > 0 ? firstBest(alike, ({ earned }) => earned) : [],
  );
  return finalists.length > 1
    ? firstBest(finalists, (each) => rounded((withMarks(each) ?? 0) * kept(each)))
    : (finalists[0] ?? last);
}

function firstBest<Item>(items: Item[], pointsOf: (item: Item) => number | null): Item {
  const points = items.map((item) => pointsOf(item) ?? 0);
  return items[points.indexOf(points.reduce((a, b) => Math.max(a, b)))] as Item;
}

export function hasWork({ verdict, earned }: Try): boolean {
  return (verdict ?? earned) !== null;
}

export function afterLateness(course: Course, student: Timing, tried: Try, earned: number): number {
  const timing = timingAt(course, student, tried);
  return timing.flaggedLate ? rounded(earned * (1 - latePercent(course, timing) / 100)) : earned;
}

/** Up to then, a submission is in time whatever its team. */
export function firstDeadlineMs({ due, overrides }: Course): number {
  const all = [due, ...[...overrides.values()].map(({ extension }) => extension?.due)];
  return all.reduce((first, each) => Math.min(first, each?.toMillis() ?? first), Number.MAX_SAFE_INTEGER);
}

/** The student as of one submission, with the team that they had then. It is in time to the end of its last second. */
export function timingAt(course: Course, student: Timing, { timeMs, team }: Try): Timing {
  const time = new Date(timeMs).toISOString().replace(/\.\d+/, "");
  const timing = {
    ...student,
    time,
    team: team === null ? undefined : (JSON.parse(team) as string[]),
    isAbsent: undefined,
  };
  const due = dueFor(course, timing);
  return { ...timing, flaggedLate: due !== null && timeMs > due.toMillis() + 999 };
}
