// Applies late penalties and overrides to a student's score.

import type { DateTime } from "luxon";
import { rounded } from "../../score.js";
import { counted } from "../../text.js";
import type { Adjustment } from "../schema.js";
import type { Amount, Course, Override, Timing } from "./course.js";
import { exactId, idKey } from "./ids.js";

const DAY_MS = 86_400_000;
const SHOWN = "yyyy-MM-dd HH:mm:ss ZZ";

/** `earned` and the adjustments add up to the score. Only an override gives a score where nothing was judged. */
export function applyPolicy(course: Course, handIn: Timing, earned: number | null, maxScore: number) {
  const { adjusted, adjust, where } = overrideFor(course, handIn) ?? {};
  const extension = extensionFor(course, handIn);
  const adjustments: Adjustment[] = [];
  const notes: string[] = [];
  let score = earned;

  if (extension) {
    notes.push(`Extension to ${extension.due.toFormat(SHOWN)}${extension.reason && `: ${extension.reason}`}`);
  }
  const late = lateness(course, handIn, extension?.due ?? null);
  const apply = (before: number, step: Omit<Adjustment, "points">): number => {
    const points = changeOf(before, step);
    adjustments.push({ ...step, points });
    return rounded(before + points, "reported");
  };
  if (late && score !== null && late.percent > 0) {
    const reason = `${late.reason}, ${late.percent}% off`;
    score = apply(score, { kind: "late", reason, percentOff: late.percent });
  } else if (late) notes.push(`Late, with nothing taken off: ${late.reason}`);

  if (adjust && score !== null) {
    const pointsAsked = pointsOf(adjust, maxScore);
    if (score + pointsAsked < 0) notes.push(`The adjust of ${pointsAsked} stops at a score of 0`);
    score = apply(score, { kind: "adjust", reason: adjust.reason || "no reason given", pointsAsked });
  }
  if (adjusted) {
    const set = pointsOf(adjusted, maxScore);
    const points = rounded(set - (score ?? 0), "reported");
    adjustments.push({ kind: "override", points, reason: adjusted.reason || "no reason given" });
    if (set > maxScore) notes.push(`${where} the override of ${set} is above the maximum of ${maxScore}`);
    score = set;
  }
  // A deadline applies, and neither the platform nor the teacher has said if the hand-in met it.
  const hasDeadline = course.due || course.late.percentPerDay || course.late.percentIfFlagged;
  const mayBeLate = !!hasDeadline && !!handIn.lacksTime && !(handIn.flaggedLate || adjusted || extension);
  return { score, adjustments, notes, isLate: !!late, mayBeLate };
}

/** The score that other earned points would give, under the same adjustments. */
export function scoreWith(earned: number, adjustments: Adjustment[]): number {
  return adjustments.reduce((score, step) => rounded(score + changeOf(score, step), "reported"), earned);
}

/** A run folder of an earlier version has only `points`. */
function changeOf(score: number, { percentOff, pointsAsked, points = 0 }: Partial<Adjustment>): number {
  if (percentOff) return rounded((-score * percentOff) / 100, "reported");
  return Math.max(0 - score, pointsAsked ?? points);
}

/** The parts of the late policy that will have no effect on this class. */
export function lateWarnings(course: Course, handIns: Timing[]): string[] {
  const { percentPerDay, percentIfFlagged } = course.late;
  const timed = handIns.some(({ time }) => time !== null);
  const flagged = handIns.filter(({ flaggedLate }) => flaggedLate);
  const undated = flagged.filter(
    (each) => !each.platformDaysLate && !(each.time && dueFor(course, each)),
  ).length;
  const knowsDays = handIns.some(({ platformDaysLate }) => platformDaysLate);
  const excused = handIns.filter(
    (handIn) =>
      handIn.platformDaysLate === 0 && !extensionFor(course, handIn) && lateness(course, handIn, null),
  );
  const warnings: string[] = [];
  if (excused.length > 0) {
    warnings.push(
      `No late penalty for ${excused.map(({ id }) => id).join(", ")}: handed in after the due date, but Moodle does not mark it late. Check the due date and its time zone.`,
    );
  }
  const tookNone = (why: string) => warnings.push(`No late penalty was taken: ${why}.`);
  if (undated > 0 && percentPerDay !== null && percentIfFlagged === null) {
    warnings.push(
      `No penalty for ${counted(undated, "hand-in")} flagged late with no time: set late.percent-if-flagged.`,
    );
  } else if (timed && !knowsDays && percentPerDay !== null && course.due === null) {
    tookNone("late.percent-per-day needs a due date");
  } else if (timed && flagged.length === 0 && percentPerDay === null && percentIfFlagged !== null) {
    tookNone("these hand-ins have times and no flags, so set late.percent-per-day");
  } else if (!timed && flagged.length === 0 && (percentPerDay ?? percentIfFlagged ?? course.due) !== null) {
    tookNone("no hand-in has a time or a late flag");
  }
  return warnings;
}

