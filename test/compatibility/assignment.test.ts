// An assignment, its marks and its students' folder, as release 3348100 stored them. Never write those copies again.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, ROOT, verdict } from "../harness.js";

const RELEASE = join(ROOT, "test/fixtures/release-3348100");
const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");
const stored = JSON.parse(read(RELEASE, "run/report.json"));

function inCopy() {
  const cwd = folderWith();
  cpSync(RELEASE, cwd, { recursive: true });
  const json = async (line: string, expected = 0) => {
    const { stdout, stderr, exitCode } = await verdict(line.split(" "), { cwd });
    expect(exitCode, stderr).toBe(expected);
    return JSON.parse(stdout);
  };
  return { cwd, json };
}

test("its run folder keeps every field, and renders as a page and as feedback", async () => {
  const { cwd, json } = inCopy();
  expect(await json("report run --format json")).toMatchObject(stored);
  expect((await verdict(["report", "run", "--format", "html"], { cwd })).stdout).toContain("Très bien");
  await verdict(["report", "run", "--format", "feedback", "--out", "again"], { cwd });
  expect(read(cwd, "again/two_4102.txt")).toMatch(/7 of 20.*half: 4 of 6/s);
});

test("its tests.yaml files and marks give the same scores, and it takes a regrade", async () => {
  const { cwd, json } = inCopy();
  const grade = (handIns) => json(`grade lab ${handIns} --course course.yaml --out run --no-explain --json`);
  const grades = ({ submissions }) =>
    submissions.map(({ id, name, verdict, earned, score, parts, feedback }) => [
      id,
      name,
      verdict,
      earned,
      score,
      parts,
      feedback,
    ]);
  const early = await verdict("grade lab fixed --only 4102 --out run".split(" "), { cwd });
  expect(early).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("whole class once") });
  const report = await grade("download");
  expect(grades(report)).toEqual(grades(stored));
  expect(report).toMatchObject({ tests: stored.tests, changes: [] });
  expect((await grade("fixed --only 4102")).changes).toMatchObject([{ id: "4102", before: 7, after: 17 }]);
  expect((await grade("download")).changes).toEqual([]);
  expect(read(cwd, "run/marks.csv")).toBe(read(RELEASE, "run/marks.csv"));
});

test("its students' folder still tests a hand-in", async () => {
  const { json } = inCopy();
  const verdicts = ({ submissions }) => submissions[0].results.map(({ verdict }) => verdict);
  expect(verdicts(await json("test students fixed/4102 --json"))).toEqual(["AC", "AC", "AC"]);
  expect(verdicts(await json("test students download/two_4102_900002_double.py --json", 1))).toEqual(["AC"]);
});
