// The formats of a test command's results.

import type { TestCommand } from "../../../../problem/test.js";
import { readGradescope, readTotal } from "./gradescope.js";
import { readJUnit } from "./junit.js";
import { type Results, ROUNDING } from "./reported.js";
import { readTap } from "./tap.js";

type Format = NonNullable<TestCommand["format"]>;

const READERS: Record<Format, (text: string) => Results> = {
  gradescope: readGradescope,
  junit: readJUnit,
  tap: readTap,
  total: readTotal,
};

/** The tests in these texts, in the first format that finds any. Throws Unreadable. */
export function readResults(texts: string[], only?: Format): Results & { format?: Format } {
  for (const format of only ? [only] : (Object.keys(READERS) as Format[])) {
    const each = texts.map(READERS[format]);
    const tests = each.flatMap((results) => results.tests);
    const total = each.length === 1 ? each[0]?.total : undefined;
    const sum = tests.reduce((all, { score = 0 }) => all + score, 0);
    if (!only && total !== undefined && Math.abs(total - sum) > ROUNDING) return readResults(texts, "total");
    if (tests.length > 0) return { format, tests, total };
  }
  return { tests: [] };
}
