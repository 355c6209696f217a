import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { missing, ROOT, verdict } from "../harness.js";
import { exampleWith, SHORT_LIMIT } from "./quicker.js";

const PROBLEM = exampleWith("boxes", { small: 4, edge: 5, medium: 1, largest: 2 });
const CLASS = join(ROOT, "submissions/boxes");

/** Each example's verdict, and the program that it needs. */
const EXAMPLES = {
  "both-scores.ts": ["WA", "node"],
  "brute-force.c": ["TLE", "gcc"],
  "difference-dp.cpp": ["AC", "g++"],
  "endless-output.cpp": ["OLE", "g++"],
  "greedy.js": ["WA", "node"],
  "leaked-tables.cpp": ["MLE", "g++"],
  "linear.py": ["AC", "python3"],
  "minus-one-memo.cpp": ["TLE", "g++"],
  "missing-semicolon.cpp": ["CE", "g++"],
  "odd-or-even.rs": ["WA", "rustc"],
  "one-game.py": ["WA", "python3"],
  "prefix-sums.java": ["AC", "javac"],
  "short-sums.c": ["WA", "gcc"],
  "small-tables.cpp": ["RTE", "g++"],
  "stale-memo": ["WA", "javac"],
  "starts-at-zero.c": ["WA", "gcc"],
  "sum-in-a-loop.cpp": ["TLE", "g++"],
};

test("every example of the class is listed here", () => {
  expect(readdirSync(CLASS).sort()).toEqual(Object.keys(EXAMPLES));
});

test.each([
  ["too slow", true, SHORT_LIMIT],
  ["in time", false, []],
])("each example that is %s gets its verdict", { timeout: 600_000 }, async (_, slow, limit) => {
  const runnable = Object.entries(EXAMPLES).filter(
    ([, [expected, tool]]) => (expected === "TLE") === slow && !missing(tool),
  );
  const { stdout, exitCode } = await verdict([
    ...["grade", PROBLEM, ...runnable.map(([name]) => join(CLASS, name)), "--single"],
    ...["--scoring", "all-or-nothing", "--no-explain", "--allow-unisolated", "--json", ...limit],
  ]);
  expect(exitCode).toBe(0);
  const given = JSON.parse(stdout).submissions.map((row) => [row.id, row.verdict]);
  expect(Object.fromEntries(given)).toEqual(
    Object.fromEntries(runnable.map(([name, [expected]]) => [name.split(".")[0], expected])),
  );
});
