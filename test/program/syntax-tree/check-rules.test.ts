import { describe, expect, test } from "vitest";
import { BUILT_IN } from "../../../src/program/languages.js";
import { type CodeRules, checkRules } from "../../../src/program/syntax-tree/check-rules.js";
import { callsIn } from "../../../src/program/syntax-tree/overloads.js";

/** A rule, a program, and the line that breaks the rule: 0 for none, "?" for a doubt. "---name" starts a file. */
type Row = [string, string, number | "?"];

function check(key: string, rules: Partial<CodeRules>, text: string) {
  const language = BUILT_IN[key] ?? { name: key };
  const files = `main.x\n${text}`.split("\n---").map((part) => {
    const [path = "", ...lines] = part.split("\n");
    return { path, bytes: Buffer.from(`${lines.join("\n")}\n`) };
  });
  const provided = files.filter(({ path }) => path.startsWith("given"));
  const own = files.filter((file) => !provided.includes(file));
  return checkRules({ forbid: [], require: [], ...rules }, language, own, provided, "main.x");
}

const java = (body: string, imports = ""): string => `${imports} class A { ${body} }`;

const PYTHON: Row[] = [
  ["recursion", "def f(x): return str(str)", 0],
  ["sort", "def f(xs):\n  xs.sort()", 2],
  ["sort", "\uFEFFx = 1\r\n\r\n[1].sort()\r\n", 3],
  ["sort", "def sort(xs):\n  xs.sort()", 2],
  ["sort", "def f(xs):\n  sort = list(xs)\n  sort.sort()", 3],
  ["sort", "def f(xs):\n  g = xs.sort\n  g()", 3],
  ["sort", "def f(xs):\n  list.sort(xs)", 2],
  ["sort", "def f(xs):\n  getattr(xs, 'sort')()", 2],
  ["sort", "def f(xs):\n  sort = []\n  sort.append(1) # xs.sort()\n  return sort, 'xs.sort()'", 0],
  ["sort", "def f(xs):\n  return sort(xs)\ndef sort(xs): pass", 0],
  ["sort", "def f(xs):\n  def sort(a): pass\n  sort(xs)", 0],
  ["sort", "class A:\n  def sort(self): pass\n  def go(self): self.sort()\na = A()\na.sort()", 0],
  ["sort", "class A:\n  def __init__(self): self.xs = []\n  def sort(self):\n    self.xs.sort()", 4],
  ["sort", "class A:\n  def sort(self): pass\ndef f(a): a.sort()", "?"],
  [
    "sort",
    "import helper\nfrom helper import sort\nhelper.sort(sort([]))\n---helper.py\ndef sort(x): pass",
    0,
  ],
  ["sort", "import given\ngiven.sort([])\n---given.py\ndef sort(x): x.sort()", 0],
  ["sort", "from numpy import sort as s\n---sort.py\npass", 1],
  ["sort", "print(f(sort=True))", 0],
  ["list.sort", "def f(xs): xs.sort()", 1],
  [".sort()", "def f(xs): xs.sort()", 1],
  ["str.count", "def f(xs): xs.count(1)", "?"],
  ["str.count", "xs = []\nxs.count(1)", 0],
  ["sorted", "s = sorted\ns([])", 1],
  ["sorted", "sorted = sorted([1])", 1],
  ["sorted", "def f(x, sorted=sorted): pass", 1],
  ["sorted", "def f():\n  sorted = []\ndef g(x):\n  return map(sorted, x)", 4],
  ["sorted", "class A:\n  def sorted(self):\n    return sorted([])", 3],
  ["sorted", "print(f'{sorted([])}')", 1],
  ["sorted", "import builtins as b\nb.sorted([])", 2],
  ["sorted", "[sorted for sorted in []]\nsorted([])", 2],
  ["sorted", "def f(sorted, *a): return sorted(a)\ng = lambda sorted: sorted", 0],
  ["sorted", "def f():\n  a, (b, *sorted) = g()\n  return sorted", 0],
  ["sorted", "def f():\n  for sorted in x: print(sorted)\ndef g():\n  with h() as sorted: print(sorted)", 0],
  ["sorted", "def f():\n  global sorted\n  sorted = []\ndef g(): return sorted", 0],
  ["sorted", "def f():\n  try: pass\n  except E as sorted: print(sorted)", 0],
  ["sorted", "class A:\n  def f(self): self.sorted = True\nprint(A().sorted)", 0],
  ["max", "for i in x:\n  if i == 0 or i > max: max = i", 0],
  ["list", "def f(x: list) -> list[int]: pass", 0],
  ["numpy", "import os, numpy.linalg as la", 1],
  ["numpy", "np = __import__('numpy')", 1],
  ["math.sqrt", "import math as m\nn = m\nn.sqrt(2)", 3],
  ["math.sqrt", "from math import *\nsqrt(2)", 2],
  ["math.sqrt", "from math import (floor,\n sqrt as root)", 2],
  ["math.sqrt", "import math, cmath\ncmath.sqrt(math.pi)", 0],
  ["while", "'''while'''\nwhile_ = 1\nwhile 1: pass", 3],
  ["for", "[x for x in y]", 1],
  ["in", "for x in y: pass\n1 in y", 2],
  ["recursion", "def f(n):\n  return f(n - 1)", 2],
  ["recursion", "def top(): a()\ndef a(): b()\ndef b(): a()", 2],
  ["recursion", "f = lambda n: f(n)", 1],
  ["recursion", "class A:\n  def f(self): self.f()", 2],
  ["recursion", "class A:\n  def f(self, o): o.f()", "?"],
  ["recursion", "def f(x): return map(lambda y: f(y), x)", 1],
  ["recursion", "def f(n): return g(n) + g(n)\ndef g(n): pass\nf(1)", 0],
  ["recursion", "def count(xs): return xs.count(1)\ndef f(f): f()", 0],
  [
    "recursion",
    "class A(B):\n  def __init__(self):\n    super().__init__()\n    self.x = []\n  def pop(self): self.x.pop()",
    0,
  ],
];

