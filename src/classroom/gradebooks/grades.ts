// Writes grades.csv, the teacher's own sheet of scores.
import type { Adjustment } from "../schema.js";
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
  "doubts",
];

/** The teacher's own sheet: each score, and how it came about. Rows with doubts come first. */
export function gradesCsv({ rows, maxScore }: Gradebook): string {
  const sorted = rows.toSorted((a, b) => Math.sign(b.doubts.length) - Math.sign(a.doubts.length));
  const adjustOf = (adjustments: Adjustment[]) => adjustments.find(({ kind }) => kind === "adjust");
  const hasAdjust = rows.some(({ adjustments }) => adjustOf(adjustments));
  const lines = sorted.map(
    ({ id, name, verdict, score, earned, adjustments, message, doubts, parts = [] }) => {
      const late = adjustments.find(({ kind }) => kind === "late");
      const overridden = adjustments.some(({ kind }) => kind === "override");
      return [
        // In the overrides file, a row that starts with # is a comment.
        id.replace(/^#/, "'#"),
        name,
        verdict,
        gradeOf(score),
        gradeOf(maxScore),
        gradeOf(earned),
        late ? gradeOf(-late.points) : null,
        overridden ? gradeOf(score) : null,
        adjustments.map(({ kind, reason }) => `${kind}: ${reason}`).join(". "),
        message,
        doubts.join(" | "),
        ...parts.map((part) => gradeOf(part.earned)),
        ...(hasAdjust ? [gradeOf(adjustOf(adjustments)?.points ?? null)] : []),
      ];
    },
  );
  const partNames = (rows[0]?.parts ?? []).map(({ name }) => name);
  const csv = toCsv([[...HEADER, ...partNames, ...(hasAdjust ? ["adjust"] : [])], ...lines]);
  // Excel reads UTF-8 only after a byte-order mark. ASCII needs none, and scripts read it more easily without.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}
