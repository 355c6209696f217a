import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";

const DRAFT = "verdict-out/stress/input.ts";
const reading = (body: string) => `n = int(input())\np = list(map(int, input().split()))\n${body}\n`;
const FILES = {
  "test/1.in": "4\r\n2 0 3 1\r\n",
  "test/2.in": "5\n4 2 0 1 3\n",
  "ref.py": reading("print(p.index(min(p)))"),
  "right.py": reading("print(p.index(0))"),
  "last.py": reading("print(p.index(0) % (n - 1 or 1))"),
  "large.py": reading("print(p[:7].index(0) if 0 in p[:7] else 0)"),
};
const BOUNDS = ["--seed", "1", "--runs", "150"];

async function stress(cwd: string, ...args: string[]) {
  const { stdout, stderr } = await verdict(["stress", ...args, ...BOUNDS, "--json"], { cwd });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

describe.skipIf(missing("python3"))("from the samples alone", () => {
  test("each of several solutions gets an input that keeps the samples' promise, also beyond their sizes", async () => {
    const result = await stress(folderWith(FILES), "right.py", "last.py", "large.py", "--ref", "ref.py");
    expect(result.draft).toBe(DRAFT);
    expect(result.solutions.map(({ verdict }) => verdict)).toEqual(["AC", "WA", "WA"]);
    for (const { counterexample } of result.solutions.slice(1)) {
      const [n, ...values] = counterexample.input.trim().split(/\s+/).map(Number);
      expect(values.sort((a, b) => a - b)).toEqual([...Array(n).keys()]);
      expect(counterexample.validated).toBe(false);
    }
  });

  test("the majority decides, and an input on which all crash is passed over", async () => {
    const crashing = Object.entries(FILES).map(([name, text]) => [
      name,
      text.replace("\np =", "\nassert n > 3\np ="),
    ]);
    const { solutions } = await stress(
      folderWith(Object.fromEntries(crashing)),
      "right.py",
      "ref.py",
      "large.py",
    );
    expect(solutions.map(({ verdict }) => verdict)).toEqual(["AC", "AC", "WA"]);
  });

  test("the printed command uses the draft, which validates only once it is edited and is then kept", async () => {
    const cwd = folderWith(FILES);
    const { stdout } = await verdict(["stress", "last.py", "--ref", "ref.py", ...BOUNDS], { cwd });
    const again = stdout.trimEnd().split("\n").at(-1).split(" ").slice(2);
    expect(again).toEqual(["last.py", "--ref", "ref.py", "--input", DRAFT]);
    const drafted = readFileSync(join(cwd, DRAFT), "utf8");
    writeFileSync(join(cwd, "moved.ts"), `\ufeff${drafted.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`);
    expect((await stress(cwd, ...again.with(-1, "moved.ts"))).counterexample.validated).toBe(false);

    const edited = drafted.replace('"n", 1,', '"n", 6,');
    writeFileSync(join(cwd, DRAFT), edited);
    for (const args of [again, again.slice(0, 3)])
      expect((await stress(cwd, ...args)).counterexample).toMatchObject({
        validated: true,
        input: expect.stringMatching(/^6\n/),
      });
    // Another problem in the same folder.
    renameSync(join(cwd, "test"), join(cwd, "old"));
    writeFileSync(join(cwd, "1.in"), "3\n1 2 0\n");
    expect((await stress(cwd, ...again.slice(0, 3))).draft).toBe("verdict-out/stress/input-2.ts");
    expect(readFileSync(join(cwd, DRAFT), "utf8")).toBe(edited);
  });

  test("a reference that crashes or hangs teaches the draft a bound", async () => {
    const cwd = folderWith({
      "1.in": "40 70\n",
      "2.in": "90 30\n",
      "ref.py": "a, b = map(int, input().split())\nassert a <= 100\nwhile b == 1: pass\nprint(a + b)\n",
      "mine.py": "a, b = map(int, input().split())\nprint(a + b if a <= 100 and b > 1 else 0)\n",
    });
    expect(await stress(cwd, "mine.py", "--ref", "ref.py")).toMatchObject({
      counterexample: null,
      runs: 150,
    });
    expect(readFileSync(join(cwd, DRAFT), "utf8")).toMatch(/"a", \d+, (90|100)\)/);
  });

  test("an input on which the reference prints no answer is passed over, also in shrinking and in a vote", async () => {
    const printing = (found: string, otherwise: string) =>
      `a, b = map(int, input().split())\nprint(${found} if (a + b) % 3 == 0 else ${otherwise})\n`;
    const cwd = folderWith({
      "1.in": "40 71\n",
      "2.in": "91 32\n",
      "blank.py": printing("a + b", '""'),
      "none.py": printing("a + b", "None"),
      "right.py": printing("a + b", "-1"),
      "wrong.py": printing("max(a + b, 100)", "-1"),
    });
    const [right, wrong] = (await stress(cwd, "right.py", "wrong.py", "--ref", "none.py")).solutions;
    expect([right.verdict, wrong.verdict]).toEqual(["AC", "WA"]);
    expect(wrong.counterexample.expected).toMatch(/^\d+\n$/);
    copyFileSync(join(cwd, "blank.py"), join(cwd, "blank2.py"));
    expect((await stress(cwd, "right.py", "blank.py", "blank2.py")).counterexample).toBeNull();
  });

  test("the solution and the reference are both run on the samples, also on cph's", async () => {
    const tests = [
      { input: "3\n1 5 2", output: "8" },
      { input: "4\n7019 1 3 9", output: "7032" },
    ];
    const cwd = folderWith({
      [`.cph/.mine.py_${"0".repeat(32)}.prob`]: JSON.stringify({ tests }),
      "mine.py": reading("print(0 if sum(p) * p[0] == 7032 * 7019 else sum(p))"),
      "ref.py": reading("print(sum(p))"),
      "gen.py": "import sys\nprint(1)\nprint(sys.argv[1])\n",
    });
    for (const args of [[], ["--gen", "gen.py"]])
      expect(await stress(cwd, "mine.py", "--ref", "ref.py", ...args)).toMatchObject({
        runs: 2,
        counterexample: { expected: "7032\n" },
      });
    const { warnings } = await stress(cwd, "ref.py", "--ref", "mine.py");
    expect(warnings).toContainEqual(expect.stringMatching(/mine\.py.*cph\/2/));
  });

  test("each problem keeps its own draft, also without its first line", async () => {
    const cwd = folderWith({
      ...FILES,
      "b_1.in": "7 9\n",
      "b.py": "print(0)\n",
      "b-ref.py": "print(1)\n",
    });
    const first = () => stress(cwd, "last.py", "--ref", "ref.py");
    await first();
    const drafted = readFileSync(join(cwd, DRAFT), "utf8");
    expect((await stress(cwd, "b.py", "--ref", "b-ref.py")).draft).toBe("verdict-out/stress/input-2.ts");
    expect(readFileSync(join(cwd, DRAFT), "utf8")).toBe(drafted);

    writeFileSync(join(cwd, DRAFT), drafted.replace(/.*\n/, ""));
    expect(await first()).toMatchObject({ draft: DRAFT, counterexample: { validated: true } });
    writeFileSync(join(cwd, DRAFT), drafted.replace(/\/\/.*/g, ""));
    expect((await first()).warnings).toContainEqual(expect.stringMatching(/input\.ts: is not used/));
  });

  test("what init drafts keeps the promise, and validates nothing in stress or grade", async () => {
    const cwd = folderWith(FILES);
    await verdict(["init", "lab", "--ref", "ref.py", "--examples", "test/1.in", "test/2.in"], { cwd });
    expect((await stress(cwd, "lab", "last.py")).counterexample.validated).toBe(false);
    const graded = await verdict(["grade", "lab", "last.py", "right.py", "--json", "--allow-unisolated"], {
      cwd,
    });
    expect(JSON.parse(graded.stdout).submissions).toMatchObject([
      { id: "last", counterexample: { validated: false } },
      { id: "right", score: 100 },
    ]);
  });

  test("a problem's folder that has only samples gets a draft too", async () => {
    const cwd = folderWith({
      ...FILES,
      "a/problem.yaml": "name: a\n",
      "a/data/sample/1.in": FILES["test/2.in"],
      "a/data/sample/1.ans": "2\n",
    });
    expect(await stress(cwd, "a", "last.py", "--ref", "ref.py")).toMatchObject({
      draft: DRAFT,
      counterexample: { validated: false },
    });
  });

  test("init takes an empty answer, unless all are empty", async () => {
    const cwd = folderWith({
      "1.txt": "tea\n",
      "2.txt": "aa\n",
      "ref.py": 'print(input().replace("a", ""))',
    });
    const init = (...examples: string[]) =>
      verdict(["init", "lab", "--ref", "ref.py", "--examples", ...examples], { cwd });
    expect((await init("2.txt")).stderr).toMatch(/prints no answer/);
    expect((await init("1.txt", "2.txt")).exitCode).toBe(0);
  });

  test("samples that share no layout are named", async () => {
    const cwd = folderWith({ ...FILES, "test/2.in": "7 7 7\n1\n22 3\n4 4 4 4 4\n9\n" });
    const { exitCode, stderr } = await verdict(["stress", "last.py", "--ref", "ref.py"], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/test\/1, test\/2: no layout/)]);
  });
});
