// Finds failed submissions whose output holds the right answer, so that the teacher can look at them.

import { type FormDifference, formDifference, type KnownAnswers } from "../check/form-difference.js";
import { wordsOf } from "../check/numbers/printed.js";
import { JudgeError } from "../errors.js";
import { textsIn } from "../problem/expected.js";
import type { CompareRules } from "../problem/problem.js";
import { hasCode } from "../problem/test.js";
import { type Data, readPart, sizeOf } from "../store/data.js";
import { invocationOf } from "./execute.js";
import { graderFor } from "./graders/graders.js";
import type { Outcome, Suite, Test } from "./types.js";

/** One fault of form shows on nearly every test. A few may fail for another reason as well. */
const SHARE_OF_FAILURES = 0.75;
const MOST_TESTS_READ = 40;
const LONGEST_ANSWER_BYTES = 16 * 1024;
/** A program that asks again and again at the end of its input has printed its answer by here. */
const ENDLESS_OUTPUT_CHARS = 2048;

const WRONG_FORM: Record<FormDifference, string> = {
  none: "",
  "other-output": "The expected answer is there, among other output.",
  colours: "The output is right but for its colour codes.",
  punctuation: "The output is right but for its punctuation.",
  "letter-case": "The output is right but for upper and lower case.",
  "number-format": "The numbers are right, but rounded or written differently.",
  wording: "The numbers are right, but the words around them differ.",
  "answer-has-more": "It lacks only numbers that repeat the input, or are the same in every answer.",
  order: "The expected numbers are there, in another order.",
};
const ENDED_BADLY =
  "It printed the right answer, but then did not end normally. It may have waited for more input.";
const UNSTEADY =
  "It answers differently from one run to the next on the same input. Each test's first run counts, so its score is partly chance.";

/** By the cause of the failure. */
const CALL_DOUBTS: Partial<Record<string, string>> = {
  printed: "A function that should print nothing printed something, perhaps for debugging.",
  copy: "A function returns the right value, but does not leave it in its argument as your solution does.",
  truth: "A function returns 1 or 0 for true or false, or the other way round.",
  precision:
    "A function's results are right to six digits, as with float for double. A tolerance would accept them.",
  loading: "Its code outside any function did not finish, so no function could be called.",
};
/** One test is enough for these, as the others may call other functions. */
const FUNCTION_DOUBTS: Partial<Record<string, string>> = {
  fields: "It returns an object whose fields have other names than those expected.",
  uncallable: "A function is there, but is declared in a way that the tests cannot call.",
  borrowed: "It leaves a function to the library, which has one of that name.",
  cheat:
    "It passed a unit test by a value that equals anything, or by changing the tests. That counts as a failure.",
  misnamed: "A function is there under a slightly different name.",
};

type Compared = { input: Data; answer: Data };

const knownAnswers = new WeakMap<Test[], KnownAnswers>();

/** Each quotes no test, and is the same for all who share the fault. At most one is about form. */
export function outputDoubts(
  { rules, tests }: Suite,
  failures: { test: string; outcome: Outcome }[],
): string[] {
  const { checking } = rules;
  const certain = failures.flatMap(({ outcome }) => [
    ...(outcome.unsteady ? [UNSTEADY] : []),
    ...[FUNCTION_DOUBTS[slipOf(outcome)] ?? []].flat(),
  ]);
  if (certain.length > 0 || checking.kind !== "compare") return [...new Set(certain)];
  const read = failures.slice(0, MOST_TESTS_READ);
  const doubts: string[] = [];
  for (const [at, { test: name, outcome }] of read.entries()) {
    const test = tests.find((test) => test.name === name);
    const compared =
      test &&
      (graderFor(checking, test).answerIsOutput
        ? { input: test.input, answer: test.unprompted ?? test.answer }
        : comparedText(test, outcome));
    const doubt =
      CALL_DOUBTS[slipOf(outcome)] ??
      (compared && doubtOn(compared, outcome, test.expected.compare ?? checking.rules, tests));
    if (doubt) doubts.push(doubt);
    else if (at + 1 - doubts.length > read.length * (1 - SHARE_OF_FAILURES)) return [];
  }
  const uses = (doubt: string): number => doubts.filter((other) => other === doubt).length;
  // A program that lacks the reference's echo passes no test. Otherwise a result only equals the input by chance.
  const passedFirst = failures[0]?.test !== tests[0]?.name;
  const [commonest] = doubts.toSorted((a, b) => uses(b) - uses(a));
  return !commonest || (passedFirst && commonest === WRONG_FORM["answer-has-more"]) ? [] : [commonest];
}

function slipOf(failure: Outcome): string {
  if (failure.cause && failure.atTopLevel) return "loading";
  switch (failure.cause) {
    case "printed":
      return failure.wanted === "" ? "printed" : "";
    case "argument":
      return failure.copy ? "copy" : "";
    case "returned":
      return failure.only ?? "";
    case "signature":
      return failure.isCallable ? "" : "uncallable";
    case "undefined":
      return failure.isBorrowed ? "borrowed" : failure.nearName ? "misnamed" : "";
    case "suspect":
      return failure.suspect === "borrowed" ? "borrowed" : "cheat";
    default:
      return "";
  }
}

export function isOutputDoubt(doubt: string): boolean {
  return [...Object.values(WRONG_FORM), ...Object.values(CALL_DOUBTS)].includes(doubt);
}

/** Where an answer holds more than an output: the text in it that the outcome's output was compared with. */
function comparedText(test: Test, { shown, difference }: Outcome): Compared | undefined {
  if (!shown?.expected || test.expected.kind !== "channels" || (hasCode(test) && !difference))
    return undefined;
  return { input: invocationOf(test).stdin, answer: Buffer.from(shown.expected) };
}

function doubtOn(
  test: Compared,
  { verdict, output }: Outcome,
  rules: CompareRules,
  tests: Test[],
): string | null {
  if (sizeOf(test.answer) > LONGEST_ANSWER_BYTES || verdict === "MLE") return null;
  const printed = verdict === "WA" || verdict === "RTE" ? output : output.slice(0, ENDLESS_OUTPUT_CHARS);
  try {
    const difference = formDifference(test, Buffer.from(printed), rules, answersOf(tests));
    return difference && (verdict === "WA" ? WRONG_FORM[difference] : ENDED_BADLY);
  } catch (error) {
    // A pattern can be too slow for the output of a crashed run, whose verdict does not depend on it.
    if (error instanceof JudgeError) return null;
    throw error;
  }
}

function answersOf(tests: Test[]): KnownAnswers {
  let known = knownAnswers.get(tests);
  if (!known) {
    const answers = tests
      .slice(0, MOST_TESTS_READ)
      .map(({ answer: whole, unprompted: answer = whole, expected }) => {
        const bytes = readPart(answer, 0, LONGEST_ANSWER_BYTES);
        const isWhole = expected.kind === "channels" && answer.size <= LONGEST_ANSWER_BYTES;
        return (isWhole ? Buffer.from(textsIn(bytes)) : bytes).toString("latin1");
      });
    known = { answers, words: new Set(answers.flatMap(wordsOf)) };
    knownAnswers.set(tests, known);
  }
  return known;
}
