// Checks an output in the problem's way: by comparison, or with its checker.
import { type Checker, runChecker } from "../check/checker.js";
import { compareOutputs, ignoresAnswer } from "../check/compare.js";
import { ACCEPTED, type Decision } from "../check/result.js";
import type { Checking, CompareRules } from "../problem/problem.js";
import { checkingPrograms } from "../problem/programs.js";
import type { Expected, Question } from "../problem/test.js";
import type { SourceFile } from "../program/source.js";
import type { Data } from "../store/data.js";
import { invocationOf } from "./execute.js";
import type { Judge } from "./judge.js";
import { buildOwn } from "./problem-programs.js";

export interface Case extends Question {
  answer: Data;
  /** A search finds it only when the answer does not match, since that costs a run of the reference. */
  unprompted?: Data | (() => Promise<Data | undefined>);
}

export async function unpromptedOf({ unprompted }: Case): Promise<Data | undefined> {
  return typeof unprompted === "function" ? unprompted() : unprompted;
}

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
  { answer, ...question }: Case,
  output: Data,
  files?: readonly SourceFile[],
): Promise<Decision> {
  const { kind, compare, checkerArgs = [] } = question.expected;
  const input = invocationOf(question).stdin;
  if (checking.kind === "compare" && kind === "clean-end") return ACCEPTED;
  if (checking.kind === "compare")
    return compareOutputs(answer, output, compare ?? checking.rules, { input, files }) ?? ACCEPTED;
  const test = { input, answer: kind === "clean-end" ? output : answer, output, args: checkerArgs };
  return runChecker(judge.sandbox, judge.store, await built(judge, checking), test);
}

/** The problem's checker or interactor; null if it has none. */
export async function buildChecker(judge: Judge, checking: Checking): Promise<Checker | null> {
  if (checking.kind === "compare") return null;
  const [own] = await Promise.all([
    built(judge, checking),
    checking.checker && buildOwn(judge, checking.checker, "checker"),
  ]);
  return own;
}

async function built(
  judge: Judge,
  { kind, source, style }: Exclude<Checking, { kind: "compare" }>,
): Promise<Checker> {
  return { program: await buildOwn(judge, source, kind), style, path: source.path };
}

/** All of `checking` that decides a result, as a part of a cache key. */
export async function checkingKey(judge: Judge, checking: Checking): Promise<unknown> {
  if (checking.kind === "compare") return checking.rules;
  return [
    checking.kind,
    checking.style,
    checking.passes,
    await Promise.all(checkingPrograms(checking).map((source) => judge.builder.keyOf(source))),
  ];
}
