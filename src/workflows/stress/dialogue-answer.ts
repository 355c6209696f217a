// The answer file that an interactor gets in `stress`, where no stored one need exist.
import { JudgeError } from "../../errors.js";
import { type Solution, tryAgainst } from "../../explain/search/try-input.js";
import { compareRulesOf } from "../../judge/checking.js";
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
  const { judge, rules, maker } = solution;
  const { checking } = rules;
  if (checking.kind !== "interactor" || checking.passes) return undefined;
  const [empty, asReference] = [Buffer.alloc(0), { ...solution, program: reference }];
  const passes = async (played: Solution, input: Buffer, answer: Data): Promise<boolean> =>
    (await tryAgainst(played, input, answer).catch(asValue)).kind === "passed";
  const printed = (input: Buffer): Promise<Answer> => {
    const plain = { ...rules, checking: { kind: "compare", rules: compareRulesOf(checking) } } as const;
    return answerWith({ judge, rules: plain, program: reference, test: { input, ...PLAIN_TEST } });
  };
  const played = async (input: Buffer): Promise<Answer> => {
    const play = { judge, rules, program: reference, test: maker.on(input) };
    const { run, answer } = await despiteLoad(reference, { limits: rules.limits }, (how) =>
      writtenInDialogue(checking, play, how),
    );
    return "verdict" in answer ? { kind: "failed", ...answer } : { kind: "answer", answer, cpuMs: run.cpuMs };
  };

  let needsPrinted = false;
  return async (input: Buffer): Promise<Answer> => {
    const stored = tests.find(
      (test) => test.input.size === input.length && readAll(test.input).equals(input),
    );
    if (stored?.answer) return { kind: "answer", answer: stored.answer, cpuMs: null };
    if (needsPrinted) return printed(input);
    const first = await played(input).catch(asValue);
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

function asValue(error: unknown): { kind: "error"; error: JudgeError } {
  if (error instanceof JudgeError) return { kind: "error", error };
  throw error;
}
