// Feedback accounts for every lost point, and gives away no secret test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const TESTS = `
- { call: "double(7001)", returns: 14002 }
- { call: "double(4)", returns: 8, show: true }
- { call: "double(5)", returns: 10, show: true }
- { call: "str(halve(8))", returns: "4", show: true }
- { call: "square(0)", returns: 0, show: true }
- name: harder
  tests:
    - { call: "square(7002)", returns: 1 }
    - { call: "square(7003)", returns: 1 }
    - { call: "secret_one(7004)", returns: 1 }
`;
const WRONG = ["double", "halve", "square", "secret_one"]
  .map((name) => `def ${name}(n): return n\n`)
  .join("");

async function feedbackAt(level, files) {
  const cwd = folderWith({ ...files, "class/a/calls.py": WRONG, "c.yaml": `feedback: ${level}` });
  const { stderr, exitCode } = await verdict("grade lab class --course c.yaml --out out --json".split(" "), {
    cwd,
  });
  expect(exitCode, stderr).toBe(0);
  const text = readFileSync(join(cwd, "out/feedback/a.txt"), "utf8");
  expect((await verdict(["report", "out", "--format", "feedback"], { cwd })).stdout.trim()).toBe(text.trim());
  return text;
}

test.each([
  ["a problem", { "lab/tests.yaml": TESTS }],
  ["an assignment", { "lab/verdict.yaml": "parts: { calls: 8 }", "lab/calls/tests.yaml": TESTS }],
])("for %s, each function and group that fails is named once", async (_, files) => {
  const text = await feedbackAt("counterexample", files);
  expect(text).toMatch(
    /double\(4\) returned 4.*halve\(8\).*harder: 2 tests of square that.*harder: 1 test that/s,
  );
  expect(text).toMatch(/harder +wrong answer/);
  expect(text).not.toMatch(/700\d|secret_one|double\(5\)/);
});

test("at the level verdict, only groups are", async () => {
  expect(await feedbackAt("verdict", { "lab/tests.yaml": TESTS })).not.toMatch(
    /double|halve|square|secret_one/,
  );
});
