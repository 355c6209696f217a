// Finds the failed submissions that may be right all the same, so that the teacher can look at them.
import { cached } from "../cached.js";
import { type Answers, studyAnswers } from "../check/form/answers.js";
import { type Compared, doubtOf, formOf, LONGEST_ANSWER_BYTES } from "../check/form/form-of.js";
import { DOUBTS, type Form, isForm } from "../check/form/forms.js";
import { JudgeError } from "../errors.js";
import { textsIn } from "../problem/expected.js";
import type { CompareRules } from "../problem/problem.js";
import { hasCode } from "../problem/test.js";
import { readPart } from "../store/data.js";
import { invocationOf } from "./execute.js";
import type { FailedTest, Judgement, Outcome, Suite, Test } from "./types.js";

/** One fault of form shows on nearly every test. A few may fail for another reason as well. */
const SHARE_OF_FAILURES = 0.75;
const MOST_TESTS_READ = 40;

const studied = new WeakMap<Test[], Answers>();

/** Each is the same for all who share the fault. At most one is about form. */
export function doubtsOn(
  { rules, tests }: Suite,
  failures: FailedTest[],
): Pick<Judgement, "doubts" | "form"> {
  const doubts = failures.flatMap(({ outcome }) => [
    outcome.unsteady && ("unsteady" as const),
    doubtOf(outcome),
  ]);
  const certain = doubts.flatMap((doubt) => (doubt && !isForm(doubt) ? DOUBTS[doubt] : []));
  for (const { outcome } of failures)
    if (outcome.cause === "signature" && outcome.whyNotNodes)
      certain.push(`A list cannot be passed as its nodes: ${outcome.whyNotNodes}.`);
  if (certain.length > 0 || rules.checking.kind !== "compare") return { doubts: [...new Set(certain)] };
  const form = commonestForm(tests, failures.slice(0, MOST_TESTS_READ), rules.checking.rules);
  return { doubts: form ? [DOUBTS[form]] : [], form };
}

/** Null where the run's output was compared with no text. */
export function comparedIn(test: Test, { shown, difference, output }: Outcome): Compared | null {
  const given = { input: invocationOf(test).stdin, output: Buffer.from(output) };
  if (test.expected.kind === "output") return { ...given, answer: test.unprompted ?? test.answer };
  const isText = test.expected.kind === "channels" && (difference || !hasCode(test));
  return isText && shown?.expected !== undefined ? { ...given, answer: Buffer.from(shown.expected) } : null;
}

function commonestForm(tests: Test[], failures: FailedTest[], rules: CompareRules): Form | undefined {
  const forms: Form[] = [];
  for (const [at, failure] of failures.entries()) {
    const form = formOn(tests, failure, rules);
    if (form) forms.push(form);
    else if (at + 1 - forms.length > failures.length * (1 - SHARE_OF_FAILURES)) return undefined;
  }
  const uses = (form: Form): number => forms.filter((other) => other === form).length;
  const [commonest] = forms.toSorted((a, b) => uses(b) - uses(a));
  // A program that lacks the reference's echo passes no test. Otherwise a result only equals the input by chance.
  return commonest === "answer-has-more" && failures[0]?.test !== tests[0]?.name ? undefined : commonest;
}

function formOn(tests: Test[], { test: name, outcome }: FailedTest, rules: CompareRules): Form | null {
  const doubt = doubtOf(outcome);
  if (doubt && isForm(doubt)) return doubt;
  const test = tests.find((each) => each.name === name);
  const compared = test && comparedIn(test, outcome);
  try {
    return compared ? formOf(outcome, compared, test.expected.compare ?? rules, answersOf(tests)) : null;
  } catch (error) {
    // A pattern can be too slow for the output of a crashed run, whose verdict does not depend on it.
    if (error instanceof JudgeError) return null;
    throw error;
  }
}

function answersOf(tests: Test[]): Answers {
  const textOf = ({ answer: whole, unprompted: answer = whole, expected }: Test): string => {
    const bytes = readPart(answer, 0, LONGEST_ANSWER_BYTES);
    const isWhole = expected.kind === "channels" && answer.size <= LONGEST_ANSWER_BYTES;
    return (isWhole ? Buffer.from(textsIn(bytes)) : bytes).toString("latin1");
  };
  return cached(studied, tests, () => studyAnswers(tests.slice(0, MOST_TESTS_READ).map(textOf)));
}
