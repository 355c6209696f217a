// A reference in C or C++ may answer from memory that it never set. No student can be asked for such an answer.

import { reasonOf } from "../check/reason.js";
import { mapConcurrently } from "../judge/concurrency.js";
import type { Judge } from "../judge/judge.js";
import { answeredByReference } from "../judge/suite/answers.js";
import { referenceOutcomes } from "../judge/suite/reference.js";
import { suiteHash } from "../judge/suite/suite-hash.js";
import type { Suite, Test } from "../judge/types.js";
import type { Problem } from "../problem/problem.js";
import type { FaultFinder } from "../program/faults.js";
import { BUILT_IN } from "../program/languages.js";
import { type NamedSource, sourceKey } from "../program/source.js";
import { unsetCautions } from "./cautions.js";
import { trialsOf } from "./diagnose/unset-value.js";

const OUT_OF_BOUNDS = /-buffer-(over|under)flow|index -?\d+ out of bounds/;

/** Why the answers that the reference gave cannot be trusted; null if they can. */
export async function referenceMemoryFault(
  judge: Judge,
  problem: Problem,
  suite: Suite,
): Promise<string | null> {
  const { reference } = problem;
  const answered = answeredByReference(problem, suite.tests);
  const finder = reference && BUILT_IN[reference.language]?.native?.faultFinder;
  if (!finder || answered.length === 0) return null;
  const name = ["reference's memory", suiteHash(suite), sourceKey(reference)];
  const fault = await judge.store.memo(name, () => faultOf(judge, suite, finder, reference, answered));
  return fault ? `${reference.path}: the reference's answers cannot be trusted. ${fault}` : null;
}

/** Empty if there is none. */
async function faultOf(
  judge: Judge,
  suite: Suite,
  finder: FaultFinder,
  source: NamedSource,
  tests: Test[],
): Promise<string> {
  if (!tests.some(({ given }) => given.kind === "calls") && !(await finder.mayHoldUnset(source, false)))
    return "";
  // After the reference's trial these come from the cache. A test that cannot be judged is reported there.
  const outcomes = await referenceOutcomes({ judge, rules: suite.rules, source });
  const passes = await mapConcurrently(judge, tests, async (test) => {
    const outcome = await outcomes.outcomeOn(test).catch(() => null);
    return outcome?.verdict === "AC" ? { ...outcome, test: test.name } : [];
  });
  outcomes.save();
  const results = passes.flat();
  const [unset] = await unsetCautions(judge, suite, source, results);
  if (unset) return unset.teacher;
  // A call's arguments may not suit the function, and the `char *` that it returns may be no string.
  for (const { test, runUnder } of trialsOf(judge, suite, source, results)) {
    const outcome = test.given.kind === "calls" ? (await runUnder("sanitizers"))?.outcome : null;
    if (outcome && OUT_OF_BOUNDS.test(outcome.stderr))
      return `On test ${test.name} it reads or writes outside an array: ${outcome.shown?.input?.trim()}. Mend it, or rule such calls out in input.ts`;
    if (outcome?.verdict === "WA")
      return `On test ${test.name} its result depends on what lies in memory: ${reasonOf(outcome)}. Look for a read outside an array, or a returned char * with no '\\0'`;
  }
  return "";
}
