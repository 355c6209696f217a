import { readingsOf, withoutClosingPrompt } from "../../check/prompts.js";
import type { Decision } from "../../check/result.js";
import type { Question } from "../../problem/test.js";
import type { Run } from "../../sandbox/run.js";
import { type Data, readPart } from "../../store/data.js";
import { checkOutput, unpromptedOf } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf, type RunOptions } from "../execute.js";
import { type Answered, type Graded, type Grader, KEPT_OUTPUT_BYTES, type Play } from "./grader.js";

/** The program reads the test's input, and its output is checked once it has ended. */
export const batch: Grader = {
  answerIsOutput: true,
  readsKeyboard: true,
  runsWarm: true,
  batchInput: ({ test }) => invocationOf(test).stdin,
  grade: (play, how) =>
    play.judge.store.withScratch(async (spoolTo) => {
      const { run, answer } = await onStreams(play, { ...how, spoolTo });
      const checked = "verdict" in answer ? { decision: answer } : await checkStdout(play, run);
      return { run: { ...run, stdout: readPart(run.stdout, 0, KEPT_OUTPUT_BYTES) }, ...checked };
    }),
  answer: onStreams,
};

/** The program reads a file such as input.txt, writes one such as output.txt, or both. */
export const namedFiles: Grader = {
  answerIsOutput: true,
  async grade(play, how) {
    const { run, answer } = await onFiles(play, how);
    return { run, ...("verdict" in answer ? { decision: answer } : await checkStdout(play, run)) };
  },
  answer: onFiles,
};

async function onStreams(
  { judge, rules, program, test }: Play<Question>,
  how: RunOptions,
): Promise<Answered> {
  const run = await execute(judge, program, invocationOf(test), how);
  return { run, answer: describeEnd(run, program, rules.limits) ?? run.stdout };
}

/** The run's `stdout` is its output, wherever that was written. */
async function onFiles({ judge, rules, program, test }: Play<Question>, how: RunOptions): Promise<Answered> {
  const { input: read, output: written } = test.given.kind === "named-files" ? test.given : {};
  const given = {
    ...(read ? { files: { [read]: test.input } } : { stdin: test.input }),
    collect: written ? [written] : [],
  };
  const run = await execute(judge, program, given, { ...how, spoolTo: undefined });
  const badEnd = describeEnd(run, program, rules.limits);
  const output = written ? run.files?.[written] : run.stdout;
  if (output) return { run: { ...run, stdout: output }, answer: badEnd ?? output };
  return { run, answer: badEnd ?? { verdict: "WA", cause: "no-file", file: written ?? "" } };
}

type Checked = Pick<Graded, "decision" | "compared" | "shown">;

/** A failure is that of the reading which is right for longest. */
export async function checkStdout({ judge, rules, program, test }: Play, run: Run): Promise<Checked> {
  const check = (answer: Data, output: Data): Promise<Decision> =>
    checkOutput(judge, rules.checking, { ...test, answer }, output, program.files);
  const whole = await check(test.answer, run.stdout);
  if (whole.verdict === "AC" || !rules.keyboard || test.given.kind === "named-files")
    return { decision: whole };

  const unprompted = await unpromptedOf(test);
  const readings = [run.stdout, ...readingsOf(run)];
  const kept = (data: Data): Buffer => readPart(data, 0, KEPT_OUTPUT_BYTES);
  let best: Checked | undefined;
  for (const answer of [test.answer, unprompted ?? []].flat()) {
    for (const reading of readings) {
      for (const output of [reading, withoutClosingPrompt(reading) ?? []].flat()) {
        const checked = {
          decision: answer === test.answer && output === run.stdout ? whole : await check(answer, output),
          ...(reading !== run.stdout && { compared: kept(output) }),
          ...(answer !== test.answer && { shown: { expected: kept(answer).toString() } }),
        };
        if (checked.decision.verdict === "AC") return checked;
        const isComparable = answer === (unprompted ?? test.answer);
        if (isComparable && (!best || rightUntil(checked) >= rightUntil(best))) best = checked;
      }
    }
  }
  return best ?? { decision: whole };
}

/** A figure that grows with the place in the answer of the first difference. One of form alone is found last. */
function rightUntil({ decision }: Checked): number {
  const difference = decision.cause === "mismatch" ? decision.difference : null;
  if (difference?.kind === "white-space" || difference?.kind === "letter-case") return Infinity;
  return difference ? difference.expected.firstLine * KEPT_OUTPUT_BYTES + difference.expected.at : 0;
}
