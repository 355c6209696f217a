// The result of `test`, as text for the terminal.
import chalk from "chalk";
import { reasonOf } from "../../check/reason.js";
import type { FailingCase } from "../../explain/diagnose/failing-case.js";
import type { Outcome, Shown } from "../../judge/types.js";
import { counted } from "../../text.js";
import { flattened, partRows, saidOf } from "../model/part-rows.js";
import type { Report, ReportedSubmission } from "../model/report.js";
import { safeLines } from "../safe-text.js";
import { renderCase, renderCounterexample, renderDialogue, renderStderr } from "./evidence.js";
import { colourVerdict, safeText, verdictTitle, wrapTo } from "./text.js";

/** What happened on one test. */
export interface TestDetail {
  name: string;
  part?: string;
  /** Null if it was not run. */
  outcome: Outcome | null;
  /** Null where there is nothing to show. */
  texts: (Shown & { input: string; expected: string }) | null;
  dialogue: string | null;
  /** No output is expected, so only a bad end fails. */
  noAnswer: boolean;
  failingCase?: FailingCase | null;
}

const MAX_LINES = 12;
/** Later failures get their one line. */
const MOST_SHOWN = 10;
const INDENT = "    ";

/** One line for each test, the difference under each that failed, and then the verdict. */
export function renderTest(
  { report, details }: { report: Report; details: TestDetail[] },
  columns: number,
): string {
  const width = details.reduce((widest, detail) => Math.max(widest, nameOf(detail).length), 0);
  const shown = new Set(details.filter(({ texts }) => texts).slice(0, MOST_SHOWN));
  const logged = new Set(details.filter(({ texts, outcome }) => !texts && outcome?.log).slice(0, MOST_SHOWN));
  const indented = (text: string): string => `${text.replace(/^(?=.)/gm, INDENT)}\n`;
  const lines = details.flatMap((detail) => {
    const { outcome, noAnswer } = detail;
    if (!outcome) return [];
    const { verdict, cpuMs, wallMs, memoryKiB } = outcome;
    const reason = reasonOf(outcome);
    const label =
      noAnswer && verdict === "AC" ? chalk.bold("ran") : colourVerdict(verdict, verdict.padEnd(3));
    const memory = memoryKiB === null ? "" : `  ${(memoryKiB / 1024).toFixed(0).padStart(4)} MiB`;
    const time = `${((cpuMs ?? wallMs) / 1000).toFixed(3)} s`;
    return [
      `${label} ${nameOf(detail).padEnd(width)}  ${chalk.dim(time + memory)}`,
      ...(reason ? [wrapTo(safeText(reason), columns, INDENT)] : []),
      ...renderCase(detail.failingCase).map((line) => INDENT + line),
      ...(shown.has(detail) ? [indented(evidence(detail, outcome, columns))] : []),
      ...renderStderr((logged.has(detail) && outcome.log) || "", columns - INDENT.length).map(indented),
    ];
  });
  const summaries = report.submissions.flatMap(partRows).map((row) => {
    const own = details.filter(({ part }) => part === row.part);
    if (row.part === undefined) return summary(row, own, columns);
    const [doubts, notes] = [saidOf(row.part, row.doubts), saidOf(row.part, row.notes)];
    return `${chalk.bold(safeText(row.part))}\n${summary({ ...row, doubts, notes }, own, columns)}`;
  });
  return [lines.join("\n").trimEnd(), ...summaries].filter(Boolean).join("\n\n");
}

function nameOf(detail: TestDetail): string {
  return safeText(flattened(detail.part, detail, "name").name);
}

function evidence({ texts, dialogue, noAnswer }: TestDetail, outcome: Outcome, columns: number): string {
  const room = columns - INDENT.length;
  const { output: actual, difference, stderr } = outcome;
  const given = { input: "", expected: "", ...texts, actual, difference };
  const panes =
    dialogue === null
      ? renderCounterexample(given, room, MAX_LINES, !noAnswer)
      : renderDialogue(given.input, dialogue, room);
  // A program that the interactor has rejected then meets the end of its input, which is not its fault.
  const isRejected = dialogue !== null && outcome.verdict === "WA" && /EOF|NoSuchElement/.test(stderr);
  return [panes, ...renderStderr(isRejected ? "" : (outcome.log ?? stderr), room)].join("\n");
}

function summary(row: ReportedSubmission, details: TestDetail[], columns: number): string {
  const { verdict, message, compilerOutput, diagnosis, counterexample, notes, doubts } = row;
  const wrap = (text: string): string => wrapTo(text, columns);
  const judged = details.filter(
    ({ outcome, noAnswer }) => outcome && !(noAnswer && outcome.verdict === "AC"),
  );
  const passed = judged.filter(({ outcome }) => outcome?.verdict === "AC").length;
  const notRun = details.filter(({ outcome }) => !outcome).length;
  const unchecked = details.length - judged.length - notRun;
  const counts = [
    ...(judged.length > 0 ? [`${passed} of ${counted(judged.length, "test")} passed`] : []),
    ...(unchecked > 0 ? [`${counted(unchecked, "test")} ran with no answer to compare with`] : []),
    ...(notRun > 0 ? [`${notRun} not run`] : []),
  ].join(", ");
  const title = verdict && (judged.length > 0 || unchecked === 0) && verdictTitle(verdict);
  const isSmaller =
    counterexample &&
    !details.some(({ texts, dialogue }) => dialogue !== null || texts?.input === counterexample.input);
  return [
    ...(compilerOutput ? [safeLines(compilerOutput), ""] : []),
    ...(isSmaller ? [wrap(`It also fails here: ${safeText(counterexample.reason)}`)] : []),
    ...(isSmaller ? [renderCounterexample(counterexample, columns, MAX_LINES), ""] : []),
    wrap([title, counts || safeText(message)].filter(Boolean).join(": ")),
    ...(counts && verdict !== "AC" ? [wrap(safeText(message))] : []),
    ...(diagnosis ? [wrap(chalk.bold(safeText(diagnosis.message)))] : []),
    ...[...doubts, ...notes].map((note) => wrap(chalk.yellow(safeText(note)))),
  ].join("\n");
}
