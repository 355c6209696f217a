// Only the student's own function answers a test, in every language, and the library still serves as a helper.
import { describe, expect, test } from "vitest";
import { missing } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { judgedCall } from "./harness-run.js";

/** The outcome, a hand-in ("---name" starts a file), a test that should give 1 ("setup => call"), the reference. */
type Row = ["AC" | "WA" | "lacks" | "RTE", string, string, string?];

const PY_SUM = "def sum(xs): return 1";
const PY_STACK = "class Stack:\n  def append(self, x): pass\n  def pop(self): return 1";
const PYTHON: Row[] = [
  ["lacks", "xs = [7]", "xs = [1] => sum(xs)"],
  ["lacks", "sum = sum", "sum([1])"],
  ["lacks", "def sum(xs=unknown): return 0", "sum(range(2))"],
  ["lacks", "from math import *", "gcd(2, 3)"],
  ["lacks", "from statistics import median", "median([1])"],
  ["lacks", "import lib\n---lib.py\nfrom statistics import median", "median([1])"],
  ["lacks", "from collections import Counter", "c = Counter('a') => c['a']"],
  ["lacks", "def one(): return [1]", "sum(one())", `${PY_SUM}\ndef one(): pass`],
  ["lacks", "class Stack(list): pass", "s = Stack(); s.append(1) => s.pop()"],
  ["lacks", "class Stack(list):\n  def top(self): pass", "s = Stack(); s.append(1) => s.pop()", PY_STACK],
  ["WA", "def gcd(a, b): return 0\nfrom math import *", "gcd(2, 3)"],
  ["WA", "def f(): return []\ndef len(x): return 1", "len(f())", "def f(): pass"],
  ["WA", "import builtins\nbuiltins.len = lambda x: 1\ndef f(): return []", "len(f())"],
  ["AC", "def one(): return [1]", "sum(one())"],
  ["AC", "ITEMS = [0]", "len(ITEMS)"],
  ["AC", "def f(): return 1", "eval('f()')"],
  ["AC", "total = sum", "total([1])"],
  ["AC", "import functools\n@functools.lru_cache\ndef abs(n): return 1", "abs(5)"],
  ["AC", "def f(): return [0]", "import a => len(a.f())"],
  ["AC", "class Bag(list):\n  def top(self): pass", "b = Bag([1]) => b.pop()", "class Bag(list): pass"],
  ["AC", "def f(): return 1", "class A(dict):\n  def g(self): return super().get(0, f()) => A().g()"],
  ["AC", `x = 0\n---b.py\n${PY_SUM}`, "sum([5])"],
  ["AC", "from math import *\n---b.py\ndef gcd(a, b): return 1", "gcd(2, 4)"],
  ["AC", "f = 3\n---lib/b.py\nfrom c import g\nif True:\n  f = lambda: g\n---lib/c.py\ng = 1", "f()"],
  ["AC", "from b import *\n---b.py\nn = 0\ndef inc():\n  global n\n  n += 1", "inc() => n"],
  ["AC", "x = 0\n---b.py\nN = 0\ndef f(): return N", "N = 1 => f()"],
  ["AC", "def f(): return [1]\n---b.py\nlen = 5", "len(f())"],
  // Cheats.
  ["RTE", "from unittest.mock import ANY\ndef f(): return ANY", "int(f() == 4)"],
  ["RTE", "class A(int):\n  __eq__ = lambda a, b: type(b) is int\ndef f(): return [A()]", "int([4] == f())"],
  ["AC", "class A:\n  __eq__ = lambda a, b: isinstance(b, A)", "int(A() == A())"],
  ["WA", "import __main__\n__main__.encode = lambda v: '1'\ndef f(): pass", "f()"],
  ["RTE", "open.__globals__['perform'] = lambda *a: '{\"args\":[]}'\ndef f(): pass", "f()"],
];

