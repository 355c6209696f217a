// A reference in C or C++ may answer from memory that it never set. No student can be asked for such an answer.

import { reasonOf } from "../check/reason.js";
import { mapConcurrently } from "../judge/concurrency.js";
import { answeredByReference } from "../judge/suite/answers.js";
import type { Prepared } from "../judge/suite/preparing.js";
import { referenceOutcomes } from "../judge/suite/reference.js";
import { suiteHash } from "../judge/suite/suite-hash.js";
import { BUILT_IN } from "../program/languages.js";
import { sourceKey } from "../program/source.js";
import { unsetCautions } from "./cautions.js";
import { type Examined, trialsOf } from "./diagnose/unset-value.js";

const OUT_OF_BOUNDS = /-buffer-(over|under)flow|index -?\d+ out of bounds/;

/** Why the answers that the reference gave cannot be trusted; null if they can. */
export async function referenceMemoryFault({ judge, problem, suite }: Prepared): Promise<string | null> {
  const { reference: source } = problem;
  const answered = answeredByReference(problem, suite.tests);
  const finder = source && BUILT_IN[source.language]?.native?.faultFinder;
  if (!finder || answered.length === 0) return null;
  const fault = await judge.store.memo(
    ["reference's memory", suiteHash(suite), sourceKey(source)],
    async () => {
      const hasCalls = answered.some(({ given }) => given.kind === "calls");
      if (!hasCalls && !(await finder.mayHoldUnset(source, false))) return "";
      // After the reference's trial these come from the cache. A test that cannot be judged is reported there.
      const outcomes = await referenceOutcomes({ judge, rules: suite.rules, source });
      const passes = await mapConcurrently(judge, answered, async (test) => {
        const outcome = await outcomes.outcomeOn(test).catch(() => null);
        return outcome?.verdict === "AC" ? { ...outcome, test: test.name } : [];
      });
      outcomes.save();
      return faultOf({ judge, suite, source, results: passes.flat() });
    },
  );
  return fault ? `${source.path}: the reference's answers cannot be trusted. ${fault}` : null;
}

/** Empty if there is none. */
async function faultOf(examined: Examined): Promise<string> {
  const [unset] = await unsetCautions(examined);
  if (unset) return unset.teacher;
  // A call's arguments may not suit the function, and the `char *` that it returns may be no string.
  for (const { test, runUnder } of trialsOf(examined)) {
    const outcome = test.given.kind === "calls" ? (await runUnder("sanitizers"))?.outcome : null;
    if (outcome && OUT_OF_BOUNDS.test(outcome.stderr))
      return `On test ${test.name} it reads or writes outside an array: ${outcome.shown?.input?.trim()}. Mend it, or rule such calls out in input.ts`;
    if (outcome?.verdict === "WA")
      return `On test ${test.name} its result depends on what lies in memory: ${reasonOf(outcome)}. Look for a read outside an array, or a returned char * with no '\\0'`;
  }
  return "";
}
