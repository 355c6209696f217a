// Compares an output with the answer under a problem's rules: by tokens, lines, bytes, numbers or a pattern.
import { JudgeError, UsageError } from "../errors.js";
import type { CompareRules } from "../problem/problem.js";
import type { SourceFile } from "../program/source.js";
import { type Data, readAll, readPart, sizeOf } from "../store/data.js";
import { withoutColours } from "./colours.js";
import { describeMismatch } from "./describe.js";
import type { FailureBy } from "./failure.js";
import type { Mismatch } from "./mismatch.js";
import { findNumberMismatch, holdsNumber, type RunContext } from "./numbers/numbers.js";
import { capture } from "./pattern.js";
import { findMismatch, type TokenRules } from "./tokens.js";
import { Window } from "./window.js";

/** `numbers` and `pattern` hold a whole output in memory. */
const LONGEST_SEARCHED_MIB = 64;

export const INPUT_READ_BYTES = 64 * 1024;

/** The input and the program that gave an output. `numbers` uses them to tell an answer from a banner or an echo. */
export interface Origin {
  input?: Data;
  files?: readonly SourceFile[];
}

/** Null if the output is right. */
export function compareOutputs(
  answer: Data,
  output: Data,
  rules: CompareRules,
  origin?: Origin,
): FailureBy<"mismatch"> | null {
  const { pattern, mode } = rules;
  const expected = mode === "numbers" ? withoutColours(whole(answer)) : answer;
  // Where the wording is free, so are colours, unless a pattern's answers have them.
  const colourless = mode === "numbers" || (pattern !== null && !whole(answer).includes("\x1b"));
  const actual = colourless ? withoutColours(whole(output)) : output;
  const mismatch =
    pattern === null
      ? mismatchUnder(rules, expected, actual, origin)
      : capturedMismatch(rules, pattern, expected, actual);
  if (!mismatch) return null;
  const failure = describeMismatch(expected, actual, mismatch);
  if (pattern !== null) return { ...failure, sought: { pattern } };
  return mode === "numbers" && !ignoresAnswer(expected, rules) ? { ...failure, sought: "number" } : failure;
}

/** Whether the rules ignore all that this answer says, so that "yes" would pass for "no". */
export function ignoresAnswer(answer: Data, rules: CompareRules): boolean {
  return rules.mode === "numbers" && !isBlank(answer) && !holdsNumber(latin1(withoutColours(whole(answer))));
}

function capturedMismatch(rules: CompareRules, pattern: string, expected: Data, actual: Data) {
  const { caseSensitive } = tokenRules(rules);
  const wanted = capture(whole(expected), pattern, caseSensitive);
  // After "Primes: ", nothing is the answer.
  const isEmpty = (): boolean => isBlank(expected) || /[:?]$/.test(latin1(expected).trimEnd());
  if (wanted.bytes.length === 0 && !isEmpty()) {
    const start = JSON.stringify(whole(expected).toString("utf8", 0, 80));
    throw new UsageError(
      `pattern: /${pattern}/ captures nothing in the right answer ${start}, so any output would pass; make it match every answer`,
    );
  }
  const given = capture(whole(actual), pattern, caseSensitive);
  const mismatch = mismatchUnder(rules, wanted.bytes, given.bytes);
  if (!mismatch) return null;
  return { ...mismatch, expected: wanted.locate(mismatch.expected), actual: given.locate(mismatch.actual) };
}

function mismatchUnder(rules: CompareRules, expected: Data, actual: Data, origin?: Origin): Mismatch | null {
  // An answer with no number may be put in any words, but a blank output is still wrong.
  if (rules.mode === "numbers" && !(isBlank(actual) && ignoresAnswer(expected, rules)))
    return findNumberMismatch(latin1(expected), latin1(actual), rules, () => contextOf(origin));
  const strict = tokenRules(rules);
  const first = findMismatch(expected, actual, strict);
  if (!first) return null;

  // "Only white space differs" is a claim about the whole output, so a wrong token further on comes first.
  const token =
    first.kind === "white-space" ? findMismatch(expected, actual, { ...strict, gaps: "any" }) : first;
  if (!token) return first;
  const onlyCase =
    strict.caseSensitive &&
    token.kind === "value" &&
    !findMismatch(expected, actual, { ...strict, caseSensitive: false });
  return onlyCase ? { ...token, kind: "letter-case" } : token;
}

function contextOf({ input, files = [] }: Origin = {}): RunContext {
  return {
    input: input ? readPart(input, 0, INPUT_READ_BYTES).toString("latin1") : "",
    source: files.map(({ bytes }) => bytes.toString("latin1")).join("\n"),
  };
}

function tokenRules(rules: CompareRules): TokenRules {
  if (rules.mode === "exact")
    return { gaps: "exact", caseSensitive: true, absoluteTolerance: null, relativeTolerance: null };
  const { absoluteTolerance, relativeTolerance } = rules;
  const gaps = rules.mode === "lines" ? "lines" : rules.spaceSensitive ? "exact" : "any";
  const caseSensitive = rules.mode === "lines" || rules.caseSensitive;
  return { gaps, caseSensitive, absoluteTolerance, relativeTolerance };
}

function isBlank(data: Data): boolean {
  return new Window(data).skipSpace(0) === sizeOf(data);
}

function latin1(data: Data): string {
  return whole(data).toString("latin1");
}

function whole(data: Data): Buffer {
  if (sizeOf(data) <= LONGEST_SEARCHED_MIB * 2 ** 20) return readAll(data);
  throw new JudgeError(
    `an output of over ${LONGEST_SEARCHED_MIB} MiB is too long for numbers or a pattern; compare it by tokens`,
  );
}
