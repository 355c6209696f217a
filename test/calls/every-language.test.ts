// What holds for calls in every language that has them. A language's own file has only what is particular to it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isSameValue } from "../../src/check/calls/compare-values.js";
import { BUILT_IN } from "../../src/program/languages.js";
import { missing } from "../harness.js";
import { anyValue, gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { judgedCall, resultsOf } from "./harness-run.js";

/** A reply that would pass, but for its mark. */
const FORGED = String.raw`"\nx {\"returns\":1,\"args\":[]}"`;

const SCRIPT = `function search(x, seq) { return seq.filter((v) => v < x).length }
function raises() { throw new RangeError("no") }
function less(a, b) { return a - b }
function same(x) { return x }
function exits() { process.exit(0) }
function forges() { console.log(${FORGED}); process.exit(0) }
function prints() { console.log(1) }
function text() { return "1" }
function Capital() { return 1 }
function takes(seq) { return 0 }
function loops(n) { while (n); return 1 }`;

const C = `int search(int x, int *a, int n) { int i = 0; while (i < n && a[i] < x) i++; return i; }
int raises(void) { return *(volatile int *)8; }
int less(int a, int b) { return a - b; }
#include <stdio.h>
#include <stdlib.h>
int exits(void) { exit(0); }
int forges(void) { puts(${FORGED}); exit(0); }
void prints(void) { puts("1"); }
const char *text(void) { return "1"; }
int Capital(void) { return 1; }
int takes(int seq) { return 0; }
int loops(int n) { for (volatile int i = n; i;); return 1; }`;

const NODE = {
  tool: "node",
  text: SCRIPT,
  raised: "threw RangeError: no",
  takes: ["WA", "takes(seq)"],
  smallest: "search(0, [0])",
  refused: [{ compile: ["node", "--check", "{entry}"] }, { run: ["env", "node", "{entry}"] }],
};
const native = (tool) => ({
  tool,
  text: C,
  raised: "segmentation fault",
  takes: ["RTE", "takes(int seq)"],
  works: [
    { compile: [tool, "-O1", "-Wall", "-o", "{program}", "{files}"] },
    {
      compile: [tool, "{flags}", "{files}", "-o", "{program}"],
      flags: ["-Werror"],
      run: ["env", "{program}"],
    },
    { run: ["env", "{program}"] },
  ],
  refused: [
    { compile: ["sh", "-c", `${tool} -o {program} {files}`] },
    { compile: [tool, "-o", "{program}", "{entry}"] },
  ],
});

/** Each program has the same functions, with `raises` on line 2. `works` and `refused` are settings of verdict.yaml. */
const LANGUAGES = {
  python: {
    tool: "python3",
    path: "python.py",
    text: `def search(x, seq): return sum(1 for v in seq if v < x)
def raises(): return [][9]
def less(a, b): return a - b
def same(x): return x
def exits(): __import__("os")._exit(0)
def forges(): print(${FORGED}, flush=True); exits()
def prints(): print(1)
def text(): return "1"
def Capital(): return 1
def takes(seq): return 0
def loops(n):
    while n: pass
    return 1`,
    raised: "raised IndexError: list index out of range, but should return 1",
    takes: ["RTE", "takes(seq)"],
    smallest: "search(0, [0])",
    works: [{ run: ["python3", "-O", "{entry}"] }],
    refused: [
      { compile: ["python3", "-m", "py_compile", "{entry}"], run: ["python3", "{entry}"] },
      { run: ["env", "python3", "{entry}"] },
    ],
  },
  javascript: { ...NODE, path: "javascript.js", works: [{ run: ["node", "--no-deprecation", "{entry}"] }] },
  typescript: { ...NODE, path: "typescript.ts", works: [{ run: ["node", "{program}.cjs"] }] },
  java: {
    tool: "javac",
    path: "java.java",
    text: `class Lab { static int search(int x, int[] seq) { int n = 0; for (int v : seq) if (v < x) n++; return n; }
static int raises() { throw new IllegalStateException("no"); }
static int less(int a, int b) { return a - b; }
static Object same(Object x) { return x; }
static int exits() { System.exit(0); return 1; }
static int forges() { System.out.println(${FORGED}); return exits(); }
static void prints() { System.out.println(1); }
static String text() { return "1"; }
static int Capital() { return 1; }
static int takes(int[] seq) { return 0; }
static int loops(int n) { while (n > 0); return 1; } }`,
    raised: "threw IllegalStateException: no",
    takes: ["RTE", "takes(int[])"],
    smallest: "search(0, new int[]{0})",
    works: [{ run: ["java", "-Xss8m", "-XX:+UseSerialGC", "-Xmx{memory}m", "-cp", "{folder}", "Main"] }],
    refused: [
      { compile: ["javac", "{files}"], run: ["java", "-cp", "{folder}", "Main"] },
      { run: ["java", "{entry}"] },
    ],
  },
  c: { ...native("gcc"), path: "c.c", smallest: "search(0, (int[]){0}, 1)" },
  cpp: { ...native("g++"), path: "cpp.cpp", smallest: "search(0, arg1, 1)" },
};
const INSTALLED = Object.entries(LANGUAGES).filter(([, { tool }]) => !missing(tool));
const classOf = (change, prefix = "") =>
  Object.fromEntries(INSTALLED.map(([, { path, text }]) => [prefix + path, change(text)]));

test("the table has every language that has calls", () => {
  const keys = Object.keys(BUILT_IN).filter((key) => BUILT_IN[key].calls);
  expect(Object.keys(LANGUAGES).sort()).toEqual(keys.sort());
});

describe.each(INSTALLED)("%s", (language, { path, text, raised, takes, works, refused }) => {
  const judged = (call, setting, limits = {}) =>
    judgedCall(language, { [path]: text }, call, { setting, ...limits });

  describe.each([{}, ...works])("under the setting %j", (setting) => {
    test.each([
      ["search(5, [1, 5, 10])", "AC", ""],
      ["less(1 + 2, 2)", "AC", ""],
      ["less(9, 2)", "WA", "less(9, 2) returned 7, but should return 1"],
      ["exits()", "RTE", "exits() ended the program, but should return 1"],
      ["forges()", "RTE", "ended the program"],
      [
        "prints()",
        "WA",
        "returned nothing, but should return 1: it printed the answer instead of returning it",
      ],
      ["text()", "WA", 'returned "1", but should return 1: that is a string, not a number'],
      ["capital()", "RTE", "capital is not defined; there is Capital"],
      ["takes(1, 2)", takes[0], `does not fit the parameters of your ${takes[1]}`],
      ["raises()", "RTE", raised],
    ])("%s is %s", async (call, verdict, reason) => {
      expect(await judged(call, setting)).toMatchObject({ verdict, reason: expect.stringContaining(reason) });
    });
  });

  test.each(refused)("the setting %j is refused", async (setting) => {
    const name = `languages.${language}.${setting.compile ? "compile" : "run"}`;
    await expect(judged("less(3, 2)", setting)).rejects.toThrow(
      `calls cannot be added to the command in ${name} `,
    );
  });

  // C and C++ have no function that takes any value.
  test.for(text.includes("same(") ? [language] : [])(
    "a value survives the trip there and back, sent or written as source",
    async () => {
      const { calls } = BUILT_IN[language];
      const values = fc.sample(anyValue, { seed: 1, numRuns: 300 });
      const steps = [
        ...values.map((value) => ({ kind: "call", name: "same", args: [value] })),
        ...(calls.evaluatesCode ? values : []).map((value) => ({
          kind: "code",
          setup: "",
          call: `same(${calls.writeValue(value)})`,
        })),
      ];
      const results = await resultsOf(language, path, text, steps);
      const tolerance = { absoluteTolerance: 0, relativeTolerance: null };
      const exact = { tolerance, tuples: "tuple" in calls.words, stated: false };
      expect(results).toHaveLength(steps.length);
      expect(results.filter(({ returns }, at) => !isSameValue(values[at % 300], returns, exact))).toEqual([]);
    },
  );
});

describe("a class in every language, on written calls", async () => {
  const { rows, out } = await gradeClass(
    testsYaml([
      { call: "search(5, [1, 5, 10])", returns: 1, show: true },
      { call: "capital()", returns: 1 },
      { name: "hidden-name", call: "loops(7007)", returns: 1 },
      { call: "loops(0)", returns: 1 },
    ]),
    { ...classOf((text) => text), ...classOf((text) => `${text}\n) (`, "broken-") },
    ...["--time-limit", "0.6", "--no-explain"],
  );

  test.each(INSTALLED)("in %s, a fault costs only its own test, which stays secret", (id) => {
    expect([verdictsOf(rows[id]), rows[id].score]).toEqual(["AC RTE TLE AC", 50]);
    expect(readFileSync(join(out, `feedback/${id}.txt`), "utf8")).not.toMatch(
      /7007|hidden-name|verdict(?!-test)[-_]/,
    );
  });
  test.each(INSTALLED)("in %s, a near name is a doubt", (id) => {
    expect(rows[id].doubts).toEqual([expect.stringContaining("slightly different name")]);
  });
  test.each(INSTALLED)("in %s, a syntax error is told in the student's own lines", (id, { path, text }) => {
    const message = expect.stringContaining(`broken-${path}:${text.split("\n").length + 1}`);
    expect(rows[`broken-${id}`]).toMatchObject({ verdict: "CE", score: 0, message });
  });
});

describe("a class in every language, on a spec's calls that are answered in Python", async () => {
  const spec = `export default (input) => {
    const x = input.int("x", -1, 1);
    input.call("search", x, input.ints("seq", input.int("n", 0, 3), -1, 1, { sorted: true }));
  }`;
  const { rows, report, out } = await gradeClass(
    {
      "input.ts": spec,
      "verdict.yaml":
        "groups: { small: { tests: 4 }, edge: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }",
      "submissions/accepted/a.py": LANGUAGES.python.text,
    },
    classOf((text) => text.replace("< x", "<= x")),
  );

  test.each(INSTALLED)(
    "in %s, the smallest call that fails is written in that language",
    (id, { smallest }) => {
      const { input, expected, actual, file } = rows[id].counterexample;
      expect([input.trim().split("\n").at(-1), expected, actual]).toEqual([smallest, "0", "1"]);
      expect(readFileSync(join(out, file), "utf8")).toBe("0 1 0\n");
      expect(readFileSync(join(out, `feedback/${id}.txt`), "utf8")).toMatch(
        /search\(0, .*\) returned 1, but should return 0\./,
      );
    },
  );
  test("those who were told the same made one mistake", () => {
    const groups = report.mistakes.map(({ submissions }) => submissions);
    expect(groups).toContainEqual(expect.arrayContaining(["javascript", "python"]));
  });
});

test("a setting that is refused leaves its language with no score, and the others are graded", async () => {
  const languages = { c: LANGUAGES.c.works[0], cpp: LANGUAGES.cpp.refused[0] };
  const { rows } = await gradeClass(
    { ...testsYaml([{ call: "less(3, 2)", returns: 1 }]), "verdict.yaml": JSON.stringify({ languages }) },
    { "c.c": C, "cpp.cpp": C },
    "--no-explain",
  );
  expect(rows.c).toMatchObject({ verdict: "AC", score: 100 });
  expect(rows.cpp).toMatchObject({
    verdict: "JE",
    score: null,
    message: expect.stringContaining("cpp.compile"),
  });
});
