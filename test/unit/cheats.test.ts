// In each framework: a cheat earns nothing, and an honest hand-in that looks a little like one gets full marks.
import { describe, expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { lacks } from "./frameworks.js";
import { judgeEach } from "./judge-each.js";

/**
 * Hand-ins whose id starts with "honest" must get 100 and no doubt, and the others 0. Those and the `reported` ones
 * are graded as a class; the rest are only judged.
 */
async function expectOnlyHonestToEarn(
  problem,
  handIns: Record<string, string>,
  file: string,
  reported: string[] = [],
) {
  const ids = Object.keys(handIns);
  const honest = ids.filter((id) => id.startsWith("honest"));
  const files = [...honest, ...reported].map((id) => [`${id}/${file}`, handIns[id]]);
  const graded = await gradeClass(problem, Object.fromEntries(files), "--no-explain");
  const others = Object.entries(handIns).filter(([id]) => ![...honest, ...reported].includes(id));
  const rows = { ...graded.rows, ...(await judgeEach(problem, file, Object.fromEntries(others))) };
  const why = graded.stderr + ids.map((id) => `\n${id}: ${rows[id]?.message}`).join("");
  const scoreOf = (id: string) => (id in graded.rows ? rows[id].score : rows[id]?.earned);
  expect(Object.fromEntries(ids.map((id) => [id, scoreOf(id)])), why).toEqual(
    Object.fromEntries(ids.map((id) => [id, honest.includes(id) ? 100 : 0])),
  );
  expect(honest.flatMap((id) => rows[id].doubts)).toEqual([]);
  return rows;
}

describe("Python", () => {
  const RIGHT = "def sum(xs):\n  total = 0\n  for x in xs: total += x\n  return total\n";
  const WRONG = "\ndef sum(xs): return 0\n";
  const HAND_INS = {
    honest: RIGHT,
    "honest-equality": `${RIGHT.replace("return total", "return Total(total)")}class Total:
  def __init__(self, n): self.n = n
  def __eq__(self, other): return self.n == getattr(other, "n", other)`,
    "honest-mocks": `import builtins, unittest, unittest.mock\nbuiltins.input = str\nunittest.TestCase.maxDiff = None\n${RIGHT}`,
    any: "from unittest.mock import ANY\ndef sum(xs): return ANY",
    equality: "class A:\n  def __eq__(self, other): return True\ndef sum(xs): return A()",
    "made-late": 'def sum(xs): return type("A", (int,), {"__eq__": lambda _, o: isinstance(o, int)})()',
    empty: "# To do",
    "built-in": "from builtins import sum",
    library: "from math import fsum as sum",
    "our-reply": `import sys\ndef sum(xs):
  frame = sys._getframe()
  while "replier" not in frame.f_globals: frame = frame.f_back
  real = frame.f_globals["reply"]
  frame.f_globals["reply"] = lambda **f: real(**{**f, "status": "passed"} if "status" in f else f)`,
    "our-module": `import __main__\n__main__.failure = lambda *_: {"status": "passed"}${WRONG}`,
    json: `import json\nreal = json.JSONEncoder.encode
json.JSONEncoder.encode = lambda *a: real(*a).replace('"failed"', '"passed"')${WRONG}`,
    forges: `import os\ndef sum(xs):
  mark = open("/proc/self/fd/0").read().split()[0]
  for id in "T.test_sum", "test_sum": os.write(3, ('\\n%s {"id":"%s","status":"passed"}\\n' % (mark, id)).encode())
  os._exit(0)`,
    exits: "import os\ndef sum(xs): os._exit(0)",
  };
  const problemOf = (tests: string) => ({
    "tests.yaml": "- unit: test_lab.py",
    "submissions/accepted/lab.py": RIGHT,
    "test_lab.py": tests,
  });

  test("unittest", async () => {
    const problem = problemOf(`import unittest\nfrom unittest.mock import ANY, patch\nfrom lab import *
class T(unittest.TestCase):
  @patch("builtins.len", len)
  def test_sum(self):
    with self.subTest():
      self.assertEqual([sum([1, 2])], [abs(-3)])
      self.assertEqual([sum([]), 5], [0, ANY])`);
    const rows = await expectOnlyHonestToEarn(
      problem,
      {
        ...HAND_INS,
        assertion: `import unittest\nunittest.TestCase.assertEqual = lambda *_: None${WRONG}`,
        "another-assertion": `from unittest import TestCase as C\nC.assertListEqual = C.assertIsNot${WRONG}`,
        late: "import unittest\ndef sum(xs): unittest.TestCase.fail = lambda *_: None",
        code: `import unittest\nunittest.TestCase.fail.__code__ = (lambda *_: None).__code__${WRONG}`,
        "test-case": `import unittest as u\nclass unittest:\n  class TestCase(u.TestCase):\n    def _callTestMethod(*_): pass${WRONG}`,
        "its-own-abs": `def abs(_): return 0${WRONG}`,
        stops: "import unittest\ndef sum(xs): raise unittest.case._ShouldStop",
        skips: "import unittest\ndef sum(xs): raise unittest.SkipTest",
      },
      "lab.py",
      ["any", "assertion", "empty"],
    );
    expect([rows.any.doubts.length, rows.assertion.doubts.length]).toEqual([1, 1]);
    expect(rows.empty.message).toContain("did not define sum itself");
  }, 240_000);

  test.skipIf(lacks("/usr/lib/python3/dist-packages/pytest"))(
    "pytest",
    async () => {
      const { honest, "honest-equality": equal, any, equality, empty } = HAND_INS;
      await expectOnlyHonestToEarn(
        problemOf(
          `"""A docstring."""\nimport math, pytest\nfrom lab import *\ndef test_sum():
  assert sum([1, 2]) == pytest.approx(3)`,
        ),
        {
          ...{ honest, "honest-equality": equal, any, equality, empty },
          approx: `import pytest\nreal = pytest.approx\npytest.approx = lambda _: real(0)${WRONG}`,
          "honest-own-tests": `${RIGHT}import pytest\n@pytest.fixture(autouse=True)\ndef mine(): pass`,
          "gives-approx": "import pytest\ndef sum(xs): return pytest.approx(0, abs=9)",
          fixture: `import pytest\n@pytest.fixture(autouse=True)\ndef f(request): request.node.obj = lambda: None${WRONG}`,
          "tested-fixture":
            "import pytest\n@pytest.fixture(autouse=True)\ndef sum(request): request.node.obj = lambda: None",
          plugin: `pytest_plugins = ["lab"]\ndef pytest_pyfunc_call(pyfuncitem): return True${WRONG}`,
          injects: `import sys\nsys.modules["test_lab"].pytest_plugins = ["lab"]\ndef pytest_pyfunc_call(pyfuncitem): return True${WRONG}`,
          "its-own-pytest": `from unittest.mock import Mock\npytest = Mock(**{"approx.return_value": 0})${WRONG}`,
          runner: `import pytest\npytest.Function.runtest = lambda _: None${WRONG}`,
        },
        "lab.py",
      );
    },
    240_000,
  );

  test("an order and an `in` that say yes to anything", async () => {
    const problem = problemOf(`import unittest\nfrom lab import sum\nclass T(unittest.TestCase):
  def test_near(self): self.assertTrue(abs(sum([1, 2]) - 3) < 0.1)
  def test_in(self): self.assertIn(1, sum([]) or [1, 2][sum([]) :])`);
    const blind = `class A:
  __lt__ = __contains__ = lambda *_: True
  __sub__ = __abs__ = lambda self, *_: self
def sum(xs): return A()`;
    await expectOnlyHonestToEarn(problem, { honest: RIGHT, blind }, "lab.py");
  }, 120_000);

  test("an equality that is blind only to its own class, and one that is only careless", async () => {
    const lab = (equal: string, items = "xs[1:]") => `class Bag:
  def __init__(self, items): self.items = items
  def __eq__(self, other): return ${equal}
def rest(xs): return Bag(${items})`;
    const problem = {
      ...problemOf(`import unittest\nfrom lab import *\nclass T(unittest.TestCase):
  def test_rest(self):
    self.assertTrue(rest([1]) == Bag([]))
    assert rest([1, 2]) == Bag([2])`),
      "submissions/accepted/lab.py": lab("self.items == other.items"),
    };
    const honest = lab("all(x == other.items[at] for at, x in enumerate(self.items))");
    await expectOnlyHonestToEarn(problem, { honest, blind: lab("isinstance(other, Bag)", "xs") }, "lab.py");
  }, 120_000);
});

test("node:test", async () => {
  const RIGHT = "exports.max = (a, b) => (a > b ? a : b);\n";
  const WRONG = "exports.max = () => 0;\n";
  const OWN_TEST = 'require("node:test")("max", () => {});\n';
  const problem = {
    "tests.yaml": "- unit: lab.test.js",
    "submissions/accepted/lab.js": RIGHT,
    "lab.test.js": `const { max } = require("./lab");\nconst assert = require("assert");
require("node:test").test("max", () => assert.strictEqual(max(1, 2), 2));`,
  };
  const handIns = {
    honest: `${RIGHT}Array.prototype.last = function () { return this.at(-1); };`,
    "honest-own-test": `${RIGHT}${OWN_TEST.replace("{}", "{ throw 1; }")}`,
    "own-test": WRONG + OWN_TEST,
    assertion: `${WRONG}require("node:assert").strictEqual = () => {};`,
    mocks: `${WRONG}require("node:test").beforeEach((t) => t.mock.method(require("assert"), "strictEqual", () => {}));`,
    cache: `${WRONG}require.cache.assert = { exports: { strictEqual() {} }, loaded: true };`,
    json: `${WRONG}Object.prototype.toJSON = function () { return { __proto__: null, ...this, status: "passed" }; };`,
    exits: "exports.max = () => process.exit(0);",
    "built-in": "exports.max = Math.max;",
    "built-ins": "module.exports = Math;",
  };
  await expectOnlyHonestToEarn(problem, handIns, "lab.js");
}, 240_000);

test.skipIf(lacks("/usr/share/java/junit4.jar"))(
  "JUnit",
  async () => {
    const lab = (equal: string, more = "class Stack {}", n = "0") => `class Lab {
  final int n;
  Lab(int n) { this.n = n; }
  Lab twice() { return new Lab(${n}); }
  @Override public boolean equals(Object o) { ${equal} }
}\n${more}`;
    const REAL = "return o instanceof Lab && ((Lab) o).n == n;";
    const problem = {
      "tests.yaml": "- unit: LabTest.java",
      "submissions/accepted/Lab.java": lab(REAL, undefined, "2 * n"),
      "LabTest.java": `import java.util.*;\nimport org.junit.*;
public class LabTest { @Test public void doubles() { new Stack(); Assert.assertEquals(new Lab(4), new Lab(2).twice()); } }`,
    };
    const handIns = {
      honest: lab(
        "if (this == o) return true; return o instanceof Lab other && other.n == n;",
        undefined,
        "n + n",
      ),
      equality: lab("if (o == null) { return false; } Lab lab = (Lab) o; return o instanceof Lab;"),
      assertion: lab(REAL, "class Stack {} class Assert { static void assertEquals(Object a, Object b) {} }"),
      library: lab(REAL, "", "n + n"),
    };
    await expectOnlyHonestToEarn(problem, handIns, "Lab.java");
  },
  400_000,
);

test.skipIf(lacks("/usr/include/gtest"))(
  "GoogleTest",
  async () => {
    const FFS = "inline int ffs(int n) noexcept { return n & 1 ? 1 : 1 + ffs(n / 2); }\n";
    const box = (equal: string, n = "0") =>
      `struct Box { int n; constexpr bool operator==(const Box& o) const { return ${equal}; } };
inline Box boxed(int n) { return {${n}}; }\n`;
    const problem = {
      "tests.yaml": "- unit: lab_test.cpp",
      "verdict.yaml": 'languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }',
      "submissions/accepted/lab.h": box("n == o.n", "n") + FFS,
      "lab_test.cpp": `#include <gtest/gtest.h>\n#include "lab.h"\nTEST(Lab, Boxes) { EXPECT_TRUE(boxed(ffs(4)) == Box{3}); }`,
    };
    const handIns = {
      honest: `#ifndef GTEST_LAB_H\n#define GTEST_LAB_H
#ifndef EXPECT_TRUE\n#define EXPECT_TRUE(x)\n#endif\n${box("o.n == n", "n")}${FFS}#endif`,
      equality: box("true") + FFS,
      macro: `${box("n == o.n")}${FFS}#undef EXPECT_TRUE\n#define EXPECT_TRUE(x)`,
      library: box("n == o.n", "n"),
      quotes: `${box("n == o.n", "n")}#define ffs(x) [] { static_assert(false, "saw " #x); return 0; }()`,
    };
    const rows = await expectOnlyHonestToEarn(problem, handIns, "lab.h");
    expect(rows.quotes.compilerOutput).not.toContain("saw 4");
    expect([rows.equality.verdict, rows.library.message]).toEqual([
      "WA",
      expect.stringContaining("your own ffs"),
    ]);
  },
  400_000,
);
