// Unit tests in the other commands.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judgeSubmission } from "../../src/judge/submission.js";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { withProblem } from "../../src/judge/with-problem.js";
import { pythonFrameworks } from "../../src/program/languages/python/unit-tests.js";
import { packSuite, unpackSuite } from "../../src/remote/payload.js";
import { folderWith, verdict } from "../harness.js";

const tests = (body: string) => `import unittest, gradescope_utils.autograder_utils.decorators as gs
from twice import twice
class T(unittest.TestCase):
${body}
`;
const PROBLEM = {
  "tests.yaml":
    "- { unit: test_shown.py, show: true }\n- { unit: test_mixed.py, show: true }\n- unit: test_secret.py",
  "test_shown.py": tests("  def test_one(self): self.assertEqual(twice(1), 2)"),
  "test_mixed.py": tests(
    "  def test_two(self): assert twice(2) == 4\n  @gs.visibility('hidden')\n  def test_late(self): assert twice(98765)",
  ),
  "test_secret.py": tests("  def test_big(self): assert twice(98765) == 197530"),
  "submissions/accepted/twice.py": "def twice(n): return n << 1",
  "submissions/wrong_answer/square.py": "def twice(n): return n * n",
};
const WRONG = {
  language: "python",
  entry: "a.py",
  files: [{ path: "a.py", bytes: Buffer.from("def twice(n): return n * n") }],
};

test("students get the shown files only, and verdict test runs them with no reference", async () => {
  const cwd = folderWith({ "mine.py": "def twice(n): return 3" });
  const out = join(cwd, "students");
  const exported = await verdict(["export", folderWith(PROBLEM), "--to", "students", "--out", out]);
  expect(exported.exitCode).toBe(0);
  const paths = readdirSync(out, { recursive: true, encoding: "utf8" }).map((path) => join(out, path));
  const text = paths.map((path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "")).join();
  expect(text).not.toMatch(/98765|n << 1|test_late|test_big/);
  expect(text).toContain("test_two");
  const { stdout, exitCode } = await verdict(["test", out, "mine.py"], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("3 != 2")]);
}, 60_000);

test("verify accepts the problem, and a Kattis package refuses it", async () => {
  const problem = folderWith(PROBLEM);
  expect((await verdict(["verify", problem])).exitCode).toBe(0);
  const { stderr } = await verdict(["export", problem, "--to", "kattis"]);
  expect(stderr.replace(/\s+/g, " ")).toContain("is a unit test, which a Kattis package cannot hold");
}, 60_000);

test(
  "a suite that was sent to a worker judges alike, with each test's message",
  () =>
    withProblem(folderWith(PROBLEM), { jobs: 1 }, async (judge, problem) => {
      const uploads = new Map();
      const sent = packSuite(await prepareSuite(judge, problem, () => {}), {}, uploads);
      const { suite } = await unpackSuite(sent, async ({ hash }) => judge.store.put(uploads.get(hash)));
      const { results } = await judgeSubmission(judge, suite, WRONG);
      expect(results.map(({ verdict }) => verdict)).toEqual(["WA", "AC", "AC", "WA"]);
      expect(results[0]?.message).toBe("failed: 1 != 2");
    }),
  60_000,
);

test("a missing framework is a JE that says what to install", async ({ onTestFinished }) => {
  const unittest = pythonFrameworks.find(({ name }) => name === "unittest");
  const { find } = unittest;
  onTestFinished(() => void Object.assign(unittest, { find }));
  unittest.find = () => null;
  await withProblem(folderWith(PROBLEM), { jobs: 1 }, async (judge, problem) => {
    const judged = await judgeSubmission(judge, await prepareSuite(judge, problem, () => {}), WRONG);
    expect(judged).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("which is missing; install"),
    });
  });
});
