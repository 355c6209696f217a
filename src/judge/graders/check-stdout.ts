// Checks a run's standard output. Where habits are allowed, prompts are no part of it, nor of the answer.
import { readingsOf, withoutClosingPrompt } from "../../check/prompts.js";
import type { Decision } from "../../check/result.js";
import type { Program } from "../../program/program.js";
import type { Run } from "../../sandbox/run.js";
import { type Data, readPart } from "../../store/data.js";
import { type Case, checkOutput, unpromptedOf } from "../checking.js";
import type { Judge } from "../judge.js";
import type { Rules } from "../types.js";
import { type Graded, KEPT_OUTPUT_BYTES } from "./grader.js";

type Checked = Pick<Graded, "decision" | "compared" | "shown">;

/** A failure is that of the reading which is right for longest. */
export async function checkStdout(
  judge: Judge,
  rules: Rules,
  program: Program,
  test: Case,
  run: Run,
): Promise<Checked> {
  const check = (answer: Data, output: Data): Promise<Decision> =>
    checkOutput(judge, rules.checking, { ...test, answer }, output, program.files);
  const whole = await check(test.answer, run.stdout);
  if (whole.verdict === "AC" || !rules.keyboard) return { decision: whole };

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
