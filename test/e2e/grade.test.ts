import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";
import { newCache } from "../support/new-cache.js";
import { GENERATED, SPEC, STORED, summing } from "./sum-problem.js";

const RIGHT = { "class/loop.c": summing() };
const ABSOLUTE = summing('printf("%d\\n", abs(sum));');

async function grade(cwd, ...flags) {
  const run = await verdict(["grade", "sum", "class", "--json", "--no-explain", ...flags], { cwd });
  expect(run.stdout, run.stderr).not.toBe("");
  const report = JSON.parse(run.stdout);
  return { ...run, report, rows: Object.fromEntries(report.submissions.map((row) => [row.id, row])) };
}

test("every way of ending gets its verdict and a reason", async () => {
  const cwd = folderWith({
    ...STORED,
    ...RIGHT,
    "class/absolute.c": ABSOLUTE,
    "class/spin.c": summing("while (clock() < 20 * CLOCKS_PER_SEC);"),
    "class/sleep.c": summing("sleep(100);"),
    "class/hoard.c": summing(
      "volatile char *p = malloc(1 << 28); for (int i = 0; i < 1 << 28; i += 4096) p[i] = 1;",
    ),
    "class/flood.c": summing('for (int i = 0; i < 1 << 24; i++) puts("flood");'),
    "class/null.c": summing("*(volatile int *)0 = 1;"),
    "class/quit.c": summing('fputs("first\\ngave up\\n", stderr); return 7;'),
    "class/typo.c": summing("return summ;"),
    "class/noise.c": "#include <stdio.h>\nint main(void) { for (int i = 0; i < 256; i++) putchar(i); }",
    "class/empty.c": "",
    "class/binary.c": Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0, 0, 1]),
    "class/essay.docx": "PK",
  });
  const { rows, report, exitCode } = await grade(cwd, "--time-limit", "0.5");
  expect(exitCode).toBe(0);
  expect(Object.fromEntries(report.submissions.map((row) => [row.id, [row.verdict, row.score]]))).toEqual({
    loop: ["AC", 100],
    absolute: ["WA", 0],
    spin: ["TLE", 0],
    sleep: ["TLE", 0],
    hoard: ["MLE", 0],
    flood: ["OLE", 0],
    null: ["RTE", 0],
    quit: ["RTE", 0],
    typo: ["CE", 0],
    noise: ["WA", 0],
    empty: [null, null],
    binary: [null, null],
    essay: [null, null],
  });
  expect(rows.absolute.message).toMatch(/secret\/1.*line 1.*-5.*5/i);
  expect(rows.sleep.message).toMatch(/asleep or waiting/);
  expect(rows.null.message).toMatch(/segmentation fault/);
  expect(rows.quit.message).toMatch(/exited with code 7: gave up$/);
  expect(rows.typo.message).toMatch(/summ/);
  const out = join(cwd, "verdict-out/sum");
  expect(JSON.parse(readFileSync(join(out, "report.json"), "utf8"))).toEqual(report);
  expect(readFileSync(join(out, report.tests[1].answer), "utf8")).toBe("-5\n");
});

test.each([
  ["all-or-nothing", ["AC", "WA"], 0],
  ["tests", ["AC", "WA", "AC"], 50],
])("scoring %s gives the results of a serial run at any --jobs", async (scoring, verdicts, percent) => {
  for (const jobs of ["1", "8"]) {
    const cwd = folderWith({
      ...STORED,
      "class/absolute.c": `${ABSOLUTE} // ${scoring} ${jobs} ${Math.random()}`,
    });
    const { absolute } = (await grade(cwd, "--scoring", scoring, "--jobs", jobs)).rows;
    expect(absolute.results.map((result) => result.verdict)).toEqual(verdicts);
    expect((100 * absolute.earned) / absolute.maxScore).toBe(percent);
  }
});

test("a regrade runs only what changed", async () => {
  const cwd = folderWith({ ...STORED, ...RIGHT, "class/absolute.c": ABSOLUTE });
  const before = await grade(cwd);
  writeFileSync(join(cwd, "class/absolute.c"), summing('printf("%d \\n", sum);'));
  writeFileSync(join(cwd, "sum/data/secret/3.in"), "1\n0\n");
  writeFileSync(join(cwd, "sum/data/secret/3.ans"), "0\n");
  const after = await grade(cwd);
  // Measured times never repeat to the microsecond.
  expect(after.rows.loop.results.slice(0, 3)).toEqual(before.rows.loop.results);
  expect(after.rows.loop.results).toHaveLength(4);
  expect(after.report.changes).toMatchObject([
    { id: "absolute", before: 0, after: 100, reason: expect.stringMatching(/^the hand-in changed/) },
  ]);
});

test("a cached pass does not survive a time limit that it would miss", async () => {
  const slow = summing('while (n == 3 && clock() < CLOCKS_PER_SEC / 5); printf("%d\\n", sum);');
  const cwd = folderWith({ ...STORED, "class/slow.c": slow });
  expect((await grade(cwd)).rows.slow.verdict).toBe("AC");
  expect((await grade(cwd, "--time-limit", "0.05")).rows.slow.verdict).toBe("TLE");
  expect((await grade(cwd)).rows.slow.verdict).toBe("AC");
});