const JAVA: Row[] = [
  ["recursion", java("int x; int x() { return g(x); }"), 0],
  ["sort", java("void sort(int[] a) {\nArrays.sort(a); }"), 2],
  ["sort", java("List<Integer> xs; void sort() {\nthis.xs.sort(null); }"), 2],
  [
    "sort",
    java(
      "void sort(int[] a) {} void f(int[] a) { sort(a); this.sort(a); new A().sort(a); A b = g(); b.sort(a); }",
    ),
    0,
  ],
  ["sort", java("void f(int[] sort) {\nsort(sort); }", "import static java.util.Arrays.*;"), 2],
  ["sort", java("Object f = Arrays::sort;"), 1],
  [
    "sort",
    "import lab.B; class A { void f() { B.sort(); } }\n---B.java\npackage lab; class B { static void sort() {} }",
    0,
  ],
  [
    "sorted",
    java(
      "void f(int... sorted) { for (int x : sorted) {} } void g() { for (var sorted : h()) p(sorted); sorted: for (;;) break sorted; }",
    ),
    0,
  ],
  ["sorted", java("void f(int[] a) { int[] sorted = Arrays.stream(a)\n.sorted().toArray(); }"), 2],
  ["Arrays.sort", java("void f() { Collections.sort(x);\njava.util.Arrays.sort(x); }"), 2],
  ["Arrays.sort", java("", "import static java.util.Arrays.sort;"), 1],
  ["java.util.ArrayList", java("\nObject x = new ArrayList<String>();", "import java.util.*;"), 2],
  ["java.util", java("\njava.util.List<String> x;"), 2],
  ["Stack", "import java.util.*; class Stack<T> { Stack() {} Stack<T> s = new Stack<>(); }", 0],
  ["Math.max", java("int max = Math.max(1, 2);"), 1],
  ["while", java('String s = "while"; // while\nvoid f() { do {} while (true); }'), 2],
  ["recursion", java("int f(int n) { return f(n, 0); } int f(int n, int m) { return 0; }"), 0],
  ["recursion", java("int f(int n) { return f(n, 0); }\nint f(int n, int m) { return A.f(n, m); }"), 2],
  ["recursion", java("void f(int n) { f(g()); } void f(String s) {}"), "?"],
  ["recursion", java("A next; int size() { return next.size(); }"), 1],
  [
    "recursion",
    "class A { B b; List<A> l; int size() { return b.size() + l.size(); } } class B { int size() { return 0; } }",
    0,
  ],
];

