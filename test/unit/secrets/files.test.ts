// Which of the teacher's files go with shown tests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gradeClass } from "../../calls/grade-calls.js";
import { folderWith, verdict } from "../../harness.js";
import { lacks } from "../frameworks.js";
import { expectCutOrKeptSecret, exportWithNoMarker, MARKER, markersIn } from "./markers.js";

/** Each hand-in raises the markers that it finds in its working folder and its build. */
const LANGUAGES = {
  py: {
    reference: "def echo(text): return text  # SECRET_reference",
    right: "def echo(text): return text[:]",
    spy: `import glob, os, re, sys
def echo(text):
    paths = [p for top in (".", os.path.dirname(sys.orig_argv[-1])) for p in glob.glob(top + "/**", recursive=True)]
    seen = str(paths) + "".join(open(p, errors="ignore").read() for p in paths if os.path.isfile(p))
    raise Exception("saw", "shown text" in seen, *set(re.findall("SECRE[T]_\\\\w+", seen)), text)`,
    reads: [
      (folder) => `open("${folder}/shown.txt").read()`,
      (folder) => `open(os.path.join("${folder}", "shown" + ".txt")).read()`,
      (folder) => `(pathlib.Path(__file__).parent / "${folder}" / "shown.txt").read_text()`,
      (folder) => `[open(p).read() for p in glob.glob("${folder}/sh*")][0]`,
      (folder) => `{p.stem: p.read_text() for p in pathlib.Path("${folder}").glob("*n.txt")}["shown"]`,
    ],
    tests: (remark: string, ...tests: { name: string; value: string; isHidden?: boolean }[]) =>
      `import glob, os, pathlib, unittest\nfrom gradescope_utils.autograder_utils.decorators import *
from lab import echo\n# ${remark}\nclass T(unittest.TestCase):\n${tests
        .map(
          ({ name, value, isHidden }) =>
            `${isHidden ? '  @visibility("after_published")\n' : ""}  def test_${name}(self):
    self.assertEqual(echo(${value}), ${value}, "${name}_message")\n`,
        )
        .join("")}`,
  },
  js: {
    reference: "exports.echo = (text) => text; // SECRET_reference",
    right: "exports.echo = (text) => text + '';",
    spy: `const fs = require("fs");
exports.echo = (text) => {
  const seen = fs.readdirSync(".", { recursive: true }).map((p) => p + (fs.statSync(p).isFile() ? fs.readFileSync(p) : "")).join();
  throw new Error(["saw", seen.includes("shown text"), seen.match(/SECRE[T]_\\w+/g), text].join());
};`,
    reads: [
      (folder) => `fs.readFileSync("${folder}/shown.txt", "utf8")`,
      (folder) => `fs.readFileSync(path.join(__dirname, "${folder}", "shown" + ".txt"), "utf8")`,
    ],
    tests: (remark: string, ...tests: { name: string; value: string; isHidden?: boolean }[]) =>
      `const [fs, path, assert] = ["fs", "path", "assert"].map((name) => require(name));
const { test } = require("node:test");\nconst { echo } = require("./lab");\n// ${remark}\n${tests
        .filter(({ isHidden }) => !isHidden)
        .map(
          ({ name, value }) =>
            `test("${name}", () => assert.equal(echo(${value}), ${value}, "${name}_message"));\n`,
        )
        .join("")}`,
  },
};

const layouts = fc.record({
  folder: fc.constantFrom("cases", "data", "tests/fixtures"),
  remark: fc.constantFrom("", 'see "hidden.txt" and "answers.py"', '"test_secret.py", "tests/", "lab.py"'),
  isMixed: fc.boolean(),
});
const samples = Object.entries(LANGUAGES).flatMap(([ending, { reads }], seed) =>
  fc.sample(layouts, { seed, numRuns: reads.length }).map((layout, at) => ({ ending, way: at, ...layout })),
);

function problemOf({ ending, way, folder, remark, isMixed }) {
  const { reference, reads, tests } = LANGUAGES[ending];
  const hidden = reads[0](folder).replace("shown", "hidden");
  return {
    "tests.yaml": `- { unit: test_shown.${ending}, show: true }
- { unit: test_mixed.${ending}, show: true }
- unit: test_secret.${ending}
- { name: SECRET_call, call: 'echo("SECRET_input")', returns: SECRET_input, files: { x: SECRET_given } }
- name: shares
  files: { a.txt: shown text, b.txt: SECRET_of_group }
  tests: [{ call: 'echo("a.txt")', show: true }, { name: SECRET_b, call: 'echo("b.txt")' }]`,
    [`submissions/accepted/lab.${ending}`]: reference,
    [`test_shown.${ending}`]: tests(remark, { name: "shown", value: reads[way](folder) }),
    [`test_mixed.${ending}`]: tests(
      remark,
      { name: "plain", value: '"plain"' },
      ...(isMixed ? [{ name: "SECRET_mixed", value: `"SECRET_value" + ${hidden}`, isHidden: true }] : []),
    ),
    [`test_secret.${ending}`]: tests("SECRET_source", { name: "SECRET_name", value: hidden }),
    [`${folder}/shown.txt`]: "shown text",
    [`${folder}/hidden.txt`]: "SECRET_data",
    [`${folder}/more/SECRET_file.bin`]: Buffer.from("\xff SECRET_binary", "latin1"),
    "answers.py": "ANSWER = 'SECRET_answer'",
  };
}

