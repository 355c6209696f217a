// One failure as a student reads it: what the program was given, what was expected, what came, and why.

import type { Excerpt } from "../../check/failure.js";
import type { Counterexample } from "../../explain/explanation.js";
import { BUILT_IN } from "../../program/languages.js";
import { counted, truncated } from "../../text.js";
import { type Evidence, evidenceOn, givenText } from "../evidence.js";
import { diffLines, firstLines, type Size, WHITE_SPACE_KEY } from "../excerpt.js";
import type { Disclosure } from "../model/disclosure.js";
import type { ReadFile } from "../run-folder/read-run.js";
import { safeText } from "../safe-text.js";
import { abridged } from "../trace.js";

// An input is for copying, so a small one is shown whole.
const INPUT = { lines: 100, width: 2000 };
const OUTPUT = { lines: 20, width: 200 };
const COMPILER = { lines: 60, width: 300 };
const TRACE = { first: 8, last: 16, width: 300 };
const DIFF = { lines: 6, width: 70 };
const MOST_BYTES = 8192;
const FLAKY = "Your program does not always answer the same on this input: look for an unset variable.";

/** The compiler's message, or the failed test (with `read`) and the counterexample; then the likely cause. */
export function renderEvidence(disclosure: Disclosure, read?: ReadFile): string {
  const { compilerOutput, diagnosis, counterexample } = disclosure;
  const failedTest = read ? disclosure.failedTest : null;
  const [linkError] = Object.values(BUILT_IN).flatMap(
    ({ native }) => native?.explainLinkError(compilerOutput ?? "") ?? [],
  );
  const cause = diagnosis?.message ?? linkError;
  const isSameRun = failedTest?.test.input === counterexample?.file;
  const sections = [
    compilerOutput && section("The compiler said", [indented(compilerOutput, COMPILER)]),
    read && failedTest && !isSameRun && testSection(failedTest, read),
    counterexample && counterexampleSection(counterexample, isSameRun ? failedTest : null),
    cause && section("The likely cause", [diagnosis?.location ? `In ${ended(cause)}` : capitalised(cause)]),
  ];
  return sections.filter(Boolean).join("\n\n");
}

/** Where the other points went. Without `read`, each failure has one sentence. */
export function renderOtherFailures(disclosure: Disclosure, read?: ReadFile): string {
  const { otherFailures, secretFailures, testName } = disclosure;
  // A lone secret failure has been told of already.
  const isLone = testName === null && otherFailures.length === 0 && secretFailures.length === 1;
  if (isLone && secretFailures[0]?.calls.length === 0) return "";
  const [sections, lines]: [string[], string[]] = [[], []];
  for (const { testName, reason, whole } of otherFailures) {
    if (whole && read) sections.push(testSection(whole, read));
    else lines.push(`Test ${safeText(testName)}: ${ended(reason)}`);
  }
  for (const { group, calls, count } of secretFailures) {
    const tests = counted(count, "test") + (calls.length > 0 ? ` of ${calls.join(", ")}` : "");
    lines.push(safeText(`In ${group}: ${tests} that ${count === 1 ? "is" : "are"} not shown.`));
  }
  const title = testName === null ? "Where it fails" : "Where else it fails";
  return [...sections, ...(lines.length > 0 ? [section(title, [lines.join("\n")])] : [])].join("\n\n");
}

export function section(title: string, paragraphs: string[]): string {
  return `${title}\n${"-".repeat(title.length)}\n${paragraphs.filter(Boolean).join("\n\n")}`;
}

function counterexampleSection(counterexample: Counterexample, failedTest: Disclosure["failedTest"]): string {
  const { quotesInput, reason, sentence = reason, minimal, flaky, call, unit, files } = counterexample;
  const [given, said] = [givenText(counterexample), ended(sentence)];
  const trace = errorBlock(failedTest?.stderr ?? "");
  if (call) {
    const title = unit
      ? "A test that fails"
      : minimal
        ? "The smallest failing call that we found"
        : "A call that fails";
    const isQuoted = quotesInput && !files;
    return section(title, [isQuoted ? "" : indented(given, INPUT), said, ...outputs(counterexample), trace]);
  }
  const title = minimal ? "The smallest failing input that we found" : "An input on which it fails";
  return section(title, [
    block("Input", given, INPUT),
    ...outputs(counterexample),
    said,
    trace,
    flaky ? FLAKY : "",
  ]);
}

function testSection(failedTest: NonNullable<Disclosure["failedTest"]>, read: ReadFile): string {
  const { test, reason, sentence = reason, stderr } = failedTest;
  const evidence = evidenceOn(test, failedTest, read, MOST_BYTES + 4);
  const given = block(evidence.call ? "Call" : "Input", givenText(evidence), INPUT);
  return section(`Test ${safeText(test.name)}`, [
    given,
    ...outputs(evidence),
    ended(sentence),
    errorBlock(stderr),
  ]);
}

/** A call's results are in its sentence. */
function outputs({ call, difference, expected, actual }: Evidence): string[] {
  if (difference) {
    return [
      `Expected output:\n${diffPane(difference.expected)}`,
      `Your output:\n${diffPane(difference.actual)}`,
      `(^ marks the first difference; ${WHITE_SPACE_KEY}.)`,
    ];
  }
  const own = actual === null ? "" : block("Your output", actual, OUTPUT);
  return call ? [] : [block("Expected output", expected, OUTPUT), own];
}

function errorBlock(stderr: string): string {
  const lines = abridged(stderr, TRACE.first, TRACE.last).flatMap((line) =>
    firstLines(line, { lines: 1, width: TRACE.width }),
  );
  const title = "Your program's error messages";
  return lines.length === 0 ? "" : `${title}:\n${lines.map((line) => `    ${line}`).join("\n")}`;
}

function capitalised(text: string): string {
  return ended(text.charAt(0).toUpperCase() + text.slice(1));
}

function ended(text: string): string {
  return text && safeText(text.replace(/(?<![.?!])$/, "."));
}

function diffPane(excerpt: Excerpt): string {
  return diffLines(excerpt, DIFF)
    .map(({ number, before, marked, after }) => {
      const margin = `${String(number).padStart(5)} | `;
      const pointer = `\n${" ".repeat(margin.length + [...before].length)}${"^".repeat([...marked].length)}`;
      return margin + before + marked + after + (marked === "" ? "" : pointer);
    })
    .join("\n");
}

function block(title: string, text: string, size: Size): string {
  return `${title}:\n${text === "" ? "    (nothing)" : indented(text, size)}`;
}

function indented(text: string, size: Size): string {
  return firstLines(truncated(text, MOST_BYTES), size)
    .map((line) => `    ${line}`)
    .join("\n");
}
