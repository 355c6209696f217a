// The grader for multi-pass problems, where one test runs the program several times.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type CheckerCase, runChecker } from "../../check/checker.js";
import { writtenFile } from "../../check/checker-result.js";
import { JudgeError } from "../../errors.js";
import type { Program } from "../../program/program.js";
import type { Run } from "../../sandbox/run.js";
import { buildChecker, type Case } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf, type RunOptions } from "../execute.js";
import type { Judge } from "../judge.js";
import type { Rules } from "../types.js";
import type { Graded, Grader } from "./grader.js";
import { interact } from "./interactive.js";

/** The program runs again for as long as the output validator leaves it another input. Each run has the whole limits. */
export const multiPass: Grader = {
  async grade(judge, rules, program, test, how) {
    const { checking } = rules;
    if (checking.kind === "compare") throw new Error("a multi-pass test has no output validator");
    const failure = (what: string) => new JudgeError(`the ${checking.kind} ${checking.source.path} ${what}`);
    const home = judge.store.scratchPath();
    mkdirSync(home);
    try {
      let { input } = test;
      const runs: Run[] = [];
      for (let pass = 1; pass <= (checking.passes ?? 1); pass++) {
        const feedback = { from: join(home, `${pass - 1}`), to: join(home, `${pass}`) };
        const play = checking.kind === "interactor" ? interact : runAndCheck;
        const { run, decision } = await play(judge, rules, program, { ...test, input, feedback }, how);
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
  },
  answer: null,
};

async function runAndCheck(
  judge: Judge,
  { checking, limits }: Rules,
  program: Program,
  test: Case & Pick<CheckerCase, "feedback">,
  how: RunOptions,
): Promise<Graded> {
  const checker = await buildChecker(judge, checking);
  if (!checker) throw new Error("a multi-pass test has no output validator");
  const run = await execute(judge, program, invocationOf(test), how);
  const checked = { ...test, output: run.stdout, args: test.expected.checkerArgs ?? [] };
  const decision =
    describeEnd(run, program, limits) ?? (await runChecker(judge.sandbox, judge.store, checker, checked));
  return { run, decision };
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
