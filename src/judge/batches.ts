// Runs several small tests in one process, for a language that is slow to start.

import { startOf } from "../problem/test.js";
import { decodeBatch, encodeBatch } from "../program/batch.js";
import type { Program } from "../program/program.js";
import type { Run } from "../sandbox/run.js";
import { readAll, sizeOf } from "../store/data.js";
import { graderFor } from "./graders/graders.js";
import type { Judge } from "./judge.js";
import { wayOf } from "./one-try.js";
import type { Rules, Test } from "./types.js";
import { isWellInside, leaveToFreshRun } from "./warm.js";

/** A batch is stopped while it is still well inside the time limit, so that the tests it has finished count. */
const STOP_AT = 0.45;
/** Beside more work than this, a start costs little. A stack overflow takes more than this memory, or than half. */
const MOST = { cpuMs: 1000, memoryMiB: 256, outputBytes: 4 * 2 ** 20, inputBytes: 64 * 1024, tests: 100 };
const FEWEST_TESTS = 3;

/**
 * Runs a submission's small tests several to a process, where its language can. The whole batch, as the sandbox
 * measures it, must be well inside the limits of one test. A fresh run confirms each failure.
 */
export class Batches {
  readonly #judge: Judge;
  readonly #rules: Rules;
  readonly #buildOf: (test: Test) => string;
  readonly #runs = new Map<Test, Promise<Run | undefined>>();
  #tests: readonly Test[];

  /** `tests` may be asked for, in that order. Those with the same `buildOf` are run by the same program. */
  constructor(judge: Judge, rules: Rules, tests: readonly Test[], buildOf: (test: Test) => string) {
    this.#judge = judge;
    this.#rules = rules;
    this.#buildOf = buildOf;
    // With no isolation, nothing measures a run.
    this.#tests = judge.sandbox.allowsWarm && judge.sandbox.isolation.level !== "none" ? tests : [];
  }

  /** The test's run, if a batch makes it. */
  async runOn(program: Program, test: Test): Promise<Run | undefined> {
    const { typed, fresh } = wayOf(program);
    if (!program.hasBatches?.(this.#rules.limits) || program.namedFiles || typed || fresh) return undefined;
    if (!this.#runs.has(test)) this.#start(program, test);
    return this.#runs.get(test);
  }

  #start(program: Program, first: Test): void {
    const from = this.#tests.indexOf(first);
    if (from < 0 || !this.#inputOf(program, first)) return;
    const build = this.#buildOf(first);
    const batch = this.#tests.slice(from, from + MOST.tests).flatMap((test) => {
      const input = !this.#runs.has(test) && this.#buildOf(test) === build && this.#inputOf(program, test);
      return input ? { test, input } : [];
    });
    if (batch.length < FEWEST_TESTS) return;
    const inputs = batch.map(({ input }) => input);
    const running = this.#run(program, inputs)
      .catch(leaveToFreshRun)
      .then((runs) => {
        const done = runs?.length ?? 0;
        // The test that stopped it runs fresh. Those after it get another batch, if this one saved time.
        for (const { test } of batch.slice(done + 1)) this.#runs.delete(test);
        if (done < FEWEST_TESTS) this.#tests = [];
        return runs;
      });
    for (const [at, { test }] of batch.entries()) {
      const run = running.then((runs) => runs?.[at]);
      // One that is never asked for may fail unseen.
      run.catch(() => {});
      this.#runs.set(test, run);
    }
  }

  /** Null for a test that gives the program more than a small input. With no answer, even a pass is shown. */
  #inputOf(program: Program, test: Test): Buffer | null {
    if (test.input.size > MOST.inputBytes || test.expected.kind === "clean-end") return null;
    const { args, files, stdin } = startOf(test.given);
    if (args.length > 0 || Object.keys(files).length > 0 || stdin !== undefined) return null;
    const data = graderFor(this.#rules.checking, test).batchInput?.(this.#judge, program, test);
    return data && sizeOf(data) <= MOST.inputBytes ? readAll(data) : null;
  }

  async #run(program: Program, inputs: Buffer[]): Promise<Run[] | null> {
    const request = await program.batchRequest?.(this.#rules.limits);
    if (!request) return null;
    const allowed = request.limits;
    const run = await this.#judge.sandbox.run({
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
}
