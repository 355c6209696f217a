// Judges one submission: build, run on the suite, score.

import { cached } from "../cached.js";
import { reasonOf } from "../check/reason.js";
import { messageOf } from "../errors.js";
import { isRunnersOwn } from "../problem/test.js";
import type { Source } from "../program/source.js";
import { counted } from "../text.js";
import { CachedOutcomes, CompileError, NOT_RUN, notCompiled } from "./cached-outcomes.js";
import { withCodeRules } from "./code-rules.js";
import { distinctFailures } from "./distinct-failures.js";
import { doubtsOn } from "./doubts.js";
import type { Judge } from "./judge.js";
import { scoreSuite, withNoPoints } from "./scoring/score.js";
import type { FailedTest, Judgement, Outcome, Suite, Test, TestResult } from "./types.js";

/**
 * Builds a submission, runs it on the suite and scores it. Whatever goes wrong on our side is a JE.
 * `cores` says how many it may use at the moment.
 */
export async function judgeSubmission(
  judge: Judge,
  suite: Suite,
  source: Source,
  cores = () => judge.sandbox.jobs,
): Promise<Judgement> {
  const results: TestResult[] = [];
  try {
    const outcomes = await CachedOutcomes.open(judge, suite.rules, source);
    outcomes.expect(suite.tests);
    const outcomeOn = withNextTestsStarted(cores, suite.tests, outcomes);
    const failures: FailedTest[] = [];
    const unitTests = new Set(suite.tests.flatMap(({ name, given }) => (isRunnersOwn(given) ? name : [])));
    let compileError: CompileError | undefined;
    try {
      const score = await scoreSuite(suite.root, async (test) => {
        const outcome = await outcomeOn(test).catch((error: unknown) => {
          if (error instanceof CompileError) {
            // A source with no main function cannot be run, and can still be called.
            compileError ??= error;
            return notCompiled(error.build, false);
          }
          results.push({ test, verdict: "JE", ...NOT_RUN });
          throw error;
        });
        const { verdict, wallMs, cpuMs, memoryKiB, borderline } = outcome;
        const said = verdict !== "AC" && unitTests.has(test) && { message: reasonOf(outcome) };
        results.push({ test, verdict, wallMs, cpuMs, memoryKiB, borderline, ...said });
        if (outcome.verdict !== "AC") failures.push({ test, outcome });
        return outcome;
      });
      if (compileError && results.every(({ verdict }) => verdict === "CE")) throw compileError;
      const failure = failures[0] ?? null;
      const judgement = {
        ...score,
        results,
        failures: distinctFailures(suite, failures),
        failure,
        ...doubtsOn(suite, failures),
        compilerOutput: compileError?.build.output ?? null,
        message: summarise(results, failure),
      };
      const timeLimitMs = outcomes.timeLimitMs();
      const ruled = await withCodeRules(judge, suite.rules, source, judgement);
      return timeLimitMs === suite.rules.limits.timeMs ? ruled : { ...ruled, timeLimitMs };
    } finally {
      outcomes.save();
    }
  } catch (error) {
    return error instanceof CompileError
      ? compileFailure(suite, error)
      : judgeFailure(messageOf(error), results);
  }
}

export function judgeFailure(reason: string, results: TestResult[] = []): Judgement {
  const message = `Not judged, through no fault of the submission: ${reason}`;
  return { verdict: "JE", earned: null, groups: [], results, message, compilerOutput: null, failure: null };
}

async function compileFailure(suite: Suite, { build }: CompileError): Promise<Judgement> {
  const { groups } = await scoreSuite(suite.root, async () => ({ verdict: "CE", score: null }));
  const judgement = withNoPoints("CE", groups, `Does not compile: ${build.summary}`);
  return { ...judgement, compileError: build.summary, compilerOutput: build.output };
}

function summarise(results: TestResult[], failure: Judgement["failure"]): string {
  if (failure) return `Test ${failure.test}: ${reasonOf(failure.outcome)}`;
  return results.length === 1 ? "Passed the only test" : `Passed all ${counted(results.length, "test")}`;
}

/**
 * With fewer submissions than cores, the spare cores start on the next tests of the same group. The scoring
 * still asks for them one by one, so the results are those of a serial run.
 */
function withNextTestsStarted(
  cores: () => number,
  tests: Test[],
  outcomes: CachedOutcomes,
): (name: string) => Promise<Outcome> {
  const positions = new Map(tests.map((test, position) => [test.name, position]));
  const started = new Map<Test, Promise<Outcome>>();
  const start = (test: Test): Promise<Outcome> => {
    const outcome = cached(started, test, () => outcomes.outcomeOn(test));
    // One that is never asked for may fail unseen.
    outcome.catch(() => {});
    return outcome;
  };
  return async (name) => {
    const position = positions.get(name) ?? tests.length;
    const [test, ...next] = tests.slice(position, position + cores());
    if (!test) throw new Error(`the suite has no test ${name}`);
    const outcome = start(test);
    if (!outcomes.known(test)) for (const other of next) if (other.group === test.group) start(other);
    return outcome;
  };
}
