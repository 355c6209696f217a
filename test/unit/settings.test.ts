// Unit tests under the `compile` and `run` settings of verdict.yaml.
import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { lacks } from "./frameworks.js";
import { judgeEach } from "./judge-each.js";

const PYTHON = {
  tests: "test_lab.py",
  text: "import unittest\nfrom lab import twice\nclass T(unittest.TestCase):\n  def test_it(self): self.assertEqual(twice(3), 6)",
  lab: ["lab.py", "def twice(n): return n + n"],
};

function problemOf({ tests, text, lab: [name, code] }, languages) {
  return {
    "tests.yaml": `- unit: ${tests}`,
    "verdict.yaml": JSON.stringify({ languages }),
    [tests]: text,
    [`submissions/accepted/${name}`]: code,
  };
}

test.for([
  { ...PYTHON, languages: { python: { run: ["python3", "-u", "{entry}"] } } },
  {
    tests: "lab.test.js",
    text: 'const { twice } = require("./lab.js");\nrequire("node:test")("it", () => require("node:assert").equal(twice(3), 6));',
    lab: ["lab.js", "exports.twice = (n) => n + n;"],
    languages: { javascript: { run: ["node", "{entry}"] } },
  },
  {
    needs: "/usr/share/java/junit4.jar",
    tests: "LabTest.java",
    text: "import org.junit.*;\npublic class LabTest { @Test public void it() { Assert.assertEquals(6, Lab.twice(3)); } }",
    lab: ["Lab.java", "class Lab { static int twice(int n) { return n + n; } }"],
    languages: { java: { run: ["java", "-XX:+UseSerialGC", "-classpath", "{folder}", "Main"] } },
  },
  {
    needs: "/usr/include/gtest",
    tests: "lab_test.cpp",
    text: "#include <gtest/gtest.h>\nint twice(int);\nTEST(Lab, It) { EXPECT_EQ(twice(3), 6); }",
    lab: ["lab.cpp", "int twice(int n) { return n + n; }"],
    languages: {
      cpp: {
        flags: ["-O0", "-std=gnu++17"],
        compile: ["g++", "{flags}", "-o", "{program}", "{files}"],
        run: ["env", "{program}"],
      },
    },
  },
])("$tests runs under its language's own tools", async ({ needs = "/", languages, ...files }, { skip }) => {
  skip(lacks(needs));
  const [name, right] = files.lab;
  const rows = await judgeEach(problemOf(files, languages), name, { right, wrong: right.replace("+", "*") });
  expect([rows.right.verdict, rows.wrong.verdict], rows.right.message).toEqual(["AC", "WA"]);
});

test("any other command is refused by name", async () => {
  const problem = problemOf(PYTHON, { python: { run: ["env", "python3", "{entry}"] } });
  const { rows, stderr } = await gradeClass(problem, { "right/lab.py": PYTHON.lab[1] }, "--no-explain");
  expect(stderr).toContain(
    "unit tests cannot be added to the command in languages.python.run of verdict.yaml",
  );
  expect(rows.right).toMatchObject({ verdict: "JE", score: null });
});
