// A library's value is compared by what it means, and one that does not show that is refused.
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { isSameValue } from "../../src/check/calls/compare-values.js";
import { uncomparableIn } from "../../src/program/calls/value.js";
import { missing } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { resultsOf } from "./harness-run.js";

const RULES = {
  tolerance: { absoluteTolerance: 1e-9, relativeTolerance: 1e-9 },
  tuples: true,
  stated: false,
};

/** A value, an equal one, and a different one. One by itself cannot be compared. */
type Row = [string, string, string] | [string];

const PYTHON_IMPORTS = `from datetime import *; from decimal import Decimal; from fractions import Fraction
from pathlib import Path; import io, ipaddress, queue, re, threading, types
def used(path): str(path), hash(path), path.parts; return path
class Rock: pass
class Paper: pass`;
const PYTHON: Row[] = [
  ["Path('a/b')", "used(Path('a') / 'b')", "Path('a/c')"],
  ["date(2020, 1, 2)", "date(2020, 1, 1) + timedelta(1)", "date(2020, 1, 3)"],
  [
    "datetime(2020, 1, 1, 1, tzinfo=timezone.utc)",
    "datetime(2020, 1, 1, 2, tzinfo=timezone(timedelta(hours=1)))",
    "datetime(2020, 1, 1, 1)",
  ],
  ["timedelta(hours=1)", "timedelta(minutes=60)", "timedelta(hours=1, seconds=1)"],
  ["Decimal('1.50')", "Decimal('1.5')", "Decimal('1.51')"],
  ["Fraction(1, 3)", "1 / 3", "Fraction(1, 4)"],
  ["0.3 + 1j", "0.1 + 0.2 + 1j", "0.3 - 1j"],
  ["(-1) ** 0.5 * 1j", "-1", "1"],
  ["2", "2 + 0j", "2 + 1j"],
  ["ipaddress.ip_address('10.0.0.1')", "ipaddress.ip_address('10.0.0.0') + 1", "ipaddress.ip_address('::1')"],
  ["re.match('a+', 'aab')", "re.match('aa', 'aab')", "re.match('a', 'aab')"],
  ["types.SimpleNamespace(x=0.3)", "types.SimpleNamespace(x=0.1 + 0.2)", "types.SimpleNamespace(x=1)"],
  ["Rock()", "Rock()", "Paper()"],
  ["(x for x in [1])", "iter([1])", "iter([2])"],
  ["object()"],
  ["threading.Lock()"],
  ["queue.Queue()"],
  ["io.BytesIO()"],
];
const JAVASCRIPT: Row[] = [
  ["new Date(5)", "new Date('1970-01-01T00:00:00.005Z')", "new Date(6)"],
  ["new Map([[1, 0.3]])", "new Map([[1, 0.1 + 0.2]])", "new Map([[2, 0.3]])"],
  [
    "new URL('http://a/b')",
    "((u) => (u.searchParams, u))(new URL('b', 'http://a'))",
    "new URL('http://a/c')",
  ],
  ["Uint8Array.of(1).buffer", "Uint8Array.of(1).buffer", "Uint8Array.of(2).buffer"],
  ["(function* () { yield 1 })()", "[1].values()", "[2].values()"],
  ["new WeakMap()"],
  ["new Intl.NumberFormat()"],
];
const JAVA: Row[] = [
  ["new Date(5)", "new java.sql.Timestamp(5)", "new Date(6)"],
  ["OptionalDouble.of(0.3)", "OptionalDouble.of(0.1 + 0.2)", "OptionalDouble.empty()"],
  ['java.nio.file.Paths.get("a/b")', 'java.nio.file.Paths.get("a", "b")', 'java.nio.file.Paths.get("a")'],
  ["new Random(1)"],
];

function expectAsInRows(rows, results) {
  const values = results.map(({ returns }) => returns);
  expect(values).toHaveLength(rows.flat().length);
  for (const row of rows) {
    const [value, ...others] = values.splice(0, row.length);
    const found = [uncomparableIn(value) === null, ...others.map((it) => isSameValue(value, it, RULES))];
    expect(found, row[0]).toEqual(row.length === 1 ? [false] : [true, true, false]);
  }
}

describe.each([
  ["python", "python3", PYTHON, "a.py", (all) => `${PYTHON_IMPORTS}\ndef f(at): return [${all}][at]`],
  ["javascript", "node", JAVASCRIPT, "a.js", (all) => `const f = (at) => [${all}][at];`],
  [
    "java",
    "javac",
    JAVA,
    "A.java",
    (all) => `import java.util.*; class A { static Object f(int at) { return new Object[] {${all}}[at]; } }`,
  ],
])("%s", (language, program, rows, path, source) => {
  test.skipIf(missing(program))("values are equal, differ or are refused", async () => {
    const steps = rows.flat().map((_, at) => ({ kind: "call", name: "f", args: [at] }));
    expectAsInRows(rows, await resultsOf(language, path, source(rows.flat()), steps));
  });
});

test.skipIf(missing("gcc"))("float for double, and bool for int, are doubts", async () => {
  const inC = (real, truth) =>
    `${real} third(int n) { return n / 3.0; }\n${truth} odd(int n) { return n % 2; }`;
  const { rows } = await gradeClass(
    {
      ...testsYaml([{ call: "third(5)" }, { call: "odd(3)" }]),
      "submissions/accepted/a.c": inC("double", "int"),
    },
    { "real.c": inC("float", "int"), "truth.c": inC("double", "_Bool") },
    "--no-explain",
  );
  expect([rows.real.doubts, rows.truth.doubts]).toEqual([
    [expect.stringContaining("six digits")],
    [expect.stringContaining("1 or 0")],
  ]);
});

