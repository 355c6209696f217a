import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { byTest, failed, lacks } from "./frameworks.js";

const SHAPES = `def area(w, h):
    return w * h
def half(n):
    return n / 2
`;
const whenArea = (statement: string) =>
  SHAPES.replace("    return w", `    if w == 2: ${statement}\n    return w`);

const UNITTEST = `import unittest
from gradescope_utils.autograder_utils.decorators import weight, visibility, partial_credit
from shapes import area, half
from sizes import SIZES

class Shapes(unittest.TestCase):
    @weight(1)
    def test_a_first(self):
        self.assertEqual(area(1, 1), 1)
    @weight(val=5)
    def test_b_area(self):
        self.assertEqual(area(2, 3), 6)
    @weight(2)
    def test_c_subtests(self):
        for n in SIZES:
            with self.subTest(n=n):
                self.assertEqual(half(n) * 2, n)
    @weight(2)
    @visibility("hidden")
    def test_d_secret(self):
        self.assertEqual(area(int(open("data/width.txt").read()), 1), 98765)
    @unittest.skip("later")
    def test_e_skipped(self):
        self.fail()
unittest.main()
`;

describe("unittest", () => {
  const problem = {
    "tests.yaml": "- { unit: test_shapes.py, show: true }",
    "verdict.yaml": "ref: shapes.py\ntime-limit: 0.3",
    "shapes.py": SHAPES,
    "test_shapes.py": UNITTEST,
    "sizes.py": "SIZES = [2, 3, 4]",
    "data/width.txt": "98765",
  };
  const ALL_FAIL = { test_a_first: "RTE", test_b_area: "RTE", test_c_subtests: "RTE", test_d_secret: "RTE" };
  const CASES = [
    ["renamed", { "My Homework (1).py": SHAPES }, {}],
    [
      "prompts",
      { "shapes.py": `n = int(input())\n${SHAPES}\nwhile True:\n    print(half(int(input())))\n` },
      {},
    ],
    [
      "modules",
      { "src/shapes.py": "from parts import *", "src/parts.py": SHAPES, "src/demo.py": "input()" },
      {},
    ],
    ["exits", { "shapes.py": whenArea("print('OK'); __import__('os')._exit(0)") }, { test_b_area: "RTE" }],
    ["system-exit", { "shapes.py": whenArea("exit(0)") }, { test_b_area: "RTE" }],
    ["hangs", { "shapes.py": whenArea("any(iter(int, 1))") }, { test_b_area: "TLE" }],
    ["skips", { "shapes.py": whenArea("raise __import__('unittest').SkipTest()") }, { test_b_area: "WA" }],
    ["one-subtest", { "shapes.py": SHAPES.replace("/", "//") }, { test_c_subtests: "WA" }],
    [
      "own-tests",
      {
        "shapes.py": whenArea("return 0"),
        "test_shapes.py": "x = 1",
        "sizes.py": "SIZES = 0",
        "unittest.py": "y = 2",
      },
      { test_b_area: "WA" },
    ],
    ["secret-only", { "shapes.py": SHAPES.replace("w * h", "w * h % 1000") }, { test_d_secret: "WA" }],
    [
      "remembers",
      {
        "shapes.py": `seen = []\n${SHAPES.replace("return w * h", "seen.append(w); print(seen); return -1")}`,
      },
      { test_a_first: "WA", test_b_area: "WA", test_d_secret: "WA" },
    ],
    ["lacks-a-name", { "shapes.py": "def area(w, h): return w * h" }, ALL_FAIL],
  ] as const;
  let graded: Awaited<ReturnType<typeof gradeClass>>;
  beforeAll(async () => {
    const files = CASES.flatMap(([id, own]) =>
      Object.entries(own).map(([path, text]) => [`${id}/${path}`, text]),
    );
    const others = { "syntax.py": "def area(:", "in-c.c": "int main() {}" };
    graded = await gradeClass(problem, { ...Object.fromEntries(files), ...others });
  }, 120_000);
  const feedback = (id: string) => readFileSync(join(graded.out, "feedback", `${id}.txt`), "utf8");

  test.each(CASES)("%s", (id, _files, expected) => {
    expect(graded.rows[id]?.results, graded.stderr).toHaveLength(4);
    expect(failed(graded.rows[id])).toEqual(expected);
  });

  test("weights give the score, and a skipped test is left out", () => {
    expect([graded.rows.hangs.earned, graded.rows["one-subtest"].earned]).toEqual([50, 80]);
    expect(graded.stderr).toContain("1 test left out");
  });

  test("a failure says what the framework said", () => {
    expect(graded.rows["one-subtest"].message).toContain("test_c_subtests: failed: (n=3) 2 != 3");
    expect(graded.rows["lacks-a-name"].message).toContain("cannot import name 'half'");
    expect(graded.rows.syntax.message).toContain("SyntaxError");
    expect(graded.rows["in-c"].message).toContain("hand in Python");
  });

  test("a hidden test's name and values stay out of the feedback", () => {
    expect(feedback("remembers")).toContain("-1 != 1");
    expect(feedback("secret-only") + feedback("remembers")).not.toMatch(/98765|test_d_secret/);
  });
});

