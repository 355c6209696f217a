// What we are given is honoured or refused, and never bent.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const RIGHT = "print(2 * int(input()))\n";
const WRONG_FROM_TEN = "print(2 * (int(input()) % 10))\n";
const SAMPLE = {
  "p/problem.yaml": "limits: { time_limit: 2 }\n",
  "p/data/sample/1.in": "1\n",
  "p/data/sample/1.ans": "2\n",
};
const SECRET = { "p/data/secret/1.in": "12\n", "p/data/secret/1.ans": "24\n" };

function workIn(files) {
  const cwd = folderWith({ "right.py": RIGHT, "slip.py": WRONG_FROM_TEN, ...files });
  const run = async (line) => {
    const { stdout, stderr, exitCode } = await verdict([...line.split(" "), "--json"], { cwd });
    return { exitCode, stderr, ...JSON.parse(stdout || "{}") };
  };
  return { run, at: (file) => join(cwd, file) };
}

test.each([
  [{ "p/output_validators/v/check.py": "exit(42)" }, "is not used", "--compare tokens"],
  [{ "p/data/secret/testdata.yaml": "accept_score: 5" }, "scores are ignored", "--scoring tests"],
  [{ "p/data/testdata.yaml": "grader_flags: ignore_sample" }, "grader_flags are ignored", null],
  [{ "p/problem.yaml": "validator_flag: float_tolerance 0.1" }, 'did you mean "validator_flags"', null],
  [{ "p/problem.yaml": "languages: [c]" }, "is not enforced", null],
  [{ "p/data/secret/2.in": "5\n" }, "has no answer", "--ref right.py"],
])("no class is graded while %j is passed over", async (files, message, decision) => {
  const { run, at } = workIn({ ...SAMPLE, ...SECRET, ...files });
  expect(await run("grade p right.py")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(at("verdict-out"))).toBe(false);
  if (decision) expect((await run(`grade p right.py ${decision}`)).submissions[0].score).toBe(100);
});

test("generate stores in a subtask's folder only that spec's tests, however often it runs", async () => {
  const spec = (most) => `export default (input) => { input.int("n", 1, ${most}); };`;
  const files = {
    "easy.ts": spec(3),
    "p/big.py": "print(99)",
    "p/verdict.yaml": "gen: [big.py]\ngroups: { big: { tests: 1 } }",
  };
  const { run, at } = workIn({ ...SAMPLE, ...SECRET, ...files });
  for (const _ of [1, 2]) {
    await run("generate p --ref right.py --input easy.ts --out p/data/secret/easy");
    const inputs = readdirSync(at("p/data/secret/easy")).filter((name) => name.endsWith(".in"));
    expect(
      inputs.map((name) => Number(readFileSync(at(`p/data/secret/easy/${name}`), "utf8"))).sort(),
    ).toEqual([1, 2, 3]);
  }
  const stored = await workIn({ ...SAMPLE, ...SECRET }).run("generate p --out p/data/secret/again");
  expect(stored).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("no new ones") });
});

describe("stress", () => {
  test("saves a test only where failing it costs points", async () => {
    const settings = (more) =>
      `gen: [one.c]\nref: ../right.py\ngroups: { one: { weight: 100, tests: 1 }${more} }`;
    const { run, at } = workIn({
      ...SAMPLE,
      "p/one.c": '#include <stdio.h>\nint main(void) { puts("3"); }',
      "p/verdict.yaml": settings(""),
      "found.in": "12\n",
    });
    const save = "stress p slip.py --from found.in --runs 1 --save";
    expect(await run(save)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("worth no points"),
    });
    expect(existsSync(at("p/data/secret"))).toBe(false);
    writeFileSync(at("p/verdict.yaml"), settings(", secret: { weight: 100 }"));
    expect((await run(save)).exitCode).toBe(1);
    expect((await run("grade p slip.py --no-explain")).submissions[0].score).toBe(50);
  });

  test("saves no test into a group of tests.yaml, whose points stay its own", async () => {
    const { run, at } = workIn({
      "p/tests.yaml": "- { name: small, points: 2, tests: [{ stdin: 1, stdout: 2 }] }",
      "p/one.c": '#include <stdio.h>\nint main(void) { puts("3"); }',
      "p/verdict.yaml": "gen: [one.c]\nref: ../right.py\ngroups: { one: { weight: 1, tests: 1 } }",
      "found.in": "12\n",
    });
    const save = "stress p slip.py --from found.in --runs 1 --save";
    expect(await run(save)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("groups: { tests:"),
    });
    writeFileSync(
      at("p/verdict.yaml"),
      "gen: [one.c]\nref: ../right.py\ngroups: { one: { weight: 1, tests: 1 }, tests: { weight: 1 } }",
    );
    expect((await run(save)).exitCode).toBe(1);
    const [{ groups }] = (await run("grade p slip.py --no-explain")).submissions;
    expect(groups).toContainEqual(expect.objectContaining({ name: "small", earned: 50, max: 50 }));
  });

  const FROM = "--from five.in";
  test.each([
    [
      `p right.py --ref slip.py ${FROM}`,
      2,
      "slip.py: the reference disagrees with the stored answer of test secret/1",
    ],
    [
      `right.py --ref slip.py ${FROM}`,
      0,
      "slip.py: the reference disagrees with the stored answer of test right_1",
    ],
    [`p right.py --ref small.py ${FROM}`, 0, "small.py: the reference fails on test secret/1"],
  ])("%s tries its reference on the stored tests first", async (line, exitCode, message) => {
    const { run } = workIn({
      ...{ ...SAMPLE, ...SECRET, "five.in": "5\n", "right_1.in": "12\n", "right_1.ans": "24\n" },
      "small.py": "print([0, 2, 4, 6, 8, 10][int(input())])",
    });
    expect(await run(`stress ${line}`)).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
  });

  test("takes a reference that is too slow for a stored test", async () => {
    const { run } = workIn({
      ...SAMPLE,
      ...SECRET,
      "five.in": "5\n",
      "brute.py": "n = int(input())\nwhile n > 9: pass\nprint(2 * n)",
    });
    expect(await run(`stress p right.py --ref brute.py --time-limit 0.3 ${FROM}`)).toMatchObject({
      exitCode: 0,
      warnings: [],
    });
  });
});