test("the reference says which kind of value a stated result means", async () => {
  const rows = [
    ["2020-01-31", "date(2020, 1, 31)", "'2020-01-31'"],
    ["2020-01-31", "'2020-01-31'", "date(2020, 1, 31)"],
    [[1, 2], "[1, 2]", "{1, 2}"],
    [[1, 2], "{1, 2}", "[1, 2]"],
    [{ a: [1, 2] }, "{'a': (1, 2)}", "{'a': [1, 2]}"],
    ["1-2.5j", "1 - 2.5j", "'1-2.5j'"],
  ];
  const source = (column) =>
    `from datetime import date\ndef f(at): return [${rows.map((row) => row[column])}][at]`;
  const { rows: graded, stderr } = await gradeClass(
    {
      ...testsYaml(rows.map(([returns], at) => ({ call: `f(${at})`, returns }))),
      "submissions/accepted/a.py": source(1),
    },
    { "right.py": `${source(1)}\n`, "wrong.py": source(2), "other.js": "const f = () => [1, 2];" },
    "--no-explain",
  );
  expect(graded.right?.message, stderr).toBe("Passed all 6 tests");
  expect([graded.wrong, graded.other].map(verdictsOf)).toEqual(["WA WA WA WA WA WA", "WA WA AC AC WA WA"]);
});

describe.skipIf(!process.env.CI && !existsSync("/usr/lib/python3/dist-packages/pandas"))(
  "pandas and numpy",
  () => {
    const rows = [
      ["t.price * 3", "t['price'] / (1 / 3)", "(t.price * 3).reset_index(drop=True)"],
      ["t", "t.copy()", "t.rename(columns={'price': 'cost'})"],
      ["t.day.max()", "t.day.values[1]", "t.day.min()"],
      ["t.groupby(['day', 'kind']).sum()", "t.set_index(['day', 'kind'])[:1]", "t.set_index('day')[:1]"],
      ["t.kind.astype('category')", "t.kind.astype('string')", "t.kind.fillna('')"],
      ["np.eye(2) * 0.3", "np.eye(2) * (0.1 + 0.2)", "np.eye(2)"],
    ];
    const setup = `import pandas as pd
t = pd.DataFrame({'price': [0.1, 5], 'kind': ['a', None], 'day': pd.date_range('2020', periods=2)}, index=[7, 8])`;
    const python = { command: "/usr/bin/python3" };

    test("values are compared by their labels and values", async () => {
      const source = `import numpy as np\n${setup}\ndef f(at): return [${rows.flat()}][at]`;
      const steps = rows.flat().map((_, at) => ({ kind: "call", name: "f", args: [at] }));
      expectAsInRows(rows, await resultsOf("python", "a.py", source, steps, undefined, python));
    });

    test("a column is graded against the reference's, and against a stated one", async () => {
      const [reference, right, wrong] = rows[0].map(
        (value) => `def f(t): return ${value}\ndef g(t): return t.kind`,
      );
      const { rows: graded, stderr } = await gradeClass(
        {
          ...testsYaml([
            { setup, call: "f(t)" },
            { setup, call: "g(t)", returns: { 7: "a", 8: null } },
          ]),
          "verdict.yaml": JSON.stringify({ "time-limit": 20, languages: { python } }),
          "submissions/accepted/a.py": reference,
        },
        { "right.py": right, "wrong.py": wrong },
        "--no-explain",
      );
      expect(graded.right?.message, stderr).toBe("Passed all 2 tests");
      expect(verdictsOf(graded.wrong)).toBe("WA AC");
    });
  },
);

describe.each([
  [
    "py",
    "python3",
    "p = P(1)",
    "move(p)",
    "class P:\n  def __init__(self, x): self.x = x\ndef move(p): p.x += STEP",
  ],
  ["js", "node", "const p = new P()", "move(p)", "class P { x = 1 }\nfunction move(p) { p.x += STEP }"],
  ["java", "javac", "P p = new P();", "move(p)", "class P { int x; static void move(P p) { p.x += STEP; } }"],
  [
    "c",
    "gcc",
    "struct p p = {1};",
    "move(&p)",
    "struct p { int x; char *s; };\nvoid move(struct p *p) { p->x += STEP; }",
  ],
])("an object that the test made, in %s", (extension, program, setup, call, text) => {
  test.skipIf(missing(program))("must be changed as the reference changes it", async () => {
    const by = (step) => text.replace("STEP", step);
    const { rows } = await gradeClass(
      { ...testsYaml([{ setup, call }]), [`submissions/accepted/a.${extension}`]: by("1") },
      { [`right.${extension}`]: by("2 - 1"), [`idle.${extension}`]: by("0") },
      "--no-explain",
    );
    expect([rows.right.verdict, rows.idle.verdict]).toEqual(["AC", "WA"]);
  });
});

test("an argument that cannot be compared is left out, unless the test would then compare nothing", async () => {
  const reference = "def order(xs, lock, key): xs.sort(key=key)\ndef take(lock): lock.acquire()";
  const grade = (call) =>
    gradeClass(
      {
        ...testsYaml([{ setup: "import threading; lock = threading.Lock()", call }]),
        "submissions/accepted/a.py": reference,
      },
      { "right.py": reference, "idle.py": "def order(*args): pass" },
      "--no-explain",
    );
  const { rows } = await grade("order([2, 1], lock, lambda x: x)");
  expect([rows.right.verdict, rows.idle.verdict]).toEqual(["AC", "WA"]);
  expect(await grade("take(lock)")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("a lock object"),
  });
});
