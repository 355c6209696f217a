// `init --ref`: drafts a problem from the teacher's solution and example inputs.

import { basename } from "node:path";
import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import { generateInput } from "../../input/generate/generate.js";
import { type InferredSpec, inferSpec } from "../../input/infer/infer.js";
import { specFile } from "../../input/infer/writer.js";
import { tidyInput } from "../../input/parse/parse.js";
import { mapConcurrently } from "../../judge/concurrency.js";
import { rulesOf } from "../../judge/suite/preparing.js";
import { type Answer, answerWith, buildReference } from "../../judge/suite/reference.js";
import { unpromptedAnswer } from "../../judge/suite/unprompted.js";
import { withProblem } from "../../judge/with-problem.js";
import { PLAIN_TEST } from "../../problem/test.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { readAll } from "../../store/data.js";
import { readUserInput } from "../stress/files.js";
import { chooseComparison } from "./comparison.js";
import { type Draft, type Files, referenceFiles } from "./files.js";
import { settingsText } from "./settings-text.js";

const TIME_MS = 10_000;
/** Generated inputs that the solution is tried on: they show more of its outputs, and whether the draft suits it. */
const RANDOM_INPUTS = 16;
const QUOTED_CHARS = 80;
const SPEC_COMMENT = `// What a valid input looks like, drafted from your examples. The tests are generated from this.
// Correct the least and the greatest value in each call. They are its last two numbers,
// except in input.real, where the number of decimals follows them.
// input.endLine() ends a line. To rule a value out, add a line such as:
//   input.require(a !== 0, "a is never 0");`;

/** The files of a problem whose reference is `ref`, with the examples as samples and a spec inferred from them. */
export async function draftProblem(ref: string, examples: string[], onProgress: OnProgress): Promise<Draft> {
  const typed = examples.map((path) => readUserInput(path, null));
  const spec = draftSpec(typed, examples);
  const inputs = typed.map((input) => {
    const tidied = tidyInput(spec, withoutBlankLines(input));
    return tidied.ok ? tidied.text : input;
  });
  const randomInputs = Array.from({ length: RANDOM_INPUTS }, (_, index) =>
    generateInput(spec, { seed: 1, index, scale: index / (RANDOM_INPUTS - 1) }),
  );

  onProgress({ kind: "step", stage: `Running ${basename(ref)}` });
  return withProblem(null, { ref, onProgress }, async (judge, problem) => {
    const reference = problem.reference as NamedSource;
    const rules = { ...rulesOf(problem, TIME_MS), keyboard: true };
    const program = await buildReference({ judge, rules, source: reference });
    let prompts = false;
    const run = (on: Buffer[]): Promise<Answer[]> =>
      mapConcurrently(judge, on, async (input) => {
        const test = { ...PLAIN_TEST, input };
        const whole = await answerWith({ judge, rules, program, test });
        const answer = whole.kind === "answer" && (await unpromptedAnswer({ judge, rules, program, test }));
        prompts ||= !!answer;
        return answer ? { ...whole, answer } : whole;
      });
    const answers = (await run(inputs)).map((answer, at) => textOf(answer, `${ref}: on ${examples[at]}`));
    if (answers.every((answer) => answer.toString().trim() === ""))
      throw new UsageError(
        `${ref}: on ${examples.join(", ")} it prints no answer; a solution reads standard input and prints its result`,
      );
    const tried = await run(randomInputs);
    const more = tried.flatMap((run) => (run.kind === "answer" ? readAll(run.answer) : []));
    const comparison = chooseComparison([...answers, ...more], prompts);

    const files: Files = new Map([
      ...referenceFiles(reference),
      ["input.ts", specFile(SPEC_COMMENT, spec.statements)],
      ["verdict.yaml", settingsText(comparison)],
      ["statement/problem.en.md", "Describe the task, its input and its output here.\n"],
    ]);
    for (const [at, input] of inputs.entries()) {
      files.set(`data/sample/${at + 1}.in`, input).set(`data/sample/${at + 1}.ans`, answers[at] ?? "");
    }
    const bounds =
      "The bounds in input.ts are just what your examples hold: change them to what the task allows.";
    return { files, advice: [bounds, comparison.advice, ...failingInputWarning(ref, randomInputs, tried)] };
  });
}

function draftSpec(inputs: Buffer[], paths: string[]): InferredSpec {
  const empty = inputs.findIndex((input) => input.toString().trim() === "");
  if (empty >= 0)
    throw new UsageError(`${paths[empty]}: is empty; type in it what a user would type for one run`);
  const spec = inferSpec(inputs.map(withoutBlankLines), "typed");
  if (spec) return spec;
  throw new UsageError(
    `${paths.join(", ")}: these share no layout that can be inferred. Check that each holds one whole input and no output; or run init without --ref and --examples, and write input.ts yourself`,
  );
}

function withoutBlankLines(input: Buffer): Buffer {
  return Buffer.from(input.toString().replace(/^\s*\n/gm, ""));
}

function textOf(answer: Answer, where: string): Buffer {
  if (answer.kind === "failed")
    throw new UsageError(`${where} it ${reasonOf(answer)}. Fix the solution or the example`);
  return readAll(answer.answer);
}

/** A warning, if the draft allows an input that the solution cannot take. */
function failingInputWarning(ref: string, inputs: Buffer[], answers: Answer[]): string[] {
  const at = answers.findIndex((answer) => answer.kind === "failed");
  const answer = answers[at];
  if (answer?.kind !== "failed") return [];
  const input = JSON.stringify(`${inputs[at]}`.slice(0, QUOTED_CHARS));
  return [
    `input.ts allows ${input}, on which ${ref} ${reasonOf(answer)}. Rule such inputs out before grading, with the bounds or with input.require.`,
  ];
}
