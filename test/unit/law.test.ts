// Each result is what the framework gives when it is run by itself on the same folder.
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderWith } from "../harness.js";
import { lacks } from "./frameworks.js";
import { judgeEach } from "./judge-each.js";

// In each file, test_a and test_b share a total, whose teardown calls same(3). test_c follows in another class.
// The last teardown calls same(5). Where a name can be made as the file runs, it is random.
const python = (statement: string) => `import os\ndef same(n):\n  ${statement}\n  return n`;
const java = (statement: string) => `public class Lab { static int same(int n) { ${statement} return n; } }`;
const cpp = (statement: string) => `#include <cstdlib>\nint same(int n) { ${statement} return n; }`;
const node = (statement: string) => `exports.same = (n) => { ${statement} return n; };`;
const wrongAt = (n: number) => `if (n == ${n}) return 0;`;
const JARS = ["junit4", "junit-platform-console-standalone"].map((name) => `/usr/share/java/${name}.jar`);
const JUNIT = `export CLASSPATH=.:${JARS.join(":")}:/usr/share/java/junit-jupiter-api.jar; javac *.java && java`;

/** A hand-in is its source, and the test that pays for a failure which the framework gives to no test. */
const FRAMEWORKS = [
  {
    name: "unittest",
    command: "python3 -m unittest test_lab",
    failure: /^(?:FAIL|ERROR): (test_[a-z])/gm,
    lab: "lab.py",
    files: {
      "test_lab.py": `import os, unittest
from lab import same
class A(unittest.TestCase):
  @classmethod
  def setUpClass(cls): cls.seen = []
  def test_a(self): self.seen.append(same(1)); self.assertEqual(self.seen, [1])
  def test_b(self): self.seen.append(same(2)); self.assertEqual(self.seen, [1, 2])
  @classmethod
  def tearDownClass(cls): assert same(3) == 3
class AB(unittest.TestCase): pass
setattr(AB, "test_c_" + os.urandom(8).hex(), lambda self: self.assertEqual(same(4), 4))
def tearDownModule(): assert same(5) == 5`,
    },
    right: python("pass"),
    handIns: {
      first: [python("if n == 1: return 0")],
      random: [python("if n == 4: return 0")],
      teardown: [python("if n == 3: return 0"), "test_b"],
      "crash in a teardown": [python("if n == 3: os.abort()"), "test_b"],
      "last teardown": [python("if n == 5: return 0"), "test_c"],
    },
  },
  {
    name: "pytest",
    needs: "/usr/lib/python3/dist-packages/pytest",
    command: "/usr/bin/python3 -m pytest -rfE",
    failure: /^(?:FAILED|ERROR) \S*::(test_[a-z])/gm,
    lab: "lab.py",
    files: {
      "test_lab.py": `import os, pytest
from lab import same
@pytest.fixture(scope="class")
def seen():
  yield []
  assert same(3) == 3
class TestA:
  def test_a(self, seen): seen.append(same(1)); assert seen == [1]
  def test_b(self, seen): seen.append(same(2)); assert seen == [1, 2]
@pytest.mark.parametrize("label", [os.urandom(8).hex()])
def test_c(label): assert same(4) == 4
@pytest.mark.optional
def test_d(): assert same(6) == 6`,
      "pytest.ini": '[pytest]\naddopts = -m "not optional"\nmarkers = optional',
      "conftest.py":
        "def pytest_sessionfinish(session):\n  import lab\n  if lab.same(5) != 5: session.exitstatus = 1",
    },
    right: python("pass"),
    handIns: {
      first: [python("if n == 1: return 0")],
      teardown: [python("if n == 3: return 0")],
      "last teardown": [python("if n == 5: return 0"), "test_c"],
      deselected: [python("if n == 6: return 0")],
    },
  },
  {
    name: "node:test",
    command: "node --test --test-reporter=tap lab.test.js",
    failure: /not ok \d+ - (test_[a-z])/g,
    lab: "lab.js",
    files: {
      "lab.test.js": `const { after, before, describe, it } = require("node:test");
const { deepEqual, equal } = require("node:assert");
const { same } = require("./lab.js");
describe("A", () => {
  let seen;
  before(() => { seen = []; });
  it("test_a", () => { seen.push(same(1)); deepEqual(seen, [1]); });
  it("test_b", () => { seen.push(same(2)); deepEqual(seen, [1, 2]); });
  after(() => equal(same(3), 3));
});
it("test_c " + Math.random(), () => equal(same(4), 4));
it("test_d", () => { setTimeout(() => equal(same(6), 6), 20); });
it("test_e", () => {});
after(() => equal(same(5), 5));`,
    },
    right: node(""),
    handIns: {
      first: [node(wrongAt(1))],
      random: [node(wrongAt(4))],
      teardown: [node(wrongAt(3)), "test_b"],
      "last teardown": [node(wrongAt(5)), "test_e"],
      "after the end": [node(wrongAt(6)), "test_d"],
      "lost rejection": [node("if (n == 1) setTimeout(() => Promise.reject(new Error()), 50);"), "test_a"],
    },
  },
  {
    name: "JUnit 4",
    needs: JARS[0],
    command: `${JUNIT} org.junit.runner.JUnitCore LabTest`,
    failure: /^\d+\) (test_[a-z])/gm,
    lab: "Lab.java",
    files: {
      "LabTest.java": `import static org.junit.Assert.*;
import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class LabTest {
  static int total;
  @Test public void test_a() { assertEquals(1, total += Lab.same(1)); }
  @Test public void test_b() { assertEquals(3, total += Lab.same(2)); }
  @AfterClass public static void end() { assertEquals(3, Lab.same(3)); }
}`,
    },
    right: java(""),
    handIns: { first: [java(wrongAt(1))], teardown: [java(wrongAt(3)), "test_b"] },
  },
  {
    name: "JUnit 5",
    needs: JARS[1],
    command: `${JUNIT} org.junit.platform.console.ConsoleLauncher --disable-ansi-colors -c LabTest`,
    failure: /^ {2}JUnit \w+:LabTest:(test_[a-z])/gm,
    lab: "Lab.java",
    files: {
      "LabTest.java": `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
@TestMethodOrder(MethodOrderer.MethodName.class) @TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class LabTest {
  int total;
  @Test void test_a() { assertEquals(1, total += Lab.same(1)); }
  @Test void test_b() { assertEquals(3, total += Lab.same(2)); }
  @AfterAll void end() { assertEquals(3, Lab.same(3)); }
  @org.junit.Test public void test_c() { assertEquals(4, Lab.same(4)); }
}`,
    },
    right: java(""),
    handIns: { "of JUnit 4": [java(wrongAt(4))], teardown: [java(wrongAt(3)), "test_b"] },
  },
  {
    name: "GoogleTest",
    needs: "/usr/include/gtest",
    command: "g++ lab_test.cpp -lgtest -lgtest_main && ./a.out",
    failure: /FAILED {2}\] \S*\.(test_[a-z])/g,
    lab: "lab.cpp",
    files: {
      "lab_test.cpp": `#include <gtest/gtest.h>
#include <random>
#include "lab.cpp"
struct A : testing::Test {
  static inline int total;
  static void TearDownTestSuite() { EXPECT_EQ(same(3), 3); }
};
TEST_F(A, test_a) { EXPECT_EQ(total += same(1), 1); }
TEST_F(A, test_b) { EXPECT_EQ(total += same(2), 3); }
struct B : testing::TestWithParam<unsigned> {};
TEST_P(B, test_c) { EXPECT_EQ(same(4), 4); }
INSTANTIATE_TEST_SUITE_P(Some, B, testing::Values(std::random_device()()), testing::PrintToStringParamName());
struct All : testing::Environment { void TearDown() override { EXPECT_EQ(same(5), 5); } };
auto *all = testing::AddGlobalTestEnvironment(new All);`,
      "verdict.yaml": 'languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }',
    },
    right: cpp(""),
    handIns: {
      "teardown, and a random name": [cpp("if (n == 3) return 0;"), "test_b"],
      "last teardown": [cpp(wrongAt(5)), "test_c"],
      "crash at exit": [cpp("atexit(abort);"), "test_c"],
    },
  },
];

