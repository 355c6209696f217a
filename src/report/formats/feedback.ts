// Writes the feedback that one student receives.
import { VERDICT_NAMES } from "../../verdict.js";
import { type Disclosure, disclose } from "../model/disclosure.js";
import { languageName, titleOf } from "../model/figures.js";
import * as format from "../model/format.js";
import { type PartRow, partRows } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeLines, safeText } from "../safe-text.js";
import { aligned } from "../terminal/text.js";
import { renderEvidence, renderOtherFailures, section } from "./failure-text.js";

/** One student's feedback, as plain text, with as much as the course's feedback level allows. */
export function renderFeedback(report: Report, submission: ReportedSubmission, read: ReadFile): string {
  const disclosure = disclose(report, submission);
  const { name, language, verdict, score, maxScore, earned } = submission;
  const steps = disclosure.adjustments.map(
    ({ label, points }) => `  ${safeText(label)}: ${format.change(points)}`,
  );
  const limit = format.limit(submission.timeLimitMs ?? report.problem.timeLimitMs);
  const how = submission.parts
    ? score === null
      ? " so far"
      : ""
    : isByHand(submission)
      ? ""
      : " by the tests";
  const isTraced = earned !== null && (steps.length > 0 || score === null);
  const facts = [
    `Verdict: ${verdict === null ? "not judged" : VERDICT_NAMES[verdict]}`,
    `Score:   ${score === null ? "none yet" : format.share(score, maxScore)}`,
    ...(isByHand(submission) ? [`  ${byHand(submission)}`] : []),
    ...(isTraced ? [`  Earned${how}: ${format.points(earned)}`] : []),
    ...steps,
    `Limits:  ${limit} and ${report.problem.memoryLimitMiB} MiB for each test`,
  ];
  const paragraphs = [
    safeText(`${titleOf(report)}: ${name}${language === null ? "" : ` (${languageName(language)})`}`),
    facts.join("\n"),
    submission.feedback ? section("From your teacher", [safeLines(submission.feedback)]) : "",
    disclosure.cautions.length > 0 ? section("Take care", disclosure.cautions.map(safeText)) : "",
    ...partRows(submission).flatMap((row) => partSections(report, row, read)),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

/** A part's points and, if it fails, why. A lone problem has no heading. */
function partSections(report: Report, row: PartRow, read: ReadFile): string[] {
  const { part, state, verdict, earned, maxScore, groups } = row;
  const pending = verdict === "JE" ? "not judged" : "not marked yet";
  const title = safeText(`${part}: ${earned === null ? pending : format.share(earned, maxScore)}`);
  const replaced = isByHand(row) ? `\n\n${byHand(row)}` : "";
  const heading = part === undefined ? "" : `${title}\n${"=".repeat(title.length)}${replaced}`;
  if (state === "passed") return [heading, "Passed all its tests."];
  if (state === "manual") return [heading, "Your teacher marks this part."];
  const disclosure = disclose(report, row);
  return [
    heading,
    summary(part === undefined ? disclosure : { ...disclosure, tests: null }, verdict),
    part === undefined || groups.length > 1 ? groupsSection(groups) : "",
    renderEvidence(disclosure, read),
    renderOtherFailures(disclosure, read),
  ];
}

function isByHand({ byTests }: PartRow): boolean {
  return byTests !== undefined;
}

function byHand({ byTests = null }: PartRow): string {
  return `Your teacher set these points${byTests === null ? "" : `; the tests gave ${format.points(byTests)}`}.`;
}

function groupsSection(groups: ReportedSubmission["groups"]): string {
  const rows = groups.map(({ name, verdict, earned, max }) => [
    `  ${safeText(name)}`,
    verdict === "AC" ? "passed" : VERDICT_NAMES[verdict].toLowerCase(),
    max > 0 ? format.share(earned, max) : "",
  ]);
  return rows.length > 0 ? section("Groups of tests", [aligned([{}, {}, {}], rows).join("\n")]) : "";
}

/** Short feedback as HTML, for Moodle's comment. It shows no more than the course's feedback level allows. */
export function renderComment(report: Report, submission: ReportedSubmission): string {
  const disclosure = disclose(report, submission);
  const { verdict } = submission;
  const sentences = [
    verdict === null || disclosure.namesVerdict ? "" : VERDICT_NAMES[verdict],
    disclosure.message,
    ...disclosure.cautions,
    submission.feedback ?? "",
    ...disclosure.adjustments.map(({ label, points }) => `${label}: ${format.change(points)}`),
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