const C: Row[] = [
  ["recursion", "long f(n, s)\nint n; /* count */\nchar *s[];\n{\nreturn n ? f(n - 1, s) : 0; }", 5],
  ["recursion", "f(n) int n; { return n ? f(n - 1) : 0; }\nmain() { f(1); }", 1],
  ["recursion", "f(n) { return n ? f(n - 1) : 0; }", 1],
  ["recursion", "int f(n) int n; { return n; }\nmain() { f(1); }", 0],
  ["index", "#define AT a[index]\nint main() { int index = 0; return AT; }", 0],
  ["qsort", "void qsort(void *a, int n);\nint main() { qsort(0, 0); }", 2],
  ["qsort", "void qsort(int *a);\nint main() { qsort(0); }\n---b.c\nvoid qsort(int *a) {}", 0],
  ["qsort", "#define SORT qsort\nint main() {}", 1],
  ["qsort", "#if 0\nint main() { qsort(); }\n#endif", 0],
  [
    "strlen",
    'struct s { int strlen; }; int f(struct s *p) { int strlen = p->strlen; puts("strlen()"); return strlen; }',
    0,
  ],
  ["strlen", "int f(char *s) { { int strlen; }\nreturn strlen(s); }", 2],
  ["string.h", "#include <stdio.h>\n#include <string.h>", 2],
  ["string", "#include <string.h>", 0],
  ["new", "int f() { int *new = 0; return *new; }", 0],
  ["goto", "int main() { a: goto a; }", 1],
  ["for", "#define REP(i, n) for (int i = 0; i < n; i++)", 1],
  ["recursion", "int b(int);\nint *a(int n) { b(n); }\nint b(int n) { a(n); }", 2],
  ["recursion", "int f(void); int main(void) { return f(); } int f(void) { return 0; }", 0],
];

const CPP: Row[] = [
  ["max", "int best = std::numeric_limits<int>::max();", 0],
  ["sort", "void sort(V &v) {\nstd::sort(v.begin(), v.end()); }", 2],
  ["sort", "void sort(V &v) {\nsort(v.begin(), v.end()); }", 2],
  ["sort", "template <class T> void sort(T &v, int n = 0) {} int main() { sort<V>(v); ::sort(v, 1); }", 0],
  [
    "sort",
    "struct A { void sort(); void f(); }; void A::sort() {} void A::f() { sort(); } int main() { A a; a.sort(); std::unique_ptr<A> p; }",
    0,
  ],
  ["sort", "struct A { void sort() {} };\nint main() { sort(a, b); }", 2],
  ["sort", "struct A { std::list<int> l; void sort() {\nl.sort(); } };", 2],
  ["sort", "namespace my { void sort() {} } int main() { my::sort(); }", 0],
  ["sort", "int main() { auto sort = [](int a) {}; sort(1); }", 0],
  ["sorted", "int f(int n) { vector<int> sorted(n); return sorted[0]; }", 0],
  ["std::sort", "using namespace std;\nint main() { sort(a, b); }", 2],
  ["std::sort", "using std::sort;", 1],
  ["std::ranges::sort", "namespace r = std::ranges;\nint main() { r::sort(v); }", 2],
  ["sort", "int main() { std::ranges::sort(v); }", 1],
  ["max", "int main() { return std::max<int>(1, 2); }", 1],
  ["vector", "void f(std::vector<int> v) {}", 1],
  ["<algorithm>", "#include <algorithm>", 1],
  ["algorithm", "#include <bits/stdc++.h>", "?"],
  ["math.h", "#include <cmath>", 1],
  ["recursion", "struct A { int f(); };\nint A::f() { return f(); }", 2],
  ["recursion", "int main() { function<void(int)> go = [&](int n) { go(n); }; }", 1],
  ["recursion", "int main() { auto go = [&](auto self, int n) { self(self, n); }; }", 1],
  ["recursion", "int max(int a, int b) { return std::max(a, b); }", 0],
];