test("a run close to the limit is marked borderline, on either side of it", async () => {
  const burning = (ms) => summing(`while (clock() < CLOCKS_PER_SEC / 1000 * ${ms}); printf("%d\\n", sum);`);
  const cwd = folderWith({
    "sum/1.in": "1\n1\n",
    "sum/1.out": "1\n",
    "class/under.c": burning(455),
    "class/over.c": burning(530),
    "class/clear.c": burning(10),
  });
  const { rows } = await grade(cwd, "--time-limit", "0.5");
  expect(rows.under.results).toMatchObject([{ verdict: "AC", borderline: true }]);
  expect(rows.over.results).toMatchObject([{ verdict: "TLE", borderline: true }]);
  expect(rows.clear.results).toMatchObject([{ verdict: "AC", borderline: false }]);
});

test("a missing compiler is a JE with no score, exits with 3, and is not remembered", async () => {
  const cwd = folderWith({
    ...STORED,
    ...RIGHT,
    "sum/verdict.yaml": "languages:\n  c: { command: no-such-cc }\n",
  });
  const { rows, exitCode } = await grade(cwd);
  expect(rows.loop).toMatchObject({ verdict: "JE", earned: null, score: null });
  expect(rows.loop.message).toMatch(/no-such-cc/);
  expect(exitCode).toBe(3);
  writeFileSync(join(cwd, "sum/verdict.yaml"), "");
  expect((await grade(cwd)).rows.loop.verdict).toBe("AC");
});

test("a time limit that is not stated is inferred, shown and kept", async () => {
  const slow = summing('while (n == 3 && clock() < CLOCKS_PER_SEC / 4); printf("%d\\n", sum);');
  const cwd = folderWith({
    ...STORED,
    ...RIGHT,
    "sum/problem.yaml": "name: Sum\n",
    "sum/submissions/accepted/slow.c": slow,
  });
  const first = await grade(cwd);
  // A legacy package gets five times its slowest accepted run, rounded to whole seconds.
  expect([1000, 2000]).toContain(first.report.problem.timeLimitMs);
  expect(first.stderr).toMatch(/No time limit is stated/);
  expect((await grade(cwd)).report.warnings).toEqual(first.report.warnings);
});

test("a reference is called slow only against its own language's limit", async () => {
  const cwd = folderWith({
    ...STORED,
    ...RIGHT,
    "sum/data/secret/3.in": "1\n1\n",
    "sum/verdict.yaml": "languages:\n  c: { time-factor: 10 }\n",
    "sum/submissions/accepted/slow.c": summing(
      'while (sum == 1 && clock() < CLOCKS_PER_SEC / 5); printf("%d", sum);',
    ),
  });
  expect((await grade(cwd, "--time-limit", "0.1")).stderr).not.toMatch(/itself takes/);
  expect((await grade(cwd, "--time-limit", "0.01")).stderr).toMatch(/itself takes .* limit of 0\.1 s/);
});

test("generator programs add a group, and the spec validates what they print", async () => {
  const generator = (n) =>
    `#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { printf("${n}\\n%d\\n", atoi(v[1]) % 100); }`;
  const cwd = folderWith({
    ...GENERATED,
    ...RIGHT,
    "sum/verdict.yaml": "gen: [single.c]\ngroups:\n  single: { tests: 3 }\n",
    "sum/single.c": generator(1),
  });
  const { report, rows } = await grade(cwd);
  expect(report.tests.filter(({ group }) => group === "single")).toHaveLength(3);
  expect(rows.loop.verdict).toBe("AC");
  writeFileSync(join(cwd, "sum/single.c"), generator(51));
  const { exitCode, stderr } = await verdict(["grade", "sum", "class"], { cwd });
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/single\.c: given the seed \d+.*invalid.*50/),
  ]);
});

test("generated tests and hacks keep a tolerance that the package states for its secret tests", async () => {
  const cwd = folderWith({
    ...GENERATED,
    // So few inputs are valid that the hacks soon repeat.
    "sum/input.ts": SPEC.replace("1, 50", "1, 3").replace("-100, 100", "1, 2"),
    "sum/data/secret/1.in": "1\n2\n",
    "sum/data/secret/1.ans": "2\n",
    "sum/data/secret/2.in": "3\n2 2 2\n",
    "sum/data/secret/2.ans": "6\n",
    "sum/data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "1e-3"]\n',
    "class/nearly.c": summing('printf(n == 2 && sum == 3 ? "3" : "%f", sum + 1e-5);'),
  });
  const { rows, report } = await grade(cwd, "--hack");
  expect(rows.nearly.verdict).toBe("AC");
  expect(new Set(report.tests.map(({ origin }) => origin))).toEqual(
    new Set(["sample", "stored", "generated"]),
  );
});