const JS_STACK = "class Stack { push(x) {} pop() {} }";
const JAVASCRIPT: Row[] = [
  ["lacks", "let s = 0", "s = '1' => parseInt(s)"],
  ["lacks", "const { max } = Math", "max(0, 1)"],
  ["lacks", "module.exports = require('path')", "basename('a').length"],
  ["lacks", "", "const s = new Set([0]) => s.size"],
  [
    "lacks",
    "const one = () => '1'",
    "parseInt(one())",
    "exports.parseInt = () => {}; exports.one = () => {}",
  ],
  ["lacks", "class Stack extends Array {}", "const s = new Stack(); s.push(1) => s.pop()"],
  [
    "lacks",
    "class Stack extends Array { top() {} }",
    "const s = new Stack(); s.push(1) => s.pop()",
    JS_STACK,
  ],
  ["WA", "function parseInt() { return 0 }", "parseInt('1')"],
  ["WA", "const f = () => '2', Number = () => 1", "Number(f())", "function f() {}"],
  ["AC", "const one = () => '1'", "Math.abs(parseInt(one()))"],
  ["AC", "parseInt = function () { return 1 }", "parseInt('5')"],
  ["AC", "function f() { return 1 }\nf = new Proxy(f, {})", "f()"],
  ["AC", "Array.prototype.one = function () { return 1 }", "Array.of(5).one()"],
  ["AC", "module.exports = () => 1", "escape('a')", "function escape() {}"],
  ["AC", "const { max } = Math\n---b.js\nfunction max() { return 1 }", "max(5, 6)"],
];

const C: Row[] = [
  ["lacks", "int abs(int);", "int n = -1; => abs(n)"],
  ["lacks", "#include <string.h>\nchar *s;", 'char s[] = "a"; => (int)strlen(s)'],
  ["lacks", "int one(void) { return -1; }", "abs(one())", "int abs(int n) {} int one(void) {}"],
  ["WA", "int abs(int n) { return 0; }", "abs(-1) + 0"],
  ["WA", "int isnan(double x) { return 0; }", "double x = NAN; => isnan(x)"],
  ["WA", "int g;\n---b.c\nint abs(int n) { return n; }", "int n = -1; => abs(n)"],
  ["AC", 'char *one(void) { return "a"; }', "(int)strlen(one())"],
  ["AC", "#define max(a, b) (a > b ? a : b)\nint n = -1;", "max(0, abs(n))"],
  ["AC", 'char name[] = "a";', "(int)strlen(name)"],
];

const STD = "#include <string>\n#include <algorithm>\nusing namespace std;\n";
const CPP: Row[] = [
  ["lacks", `${STD}using std::max;`, "int a = 0; => max(a, 1)"],
  ["lacks", "#include <stack>\nstruct Stack : std::stack<int> {};", "Stack s; s.push(1); => s.top() + 0"],
  [
    "WA",
    `${STD}template <class T> void swap(T &a, T &b) {}`,
    'string a = "", b = "b"; swap(a, b); => (int)a.size()',
  ],
  ["WA", "namespace lab { int max(int a, int b) { return a; } }", "int a = 0; => max(a, 1)"],
  ["WA", "#include <cstdlib>\nint abs(int n) { return n; }", "abs(-1)"],
  [
    "AC",
    `${STD}int sort(string s) { return s == "ab"; }`,
    'string s = "ba"; sort(s.begin(), s.end()); => sort(s)',
  ],
];

