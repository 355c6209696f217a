// A notebook's cells may take seconds, so they run once, and each test's calls are made in a fork of that process.
//
// Arguments:       the CPU and wall time that loading and one test may take together.
// Standard input:  a JSON list of a mark, and then each test's own standard input.
// Standard output: a reply for each of the first tests. The harness stops where a fork would differ from a fresh run.

import { z } from "zod";
import { ignoreJudgeError } from "../../errors.js";
import type { ExpectedCalls } from "../../problem/expected.js";
import { channelsIn } from "../../problem/expected.js";
import { startOf } from "../../problem/test.js";
import { MARK, repliesIn } from "../../program/replies.js";
import type { Run } from "../../sandbox/run.js";
import { keyOf, readAll } from "../../store/data.js";
import type { Case } from "../checking.js";
import { invocationOf, requestFor } from "../execute.js";
import type { Graded } from "../graders/grader.js";
import { CLOSE_FROM, CLOSE_UNTIL } from "../reruns/timing.js";
import { grade, type Trial } from "../reruns/trial.js";
import type { Test } from "../types.js";
import { SharedProcess, type SharedStart } from "./shared-start.js";

const MOST_TESTS = 100;
const NOTHING = Buffer.alloc(0);
const time = z.number().min(0);
const bytes = z.string().transform((text) => Buffer.from(text, "latin1"));
/** It `end`ed with an exit code, out of CPU time, or in a way that only a fresh run can judge. */
const REPLY = z.object({
  end: z.union([z.int(), z.enum(["cpu", "unclear"])]),
  loadingMs: time,
  cpuMs: time,
  wallMs: time,
  stdout: bytes,
  stderr: bytes,
});

export class Forks implements SharedStart {
  readonly runsOnce = true;
  /** Null for a test that gets a process of its own. */
  readonly #runs = new SharedProcess<Case, Run | null>();
  #failures = 0;

  /** These tests of one program may be asked for, in this order. */
  constructor(private expected: readonly Test[]) {}

  /** A fresh run confirms the first failure. If that passes, the program gets no more forks. */
  get isFinal(): boolean {
    return this.#failures > 1;
  }

  async grade(trial: Trial): Promise<Graded | null | undefined> {
    const { judge, rules, program, test } = trial;
    const { limits } = rules;
    if (!judge.sandbox.allowsWarm || !program.forksAfterLoading?.(limits)) return null;
    const own = this.expected.find((each) => each === test);
    const made = own && canFork(own) && (await this.#runs.partOf(test, () => this.#runFrom(trial, own)));
    const isClose = (run: Run) => (run.cpuMs ?? 0) >= program.request(limits).limits.cpuMs * CLOSE_FROM;
    if (!made || (made.end.kind !== "cpu" && isClose(made))) return null;
    const graded = await grade(trial, { limits, made }).catch(ignoreJudgeError);
    if (graded?.decision.verdict !== "AC") this.#failures++;
    return graded;
  }

  async #runFrom(trial: Trial, first: Test): Promise<[Case, Run | null][]> {
    // A fork can read the others' calls, so a test whose output a student sees never goes with a secret one.
    const kindOf = ({ origin, show, given }: Test) => keyOf(origin, show ?? false, startOf(given).files);
    const kind = kindOf(first);
    const tests = this.expected
      .slice(this.expected.indexOf(first))
      .filter((test) => !this.#runs.has(test) && canFork(test) && kindOf(test) === kind)
      .slice(0, MOST_TESTS);
    if (tests.length === 1) return [[first, null]];
    const runs = (await runForks(trial, tests).catch(ignoreJudgeError)) ?? [];
    if (runs.length === 0) this.expected = [];
    return runs.length === 0 ? [[first, null]] : runs.map((run, at) => [tests[at] as Test, run]);
  }
}

/** Loading may read a test's input, and a fork's files are not collected. */
function canFork({ given, expected, answer }: Test): boolean {
  if (given.kind !== "calls" || given.stdin !== undefined || expected.kind !== "channels") return false;
  return Object.keys(channelsIn<ExpectedCalls>(answer).writes ?? {}).length === 0;
}

async function runForks(trial: Trial, tests: Test[]): Promise<(Run | null)[]> {
  const { judge, rules, program, grader, test } = trial;
  const allowed = program.request(rules.limits).limits;
  const [cpuMs, wallMs] = [Math.ceil(allowed.cpuMs * CLOSE_UNTIL), allowed.wallMs];
  const inputs = tests.map((each) =>
    String(readAll(grader.batchInput?.({ ...trial, test: each }) ?? NOTHING)),
  );
  const given = {
    ...invocationOf(test),
    args: [String(cpuMs), String(wallMs)],
    stdin: Buffer.from(JSON.stringify([MARK, ...inputs])),
  };
  const turns = tests.length + 1;
  const how = { limits: rules.limits, cpuMs: cpuMs * turns, wallMs: wallMs * turns };
  const run = await judge.sandbox.run(requestFor(program, given, how));
  const replies = [...repliesIn(readAll(run.stdout))]
    .flatMap(({ json }) => REPLY.safeParse(json).data ?? [])
    .slice(0, tests.length);
  if (replies.length === 0 && run.end.kind === "signal" && run.end.signal === "SIGPROF")
    return tests.map(() => ({ ...run, end: { kind: "cpu" }, stdout: NOTHING }));

  // The submission could change the harness's figures, so time that none of them accounts for counts as loading.
  const reportedMs = replies.reduce((sum, reply) => sum + reply.cpuMs, 0);
  const restMs = replies.length === tests.length ? (run.cpuMs ?? 0) - reportedMs : 0;
  return replies.map(({ end, loadingMs, cpuMs, wallMs, stdout, stderr }) => {
    if (end === "unclear") return null;
    return {
      end: end === "cpu" ? { kind: end } : { kind: "exit", code: end },
      cpuMs: Math.round(Math.max(loadingMs, restMs) + cpuMs),
      wallMs: Math.round(loadingMs + wallMs),
      memoryKiB: run.end.kind === "memory" ? null : run.memoryKiB,
      ...{ starved: false, stdout, stderr },
    };
  });
}
