// Infers a time limit from the accepted submissions, where the problem states none.
import { globMatcher } from "../../problem/kattis/glob.js";
import { testKey } from "../../problem/test.js";
import type { NamedSource } from "../../program/source.js";
import { seconds } from "../../text.js";
import { CachedOutcomes, CompileError } from "../cached-outcomes.js";
import { judgingKey } from "../checking.js";
import { mapConcurrently } from "../concurrency.js";
import type { Judge } from "../judge.js";
import type { Rules, Test } from "../types.js";
import { note, type Preparing } from "./preparing.js";

/** A program, and the tests on which it may not time out. */
interface Timed {
  source: NamedSource;
  tests: Test[];
}

/** Where nothing states a limit and there is no program to measure. */
const DEFAULT_TIME_MS = 2000;

/**
 * The time limit by the package's rule, from the slowest run that may not time out. It is kept for as long as those
 * programs and the tests stay the same, since measuring again could move it, and verdicts with it.
 */
export async function inferTimeLimit(preparing: Preparing, rules: Rules, tests: Test[]): Promise<number> {
  const { judge, problem, onProgress } = preparing;
  const labelled = problem.submissions.flatMap(({ source, boundsTimeLimit, timedOn = [] }): Timed[] => {
    const scopes = timedOn.map((glob) => globMatcher(glob));
    const own = tests.filter(
      ({ name }) => boundsTimeLimit === "lower" || scopes.some((inScope) => inScope(name)),
    );
    return source && own.length > 0 ? [{ source, tests: own }] : [];
  });
  if (labelled.length === 0 && problem.reference) labelled.push({ source: problem.reference, tests });
  const sources: Timed[] = [];
  for (const timed of labelled) if (await judge.builder.toolchain(timed.source.language)) sources.push(timed);
  const everyTest = problem.format === "2025-09";
  const programs = await Promise.all(
    sources.map(async ({ source, tests }) => [await judgingKey(judge, rules, source), tests.map(testKey)]),
  );
  const slowestMs = await judge.store.memo(["slowest", programs, everyTest], async () => {
    let done = 0;
    const times = await mapConcurrently(judge, sources, async (timed) => {
      const time = await slowestRun(judge, rules, timed, everyTest);
      onProgress({ kind: "step", stage: "Timing accepted submissions", done: ++done, total: sources.length });
      return time ?? [];
    });
    return times.flat().length > 0 ? Math.max(...times.flat()) : null;
  });

  const { acceptedFactor, resolutionMs } = problem.timeLimitRule;
  const steps = Math.max(1, Math.ceil(((slowestMs ?? 0) * acceptedFactor) / resolutionMs));
  const limitMs = slowestMs === null ? DEFAULT_TIME_MS : steps * resolutionMs;
  const basis =
    slowestMs === null
      ? "no accepted submission could be timed"
      : `the slowest accepted run takes ${seconds(slowestMs)}`;
  const message = `No time limit is stated and ${basis}, so it is ${seconds(limitMs)}; time-limit in verdict.yaml sets another`;
  note(preparing, message);
  return limitMs;
}

/** Up to its first failure, unless `everyTest`. Null for a submission that never ends or compiles: it says nothing about the limit. */
async function slowestRun(judge: Judge, rules: Rules, { source, tests }: Timed, everyTest: boolean) {
  const outcomes = (await CachedOutcomes.open(judge, rules, source)).forgetBatches();
  try {
    for (const test of tests) {
      const { verdict, wallMs } = await outcomes.outcomeOn(test);
      // An interactor may reject a program that then never ends.
      if (verdict === "TLE" || (verdict !== "AC" && wallMs > rules.limits.timeMs)) return null;
      if (verdict !== "AC" && !everyTest) break;
    }
    return tests.reduce((slowest, test) => Math.max(slowest, outcomes.neededMs(test)), 0);
  } catch (error) {
    if (error instanceof CompileError) return null;
    throw error;
  } finally {
    outcomes.save();
  }
}
