// The interface of a grader, which runs and judges one kind of test.
import type { Failure } from "../../check/failure.js";
import type { Decision } from "../../check/result.js";
import type { Question } from "../../problem/test.js";
import type { Program } from "../../program/program.js";
import type { Run } from "../../sandbox/run.js";
import type { Data } from "../../store/data.js";
import type { Case } from "../checking.js";
import type { RunOptions } from "../execute.js";
import type { Judge } from "../judge.js";
import type { Shown } from "../judgement.js";
import type { Rules } from "../types.js";

/** One program on one test. */
export interface Play<Test extends Question = Case> {
  judge: Judge;
  rules: Rules;
  program: Program;
  test: Test;
}

export interface Answered {
  run: Run;
  answer: Data | Failure;
  /** The functions that returned a value and also changed an argument, which the answer does not hold. */
  unchecked?: string[];
}

/** How one kind of test is run and judged. */
export interface Grader {
  /** Runs the program, as often as the test needs. The result's `run` is the one whose time counts. */
  grade(play: Play, how: RunOptions): Promise<Graded>;
  /** Runs the reference for a test's answer. Null where tests have none, and the reference only has to pass. */
  answer: ((play: Play<Question>, how: RunOptions) => Promise<Answered>) | null;
  /** A test's answer is a right output, and any output can be checked by itself. */
  answerIsOutput?: true;
  /** Where habits are allowed, its input may be typed. */
  readsKeyboard?: true;
  /** A test is one run through `execute()`, of which nothing is kept for another test. So it may be warm. */
  runsWarm?: true;
  /** The standard input of that one run, where the test may be part of a batch. */
  batchInput?(play: Play<Question>): Data;
}

export interface Graded {
  run: Run;
  decision: Decision;
  shown?: Shown;
  /** The start of the output as it was checked, where its prompts were left out. */
  compared?: Buffer;
}

/** How much of its output a graded run must still hold. */
export const KEPT_OUTPUT_BYTES = 64 * 1024;
