import type { Question } from "../../problem/test.js";
import type { Program } from "../../program/program.js";
import { checkOutput } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, type RunOptions } from "../execute.js";
import type { Judge } from "../judge.js";
import type { Rules } from "../types.js";
import type { Answered, Grader } from "./grader.js";

/** The program reads a file such as input.txt, writes one such as output.txt, or both. */
export const namedFiles: Grader = {
  answerIsOutput: true,
  async grade(judge, rules, program, test, how) {
    const { run, answer: output } = await runOnFiles(judge, rules, program, test, how);
    const decision =
      "verdict" in output ? output : await checkOutput(judge, rules.checking, test, output, program.files);
    return { run, decision };
  },
  answer: runOnFiles,
};

/** The run's `stdout` is its output, wherever that was written. */
async function runOnFiles(
  judge: Judge,
  { limits }: Rules,
  program: Program,
  test: Question,
  how: RunOptions,
): Promise<Answered> {
  const { input } = test;
  const { input: read, output: written } = test.given.kind === "named-files" ? test.given : {};
  const given = {
    ...(read ? { files: { [read]: input } } : { stdin: input }),
    collect: written ? [written] : [],
  };
  const run = await execute(judge, program, given, { ...how, spoolTo: undefined });
  const badEnd = describeEnd(run, program, limits);
  const output = written ? run.files?.[written] : run.stdout;
  if (output) return { run: { ...run, stdout: output }, answer: badEnd ?? output };
  return { run, answer: badEnd ?? { verdict: "WA", cause: "no-file", file: written ?? "" } };
}
