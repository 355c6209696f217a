// What `test` shows beyond a grading's row: every test's outcome, and not only the first failure.
import { keptText } from "../../explain/counterexample.js";
import type { Diagnosis } from "../../explain/explanation.js";
import { buildSubmission } from "../../judge/build.js";
import { CachedOutcomes, CompileError } from "../../judge/cached-outcomes.js";
import type { Judge } from "../../judge/judge.js";
import { makerOf } from "../../judge/suite/test-maker.js";
import type { Suite, Test, TestResult } from "../../judge/types.js";
import type { Source } from "../../program/source.js";
import type { TestDetail } from "../../report/terminal/test.js";
import { readAll } from "../../store/data.js";

/** Each costs another run. */
const MOST_DIALOGUES = 3;

/** Tests that scoring skipped are run too, until one times out. `results` are those that it ran. */
export async function detailsOf(
  judge: Judge,
  suite: Suite,
  source: Source,
  results: TestResult[],
): Promise<TestDetail[]> {
  const outcomes = await CachedOutcomes.open(judge, suite.rules, source);
  const judged = new Set(results.map(({ test }) => test));
  const details: TestDetail[] = [];
  let [isSlow, dialogues] = [false, 0];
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
    const pair = hasTexts && isInteractive && (await pairFor(judge, suite, source, test));
    const dialogue = pair
      ? await (await import("../../explain/dialogue.js")).recordDialogue({ ...pair, test })
      : null;
    details.push({ name, outcome, texts, dialogue, noAnswer });
  }
  outcomes.save();
  return details;
}

/** Why the first test that crashed or timed out did so. */
export async function diagnosisOf(
  judge: Judge,
  suite: Suite,
  source: Source,
  details: TestDetail[],
): Promise<Diagnosis | null> {
  const at = details.findIndex(({ outcome }) => outcome?.fault || /RTE|TLE/.test(outcome?.verdict ?? ""));
  const [test, outcome] = [suite.tests[at], details[at]?.outcome];
  const pair = test && (await pairFor(judge, suite, source, test));
  if (!pair || !outcome) return null;
  const [input, answer] = [readAll(test.input), readAll(test.answer)];
  const { diagnose } = await import("../../explain/diagnose/diagnose.js");
  const answered = async () => ({ kind: "answer", answer, cpuMs: null }) as const;
  return diagnose({ ...pair, answer: answered }, source, { kind: "failed", input, answer, outcome }, null);
}

async function pairFor(judge: Judge, { rules }: Suite, source: Source, test: Test) {
  const build = await buildSubmission(judge, rules, source, test.given);
  return build.kind === "built" ? { judge, rules, program: build.program, maker: makerOf(test) } : null;
}

function nullIfNotCompiled(error: unknown): null {
  if (error instanceof CompileError) return null;
  throw error;
}
