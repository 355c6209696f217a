// Unit tests in the layout of a starter, and in that of the reference.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { folderWith, verdict } from "../harness.js";
import { graded, labWith } from "../starter/lab.js";
import { lacks } from "./frameworks.js";

const SETTINGS = "starter: handout\nref: solution\n";
const GOOGLES = "// Copyright 2005, Google Inc.\n#error not this copy\n";
const GTEST = "#include <gtest/gtest.h>\n";
const CONSOLE = "/usr/share/java/junit4.jar";

const PYTEST = {
  needs: "/usr/lib/python3/dist-packages/pytest",
  own: "src/geo/area.py",
  right: "from .units import ONE\ndef twice(n): return ONE * n + n",
  problem: {
    "tests.yaml":
      "- { unit: tests/test_open.py, show: true }\n- { unit: tests/test_hidden.py, files: [data/*.txt] }",
    "handout/src/geo/units.py": "ONE = 1",
    "handout/src/geo/random.py": "raise ImportError",
    "handout/pytest.ini": "[pytest]\npythonpath = src\naddopts = --cov geo",
    "handout/tests/conftest.py": "import pytest\n@pytest.fixture\ndef three(): return 3",
    "handout/.venv/pyvenv.cfg": "",
    "handout/.venv/lib/python3/site-packages/six_only.py": "SIX = 6",
    "handout/tests/test_open.py": `import os, six_only\nfrom geo.area import twice
def test_open(three): assert twice(three) == six_only.SIX and not os.path.exists("data")`,
    "tests/test_hidden.py": `from geo.area import twice
def test_hidden(): assert twice(int(open("data/n.txt").read())) == 197530`,
    "data/n.txt": "98765",
  },
};

