import { basename } from "node:path";
import { expect, test } from "vitest";
import { load, namesOf, PROGRAM, pairs } from "./fixtures.js";

const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, name]));

test.each([
  [
    ["t10.in", "t10.out", "t2.in", "t2.ans"],
    ["t2 t2.ans", "t10 t10.out"],
  ],
  [
    ["input10.txt", "output10.txt", "input9.txt", "output9.txt"],
    ["9 output9.txt", "10 output10.txt"],
  ],
  [["input/input00.txt", "output/output00.txt"], ["00 output00.txt"]],
  [
    ["A.IN", "a.Out", "Input_1.TXT", "Output1.txt"],
    ["1 Output1.txt", "A a.Out"],
  ],
  [
    ["x.in", "x.out", "X.in", "X.out"],
    ["x x.out", "X X.out"],
  ],
  [["tests/b/input.txt", "tests/b/output.txt"], ["tests/b output.txt"]],
  [
    ["hard/1.in", "hard/1.ans", "samples/1.in", "samples/1.ans"],
    ["samples/1 1.ans", "hard/1 1.ans"],
  ],
  [["1.in", "a.out"], ["1 "]],
])("%j are paired in natural order", async (names, expected) => {
  const problem = await load(filesNamed(...names));
  expect(problem.tests.map(({ name, answer }) => `${name} ${basename(answer?.path ?? "")}`)).toEqual(
    expected,
  );
  expect(problem).toMatchObject({ format: "plain", scoring: "tests", timeLimitMs: 2000, warnings: [] });
});

test("a student's tests, and those of an earlier run, are not the problem's", async () => {
  const problem = await load({
    ...pairs("tests/1", "class/greedy/tests/mine", "submissions/x/1", "run/tests/1", "verdict-out/a/1"),
    "tests/generate.py": "print(1)",
    "class/greedy/main.c": PROGRAM,
    "run/report.json": "{}",
  });
  expect(namesOf(problem)).toEqual(["tests/1"]);
  expect(problem.warnings).toContainEqual(expect.stringMatching(/class: its tests are left out/));
});

test("rival answers are named, and rival inputs refused", async () => {
  const problem = await load(filesNamed("1.in", "1.out", "1.ans"));
  expect(problem.warnings).toEqual([
    expect.stringMatching(/1\.ans: is taken as the answer, although 1\.out differs/),
  ]);
  await expect(load(filesNamed("1.in", "input1.txt", "1.out"))).rejects.toThrow(/rename one/);
});

test("answers with CRLF get a warning where they would fail everyone", async () => {
  const files = { "1.in": "1\n", "1.out": "1\r\n" };
  expect((await load(files)).warnings).toEqual([]);
  expect((await load(files, { compare: "exact" })).warnings).toEqual([
    expect.stringMatching(/CRLF.*compare: lines/),
  ]);
});