const JAVASCRIPT: Row[] = [
  ["sort", "const o = { sort: true }; function f(xs) { xs.sort(); }", 1],
  ["push", "function S() {} S.prototype.push = function () {}; new S().push();", 0],
  ["sort", "function sort(xs) {\nreturn xs.sort(); }\nmodule.exports = { sort };", 2],
  ["sort", "exports.sort = (xs) =>\nxs['sort']();", 2],
  ["sort", "exports.sort = () => {}; exports.sort();", 0],
  ["sort", "function f(xs) { Array.prototype.sort.call(xs); }", 1],
  ["sort", "function f({ sort }, [a]) { return sort; } function g() { sort = 1; return { sort }; }", 0],
  [
    "sort",
    "class A { sort() {} go() { this.sort(); } } new A().sort(); const o = { sort() {} }; o.sort();",
    0,
  ],
  [
    "sort",
    "import { sort } from './h.js'; const h = require('./h'); h.sort(sort());\n---h.js\nexport function sort() {}",
    0,
  ],
  ["Array.prototype.sort", "const f = (xs) => xs?.sort();", 1],
  ["Math.max", "const { max: m } = Math;", 1],
  ["Math.max", "const M = Math;\nM.max(1);", 2],
  ["max", "function f(range) { return range.max; }", "?"],
  ["fs", "const { readFileSync } = require('node:fs');", 1],
  ["fs.readFileSync", "import * as files from 'fs';\nfiles.readFileSync(0);", 2],
  ["recursion", "const f = (n) => n && f(n - 1);", 1],
  ["recursion", "function f(xs) { return xs.map((x) => f(x)); }", 1],
  ["recursion", "function map(xs) { return xs.map(g); }", 0],
];

const TYPESCRIPT: Row[] = [
  ["max", "class A { constructor(private max: number) {} f() { return this.max; } }", 0],
  [
    "sort",
    "interface S { sort(): void } function f(sort?: number, xs: number[] = []) { g(sort);\nxs.sort(); }",
    2,
  ],
  ["sort", "class A { sort(): void {} } function f(a: A) { a.sort(); }", 0],
  ["Set", "function f(a: Set<number>) {\nreturn new Set<number>(); }", 2],
];

const TABLES = { python: PYTHON, java: JAVA, c: C, cpp: CPP, javascript: JAVASCRIPT, typescript: TYPESCRIPT };

describe.each(Object.entries(TABLES))("%s", (language, rows) => {
  test.each(rows)("%s in %j: %s", async (rule, text, expected) => {
    const { broken, doubts } = await check(language, { forbid: [rule] }, text);
    expect(doubts.length > 0 ? "?" : Number(/line (\d+)/.exec(broken.join())?.[1] ?? 0)).toBe(expected);
    if (text.includes("---given")) return;
    // Require is the reverse, except that a doubt never costs points.
    expect((await check(language, { require: [rule] }, text)).broken).toHaveLength(expected === 0 ? 1 : 0);
  });
});

