// What `verdict grade` prints: the class's table, its mistakes and what needs review.

import chalk from "chalk";
import stringWidth from "string-width";
import { counted, firstFew } from "../../text.js";
import { hasEvidence } from "../evidence.js";
import {
  classFigures,
  isBorderline,
  isScoredByOverrideAlone,
  languageName,
  peaksOf,
  termsOf,
  titleOf,
} from "../model/figures.js";
import * as format from "../model/format.js";
import { mistakesOf, namesOf } from "../model/mistakes.js";
import { concernsOf, describeIsolation } from "../model/needs-review.js";
import { failedParts, unmarkedParts } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { renderCounterexample } from "./evidence.js";
import { type Column, colourVerdict, cutTo, renderTable, safeText, titled, wrapTo } from "./text.js";

const COLUMNS: Column[] = [
  { title: "submission", minWidth: 10 },
  { title: "language", minWidth: 10 },
  { title: "verdict" },
  { title: "score", align: "right" },
  { title: "time", align: "right" },
  { title: "memory", align: "right" },
];

/** With less room than this beside its row, a reason goes beneath it. */
const REASON_WIDTH = 48;
const REASON_CHARS = 220;
const INDENT = "    ";
const MOST = { mistakes: 6, lines: 6, names: 4, urgentNames: 20, items: 12 };

/** The summary comes last, where it stays on the screen. */
export function renderTerminal(report: Report, columns: number): string {
  const nameOf = namesOf(report);
  const list = (title: string, items: string[], most = MOST.items): string[] => {
    const more = items.length > most ? [chalk.dim(`  and ${items.length - most} more, in report.html`)] : [];
    return titled(chalk.bold(title), [...items.slice(0, most), ...more]);
  };
  const item = (text: string): string => `  ${wrapTo(text, columns, INDENT).trimStart()}`;
  const named = ({ id }: { id: string }): string => safeText(nameOf(id));

  const mistakes = mistakesOf(report).map((mistake, i) => {
    const { verdict, part, submissions, counterexample, explanation, isForm, title, remedy } = mistake;
    const who = (part === null ? "" : `${safeText(part)}: `) + firstFew(submissions.map(named), MOST.names);
    const said = [isForm && title, explanation].filter(Boolean).join(": ");
    const lines = [item(`${colourVerdict(verdict)} ${who}: ${brief(said)}`)];
    if (remedy) {
      const moves = remedy.moves.map((move) => `${nameOf(move.id)} ${format.move(move)}`);
      const moved = `${counted(moves.length, "score")}: ${firstFew(moves, MOST.urgentNames)}`;
      const advice = `"${remedy.setting}" in ${remedy.file} accepts this, and would move`;
      lines.push(wrapTo(safeText(`${advice} ${moves.length > 0 ? moved : "no score"}`), columns, INDENT));
    }
    if (counterexample && hasEvidence(counterexample))
      lines.push(renderCounterexample(counterexample, columns - 4, MOST.lines).replace(/^/gm, INDENT));
    return `${i > 0 ? "\n" : ""}${lines.join("\n")}`;
  });
  const pairs = (report.similarity ?? []).map(({ ids, similarity }) =>
    item(`${format.percent(similarity)} ${safeText(ids.map(nameOf).join(" and "))}`),
  );
  const changes = report.changes.map((change) =>
    item(
      safeText(`${nameOf(change.id)}: ${format.move(change)}${change.reason ? `, ${change.reason}` : ""}`),
    ),
  );
  const concerns = concernsOf(report).map(({ weight, title, detail, submissions }) => {
    const who = firstFew(submissions.map(named), weight === "act" ? MOST.urgentNames : MOST.names);
    return item(
      `${weight === "note" ? title : chalk.yellow(title)}${who && ` (${who})`}: ${safeText(detail)}`,
    );
  });
  const heading = `${chalk.bold(safeText(titleOf(report)))}: ${termsOf(report).join(", ")}, seed ${report.seed}`;
  const isolation = chalk.dim(`Isolation: ${safeText(describeIsolation(report))}`);

  return [
    `${wrapTo(heading, columns)}\n${wrapTo(isolation, columns)}`,
    table(report, nameOf, columns),
    ...list("Mistakes, by cause", mistakes, MOST.mistakes),
    ...list("Unusually alike", report.similarity?.length === 0 ? ["  no pair stands out"] : pairs),
    ...list("Scores that moved", changes),
    ...list("Needs review", concerns),
    summary(report, columns),
  ].join("\n\n");
}

