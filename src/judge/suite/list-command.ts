// Runs a test command on the reference. That fixes its tests and its limits.

import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import type { TestCommand } from "../../problem/test.js";
import type { ListCommand } from "../../problem/written/commands.js";
import { sourceKey } from "../../program/source.js";
import { starterKey } from "../../program/starter/starter.js";
import { describeEnd } from "../ending.js";
import { outputOf } from "../graders/command/command.js";
import { commandProgram, toolsOf } from "../graders/command/program.js";
import type { Judge } from "../judge.js";

const LIMITS = { timeMs: 900_000, memoryMiB: 8192, outputBytes: 64 * 2 ** 20 };
const MOST_TESTS = 5000;
/** A hand-in gets this many times the reference's time, and a step more, in whole steps. */
const TIME = { factor: 5, stepMs: 10_000 };
const MEMORY = { factor: 2, stepMiB: 2048 };

export function commandLister(open: () => Promise<Judge>): ListCommand {
  return async (stated, reference, starter) => {
    const judge = await open();
    const { mechanism } = judge.sandbox.isolation;
    const name = [
      "command",
      stated,
      sourceKey(reference),
      starterKey(starter),
      (await toolsOf(judge)).key,
      mechanism,
    ];
    return judge.store.memo(name, async () => {
      const { runCommand } = await import("../graders/command/run-command.js");
      const draft: TestCommand = { ...stated, tests: [], limits: { timeMs: 0, memoryMiB: 0 } };
      const rules = { starter, limits: LIMITS };
      const program = await commandProgram(judge, rules, reference, draft);
      const { run, results, unreadable } = await runCommand(judge, rules, program, draft);
      const refuse = (what: string, detail = outputOf(run)): never => {
        throw new UsageError(
          `${reference.path}: with the reference, "${stated.run.trim()}" ${what}\n${detail}`.trim(),
        );
      };
      const failed = results.tests.find(({ status }) => status === "failed");
      if (failed)
        refuse(
          `fails the test ${failed.name}. Fix the one that is wrong, or have the command leave that test out`,
          failed.message,
        );
      const badEnd = describeEnd({ ...run, stderr: Buffer.alloc(0) }, program, LIMITS);
      if (badEnd)
        refuse(
          `${reasonOf(badEnd)}. It has no network, and sees only the starter, its entry's files and the system's programs`,
        );
      if (unreadable) refuse(`leaves results that ${unreadable}`, "");
      const ran = results.tests.filter(({ status }) => status === "passed");
      if (results.tests.length > 0 && ran.length === 0)
        refuse("skips every test. Name versions that run under files", "");
      if (stated.results !== undefined && ran.length === 0) {
        const place = stated.results === "-" ? "its standard output" : stated.results;
        refuse(
          `reports no test in ${place}. Have it write JUnit XML, TAP or Gradescope's results.json there`,
        );
      }
      if (ran.length > MOST_TESTS)
        refuse(`reports over ${MOST_TESTS} tests. Divide them among several entries`, "");

      const isScored = ran.some(({ score, maxScore }) => (maxScore ?? score) !== undefined);
      const tests = ran.map(({ name, score, maxScore, isHidden }) => ({
        name,
        ...(isScored && { weight: Math.max(0, maxScore ?? score ?? 0) }),
        ...(isHidden && { isHidden }),
      }));
      const neededMs = Math.max(run.cpuMs ?? run.wallMs, run.wallMs / 4);
      const limits = {
        timeMs: (Math.ceil((neededMs * TIME.factor) / TIME.stepMs) + 1) * TIME.stepMs,
        memoryMiB:
          Math.max(1, Math.ceil(((run.memoryKiB ?? 0) * MEMORY.factor) / 1024 / MEMORY.stepMiB)) *
          MEMORY.stepMiB,
      };
      return {
        command: {
          ...stated,
          format: results.format,
          limits,
          tests: tests.length > 0 ? tests : [{ name: "exit code" }],
        },
        skipped: results.tests.flatMap(({ name, status }) => (status === "skipped" ? name : [])),
      };
    });
  };
}
