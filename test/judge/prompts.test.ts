import { expect, test } from "vitest";
import { reasonOf } from "../../src/check/reason.js";
import { gradeClass } from "../calls/grade-calls.js";
import { judging } from "../support/judging.js";

const { suiteOf, judged } = await judging();
const verdictOf = async (...given) => (await judged(...given)).verdict;

const inC = (body) => `#include <stdio.h>\nint main(void) { int n, x, s = 0; ${body} return 0; }`;
const inJava = (body) =>
  `class Main { public static void main(String[] a) { var in = new java.util.Scanner(System.in); var out = System.out; int s = 0; ${body} } }`;

const SUMS = { "1.in": "3\n10\n20\n15\n", "1.ans": "45\n", "2.in": "2\n-1\n7\n", "2.ans": "6\n" };
const sums = await suiteOf(SUMS);
const python = (first, each, after = "pass", last = "print(s)") =>
  `n = int(${first})\ns = 0\nfor i in range(n):\n    x = int(${each})\n    s += x\n    ${after}\n${last}\n`;
const said = (text) => `print(${text}) or input()`;

test.for([
  ["input()", "a.py", python('input("n: ")', 'input(f"第{i}天")'), "AC"],
  ["print()", "a.py", python(said('"Combien"'), said('"Jour", i + 1')), "AC"],
  ["a banner", "a.py", `print("Lab 3\\n=====\\n")\n${python('input("n: ")', "input()")}`, "AC"],
  [
    "sys.stdin",
    "a.py",
    `import sys\nprint("Wie viele?")\nprint(sum(map(int, sys.stdin.read().split()[1:])))`,
    "AC",
  ],
  [
    "a pause",
    "a.py",
    `from time import sleep\n${python('sleep(0.02) or input("n: ")', 'sleep(0.02) or input("x: ")')}`,
    "AC",
  ],
  ["a closing pause too", "a.py", `${python('input("n: ")', 'input("x: ")')}input("Fin")`, "AC"],
  [
    "reading to the end",
    "a.py",
    'input("n: ")\ns = 0\ntry:\n    while True: s += int(input("x: "))\nexcept EOFError: print(s)',
    "AC",
  ],
  [
    "printf with no flush",
    "a.c",
    inC(
      'puts("Quantos"); scanf("%d", &n); while (n--) { printf("t[%d] = ", n); scanf("%d", &x); s += x; } printf("%d\\n", s);',
    ),
    "AC",
  ],
  [
    "println",
    "Main.java",
    inJava(
      'out.print("n "); for (int n = in.nextInt(); n > 0; n--) { out.println("Value " + n); s += in.nextInt(); } out.println(s);',
    ),
    "AC",
  ],
  [
    "readline",
    "a.js",
    `const lines = require("readline/promises").createInterface({ input: process.stdin, output: process.stdout });
(async () => { let s = 0; for (let n = await lines.question("n? "); n-- > 0; ) s += +(await lines.question("x? "));
console.log(s); lines.close(); })();`,
    "AC",
  ],
  ["a running total", "a.py", python("input()", "input()", "print(s)", ""), "WA"],
  ["a running total after a prompt", "a.py", python(said('"Numbers"'), "input()", "print(s)", ""), "WA"],
  ["a running total among prompts", "a.py", python('input("n: ")', 'input("x: ")', "print(s)", ""), "WA"],
  ["a running total on one line", "a.py", python('input("n: ")', "input()", 'print(s, end=" ")', ""), "WA"],
  ["a message that is not due", "a.py", python("input()", "input()", 'x < 0 and print("invalid")'), "WA"],
  [
    "the same after a prompt",
    "a.py",
    python(said('"Numbers:"'), "input()", 'x < 0 and print("invalid")'),
    "WA",
  ],
  ["the answer as a prompt", "a.py", python("input()", "input()", "pass", "input(s)\nprint(0)"), "WA"],
  ["words after the last read", "a.py", python('input("n: ")', "input()", "pass", 'print("Sum:", s)'), "WA"],
])("%s", async ([, entry, text, verdict]) => {
  expect(await verdictOf(sums, entry, text)).toBe(verdict);
});

