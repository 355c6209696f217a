// The usual grader: standard input against standard output.
import { rmSync } from "node:fs";
import { readPart } from "../../store/data.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf } from "../execute.js";
import { checkStdout } from "./check-stdout.js";
import { type Grader, KEPT_OUTPUT_BYTES } from "./grader.js";

/** The program reads the test's input, and its output is checked once it has ended. */
export const batch: Grader = {
  answerIsOutput: true,
  readsKeyboard: true,
  runsWarm: true,
  batchInput: (_judge, _program, test) => invocationOf(test).stdin,
  async grade(judge, rules, program, test, how) {
    const run = await execute(judge, program, invocationOf(test), {
      ...how,
      spoolTo: judge.store.scratchPath(),
    });
    try {
      const badEnd = describeEnd(run, program, rules.limits);
      const checked = badEnd ? { decision: badEnd } : await checkStdout(judge, rules, program, test, run);
      return { run: { ...run, stdout: readPart(run.stdout, 0, KEPT_OUTPUT_BYTES) }, ...checked };
    } finally {
      if (!Buffer.isBuffer(run.stdout)) rmSync(run.stdout.path, { force: true });
    }
  },
  async answer(judge, rules, reference, test, how) {
    const run = await execute(judge, reference, invocationOf(test), how);
    return { run, answer: describeEnd(run, reference, rules.limits) ?? run.stdout };
  },
};
