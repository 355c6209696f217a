// In YAML a list may stand for a set or a tuple, a map for a table, and text for a date. The reference shows which.
import { isSameValue, kindOf } from "../../check/calls/compare-values.js";
import { channelsIn } from "../../problem/expected.js";
import type { NamedSource } from "../../program/source.js";
import { readAll } from "../../store/data.js";
import { mapConcurrently } from "../concurrency.js";
import type { Judge } from "../judge.js";
import type { Rules, Test } from "../types.js";
import { BadReference, storedAnswer } from "./reference.js";

/** The reference has passed these tests, so its result differs from the stated one only in kind, or by rounding. */
const ANY_ROUNDING = { absoluteTolerance: Number.MAX_VALUE, relativeTolerance: null };

export function withMeantResults(
  judge: Judge,
  rules: Rules,
  reference: NamedSource,
  tests: Test[],
): Promise<Test[]> {
  return mapConcurrently(judge, tests, async (test) => {
    const expected = test.given.kind === "calls" ? channelsIn(test.answer) : null;
    const stated = expected?.tuples === null ? expected.results.at(-1)?.returns : undefined;
    if (stated === undefined || /^(null|boolean|number)$/.test(kindOf(stated))) return test;
    const own = await storedAnswer(judge, rules, reference, test).then(
      ({ answer }) => channelsIn(answer).results.at(-1)?.returns,
      // `verify` judges it later, and then says why it fails.
      (error: unknown) => (error instanceof BadReference ? undefined : Promise.reject(error)),
    );
    const isAlike = (inKind: boolean): boolean =>
      isSameValue(stated, own ?? null, { tolerance: ANY_ROUNDING, tuples: true, stated: !inKind });
    if (own === undefined || !isAlike(false)) return test;
    const meant = { language: reference.language, returns: isAlike(true) ? stated : own };
    return {
      ...test,
      answer: judge.store.put(
        Buffer.from(JSON.stringify({ ...JSON.parse(readAll(test.answer).toString()), meant })),
      ),
    };
  });
}