test.for(FRAMEWORKS)("$name", { timeout: 240_000 }, async (framework, { skip }) => {
  const { needs = "/", command, failure, lab, files, right, handIns } = framework;
  skip(lacks(needs));
  const problem = {
    ...files,
    "tests.yaml": `- unit: ${Object.keys(files)[0]}`,
    [`submissions/accepted/${lab}`]: right,
  };
  const sources = Object.entries(handIns).map(([id, [text]]) => [id, text]);
  const rows = await judgeEach(problem, lab, Object.fromEntries(sources));
  for (const [id, [text, charged]] of Object.entries(handIns)) {
    const cwd = folderWith({ ...files, [lab]: text });
    const { all, failed } = await execa(command, { cwd, shell: true, all: true, reject: false });
    const named = [...new Set([...all.matchAll(failure)].map(([, name]) => name))];
    const ours = rows[id].results.flatMap(({ test, verdict }) =>
      verdict === "AC" ? [] : /test_[a-z]\b|test_c/.exec(test)?.[0],
    );
    const why = `${id}: ${rows[id].message}\n${all}`;
    expect(ours, why).toEqual(named.length > 0 ? named.sort() : charged ? [charged] : []);
    expect(rows[id].earned < 100, why).toBe(failed);
  }
});

test("each test has its own time, and a hang leaves the later tests what the earlier ones made", async () => {
  const tests = [1, 2, 3, 4, 5].map(
    (n) => `  def test_${n}(self): seen.append(same(${n})); self.assertEqual(seen[0], 1)`,
  );
  const problem = {
    "tests.yaml": "- unit: test_lab.py",
    "verdict.yaml": "time-limit: 0.5",
    "submissions/accepted/lab.py": python("pass"),
    "test_lab.py": `import unittest\nfrom lab import same\nseen = []\nclass T(unittest.TestCase):\n${tests.join("\n")}`,
  };
  const spend = "end = sum(os.times()[:2]) + 0.3\n  while sum(os.times()[:2]) < end: pass";
  const rows = await judgeEach(problem, "lab.py", {
    slow: python(spend),
    hangs: python("while n == 3: pass"),
  });
  const verdictsOf = ({ results }) => results.map(({ verdict }) => verdict).join(" ");
  expect([rows.slow, rows.hangs].map(verdictsOf)).toEqual(["AC AC AC AC AC", "AC AC TLE AC AC"]);
}, 60_000);
