// Code that both shown and secret tests use.
import { expect, test } from "vitest";
import { lacks } from "../frameworks.js";
import { expectCutOrKeptSecret, exportWithNoMarker, mixedFilesIn } from "./markers.js";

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
      "exports.echo = (text) => text + '';",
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
    ...(ending === "cpp" && { "verdict.yaml": 'languages: { cpp: { flags: ["-O0", "-std=gnu++17"] } }' }),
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
test.each(
  Object.entries(SHAPES).flatMap(([ending, shapes]) =>
    ending in NEEDS && lacks(NEEDS[ending])
      ? []
      : (ending === "java" ? [inOneFile(shapes)] : shapes).map((shape) => [ending, shape] as const),
  ),
)(
  "a helper's secret is cut out: %s, %j",
  (ending, shape) => expectCutOrKeptSecret(problemWith(ending, shape), true),
  240_000,
);

test.each([...INSEPARABLE.map((shape) => [shape, ["data.py"]]), [SHAPES.py[0], []]])(
  "a secret in %j is inseparable in %j",
  async (shape, mixed) => {
    const names = { test: "One.py", shown: "T.test_it", secret: "Two.py", helper: "data.py" };
    expect(await mixedFilesIn(problemWith("py", shape), names)).toEqual(mixed);
  },
);

test("tests whose helper has an inseparable secret are kept secret", () =>
  expectCutOrKeptSecret(problemWith("py", INSEPARABLE[0]), false));

test("a JSON file with a key that only secret tests take is not given away", async () => {
  const problem = problemWith("js", ["", 'require("./cases").easy', 'require("./cases").hard']);
  const { stderr } = await exportWithNoMarker({
    ...problem,
    "tests.yaml": `${problem["tests.yaml"]}\n- { call: 'echo("a")', show: true }`,
    "cases.json": '{ "easy": "shown text", "hard": "SECRET_key" }',
  });
  expect(stderr).toMatch(/hard\s+in\s+cases.json/);
}, 120_000);