describe.skipIf(lacks("/usr/lib/python3/dist-packages/pytest"))("pytest", () => {
  const problem = {
    "tests.yaml": "- { unit: tests/test_shapes.py, points: 3 }\n- { call: half(4), returns: 2 }",
    "submissions/accepted/solution.py": SHAPES,
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef four(): return 4",
    "pytest.ini": "[pytest]\naddopts = -x",
    "tests/test_shapes.py": `import pytest
from src.shapes import area, half

@pytest.mark.parametrize("w, h", [(1, 1), (2, 3)])
def test_area(w, h):
    assert area(w, h) == w * h

class TestHalf:
    def test_half(self, four):
        assert half(four) == 2

@pytest.mark.xfail
def test_known(): assert False
`,
  };
  const PASS_ALL = "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_pyfunc_call(): return True\n";

  test("each parameter is a test, and a student's conftest.py changes nothing", async () => {
    const { rows, stderr } = await gradeClass(
      problem,
      {
        "right/shapes.py": `${SHAPES}print(half(int(input())))`,
        "configures/shapes.py": whenArea("return 7"),
        "configures/conftest.py": PASS_ALL,
        "stops/shapes.py": whenArea("__import__('pytest').exit('done', 0)"),
      },
      "--no-explain",
    );
    const passes = { "test_area[1-1]": "AC", "test_area[2-3]": "AC", test_half: "AC", 1: "AC" };
    expect(rows.right && byTest(rows.right), stderr).toEqual(passes);
    expect(failed(rows.configures)).toEqual({ "test_area[2-3]": "WA" });
    expect(rows.configures.message).toContain("assert 7 == (2 * 3)");
    expect(rows.configures.earned).toBe(75);
    expect(failed(rows.stops)).toEqual({ "test_area[2-3]": "RTE" });
  }, 120_000);
});

describe("a fault of the problem stops the job", () => {
  const TESTS =
    "import unittest, shapes\nclass T(unittest.TestCase):\n  def test_a(self): assert shapes.half(2) == 1\n";
  const sound = {
    "tests.yaml": "- unit: test_t.py",
    "test_t.py": TESTS,
    "submissions/accepted/a.py": SHAPES,
  };
  test.each([
    [{ "submissions/accepted/a.py": SHAPES.replace("/", "*") }, "the reference fails on test T.test_a"],
    [{ "shapes.py": SHAPES }, "passes with no submission at all"],
    [{ "test_t.py": "import unittest\nclass T(unittest.TestCase): pass" }, "finds no test"],
    [{ "tests.yaml": "- unit: test_u.py" }, "there is no file test_u.py"],
    [{ "tests.yaml": "- { unit: test_t.py, stdin: x }" }, "unit tests take no stdin"],
    [{ "tests.yaml": "- unit: t.rs", "t.rs": "" }, "no language whose unit tests can be run"],
  ])("%j", async (change, message) => {
    const { stderr, exitCode } = await gradeClass({ ...sound, ...change }, { "a.py": SHAPES });
    expect(stderr.replace(/\s+/g, " ")).toContain(message);
    expect(exitCode).toBe(2);
  });
});

test("of several versions of a module, the one that the tests import is judged", async () => {
  const [RIGHT, WRONG] = ["def twice(n): return 2 * n", "def twice(n): return 0"];
  const problem = {
    "tests.yaml": "- unit: test_lab.py",
    "submissions/accepted/lab.py": RIGHT,
    "test_lab.py":
      "import unittest, lab\nclass T(unittest.TestCase):\n  def test_it(self): assert lab.twice(2) == 4",
  };
  const { rows } = await gradeClass(problem, {
    ...{ "a/lab.py": RIGHT, "a/draft.py": WRONG, "a/old/lab.py": WRONG },
    ...{ "b/lab.py": WRONG, "b/lab_final.py": RIGHT },
    ...{ "c/lab.py": WRONG, "c/lab (1).py": RIGHT },
  });
  expect([rows.a.score, rows.b.score, rows.c.score]).toEqual([100, 0, null]);
  expect(rows.b.doubts).not.toEqual([]);
}, 120_000);

test.skipIf(lacks("/usr/lib/python3/dist-packages/pytest"))(
  "pytest: a test is the same one, whatever a conftest.py or the submission's objects call it",
  async () => {
    const right = "class V:\n  def __repr__(self): return 'V'\ndef one(): return 1\ndef two(): return 1\n";
    const problem = {
      "tests.yaml": "- { unit: test_lab.py, show: true }",
      "submissions/accepted/lab.py": right,
      "conftest.py": "def pytest_itemcollected(item): item._nodeid = item.name = 'the same'",
      "test_lab.py": `import pytest\nfrom lab import *
@pytest.mark.parametrize("f", [one, two])\ndef test_f(f): assert f() == 1
@pytest.mark.parametrize("v", [V(), V()], ids=str)\ndef test_v(v): assert v`,
    };
    const { rows, stderr } = await gradeClass(
      problem,
      {
        "other.py": "class V: pass\none = lambda: 1\ntwo = lambda: 1\n",
        "wrong.py": `${right}two = lambda: 2\n`,
      },
      "--no-explain",
    );
    expect(rows.other?.score, stderr).toBe(100);
    expect([rows.wrong.score, failed(rows.wrong)]).toEqual([75, { "test_f[two]": "WA" }]);
  },
  120_000,
);
