// Runs several small tests in one process, for a language that is slow to start.

import { ignoreJudgeError } from "../../errors.js";
import { startOf } from "../../problem/test.js";
import { decodeBatch, encodeBatch } from "../../program/batch.js";
import type { Run } from "../../sandbox/run.js";
import { readAll, sizeOf } from "../../store/data.js";
import type { Case } from "../checking.js";
import type { Graded } from "../graders/grader.js";
import { graderFor } from "../graders/graders.js";
import { grade, type Trial } from "../reruns/trial.js";
import { isWellInside, SharedProcess, type SharedStart } from "./shared-start.js";

/** A batch is stopped while it is still well inside the time limit, so that the tests it has finished count. */
const STOP_AT = 0.45;
/** Beside more work than this, a start costs little. A stack overflow takes more than this memory, or than half. */
const MOST = { cpuMs: 1000, memoryMiB: 256, outputBytes: 4 * 2 ** 20, inputBytes: 64 * 1024, tests: 100 };
const FEWEST_TESTS = 3;

/** The whole batch, as the sandbox measures it, must be well inside the limits of one test. */
export class Batches implements SharedStart {
  readonly runsOnce = true;
  readonly omitsStart = true;
  /** Null for a test that gets a process of its own. */
  readonly #runs = new SharedProcess<Case, Run | null>();

  /** These tests of one program may be asked for, in this order. */
  constructor(private expected: readonly Case[]) {}

  async grade(trial: Trial): Promise<Graded | null | undefined> {
    const { judge, rules, program, test } = trial;
    const { limits } = rules;
    // With no isolation, nothing measures a run.
    if (!judge.sandbox.allowsWarm || judge.sandbox.isolation.level === "none") return null;
    if (!program.hasBatches?.(limits) || program.namedFiles || !inputOf(trial, test)) return null;
    const made = await this.#runs.partOf(test, () => this.#runFrom(trial));
    return made && grade(trial, { limits, made }).catch(ignoreJudgeError);
  }

  async #runFrom(trial: Trial): Promise<[Case, Run | null][]> {
    const from = this.expected.indexOf(trial.test);
    const batch = (from < 0 ? [] : this.expected.slice(from, from + MOST.tests)).flatMap((test) => {
      const input = !this.#runs.has(test) && inputOf(trial, test);
      return input ? { test, input } : [];
    });
    if (batch.length < FEWEST_TESTS) return [[trial.test, null]];
    const inputs = batch.map(({ input }) => input);
    const runs = (await runBatch(trial, inputs).catch(ignoreJudgeError)) ?? [];
    // The test that stopped it runs fresh. Those after it get another batch, if this one saved time.
    if (runs.length < FEWEST_TESTS) this.expected = [];
    return batch.slice(0, runs.length + 1).map(({ test }, at) => [test, runs[at] ?? null]);
  }
}

/** Null for a test that gives the program more than a small input. With no answer, even a pass is shown. */
function inputOf({ judge, rules, program }: Trial, test: Case): Buffer | null {
  if (sizeOf(test.input) > MOST.inputBytes || test.expected.kind === "clean-end") return null;
  const { args, files, stdin } = startOf(test.given);
  if (args.length > 0 || Object.keys(files).length > 0 || stdin !== undefined) return null;
  const data = graderFor(rules.checking, test).batchInput?.({ judge, rules, program, test });
  return data && sizeOf(data) <= MOST.inputBytes ? readAll(data) : null;
}

async function runBatch({ judge, rules, program }: Trial, inputs: Buffer[]): Promise<Run[] | null> {
  const request = await program.batchRequest?.(rules.limits);
  if (!request) return null;
  const allowed = request.limits;
  const run = await judge.sandbox.run({
    ...request,
    stdin: encodeBatch(inputs),
    limits: {
      cpuMs: Math.min(Math.ceil(allowed.cpuMs * STOP_AT), MOST.cpuMs),
      wallMs: allowed.wallMs,
      memoryMiB: Math.min(allowed.memoryMiB, MOST.memoryMiB),
      outputBytes: Math.min(allowed.outputBytes, MOST.outputBytes),
    },
  });
  const hasStopped = run.end.kind === "cpu" || (run.end.kind === "exit" && run.end.code === 0);
  // Such a program cannot sleep, so its wall time beyond its CPU time says only how busy the machine is.
  const wallMs = Math.min(run.wallMs, run.cpuMs ?? Infinity);
  if (!hasStopped || !isWellInside({ ...run, wallMs }, allowed)) return null;
  return decodeBatch(readAll(run.stdout)).map((result) => ({
    ...run,
    ...result,
    end: { kind: "exit", code: 0 },
    cpuMs: (run.cpuMs ?? 0) * Math.min(1, result.wallMs / run.wallMs),
    stderr: Buffer.alloc(0),
  }));
}
