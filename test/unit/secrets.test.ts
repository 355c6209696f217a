// A marker is planted in every secret thing. None may reach the students' folder or any student's feedback.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { folderWith, verdict } from "../harness.js";
import { byTest, lacks } from "./frameworks.js";

const MARKER = /SECRET_\w+/g;

function markersIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "");
  const text = paths.map((path) => `${path}\n${textOf(join(folder, path))}`).join("\n");
  const encoded = [...text.matchAll(/"base64": "(.*)"/g)].map(([, data]) => Buffer.from(data, "base64"));
  return [...new Set([text, ...encoded].join().match(MARKER))];
}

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

test.each(samples)(
  "%j",
  async ({ ending, way, folder, remark, isMixed }) => {
    const { reference, right, spy, reads, tests } = LANGUAGES[ending];
    const hidden = reads[0](folder).replace("shown", "hidden");
    const problem = {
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
    await expectNoLeak(problem, ending, right, spy);
  },
  120_000,
);

test.skipIf(lacks("/usr/lib/python3/dist-packages/pytest")).each([
  ["that shown tests use", "easy", ""],
  ["that no shown test uses", "", "def pytest_generate_tests(metafunc): 'SECRET_hook'"],
  ["whose fixture is asked for by a computed name", "request", ""],
])(
  "secrets in set-ups, in a helper, and in a conftest.py %s",
  async (_, fixture, hook) => {
    const problem = {
      "tests.yaml":
        "- { unit: test_shown.py, show: true }\n- { unit: test_mixed.py, show: true }\n- unit: test_secret.py",
      "submissions/accepted/lab.py": LANGUAGES.py.reference,
      "cases.py": `PLAIN = "shown text"\nHARD = "SECRET_helper"\nMIXED = ["SECRET_mixed"]\nMIXED += ["SECRET_added"]`,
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
    await expectNoLeak(problem, "py", LANGUAGES.py.right, LANGUAGES.py.spy);
  },
  240_000,
);

/** Ways to set up `hard`, which only a secret test uses, beside `easy`: a helper's source, and the two values. */
const SHAPES = {
  py: [
    ['EASY = ["HARD", "shown text"][1]\nHARD = "SECRET_n"', "EASY", "HARD"],
    ['EASY = "shown text"\nFIRST = HARD = "SECRET_l"', "EASY", "HARD"],
    ['def load():\n  global EASY, HARD\n  EASY, HARD = "shown text", "SECRET_m"\nload()', "EASY", "HARD"],
    ['class C:\n  EASY = "shown text"\n  HARD = "SECRET_a"', "C.EASY", "C.HARD"],
    ['class C:\n  class In:\n    EASY, HARD = "shown text", "SECRET_b"', "C.In.EASY", "C.In.HARD"],
    ['HARD, EASY = [\n  "SECRET_c",\n], "shown text"', "EASY", "HARD[0]"],
    ['EASY = "shown text"\nHARD = []\nfor x in ["SECRET_d"]:\n  if x: HARD.append(x)', "EASY", "HARD[0]"],
    ['import heapq\nEASY = "shown text"\nHARD = []\nheapq.heappush(HARD, "SECRET_e")', "EASY", "HARD[0]"],
    [
      'EASY = "shown text"\ntry:\n  HARD = "SECRET_f"\nexcept OSError:\n  raise\nALL = [EASY, HARD]',
      "EASY",
      "HARD",
    ],
    [
      '"""Has HARD too."""\n__all__ = ["EASY", "HARD"]\nEASY = "shown text"\nHARD = "SECRET_g"',
      "EASY",
      "HARD",
    ],
    [
      'def easy():\n  hard = "shown text"\n  return hard\ndef hard(): return odd()\ndef odd(): return "SECRET_h" or hard()',
      "easy()",
      "hard()",
    ],
    [
      'class C:\n  def __init__(self):\n    more = ["SECRET_i"]\n    self.easy, self.hard = "shown text", more\n  def last(self): return "SECRET_j"',
      "C().easy",
      "C().hard[0] + C().last()",
    ],
    ['EASY = "shown text"\nHARD = {}\ndef load():\n  HARD.update(a="SECRET_k")\nload()', "EASY", 'HARD["a"]'],
    [
      `EASY = "shown text"\ndef setup_hidden(): return __more\n__more = "SECRET_o"\nTEARDOWN = "SECRET_p"
def run(): return "SECRET_q"\ndef setup(): return "SECRET_r"\ndef pytest_cases(): return "SECRET_s"`,
      "EASY",
      "setup_hidden() + TEARDOWN + run() + setup() + pytest_cases()",
    ],
    // The reference has `.strip`, but is never given a C.
    ['class C:\n  easy = "shown text"\n  strip = "SECRET_t"', "C.easy", "C.strip"],
    ['class C:\n  easy = "shown text"\n  strip = "SECRET_u"\nD = C', "D.easy", "D.strip"],
    [
      `class C:\n  def __init__(self): self.easy, self.hard = "shown text", "SECRET_v"
  def strip(self): return "SECRET_w"\n  def __len__(self): return 1\ndef make():\n  c = C()\n  return c`,
      "make().easy",
      "make().hard + make().strip()",
    ],
  ],
  java: [
    [
      'static final String HARD = "SECRET_a", EASY = "shown text", MORE = "SECRET_b";',
      "D.EASY",
      "D.HARD + D.MORE",
    ],
    [
      'static final String EASY, HARD; static { EASY = "shown text"; String s = "SECRET_c"; HARD = s; }',
      "D.EASY",
      "D.HARD",
    ],
    [
      'static String EASY = "shown text"; static List<String> HARD = new ArrayList<>(); static { for (String s : List.of("SECRET_d")) HARD.add(s); Collections.addAll(HARD, "SECRET_e"); }',
      "D.EASY",
      "D.HARD.get(0)",
    ],
    [
      'static String EASY = "shown text"; enum E { SECRET_f } interface I { String S = "SECRET_g"; } record R() { static String S = "SECRET_h"; }',
      "D.EASY",
      "D.E.values()[0] + D.I.S + D.R.S",
    ],
    [
      'enum E { EASY("shown text"), HARD("SECRET_i"); final String s; E(String s) { this.s = s; } }',
      "D.E.EASY.s",
      "D.E.HARD.s",
    ],
    [
      'String easy = "shown text", hard; D() { hard = "SECRET_j"; } String last() { return "SECRET_k"; }',
      "new D().easy",
      "new D().hard + new D().last()",
    ],
    [
      'String easy = "shown text"; String trim() { return "SECRET_l"; } static D make() { D d = new D(); return d; } static String setUpHard() { return "SECRET_m"; }',
      "D.make().easy",
      "D.make().trim() + D.setUpHard()",
    ],
  ],
  js: [
    [
      'const EASY = "shown text", HARD = [];\nfor (const s of ["SECRET_a"]) HARD.push(s);\nmodule.exports = { EASY, HARD, more: "SECRET_b" };',
      "d.EASY",
      "d.HARD[0] + d.more",
    ],
    [
      'exports.easy = "shown text";\nfunction made() { return "SECRET_c"; }\nexports.hard = made();',
      "d.easy",
      "d.hard",
    ],
  ],
  mjs: [
    [
      'export const EASY = "shown text", HARD = "SECRET_a";\nexport function more() { return "SECRET_b"; }\nconst LAST = "SECRET_c";\nexport { LAST };',
      "d.EASY",
      "d.HARD + d.more() + d.LAST",
    ],
  ],
  cpp: [
    [
      '#pragma once\n#define MORE "SECRET_a"\nnamespace d {\nconst char *const EASY = "shown text", *const HARD = "SECRET_b";\ninline const char *last() { return "SECRET_c"; }\n}',
      "d::EASY",
      "std::string(d::HARD) + MORE + d::last()",
    ],
  ],
};
/** The same, where the two cannot be parted. */
const INSEPARABLE = [
  ['ALL = {}\nALL["easy"] = "shown"\nALL["hard"] = "SECRET_f"', 'ALL.get("easy")', 'ALL.get("hard")'],
  ['import types\nALL = types.SimpleNamespace(easy="shown", hard="SECRET_g")', "ALL.easy", "ALL.hard"],
  ['EASY, HARD = "shown SECRET_a".split()', "EASY", "HARD"],
  ['ALL = {"easy": "shown", "hard": "SECRET_b"}', 'ALL["easy"]', 'ALL["hard"]'],
  ['ALL = ["shown", "SECRET_c"]', "ALL[:1][0]", "ALL[1]"],
  [
    'EASY, HARD = [], []\nfor a, b in [("shown", "SECRET_d")]:\n  EASY.append(a)\n  HARD.append(b)',
    "EASY[0]",
    "HARD[0]",
  ],
  ['EASY = "shown"\nHARD = []\ndef add(x): HARD.append(x)\nadd("SECRET_e")', "EASY", "HARD[0]"],
];

function problemWith(ending: string, [helper, easy, hard]: string[]) {
  const node = (imports: string) => (value: string) =>
    `${imports}\ntest("t", () => assert.equal(lab.echo(${value}), ${value}));`;
  const modules = { test: "node:test", assert: "node:assert", lab: `./lab.${ending}`, d: `./data.${ending}` };
  const imports = (line: (name: string, from: string) => string) =>
    Object.entries(modules)
      .map(([name, from]) => line(name, from))
      .join("\n");
  const [data, lab, reference, tests] = {
    py: [
      "data.py",
      "lab.py",
      "def echo(text): return text.strip()",
      (value: string) => `import unittest\nfrom data import *\nfrom lab import echo
class T(unittest.TestCase):\n  def test_it(self): self.assertEqual(echo(${value}), ${value}, "not so hard")`,
    ],
    java: [
      "D.java",
      "Lab.java",
      "class Lab { static String echo(String s) { return s.trim(); } }",
      (value: string, name: string) =>
        `public class ${name} { @org.junit.Test public void it() { assert Lab.echo(${value}).equals(${value}); } }`,
    ],
    js: [
      "data.js",
      "lab.js",
      LANGUAGES.js.right,
      node(imports((name, from) => `const ${name} = require("${from}");`)),
    ],
    mjs: [
      "data.mjs",
      "lab.mjs",
      "export const echo = (s) => s;",
      node(imports((name, from) => `import ${from[0] === "." ? "* as " : ""}${name} from "${from}";`)),
    ],
    cpp: [
      "data.h",
      "lab.h",
      "#include <string>\ninline std::string echo(std::string s) { return s; }",
      (value: string) =>
        `#include <gtest/gtest.h>\n#include "data.h"\n#include "lab.h"\nTEST(T, It) { EXPECT_EQ(echo(${value}), ${value}); }`,
    ],
  }[ending];
  return {
    "tests.yaml":
      `- { unit: One.${ending}, show: true }\n- unit: Two.${ending}\n- { call: 'echo("a")', show: true }`.replace(
        ending === "py" ? /$/ : /\n.*$/,
        "",
      ),
    [`submissions/accepted/${lab}`]: reference,
    [data]: ending === "java" ? `import java.util.*;\n${helper}` : helper,
    [`One.${ending}`]: tests(easy, "One"),
    [`Two.${ending}`]: tests(hard, "Two"),
  };
}

/** An export compiles Java several times, so its shapes share one: each has a class of its own. */
function inOneFile(shapes: string[][]) {
  const [bodies, easy, hard] = [0, 1, 2].map((part) =>
    shapes.map((shape, at) => shape[part].replaceAll(/\bD\b/g, `D${at || ""}`)),
  );
  return [
    bodies.map((body, at) => `class D${at || ""} { ${body} }`).join("\n"),
    easy.join(" + "),
    hard.join(" + "),
  ];
}

const NEEDS = { java: "/usr/share/java/junit4.jar", cpp: "/usr/include/gtest" };
test.each([
  ...Object.entries(SHAPES).flatMap(([ending, shapes]) =>
    ending in NEEDS && lacks(NEEDS[ending])
      ? []
      : (ending === "java" ? [inOneFile(shapes)] : shapes).map((shape) => [ending, shape, true] as const),
  ),
  ...INSEPARABLE.map((shape) => ["py", shape, false] as const),
])(
  "a helper's secret is cut out, or else its tests are kept secret: %s, %j",
  async (ending, shape, isCut) => {
    const given = join(folderWith(), "given");
    const problem = folderWith(problemWith(ending, shape));
    const { stderr, stdout, exitCode } = await verdict([
      "export",
      problem,
      "--to",
      "students",
      "--out",
      given,
    ]);
    expect(exitCode, stderr).toBe(0);
    expect(markersIn(given)).toEqual([]);
    expect(readFileSync(join(given, "shown-tests.json"), "utf8").includes("shown text"), stderr).toBe(isCut);
    expect((stdout + stderr).includes("kept secret")).toBe(!isCut);
  },
  240_000,
);

const hook = (body: string) => `def pytest_generate_tests(metafunc):
  "SECRET_docstring"\n  name = metafunc.module.__name__\n  give = metafunc.parametrize\n  ${body}`;
test.skipIf(lacks("/usr/lib/python3/dist-packages/pytest")).each([
  [
    hook(`if "case" in metafunc.fixturenames: metafunc.parametrize("case", EASY)
  if "hard_case" in metafunc.fixturenames: metafunc.parametrize("hard_case", HARD)`),
    true,
  ],
  [hook('if "private" in name: give("hard_case", EASY + HARD)\n  else: give("case", EASY)'), true],
  [hook('if "case" in metafunc.fixturenames: give("case", EASY)\n  else: give("hard_case", HARD)'), true],
  [
    `@pytest.fixture(autouse=True)\ndef pick(request):\n  global now\n  now = EASY
  if request.cls and request.cls.__name__ == "TestMore":\n    now = HARD + ["SECRET_inline"]
@pytest.fixture\ndef case(): return now[0]\n@pytest.fixture\ndef hard_case(): return now[0]`,
    true,
  ],
  [
    hook(
      'if "open" in name: give("case", EASY)\n  elif "one" in name: pass\n  else: give("hard_case", HARD)',
    ),
    true,
  ],
  [
    hook(
      'print("collecting", name)\n  if "private" in name: give("hard_case", HARD)\n  else: give("case", EASY)',
    ),
    true,
  ],
  [hook('if "open" in name: return give("case", EASY)\n  give("hard_case", HARD)'), false],
  [hook('if name != "test_open": give("hard_case", HARD)\n  else: give("case", EASY)'), false],
  [hook('if name.endswith("etavirp"[::-1]): give("hard_case", HARD)\n  else: give("case", EASY)'), false],
  [hook('if len(name) > 9: give("hard_case", HARD)\n  else: give("case", EASY)'), false],
  [hook('give(metafunc.fixturenames[-1], EASY if name == "test_open" else HARD)'), false],
  [hook('give(metafunc.fixturenames[-1], {"test_open": EASY}.get(name, HARD))'), false],
  [hook('if "private" not in name: return give("case", EASY)\n  give("hard_case", HARD)'), false],
  [
    `ALL = dict(test_one=EASY, test_two=HARD)\n${hook("give(metafunc.fixturenames[-1], ALL[metafunc.function.__name__])")}`,
    false,
  ],
])(
  "what a hook gives only to secret tests is cut out, or else the tests are kept secret: %j",
  async (source, isCut) => {
    const given = join(folderWith(), "given");
    const problem = folderWith({
      "tests.yaml": `- { unit: test_open.py, show: true }\n- unit: test_private.py\n- { call: 'echo("a")', show: true }`,
      "submissions/accepted/lab.py": LANGUAGES.py.reference,
      "conftest.py": `"""SECRET_module"""\nimport pytest\nclass Note: "SECRET_class"
EASY = ["shown text"]\nHARD = ["SECRET_case"]\n${source}`,
      "test_open.py": "from lab import echo\ndef test_one(case): assert echo(case) == case",
      "test_private.py": `from lab import echo
class TestMore:\n  def test_two(self, hard_case): assert echo(hard_case) == hard_case`,
    });
    const { stderr, exitCode } = await verdict(["export", problem, "--to", "students", "--out", given]);
    expect(exitCode, stderr).toBe(0);
    expect(markersIn(given)).toEqual([]);
    expect(readFileSync(join(given, "shown-tests.json"), "utf8").includes("shown text"), stderr).toBe(isCut);
    expect(stderr.includes("kept secret")).toBe(!isCut);
  },
  240_000,
);

test("a JSON file with a key that only secret tests take is not given away", async () => {
  const problem = problemWith("js", ["", 'require("./cases").easy', 'require("./cases").hard']);
  const given = join(folderWith(), "given");
  const folder = folderWith({
    ...problem,
    "tests.yaml": `${problem["tests.yaml"]}\n- { call: 'echo("a")', show: true }`,
    "cases.json": '{ "easy": "shown text", "hard": "SECRET_key" }',
  });
  const { stderr } = await verdict(["export", folder, "--to", "students", "--out", given]);
  expect(stderr).toMatch(/hard\s+in\s+cases.json/);
  expect(markersIn(given)).toEqual([]);
}, 120_000);

async function expectNoLeak(problem, ending: string, right: string, spy: string) {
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

  const given = join(folderWith(), "given");
  await verdict(["export", folderWith(problem), "--to", "students", "--out", given]);
  expect(markersIn(given)).toEqual([]);
  expect(readFileSync(join(given, "shown-tests.json"), "utf8")).toContain("test_mixed");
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

test
  .skipIf(lacks("/usr/share/java/junit-platform-launcher.jar") || lacks("/usr/share/java/junit4.jar"))
  .each([
    [5, "org.junit.jupiter.api"],
    [4, "org.junit"],
  ])(
  "JUnit %d: @GradedTest gives points, and its hidden tests are not in the shown tests' sandbox",
  async (_, junit) => {
    const problem = {
      "tests.yaml": "- { unit: LabTest.java, show: true }",
      "submissions/accepted/Lab.java": "class Lab { static String echo(String text) { return text; } }",
      "GradedTest.java": `import java.lang.annotation.*;
@Retention(RetentionPolicy.RUNTIME) @interface GradedTest { double points(); String visibility() default "visible"; }`,
      "LabTest.java": `import ${junit}.Test;
public class LabTest {
  void check(String text) { assert Lab.echo(text).equals(text) : text; }
  @Test @GradedTest(points = 6, visibility = "hidden") public void SECRET_name() { check("SECRET_value"); }
  @Test @GradedTest(points = 3) public void first() throws Exception {
    for (java.io.File file : new java.io.File(getClass().getResource("/" + "shown").toURI()).listFiles())
      check(java.nio.file.Files.readString(file.toPath()));
  }
  @Test @GradedTest(points = 1) public void second() { check("b"); } // "cases/"
}`,
      ...{ "shown/1": "b", "shown/2": "shown text", "cases/hidden.txt": "SECRET_data" },
    };
    const spy = `import java.nio.file.*;
class Lab { static String echo(String text) {
  if (text.equals("b")) return text;
  String seen = "saw";
  try { for (String top : new String[] {".", Lab.class.getProtectionDomain().getCodeSource().getLocation().getPath()})
    for (Path path : Files.walk(Path.of(top)).filter(Files::isRegularFile).toArray(Path[]::new))
      for (String word : new String(Files.readAllBytes(path)).split("\\\\W+")) if (word.matches("SECRE[T]_.*")) seen += " " + word;
  } catch (java.io.IOException error) { seen = "" + error; }
  throw new Error(seen);
} }`;
    const { rows, out, stderr } = await gradeClass(problem, { "spy/Lab.java": spy }, "--no-explain");
    expect(rows.spy && byTest(rows.spy), stderr).toEqual({ first: "RTE", second: "AC", SECRET_name: "RTE" });
    expect(rows.spy.score).toBe(10);
    expect(readFileSync(join(out, "feedback/spy.txt"), "utf8")).toContain("Error: saw");
    expect(markersIn(join(out, "feedback"))).toEqual([]);
  },
  240_000,
);
