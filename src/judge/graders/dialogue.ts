// The grader for a program that talks to the problem's interactor, or to its checker over several passes.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writtenFile } from "../../check/checker-result.js";
import { compareOutputs } from "../../check/compare.js";
import { runInteractor } from "../../check/interactor.js";
import type { Decision } from "../../check/result.js";
import { JudgeError } from "../../errors.js";
import type { Question } from "../../problem/test.js";
import type { Run } from "../../sandbox/run.js";
import { readPart } from "../../store/data.js";
import { type ByProgram, checkerOf, checkOutput, compareRulesOf } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf, type RunOptions, requestFor } from "../execute.js";
import type { Answered, Graded, Grader, Play } from "./grader.js";

/** In testlib's convention, with a checker, a test's answer is what the interactor writes as it talks to the reference. */
export function dialogue(checking: ByProgram): Grader {
  if (checking.passes !== undefined)
    return { grade: (play, how) => inPasses(checking, play, how), answer: null };
  return {
    async grade(play, how) {
      const { run, decision, written } = await onePass(checking, play, how);
      const check = decision.verdict === "AC" ? await checkWritten(checking, play, written) : null;
      return { run, decision: check && (check.verdict !== "AC" || check.score) ? check : decision };
    },
    answer: checking.checker ? (play, how) => writtenInDialogue(checking, play, how) : null,
  };
}

/** What the interactor writes as it talks to the program, with an empty answer. */
export async function writtenInDialogue(
  checking: ByProgram,
  play: Play<Question>,
  how: RunOptions,
): Promise<Answered> {
  const test = { ...play.test, answer: Buffer.alloc(0) };
  const { run, decision, written } = await onePass(checking, { ...play, test }, how);
  return { run, answer: decision.verdict === "AC" ? written : decision };
}

/** `written` is the interactor's output file. */
async function onePass(
  checking: ByProgram,
  { judge, rules: { limits }, program, test }: Play,
  how: RunOptions,
): Promise<Graded & { written: Buffer }> {
  const { stdin, ...started } = invocationOf(test);
  if (checking.kind === "checker") {
    const run = await execute(judge, program, { ...started, stdin }, how);
    const decision =
      describeEnd(run, program, limits) ?? (await checkOutput(judge, checking, test, run.stdout));
    return { run, decision, written: Buffer.alloc(0) };
  }
  const { decidedBy, run, check, written } = await runInteractor(
    judge.sandbox,
    judge.store,
    await checkerOf(judge, checking),
    requestFor(program, started, how),
    { ...test, args: test.expected.checkerArgs ?? [] },
  );
  const badEnd = decidedBy === "rejected" ? null : describeEnd(run, program, limits);
  return { run, written, decision: badEnd ?? check };
}

/** By the checker; with none, by comparing it with the answer. Null where there is nothing to compare. */
async function checkWritten(
  checking: ByProgram,
  { judge, test }: Play,
  output: Buffer,
): Promise<Decision | null> {
  if (checking.checker) {
    const checker = { kind: "checker", style: checking.style, source: checking.checker } as const;
    return checkOutput(judge, checker, { ...test, expected: { kind: test.expected.kind } }, output);
  }
  if ([output, test.answer].some((data) => readPart(data, 0, 4096).toString().trim() === "")) return null;
  const mismatch = compareOutputs(test.answer, output, compareRulesOf(checking));
  const judgeMessage =
    "the interactor's output file was compared with the answer. If it may differ, name both an interactor and a checker in verdict.yaml";
  // The texts that were compared are not the ones that a report shows.
  return mismatch && { ...mismatch, difference: null, channel: "dialogue", judgeMessage };
}

/** The program runs again for as long as the output validator leaves it another input. Each run has the whole limits. */
async function inPasses(checking: ByProgram, play: Play, how: RunOptions): Promise<Graded> {
  const failure = (what: string) => new JudgeError(`the ${checking.kind} ${checking.source.path} ${what}`);
  const home = play.judge.store.scratchPath();
  mkdirSync(home);
  try {
    let { input } = play.test;
    const runs: Run[] = [];
    for (let pass = 1; pass <= (checking.passes ?? 1); pass++) {
      const feedback = { from: join(home, `${pass - 1}`), to: join(home, `${pass}`) };
      const test = { ...play.test, input, feedback };
      const { run, decision } = await onePass(checking, { ...play, test }, how);
      runs.push(run);
      const next = writtenFile(join(feedback.to, "nextpass.in"));
      if (decision.verdict !== "AC") {
        if (next && decision.cause === "rejected")
          throw failure("wrote nextpass.in, but rejected the output");
        return { run: withMostUsed(runs), decision: { ...decision, pass } };
      }
      if (!next) return { run: withMostUsed(runs), decision };
      rmSync(join(feedback.to, "nextpass.in"));
      input = next;
    }
    throw failure(`asks for more than ${checking.passes} passes; raise limits.validation_passes`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** The last run, with the most time and memory that any of them used. */
function withMostUsed(runs: Run[]): Run {
  const last = runs.at(-1) as Run;
  const most = (key: "wallMs" | "cpuMs" | "memoryKiB") => Math.max(...runs.map((run) => run[key] ?? 0));
  return {
    ...last,
    wallMs: most("wallMs"),
    cpuMs: last.cpuMs === null ? null : most("cpuMs"),
    memoryKiB: last.memoryKiB === null ? null : most("memoryKiB"),
  };
}