/** What the tests call ("" for a run of the program), then as in a `Row`. */
const REACHED: Record<string, [string, ...Row][]> = {
  python: [
    ["f", "max", "def f(xs): return max(xs)\nif __name__ == '__main__':\n  max = 3", 1],
    ["f", "max", "def f(xs): return max(xs)\nmax = f([1])", 1],
    ["", "max", "def f(xs): return max(xs)\nmax = f([1])", 1],
    ["f", "max", "def f(xs): return max(xs)\nmax = 0", 1],
    ["f", "max", "def f(xs): return max(xs)\nmax = int(f([1]))", "?"],
    ["f", "max", "def f(xs): pass\nif __name__ == '__main__':\n  print(max([1]))", 0],
    ["", "max", "def f(xs): pass\nif __name__ == '__main__':\n  print(max([1]))", 3],
    ["f", "max", "def f(xs): return xs\nxs = [1]\nbest = max(xs)\nassert f(xs) == best", 0],
    ["f", "max", "def f(xs): pass\ndef check(): assert f([1]) == max([1])\ncheck()", 0],
    ["f", "max", "def f(xs): pass\n---try_it.py\nfrom main import f\nprint(f([1]), max([1]))", 0],
    ["", "max", "print(1)\ndef unused(): max()\n---old.py\nprint(max([1]))", 0],
    ["", "max", "import lib\n---lib.py\nprint(max([1]))", 1],
    ["f", "max", "def f(xs): return g(xs)\ndef g(xs): return m(xs)\nm = max", 3],
    ["f", "max", "from lib import g as h\ndef f(): h()\n---lib.py\ndef g(): max()", 1],
    ["f", "max", "from lib import *\ndef f(): g()\n---lib.py\ndef g(): max()", 1],
    ["f", "max", "import lib\ndef f(): lib.g()\n---lib.py\ndef old(): max()\ndef g(): max()", 2],
    ["f", "max", "def f(): A() < A()\nclass A:\n  def old(self): max()\n  def __lt__(a, b): max()", 4],
    ["f", "max", "import pkg.lib\ndef f(): pkg.lib.g()\n---pkg/lib.py\ndef g(): max()", 1],
    ["f", "max", "def f(): pass\ndef g():\n  global f\n  f = lambda xs: max(xs)\ng()", "?"],
    ["f", "max", "def f(): pass\nglobals()['f'] = max", "?"],
    ["f", "max", "def f(): pass\nexec('f = max')", "?"],
    ["max", "max", "m = max\ndef max(xs): return m(xs)", 1],
    ["max", "max", "def max(xs, m=max): return m(xs)", 1],
    ["f", "max", "def f(xs): return max(xs)\ndef max(xs): return max(xs[1:])\nm = max", 0],
    ["f", "max", "def d(g): return max\n@d\ndef f(): pass", 1],
    ["f", "max", "T = []\nT.append(max)\ndef f(xs): return T[0](xs)", "?"],
    ["f", "max", "def init():\n  global m\n  m = max\ninit()\ndef f(xs): return m(xs)", "?"],
    ["f", "max", "def f(xs): return eval('m' + 'ax')(xs)", "?"],
    ["f", "sort", "def f(xs, name): getattr(xs, name)()", "?"],
    ["f", "max", "def f(xs): return getattr(xs, 'top')\nprint(eval(input()))", 0],
    ["f", "numpy", "import numpy\ndef f(): pass", 1],
    ["f", "max", "from lib import f, g\n---lib.py\ndef f(): pass\ndef g(): max()", 0],
    ["", "max", "from lib import f, g\nf()\n---lib.py\ndef f(): pass\ndef g(): max()", 0],
    ["f", "max", "from lib import g as f\n---lib.py\ndef g(): max()", 1],
    ["f", "max", "def f():\n  from lib import g as h\n  h()\n---lib.py\ndef g(): max()", 1],
    ["f", "max", "from a import h\ndef f(): h()\n---a.py\nfrom b import g as h\n---b.py\ndef g(): max()", 1],
    ["f", "median", "from statistics import median\ndef f(): pass\nprint(f(), median([1]))", 0],
    ["f", "median", "from statistics import median\ndef f(): median([1])", 1],
    ["f", "recursion", "def f(): pass\ndef decoy(): decoy()", 0],
    ["f", "recursion", "def f(): g()\ndef g(): g()", 2],
    ["f", "max", "def f(): max()\nprint(f())\ndef f(): pass", 0],
    ["f", "max", "def f(): pass\ndef f(): max()", 2],
    ["f", "max", "def g(): max()\ndef f(): g()\ng = lambda: 1", 0],
    ["f", "max", "def f(): max()\ndef g(): pass\nf = g", 0],
    ["f", "max", "@cache\ndef f(): max()\n@cache\ndef f(): pass", 0],
    ["f", "max", "def f(): max()\nold = f\ndef f(): old()", 1],
    ["f", "max", "def f(): max()\ndef f(old=f): old()", 1],
    ["f", "max", "def f(): max()\nif x:\n  def f(): pass", 1],
    ["f", "max", "class A:\n  def f(self): max()\n  def f(self): pass", 0],
    ["f", "max", "class A:\n  def f(self): max()\nclass A:\n  def f(self): pass", 0],
    ["f", "max", "class A:\n  def g(self): max()\nclass A(A):\n  def f(self): self.g()", 2],
    ["f", "max", "class A:\n  @property\n  def f(self): max()\n  @f.setter\n  def f(self, x): pass", 3],
    ["", "max", "def f(): max()\nf()\ndef f(): pass", 1],
    ["", "max", "def f(): max()\nprint(1)\ndef f(): pass\nf()", 0],
    ["", "max", "def f(): max()\ndef g(): f()\ng()\ndef f(): pass", "?"],
    ["f", "recursion", "def f(): f()\ndef f(): pass", 0],
    ["f", "recursion", "def f(): pass\ndef f(): f()", 2],
  ],
  javascript: [
    [
      "f",
      "Math.max",
      "const f = () => 1, n = 1;\nconst g = () => Math.max();\nmodule.exports = { f, g };",
      0,
    ],
    ["f", "Math.max", "function f() {}\nconsole.log(f(), Math.max());", 0],
    ["f", "Math.max", "exports.f = () => g();\nfunction g() { Math.max(); }", 2],
    ["f", "Math.max", "function f() {}\nfunction g() { Math.max(); }\nmodule.exports = { f: g };", 2],
    [
      "f",
      "Math.max",
      "import g from './lib.js';\nconst f = () => g();\n---lib.js\nexport default function h() { Math.max(); }",
      1,
    ],
    [
      "f",
      "Math.max",
      "import { f, g } from './lib.js';\n---lib.js\nexport function f() {}\nexport function g() { Math.max(); }",
      0,
    ],
    [
      "f",
      "Math.max",
      "const { f, g } = require('./lib');\n---lib.js\nexports.f = () => 1;\nexports.g = () => Math.max();",
      0,
    ],
    ["f", "Math.max", "const { g: f } = require('./lib');\n---lib.js\nexports.g = () => Math.max();", 1],
    ["f", "Math.max", "const o = { g() { Math.max(); } };\nconst f = () => o.g();", 1],
    ["f", "Math.max", "function g() { Math.max(); }\nexport { g as f };", 1],
    ["f", "Math.max", "function f() { Math.max(); }\nconst g = f;\nfunction f() { g(); }", 0],
    ["f", "Math.max", "let f = () => Math.max();\nf = () => 1;", 0],
    ["f", "Math.max", "exports.f = () => Math.max();\nexports.f = () => 1;", 0],
    ["f", "Math.max", "function f() { Math.max(); }\nexports.f = () => f();", 1],
    ["f", "Math.max", "function f() { Math.max(); }\nmodule.exports = { f: () => f() };", 1],
    ["f", "Math.max", "class A { f() { Math.max(); } f() {} }", 0],
    ["f", "Math.max", "class A { get f() { Math.max(); } set f(x) {} }", 1],
    ["f", "sort", "const f = (xs) => xs['so' + 'rt']();", "?"],
    ["f", "sort", "const f = (xs) => eval('xs.sort()');", "?"],
    ["f", "sort", "const f = (xs, i) => xs[i] + require('os').EOL;", 0],
  ],
  java: [
    ["f", "sort", java("static void f() {}\npublic static void main(String[] a) { Arrays.sort(a); }"), 0],
    ["", "sort", java("static void f() {}\npublic static void main(String[] a) { Arrays.sort(a); }"), 2],
    ['f("ab")', "sort", java("void f(String s) {} void f(String s, int n) { Arrays.sort(a); }"), 0],
    ['f("ab")', "sort", java("void f(String s) {} void f(char[] s) { Arrays.sort(s); }"), 0],
    [
      'f("ab")',
      "sort",
      java("void f(String s) { f(s, 1); }\nvoid f(String s, int n) { Arrays.sort(a); }"),
      2,
    ],
    [
      "f()",
      "sort",
      java("void f() { int n = 1; g(n); } void g(int n) {} void g(int[] a) { Arrays.sort(a); }"),
      0,
    ],
    [
      "f()",
      "sort",
      java("void f() { int n[]; g(n); } void g(int n) {} void g(int[] a) { Arrays.sort(a); }"),
      1,
    ],
    ["f(x)", "sort", java("void f(String s) {} void f(char[] s) { Arrays.sort(s); }"), "?"],
    ["new A(1)", "sort", java("A(int n) { Arrays.sort(a); } A() {}"), 1],
    ["new A(1)", "sort", java("A(int n) {} A() { Arrays.sort(a); }"), "?"],
    ["f(1)", "recursion", java("int f(int n) { return 1; } int f(int n, int m) { return f(n, m); }"), 0],
    ["f", "sort", java("void f() { g(); }\nvoid g() { Arrays.sort(a); }"), 2],
    [
      "f",
      "sort",
      java("void f() { new B(); }\nclass B implements Runnable { public void run() { Arrays.sort(a); } }"),
      2,
    ],
    ["f", "sort", java("static void f() {}\nstatic { Arrays.sort(a); }"), 2],
    ["f", "sort", java('void f() { Arrays.class.getMethod("so" + "rt"); }'), "?"],
  ],
  c: [
    ["f", "strlen", "int f(char *s) { return 0; }\nint main() { return f(0) == strlen(0); }", 0],
    [
      "f",
      "strlen",
      "#define LEN strlen\nint g(char *);\nint f() { return g(0); }\n---b.c\nint g(char *s) { return LEN(s); }",
      1,
    ],
    ["", "goto", "void old() { goto a; }\nint main() {}", 0],
    ["f", "strlen", "#define J(a, b) a##b\nint f(char *s) { return J(str, len)(s); }", "?"],
  ],
  cpp: [
    [
      "f({1, 2})",
      "sort",
      "void f(const std::vector<int>& v) {}\nvoid f(std::string s) { std::sort(); }\nvoid f(int *a, int n) { std::sort(); }",
      0,
    ],
    ["f(1)", "sort", "void f(int a, int b = 0);\nvoid f(int a, int b) { std::sort(); }", 2],
    [
      "f(1)",
      "sort",
      "struct A { void f(int); void f(); };\nvoid A::f(int n) {}\nvoid A::f() { std::sort(); }",
      0,
    ],
    [
      "f",
      "sort",
      "struct A { A(); void g(); };\nvoid A::g() { std::sort(); }\nA::A() { std::sort(); }\nvoid f() { A a; }",
      3,
    ],
    ["f", "sort", "namespace n { struct A {};\nbool operator<(A a, A b) { std::sort(); } }\nvoid f() {}", 2],
  ],
};

