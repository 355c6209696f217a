import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const generator = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { long long seed = atoll(argv[2]); ${body} }`;
const GENERATOR = generator('printf("%lld\\n", seed % atoi(argv[1]) + 1);');

async function stress(files: Record<string, string>, ...args: string[]) {
  const cwd = folderWith({ "my gen.c": GENERATOR, ...files });
  const words = [
    "stress",
    "a.py",
    "--gen",
    "my gen.c 5 {seed}",
    "--seed",
    "1",
    "--runs",
    "6",
    "--json",
    ...args,
  ];
  const { stdout, stderr, exitCode } = await verdict(words, { cwd });
  return { exitCode, stderr, ...(stdout && JSON.parse(stdout)) };
}

test("with no reference, any output passes, and a note says so", async () => {
  const warnings = [expect.stringContaining("only crashes and timeouts")];
  expect(await stress({ "a.py": "print(input())" })).toMatchObject({ exitCode: 0, runs: 6, warnings });
});

test("an exception in a thread is a failure, with its line", async () => {
  const source =
    "import threading\ndef main():\n  print(1 // (int(input()) - 3))\nthreading.Thread(target=main).start()";
  expect(await stress({ "a.py": source })).toMatchObject({
    counterexample: { verdict: "RTE", input: "3\n", reason: expect.stringContaining("ZeroDivisionError") },
    diagnosis: { location: { file: "a.py", line: 3 } },
  });
});

test("a checker needs no reference", async () => {
  const checker =
    "import sys\nsys.exit(42 if int(open(sys.argv[1]).read()) == sum(map(int, input().split())) else 43)";
  const files = { "a.py": "n = int(input())\nprint(n // 2, n // 2 + (n in (1, 3)))", "check.py": checker };
  expect((await stress(files, "--checker", "check.py")).counterexample).toMatchObject({
    verdict: "WA",
    input: "5\n",
  });
});

test("an interactive failure comes with its dialogue, in stress and in test", async () => {
  const files = {
    "judge.py":
      "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if input() == str(n) else 43)",
    "a.py": "print(min(4, int(input())))",
    "a_1.in": "9\n",
  };
  expect(await stress(files, "--interactor", "judge.py")).toMatchObject({
    exitCode: 1,
    dialogue: "<5\n>4\n",
  });
  const alwaysWrong = { ...files, "a.py": "print(-int(input()))" };
  expect((await stress(alwaysWrong, "--interactor", "judge.py", "--slowest")).exitCode).toBe(1);
  const { stdout } = await verdict(["test", "a.py", "--interactor", "judge.py"], { cwd: folderWith(files) });
  expect(stdout).toMatch(/judge: 9\n +you: +4/);
});

test("the solution runs alone on inputs that are too much for the reference", async () => {
  const files = {
    "my gen.c": generator('puts(&"xxx"[2 - seed % 3]);'),
    "brute.py": "s = input()\nif len(s) > 1: big = b'1' * (400 << 20)\nprint(s)",
    "a.py": "s = input()\nassert len(s) < 3\nprint(s)",
  };
  expect(await stress(files, "--ref", "brute.py", "--memory-limit", "64")).toMatchObject({
    counterexample: { verdict: "RTE", input: "xxx\n", expected: "" },
  });
});
