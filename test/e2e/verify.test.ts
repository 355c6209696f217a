import { expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";

const program = (body: string) =>
  `#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) != 1) return 1; ${body}; return 0; }\n`;
const DOUBLE = program('printf("%d\\n", 2 * n)');
const SQUARE = program('printf("%d\\n", n * n)');
const WRONG_THEN_CRASH = program('if (n == 9) return 1; printf("%d\\n", n * n)');
const SPEC = 'export default (input) => { input.int("n", 1, 100); input.endLine(); };';
const CURRENT = "problem_format_version: 2025-09\n";

const SOUND = {
  "problem.yaml": "name: Double",
  ".timelimit": "5",
  "data/sample/1.in": "2\n",
  "data/sample/1.ans": "4\n",
  "data/secret/a/1.in": "3\n",
  "data/secret/a/1.ans": "6\n",
  "data/secret/b/1.in": "9\n",
  "data/secret/b/1.ans": "18\n",
  "input_validators/bounds.c": program("return n <= 100 ? 42 : 43"),
  "submissions/accepted/double.c": DOUBLE,
  "submissions/wrong_answer/square.c": SQUARE,
};

async function verify(files, ...flags) {
  const { stdout, stderr, exitCode } = await verdict(["verify", folderWith(files), "--json", ...flags]);
  const result = stdout ? JSON.parse(stdout) : { submissions: [] };
  const rows = result.submissions.map(({ path, verdict, ok }) => `${path} ${verdict} ${ok}`);
  return { ...result, rows, stderr, exitCode };
}

test("a sound package exits with 0, and a language that we lack is no fault", async () => {
  expect(
    await verify({
      ...SOUND,
      "submissions/accepted/other.cs": "class A {}",
      "input_validators/x.ctd": "INT(1, 100) NEWLINE",
    }),
  ).toMatchObject({
    schemaVersion: 1,
    ok: true,
    exitCode: 0,
    faults: [],
    submissions: [{ permitted: ["AC"] }, { message: "its language is not supported" }, { permitted: ["WA"] }],
    rows: ["accepted/double.c AC true", "accepted/other.cs null true", "wrong_answer/square.c WA true"],
  });
});

test("the table shows submissions by groups, and the margin", async () => {
  const slow = {
    ".timelimit": "0.2",
    "submissions/time_limit_exceeded/spin.c": program("for (volatile long i = 0; i < 50000000000; i++);"),
  };
  const { stdout, exitCode } = await verdict(["verify", folderWith({ ...SOUND, ...slow })]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Submission +sample +a +b +Score/);
  expect(stdout).toMatch(/square\.c +AC +WA +- +0 /);
  expect(stdout).toMatch(/fastest too slow: over 0\.40 s, time_limit_exceeded\/spin\.c/);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
});

test("every fault is found in one run", async () => {
  const result = await verify({
    ...SOUND,
    "data/secret/b/1.in": "101\n",
    "submissions/run_time_error/fine.c": SQUARE,
    "submissions/wrong_answer/broken.c": "int main( {",
    "input_validators/broken.c": "int main( {",
  });
  expect(result).toMatchObject({ ok: false, exitCode: 1 });
  expect(result.faults).toEqual([
    expect.stringMatching(/broken\.c: the input validator does not compile/),
    expect.stringMatching(/test secret\/b\/1: invalid input: bounds/),
    expect.stringMatching(/accepted\/double\.c: should get AC, but gets WA on test secret\/b\/1/),
    expect.stringMatching(/fine\.c: should get .*RTE, but gets WA/),
    expect.stringMatching(/broken\.c: does not compile/),
  ]);
  expect(result.rows).toContain("wrong_answer/square.c WA true");
});

test("a reference that fails on a generated test is a fault, and the stored tests still judge the rest", async () => {
  const crashing = program('if (n == 100) return 1; printf("%d\\n", 2 * n)');
  const result = await verify({ ...SOUND, "input.ts": SPEC, "submissions/accepted/double.c": crashing });
  expect(result).toMatchObject({
    exitCode: 1,
    faults: [expect.stringMatching(/the reference fails on test/)],
  });
  expect(result.rows).toEqual(["accepted/double.c RTE false", "wrong_answer/square.c WA true"]);
});

test("a spec that throws is no fault to list: it stops the job", async () => {
  const result = await verify({ ...SOUND, "input.ts": 'export default () => { throw new Error("oops"); };' });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/input\.ts.*oops/) });
});

test("bounds that no test reaches are listed", async () => {
  const none = "groups: {small: {tests: 0}, edge: {tests: 0}, medium: {tests: 0}, largest: {tests: 0}}";
  const { unreachedBounds, ok } = await verify({ ...SOUND, "input.ts": SPEC, "verdict.yaml": none });
  expect(unreachedBounds.join()).toMatch(/n never reaches 100/);
  expect(ok).toBe(true);
});

test("a legacy label speaks of the first failure, and 2025-09's of every test", async () => {
  const files = { ...SOUND, "submissions/wrong_answer/square.c": WRONG_THEN_CRASH };
  expect((await verify(files)).faults).toEqual([]);
  expect((await verify({ ...files, "problem.yaml": CURRENT })).faults).toEqual([
    expect.stringMatching(/may only get AC or WA, but gets RTE on test secret\/b\/1/),
  ]);
});