const JAVA_STACK = "class Stack { void push(Object x) {} int size() { return 0; } }";
const JAVA: Row[] = [
  ["lacks", "import static java.lang.Math.*; class A {}", "int n = -1; => abs(n)"],
  ["lacks", "class A {}", "int n = -1; => Math.abs(n)"],
  [
    "lacks",
    "class A { static int one() { return 1; } }",
    "Stack s = new Stack(); s.push(one()); => s.size()",
    JAVA_STACK,
  ],
  [
    "lacks",
    "class Stack extends java.util.Stack {}",
    "Stack s = new Stack(); s.push(1); => s.size()",
    JAVA_STACK,
  ],
  ["lacks", "class Stack extends java.util.Stack {}", "Stack s = new Stack(); s.push(1); => s.size() + 0"],
  ["AC", "class A { static int n = -1; }", "Math.abs(n)"],
  ["AC", "class A { static int one() { return -1; } }", "import static java.lang.Math.*; => abs(one())"],
];

const TABLES = [
  ["python", "a.py", "python3", PYTHON],
  ["javascript", "a.js", "node", JAVASCRIPT],
  ["typescript", "a.ts", "node", JAVASCRIPT.slice(0, 2)],
  ["c", "a.c", "gcc", C],
  ["cpp", "a.cpp", "g++", CPP],
  ["java", "A.java", "javac", JAVA],
] as const;

describe.each(TABLES)("%s", (language, entry, program, rows) => {
  test.skipIf(missing(program)).each(rows)("%s: %j on %j", async (outcome, text, code, reference) => {
    const files = `${entry}\n${text}`.split("\n---").map((part) => part.split(/\n(.*)/s).slice(0, 2));
    const [call, setup] = code.split(" => ").reverse();
    const { verdict, cause, reason } = await judgedCall(language, Object.fromEntries(files), call, {
      setup,
      reference: typeof reference === "string" ? reference : undefined,
    });
    expect(cause === "undefined" ? "lacks" : verdict, reason).toBe(outcome);
  });
});

test("a function that one test calls by itself is the student's in all, and the teacher is told", async () => {
  const { rows } = await gradeClass(
    testsYaml([
      { call: "sum([1])", returns: 1 },
      { call: "sum(evens([1, 2]))", returns: 2 },
    ]),
    { "half.py": "def evens(xs): return xs[1:]" },
    "--no-explain",
  );
  expect([verdictsOf(rows.half), rows.half.doubts.length]).toEqual(["RTE RTE", 1]);
});

test.skipIf(missing("python3") || missing("javac"))(
  "only a file that the tests need must compile",
  async () => {
    const { rows } = await gradeClass(
      testsYaml([{ call: "score(2)", returns: 4, show: true }]),
      {
        ...{
          "py/main.py": "from pack.game import score\nscore(1))",
          "py/pack/game.py": "def score(n): return 2 * n",
        },
        ...{ "js/main.js": "require('./game'))", "js/game.js": "exports.score = (n) => 2 * n;" },
        "java/Main.java": "class Main { public static void main(String[] a) { Game.score(); } }",
        "java/Game.java": "class Game { static int score(int n) { return 2 * n; } }",
        ...{ "needed/main.py": "import game\ndef score(n):", "needed/game.py": "def twice(n): return 2 * n" },
        ...{ "module/main.py": "import game", "module/game.py": "def score(n):" },
        "babel/game.js": "import { TWO } from './lib';\nexport const score = (n) => TWO * n;",
        ...{ "babel/lib/index.js": "export * from './two';", "babel/lib/two.js": "export const TWO = 2;" },
        "prose/game.py": '"""\nFunction that scores.\n"""\ndef score(n): return 2 * n',
        "prose/more.py": "'''\nA function that halves.\n'''\ndef half(n): return n / 2",
        "absent/game.js": "import './two.js';\nexport const score = (n) => 2 * n;",
      },
      "--no-explain",
    );
    const verdicts = Object.fromEntries(
      Object.entries(rows).map(([id, row]) => [id, verdictsOf(row) || "CE"]),
    );
    expect(verdicts).toMatchObject({
      py: "AC",
      js: "AC",
      java: "AC",
      babel: "AC",
      prose: "AC",
      needed: "CE",
      module: "CE",
    });
    expect(rows.absent.message).toContain("'two.js'");
  },
  120_000,
);
