// The graders for interactive problems.
import { type CheckerCase, runChecker } from "../../check/checker.js";
import { compareOutputs } from "../../check/compare.js";
import { runInteractor } from "../../check/interactor.js";
import type { Decision } from "../../check/result.js";
import type { Program } from "../../program/program.js";
import { readPart } from "../../store/data.js";
import { buildChecker, type Case, compareRulesOf } from "../checking.js";
import { describeEnd } from "../ending.js";
import { invocationOf, type RunOptions, requestFor } from "../execute.js";
import type { Judge } from "../judge.js";
import { buildOwn } from "../problem-programs.js";
import type { Rules } from "../types.js";
import type { Graded, Grader } from "./grader.js";

/** The program talks to the problem's interactor, which reads the test and decides. */
export const interactive: Grader = {
  async grade(judge, rules, program, test, how) {
    const { run, decision, written } = await interact(judge, rules, program, test, how);
    if (decision.verdict !== "AC") return { run, decision };
    const check = await checkWritten(judge, rules, test, written);
    if (check && check.verdict !== "AC") return { run, decision: check };
    return { run, decision: check?.score ? check : decision };
  },
  answer: null,
};

/** In testlib's convention, a test's answer is what the interactor writes as it talks to the reference. */
export const interactiveWithChecker: Grader = {
  grade: interactive.grade,
  async answer(judge, rules, reference, test, how) {
    const { run, decision, written } = await interact(
      judge,
      rules,
      reference,
      { ...test, answer: Buffer.alloc(0) },
      how,
    );
    return { run, answer: decision.verdict === "AC" ? written : decision };
  },
};

/** One dialogue. `written` is the interactor's output file. */
export async function interact(
  judge: Judge,
  { checking, limits }: Rules,
  program: Program,
  { answer, feedback, ...question }: Case & Pick<CheckerCase, "feedback">,
  how: RunOptions,
): Promise<Graded & { written: Buffer }> {
  const interactor = await buildChecker(judge, checking);
  if (!interactor) throw new Error("an interactive test has no interactor");
  const { stdin: input, ...started } = invocationOf(question);
  const request = requestFor(program, started, how);
  const test = { input, answer, feedback, args: question.expected.checkerArgs ?? [] };
  const { decidedBy, run, check, written } = await runInteractor(
    judge.sandbox,
    judge.store,
    interactor,
    request,
    test,
  );
  return {
    run,
    written,
    decision: (decidedBy === "rejected" ? null : describeEnd(run, program, limits)) ?? check,
  };
}

/** By the checker; with none, by comparing it with the answer. Null where there is nothing to compare. */
async function checkWritten(
  judge: Judge,
  { checking }: Rules,
  test: Case,
  output: Buffer,
): Promise<Decision | null> {
  if (checking.kind === "interactor" && checking.checker) {
    const program = await buildOwn(judge, checking.checker, "checker");
    const checker = { program, style: checking.style, path: checking.checker.path };
    return runChecker(judge.sandbox, judge.store, checker, {
      input: test.input,
      answer: test.expected.kind === "clean-end" ? output : test.answer,
      output,
      args: [],
    });
  }
  if ([output, test.answer].some((data) => readPart(data, 0, 4096).toString().trim() === "")) return null;
  const mismatch = compareOutputs(test.answer, output, compareRulesOf(checking));
  const judgeMessage =
    "the interactor's output file was compared with the answer. If it may differ, name both an interactor and a checker in verdict.yaml";
  // The texts that were compared are not the ones that a report shows.
  return mismatch && { ...mismatch, difference: null, channel: "dialogue", judgeMessage };
}
