import chalk from "chalk";
import { counted } from "../text.js";
import { type Column, colourVerdict, renderTable, safeText, wrapTo } from "./terminal-text.js";
import type { VerifiedSubmission, VerifyResult } from "./verify-result.js";

const PATH_WIDTH = 34;
/** The score, time and label, with their gaps. */
const FIXED_WIDTH = 23;

export function renderVerify(result: VerifyResult, columns: number): string {
  const { problem, groups, submissions, faults } = result;
  const tests = groups.reduce((sum, group) => sum + group.tests, 0);
  const limits =
    problem.timeLimitMs === null ? "" : `, ${problem.timeLimitMs / 1000} s, ${problem.memoryLimitMiB} MiB`;
  const skipped = submissions.filter(({ verdict }) => verdict === null);
  const judged = submissions.filter(({ verdict }) => verdict !== null);
  const list = (title: string, items: string[]): string[] =>
    items.length === 0 ? [] : [[title, ...items.map((item) => bullet(item, columns))].join("\n")];

  return [
    wrapTo(`${chalk.bold(safeText(problem.name))}: ${counted(tests, "test")}${limits}`, columns),
    ...(judged.length > 0
      ? tables(
          judged,
          groups.map(({ name }) => name),
          columns,
        )
      : []),
    ...list(chalk.bold("Time margin"), marginLines(result)),
    ...list(chalk.bold("Bounds that no test reaches"), result.unreachedBounds),
    ...list(
      chalk.bold("Not judged"),
      skipped.map(({ path, message }) => `${path}: ${message}`),
    ),
    ...list(chalk.bold.yellow("Warnings"), result.warnings),
    ...list(chalk.bold.red("Faults"), faults),
    wrapTo(conclusion(result, judged.length), columns),
  ].join("\n\n");
}

/** Submissions by groups. Groups that do not fit go on in further tables. */
function tables(submissions: VerifiedSubmission[], groups: string[], width: number): string[] {
  const pathWidth = Math.min(PATH_WIDTH, Math.max(...submissions.map(({ path }) => path.length)));
  const pages: string[][] = [[]];
  let room = width - pathWidth - FIXED_WIDTH;
  for (const group of groups) {
    const needed = Math.max(3, titleOf(group).length) + 2;
    if (needed > room && pages.at(-1)?.length) {
      pages.push([]);
      room = width - pathWidth - 2;
    }
    pages.at(-1)?.push(group);
    room -= needed;
  }
  return pages.map((page, i) => {
    const columns: Column[] = [
      { title: "Submission", minWidth: 16 },
      ...page.map((group) => ({ title: titleOf(group), minWidth: 3 })),
    ];
    if (i === 0)
      columns.push({ title: "Score", align: "right" }, { title: "Time", align: "right" }, { title: "Label" });
    const rows = submissions.map((submission) => [
      safeText(submission.path),
      ...page.map((group) => cell(submission, group)),
      ...(i === 0 ? summary(submission) : []),
    ]);
    return renderTable(columns, rows, width);
  });
}

function titleOf(group: string): string {
  return safeText(group.replace(/^secret\//, ""));
}

function cell({ groups, verdict }: VerifiedSubmission, group: string): string {
  const shown = groups.length === 0 ? verdict : groups.find(({ name }) => name === group)?.verdict;
  return shown ? colourVerdict(shown) : chalk.dim("-");
}

function summary({ earned, cpuMs, ok }: VerifiedSubmission): string[] {
  const score = earned === null ? "" : String(Number(earned.toFixed(2)));
  return [score, cpuMs === null ? "" : time(cpuMs), ok ? chalk.green("ok") : chalk.bold.red("FAULT")];
}

function marginLines({
  margin: { slowestAccepted: slowest, fastestTooSlow: fastest },
}: VerifyResult): string[] {
  const over = fastest?.stopped ? "over " : "";
  const lines = slowest ? [`slowest accepted: ${time(slowest.cpuMs)}, ${slowest.path}`] : [];
  if (fastest) lines.push(`fastest too slow: ${over}${time(fastest.cpuMs)}, ${fastest.path}`);
  // Below a hundredth of a second, a ratio would be noise.
  if (slowest && fastest && slowest.cpuMs >= 10) {
    lines.push(`between them: a factor of ${over}${(fastest.cpuMs / slowest.cpuMs).toFixed(1)}`);
  }
  return lines;
}

function conclusion({ ok, faults, submissions }: VerifyResult, judged: number): string {
  const fitting = submissions.filter(({ ok, verdict }) => ok && verdict !== null).length;
  const labels = judged > 0 ? ` Labels met: ${fitting} of ${judged}.` : "";
  return `${ok ? chalk.green("The problem is sound.") : chalk.red(`Found ${counted(faults.length, "fault")}.`)}${labels}`;
}

function bullet(text: string, columns: number): string {
  const lines = text.split("\n").map((line) => wrapTo(safeText(line), columns, "    "));
  return `  - ${lines.join("\n").slice(4)}`;
}

function time(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
