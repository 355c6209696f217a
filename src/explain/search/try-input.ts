// Judges a program on one new input, against the reference's answer.

import type { Failure } from "../../check/failure.js";
import { attempt } from "../../judge/attempt.js";
import type { Judge } from "../../judge/judge.js";
import type { Answer } from "../../judge/suite/reference.js";
import type { TestMaker } from "../../judge/suite/test-maker.js";
import type { Outcome, Rules, Test } from "../../judge/types.js";
import { readCrash } from "../../program/languages.js";
import type { Program } from "../../program/program.js";
import type { Source } from "../../program/source.js";
import { type Data, readAll } from "../../store/data.js";

/** A built solution, ready to be judged on any input. */
export interface Solution {
  judge: Judge;
  rules: Rules;
  source: Source;
  program: Program;
  maker: TestMaker;
  /** As in `attempt`. */
  failOnFault?: boolean;
  /** Its failures only guide a search, so they may come from warm runs. */
  guideOnly?: boolean;
  /** The reference's answer without its prompts, if it has any. */
  unprompted?(input: Buffer): Promise<Data | undefined>;
}

/** A solution, and the reference that gives the expected answers. */
export type ProgramPair = Solution & { answer(input: Buffer): Promise<Answer> };

export interface FailingInput {
  kind: "failed";
  input: Buffer;
  answer: Buffer;
  outcome: Outcome;
}

export type Unanswered = Failure & { kind: "unanswered"; input: Buffer };

export type Comparison = { kind: "passed"; outcome: Outcome } | FailingInput | Unanswered;

export function failingInput({ input, answer }: Test, outcome: Outcome): FailingInput {
  return { kind: "failed", input: readAll(input), answer: readAll(answer), outcome };
}

/** Runs the reference and then the program on one input. */
export async function tryInput(pair: ProgramPair, input: Buffer, careful = false): Promise<Comparison> {
  const answer = await pair.answer(input);
  if (answer.kind === "failed") return { ...answer, kind: "unanswered", input };
  return tryAgainst(pair, input, answer.answer, careful);
}

/** With `careful`, a run near the time limit is settled alone, as in grading. */
export async function tryAgainst(
  { judge, rules, program, maker, failOnFault, guideOnly, unprompted }: Solution,
  input: Buffer,
  answer: Data,
  careful = false,
): Promise<Exclude<Comparison, Unanswered>> {
  let found: Promise<Data | undefined> | undefined;
  const unpromptedOnce = async (): Promise<Data | undefined> => {
    found ??= unprompted?.(input);
    return found;
  };
  const { given, expected } = maker.on(input);
  const test = { input, given, expected, answer, unprompted: unpromptedOnce };
  const outcome = await attempt(judge, rules, program, test, { quick: !careful, guideOnly, failOnFault });
  return outcome.verdict === "AC"
    ? { kind: "passed", outcome }
    : { kind: "failed", input, answer: readAll(answer), outcome };
}

/** Equal for failures of one kind, so that shrinking cannot slide from one fault to another. */
export function failureKind(outcome: Outcome): string {
  const { verdict, cause, difference, stderr } = outcome;
  const kind = difference?.kind;
  if (verdict === "WA") return kind === "white-space" || kind === "letter-case" ? kind : verdict;
  if (verdict !== "RTE") return verdict;
  const end = cause === "signal" ? outcome.signal : cause === "exit" ? outcome.code : cause;
  return `${end} ${cause === "raised" ? outcome.error : (readCrash(stderr)?.error ?? "")}`;
}

/** Whether the program failed as it did on an earlier input. */
export function failsAlike(tried: Comparison, earlier: FailingInput): tried is FailingInput {
  return tried.kind === "failed" && failureKind(tried.outcome) === failureKind(earlier.outcome);
}

/** The same pair under a lower time limit. */
export function withTimeLimit(pair: ProgramPair, timeMs: number): ProgramPair {
  const { limits } = pair.rules;
  return {
    ...pair,
    rules: { ...pair.rules, limits: { ...limits, timeMs: Math.min(timeMs, limits.timeMs) } },
  };
}

/** A brute force may run out of time or memory. Anything else is a fault of the reference. */
export function hitLimit({ verdict }: Pick<Outcome, "verdict">): boolean {
  return verdict === "TLE" || verdict === "MLE";
}