test("2025-09: demands on groups and scores, and the validators' own tests", async () => {
  const { faults } = await verify({
    ...SOUND,
    "problem.yaml": `${CURRENT}type: scoring`,
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70",
    "data/invalid_input/big.in": "101\n",
    "data/invalid_input/fine.in": "5\n",
    "data/invalid_output/1.in": "1\n",
    "data/invalid_output/1.ans": "2\n",
    "data/invalid_output/1.out": " 2",
    "submissions/submissions.yaml": [
      "accepted: {score: 100, secret/b: {score: [60, 70]}}",
      "wrong_answer/*: {secret/a: {score: 30}}",
    ].join("\n"),
  });
  expect(faults).toEqual([
    expect.stringMatching(/invalid_input\/fine: should be invalid/),
    expect.stringMatching(/invalid_output\/1: its output should be rejected/),
    expect.stringMatching(/square\.c: should score 30 in secret\/a, but scores 0/),
  ]);
});

test("a partially accepted submission must get some points, and not all", async () => {
  const { rows } = await verify({
    ...SOUND,
    "problem.yaml": "type: scoring",
    "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
    "submissions/partially_accepted/all.c": DOUBLE,
    "submissions/partially_accepted/none.c": SQUARE,
    "submissions/partially_accepted/some.c": program('printf("%d\\n", n < 5 ? 2 * n : 0)'),
  });
  expect(rows.slice(1, 4).map((row) => row.split("/")[1])).toEqual([
    "all.c AC false",
    "none.c WA false",
    "some.c WA true",
  ]);
});

test("a submission that a legacy grader accepts with fewer points keeps its label, with a warning", async () => {
  const { rows, warnings } = await verify({
    ...SOUND,
    "problem.yaml": "type: scoring",
    "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
    "submissions/accepted/none.c": SQUARE,
    "submissions/accepted/some.c": program('printf("%d\\n", n < 5 ? 2 * n : 0)'),
  });
  expect(rows.slice(1, 3)).toEqual(["accepted/none.c WA false", "accepted/some.c AC true"]);
  expect(warnings).toContainEqual(expect.stringMatching(/some\.c.*partially_accepted/));
});

test("a checker that crashes is our failure", async () => {
  const result = await verify({
    ...SOUND,
    "problem.yaml": "validation: custom",
    "output_validators/zero.c": program(""),
  });
  expect(result).toMatchObject({
    exitCode: 3,
    ok: false,
    rows: ["accepted/double.c JE false", "wrong_answer/square.c JE false"],
  });
});

test("a plain folder's answers are held against --ref", async () => {
  const ref = `${folderWith({ "double.c": DOUBLE })}/double.c`;
  const result = await verify({ "1.in": "1\n", "1.out": "3\n" }, "--ref", ref);
  expect(result).toMatchObject({
    exitCode: 1,
    submissions: [],
    faults: [expect.stringMatching(/double\.c: .*WA on test 1/)],
  });
});

test.skipIf(missing("pypy3") || missing("python3"))(
  "Python runs under PyPy unless the problem names a command",
  async () => {
    const onlyPyPy = "import sys\nassert sys.implementation.name == 'pypy'\nprint(2 * int(input()))\n";
    const files = { ...SOUND, "submissions/accepted/pypy.py": onlyPyPy };
    expect((await verify(files)).rows).toContain("accepted/pypy.py AC true");
    const named = await verify({ ...files, "verdict.yaml": "languages: {python: {command: python3}}" });
    expect(named.rows).toContain("accepted/pypy.py RTE false");
  },
);

test.skipIf(missing("pypy3") || missing("python3"))(
  "a solution that PyPy cannot run is no fault",
  async () => {
    const { "submissions/accepted/double.c": _, ...rest } = SOUND;
    const notPyPy = "import sys\nassert sys.implementation.name != 'pypy'\nprint(2 * int(input()))\n";
    const files = { ...rest, "submissions/accepted/cpython.py": notPyPy };
    expect(await verify(files)).toMatchObject({
      ok: true,
      warnings: [expect.stringMatching(/only without PyPy/)],
    });
    expect((await verify({ ...files, "data/secret/b/2.in": "4\n" })).faults).toEqual([]);
  },
);

test.skipIf(missing("python3"))("an included script that imports the submission drives it", async () => {
  const { rows } = await verify({
    ...SOUND,
    "include/python3/harness.py": "import twice\nprint(twice.of(int(input())))\n",
    "submissions/accepted/twice.py": "def of(n):\n    return 2 * n\n",
  });
  expect(rows).toContain("accepted/twice.py AC true");
});

test("a sample's answer that the checker rejects is a fault, however the test is saved", async () => {
  const folder = folderWith({
    "verdict.yaml": "checker: reject.c",
    "reject.c": "int main(void) { return 43; }",
    "samples/1.in": "1\n",
    "samples/1.out": "1\n",
    "samples/input2.txt": "2\n",
    "samples/output2.txt": "2\n",
  });
  const { faults } = JSON.parse((await verdict(["verify", folder, "--json"])).stdout);
  expect(faults).toEqual(
    [1, 2].map((n) => expect.stringContaining(`samples/${n}: its answer is not accepted`)),
  );
});