function table(report: Report, nameOf: (id: string) => string, columns: number): string {
  const rows = report.submissions.map((submission) => {
    const { id, language, verdict, score, maxScore } = submission;
    const { timeMs, memoryKiB } = peaksOf(submission);
    return [
      safeText(nameOf(id)),
      safeText(languageName(language)),
      (verdict === null ? format.NONE : colourVerdict(verdict)) + (isBorderline(submission) ? "*" : ""),
      score === null ? format.NONE : `${format.points(score)}/${format.points(maxScore)}`,
      format.time(timeMs),
      format.memory(memoryKiB),
    ];
  });
  const [header = "", ...lines] = renderTable(COLUMNS, rows, columns).split("\n");
  const width = stringWidth(header) + 2;
  const withReason = (line: string, reason: string): string => {
    if (reason === "") return line;
    if (columns - width < REASON_WIDTH) return `${line}\n${chalk.dim(wrapTo(reason, columns, "  "))}`;
    return `${line}  ${wrapTo(reason, columns, " ".repeat(width)).trimStart()}`;
  };
  const body = report.submissions.map((submission, i) => withReason(lines[i] ?? "", reasonOf(submission)));
  const key = report.submissions.some(isBorderline) ? [chalk.dim("* borderline: timed again, alone")] : [];
  return [withReason(header, chalk.dim("reason")), ...body, ...key].join("\n");
}

function reasonOf(submission: ReportedSubmission): string {
  const { adjustments, earned } = submission;
  const steps = adjustments.map(({ kind, points }) => `${kind} ${format.change(points)}`);
  const soFar = earned !== null && unmarkedParts(submission).length > 0 ? " so far" : "";
  const trace =
    earned === null ? "scored by override" : [`earned ${format.points(earned)}${soFar}`, ...steps].join(", ");
  const traced = steps.length > 0 || soFar ? `(${trace})` : "";
  const why = failedParts(submission).map((row) => (row.part ? `${row.part}: ` : "") + whyOf(row));
  return [why.join(" | "), traced].filter(Boolean).join(" ");
}

function whyOf({ verdict, message, counterexample, diagnosis }: ReportedSubmission): string {
  // A crash's diagnosis says what the message does, and where.
  const told = verdict === "AC" || diagnosis?.kind === "crash";
  // A hint describes the output for the counterexample, which may differ from that for the test in the message.
  const where = diagnosis?.kind === "hint" && counterexample?.shrinkRuns ? "on a smaller input, " : "";
  return [told ? "" : message, where + (diagnosis?.message ?? "")].filter(Boolean).map(brief).join("; ");
}

function brief(text: string): string {
  return cutTo(safeText(text), REASON_CHARS);
}

function summary(report: Report, columns: number): string {
  const { mean, median, maxScore } = classFigures(report);
  const submissions = report.submissions.filter(({ isAbsent }) => !isAbsent);
  const { verdicts } = classFigures({ ...report, submissions });
  const absent = report.submissions.length - submissions.length;
  const overridden = submissions.filter(isScoredByOverrideAlone).length;
  const unjudged = `not judged${overridden > 0 ? ` (${overridden} scored by override)` : ""}`;
  const tally = verdicts.map(
    ({ verdict, count }) => `${count} ${verdict ? colourVerdict(verdict) : unjudged}`,
  );
  const lines = [`${chalk.bold(counted(submissions.length, "submission"))}: ${tally.join(", ")}`];
  if (absent > 0) lines.push(`No hand-in from ${counted(absent, "student")} of the roster`);
  const averages = `Mean ${format.points(mean)}, median ${format.points(median)}`;
  if (mean !== null && report.submissions.length > 1)
    lines.push(`${averages}, out of ${format.points(maxScore)}`);
  return lines.map((line) => wrapTo(line, columns)).join("\n");
}
