import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { folderWith, verdict } from "../harness.js";
import { maximum, spec } from "./arrays.js";

const GROUPS = `
  full: { weight: 50, tests: 4, requires: [easy, low] }
  easy: { weight: 30, tests: 6, max: { n: 10 } }
  low: { weight: 20, tests: 5, max: { a: -5 } }`;
const generator = "import sys\nn = int(sys.argv[2])\nprint(n)\nprint(*[int(sys.argv[1]) % 100] * n)";

function problem(groups = GROUPS, files: Record<string, string> = {}) {
  const cwd = folderWith({
    "p/verdict.yaml": `ref: ref.c\ntime-limit: 1\ngroups:${groups}\n`,
    "p/input.ts": spec(),
    "p/ref.c": maximum(),
    "p/statement/problem.en.md": "Print the largest.\n",
    "p/gen.py": generator,
    "class/right.c": maximum(),
    "class/short.c": maximum("if (n > 10) best++;"),
    "class/zero.c": maximum("if (n > 10 && best < -4) best = 0;"),
    ...files,
  });
  const run = async (...args: string[]) => {
    const { stdout, stderr, exitCode } = await verdict([...args, "--json"], { cwd });
    return { exitCode, stderr, ...(stdout && JSON.parse(stdout)) };
  };
  return { cwd, run };
}

const numbers = (text: string) => text.trim().split(/\s+/).map(Number);
const scores = ({ submissions }) => Object.fromEntries(submissions.map(({ id, score }) => [id, score]));

test("subtasks keep to their bounds, score with requires, and score the same as a package", async () => {
  const { cwd, run } = problem();
  const report = await run("grade", "p", "class", "--out", "run");
  const inputs = (group: string) =>
    report.tests
      .filter((each) => each.group === group)
      .map(({ input }) => numbers(readFileSync(join(cwd, "run", input), "utf8")));
  expect([...new Set(report.tests.map(({ group }) => group))]).toEqual(["easy", "low", "full"]);
  expect(inputs("easy")).toHaveLength(6);
  expect(Math.max(...inputs("easy").map(([n]) => n))).toBe(10);
  expect(Math.max(...inputs("low").flatMap((input) => input.slice(1)))).toBe(-5);
  expect(Math.max(...inputs("full").map(([n]) => n))).toBe(1000);
  expect(scores(report)).toEqual({ right: 100, short: 30, zero: 30 });
  // Without the bounds of the subtask that it fails first, it would shrink to zeros.
  const short = report.submissions.find(({ id }) => id === "short");
  expect(numbers(short.counterexample.input)).toEqual([11, ...Array(11).fill(-5)]);

  expect((await run("export", "p", "--to", "kattis", "--out", "pkg")).exitCode).toBe(0);
  const config = (name: string) =>
    parse(readFileSync(join(cwd, `pkg/data/secret/${name}/test_group.yaml`), "utf8"));
  expect(config("3-full")).toMatchObject({ max_score: 50, require_pass: ["secret/1-easy", "secret/2-low"] });
  const validate = (args: string[], input: string) =>
    spawnSync(join(cwd, "pkg/input_validators/input_spec/run"), args, { input }).status;
  const { input_spec: args } = config("2-low").input_validator_args;
  expect([validate(args, "1\n-5\n"), validate(args, "1\n-4\n"), validate([], "1\n-4\n")]).toEqual([
    42, 43, 42,
  ]);
  expect(scores(await run("grade", "pkg", "class", "--no-explain"))).toEqual(scores(report));
});

test("stress keeps to one subtask", async () => {
  const { run } = problem();
  const stress = (group: string) => run("stress", "p", "class/short.c", "--group", group, "--runs", "60");
  expect((await stress("easy")).exitCode).toBe(0);
  expect(numbers((await stress("low")).counterexample.input)).toEqual([11, ...Array(11).fill(-5)]);
});

test("the usual groups stay for the points that subtasks leave", async () => {
  const { tests } = await problem(" { easy: { weight: 30, tests: 1, max: { n: 2 } } }").run("generate", "p");
  expect([...new Set(tests.map(({ group }) => group))]).toEqual([
    "easy",
    "small",
    "edge",
    "medium",
    "largest",
  ]);
});

test("a group with only a generator has only its inputs, also as counterexamples", async () => {
  const groups = `
  easy: { weight: 30, tests: 1, max: { n: 1 } }
  equal: { weight: 20, tests: 2, gen: "gen.py {seed} 20" }
  both: { weight: 50, tests: 1, max: {}, gen: "gen.py {seed} 20" }`;
  const { run } = problem(groups);
  const { tests, submissions } = await run("grade", "p", "class/short.c", "--out", "run");
  expect(tests.map(({ group }) => group).sort()).toEqual(["both", "both", "easy", "equal", "equal"]);
  const alone = problem(groups.replace(/both.*/, "").replace("20,", "70,"));
  const graded = await alone.run("grade", "p", "class/short.c", "--out", "run");
  const stressed = await alone.run("stress", "p", "class/short.c", "--group", "equal");
  for (const { counterexample } of [graded.submissions[0], stressed])
    expect(counterexample.input).toMatch(/^20\n(\d+)( \1){19}\n$/);
  expect(submissions[0].score).toBe(30);
});

test("one generator feeds two groups", async () => {
  const groups = `
  few: { tests: 2, gen: ["gen.py {seed} 2", "gen.py {seed} 3"] }
  many: { tests: 2, gen: "gen.py {seed} 50", requires: few }`;
  const { cwd, run } = problem(groups);
  const { tests, out } = await run("generate", "p");
  const sizes = tests
    .filter(({ group }) => ["few", "many"].includes(group))
    .map(({ name, input }) => `${name} ${numbers(readFileSync(join(cwd, out, input), "utf8"))[0]}`);
  expect(sizes).toEqual(["few/01 2", "few/02 2", "few/03 3", "few/04 3", "many/01 50", "many/02 50"]);
});

test.each([
  ["{ easy: { max: { N: 10 } } }", /called "N".*did you mean "?n/i],
  ["{ easy: { max: { n: 0 } } }", /group easy: no random input/],
  ["{ easy: { max: { n: 1 }, requires: [eas] } }", /requires names "eas"/],
  ["{ a: { max: {}, tests: 1, requires: b }, b: { tests: 1, requires: a } }", /a requires b requires a/],
  ['{ easy: { max: { n: 10 }, gen: "gen.py {seed} 11" } }', /group easy: .*n is 11/],
  ["{ tests: { max: { n: 1 } } }", /group tests: rejects test .*n is 2/],
])("%s is refused", async (groups, message) => {
  const stored = { "p/tests/1.in": "2\n1 2\n", "p/tests/1.ans": "2\n" };
  const { exitCode, stderr } = await problem(` ${groups}`, stored).run("generate", "p");
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});
