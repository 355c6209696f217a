// Writes the feedback that one student receives.
import { VERDICT_NAMES } from "../../verdict.js";
import { type Disclosure, disclose } from "../model/disclosure.js";
import { formatChange, formatLimit, formatPoints, languageName, titleOf } from "../model/figures.js";
import { type PartRow, partRows } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeLines, safeText } from "../safe-text.js";
import { renderEvidence, renderOtherFailures, section } from "./failure-text.js";

/** One student's feedback, as plain text, with as much as the course's feedback level allows. */
export function renderFeedback(report: Report, submission: ReportedSubmission, read: ReadFile): string {
  const disclosure = disclose(report, submission);
  const { name, language, verdict, score, maxScore, earned } = submission;
  const steps = disclosure.adjustments.map(
    ({ label, points }) => `  ${safeText(label)}: ${formatChange(points)}`,
  );
  const limit = formatLimit(submission.timeLimitMs ?? report.problem.timeLimitMs);
  const facts = [
    `Verdict: ${verdict === null ? "not judged" : VERDICT_NAMES[verdict]}`,
    `Score:   ${score === null ? "none yet" : `${formatPoints(score)} of ${formatPoints(maxScore)}`}`,
    ...((steps.length > 0 || score === null) && earned !== null
      ? [
          `  Earned${submission.parts ? (score === null ? " so far" : "") : " by the tests"}: ${formatPoints(earned)}`,
        ]
      : []),
    ...steps,
    `Limits:  ${limit} and ${report.problem.memoryLimitMiB} MiB for each test`,
  ];
  const paragraphs = [
    safeText(titleOf(report)) +
      safeText(`: ${name}${language === null ? "" : ` (${languageName(language)})`}`),
    facts.join("\n"),
    submission.feedback ? section("From your teacher", [safeLines(submission.feedback)]) : "",
    disclosure.cautions.length > 0 ? section("Take care", disclosure.cautions.map(safeText)) : "",
    ...(submission.parts
      ? partSections(report, submission, read)
      : failureSections(disclosure, submission, read)),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function failureSections(
  disclosure: Disclosure,
  { part, verdict, groups }: PartRow,
  read: ReadFile,
): string[] {
  return [
    summary(disclosure, verdict),
    part === undefined || groups.length > 1 ? groupsSection(groups) : "",
    renderEvidence(disclosure, read),
    renderOtherFailures(disclosure, read),
  ];
}

function groupsSection(groups: ReportedSubmission["groups"]): string {
  const rows = groups.map(({ name, verdict, earned, max }) => ({
    name: safeText(name),
    result: verdict === "AC" ? "passed" : VERDICT_NAMES[verdict].toLowerCase(),
    points: max > 0 ? `${formatPoints(earned)} of ${formatPoints(max)}` : "",
  }));
  const widthOf = (column: "name" | "result") =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), 0);
  const [nameWidth, resultWidth] = [widthOf("name"), widthOf("result")];
  const lines = rows.map(({ name, result, points }) =>
    `  ${name.padEnd(nameWidth)}  ${result.padEnd(resultWidth)}  ${points}`.trimEnd(),
  );
  return lines.length > 0 ? section("Groups of tests", [lines.join("\n")]) : "";
}

/** For an assignment: each part's points and, if it fails, why. */
function partSections(report: Report, submission: ReportedSubmission, read: ReadFile): string[] {
  return partRows(submission).flatMap((row) => {
    const { part, state, verdict, earned, maxScore } = row;
    const pending = verdict === "JE" ? "not judged" : "not marked yet";
    const title = safeText(
      `${part}: ${earned === null ? pending : `${formatPoints(earned)} of ${formatPoints(maxScore)}`}`,
    );
    const heading = `${title}\n${"=".repeat(title.length)}`;
    if (state === "failed")
      return [heading, ...failureSections({ ...disclose(report, row), tests: null }, row, read)];
    return [heading, state === "passed" ? "Passed all its tests." : "Your teacher marks this part."];
  });
}

/** Short feedback as HTML, for Moodle's comment. It shows no more than the course's feedback level allows. */
export function renderComment(report: Report, submission: ReportedSubmission): string {
  const disclosure = disclose(report, submission);
  const { verdict } = submission;
  const named = verdict === null || disclosure.message.includes(VERDICT_NAMES[verdict]);
  const sentences = [
    named ? "" : VERDICT_NAMES[verdict],
    disclosure.message,
    ...disclosure.cautions,
    submission.feedback ?? "",
    ...disclosure.adjustments.map(({ label, points }) => `${label}: ${formatChange(points)}`),
  ];
  const asHtml = (text: string): string =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const shown = [renderEvidence(disclosure), renderOtherFailures(disclosure)].filter(Boolean).join("\n\n");
  const summary = sentences.filter(Boolean).map((sentence) => safeText(sentence).replace(/\.?$/, "."));
  return asHtml(summary.join(" ")) + (shown && `<pre>${asHtml(shown)}</pre>`);
}

/** What passed. It also says what failed, unless that test is shown below. */
function summary(disclosure: Disclosure, verdict: ReportedSubmission["verdict"]): string {
  const { tests, testName, message, failedTest } = disclosure;
  const passed =
    tests && tests.passed > 0 && tests.passed < tests.run && verdict !== "JE"
      ? `Your program passed ${tests.passed} of the ${tests.run} tests that were run.`
      : "";
  const failed = failedTest !== null ? `The first test that it failed is ${testName}.` : message;
  return safeText([passed, failed].filter(Boolean).join(" "));
}
