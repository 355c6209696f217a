// What every report says of a class, and of one submission's row.
import type { Adjustment } from "../../classroom/schema.js";
import { groupBy } from "../../group-by.js";
import type { TestResult } from "../../judge/types.js";
import { BUILT_IN } from "../../program/languages.js";
import { counted } from "../../text.js";
import { VERDICTS } from "../../verdict.js";
import * as format from "./format.js";
import { unmarkedParts } from "./part-rows.js";
import type { Report, ReportedSubmission } from "./report.js";

export type ClassFigures = ReturnType<typeof classFigures>;

export function classFigures({ submissions }: Report) {
  // Null counts the hand-ins with no program.
  const verdicts = [...VERDICTS, null]
    .map((verdict) => ({ verdict, count: submissions.filter((s) => s.verdict === verdict).length }))
    .filter(({ count }) => count > 0);
  const scores = submissions.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = scores.slice(Math.floor((scores.length - 1) / 2), Math.floor(scores.length / 2) + 1);
  const maxScore = submissions.reduce((most, submission) => Math.max(most, submission.maxScore), 0);
  return { verdicts, scores, maxScore, mean: meanOf(scores), median: meanOf(middle) };
}

/** The parts of an assignment, each with the mean and the `count` of those who have points for it. None for a single problem. */
export function partsOf({ submissions }: Report) {
  const all = submissions.flatMap(({ parts = [] }) => parts);
  return [...groupBy(all, ({ name }) => name)].map(([name, parts]) => {
    const points = parts.flatMap(({ earned }) => earned ?? []);
    return { name, max: parts.at(-1)?.max ?? 0, mean: meanOf(points), count: points.length };
  });
}

/** For a student whose score waits for a part's mark: what the other parts give, after lateness and adjustments. */
export function pointsSoFar(submission: ReportedSubmission): number | null {
  const { earned, adjustments } = submission;
  if (earned === null || unmarkedParts(submission).length === 0) return null;
  return adjustments.reduce((sum, { points }) => sum + points, earned);
}

/** The slowest test's time and the most memory that any test used. */
export function peaksOf({ results }: ReportedSubmission) {
  const judged = results.filter(({ verdict }) => verdict !== "JE");
  return { timeMs: maxOf(judged.map(timeMsOf)), memoryKiB: maxOf(judged.flatMap((r) => r.memoryKiB ?? [])) };
}

/** CPU time, which the limit is about; wall time where that is all we have. */
export function timeMsOf({ cpuMs, wallMs }: TestResult): number {
  return cpuMs ?? wallMs;
}

export function isBorderline({ results }: ReportedSubmission): boolean {
  return results.some(({ borderline }) => borderline);
}

export function hasAdjustment({ adjustments }: ReportedSubmission, kind: Adjustment["kind"]): boolean {
  return adjustments.some((adjustment) => adjustment.kind === kind);
}

/** There was no program to judge, and the teacher has set the score. */
export function isScoredByOverrideAlone(submission: ReportedSubmission): boolean {
  return submission.verdict === null && hasAdjustment(submission, "override");
}

export function titleOf({ course, problem }: Report): string {
  return course.title || problem.name;
}

/** "39 tests" and "1 s, 256 MiB". */
export function termsOf({ tests, problem }: Report): string[] {
  return [
    counted(tests.length, "test"),
    `${format.limit(problem.timeLimitMs)}, ${problem.memoryLimitMiB} MiB`,
  ];
}

export function languageName(language: string | null): string {
  return language === null
    ? format.NONE
    : (Object.hasOwn(BUILT_IN, language) && BUILT_IN[language]?.name) || language;
}

function meanOf(values: number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
}

function maxOf(values: number[]): number | null {
  return values.length === 0 ? null : values.reduce((most, value) => Math.max(most, value));
}
