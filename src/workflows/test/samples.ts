// Makes a problem of the samples that lie beside a solution.
import { dirname, join, parse, resolve } from "node:path";
import { UsageError } from "../../errors.js";
import { hasAnswers } from "../../judge/graders/graders.js";
import type { Judge } from "../../judge/judge.js";
import type { Problem, StoredTest } from "../../problem/problem.js";
import type { Watching } from "../own-solution.js";
import { findSamples } from "../samples.js";

/** The problem that the settings alone describe, with the samples beside the solution as its only tests. */
export function withSamplesBeside(
  judge: Judge,
  problem: Problem,
  solution: string,
  { watch }: Watching,
): Problem {
  const { name } = parse(resolve(solution));
  const { tests: found, cph, files } = findSamples(judge, problem, solution);
  watch?.(join(dirname(solution), ".cph"));
  watch?.(solution, () => files().flatMap(({ input, answer }) => [input.path, answer?.path ?? []].flat()));
  if (found.length === 0) {
    throw new UsageError(
      `${solution}: has no samples beside it; save one as ${name}_1.in and ${name}_1.ans, or as test/1.in and test/1.out, or name a problem's folder first`,
    );
  }
  if (cph?.interactive && problem.checking.kind !== "interactor")
    throw new UsageError(`${cph.path}: the problem is interactive; name its interactor with --interactor`);

  const reference = found.some(({ answer }) => !answer) ? problem.reference : null;
  const asSample = (test: StoredTest): StoredTest =>
    test.answer || reference || !hasAnswers(problem.checking)
      ? { ...test, sample: true }
      : { ...test, sample: true, answer: judge.store.put(Buffer.alloc(0)), expected: { kind: "clean-end" } };
  const { timeLimit, memoryLimit } = problem.settings;
  return {
    ...problem,
    ...{ name, reference, spec: null, generators: [], scoring: "tests" },
    timeLimitMs: (timeLimit === undefined && cph?.timeLimit) || problem.timeLimitMs,
    memoryLimitMiB: Math.ceil((memoryLimit === undefined && cph?.memoryLimit) || problem.memoryLimitMiB),
    tests: found.map(asSample),
  };
}