test.for([
  { name: "pytest", ...PYTEST },
  {
    name: "node:test",
    own: "src/twice.js",
    right: "export const twice = (n) => n + n;",
    problem: {
      "tests.yaml": "- unit: handout/test/twice.test.js",
      "handout/package.json": '{ "type": "module" }',
      "handout/node_modules/six/index.js": "module.exports = 6;",
      "handout/test/twice.test.js": `import test from "node:test";\nimport { equal } from "node:assert";
import six from "six";\nimport { twice } from "../src/twice.js";\ntest("it", () => equal(twice(3), six));`,
    },
  },
  {
    name: "JUnit",
    needs: CONSOLE,
    own: "src/main/java/lab/Twice.java",
    right: "package lab;\npublic class Twice { public static int of(int n) { return n + n; } }",
    problem: {
      "tests.yaml": "- unit: src/test/java/check/HiddenTest.java",
      get "handout/lib/junit.jar"() {
        return readFileSync(CONSOLE);
      },
      get "handout/lib/hamcrest.jar"() {
        return readFileSync("/usr/share/java/hamcrest.jar");
      },
      "handout/src/main/java/module-info.java": "module lab {}",
      "handout/src/test/resources/six.txt": "6",
      "handout/src/test/java/check/LaterTest.java":
        "package check;\nimport org.junit.Test;\npublic class LaterTest { @Test public void it() { lab.Twice.later(); } }",
      "handout/src/test/java/check/Base.java": `package check;\nimport org.junit.Assert;
class Base { void isSix(int n) throws Exception { Assert.assertEquals(getClass().getResourceAsStream("/six.txt").read() - '0', n); } }`,
      "src/test/java/check/HiddenTest.java":
        "package check;\npublic class HiddenTest extends Base { @org.junit.Test public void it() throws Exception { isSix(lab.Twice.of(3)); } }",
    },
  },
  {
    name: "GoogleTest",
    needs: "/usr/include/gtest",
    own: "src/twice.cpp",
    right: "int twice(int n) { return n + n; }",
    problem: {
      "tests.yaml": "- unit: test/hidden_test.cpp",
      "verdict.yaml": `${SETTINGS}languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }`,
      "handout/src/main.cpp": "int main() {}",
      "handout/lib/gtest/gtest.h": GOOGLES,
      "handout/lib/gtest/gtest-all.cc": GOOGLES,
      "handout/test/open_test.cpp": `${GTEST}TEST(Twice, It) { later(); }`,
      "test/hidden_test.cpp":
        '#include "../lib/gtest/gtest.h"\nint twice(int);\nTEST(Twice, It) { EXPECT_EQ(twice(3), 6); }',
    },
  },
])("$name, with a starter", { timeout: 240_000 }, async ({ needs = "/", own, right, problem }, { skip }) => {
  skip(lacks(needs));
  const name = own.replace(/.*\//, "");
  const stub = right.replace("n + n", "0");
  const { rows, stderr } = await gradeClass(
    { "verdict.yaml": SETTINGS, ...problem, [`handout/${own}`]: stub, [`solution/${own}`]: right },
    { [`right/${name}`]: right, [`wrong/lab/${own}`]: right.replace("n + n", "n * n") },
    "--no-explain",
  );
  expect([rows.right?.score, rows.wrong?.verdict, rows.wrong?.score], stderr).toEqual([100, "WA", 0]);
});

test.skipIf(lacks(PYTEST.needs))(
  "students get the starter's shown tests, and no secret",
  async () => {
    const { own, right, problem } = PYTEST;
    const files = Object.entries(problem).filter(([path]) => !path.includes(".venv"));
    const lab = folderWith({
      ...Object.fromEntries(files),
      ...{ "verdict.yaml": SETTINGS, "handout/six_only.py": "SIX = 6", [`solution/${own}`]: right },
    });
    const out = join(folderWith(), "students");
    const { stderr } = await verdict(["export", lab, "--to", "students", "--out", out]);
    const written = readdirSync(out, { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    const text = written.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join();
    expect(text, stderr).not.toMatch(/98765|197530|n \+ n/);
    const { stdout } = await verdict(["test", out, folderWith({ [own]: "def twice(n): return 7" })]);
    expect(stdout).toContain("7 == 6");
  },
  120_000,
);

test("with no starter, files go where the reference's are, though the tests import them by no name", async () => {
  const right = "def area(w, h): return w * h";
  const problem = {
    "tests.yaml": "- unit: test/test_area.py",
    "verdict.yaml": "ref: src/area.py",
    "src/area.py": right,
    "test/six.txt": "6",
    "test/test_area.py": `import importlib, unittest\nNAME = "src" + ".area"
class T(unittest.TestCase):
  def test_it(self): assert importlib.import_module(NAME).area(2, 3) == int(open("six.txt").read())`,
  };
  const { rows, stderr } = await gradeClass(
    problem,
    { "deep/lab/src/area.py": right, "renamed.py": right, "wrong/area.py": right.replace("*", "+") },
    "--no-explain",
  );
  expect([rows.deep?.score, rows.renamed?.score, rows.wrong?.score], stderr).toEqual([100, 100, 0]);
}, 60_000);

test.skipIf(lacks("/usr/include/gtest"))(
  "a hand-in may hold GoogleTest, tests of its own and several main functions",
  async () => {
    const right = "int twice(int n) { return n + n; }";
    const tests = `${GTEST}int twice(int);\nTEST(Twice, It) { EXPECT_EQ(twice(3), 6); }`;
    const tool = "int twice(int);\nvoid show() {}\nint main() { return twice(1); }";
    const { rows, stderr } = await gradeClass(
      {
        "tests.yaml": "- unit: twice_test.cpp",
        "verdict.yaml": 'languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }',
        "submissions/accepted/twice.cpp": right,
        "twice_test.cpp": tests,
      },
      {
        "a/twice.cpp": right,
        "a/googletest/src/gtest.cc": GOOGLES,
        "a/googletest/scripts/upload.py": "# Copyright 2009, Google Inc.\nprint(input())",
        "a/googletest/googlemock/test/pp_test.cc": "using namespace testing::internal;",
        "a/gtest.h": GOOGLES,
        "a/mine.cpp": `${tests}\nint main() { return RUN_ALL_TESTS(); }`,
        ...{ "b/twice.cpp": right, "b/demo.cpp": tool, "b/bench.cpp": `${tool}\n// Times it.` },
      },
      "--no-explain",
    );
    expect([rows.a?.score, rows.b?.score], stderr + rows.a?.message + rows.b?.message).toEqual([100, 100]);
  },
  240_000,
);

test.skipIf(lacks(CONSOLE))("JUnit tests that find classes by name show the compiler's error", async () => {
  const circle = (value) => ({ "Circle.java": `public class Circle { double pi = ${value}; }` });
  const cwd = labWith({
    handout: { "Main.java": "public class Main {}" },
    solution: { "Main.java": "public class Main { }", ...circle("Math.PI") },
    more: {
      "ShapeTest.java": `public class ShapeTest { @org.junit.Test public void has() throws Exception { Class.forName("Circle"); } }`,
    },
    tests: "- unit: ShapeTest.java",
    handIns: { typo: circle("Math.Pi") },
  });
  const { typo } = (await graded(cwd, "--no-explain")).rows;
  expect([typo.verdict, typo.compilerOutput]).toEqual(["CE", expect.stringContaining("Pi")]);
});
