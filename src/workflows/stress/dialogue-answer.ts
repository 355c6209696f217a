// The answer file that an interactor gets in `stress`, where no stored one need exist.
import { JudgeError } from "../../errors.js";
import { recordDialogue } from "../../explain/dialogue.js";
import { type FailingInput, type Solution, tryAgainst } from "../../explain/search/try-input.js";
import { type ByProgram, compareRulesOf } from "../../judge/checking.js";
import { writtenInDialogue } from "../../judge/graders/dialogue.js";
import { despiteLoad } from "../../judge/reruns/timing.js";
import { type Answer, answerWith } from "../../judge/suite/reference.js";
import type { Problem } from "../../problem/problem.js";
import { PLAIN_TEST } from "../../problem/test.js";
import type { Program } from "../../program/program.js";
import { type Data, readAll, sizeOf } from "../../store/data.js";

/**
 * A stored test's own answer. Else what the interactor writes as it talks to the reference, as in testlib. Else, if
 * the interactor cannot do without one, what the reference prints when it simply reads the input.
 */
export function dialogueAnswers({ tests }: Problem, solution: Solution, reference: Program) {
  const { judge, rules } = solution;
  const { checking } = rules;
  if (checking.kind !== "interactor" || checking.passes) return undefined;
  const [empty, asReference] = [Buffer.alloc(0), { ...solution, program: reference }];
  const passes = async (played: Solution, input: Buffer, answer: Data): Promise<boolean> =>
    (await tryAgainst(played, input, answer).catch(asValue)).kind === "passed";
  const printed = (input: Buffer): Promise<Answer> => {
    const plain = { ...rules, checking: { kind: "compare", rules: compareRulesOf(checking) } } as const;
    return answerWith({ judge, rules: plain, program: reference, test: { input, ...PLAIN_TEST } });
  };

  let needsPrinted = false;
  return async (input: Buffer): Promise<Answer> => {
    const stored = tests.find(
      (test) => test.input.size === input.length && readAll(test.input).equals(input),
    );
    if (stored?.answer) return { kind: "answer", answer: stored.answer, cpuMs: null };
    if (needsPrinted) return printed(input);
    const first = await written(checking, asReference, input).catch(asValue);
    if (first.kind === "answer") return first;
    const given = await printed(input);
    if (given.kind === "answer" && sizeOf(given.answer) > 0)
      needsPrinted ||=
        first.kind === "error" ||
        (await passes(asReference, input, given.answer)) ||
        ((await passes(solution, input, given.answer)) && !(await passes(solution, input, empty)));
    if (needsPrinted) return given;
    if (first.kind === "error") throw first.error;
    return first;
  };
}

/** Where no checker judges a testlib interactor's output file, a solution's answer in a vote is that file. */
export function ownAnswers(solution: Solution) {
  const { checking } = solution.rules;
  if (checking.kind !== "interactor" || checking.passes || checking.checker || checking.style !== "testlib")
    return undefined;
  return (input: Buffer) => written(checking, solution, input);
}

/**
 * Whether two dialogues fail to agree only in the interactor's output file, and it said other things in each. The
 * file may then hold a count or a log of the queries, and only a checker can tell whether it is wrong.
 */
export async function needsChecker(
  solution: Solution,
  other: Program,
  failure: FailingInput,
): Promise<boolean> {
  const { input, answer, outcome } = failure;
  if (!("channel" in outcome) || outcome.channel !== "dialogue") return false;
  const test = { ...solution.maker.on(input), answer };
  const saidTo = async (program: Program) =>
    (await recordDialogue({ ...solution, program, test }))?.match(/^<.*/gm)?.join("\n");
  return (await saidTo(solution.program)) !== (await saidTo(other));
}

async function written(checking: ByProgram, solution: Solution, input: Buffer): Promise<Answer> {
  const { judge, rules, program, maker } = solution;
  const { run, answer } = await despiteLoad(program, { limits: rules.limits }, (how) =>
    writtenInDialogue(checking, { judge, rules, program, test: maker.on(input) }, how),
  );
  return "verdict" in answer ? { kind: "failed", ...answer } : { kind: "answer", answer, cpuMs: run.cpuMs };
}

function asValue(error: unknown): { kind: "error"; error: JudgeError } {
  if (error instanceof JudgeError) return { kind: "error", error };
  throw error;
}
