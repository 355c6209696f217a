// Checks an output in the problem's way: by comparison, or with its checker.
import { type Checker, runChecker } from "../check/checker.js";
import { compareOutputs, ignoresAnswer } from "../check/compare.js";
import type { CheckResult } from "../check/result.js";
import { checkingPrograms } from "../problem/checking-programs.js";
import type { Checking, CompareRules, TestOptions } from "../problem/problem.js";
import type { SourceFile } from "../program/source.js";
import { type Data, readAll } from "../store/data.js";
import type { Judge } from "./judge.js";
import { buildOwn } from "./problem-programs.js";

export interface Case {
  input: Data;
  answer: Data;
  /** A search finds it only when the answer does not match, since that costs a run of the reference. */
  unprompted?: Data | (() => Promise<Data | undefined>);
  options?: TestOptions;
}

export async function unpromptedOf({ unprompted }: Case): Promise<Data | undefined> {
  return typeof unprompted === "function" ? unprompted() : unprompted;
}

const BY_TOKENS: CompareRules = {
  ...{ mode: "tokens", caseSensitive: true, spaceSensitive: false },
  ...{ absoluteTolerance: null, relativeTolerance: null, pattern: null },
};

/** A test's options, with those that follow from its input. */
export function optionsOn(input: Data, { ofInput, ...options }: TestOptions = {}): TestOptions {
  return ofInput ? { ...options, ...ofInput(readAll(input)) } : options;
}

/** For text that a checker is never given: what a call prints, standard error and written files. */
export function compareRulesOf(checking: Checking, options?: TestOptions): CompareRules {
  return options?.compare ?? (checking.kind === "compare" ? checking.rules : BY_TOKENS);
}

/** `numbers` and `pattern` are meant for the output. Other text may hold nothing that they look for. */
export function compareText(expected: string | Buffer, actual: Buffer, rules: CompareRules): CheckResult {
  const answer = Buffer.from(expected);
  const mode = ignoresAnswer(answer, rules) ? "tokens" : rules.mode;
  return compareOutputs(answer, actual, { ...rules, mode, pattern: null });
}

/** Whether an output is right, by the problem's rules or its checker. Not for interactive problems. */
export async function checkOutput(
  judge: Judge,
  checking: Checking,
  { input, answer, options }: Case,
  output: Data,
  files?: readonly SourceFile[],
): Promise<CheckResult> {
  if (checking.kind === "compare" && options?.noAnswer)
    return { accepted: true, reason: "", difference: null, score: null };
  if (checking.kind === "compare")
    return compareOutputs(answer, output, options?.compare ?? checking.rules, { input, files });
  const test = {
    input,
    answer: options?.noAnswer ? output : answer,
    output,
    args: options?.checkerArgs ?? [],
  };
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
