// What sets a submission apart besides its verdict. The page shows each in the grid, and filters by it.

import { doubtsOf } from "./doubts.js";
import { hasAdjustment, isBorderline } from "./figures.js";
import { unmarkedParts } from "./part-rows.js";
import type { Report, ReportedSubmission } from "./report.js";

export const MARKS = {
  absent: "Not handed in",
  late: "Late",
  override: "Overridden",
  adjust: "Adjusted",
  unmarked: "To mark",
  doubt: "In doubt",
  moved: "Score moved",
  borderline: "Borderline",
} as const;

export type Mark = keyof typeof MARKS;

export function marksIn({ changes }: Report): (submission: ReportedSubmission) => Mark[] {
  const moved = new Set(changes.map(({ id }) => id));
  return (submission) => {
    const has: Record<Mark, boolean> = {
      absent: submission.isAbsent === true,
      late: hasAdjustment(submission, "late") || submission.isLate === true,
      override: hasAdjustment(submission, "override"),
      adjust:
        hasAdjustment(submission, "adjust") ||
        (submission.parts ?? [submission]).some(({ byTests }) => byTests !== undefined),
      unmarked: unmarkedParts(submission).length > 0,
      doubt: doubtsOf(submission).length > 0,
      moved: moved.has(submission.id),
      borderline: isBorderline(submission),
    };
    return (Object.keys(MARKS) as Mark[]).filter((mark) => has[mark]);
  };
}
