// Writes Gradescope's results.json for one submission.
import { rounded } from "../../score.js";
import { VERDICT_NAMES } from "../../verdict.js";
import { disclose } from "../model/disclosure.js";
import { doubtsOf } from "../model/doubts.js";
import { formatPoints } from "../model/figures.js";
import { describeIsolation } from "../model/needs-review.js";
import { unmarkedParts } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import type { ReadFile } from "../run-folder/run-files.js";
import { safeText } from "../safe-text.js";
import { renderFeedback } from "./feedback.js";

interface GradescopeTest {
  name: string;
  score?: number;
  max_score?: number;
  status: "passed" | "failed";
  output: string;
  output_format: "text";
  visibility: "visible" | "hidden";
}

/** One submission as Gradescope's `results.json`. Without a score of its own, it has none anywhere. */
export function renderGradescope(report: Report, submission: ReportedSubmission, read: ReadFile): string {
  const { verdict, message, groups, earned, adjustments } = submission;
  // Gradescope adds the points that are given by hand itself, in its own rubric.
  const soFar =
    verdict !== null && earned !== null && unmarkedParts(submission).length > 0
      ? adjustments.reduce((sum, { points }) => sum + points, earned)
      : null;
  const score = submission.score ?? (soFar === null ? null : rounded(soFar, "reported"));
  // Gradescope adds up the tests' scores where there is no total, which would make a zero.
  const visible = (score === null ? [] : groups).map(
    (group): GradescopeTest => ({
      name: safeText(group.name),
      score: Number(formatPoints(group.earned)),
      max_score: Number(formatPoints(group.max)),
      status: group.verdict === "AC" ? "passed" : "failed",
      output: VERDICT_NAMES[group.verdict],
      output_format: "text",
      visibility: "visible",
    }),
  );
  // Gradescope shows its own error page, and not our output, for results with neither a score nor tests.
  if (score === null) {
    const output = safeText(disclose(report, submission).message);
    visible.push({
      name: "Not graded",
      status: "failed",
      output,
      output_format: "text",
      visibility: "visible",
    });
  }
  // While any test is hidden, Gradescope hides the student's total. So only a result in question has one.
  const hidden = [
    forTeacher(
      "This result needs your review",
      doubtsOf(submission).map(({ detail }) => detail),
    ),
    forTeacher("Judge error", verdict === "JE" ? [message] : []),
  ].flat();
  const results = {
    ...(score === null ? {} : { score }),
    output: renderFeedback(report, submission, read),
    // Anything else would be shown as HTML.
    output_format: "text",
    stdout_visibility: "hidden",
    extra_data: { isolation: describeIsolation(report) },
    ...(visible.length + hidden.length > 0 ? { tests: [...visible, ...hidden] } : {}),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function forTeacher(name: string, lines: string[]): GradescopeTest[] {
  if (lines.length === 0) return [];
  return [
    {
      name,
      status: "failed",
      output: lines.map(safeText).join("\n"),
      output_format: "text",
      visibility: "hidden",
    },
  ];
}
