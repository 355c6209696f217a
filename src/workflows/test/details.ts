// What `test` shows beyond a grading's row: every test's outcome, and not only the first failure.

import { keptText } from "../../explain/counterexample.js";
import type { Examined } from "../../explain/diagnose/unset-value.js";
import type { Diagnosis } from "../../explain/explanation.js";
import { failingInput } from "../../explain/search/try-input.js";
import { buildSubmission } from "../../judge/build.js";
import { CachedOutcomes, CompileError } from "../../judge/cached-outcomes.js";
import { makerOf } from "../../judge/suite/test-maker.js";
import type { Outcome, Test } from "../../judge/types.js";
import { specOf } from "../../judge/validity/is-valid.js";
import type { Problem } from "../../problem/problem.js";
import type { TestDetail } from "../../report/terminal/test.js";

/** Each costs another run. */
const MOST_DIALOGUES = 3;
const MOST_CASES = 3;
const LAYOUT_SAMPLES = 8;

/** Tests that scoring skipped are run too, until one times out. */
export async function detailsOf(examined: Examined, problem: Problem): Promise<TestDetail[]> {
  const { judge, suite, source, results } = examined;
  const outcomes = await CachedOutcomes.open(judge, suite.rules, source);
  const judged = new Set(results.map(({ test }) => test));
  const details: TestDetail[] = [];
  let [isSlow, dialogues, failures] = [false, 0, 0];
  for (const test of suite.tests) {
    const { name, input, answer } = test;
    const noAnswer = test.expected.kind === "clean-end";
    const isSkipped: boolean = isSlow && !judged.has(name);
    const outcome = isSkipped ? null : await outcomes.outcomeOn(test).catch(nullIfNotCompiled);
    isSlow ||= outcome?.verdict === "TLE";
    const isShown = outcome !== null && (outcome.verdict !== "AC" || noAnswer);
    const isInteractive = suite.rules.checking.kind === "interactor";
    // An interactive test has nothing to show but its dialogue.
    const hasTexts = isShown && (!isInteractive || dialogues++ < MOST_DIALOGUES);
    const texts = hasTexts ? { input: keptText(input), expected: keptText(answer), ...outcome.shown } : null;
    const solution = hasTexts && isInteractive && (await builtFor(examined, test));
    const dialogue = solution
      ? await (await import("../../explain/dialogue.js")).recordDialogue({ ...solution, test })
      : null;
    const isCased = outcome && outcome.verdict !== "AC" && failures++ < MOST_CASES;
    const failingCase = isCased ? await caseOf(examined, problem, test, outcome) : null;
    details.push({ name, outcome, texts, dialogue, noAnswer, failingCase });
  }
  outcomes.save();
  return details;
}

/** Why the first test that crashed or timed out did so. */
export async function diagnosisOf(examined: Examined, details: TestDetail[]): Promise<Diagnosis | null> {
  const at = details.findIndex(({ outcome }) => outcome?.fault || /RTE|TLE/.test(outcome?.verdict ?? ""));
  const [test, outcome] = [examined.suite.tests[at], details[at]?.outcome];
  const solution = test && (await builtFor(examined, test));
  if (!solution || !outcome) return null;
  const { diagnose } = await import("../../explain/diagnose/diagnose.js");
  return diagnose(solution, failingInput(test, outcome), null);
}

async function caseOf(examined: Examined, problem: Problem, test: Test, outcome: Outcome) {
  // Most inputs are ruled out here, and the code that infers a layout is then not loaded.
  const solution = /^\s*\d+\s*\n/.test(keptText(test.input)) && (await builtFor(examined, test));
  if (!solution) return null;
  const { failingCase } = await import("../../explain/diagnose/failing-case.js");
  const others = examined.suite.tests.slice(0, LAYOUT_SAMPLES).map(({ input }) => input);
  return failingCase(solution, failingInput(test, outcome), await specOf(problem), others);
}

async function builtFor({ judge, suite: { rules }, source }: Examined, test: Test) {
  const build = await buildSubmission(judge, rules, source, test.given);
  return build.kind === "built" && { judge, rules, source, program: build.program, maker: makerOf(test) };
}

function nullIfNotCompiled(error: unknown): null {
  if (error instanceof CompileError) return null;
  throw error;
}
