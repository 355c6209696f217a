import chalk from "chalk";
import type { Excerpt } from "../../check/failure.js";
import type { FailingCase } from "../../explain/diagnose/failing-case.js";
import { type Evidence, givenText, givenTitle } from "../evidence.js";
import { diffLines, firstLines } from "../excerpt.js";
import { abridged, ownTrace } from "../trace.js";
import { cutTo, renderTable, safeText, titled } from "./text.js";

/** Input, expected and actual output side by side, in at most `maxLines` lines under their titles. */
export function renderCounterexample(
  counterexample: Evidence & { actual: string },
  columns: number,
  maxLines: number,
  hasAnswer = true,
  titles = { expected: "expected", got: "got" },
): string {
  const { expected, actual, difference } = counterexample;
  const title = givenTitle(counterexample).toLowerCase();
  const size = { lines: maxLines, width: columns };
  const third = Math.floor((columns - 8) / 3);
  const plain = (text: string): string[] =>
    text === "" ? [chalk.dim("(nothing)")] : firstLines(text, size).map((line) => line.replaceAll("\t", " "));
  const output = (text: string, excerpt: Excerpt | undefined, paint: (text: string) => string): string[] => {
    const lines = plain(text);
    const whole = lines.at(-1) !== "…" && lines.every((line) => line.length <= third);
    // A short output is clearest as it is, unless the difference cannot be seen that way.
    if (!excerpt || (whole && difference?.kind !== "white-space")) return lines.map((line) => paint(line));
    const near = diffLines(excerpt, { lines: maxLines, width: third });
    return near.map(({ before, marked, after }) => before + paint(marked) + after);
  };
  const given = plain(givenText(counterexample));
  if (counterexample.unit)
    return [chalk.dim(title), ...given, ...titled(chalk.dim("printed"), actual ? plain(actual) : [])].join(
      "\n",
    );
  const panes = [
    given,
    hasAnswer ? output(expected, difference?.expected, chalk.green) : [chalk.dim("(not known)")],
    output(actual, difference?.actual, chalk.red).map((line) => cutTo(line, third)),
  ];
  const rows = Array.from({ length: Math.max(...panes.map((pane) => pane.length)) }, (_, i) =>
    panes.map((pane, column) => (column > 0 ? chalk.dim("│ ") : "") + (pane[i] ?? "")),
  );
  const outputs = [titles.expected, titles.got].map((title) => ({
    title: `│ ${title}`,
    minWidth: third + 2,
  }));
  return renderTable([{ title, minWidth: third }, ...outputs], rows, columns);
}

/** An interactive test's input, and the start and the end of what was said. */
export function renderDialogue(input: string, dialogue: string, columns: number): string {
  const named = dialogue.replace(/(?<=^|\n)[<>]/g, (side) => (side === "<" ? "judge: " : "you:   "));
  const said = ends(named, 20, columns);
  return [
    chalk.dim("the interactor's input"),
    ...firstLines(input, { lines: 10, width: columns }),
    chalk.dim("dialogue"),
    ...(said.length > 0 ? said : ["(nothing was said)"]),
  ].join("\n");
}

export function renderCase(failing: FailingCase | null | undefined): string[] {
  if (!failing) return [];
  return [`in case ${failing.number} of ${failing.cases}, which starts on line ${failing.line} of the input`];
}

/** No lines if it is empty. */
export function renderStderr(stderr: string, columns: number): string[] {
  return titled(chalk.dim("standard error"), ends(ownTrace(stderr), 8, columns));
}

function ends(text: string, last: number, columns: number): string[] {
  return abridged(text, 6, last).map((line) =>
    cutTo(safeText(line.replaceAll("\t", " ").slice(0, 1000)), columns),
  );
}
