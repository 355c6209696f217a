// By default a real result may be off by 1e-9, for what rounding leaves of a zero. Some results really are smaller.
import { numberText } from "../../check/calls/compare-values.js";
import type { ExpectedCalls } from "../../problem/expected.js";
import { stepsOf } from "../../problem/test.js";
import { readAll } from "../../store/data.js";
import type { Judge } from "../judge.js";
import type { Test } from "../types.js";

const SMALL = 1e-6;
const LONGEST_READ_BYTES = 1024;

/** A small result is meant if the teacher stated it, or if its function has no larger ones and few zeros. */
export function withSmallResults({ store }: Judge, tests: Test[]): Test[] {
  const numbers = tests.flatMap((test) => {
    const step = stepsOf(test.given).at(-1);
    if (!step || test.answer.size > LONGEST_READ_BYTES) return [];
    const expected: ExpectedCalls = JSON.parse(readAll(test.answer).toString());
    const size = Math.abs(Number(numberText(expected.results.at(-1)?.returns ?? null) ?? Number.NaN));
    const name = step.kind === "code" ? step.call.split("(")[0] : step.name;
    return { test, expected, name, size, isSmall: size > 0 && size < SMALL };
  });
  const marked = new Map<Test, Test>();
  for (const { test, expected, name } of numbers.filter(({ isSmall }) => isSmall)) {
    const all = numbers.filter((each) => each.name === name);
    const isUsual =
      all.length > 1 &&
      !all.some(({ size }) => size >= SMALL) &&
      2 * all.filter(({ isSmall }) => isSmall).length > all.length;
    if (expected.tuples === null || isUsual)
      marked.set(test, {
        ...test,
        answer: store.put(Buffer.from(JSON.stringify({ ...expected, small: true }))),
      });
  }
  return tests.map((test) => marked.get(test) ?? test);
}
