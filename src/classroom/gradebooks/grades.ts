import { type Gradebook, gradeOf, toCsv } from "./gradebook.js";

const HEADER = [
  "id",
  "name",
  "verdict",
  "score",
  "max",
  "earned",
  "late penalty",
  "override",
  "reason",
  "message",
];

/** The teacher's own sheet: each score, and how it came about. */
export function gradesCsv({ rows, maxScore }: Gradebook): string {
  const lines = rows.map(({ id, name, verdict, score, earned, adjustments, message }) => {
    const late = adjustments.find(({ kind }) => kind === "late");
    const overridden = adjustments.some(({ kind }) => kind === "override");
    return [
      id,
      name,
      verdict,
      gradeOf(score),
      gradeOf(maxScore),
      gradeOf(earned),
      late ? gradeOf(-late.points) : null,
      overridden ? gradeOf(score) : null,
      adjustments.map(({ kind, reason }) => `${kind}: ${reason}`).join(". "),
      message,
    ];
  });
  return toCsv([HEADER, ...lines]);
}
