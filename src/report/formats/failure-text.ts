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

/** The compiler's message, or the failed test (with `read`) and the counterexample; then the likely cause. */
export function renderEvidence(disclosure: Disclosure, read?: ReadFile): string {
  const { compilerOutput, diagnosis, counterexample } = disclosure;
  const failedTest = read ? disclosure.failedTest : null;
  const cause = diagnosis?.message ?? linkErrorIn(compilerOutput ?? "");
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
export function renderOtherFailures(
  { otherFailures, secretFailures, testName }: Disclosure,
  read?: ReadFile,
): string {
  const lines = otherFailures.flatMap(({ testName, reason, whole }) =>
    whole && read ? [] : `Test ${safeText(testName)}: ${ended(reason)}`,
  );
  const secret = secretFailures.map(({ group, calls, count }) => {
    const of = calls.length > 0 ? ` of ${calls.join(", ")}` : "";
    return safeText(
      `In ${group}: ${counted(count, "test")}${of} that ${count === 1 ? "is" : "are"} not shown.`,
    );
  });
  // A lone secret failure has been told of already.
  const isTold =
    testName === null &&
    otherFailures.length === 0 &&
    secret.length === 1 &&
    secretFailures[0]?.calls.length === 0;
  const rest = isTold ? [] : [...lines, ...secret];
  return [
    ...otherFailures.flatMap(({ whole }) => (whole && read ? testSection(whole, read) : [])),
    ...(rest.length > 0
      ? [section(testName === null ? "Where it fails" : "Where else it fails", [rest.join("\n")])]
      : []),
  ].join("\n\n");
}

export function section(title: string, paragraphs: string[]): string {
  return `${title}\n${"-".repeat(title.length)}\n${paragraphs.filter(Boolean).join("\n\n")}`;
}

function linkErrorIn(output: string): string | undefined {
  return Object.values(BUILT_IN).flatMap((language) => language.native?.explainLinkError(output) ?? [])[0];
}

function counterexampleSection(counterexample: Counterexample, failedTest: Disclosure["failedTest"]): string {
  const { input, reason, sentence = reason, minimal, flaky, call, unit, files } = counterexample;
  const trace = failedTest ? errorBlock(failedTest) : "";
  if (call) {
    const isQuoted = reason.startsWith(input.trim()) && !files;
    const title = minimal ? "The smallest failing call that we found" : "A call that fails";
    const given = isQuoted ? "" : indented(givenText(counterexample), INPUT);
    return section(unit ? "A test that fails" : title, [
      given,
      ended(sentence),
      ...outputs(counterexample),
      trace,
    ]);
  }
  return section(minimal ? "The smallest failing input that we found" : "An input on which it fails", [
    block("Input", givenText(counterexample), INPUT),
    ...outputs(counterexample),
    ended(sentence),
    trace,
    flaky ? "Your program does not always answer the same on this input: look for an unset variable." : "",
  ]);
}

function testSection(failedTest: NonNullable<Disclosure["failedTest"]>, read: ReadFile): string {
  const { test, reason, sentence = reason } = failedTest;
  const evidence = evidenceOn(test, failedTest, read, MOST_BYTES + 4);
  return section(`Test ${safeText(test.name)}`, [
    block(evidence.call ? "Call" : "Input", givenText(evidence), INPUT),
    ...outputs(evidence),
    ended(sentence),
    errorBlock(failedTest),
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

function errorBlock({ stderr }: NonNullable<Disclosure["failedTest"]>): string {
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
