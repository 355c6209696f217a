import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { grade, stress, UsageError } from "../../src/index.js";
import { folderWith, verdict } from "../harness.js";

const DOUBLES = "print(2 * int(input()))\n";
const SQUARES = "print(int(input()) ** 2)\n";
const LAB = { "lab/1.in": "2\n", "lab/1.ans": "4\n", "lab/2.in": "7\n", "lab/2.ans": "14\n" };
const CLASS = { "class/doubles.py": DOUBLES, "class/fixed.py": SQUARES, "class/squares.py": SQUARES };

function workIn(files) {
  const cwd = folderWith(files);
  const run = (line) =>
    verdict(
      [line].flat().flatMap((words) => words.split(" ")),
      { cwd },
    );
  return {
    cwd,
    run,
    report: async (line) => JSON.parse((await run(`grade ${line} --allow-unisolated --json`)).stdout),
    read: (file) => readFileSync(join(cwd, file), "utf8"),
    write: (file, text) => writeFileSync(join(cwd, file), text),
  };
}

test("--only judges those named, keeps the rest, and refuses to mix two suites", async () => {
  const { cwd, run, report, read, write } = workIn({ ...LAB, ...CLASS, "ten.yaml": "points: 10\n" });
  const first = await report("lab class");
  const feedback = read("verdict-out/lab/feedback/squares.txt");
  for (const file of ["class/fixed.py", "class/squares.py", "late.py"]) write(file, DOUBLES);

  const second = await report("./lab class --only FIXED");
  expect(second.changes).toMatchObject([{ id: "fixed", before: 50, after: 100 }]);
  expect(second.submissions[2]).toEqual(first.submissions[2]);
  expect(second.mistakes).toEqual([{ verdict: "WA", submissions: ["squares"], cause: expect.anything() }]);
  const third = await report("lab late.py --only late");
  expect(third.submissions.map(({ score }) => score)).toEqual([100, 100, 50, 100]);
  expect(read("verdict-out/lab/feedback/squares.txt")).toBe(feedback);
  expect(existsSync(join(cwd, "verdict-out/lab/earlier"))).toBe(false);

  const refused = async (flags, message) => {
    const { exitCode, stderr } = await run(`grade lab class --allow-unisolated ${flags}`);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  };
  await refused("--only fixd", 'did you mean "fixed"?');
  await refused("--only fixed --compare numbers", "checking or scoring have changed");
  await refused("--only fixed --course ten.yaml", "points or feedback have changed");
  write("lab/2.ans", "49\n");
  await refused("--only fixed", "the tests have changed");
  expect(JSON.parse(read("verdict-out/lab/report.json"))).toEqual(third);
});

test("a run folder is no hand-in, wherever it lies among them", async () => {
  const { cwd, run, report } = workIn({ ...LAB, "class/doubles/main.py": DOUBLES });
  await report("lab class --out class/results");
  for (const copy of ["class/copy", "class/runs/week1", "class/doubles/checked"]) {
    cpSync(join(cwd, "class/results"), join(cwd, copy), { recursive: true });
    rmSync(join(cwd, copy, ".verdict"), { recursive: true });
  }
  const { submissions, warnings } = await report("lab class class/results --out class/results");
  expect(submissions.map(({ id, score, sources }) => [id, score, sources.length])).toEqual([
    ["doubles", 100, 1],
  ]);
  expect(warnings).toEqual([]);
  expect((await run("grade lab class/copy --allow-unisolated")).stderr).toContain("is a run folder");
});

test("an empty --out is refused by every command, and by the library", async () => {
  const { cwd, run } = workIn({ ...LAB, ...CLASS });
  const commands = [
    "grade lab class",
    "generate lab",
    "stress lab class/fixed.py",
    "report run",
    "export lab --to kattis",
    "export lab --to gradescope",
  ];
  for (const line of [...commands.map((command) => [command, "--out", ""]), ["init", ""]]) {
    const { exitCode, stderr } = await run(line);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("is empty; give a path")]);
  }
  expect(readdirSync(cwd)).toEqual(["class", "lab"]);
  const options = { problem: join(cwd, "lab"), out: " " };
  await expect(grade({ ...options, submissions: [join(cwd, "class")] })).rejects.toThrow(UsageError);
  await expect(stress({ ...options, solution: join(cwd, "class/fixed.py") })).rejects.toThrow(
    "--out is empty",
  );
});

test("report --out replaces its own file, and keeps any other", async () => {
  const { cwd, run, report, read, write } = workIn({ ...LAB, ...CLASS, "marks.csv": "my own marks" });
  await report("lab class --no-explain");
  const render = (format) => run(`report verdict-out/lab --format ${format} --out marks.csv`);
  expect((await render("csv")).stderr).toContain("marks.csv.earlier-1");
  expect((await render("junit")).stderr).toBe("");
  write("marks.csv", "edited");
  await render("csv");
  expect(
    readdirSync(cwd)
      .filter((name) => name.includes("earlier"))
      .map(read),
  ).toEqual(["my own marks", "edited"]);
  expect(read("marks.csv")).toBe(read("verdict-out/lab/grades.csv"));
});

test("generate never takes a user's file for its own, though the two are equal", async () => {
  const { cwd, run, read } = workIn({ ...LAB, "tests/2.in": "7\n" });
  await run("generate lab --out tests");
  for (const file of ["lab/2.in", "lab/2.ans"]) rmSync(join(cwd, file));
  await run("generate lab --out tests");
  expect([read("tests/2.in"), existsSync(join(cwd, "tests/2.ans"))]).toEqual(["7\n", false]);
});

test("--only judges on the tests that --hack added", async () => {
  const { report, write } = workIn({
    ...LAB,
    "lab/input.ts": 'export default (input) => { input.int("n", 1, 9); input.endLine(); };',
    "lab/verdict.yaml":
      "groups: { edge: { tests: 0 }, small: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }",
    "lab/submissions/accepted/doubles.py": DOUBLES,
    "class/table.py": "print({2: 4, 7: 14}.get(int(input())))",
  });
  const first = await report("lab class --hack --no-explain");
  expect(first.tests.map(({ origin }) => origin)).toContain("hack");
  write("class/table.py", DOUBLES);
  const second = await report("lab class --only table");
  expect([second.tests, second.submissions[0].verdict]).toEqual([first.tests, "AC"]);
});
