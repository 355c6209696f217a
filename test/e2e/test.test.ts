import { existsSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { CLI, folderWith, verdict } from "../harness.js";

const DOUBLE = "print(2 * int(input()))\n";
const SAMPLE = { "a_1.in": "4\n", "a_1.ans": "8\n" };
const run = (files: Record<string, string>, ...args: string[]) => verdict(args, { cwd: folderWith(files) });

test.each([
  ["a warning", ["verify", "p.tar"], { "p/1.in": "4\r\n", "p/1.ans": "8\n" }, / p\.tar\/p\/1\.in: has CRLF/],
  [
    "a note",
    ["test", "p.tar", "a.py"],
    { "p/1.in": "4\r\n", "p/1.ans": "8\n" },
    / p\.tar\/p\/1\.in: has CRLF/,
  ],
  [
    "an error",
    ["test", "p.tar", "a.py"],
    { "p/verdict.yaml": "sed: 1" },
    / p\.tar\/p\/verdict\.yaml: unknown/,
  ],
])("%s about a file in an archive names it by the archive", async (_, args, files, message) => {
  const cwd = folderWith({ ...files, "a.py": DOUBLE });
  await execa("tar", ["cf", "p.tar", "p"], { cwd });
  const { stdout, stderr } = await verdict(args, { cwd });
  expect(stdout + stderr).toMatch(message);
});

test("shows every test's time and difference, and writes no run folder", async () => {
  const cwd = folderWith({
    "a.py": "print(int(input()) ** 2)\n",
    ...{ "test/sample-1.in": "3\r\n", "test/sample-1.out": "6\r\n", "test/sample-2.in": "2\n" },
    ...{
      "test/sample-2.out": "4",
      "test/sample-3.in": "5\n",
      "test/sample-3.out": "10\n",
      "test/mine.in": "7\n",
    },
  });
  const { stdout, exitCode } = await verdict(["test", "a.py"], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/WA +test\/sample-1 +\d\.\d+ s.*\n.*expected 6, got 9/);
  expect(stdout).toMatch(/AC +test\/sample-2[\s\S]*expected 10, got 25/);
  expect(stdout).toMatch(/ran test\/mine[\s\S]*49/);
  expect(stdout).toContain("1 of 3 tests passed, 1 test ran with no answer");
  const report = JSON.parse((await verdict(["test", "a.py", "--json"], { cwd })).stdout);
  expect(report.submissions[0]).toMatchObject({ verdict: "WA", failure: { test: "test/sample-1" } });
  expect(isAbsolute(report.tests[0].input) && existsSync(report.tests[0].input)).toBe(true);
  expect(existsSync(join(cwd, "verdict-out"))).toBe(false);
});

test("reads cph's tests and limits, also after the folder has moved", async () => {
  const saved = (output: string) => JSON.stringify({ timeLimit: 1500, tests: [{ input: "4", output }] });
  const hash = "0".repeat(32);
  const files = {
    "a.py": DOUBLE,
    [`.cph/.a.py_${hash}.prob`]: saved("8"),
    [`.cph/.b.py_${hash}.prob`]: saved("9"),
  };
  const report = JSON.parse((await run(files, "test", "a.py", "--json")).stdout);
  expect(report).toMatchObject({
    problem: { timeLimitMs: 1500 },
    submissions: [{ results: [{ verdict: "AC" }] }],
  });
});

const READ = 'int n; if (scanf("%d", &n) != 1) return 1;';

test.each<[string, Record<string, string>, string[]]>([
  [
    "headers up the tree and in a library, and local flags",
    {
      "round/a.cpp": `#include <cstdio>\n#if __has_include(<acl/all>)\n#include <acl/all>\n#endif\n#include "../lib/one.cpp"\n#ifdef LOCAL\n#include "debug.h"\n#endif\nint main() { ${READ} printf("%d", times(n) * one()); }`,
      "lib/one.cpp": "int one() { return 1; }",
      "vendor/acl/all": '#include "acl/times.hpp"',
      "vendor/acl/times.hpp": "inline int times(int n) { return FACTOR * n; }",
      "verdict.yaml": "languages: { cpp: { flags: [-DFACTOR=2] } }",
      ...{ "round/a_1.in": "4\n", "round/a_1.ans": "8\n" },
    },
    ["--include", "vendor", "round/a.cpp"],
  ],
  [
    "a Python package and a module in a library",
    {
      "a.py": "import sys, mine.ops as ops\nprint(ops.twice(int(input())))",
      "mine/ops.py": "from . import (\n  base,\n)\ndef twice(n): return base.TWO * n",
      "mine/base.py": "from far import TWO",
      "lib/far.py": "TWO = 2",
      "verdict.yaml": "include: lib",
    },
    ["a.py"],
  ],
  [
    "freopen on a computed name",
    {
      "a.c": `#include <stdio.h>\n#define IO(x) freopen(#x ".in", "r", stdin), \\\n freopen(#x ".out", "w", stdout)\nint main() { IO(cows); ${READ} printf("%d", 2 * n); }`,
    },
    ["a.c"],
  ],
  [
    "files opened by name",
    { "a.py": "print(2 * int(open('cows.in').read()), file=open('cows.out', 'w'))" },
    ["a.py"],
  ],
  [
    "files whose names are put together",
    { "a.py": "T = 'cows'\nprint(2 * int(open(T + '.inp').read()), file=open(f'{T}.out', 'w'))" },
    ["a.py"],
  ],
  [
    "a log beside the named output",
    {
      "a.py":
        "print(1, file=open('log.out', 'w'))\nprint(2 * int(open('c.in').read()), file=open('c.out', 'w'))",
    },
    ["a.py"],
  ],
  ["a log beside standard output", { "a.py": `print(1, file=open('log.out', 'w'))\n${DOUBLE}` }, ["a.py"]],
])("a solution works as in its author's shell: %s", async (_, files, args) => {
  const { stdout, exitCode } = await run({ ...SAMPLE, ...files }, "test", ...args);
  expect([stdout, exitCode]).toEqual([expect.stringContaining("1 of 1 test passed"), 0]);
});

test.each([
  ["a.c", "#include <stdio.h>\nint dp[9];", /a\.c, line 4: index -1 out of bounds/],
  ["a.cpp", "#include <cstdio>\n#include <vector>\nstd::vector<int> dp(9);", /a\.cpp, line 5: .*index -1/],
])("--debug names the line of a silent dp[-1] in %s", async (name, top, expected) => {
  const source = `${top}\nint main() { ${READ}\n printf("%d", 2 * n + 0 * dp[n - 5]); }`.replace(
    "0 * dp[n - 5]",
    "(dp[n - 5] == 12345)",
  );
  const files = { ...SAMPLE, [name]: source };
  expect((await run(files, "test", name)).exitCode).toBe(0);
  expect((await run(files, "test", name, "--debug")).stdout).toMatch(expected);
});

test("a sanitizer's report is shown although the output is right, and stress fails on it", async () => {
  const cwd = folderWith({
    ...SAMPLE,
    "a.c": `#include <stdio.h>\nint main() { ${READ}\n volatile int big = 2147483647 + n; printf("%d", 2 * n); }`,
    "verdict.yaml": "languages: { c: { flags: ['-fsanitize=address,undefined'] } }",
  });
  const tested = await verdict(["test", "a.c"], { cwd });
  expect([tested.exitCode, tested.stdout]).toEqual([
    0,
    expect.stringMatching(/line 3: signed integer overflow/),
  ]);
  const stressed = await verdict(["stress", "a.c", "--from", "a_1.in", "--runs", "3"], { cwd });
  expect([stressed.exitCode, stressed.stdout]).toEqual([
    1,
    expect.stringContaining("signed integer overflow"),
  ]);
});

test.each([
  [{ "a.py": DOUBLE }, [], 2, /no samples beside it; save one as a_1\.in/],
  [{ "a.py": "print(", ...SAMPLE }, [], 1, /SyntaxError/],
  [{ "a.py": DOUBLE, [`.cph/a.py_${"0".repeat(32)}.prob`]: "{" }, [], 2, /cannot be read as cph's tests/],
  [{ "a.py": DOUBLE, ...SAMPLE }, ["--include", "gone"], 2, /gone: no such folder/],
])("says what is wrong: %#", async (files, args, code, message) => {
  const { stdout, stderr, exitCode } = await run(files, "test", "a.py", ...args);
  expect([stdout + stderr, exitCode]).toEqual([expect.stringMatching(message), code]);
});

test("--watch runs again when a header is saved", async () => {
  const cwd = folderWith({
    ...SAMPLE,
    "a.c": `#include <stdio.h>\n#include "lib/k.h"\nint main() { ${READ} printf("%d", K * n); }`,
    "lib/k.h": "#define K 3",
  });
  const watching = execa(process.execPath, [CLI, "test", "a.c", "--watch"], { cwd, reject: false });
  let printed = "";
  watching.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  try {
    await vi.waitFor(() => expect(printed).toMatch(/got 12[\s\S]*Watching/), { timeout: 60_000 });
    writeFileSync(join(cwd, "lib/k.h"), "#define K 2");
    await vi.waitFor(() => expect(printed).toContain("1 of 1 test passed"), { timeout: 60_000 });
    writeFileSync(join(cwd, "a_9.ans"), "14\n");
    writeFileSync(join(cwd, "a_9.in"), "7\n");
    await vi.waitFor(() => expect(printed).toContain("2 of 2 tests passed"), { timeout: 60_000 });
  } finally {
    watching.kill();
    await watching;
  }
});
