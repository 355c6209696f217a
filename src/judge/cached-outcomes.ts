// One submission's outcome on each test, from the cache or from a new run.
import { cached } from "../cached.js";
import { type Given, testKey } from "../problem/test.js";
import type { Build, Program } from "../program/program.js";

import type { Source } from "../program/source.js";
import { codeKey } from "../store/code-key.js";
import { type Hash, keyOf } from "../store/data.js";
import { attempt, sharedStarts } from "./attempt.js";
import { buildSubmission, targetKey } from "./build.js";
import { judgingKey } from "./checking.js";
import type { Judge } from "./judge.js";
import type { Outcome } from "./judgement.js";
import { CLOSE_FROM } from "./reruns/timing.js";
import type { SharedStart } from "./shared-start/shared-start.js";
import type { Rules, Test } from "./types.js";

interface CachedOutcome {
  outcome: Outcome;
  /** The problem's time limit that it ran under. */
  timeMs: number;
  /** What the language multiplies that limit by. */
  timeFactor: number;
  /** It passed in a batch, so its time leaves out the program's start. */
  batched?: true;
}

type OutcomesByTest = Record<Hash, CachedOutcome>;

export class CompileError extends Error {
  constructor(readonly build: Extract<Build, { kind: "compile-error" }>) {
    super(build.summary);
  }
}

export const NOT_RUN = { wallMs: 0, cpuMs: null, memoryKiB: null, borderline: false };

const SAVE_EVERY_MS = 1000;

/**
 * One submission's outcomes under one set of rules. They share a cache record, which is saved as it grows, so
 * that a regrade or a resumed run repeats none. The submission is built only when a test has to run.
 */
export class CachedOutcomes {
  readonly #byTest: OutcomesByTest;
  readonly #builds = new Map<Hash, Promise<Build>>();
  readonly #starts = new Map<Program, SharedStart[]>();
  readonly #expected = new Map<Hash, Test[]>();
  #savedAt = performance.now();
  #unsaved = false;

  static async open(judge: Judge, rules: Rules, source: Source): Promise<CachedOutcomes> {
    const key = keyOf("outcomes", codeKey(), await judgingKey(judge, rules, source));
    return new CachedOutcomes(judge, rules, source, key);
  }

  private constructor(
    private readonly judge: Judge,
    private readonly rules: Rules,
    private readonly source: Source,
    private readonly key: Hash,
  ) {
    this.#byTest = judge.store.recall<OutcomesByTest>(key) ?? {};
  }

  /** These tests are likely to be asked for, in this order, so several may run in one process. */
  expect(tests: readonly Test[]): void {
    const unknown = tests.filter((test) => !this.known(test));
    for (const test of unknown) cached(this.#expected, this.#keyFor(test.given), (): Test[] => []).push(test);
  }

  /** For those who go by `neededMs`: each test will have had a process of its own. */
  forgetBatches(): this {
    for (const [key, { batched }] of Object.entries(this.#byTest)) if (batched) delete this.#byTest[key];
    return this;
  }

  /** Throws CompileError or JudgeError. */
  async outcomeOn(test: Test): Promise<Outcome> {
    const known = this.known(test);
    if (known) return known;

    const build = await this.#buildFor(test.given);
    if (build.kind === "compile-error") {
      // Where the submission builds without the test's own code, the message may quote that test.
      const alone = test.given.kind === "calls" ? await this.#buildFor({ ...test.given, steps: [] }) : build;
      if (alone.kind === "compile-error") throw new CompileError(alone);
      return notCompiled(build, true);
    }
    const { program } = build;
    const starts = cached(this.#starts, program, () =>
      sharedStarts(this.#expected.get(this.#keyFor(test.given))),
    );
    const { batched, ...outcome } = await attempt(this.judge, this.rules, program, test, { starts });

    const { timeMs } = this.rules.limits;
    const timeFactor =
      test.given.kind === "command" ? 1 : program.request(this.rules.limits).limits.cpuMs / timeMs;
    this.#byTest[testKey(test)] = { outcome, timeMs, timeFactor, batched };
    this.#unsaved = true;
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
    return outcome;
  }

  #buildFor(given: Given): Promise<Build> {
    return cached(this.#builds, this.#keyFor(given), () =>
      buildSubmission(this.judge, this.rules, this.source, given),
    );
  }

  #keyFor(given: Given): Hash {
    return targetKey(this.judge, this.source, given);
  }

  known(test: Test): Outcome | undefined {
    const known = this.#byTest[testKey(test)];
    return known && holdsUnder(known, this.rules.limits.timeMs) ? known.outcome : undefined;
  }

  /** The least time limit that its run on this test fits in; 0 if it has not run. */
  neededMs(test: Test): number {
    const known = this.#byTest[testKey(test)];
    // A test command has its own limit.
    return known && test.given.kind !== "command"
      ? (known.outcome.cpuMs ?? known.outcome.wallMs) / known.timeFactor
      : 0;
  }

  /** The time limit that its language gets; the problem's own until something has run. */
  timeLimitMs(): number {
    return Math.round(this.rules.limits.timeMs * (Object.values(this.#byTest)[0]?.timeFactor ?? 1));
  }

  save(): void {
    if (!this.#unsaved) return;
    this.judge.store.remember(this.key, this.#byTest);
    this.#unsaved = false;
    this.#savedAt = performance.now();
  }
}

/** The outcome of one test whose build failed, where others can still run. */
export function notCompiled({ summary, output }: CompileError["build"], withTest: boolean): Outcome {
  const evidence = { stderr: output, output: "", difference: null };
  return { verdict: "CE", cause: "build", said: summary, withTest, ...evidence, ...NOT_RUN };
}

/** A run that ended well inside another time limit would have ended the same way under it. */
function holdsUnder({ outcome, timeMs, timeFactor, batched }: CachedOutcome, limitMs: number): boolean {
  if (timeMs === limitMs) return true;
  if (batched) return limitMs > timeMs;
  if (outcome.verdict === "TLE" || outcome.borderline) return false;
  // The wall limit is at least twice the time limit.
  return Math.max(outcome.cpuMs ?? outcome.wallMs, outcome.wallMs / 2) < limitMs * timeFactor * CLOSE_FROM;
}
