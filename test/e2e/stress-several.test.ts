import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";
import { maximum, spec } from "./arrays.js";

const DIGIT = 'export default (input) => { input.int("n", 1, 9); input.endLine(); };';
const double = (twist = "0") => `n = int(input())\nprint(2 * n + (${twist}))`;

async function stress(files: Record<string, string>, words: string, more: string[] = []) {
  const cwd = folderWith({ "input.ts": DIGIT, ...files });
  const args = ["stress", ...words.split(" "), "--input", "input.ts", "--seed", "1", "--runs", "40"];
  const { stdout, stderr, exitCode } = await verdict([...args, "--json", ...more], { cwd });
  const result = stdout ? JSON.parse(stdout) : { solutions: [] };
  const found = result.solutions.map(({ path, verdict, counterexample }) =>
    `${path} ${verdict} ${counterexample?.input ?? ""}`.trim(),
  );
  return { ...result, exitCode, stderr, found, text: async () => (await verdict(args, { cwd })).stdout };
}

test.each(["", " --ref a.py"])("each failing solution has its own smallest input%s", async (ref) => {
  const files = {
    "a.py": double(),
    "one/b.py": double("n in (3, 4)"),
    "two/b.py": double("-(n > 6)"),
    "c.py": double("0 // (n - 5)"),
    "d.py": double(),
    "e.c": "int main( {",
  };
  const result = await stress(files, `a.py one/b.py two/b.py c.py d.py e.c ./a.py${ref}`);
  expect(result).toMatchObject({
    exitCode: 1,
    found: ["a.py AC", "one/b.py WA 3", "two/b.py WA 7", "c.py RTE 5", "d.py AC", "e.c CE"],
    counterexample: { input: "3\n", expected: "6\n", actual: "7\n" },
    warnings: [expect.stringContaining("e.c: does not compile")],
  });
});

test("with no majority, the difference is shown and nobody is blamed", async () => {
  const files = { "a.py": double(), "b.py": double("n > 4"), "c.py": double(), "d.py": double("n > 4") };
  const two = await stress(files, "a.py b.py");
  expect(two).toMatchObject({
    exitCode: 1,
    found: ["a.py null", "b.py null"],
    disagreement: [["a.py"], ["b.py"]],
    counterexample: { input: "5\n", actual: "10\n", expected: "11\n" },
  });
  expect(await two.text()).toMatch(/│ b\.py +│ a\.py\n5 +│ 11 +│ 10\n.*Replay: verdict stress a\.py b\.py/s);
  expect((await stress(files, "a.py b.py c.py d.py")).disagreement).toEqual([
    ["a.py", "c.py"],
    ["b.py", "d.py"],
  ]);
});

test("a tie is dropped once all its sides but one are outvoted elsewhere", async () => {
  const files = { "a.py": double(), "b.py": double("n in (1, 4)"), "c.py": double("-(n in (1, 6))") };
  const result = await stress(files, "a.py b.py c.py");
  expect(result.found).toEqual(["a.py AC", "b.py WA 4", "c.py WA 6"]);
  expect(result.disagreement).toBeUndefined();
});

test("different right answers agree under a checker, and a worse one does not", async () => {
  const files = {
    // Two numbers that add up to n, of which the first is at least as large as the answer's.
    "check.py":
      "import sys\nn, best = (int(open(f).read().split()[0]) for f in sys.argv[1:3])\na, b, _ = input().split()\nsys.exit(42 if int(a) + int(b) == n and int(a) >= best else 43)",
    "a.py": "print(input(), 0, 'a')",
    "b.py": "print(input(), 0, 'b')",
    "worse.py": "n = int(input())\nprint(min(n, 6), n - min(n, 6), 'c')",
    "invalid.py": "n = int(input())\nprint(n, int(n == 2), 'd')",
  };
  const { found } = await stress(files, "worse.py invalid.py a.py b.py --checker check.py");
  expect(found).toEqual(["worse.py WA 7", "invalid.py WA 2", "a.py AC", "b.py AC"]);
});

test("those that pass are ranked on the largest inputs, where they may still fail", async () => {
  const files = {
    "input.ts": spec({ n: 5000, min: 0, max: 9 }),
    "big.c": maximum(
      "static volatile char m[40 << 20]; if (n > 4000) for (int i = 0; i < 40 << 20; i++) m[i] = 1;",
    ),
    "small.c": maximum(),
    "short.c": maximum("if (n == 5000) abort();"),
  };
  const { solutions, text } = await stress(files, "big.c small.c short.c", ["--runs", "3"]);
  expect(solutions.map(({ verdict }) => verdict)).toEqual(["AC", "AC", "RTE"]);
  expect(solutions[0].memoryKiB).toBeGreaterThan(solutions[1].memoryKiB + 30_000);
  expect(await text()).toMatch(/small\.c +AC.*\nbig\.c +AC.*\nshort\.c +RTE/);
});

test("a second reference is refused, not dropped", async () => {
  const { exitCode, stderr } = await stress({ "a.py": double() }, "a.py --ref b.py --ref c.py");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--ref is given twice")]);
});
