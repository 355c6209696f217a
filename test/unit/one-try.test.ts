// A unit test that ends the process which it shares is run again only if the others may have caused that end.
import { expect, test } from "vitest";
import { settled } from "../../src/judge/graders/unit/batches.js";
import { gradeClass } from "../calls/grade-calls.js";
import { byTest } from "./frameworks.js";

test("a crash stands, though the test would pass as the first of a process", async () => {
  const tests = [1, 2, 3].map((n) => `  def test_${n}(self): self.assertEqual(same(${n}), ${n})`);
  const problem = {
    "tests.yaml": "- unit: test_lab.py",
    "submissions/accepted/lab.py": "def same(n): return n",
    "test_lab.py": `import unittest\nfrom lab import same\nclass T(unittest.TestCase):\n${tests.join("\n")}`,
  };
  const crashes = "import os\nseen = []\ndef same(n):\n  if seen: os.abort()\n  seen.append(n)\n  return n";
  const { rows } = await gradeClass(problem, { "crashes.py": crashes });
  expect(byTest(rows.crashes)).toEqual({ test_1: "AC", test_2: "RTE", test_3: "AC" });
}, 60_000);

test.each([
  ["cpu", { cpuMs: 1500 }, 100, true],
  ["cpu", { cpuMs: 2400 }, 900, true],
  ["wall", { wallMs: 4000 }, 100, true],
  ["wall", { wallMs: 5000 }, 2000, true],
  ["wall", { wallMs: 4000, starved: true }, 100, false],
  ["wall", { wallMs: 4000, cpuMs: 1400, starved: true }, 100, true],
  ["output", { stdout: Buffer.alloc(1000) }, 0, true],
  ["output", { stdout: Buffer.alloc(10) }, 0, false],
])("an end by %s, with %j of which %d ms went before: stands is %s", (kind, used, before, stands) => {
  const run = { end: { kind }, cpuMs: 0, wallMs: 0, starved: false, ...used };
  const tests = new Map(Object.entries({ a: { id: "a", status: "passed" }, b: null }));
  const replies = {
    stage: "loaded",
    tests,
    outside: [],
    last: { begin: "b", cpuMs: before, wallMs: before },
  };
  const limits = { cpuMs: 1000, wallMs: 3000, outputBytes: 1000 };
  expect([...settled(["a", "b", "c"], run, replies, limits).keys()]).toEqual(stands ? ["a", "b"] : ["a"]);
});