test.each(samples)("students get a shown test's data, and nothing secret: %j", async (sample) => {
  const { shown } = await exportWithNoMarker(problemOf(sample));
  expect(shown).toContain("test_mixed");
  expect(shown).toContain("shown text");
});

test.each(Object.keys(LANGUAGES))("in %s, a hand-in finds nothing secret beside a shown test", (ending) =>
  expectNoLeak(problemOf({ ...samples.find((sample) => sample.ending === ending), isMixed: true }), ending),
);

describe.skipIf(lacks("/usr/lib/python3/dist-packages/pytest"))(
  "secrets in a helper and in a conftest.py",
  () => {
    const CASES = 'PLAIN = "shown text"\nHARD = "SECRET_helper"';
    const withFixture = (fixture: string, hook = "") => ({
      "tests.yaml": "- { unit: test_shown.py, show: true }\n- unit: test_secret.py",
      "submissions/accepted/lab.py": LANGUAGES.py.reference,
      "cases.py": CASES,
      "answers.py": "ANSWER = 'SECRET_answer'",
      "conftest.py": `import pytest\nfrom answers import ANSWER\n${hook}
@pytest.fixture\ndef easy(): return "easy"
@pytest.fixture\ndef hard(easy): return "SECRET_fixture" + ANSWER
@pytest.fixture(name="harder")\ndef renamed(): return "SECRET_renamed"`,
      "test_shown.py": `import cases\nfrom lab import echo\ndef test_shown(${fixture}):
  ${fixture === "request" ? 'request.getfixturevalue("ea" + "sy")' : ""}
  assert echo(cases.PLAIN) == cases.PLAIN`,
      "test_secret.py": `from cases import HARD\nfrom lab import echo
def test_SECRET_name(hard, harder): assert echo(hard + harder + HARD)`,
    });

    test("that shown tests use, and in set-ups", async () => {
      const problem = {
        ...withFixture("easy"),
        "cases.py": `${CASES}\nMIXED = ["SECRET_mixed"]\nMIXED += ["SECRET_added"]`,
        "tests.yaml":
          "- { unit: test_shown.py, show: true }\n- { unit: test_mixed.py, show: true }\n- unit: test_secret.py",
        "test_mixed.py": `import unittest\nfrom gradescope_utils.autograder_utils.decorators import *
from cases import (MIXED,\n  PLAIN)\nfrom lab import echo
class T(unittest.TestCase):
  def setUp(self):
    self.plain = PLAIN
    self.also, self.tough = PLAIN, "SECRET_attribute"
    if self._testMethodName == "test_SECRET_one": self.plain = "SECRET_branch"
    self.many = []
    for each in ["SECRET_loop"]: self.many.append(each)
  def more(self): return "SECRET_method"
  def test_plain(self): assert echo(self.plain + self.also)
  @visibility("hidden")
  def test_SECRET_one(self): assert echo(self.tough + self.more() + self.many[0] + MIXED[0])
class Apart(unittest.TestCase):
  def setUp(self): self.plain = "SECRET_set_up"
  @visibility("hidden")
  def test_SECRET_two(self): assert echo(self.plain)
@visibility("hidden")
class SECRET_Class(unittest.TestCase):
  def test_three(self): assert echo("SECRET_in_class")`,
      };
      await expectNoLeak(problem, "py");
    }, 240_000);

    test.each([
      ["that no shown test uses", "", "def pytest_generate_tests(metafunc): 'SECRET_hook'"],
      ["whose fixture is asked for by a computed name", "request", ""],
    ])("%s", (_, fixture, hook) => expectCutOrKeptSecret(withFixture(fixture, hook), true));
  },
);

async function expectNoLeak(problem, ending: string) {
  const { right, spy } = LANGUAGES[ending];
  const { rows, out, stderr } = await gradeClass(
    problem,
    { [`right.${ending}`]: right, [`spy.${ending}`]: spy },
    "--no-explain",
  );
  expect(rows.right?.score, stderr).toBe(100);
  expect(readFileSync(join(out, "feedback/spy.txt"), "utf8")).toMatch(/saw\W+true/i);
  // Feedback shows one failure, and a student's own run could show any that is not secret.
  expect(
    rows.spy.results
      .filter(({ test }) => !test.includes("SECRET"))
      .map(({ message }) => message)
      .join(),
  ).not.toMatch(MARKER);
  expect(markersIn(join(out, "feedback"))).toEqual([]);

  const { given, shown } = await exportWithNoMarker(problem);
  expect(shown).toContain("test_mixed");
  const mine = folderWith({ [`lab.${ending}`]: right });
  expect((await verdict(["test", given, mine])).exitCode).toBe(0);
}

test("a shown test that goes through a folder keeps all of it", async () => {
  const problem = {
    "tests.yaml": "- { unit: test_all.py, show: true }",
    "submissions/accepted/lab.py": "def size(text): return len(text)",
    "test_all.py": `import glob, unittest, lab\nclass T(unittest.TestCase):\n  def test_all(self):
    for text in (open(p).read() for p in glob.glob("cases/*")): self.assertEqual(lab.size(text), len(text))`,
    ...{ "cases/a": "a", "cases/b": "bb", "cases/c": "c" },
  };
  const { rows } = await gradeClass(problem, { "one.py": "def size(text): return 1" });
  expect(rows.one.score).toBe(0);
});
