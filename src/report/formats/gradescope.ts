// Writes Gradescope's results.json for one submission.
import { rounded } from "../../score.js";
import { VERDICT_NAMES } from "../../verdict.js";
import { disclose } from "../model/disclosure.js";
import { doubtsOf } from "../model/doubts.js";
import * as format from "../model/format.js";
import { describeIsolation } from "../model/needs-review.js";
import { unmarkedParts } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";
import { renderFeedback } from "./feedback.js";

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
  const tests = (score === null ? [] : groups).map((group) => ({
    ...testOf(group.name, [VERDICT_NAMES[group.verdict]], "visible"),
    score: Number(format.points(group.earned)),
    max_score: Number(format.points(group.max)),
    status: group.verdict === "AC" ? "passed" : "failed",
  }));
  const doubts = doubtsOf(submission).map(({ detail }) => detail);
  const notices = [
    // Gradescope shows its own error page, and not our output, for results with neither a score nor tests.
    score === null && testOf("Not graded", [disclose(report, submission).message], "visible"),
    // While any test is hidden, Gradescope hides the student's total. So only a result in question has one.
    doubts.length > 0 && testOf("This result needs your review", doubts, "hidden"),
    verdict === "JE" && testOf("Judge error", [message], "hidden"),
  ].filter(Boolean);
  const results = {
    ...(score === null ? {} : { score }),
    output: renderFeedback(report, submission, read),
    // Anything else would be shown as HTML.
    output_format: "text",
    stdout_visibility: "hidden",
    extra_data: { isolation: describeIsolation(report) },
    ...(tests.length + notices.length > 0 ? { tests: [...tests, ...notices] } : {}),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function testOf(name: string, lines: string[], visibility: "visible" | "hidden") {
  const output = lines.map(safeText).join("\n");
  return { name: safeText(name), status: "failed", output, output_format: "text", visibility };
}