test("a prompt for each word of a line", async () => {
  const suite = await suiteOf({ "1.in": "9 4\n", "1.ans": "5\n" });
  const asks = inC('printf("a: "); scanf("%d", &n); printf("b: "); scanf("%d", &x); printf("%d\\n", n - x);');
  expect(await verdictOf(suite, "a.c", asks)).toBe("AC");
  const made = await suiteOf({ "1.in": "9 4\n", "1.ans": "5\n", "verdict.yaml": "make: a\n" });
  expect(await verdictOf(made, "a.c", asks, { Makefile: "a: a.c\n" })).toBe("AC");
});

test("results between the prompts of a menu stay, and are judged", async () => {
  const suite = await suiteOf({
    "1.in": "2\n3\n0\n",
    "1.ans": "even\nodd\n",
    "verdict.yaml": "compare: exact\n",
  });
  const menu = (words) =>
    `while x := int(input("\\n1-9: parity\\n0: quit\\nChoice: ")):\n    print(${words}[x % 2])`;
  expect(await verdictOf(suite, "a.py", menu('["even", "odd"]'))).toBe("AC");
  const { failure } = await judged(suite, "a.py", menu('["even", "even"]'));
  expect([reasonOf(failure.outcome), failure.outcome.output]).toEqual([
    "line 2: expected odd, got even",
    "even\neven\n",
  ]);
});

test("prompts go on past the lines that are typed one by one", async () => {
  const suite = await suiteOf({ "1.in": `3000\n${"2\n".repeat(3000)}`, "1.ans": "6000\n" });
  expect(await verdictOf(suite, "a.py", python('input("n: ")', 'input(f"Day ({i}): ")'))).toBe("AC");
});

test.for([
  "compare: numbers",
  "compare: lines",
  "compare: exact",
  "pattern: '(\\d+)'",
  "checker: check.py",
  "habits: strict",
])("under %s", async (setting) => {
  const check = "import sys\nsys.exit(42 if open(sys.argv[2]).read() == sys.stdin.read() else 43)";
  const suite = await suiteOf({ ...SUMS, "verdict.yaml": setting, "check.py": check });
  const asks = python(said('"How many (1 to 9)"'), said('"Day", i + 1'));
  expect(await verdictOf(suite, "a.py", asks)).toBe(setting === "habits: strict" ? "WA" : "AC");
});

const eachWord = (first, each, result) =>
  `for i in range(int(input(${first}))):\n    w = input(${each})\n    ${result}`;

test.for([
  ["markup", '"n: "', "", 'print(f"<b>{w}</b>")'],
  ["signs", '"n: "', "", 'print(">")'],
  ["words on one line", '"n: "', "", 'print(w.upper(), end=" ")'],
  ["headings", "", 'f"Case {i}: "', "print(w)"],
])("a reference's results are required, though a wait follows them: %s", async ([, first, each, result]) => {
  const reference = eachWord(first, each, result);
  const suite = await suiteOf({
    "1.in": "3\nab\ncd\nef\n",
    "ref.py": reference,
    "verdict.yaml": "ref: ref.py",
  });
  const lazy = eachWord("", "", each ? result : `if i == 2: ${result}`);
  expect([await verdictOf(suite, "a.py", reference), await verdictOf(suite, "a.py", lazy)]).toEqual([
    "AC",
    "WA",
  ]);
});

const bank = (menu, step = "+=") =>
  `total = 0\nwhile True:\n    ${menu}\n    x = int(input("Choice: "))\n    if not x: break\n    total ${step} x\n    print("Total", total)`;

test.for(["tokens", "numbers"])("a reference's menu is not required, under %s", async (compare) => {
  const reference = bank('print("=" * 9 + "\\n1. Add\\n0. Quit")');
  const suite = await suiteOf({
    "1.in": "1\n1\n0\n",
    "ref.py": reference,
    "verdict.yaml": `ref: ref.py\ncompare: ${compare}`,
  });
  const programs = [bank("pass"), bank('print("[1] plus [0] fin")'), bank('print("1. Add\\n0. Quit")', "=")];
  const verdicts = await Promise.all(programs.map((text) => verdictOf(suite, "a.py", text)));
  expect(verdicts).toEqual(["AC", "AC", "WA"]);
});

