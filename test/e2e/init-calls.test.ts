import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { keepToCPython } from "../support/lab-settings.js";

const STACK = `class Stack:
    """
    >>> s = Stack()
    >>> s.push(4)
    >>> s.push(-7)
    >>> s.pop()
    -7
    """
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
`;

/** With this scoring, judging stops at the first test that fails. */
async function verdictOf(file: string, cwd: string) {
  const flags = ["--scoring", "all-or-nothing", "--json", "--no-explain"];
  const { stdout } = await verdict(["grade", "lab", file, ...flags], { cwd });
  return JSON.parse(stdout).submissions[0].verdict;
}

describe.skipIf(missing("python3"))("init --calls", { timeout: 180_000 }, () => {
  test("a function that draws is judged by its layout", async () => {
    const draws = (row) => `def stairs(n):\n    for i in range(1, n + 1): print(${row})`;
    const cwd = folderWith({
      "ref.py": draws('("#" * i).rjust(n)'),
      "calls.txt": "stairs(1)\nstairs(4)",
      "left.py": draws('"#" * i'),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    expect(await verdictOf("left.py", cwd)).toBe("WA");
  });

  test("each number of arguments gets generated tests, and an example keeps the imports that it needs", async () => {
    const area = (square) => `def area(a, b=None): return ${square} if b is None else a * b`;
    const cwd = folderWith({
      "ref.py": `from math import sqrt\n${area("a * a")}`,
      "calls.txt":
        "from shapes import *\nfrom math import sqrt\narea(2, 3)\narea(4, 1)\narea(2)\nsqrt(area(2))",
      "right.py": area("a ** 2"),
      "wrong.py": area("a + a"),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    expect([await verdictOf("right.py", cwd), await verdictOf("wrong.py", cwd)]).toEqual(["AC", "WA"]);
  });

  test("an example keeps what went before it, and a class's text is in the generated tests", async () => {
    const box = `class Box:
    def __init__(self): self.items = []
    def add(self, n):
        if n < 0: raise ValueError()
        self.items.append(n)
    def __str__(self): return str(self.items)`;
    const cwd = folderWith({
      "ref.py": box,
      "calls.txt": "a = Box()\na.add(1)\na.add(-1) raises ValueError\nprint(a)\nb = Box()\nprint(b)",
      "class/same.py": box.replace("__str__", "__repr__"),
      "class/last.py": box.replace("str(self.items)", "str(self.items[-1:])"),
      "class/shared.py": box.replace("def __init__(self): self.items", "items"),
      "class/early.py": box.replace(/(.*raise.*\n)(.*append.*\n)/, "$2$1"),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    const { stdout } = await verdict(["grade", "lab", "class", "--json", "--no-explain"], { cwd });
    // The verdict, then those of the examples.
    const passed = ({ id, verdict, results }) => [
      id,
      `${verdict}: ${results.flatMap((each) => (each.test.startsWith("tests/") ? each.verdict : [])).join(" ")}`,
    ];
    expect(Object.fromEntries(JSON.parse(stdout).submissions.map(passed))).toEqual({
      same: "AC: AC AC AC",
      last: "WA: AC AC AC",
      shared: "WA: AC AC WA",
      early: "WA: AC WA AC",
    });
  });

  test("a class whose methods give no results gets no generated tests, which any class would pass", async () => {
    const cwd = folderWith({
      "ref.py": "class Lamp:\n    lit = False\n    def press(self): self.lit = not self.lit",
      "calls.txt": "a = Lamp()\na.press()\na.lit -> True",
    });
    const { stdout } = await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    expect([stdout, existsSync(join(cwd, "lab/input.ts"))]).toEqual([
      expect.stringContaining("No method"),
      false,
    ]);
  });

  test.for([
    ['has(["ab", "xyz"], "xyz")\nhas(["q"], "hello")\nhas([], "word")', "w in all[-1:]"],
    ['has("a long text", "text")\nhas("quick", "hello")\nhas("", "word")', "all.endswith(w)"],
  ])("a word that an example finds is often there: %s", async ([calls, wrong]) => {
    const has = (body) => `def has(all, w): return ${body}`;
    const cwd = folderWith({ "ref.py": has("w in all"), "calls.txt": calls, "last.py": has(wrong) });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    expect(await verdictOf("last.py", cwd)).toBe("WA");
  });

  test.for([
    [
      "a, b, c, d",
      "0 <= a * 60 + b - c * 60 - d <= 30",
      "0, 0, 0, 0|23, 59, 0, 9|0, 5, 23, 59",
      "<= 30",
      "< 30",
    ],
    ["y", "y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)", "1604|1913|2400", "y % 100 != 0", "True"],
  ])("the guide's verify step finds the rare case of f(%s)", async ([names, body, calls, right, wrong]) => {
    const reference = `def f(${names}): return ${body}`;
    const cwd = folderWith({
      "ref.py": reference,
      "calls.txt": `f(${calls.replaceAll("|", ")\nf(")})`,
      "slip.py": reference.replace(right, wrong),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    keepToCPython(join(cwd, "lab"));
    await verdict(["verify", "lab", "--mutants", "--save"], { cwd });
    expect(await verdictOf("slip.py", cwd)).toBe("WA");
  });

  test("two positions that are the ends of a range stay in order", async () => {
    const ends = (extra) => `def ends(low, high, xs): return xs[low] + xs[high]${extra}`;
    const cwd = folderWith({
      "ref.py": ends(""),
      "calls.txt": "ends(0, 3, [4, 1, 2, 9])\nends(1, 1, [5, 3])\nends(0, 0, [1])",
      "right.py": ends(" if low <= high else None"),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    expect(await verdictOf("right.py", cwd)).toBe("AC");
  });

  test("an example that prints or compares objects tests their text and their equality", async () => {
    const code = (text, sign) =>
      `class Box:\n    def __init__(self, n): self.n, self.log = n, []\n    def get(self): return self.n\n    def __str__(self): return f"${text} {self.n}"\n    def __eq__(self, other): return self.n ${sign} other.n\n`;
    const cwd = folderWith({
      "ref.py": code("Box", "=="),
      "calls.txt": "a = Box(1)\nb = Box(2)\na.get() -> 1\nprint(a) -> Box 1\na == b -> False",
      "class/right.py": code("Box", "==").replace("n, []", "n, [n]"),
      "class/text.py": code("Crate", "=="),
      "class/equal.py": code("Box", "!="),
    });
    await verdict(["init", "lab", "--ref", "ref.py", "--calls", "calls.txt"], { cwd });
    const { stdout } = await verdict(["grade", "lab", "class", "--json", "--no-explain"], { cwd });
    const verdicts = Object.fromEntries(JSON.parse(stdout).submissions.map((row) => [row.id, row.verdict]));
    expect(verdicts).toEqual({ right: "AC", text: "WA", equal: "WA" });
  });

  test("a class's doctests give a spec that never pops an empty stack", async () => {
    const cwd = folderWith({ "stack.py": STACK, "queue.py": STACK.replace("items.pop()", "items.pop(0)") });
    expect(
      (await verdict(["init", "lab", "--ref", "stack.py"], { cwd })).stdout.replaceAll("\n", " "),
    ).toContain("pop is not called on an empty Stack");
    const { stdout } = await verdict(["stress", "lab", "queue.py", "--json"], { cwd });
    expect(JSON.parse(stdout).counterexample.input).toMatch(
      /^s = Stack\(\)\n(s\.push\(.*\)\n){2}s\.pop\(\)\n$/,
    );
  });

  test("where the reference raises, the draft is narrowed or the function is left out", async () => {
    const cwd = folderWith({
      "lab.py": "def divide(a, b): return a // b\ndef days(month): return {1: 31, 9: 30}[month]\n",
      "calls.txt": "divide(7, -2); divide(-9, 3)\ndays(1); days(9)\n",
    });
    const { stdout } = await verdict(["init", "lab", "--ref", "lab.py", "--calls", "calls.txt", "--json"], {
      cwd,
    });
    expect(JSON.parse(stdout).advice.join()).toContain("only your examples test days");
    expect(readFileSync(join(cwd, "lab/input.ts"), "utf8")).toContain("b !== 0");
  });

  test.each([
    ["f(1) -> 1\nf(2) -> 5", "calls.txt:2: in lab.py, f(2) returned 2, but the example says 5"],
    ["g(1)", "g is not defined"],
    ["f(1, 2)", "does not fit"],
    ["# nothing", "calls.txt: has no call"],
  ])("%j is refused, and nothing is written", async (calls, message) => {
    const cwd = folderWith({ "lab.py": "def f(x): return x\n", "calls.txt": calls });
    const { stderr, exitCode } = await verdict(["init", "lab", "--ref", "lab.py", "--calls", "calls.txt"], {
      cwd,
    });
    expect([exitCode, existsSync(join(cwd, "lab"))]).toEqual([2, false]);
    expect(stderr).toContain(message);
  });
});
