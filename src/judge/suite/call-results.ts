// Settles what a call's expected result leaves open: whether a tiny number is meant, and which kind of value is.
import { isSameValue, kindOf, numberText } from "../../check/calls/compare-values.js";
import { ignoreJudgeError } from "../../errors.js";
import { channelsIn, type ExpectedCalls } from "../../problem/expected.js";
import { stepsOf, type Test } from "../../problem/test.js";
import { mapConcurrently } from "../concurrency.js";
import type { Judge } from "../judge.js";
import { BadReference, type Reference, storedAnswer } from "./reference.js";

const SMALL = 1e-6;
const LONGEST_NUMBER_BYTES = 1024;
/** The reference has passed these tests, so its result differs from the stated one only in kind, or by rounding. */
const ANY_ROUNDING = { absoluteTolerance: Number.MAX_VALUE, relativeTolerance: null };

/** `size` is that of its result; NaN unless that is a number. */
type Call = NonNullable<ReturnType<typeof callOf>>;

export async function withSettledResults(
  judge: Judge,
  reference: Reference | null,
  tests: Test[],
): Promise<Test[]> {
  const calls = new Map(tests.map((test) => [test, callOf(test)]));
  const short = [...calls.values()].flatMap((call) => (call && isShort(call.test) ? call : []));
  return mapConcurrently(judge, tests, async (test) => {
    const call = calls.get(test);
    if (!call) return test;
    const small = (isShort(test) && isMeantSmall(call, short)) || undefined;
    const meant = reference ? await meantBy(reference, call) : undefined;
    if (!small && !meant) return test;
    const settled = { ...call.expected, small, meant: meant ?? call.expected.meant };
    return { ...test, answer: judge.store.put(Buffer.from(JSON.stringify(settled))) };
  });
}

/** A long answer of the reference's leaves nothing open, and is not read. */
function callOf(test: Test) {
  const step = stepsOf(test.given).at(-1);
  if (!step || !(isShort(test) || test.origin === "written")) return null;
  const expected = channelsIn<ExpectedCalls>(test.answer);
  const size = Math.abs(Number(numberText(expected.results.at(-1)?.returns ?? null) ?? Number.NaN));
  return { test, expected, name: step.kind === "code" ? step.call.split("(")[0] : step.name, size };
}

function isShort({ answer }: Test): boolean {
  return answer.size <= LONGEST_NUMBER_BYTES;
}

/**
 * By default a real result may be off by 1e-9, for what rounding leaves of a zero. A smaller one is meant if the
 * teacher stated it, or if its function has no larger ones and few zeros.
 */
function isMeantSmall(call: Call, calls: Call[]): boolean {
  const isSmall = ({ size }: Call): boolean => size > 0 && size < SMALL;
  if (!isSmall(call) || call.expected.tuples === null) return isSmall(call);
  const all = calls.filter(({ name }) => name === call.name);
  return (
    all.length > 1 && !all.some(({ size }) => size >= SMALL) && 2 * all.filter(isSmall).length > all.length
  );
}

/** In YAML a list may stand for a set or a tuple, a map for a table, and text for a date. The reference shows which. */
async function meantBy(reference: Reference, { test, expected }: Call) {
  const stated = expected.tuples === null ? expected.results.at(-1)?.returns : undefined;
  if (stated === undefined || /^(null|boolean|number)$/.test(kindOf(stated))) return undefined;
  const own = await storedAnswer(reference, test).then(
    ({ answer }) => channelsIn<ExpectedCalls>(answer).results.at(-1)?.returns,
    // `verify` judges it later, and then says why it fails.
    (error: unknown) => (error instanceof BadReference ? undefined : ignoreJudgeError(error)),
  );
  const isAlike = (inKind: boolean): boolean =>
    isSameValue(stated, own ?? null, { tolerance: ANY_ROUNDING, tuples: true, stated: !inKind });
  if (own === undefined || !isAlike(false)) return undefined;
  return { language: reference.source.language, returns: isAlike(true) ? stated : own };
}
