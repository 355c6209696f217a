import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";

async function tried(problem) {
  const files = Object.entries(problem).map(([path, text]) => [`lab/${path}`, text]);
  const cwd = folderWith({ ...Object.fromEntries(files), "class/ada.py": "print(1)\n" });
  const graded = await verdict(["grade", "lab", "class", "--out", "out", "--json", "--no-explain"], { cwd });
  const verified = JSON.parse((await verdict(["verify", "lab", "--json"], { cwd })).stdout);
  return { ...graded, verified, hasRunFolder: existsSync(join(cwd, "out")) };
}

const REF = { "verdict.yaml": "ref: ref.py\n" };

test.for([
  [
    "a random program",
    { ...REF, "ref.py": "import random\nprint(random.random())", "tests.yaml": "- stdin: x" },
    /whose answer it gave itself/,
  ],
  [
    "a random function",
    { ...REF, "ref.py": "import random\ndef f(): return random.random()", "tests.yaml": "- call: f()" },
    /whose answer it gave itself/,
  ],
  [
    "a checker that accepts anything",
    { "verdict.yaml": "checker: c.py", "c.py": "exit(42)", "1.in": "1", "1.ans": "1" },
    /empty hand-in .* full marks/,
  ],
  [
    "calls that return nothing and show nothing",
    { ...REF, "ref.py": "LOG = []\ndef note(x): LOG.append(x)", "tests.yaml": "- call: note(1)" },
    /empty hand-in .* full marks/,
  ],
  [
    "tests with no assertion, of functions that use others as they load",
    {
      ...REF,
      "ref.py": "N = 1\nT = list\ndef same(f): return f\n@same\ndef f(x: T | None, n=N + 1): return x",
      "tests.yaml": "- unit: t.py",
      "t.py": "import unittest, ref\nclass T(unittest.TestCase):\n    def test_f(self): ref.f([])",
    },
    /empty hand-in .* full marks/,
  ],
  [
    "a driver that ignores the function",
    {
      ...{
        "verdict.yaml": "ref: ref.c",
        "ref.c": "int f(int n) { return n + 1; }",
        "1.in": "1",
        "1.ans": "2",
      },
      "include/c/main.c": '#include <stdio.h>\nint f(int);\nint main() { f(1); puts("2"); }',
    },
    /empty hand-in .* full marks/,
  ],
])("grade and verify refuse %s", async ([, problem, cause]) => {
  const { exitCode, stderr, hasRunFolder, verified } = await tried(problem);
  expect([exitCode, hasRunFolder, verified.ok]).toEqual([2, false, false]);
  expect(stderr).toMatch(cause);
});

test("an autograder is not exported for tests that cannot fail", async () => {
  const cwd = folderWith({ "verdict.yaml": "checker: c.py", "c.py": "exit(42)", "1.in": "1", "1.ans": "1" });
  const { exitCode, stderr } = await verdict(["export", ".", "--to", "gradescope"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/empty hand-in .* full marks/)]);
});

test("both say what an empty hand-in earns", async () => {
  const { stdout, verified } = await tried({
    ...{ ...REF, "ref.py": "def find(a, x):\n    return a.index(x) if x in a else None" },
    "tests.yaml": [1, 2, 3, 4].map((x) => `- call: find([1, 2, 3], ${x})\n`).join(""),
  });
  for (const { warnings } of [JSON.parse(stdout), verified])
    expect(warnings).toContainEqual(expect.stringMatching(/empty hand-in .* earns 25% .* tests\/4$/));
});

test("the reference may leak, be slow and break the rules about the code", async () => {
  const { exitCode } = await tried({
    "verdict.yaml": "ref: ref.c\nmemory-errors: fail\nmake: lab\nforbid: [malloc]\ntime-limit: 0.01\n",
    "ref.c":
      '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() { while (clock() < 50000) malloc(1); puts("1"); }',
    ...{ "1.in": "1", "1.ans": "1", "tests.yaml": "- stdin: x" },
  });
  expect(exitCode).toBe(0);
});

test.skipIf(missing("javac"))(
  "a class is not graded if the reference, as a hand-in, would lose a file that it needs",
  async () => {
    const finds = 'java.lang.invoke.MethodHandles.lookup().findClass("Ru" + "le").getName()';
    const cwd = folderWith({
      "lab/tests.yaml": "- call: Task.name()",
      "lab/verdict.yaml": "ref: solution",
      "lab/solution/Task.java": `class Task { static String name() throws Exception { return ${finds}; } }`,
      "lab/solution/Rule.java": "class Rule {}",
    });
    const { exitCode, stderr } = await verdict(["grade", "lab", "lab/solution/Task.java"], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Rule.java")]);
  },
);
