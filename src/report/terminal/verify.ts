// The result of `verify`, as text for the terminal.
import chalk from "chalk";
import { groupBy } from "../../group-by.js";
import { counted } from "../../text.js";
import { firstLines } from "../excerpt.js";
import * as format from "../model/format.js";
import type { Mutants, VerifiedSubmission, VerifyResult } from "../model/verify-result.js";
import { type Column, colourVerdict, cutTo, renderTable, safeText, titled, wrapTo } from "./text.js";

const PATH_WIDTH = 34;
const INPUT_LINES = 6;

/** Columns that stay together. */
interface Block {
  columns: Column[];
  /** With the gaps before them. */
  width: number;
  cells: (submission: VerifiedSubmission) => string[];
}

const TOTALS: Block = {
  columns: [{ title: "Score", align: "right" }, { title: "Time", align: "right" }, { title: "Label" }],
  width: 22,
  cells: summary,
};

export function renderVerify(result: VerifyResult, columns: number): string {
  const { problem, groups, submissions, faults } = result;
  const tests = groups.reduce((sum, group) => sum + group.tests, 0);
  const limits =
    problem.timeLimitMs === null ? "" : `, ${problem.timeLimitMs / 1000} s, ${problem.memoryLimitMiB} MiB`;
  const skipped = submissions.flatMap(({ verdict, path, message }) => (verdict ? [] : `${path}: ${message}`));
  const judged = submissions.filter(({ verdict }) => verdict !== null);
  const bulleted = (item: string): string => bullet(item, columns);
  const list = (title: string, items: string[]): string[] => titled(title, items.map(bulleted));

  return [
    wrapTo(`${chalk.bold(safeText(problem.name))}: ${counted(tests, "test")}${limits}`, columns),
    ...(judged.length > 0 ? tables(judged, groups, columns) : []),
    ...list(chalk.bold("Handed in as it is"), (result.starters ?? []).map(starterLine)),
    ...list(chalk.bold("Time margin"), marginLines(result)),
    ...list(chalk.bold("Bounds that no test reaches"), result.unreachedBounds),
    ...list(chalk.bold("Not judged"), skipped),
    ...(result.mutants ? [renderMutants(result.mutants, columns)] : []),
    ...list(chalk.bold.yellow("Warnings"), result.warnings),
    ...list(chalk.bold.red("Faults"), faults),
    wrapTo(conclusion(result, judged.length), columns),
  ].join("\n\n");
}

function starterLine({
  path,
  earned,
  max,
  passed,
  tests,
}: NonNullable<VerifyResult["starters"]>[number]): string {
  return `${path} earns ${format.points(earned)} of ${format.points(max)}, and passes ${passed} of ${counted(tests, "test")}`;
}

/** Submissions by groups, then their totals. Columns that do not fit go on in a further table. */
function tables(submissions: VerifiedSubmission[], groups: VerifyResult["groups"], width: number): string[] {
  const room = width - Math.min(PATH_WIDTH, Math.max(10, ...submissions.map(({ path }) => path.length)));
  const blocks: Block[] = [
    ...groups.map(({ name: group }) => ({
      columns: [{ title: titleOf(group), minWidth: 3 }],
      width: Math.max(3, titleOf(group).length) + 2,
      cells: (submission: VerifiedSubmission) => [cell(submission, group)],
    })),
    TOTALS,
  ];
  const pages: Block[][] = [];
  for (const block of blocks) {
    const page = pages.at(-1);
    if (page && [...page, block].reduce((sum, { width }) => sum + width, 0) <= room) page.push(block);
    else pages.push([block]);
  }
  return pages.map((page) =>
    renderTable(
      [{ title: "Submission", minWidth: 16 }, ...page.flatMap(({ columns }) => columns)],
      submissions.map((submission) => [
        safeText(submission.path),
        ...page.flatMap(({ cells }) => cells(submission)),
      ]),
      width,
    ),
  );
}

function titleOf(group: string): string {
  return safeText(group.replace(/^secret\//, ""));
}

function cell({ groups, verdict }: VerifiedSubmission, group: string): string {
  const shown = groups.length === 0 ? verdict : groups.find(({ name }) => name === group)?.verdict;
  return shown ? colourVerdict(shown) : chalk.dim("-");
}

function summary({ earned, cpuMs, ok }: VerifiedSubmission): string[] {
  const score = earned === null ? "" : format.points(earned);
  return [score, cpuMs === null ? "" : time(cpuMs), ok ? chalk.green("ok") : chalk.bold.red("FAULT")];
}

function marginLines({ margin }: VerifyResult): string[] {
  const { slowestAccepted: slowest, fastestTooSlow: fastest } = margin;
  const over = fastest?.stopped ? "over " : "";
  const lines = slowest ? [`slowest accepted: ${time(slowest.cpuMs)}, ${slowest.path}`] : [];
  if (fastest) lines.push(`fastest too slow: ${over}${time(fastest.cpuMs)}, ${fastest.path}`);
  // Below a hundredth of a second, a ratio would be noise.
  if (slowest && fastest && slowest.cpuMs >= 10) {
    lines.push(`between them: a factor of ${over}${(fastest.cpuMs / slowest.cpuMs).toFixed(1)}`);
  }
  return lines;
}

/** The missed mutants, under each the input that shows them. */
function renderMutants({ tried, caught, indistinct, missed }: Mutants, columns: number): string {
  const counts = `${tried} tried, ${caught} caught by the tests, ${missed.length} missed, ${indistinct} that no input tells from the reference`;
  const lines = [wrapTo(`${chalk.bold("Mutants")}: ${counts}`, columns)];
  const indented = (text: string): string => cutTo(`      ${safeText(text)}`, columns);
  for (const [input, alike] of groupBy(missed, (mutant) => mutant.input)) {
    lines.push("");
    for (const { file, line, before, after } of alike)
      lines.push(bullet(`${file}:${line}`, columns), indented(`   ${before}`), indented(`→  ${after}`));
    const shown = input === "" ? ["(nothing)"] : firstLines(input, { lines: INPUT_LINES, width: columns });
    lines.push(chalk.dim(`    ${alike.length === 1 ? "fails" : "fail"} on:`), ...shown.map(indented));
    if (alike[0]?.saved) lines.push(`    ${chalk.dim("saved as")} ${safeText(alike[0].saved)}`);
  }
  return lines.join("\n");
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
