// Checks an output in the problem's way: by comparison, or with its checker.

import { type Checker, type CheckerCase, runChecker } from "../check/checker.js";
import { compareOutputs, ignoresAnswer } from "../check/compare.js";
import { ACCEPTED, type Decision } from "../check/result.js";
import type { Checking, CompareRules } from "../problem/problem.js";
import { checkingPrograms } from "../problem/programs.js";
import type { Expected, Question } from "../problem/test.js";
import type { Source, SourceFile } from "../program/source.js";
import { hardStackLimitMiB } from "../sandbox/stack-limit.js";
import { type Data, type Hash, keyOf } from "../store/data.js";
import { submissionKey } from "./build.js";
import { invocationOf } from "./execute.js";
import type { Judge } from "./judge.js";
import { buildOwn } from "./problem-programs.js";
import type { Rules } from "./types.js";

export type ByProgram = Exclude<Checking, { kind: "compare" }>;

export interface Case extends Question, Pick<CheckerCase, "feedback"> {
  answer: Data;
  /** A search finds it only when the answer does not match, since that costs a run of the reference. */
  unprompted?: Data | (() => Promise<Data | undefined>);
}

export async function unpromptedOf({ unprompted }: Case): Promise<Data | undefined> {
  return typeof unprompted === "function" ? unprompted() : unprompted;
}

const STACK_MIB = hardStackLimitMiB();

const BY_TOKENS: CompareRules = {
  ...{ mode: "tokens", caseSensitive: true, spaceSensitive: false },
  ...{ absoluteTolerance: null, relativeTolerance: null, pattern: null },
};

/** For text that a checker is never given: what a call prints, standard error and written files. */
export function compareRulesOf(checking: Checking, expected?: Expected): CompareRules {
  return expected?.compare ?? (checking.kind === "compare" ? checking.rules : BY_TOKENS);
}

/** `numbers` and `pattern` are meant for the output. Other text may hold nothing that they look for. */
export function compareText(expected: string | Buffer, actual: Buffer, rules: CompareRules) {
  const answer = Buffer.from(expected);
  const mode = ignoresAnswer(answer, rules) ? "tokens" : rules.mode;
  return compareOutputs(answer, actual, { ...rules, mode, pattern: null });
}

/** Whether an output is right, by the problem's rules or its checker. Not for interactive problems. */
export async function checkOutput(
  judge: Judge,
  checking: Checking,
  { answer, feedback, ...question }: Case,
  output: Data,
  files?: readonly SourceFile[],
): Promise<Decision> {
  const { kind, compare, checkerArgs = [] } = question.expected;
  const input = invocationOf(question).stdin;
  if (checking.kind === "compare" && kind === "clean-end") return ACCEPTED;
  if (checking.kind === "compare")
    return compareOutputs(answer, output, compare ?? checking.rules, { input, files }) ?? ACCEPTED;
  const test = { input, answer: kind === "clean-end" ? output : answer, output, feedback, args: checkerArgs };
  return runChecker(judge.sandbox, judge.store, await checkerOf(judge, checking), test);
}

/** Builds the problem's checker, its interactor or both, so that a fault in them shows early. */
export async function buildChecking(judge: Judge, checking: Checking): Promise<void> {
  if (checking.kind === "compare") return;
  await Promise.all([
    checkerOf(judge, checking),
    checking.checker && buildOwn(judge, checking.checker, "checker"),
  ]);
}

export async function checkerOf(judge: Judge, { kind, source, style }: ByProgram): Promise<Checker> {
  return { program: await buildOwn(judge, source, kind), style, path: source.path };
}

/** All that decides a program's outcome, but for the test (see `testKey`) and the time limit. */
export async function judgingKey(judge: Judge, rules: Rules, source: Source): Promise<Hash> {
  const { checking, keyboard = false, limits } = rules;
  const programs = await Promise.all(checkingPrograms(checking).map((each) => judge.builder.keyOf(each)));
  return keyOf(
    await submissionKey(judge, rules, source),
    [{ ...checking, source: null, checker: null }, programs],
    [{ ...limits, timeMs: null }, keyboard, STACK_MIB],
  );
}
