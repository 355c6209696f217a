import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const run = (files: Record<string, string>, words: string) =>
  verdict(words.split(" "), { cwd: folderWith(files) });

test("letter-case accepts Yes for YES, and test shows standard error on a pass", async () => {
  const files = {
    "a.py": "import sys\nprint('dp', 7, file=sys.stderr)\nprint('Yes')",
    "1.in": "1\n",
    "1.ans": "YES\n",
  };
  expect((await run(files, "test a.py")).exitCode).toBe(1);
  expect(await run(files, "test a.py --letter-case ignore")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/AC .*\n +standard error\n +dp 7\n/),
  });
  expect((await run(files, "test a.py --letter-case ignore --compare exact")).exitCode).toBe(2);
});

/** For each case: how many numbers are even, and then those, if there are any. */
const evens = (twist: string) => `for case in range(int(input())):
  input()
  a = [x for x in map(int, input().split()) if x % 2 == 0]
  ${twist}
  print(len(a))
  if a: print(*a)`;
const CASES = { "1.in": "4\n2\n2 4\n1\n3\n3\n5 8 6\n2\n1 2\n", "1.ans": "2\n2 4\n0\n2\n8 6\n1\n2\n" };

test.each([
  ["a.sort()", "in case 3 of 4, which starts on line 6"],
  ["a[0]", "in case 2 of 4, which starts on line 4"],
  ["a = a[:1]", "in case 1 of 4, which starts on line 2"],
])("with %s, test says %s", async (twist, where) => {
  expect((await run({ ...CASES, "a.py": evens(twist) }, "test a.py")).stdout).toContain(where);
});

test("lines that are not cases of their own are not named", async () => {
  const files = {
    "a.py": "for p in sorted(input() for _ in range(int(input()))): print(p)",
    ...{ "1.in": "4\n9 1\n10 2\n3 3\n1 4\n", "1.ans": "1 4\n3 3\n9 1\n10 2\n" },
  };
  expect(await run(files, "test a.py")).toMatchObject({
    exitCode: 1,
    stdout: expect.not.stringContaining("in case"),
  });
});

test("stress names the case", async () => {
  const files = { ...CASES, "a.py": evens("if case == 1: a = [0]"), "b.py": evens("") };
  expect((await run(files, "stress a.py --ref b.py --from 1.in")).stdout).toContain("in case 2 of 2");
});

const DIGIT = 'export default (input) => { input.int("n", 1, 9); input.endLine(); };';
const ASKS = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nsaid = input()\n";
const KATTIS = `${ASKS}sys.exit(42 if int(said) == int(open(sys.argv[2]).read()) else 43)`;

test("with no checker, a majority judges a testlib interactor's file, but nobody is blamed for a count", async () => {
  const stress = async (files: Record<string, string>, words: string) => {
    const flags = "--input input.ts --interactor judge.py --checker-style testlib --seed 1 --runs 12 --json";
    const { stdout } = await run({ "input.ts": DIGIT, ...files }, `stress ${words} ${flags}`);
    const { solutions, warnings } = JSON.parse(stdout);
    return [solutions.map(({ verdict }) => verdict).join(" "), /a checker is needed/.test(warnings.join())];
  };
  const doubles = {
    "judge.py": `${ASKS}open(sys.argv[2], 'w').write(said)`,
    ...{ "a.py": "print(2 * min(3, int(input())))", "b.py": "print(2 * int(input()))" },
    "c.py": "print(int(input()) << 1)",
  };
  expect(await stress(doubles, "a.py b.py c.py")).toEqual(["WA AC AC", false]);
  const guesser = (order: string) =>
    `for n in ${order}:\n print(n, flush=True)\n if input() == 'True': break`;
  const guesses = {
    "judge.py": `import sys\nn, count = int(open(sys.argv[1]).read()), 1
while int(input()) != n: count += 1; print(False, flush=True)
print(True, flush=True); open(sys.argv[2], 'w').write(str(count))`,
    ...{
      "a.py": guesser("range(9, 0, -1)"),
      "b.py": guesser("range(1, 10)"),
      "c.py": guesser("range(1, 11)"),
    },
  };
  expect(await stress(guesses, "a.py b.py c.py")).toEqual(["AC AC AC", true]);
  expect(await stress(guesses, "a.py --ref b.py")).toEqual(["AC", true]);
});

test.each([
  ["what the reference prints", KATTIS, "kattis"],
  [
    "the same, if an empty one only rejects",
    `${ASKS}sys.exit(42 + (said != open(sys.argv[2]).read().strip()))`,
    "kattis",
  ],
  ["what it writes with the reference", `${ASKS}open(sys.argv[2], 'w').write(said)`, "testlib"],
])("in stress an interactor's answer is %s", async (_, judge, style) => {
  const files = {
    ...{ "input.ts": DIGIT, "judge.py": judge },
    ...{ "a.py": "print(2 * min(6, int(input())))", "b.py": "print(2 * int(input()))" },
  };
  const flags = `--ref b.py --input input.ts --interactor judge.py --checker-style ${style} --seed 1 --runs 30`;
  const { stdout, stderr } = await run(files, `stress a.py ${flags} --json`);
  expect(stdout ? JSON.parse(stdout) : stderr).toMatchObject({
    counterexample: { verdict: "WA", input: "7\n", expected: "14\n".slice(0, style === "kattis" ? 3 : 2) },
  });
});
