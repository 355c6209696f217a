import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadProblem } from "../../src/problem/load.js";
import { readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";
import { folderWith, verdict } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";

const store = new Store();
afterAll(() => store.close());
const load = (text, files = {}) => loadProblem(folderWith({ "tests.yaml": text, ...files }), {}, store);

test("text is what was typed, however the file was saved", async () => {
  const text =
    "\ufeff- Args: [1, 007, no]\r\n  stdout: 1.50\r\n  files: { a.txt: { from: data/input1.txt } }\r\n";
  const { tests, warnings } = await load(text, { "data/input1.txt": "x" });
  expect(tests.map(({ given, answer }) => [given.args, given.files, String(readAll(answer))])).toEqual([
    [["1", "007", "no"], { "a.txt": "x" }, "1.50"],
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  ["None", null],
  ['"None"', "None"],
  ["2.0", { float: "2" }],
  ["12345678901234567890", { int: "12345678901234567890" }],
  ["[(1, 2)]", [{ tuple: [1, 2] }]],
  ["{1, 2}", [1, 2]],
  ["{a: [no]}", { map: [["a", ["no"]]] }],
])("returns: %s", async (typed, value) => {
  const [{ answer }] = (await load(`- call: f()\n  returns: ${typed}`)).tests;
  expect(JSON.parse(readAll(answer)).results).toEqual([{ returns: value }]);
});

test.each([
  ['- call: f()\n- call: f({"a": 1})', /:2: is not valid YAML.*single quotes/],
  ['- call: f("a #b")', /:1: YAML ends this call at "f\("a".*single quotes/],
  ["- { call: f(1, 2), returns: 3 }", /:1: YAML ends this call/],
  ["- call: f()\n  retruns: 1", /:2: unknown key "retruns".*returns/],
  ["- returns: 1", /no call/],
  ["- { name: a, exit: 1 }\n- { name: a, exit: 2 }", /:2: there is already a test "a"/],
  ["- tests:\n  - tests: [{ exit: 1 }]", /:2: a group cannot hold a group/],
  ["- files: { ../a: b }", /outside the program's folder/],
  ["- files: { a: { from: b } }", /there is no file b/],
  ["- points: many", /write a number/],
  ["call: f()", /must be a list of tests/],
])("%j is refused with its line", (text, message) => expect(load(text)).rejects.toThrow(message));

const ECHO = "import sys\nprint(*sys.argv[1:])\n";
const POINTS = `
- { args: [a], stdout: a, points: 2 }
- name: pair
  points: 8
  args: [b]
  tests:
    - { stdout: b, points: 3 }
    - { args: [c], stdout: x }
`;

test("points are relative, and a group's are divided by its tests'", async () => {
  const { rows, report } = await gradeClass({ "tests.yaml": POINTS }, { "a.py": ECHO }, "--no-explain");
  expect(report.tests.map(({ name, origin }) => `${name} ${origin}`)).toEqual([
    "tests/1 written",
    "pair/1 written",
    "pair/2 written",
  ]);
  expect(rows.a.groups.map(({ earned, max }) => [earned, max])).toEqual([
    [20, 20],
    [60, 80],
  ]);
});

test("with points, a stored group needs a weight", async () => {
  const problem = { "tests.yaml": POINTS, "extra/1.in": "", "extra/1.ans": "x" };
  expect((await gradeClass(problem, { "a.py": ECHO })).stderr).toContain(
    "the group extra has tests outside it",
  );
  const weighted = { ...problem, "verdict.yaml": "groups: { extra: { weight: 10 } }" };
  expect((await gradeClass(weighted, { "a.py": ECHO }, "--no-explain")).rows.a.score).toBe(40);
});

test("the reference decides the output, exit code and written files of a run", async () => {
  const reference =
    'import sys\nopen("o.txt", "w").write(open(sys.argv[1]).read().upper())\nprint("done")\nexit(3)\n';
  const problem = {
    "tests.yaml": "- { args: [my file], files: { my file: ab }, show: true }",
    "submissions/accepted/a.py": reference,
  };
  const { rows, out } = await gradeClass(problem, {
    "right.py": reference,
    "lower.py": reference.replace(".upper()", ""),
    "zero.py": reference.replace("3", "0"),
    "link.py": `${reference.replace("o.txt", "p.txt").replace("exit(3)", "")}import os\nos.symlink("p.txt", "o.txt")\nexit(3)`,
  });
  expect(verdictsOf(rows.right)).toBe("AC");
  expect(rows.lower.counterexample).toMatchObject({
    args: ["my file"],
    files: { "my file": "ab" },
    expected: "AB",
    actual: "ab",
  });
  expect(rows.zero.message).toContain("exited with code 0, but should exit with 3");
  expect(rows.link.verdict).not.toBe("AC");
  expect(readFileSync(join(out, "feedback/lower.txt"), "utf8")).toContain("$ program 'my file'");
  const exported = await verdict(["export", folderWith(problem), "--to", "kattis"]);
  expect(exported).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("test tests/1 checks an exit code"),
  });
});

test("a package's own args and files reach the program", async () => {
  const problem = {
    "problem.yaml": "problem_format_version: 2025-09\nlimits: { time_limit: 2 }",
    ...{ "data/secret/1.in": "", "data/secret/1.ans": "x\n", "data/secret/1.yaml": "args: [d/a.txt]" },
    "data/secret/1.files/d/a.txt": "x\n",
  };
  const { rows } = await gradeClass(problem, { "a.py": "import sys\nprint(open(sys.argv[1]).read())" });
  expect(rows.a.verdict).toBe("AC");
});

test("a spec that makes calls only for large values gives only tests with a call", async () => {
  const problem = {
    "input.ts":
      'export default (input) => { const n = input.int("n", 0, 5000); if (n > 2000) input.call("f", n); }',
    "submissions/accepted/a.py": "def f(n): return n",
  };
  const { rows } = await gradeClass(problem, { "nothing.py": "x = 1" }, "--no-explain", "--time-limit", "3");
  expect(rows.nothing).toMatchObject({ verdict: "RTE", earned: 0 });
});

test("a call is judged on all that it does, and not on what loading did", async () => {
  const right = `import sys
def check(n): print("bad"); sys.exit("negative")
def save(text): open("o.txt", "a").write(text)
def count(): return len(open("a.txt").read())
def rotate(queue): queue.rotate(1)
class Box: pass
def first(a, b): return a
`;
  const problem = {
    "submissions/accepted/a.py": right,
    "tests.yaml": `
- { call: check(-1), exit: 1, stdout: bad, stderr: negative }
- call: save("x")
- { call: count(), files: { a.txt: ab } }
- { setup: "from collections import deque; q = deque([1, 2, 3])", call: rotate(q) }
- { setup: a = Box(); b = Box(), call: "first(a, b)" }
`,
  };
  const wrong = {
    '"bad"': '"good"',
    "write(text)": "write('y')",
    "rotate(1)": "rotate(2)",
    "return a": "return b",
  };
  const handIns = {
    "wrong.py": Object.entries(wrong).reduce((text, [from, to]) => text.replace(from, to), right),
    "trial-calls.py": `${right}open("a.txt", "w").write("sample")\nsave("trial")\ncheck(0)\nprint(1, file=sys.stderr)`,
    "own-streams.py": `${right}import io
sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
log = open("o.txt", "w")
def save(text): log.write(text)`,
  };
  const { rows } = await gradeClass(problem, handIns, "--no-explain", "--time-limit", "3");
  expect(["wrong", "trial-calls", "own-streams"].map((id) => verdictsOf(rows[id]))).toEqual([
    "WA WA AC WA WA",
    "AC AC AC AC AC",
    "AC AC AC AC AC",
  ]);
});

test.each([
  [
    "a run that the reference decides",
    "- stdin: 2\n- stdin: 4",
    "print(int(input()) * 3)",
    { 'print("Result:", int(input()) * 3)': "among other output", "print(int(input()) * 5)": "" },
  ],
  [
    "a function that prints",
    "- call: f(2)\n- call: f(4)",
    "def f(n): print(n * 3)",
    { 'def f(n): print("Result:", n * 3)': "among other output", "def f(n): print(n)": "" },
  ],
  [
    "one function of several",
    "- call: point()\n- call: one()",
    "class P: pass\ndef point():\n  p = P(); p.x = 1; return p\ndef one(): return 1",
    {
      "class P: pass\ndef point():\n  p = P(); p._x = 1; return p\ndef one(): return 2": "other names",
      "def Point(): pass\ndef one(): return 2": "slightly different name",
      "class P: pass\ndef point():\n  p = P(); p.x = 2; return p\ndef one(): return 2": "",
    },
  ],
])("a fault of form is a doubt in %s", async (_, tests, reference, cases) => {
  const problem = { "tests.yaml": tests, "submissions/accepted/a.py": reference };
  const handIns = Object.fromEntries(Object.keys(cases).map((text, at) => [`${at}.py`, text]));
  const { report } = await gradeClass(problem, handIns, "--no-explain", "--time-limit", "3");
  expect(report.submissions.map(({ doubts }) => doubts)).toEqual(
    Object.values(cases).map((doubt) => (doubt ? [expect.stringContaining(doubt)] : [])),
  );
});

test.each([
  [true, []],
  [false, [expect.stringContaining("a weight too")]],
])("a small weight for written tests with show: %s", async (show, warnings) => {
  const problem = {
    "tests.yaml": `- { args: [a], stdout: a, show: ${show} }`,
    "verdict.yaml": "time-limit: 3\ngroups: { tests: { weight: 5 } }",
    "secret/1.in": "",
    "secret/1.ans": "",
  };
  const { report } = await gradeClass(problem, { "a.py": ECHO }, "--no-explain");
  expect(report.warnings.filter((text) => text.includes("weight"))).toEqual(warnings);
});

test("a tiny result is compared by its digits, unless it is what rounding left of a zero", async () => {
  const code = (g, sine) =>
    `import math\ndef pull(m): return m * ${g}\ndef sine(x): return ${sine}\ndef charge(): return 2.4e-9 * ${g}`;
  const calls = ["pull(1)", "pull(2)", "sine(180)", "sine(360)", "sine(90)"].map((call) => ({ call }));
  const problem = {
    ...testsYaml([...calls, { call: "charge()", returns: 1.6008e-19 }]),
    "ref.py": code("6.67e-11", "math.sin(math.radians(x))"),
    "verdict.yaml": "ref: ref.py",
  };
  const rounded = "round(math.sin(math.radians(x)), 12)";
  const handIns = { "right.py": code("667e-13", rounded), "wrong.py": code("6.67e-12", rounded) };
  const { rows } = await gradeClass(problem, handIns, "--no-explain");
  expect([rows.right, rows.wrong].map(verdictsOf)).toEqual(["AC AC AC AC AC AC", "WA WA AC AC AC WA"]);
});

test("a changed list is judged where the call stands in the setup", async () => {
  const code = (body) => `def drop(xs):\n    n = len(xs)\n    ${body}\n    return n`;
  const problem = {
    ...testsYaml([{ setup: "xs = [3, -1]; drop(xs)", call: "xs" }]),
    "ref.py": code("xs.pop()"),
    "verdict.yaml": "ref: ref.py",
  };
  const { rows } = await gradeClass(
    problem,
    { "right.py": code("del xs[-1]"), "wrong.py": code("xs = xs[:-1]") },
    "--no-explain",
  );
  expect([rows.right, rows.wrong].map(verdictsOf)).toEqual(["AC", "WA"]);
});
