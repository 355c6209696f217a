// Groups a class's failures by their cause.

import { isDeepStrictEqual } from "node:util";
import type { Difference, Excerpt } from "../../check/failure.js";
import { isNearly } from "../../check/form/numbers.js";
import { NUMBER } from "../../check/numbers/printed.js";
import type { TestResult } from "../../judge/types.js";
import type { Counterexample, Mistake } from "../explanation.js";

const TOKEN = new RegExp(`${NUMBER.source}|\\p{L}+|\\S`, "giu");
/** Of an answer, from its first difference on. */
const TOKENS_COMPARED = 8;
const READ_CHARS = 2000;

/** A mistake, with the first submission that makes it. A report's rows have all of it, so stored ones can be compared. */
export interface Example {
  mistake: Mistake;
  results: TestResult[];
  failure?: { difference: Difference | null } | null;
  counterexample: Counterexample | null;
}

/** Each joins the first group whose first member fails alike. Smaller counterexamples come first. */
export function groupMistakes(examples: Example[]): Mistake[] {
  const byCause = new Map<string, Symptoms[]>();
  const size = ({ shown }: Symptoms): number => shown?.input.length ?? Number.MAX_SAFE_INTEGER;
  for (const symptoms of examples.map(symptomsOf).sort((a, b) => size(a) - size(b))) {
    const groups = byCause.get(symptoms.key) ?? [];
    byCause.set(symptoms.key, groups);
    const group = groups.find((first) => areAlike(first, symptoms));
    if (group) group.mistake.submissions.push(...symptoms.mistake.submissions);
    else groups.push(symptoms);
  }
  return [...byCause.values()].flat().map(({ mistake }) => mistake);
}

export function failAlike(a: Example, b: Example): boolean {
  return areAlike(symptomsOf(a), symptomsOf(b));
}

type Symptoms = ReturnType<typeof symptomsOf>;

function symptomsOf({ mistake, results, failure, counterexample }: Example) {
  const { verdict, cause } = mistake;
  // A test that ended in a third way, such as a timeout, says nothing about this mistake.
  const decided = results.filter((result) => result.verdict === "AC" || result.verdict === verdict);
  const shown = counterexample && showsMistake(counterexample) ? counterexample : null;
  return {
    mistake,
    key: `${verdict} ${cause?.key}`,
    verdicts: new Map(decided.map((result) => [result.test, result.verdict])),
    answer: answerIn(failure?.difference ?? null, cause?.answer ?? ""),
    shown,
    shownAnswer: shown ? answerIn(shown.difference, shown.actual) : [],
  };
}

function areAlike(a: Symptoms, b: Symptoms): boolean {
  if (a.key !== b.key) return false;
  const alsoSame = a.mistake.cause?.alsoSame;
  const showAlike = (): boolean =>
    !a.shown || !b.shown || (haveSameInput(a.shown, b.shown) && areSameTokens(a.shownAnswer, b.shownAnswer));
  if (alsoSame === "answers" && !(areSameTokens(a.answer, b.answer) && showAlike())) return false;
  return (
    alsoSame === "nothing" ||
    [...a.verdicts].every(([test, verdict]) => (b.verdicts.get(test) ?? verdict) === verdict)
  );
}

/** Calls read differently in each language, but share a file. A stored run has its own copy of that file. */
function haveSameInput(a: Counterexample, b: Counterexample): boolean {
  const given = ({ input, args, files }: Counterexample) => [input, args, files];
  return a.file === b.file || isDeepStrictEqual(given(a), given(b));
}

/** Not if shrinking stopped halfway, or slid to an input where only the writing of a number is wrong. */
function showsMistake(counterexample: Counterexample): boolean {
  const { verdict, expected, actual, difference, minimal, shrinkRuns } = counterexample;
  if (verdict !== "WA") return true;
  const isOnlyForm = difference?.kind === "value" && areSameTokens(tokensOf(expected), tokensOf(actual));
  return (minimal || shrinkRuns === 0) && !isOnlyForm;
}

/** What the program gave in place of the expected answer. Prompts before it and remarks after it are left out. */
function answerIn(difference: Difference | null, whole: string): string[] {
  if (!difference) return tokensOf(whole);
  const rest = ({ text, at }: Excerpt): string[] => tokensOf(text.slice(at));
  const [expected, actual] = [rest(difference.expected), rest(difference.actual)];
  if (difference.kind === "white-space") return [difference.actual.text.charAt(difference.actual.at)];
  const counts = (token: string): boolean => !isNumber(expected[0]) || isNumber(token);
  const length = Math.min(TOKENS_COMPARED, expected.filter(counts).length);
  return (actual.some(counts) ? actual.filter(counts) : actual).slice(0, Math.max(1, length));
}

/** Numbers by value, so 5 is 5.0, and 3.33 is 3.3333. */
function areSameTokens(a: string[], b: string[]): boolean {
  const isSame = (x: string, y = ""): boolean => {
    const tolerance = { absoluteTolerance: null, relativeTolerance: /[.e]/.test(x + y) ? 1e-9 : null };
    return x === y || (isNumber(x) && isNumber(y) && isNearly(x, y, tolerance));
  };
  return a.length === b.length && a.every((token, at) => isSame(token, b[at]));
}

function tokensOf(text: string): string[] {
  return text.slice(0, READ_CHARS).toLowerCase().match(TOKEN) ?? [];
}

function isNumber(token = ""): boolean {
  return /\d/.test(token);
}