test("a language that the course does not allow gets no verdict and no score", async () => {
  const cwd = folderWith({ ...STORED, ...RIGHT, "course.yaml": "allowed-languages: [python, cpp]\n" });
  expect((await grade(cwd, "--course", "course.yaml")).rows.loop).toMatchObject({
    verdict: null,
    score: null,
    message: "It is written in C, and this course allows only Python, C++",
  });
});

test("without isolation, grade refuses unless it is allowed", async () => {
  const options = { cwd: folderWith({ ...STORED, ...RIGHT }), env: { VERDICT_SANDBOX: "limits" } };
  const refused = await verdict(["grade", "sum", "class"], options);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("--allow-unisolated")]);
  const allowed = await verdict(["grade", "sum", "class", "--json", "--allow-unisolated"], options);
  expect(JSON.parse(allowed.stdout)).toMatchObject({ isolation: "limits", submissions: [{ verdict: "AC" }] });
});

test("a build that read an answer without isolation is not reused under it", async () => {
  const cwd = folderWith({ "sum/1.in": "1\n7\n", "sum/1.out": "7\n" });
  writeFileSync(join(cwd, "peek.c"), summing(`printf("%d\\n",\n#include "${cwd}/sum/1.out"\n);`));
  const judged = async (env) => {
    const args = ["grade", "sum", "peek.c", "--json", "--no-explain", "--allow-unisolated"];
    return JSON.parse((await verdict(args, { cwd, env })).stdout).submissions[0].verdict;
  };
  expect([await judged({ VERDICT_SANDBOX: "limits" }), await judged(undefined)]).toEqual(["AC", "CE"]);
});

describe("bad input stops with exit 2, one message and no run folder", () => {
  const reference = "sum/submissions/accepted/loop.c";
  test.each([
    ["a missing problem", {}, ["nowhere", "class"], /nowhere/],
    ["a missing class", {}, ["sum", "nobody"], /nobody/],
    ["an empty class", { "none/.keep": "" }, ["sum", "none"], /none/],
    ["a bad flag value", {}, ["sum", "class", "--time-limit", "2s"], /--time-limit is "2s"/],
    ["an unknown flag", {}, ["sum", "class", "--timelimit", "2"], /timelimit/],
    ["a malformed problem.yaml", { "sum/problem.yaml": "limits: [" }, null, /problem\.yaml/],
    ["a misspelt key", { "sum/verdict.yaml": "time-limt: 2" }, null, /verdict\.yaml.*time-limit/s],
    [
      "a spec that throws",
      { "sum/input.ts": "export default () => { throw new Error('oops') }" },
      null,
      /input\.ts.*oops/s,
    ],
    [
      "a spec that cannot be satisfied",
      { "sum/input.ts": SPEC.replace("input.endLine();", 'input.require(n > 50, "too few");') },
      null,
      /input\.ts.*too few/s,
    ],
    [
      "a reference that does not compile",
      { [reference]: "int main(void) { return x; }" },
      null,
      /loop\.c.*not compile/,
    ],
    [
      "a reference that crashes",
      { [reference]: summing('if (n > 9) abort(); printf("%d", sum);') },
      null,
      /loop\.c.*abort/,
    ],
    [
      "a reference against a stored answer",
      { "sum/data/secret/2.ans": "22\n" },
      null,
      /loop\.c.*disagrees.*secret\/2/,
    ],
  ])("%s", async (_, files, args, message) => {
    const cwd = folderWith({ ...GENERATED, ...RIGHT, ...files });
    const { exitCode, stdout, stderr } = await verdict(["grade", ...(args ?? ["sum", "class"]), "--json"], {
      cwd,
    });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect([exitCode, stdout, existsSync(join(cwd, "verdict-out"))]).toEqual([2, "", false]);
  });
});

describe("generate", () => {
  const written = (folder) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

  test("writes right answers, and the same bytes for the same seed from another cache", async () => {
    const cwd = folderWith(GENERATED);
    const { stdout } = await verdict(["generate", "sum", "--out", "a", "--json"], { cwd });
    await verdict(["generate", "sum", "--out", "b"], { cwd, env: { VERDICT_CACHE_DIR: await newCache() } });
    const files = written(join(cwd, "a"));
    expect(written(join(cwd, "b"))).toEqual(files);
    const { tests } = JSON.parse(stdout);
    expect([...new Set(tests.map(({ group }) => group))]).toEqual([
      "sample",
      "secret",
      "small",
      "edge",
      "medium",
      "largest",
    ]);
    for (const { input, answer } of tests) {
      const values = files[input].trim().split(/\s+/).slice(1).map(Number);
      expect(files[answer]).toBe(`${values.reduce((a, b) => a + b)}\n`);
    }
    await verdict(["generate", "sum", "--out", "b", "--seed", "2"], { cwd });
    expect(written(join(cwd, "b"))).not.toEqual(files);
  });

  test("never overwrites a file that it did not write", async () => {
    const cwd = folderWith({ ...GENERATED, "mine/sample-1.in": "precious" });
    const { exitCode } = await verdict(["generate", "sum", "--out", "mine"], { cwd });
    expect([exitCode, written(join(cwd, "mine"))]).toEqual([2, { "sample-1.in": "precious" }]);
  });
});
