import { describe, expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { gradeClass, testsYaml } from "./grade-calls.js";
import { judgedCall, resultsOf } from "./harness-run.js";

const SEARCH = "def search(x, seq):\n    return sum(1 for v in seq if v < x)\n";
const body = (text) => `def search(x, seq):\n    ${text}\n`;
const python = (text, steps) => resultsOf("python", "a.py", text, steps);
const code = (call, setup = "") => ({ kind: "code", setup, call });

test.skipIf(missing("pypy3"))("calls work under PyPy", async () => {
  const problem = {
    ...testsYaml([{ call: "search(5, [1])", returns: 1 }]),
    "verdict.yaml": "languages: { python: { command: pypy3 } }",
  };
  const { rows } = await gradeClass(
    problem,
    { "a.py": `input()\n${SEARCH}`, "b.py": "def search(x): pass" },
    "--no-explain",
  );
  expect([rows.a.verdict, rows.b.message]).toEqual(["AC", expect.stringContaining("your search(x)")]);
});

test("results that are cyclic, huge, endless or deep are cut off", async () => {
  const results = await python("import itertools\nsame = lambda x: x", [
    code("a", "a = []; a.append(a)"),
    code("[0] * 4000000"),
    code("same(itertools.count())"),
    code("same(a)", "a = []\nfor _ in range(5000): a = [a]"),
    code("same(len)"),
  ]);
  expect(results.map(({ returns }) => returns)).toEqual([
    [{ cycle: 1 }],
    ...Array(2).fill({ opaque: "a value of over 3,000,000 items" }),
    { opaque: "a value nested over 500 levels deep" },
    { opaque: "a builtin_function_or_method" },
  ]);
});

describe("a class on written calls", async () => {
  const right = {
    "plain.py": SEARCH,
    "lab 4 (final).py": `n = int(input())\nprint(search(1, []))\n${SEARCH}print(1 / 0)\nexit()\n`,
    "menu.py": `${SEARCH}while True:\n    try:\n        n = int(input())\n    except:\n        print("again")\n`,
    "debug.py": `import sys\ninput = sys.stdin.readline\n${body("print(x, end='')\n    return float(sum(v < x for v in seq))")}`,
    "helper/main.py": "import lib\nprint(lib.search(int(input()), []))\n",
    "helper/lib.py": `${SEARCH}input()\n`,
    "stateful.py": `calls = []\n${body("calls.append(x)\n    return sum(v < x for v in seq) + len(calls) - 1")}`,
  };
  const wrong = {
    "always-equal.py": [
      `class A(int):\n    __eq__ = lambda a, b: True\n${body("return A(7)")}`,
      "WA",
      "search(5, [1, 5, 10]) returned 7, but should return 1",
    ],
    "forges.py": [body(`print('\\nx {"returns":1,"args":[]}'); exit(0)`), "RTE", "raised SystemExit: 0"],
    "boolean.py": [body("return True"), "WA", "that is a boolean, not a number"],
    "raises.py": [
      body("return seq[9]"),
      "RTE",
      "raised IndexError: list index out of range, but should return 1",
    ],
  };
  const { rows } = await gradeClass(
    {
      ...testsYaml([
        { call: "search(5, [1, 5, 10])", returns: 1, show: true },
        { name: "hidden-name", call: "search(77, (1, 5, 10))" },
      ]),
      "submissions/accepted/count.py": SEARCH,
    },
    {
      ...right,
      ...Object.fromEntries(Object.entries(wrong).map(([name, [text]]) => [name, text])),
    },
  );

  test.each(["plain", "lab 4 (final)", "menu", "debug", "helper", "stateful"])("%s is right", (id) => {
    expect([rows[id].message, rows[id].score]).toEqual(["Passed all 2 tests", 100]);
  });
  test.each(Object.entries(wrong))("%s earns nothing, and is told why", (name, [, verdict, message]) => {
    expect(rows[name.slice(0, -3)]).toMatchObject({
      verdict,
      score: 0,
      message: expect.stringContaining(message),
    });
  });
  test("a trace shows only the student's frames", () => {
    expect(rows.raises.failure.stderr.match(/File .*/g)).toEqual(['File "raises.py", line 2, in search']);
    expect(rows.raises.diagnosis.location).toEqual({ file: "raises.py", line: 2 });
  });
});

test("what a function that returns nothing does is compared; so is a None that is an answer", async () => {
  const reference = `def order(a): a.sort()
def greet(name): print("Hello,", name)
def find(x, a):
    if x in a: return a.index(x)
def average(a): raise IndexError
def pair(): return (1, 2)
`;
  const calls = ["order([2, 1])", 'greet("Ada")', "find(3, [])", "pair()"].map((call) => ({ call }));
  const changes = {
    copies: [
      "a.sort()",
      "return sorted(a)",
      "order([2, 1]) returned a new list, but should change its argument to [1, 2]",
    ],
    returns: [
      'print("Hello,", name)',
      'return "Hello, " + name',
      "it returned the answer instead of printing it",
    ],
    minus: ["a.index(x)", "a.index(x)\n    return -1", "returned -1, but should return None"],
    list: ["(1, 2)", "[1, 2]", "returned [1, 2], but should return (1, 2): that is a list, not a tuple"],
    quiet: ["raise IndexError", "return 0", "returned 0, but should raise LookupError"],
    also: ["a.sort()", "a.sort(); return a", "Passed all 5 tests"],
  };
  const { rows } = await gradeClass(
    {
      ...testsYaml([...calls, { call: "average([])", raises: "LookupError" }]),
      "submissions/accepted/a.py": reference,
    },
    Object.fromEntries(
      Object.entries(changes).map(([id, [from, to]]) => [`${id}.py`, reference.replace(from, to)]),
    ),
    "--no-explain",
  );
  for (const [id, [, , message]] of Object.entries(changes)) expect(rows[id].message).toContain(message);
});

test.each([
  ["raises unasked", "1 / 0", "raised ZeroDivisionError"],
  ["returns what cannot be compared", "lambda: 1", "a function, which cannot be compared"],
])("a reference that %s is refused", async (_, value, message) => {
  const problem = {
    ...testsYaml([{ call: "f()" }]),
    "submissions/accepted/a.py": `def f(): return ${value}`,
  };
  expect(await gradeClass(problem, { "a.py": SEARCH })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

test("stress and --hack search a spec's calls", async () => {
  const spec =
    'export default (input) => input.call("f", input.float(input.int("x", 0, 9)), input.tuple("a", new Set([1])));';
  const cwd = folderWith({
    "lab/input.ts": spec,
    "lab/verdict.yaml":
      "groups: { small: { tests: 1 }, edge: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }",
    "lab/submissions/accepted/a.py": "def f(x, pair): return [x, pair]",
    "seven.py": "def f(x, pair): return [x + (x == 7), pair]",
    "values.txt": "7\n",
  });
  const run = async (...args) => JSON.parse((await verdict([...args, "--json"], { cwd })).stdout);
  const found = { input: 'f(7.0, ("a", {1}))\n', expected: '[7.0, ("a", {1})]', actual: '[8.0, ("a", {1})]' };
  expect((await run("stress", "lab", "seven.py")).counterexample).toMatchObject(found);
  expect((await run("stress", "lab", "seven.py", "--from", "values.txt")).counterexample).toMatchObject(
    found,
  );
  expect((await run("grade", "lab", "seven.py", "--hack")).submissions[0].failure.test).toBe("hack/01");
});

test("a built-in does not stand in for a missing function", async () => {
  expect(await python("x = 1", [{ kind: "call", name: "sum", args: [[1]] }])).toMatchObject([
    { missing: "sum" },
  ]);
});

test("a file that cannot be opened shows the submission's frames only", async () => {
  const { stderr } = await judgedCall("python", { "a.py": "def f(): return open('nowhere')" }, "f()");
  expect(stderr.match(/(?<=, in )\w+/g)).toEqual(["f"]);
});

test.each([
  ["def f(): return 1\nf = f()", "f()"],
  ["def f(list): return sum(list)\nlist = [2]\nsum = f(list)", "f(list((1,)))"],
  ["def f(): return max\nmax = 1", "f()"],
  ["sum = 1", "sum"],
  ["def f():\n  global id\n  id += 1\n  return id\nid = 0", "f()"],
])("a trial call does not take a function's name: %j", async (text, call) => {
  expect(await python(text, [code(call)])).toMatchObject([{ returns: 1 }]);
});

test("a function with another number is no misspelling", async () => {
  const { cause, nearName } = await judgedCall("python", { "a.py": "def task2(): pass" }, "task3()");
  expect([cause, nearName]).toEqual(["undefined", undefined]);
});
