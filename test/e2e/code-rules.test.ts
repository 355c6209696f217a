import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { folderWith, verdict } from "../harness.js";

const READ = 'const xs = require("fs").readFileSync(0, "utf8").split(" ").map(Number);\n';
const LOOP = `${READ}let max = xs[0];\nfor (const x of xs) if (x > max) max = x;\nconsole.log(max);\n`;
const LIBRARY = `${READ}for (const x of [1]) console.log(Math.max(...xs));\n`;
const HELPER = "exports.largest = (xs) => Math.max(...xs);\n";

const problem = folderWith({
  "problem.yaml": "name: largest\nlimits: { time_limit: 5 }\n",
  "verdict.yaml": "forbid: Math.max, sort\nrequire: [for]\n",
  "data/secret/1.in": "3 9 4\n",
  "data/secret/1.ans": "9\n",
  "include/javascript/helper.js": HELPER,
  "submissions/accepted/a-loop.js": LOOP,
  "submissions/accepted/library.js": LIBRARY,
  "submissions/wrong_answer/no-loop.js": `${READ}console.log(9);\n`,
});

test("a broken rule is a WA with no points; a copy of the problem's file is not the student's", async () => {
  const submissions = folderWith({
    "loop.js": LOOP,
    "library.js": LIBRARY,
    "typo.js": `${LIBRARY})`,
    "helped/main.js": `${READ}for (const x of [1]) console.log(require("./helper.js").largest(xs));\n`,
    "helped/helper.js": `${HELPER}// my copy\n`,
  });
  const grade = async (...flags: string[]) => {
    const { stdout } = await verdict([
      "grade",
      problem,
      submissions,
      "--json",
      "--allow-unisolated",
      ...flags,
    ]);
    return Object.fromEntries(JSON.parse(stdout).submissions.map((row) => [row.id, row]));
  };
  expect(await grade()).toMatchObject({
    loop: { verdict: "AC", doubts: [] },
    helped: { verdict: "AC" },
    typo: { verdict: "CE" },
    library: { verdict: "WA", score: 0, message: "library.js, line 2: uses Math.max, which is not allowed" },
  });
  // The runs now come from the cache, and the rule does not.
  expect(await grade("--forbid", "if")).toMatchObject({
    loop: { verdict: "WA" },
    library: { verdict: "AC" },
  });
});

test("verify holds labelled submissions to the rules", async () => {
  const { submissions } = JSON.parse((await verdict(["verify", problem, "--json"])).stdout);
  expect(submissions.map(({ path, verdict, ok }) => [path, verdict, ok])).toEqual([
    ["accepted/a-loop.js", "AC", true],
    ["accepted/library.js", "WA", false],
    ["wrong_answer/no-loop.js", "WA", true],
  ]);
});

test.each([
  [["export", problem, "--to", "kattis"], "sets forbid or require"],
  [["verify", problem, "--forbid", "for"], "for is in both forbid and require"],
  [["verify", problem, "--forbid", "while loops"], "write names, as [sorted, numpy, while]"],
])("%j is refused", async (command, message) => {
  expect((await verdict(command)).stderr).toContain(message);
});

test("a call that a test has in a comment reaches nothing", async () => {
  const commented = folderWith({
    "verdict.yaml": "forbid: [max]",
    "submissions/accepted/lab.py": "def half(n): return n // 2",
    "tests.yaml": '- unit: test_lab.py\n- { setup: "# top([1])", call: half(2), returns: 1 }',
    "test_lab.py": `import unittest, lab\nclass T(unittest.TestCase):
  def test_it(self): assert 4 // 2 == lab.half(4)  # and lab.top([1]) == 1`,
  });
  const submissions = folderWith({
    "a/lab.py": "def half(n): return n // 2\ndef top(xs): return max(xs)",
    "b/lab.py": "def half(n): return max(n // 2, 0)",
  });
  const { stdout } = await verdict(["grade", commented, submissions, "--json"]);
  expect(JSON.parse(stdout).submissions.map(({ score }) => score)).toEqual([100, 0]);
});

test("a student's function is not judged because the unit tests have one of its name", async () => {
  const right = "def top(xs): return max(xs)\n";
  const problem = {
    "tests.yaml": "- unit: test_lab.py\n",
    "verdict.yaml": "ref: lab.py\nforbid: [sorted]\n",
    "lab.py": right,
    "test_lab.py": `import unittest, lab
def top(xs): return 9
class T(unittest.TestCase):
    def check(self, xs): self.assertEqual(lab.top(xs), top(xs))
    def test_top(self): self.check([9, 1])
if __name__ == "__main__": unittest.main()\n`,
  };
  const unused = ["main", "check", "test_top"].map((name) => `def ${name}(): print(sorted([2, 1]))\n`);
  const handIns = {
    "demo/lab.py": right + unused.join(""),
    "sorts/lab.py": "def top(xs): return sorted(xs)[-1]\n",
  };
  const { rows } = await gradeClass(problem, handIns, "--no-explain");
  expect([rows.demo.score, rows.sorts.score]).toEqual([100, 0]);
});