export function pointsOf({ value, unit }: Amount, max: number): number {
  return rounded(unit === "percent" ? (value * max) / 100 : value, "reported");
}

export function overrideFor({ overrides }: Course, { id, hasSimilarId }: Timing): Override | undefined {
  const override = overrides.get(idKey(id));
  return override && hasSimilarId && exactId(override.id) !== exactId(id) ? undefined : override;
}

/** The student's own deadline, where no platform has one. */
export function dueFor(course: Course, student: Timing): DateTime | null {
  return extensionFor(course, student)?.due ?? course.due;
}

export function latePercent(course: Course, handIn: Timing): number {
  return lateness(course, handIn, extensionFor(course, handIn)?.due ?? null)?.percent ?? 0;
}

/** A team hands in once, so it has its members' latest extension. */
function extensionFor(course: Course, handIn: Timing): Override["extension"] {
  return (handIn.team ?? [handIn.id])
    .flatMap((id) => overrideFor(course, { ...handIn, id })?.extension ?? [])
    .sort((a, b) => b.due.toMillis() - a.due.toMillis())[0];
}

function lateness(
  course: Course,
  { time, flaggedLate, platformDaysLate, platformDue }: Timing,
  extendedDue: DateTime | null,
): { percent: number; reason: string } | null {
  const { percentPerDay, percentIfFlagged } = course.late;
  const lateBy = (days: number, how: string) => {
    const flat = flaggedLate ? (percentIfFlagged ?? 0) : 0;
    const percent = percentPerDay === null ? flat : Math.min(100, rounded(days * percentPerDay));
    const isExcused = platformDaysLate === 0 && !extendedDue;
    return { percent: isExcused ? 0 : percent, reason: counted(days, "day") + how };
  };
  const granted = platformDue && course.due && momentOf(platformDue, course.due);
  const due = extendedDue ?? (granted && course.due && granted > course.due ? granted : course.due);
  if (time !== null && due !== null) {
    const handedIn = momentOf(time, course.due ?? due);
    const days = daysLate(handedIn, due.setZone(handedIn.zone));
    return days < 1 ? null : lateBy(days, ` (handed in ${handedIn.toFormat(SHOWN)})`);
  }
  if (!flaggedLate) return null;
  // A flag cannot tell whether the extension was met, so nothing is taken off.
  if (extendedDue) return { percent: 0, reason: "flagged, with no time to compare with the extension" };
  if (!platformDaysLate) return { percent: percentIfFlagged ?? 0, reason: "flagged by the platform" };
  return lateBy(platformDaysLate, ", by the platform's deadline");
}

/** In the zone of `due`. Its class is used so that a course with no dates does not load Luxon. */
function momentOf(time: string, due: DateTime): DateTime {
  return (due.constructor as typeof DateTime).fromISO(time, { zone: due.zone, locale: "en-US" });
}

/** Each day that has begun counts. A day ends at the deadline's time of day, even when the clocks change. */
function daysLate(handedIn: DateTime, due: DateTime): number {
  if (!(handedIn > due)) return 0;
  const whole = Math.max(1, Math.round((handedIn.toMillis() - due.toMillis()) / DAY_MS));
  return handedIn > due.plus({ days: whole }) ? whole + 1 : whole;
}
