// Writes grades.csv, the teacher's own sheet of scores.
import type { Adjustment } from "../schema.js";
import { type Cell, type Gradebook, type GradebookRow, gradeOf, toCsv } from "./gradebook.js";

type Column = [title: string, cellOf: (row: GradebookRow) => Cell];

/** Each score, and how it came about. Rows with doubts come first. */
export function gradesCsv({ rows, maxScore }: Gradebook): string {
  const pointsFor = ({ adjustments }: GradebookRow, kind: Adjustment["kind"], sign = 1) => {
    const step = adjustments.find((each) => each.kind === kind);
    return step ? gradeOf(sign * step.points) : null;
  };
  const columns: Column[] = [
    // In the overrides file, a row that starts with # is a comment.
    ["id", ({ id }) => id.replace(/^#/, "'#")],
    ["name", ({ name }) => name],
    ["verdict", ({ verdict }) => verdict],
    ["score", ({ score }) => gradeOf(score)],
    ["max", () => gradeOf(maxScore)],
    ["earned", ({ earned }) => gradeOf(earned)],
    ["late penalty", (row) => pointsFor(row, "late", -1)],
    ["override", (row) => (pointsFor(row, "override") === null ? null : gradeOf(row.score))],
    ["reason", ({ adjustments }) => adjustments.map(({ kind, reason }) => `${kind}: ${reason}`).join(". ")],
    ["message", ({ message }) => message],
    ["doubts", ({ doubts }) => doubts.join(" | ")],
  ];
  for (const [at, { name }] of (rows.find(({ parts }) => parts)?.parts ?? []).entries())
    columns.push([name, ({ parts }) => gradeOf(parts?.[at]?.earned ?? null)]);
  if (rows.some((row) => pointsFor(row, "adjust") !== null))
    columns.push(["adjust", (row) => pointsFor(row, "adjust")]);

  const sorted = rows.toSorted((a, b) => Math.sign(b.doubts.length) - Math.sign(a.doubts.length));
  const lines = sorted.map((row) => columns.map(([, cellOf]) => cellOf(row)));
  const csv = toCsv([columns.map(([title]) => title), ...lines]);
  // Excel reads UTF-8 only after a byte-order mark. ASCII needs none, and scripts read it more easily without.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}