test("what a reference shows above each prompt is required if it changes", async () => {
  const shows = (what) =>
    `n = 0\nwhile print("Total", ${what}) or int(input("More: ")): n += 1\nprint("Bye")`;
  const suite = await suiteOf({ "1.in": "1\n1\n0\n", "ref.py": shows("n"), "verdict.yaml": "ref: ref.py" });
  expect(await verdictOf(suite, "a.py", shows("2 * n"))).toBe("WA");
});

test("a line break after a prompt's read is no part of a drawing", async () => {
  const suite = await suiteOf({ "1.in": "2\n", "1.ans": " *\n***\n", "verdict.yaml": "compare: lines" });
  expect(await verdictOf(suite, "a.py", 'input("Rows: ")\nprint("\\n *\\n***")')).toBe("AC");
  const { failure } = await judged(suite, "a.py", 'input("Rows: ")\nprint("*\\n***")');
  expect(failure.outcome.how).toBe("white-space");
});

test("a reference may prompt only for its later values", async () => {
  const reference = eachWord("", '"Word: "', "print(len(w))");
  const suite = await suiteOf({
    "1.in": "0\n",
    "2.in": "2\na\nbc\n",
    "ref.py": reference,
    "verdict.yaml": "ref: ref.py",
  });
  for (const prompt of ["", '"Mot? "'])
    expect(await verdictOf(suite, "a.py", eachWord("", prompt, "print(len(w))"))).toBe("AC");
});

test.for(["{ stdin: '3' }", "{ stdin: '3', exit: 0, stdout: \"Title\\nSide: Side: 9\" }"])(
  "the reference's prompts and banner are not required, but its labels are: %s",
  async (entry) => {
    const squares = (prompt, title = 'print("Title")') =>
      `${title}\nprint("Side:", int(input(${prompt})) ** 2)`;
    const suite = await suiteOf({
      "tests.yaml": `- ${entry}`,
      "verdict.yaml": "ref: ref.py",
      "ref.py": squares('"Side: "'),
    });
    const programs = [squares('"Side: "'), squares('"Lado? "'), squares("", ""), "print(int(input()) ** 2)"];
    const verdicts = await Promise.all(programs.map((text) => verdictOf(suite, "a.py", text)));
    expect(verdicts).toEqual(["AC", "AC", "AC", "WA"]);
  },
);

test("a hint on a prompt's line is a result, and a greeting is not", async () => {
  const game = (again, thanks = "") =>
    `input("Name: ")\ng = int(input("${thanks}Guess: "))\nwhile g != 5: g = int(${again})\nprint("Yes")`;
  const hints = (low, high) => `input("${low}Try again: ") if g < 5 else input("${high}Try again: ")`;
  const suite = await suiteOf({
    "1.in": "Al\n1\n9\n5\n",
    "ref.py": game(hints("Too low. ", "Too high. "), "Thanks! "),
    "verdict.yaml": "ref: ref.py",
  });
  const programs = [
    game('print("Too low." if g < 5 else "Too high.") or input("Again? ")'),
    game('input("Too low. Next: " if g < 5 else "Too high. Next: ")'),
    game(hints("Too high. ", "Too low. ")),
    game(hints("", "")),
  ];
  const verdicts = await Promise.all(programs.map((text) => verdictOf(suite, "a.py", text)));
  expect(verdicts).toEqual(["AC", "AC", "WA", "WA"]);
});

test("the teacher is told where only the prompts tell the answers apart", async () => {
  const reference =
    'g = int(input())\nwhile g != 5: g = int(input("Higher: " if g < 5 else "Lower: "))\nprint("Yes")';
  const problem = { "1.in": "1\n5\n", "2.in": "9\n5\n", "ref.py": reference, "verdict.yaml": "ref: ref.py" };
  const { stderr } = await gradeClass(problem, { "a.py": reference }, "--no-explain");
  expect(stderr).toContain("differ only in their prompts");
});