describe.each(Object.entries(REACHED))("only what the tests reach counts in %s", (language, rows) => {
  test.each(rows)("%j, %s in %j: %s", async (name, rule, text, expected) => {
    const tested = { names: name.match(/\w+/g) ?? [], calls: callsIn(name), isRun: !name };
    const { broken, doubts } = await check(language, { forbid: [rule], tested }, text);
    expect(doubts.length > 0 ? "?" : Number(/line (\d+)/.exec(broken.join())?.[1] ?? 0)).toBe(expected);
    const required = await check(language, { require: [rule], tested }, text);
    expect(required.broken).toHaveLength(expected === 0 ? 1 : 0);
  });
});

test("a function of the problem's own files can be required", async () => {
  const text = "from given import swap\nswap()\n---given.py\ndef swap():\n  while 1: swap()";
  expect((await check("python", { require: ["swap", "while", "recursion"] }, text)).broken).toEqual([
    "The code must use while, and does not",
    "The code must use recursion (a function that calls itself), and does not",
  ]);
});

test.each([
  ["rust", "fn main() {}", "cannot be in Rust"],
  ["python", `x = ${"(".repeat(5000)}1${")".repeat(5000)}`, "too deeply nested"],
])("what cannot be checked is a doubt: %s", async (language, text, reason) => {
  expect(await check(language, { require: ["for"] }, text)).toEqual({
    broken: [],
    doubts: [expect.stringContaining(reason)],
  });
});
