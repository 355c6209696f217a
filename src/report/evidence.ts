// What shows a failure, in the one shape that the terminal, the page and the feedback each lay out.
import type { Difference } from "../check/failure.js";
import type { Shown } from "../judge/types.js";
import type { ReportedTest } from "./model/report.js";
import type { ReadFile } from "./run-folder/read-run.js";
import { shellCommand } from "./shell-command.js";

export interface Evidence extends Shown {
  input: string;
  expected: string;
  /** Null where it was not kept. */
  actual: string | null;
  difference: Difference | null;
}

/** Of a failed test of the suite, from the start of its files. */
export function evidenceOn(
  test: ReportedTest,
  { difference, shown }: { difference: Difference | null; shown?: Shown },
  read: ReadFile,
  maxBytes: number,
): Evidence {
  const textOf = (file: string): string => {
    const { bytes, size } = read(file, maxBytes);
    return bytes.toString() + (size > bytes.length ? "\n…" : "");
  };
  return {
    input: textOf(test.input),
    expected: difference ? "" : textOf(test.answer),
    ...shown,
    actual: null,
    difference,
  };
}

export function givenTitle({ unit, call }: Shown): string {
  return unit ? "Unit test" : call ? "Call" : "Input";
}

/** All that a test gave the program, as one text: its command line, its files, then its input or its calls. */
export function givenText({ input, call, args = [], files = {} }: Shown & { input: string }): string {
  const named = Object.entries(files).map(([name, text]) => `The file ${name}:\n${text}`);
  const command = args.length > 0 ? [`$ program ${shellCommand(args)}`] : [];
  if (command.length + named.length === 0) return input;
  const rest = input === "" ? [] : [`${call ? "Calls" : "Standard input"}:\n${input}`];
  return [...command, ...named, ...rest].map((part) => part.replace(/\n?$/, "\n")).join("");
}

/** False for a unit test, whose failure is a message alone. */
export function hasEvidence(evidence: Evidence): boolean {
  return givenText(evidence) + evidence.expected + (evidence.actual ?? "") !== "";
}
