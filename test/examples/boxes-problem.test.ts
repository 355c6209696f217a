import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { missing, ROOT } from "../harness.js";
import { printed, tryingOut } from "../program/try-out.js";

const { tryOut } = await tryingOut();

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const programAt = (path: string) => ({ [path]: read(path) });
const REFERENCE = "problems/boxes/submissions/accepted/dp.cpp";

function minimax(boxes: number[]): number {
  if (boxes.length === 0) return 0;
  return Math.max(boxes[0] - minimax(boxes.slice(1)), boxes[boxes.length - 1] - minimax(boxes.slice(0, -1)));
}

test("the reference gives the sample's answers", async () => {
  const stdin = read("problems/boxes/data/sample/1.in");
  expect(await tryOut(programAt(REFERENCE), { stdin })).toMatchObject(printed("97\n1000\n92\n-4\n0\n"));
  expect(read("problems/boxes/data/sample/1.ans")).toBe("97\n1000\n92\n-4\n0\n");
});

for (const [path, tool] of [
  [REFERENCE, "g++"],
  ["submissions/boxes/linear.py", "python3"],
]) {
  test.skipIf(missing(tool))(`${path} agrees with playing out every game`, async () => {
    const row = (bound: number) =>
      fc.array(fc.integer({ min: -bound, max: bound }), { minLength: 1, maxLength: 11, size: "max" });
    const games = fc.array(fc.oneof(row(2), row(1000)), { minLength: 1, maxLength: 100, size: "max" });
    const agrees = fc.asyncProperty(games, async (rows) => {
      const stdin = `${rows.length}\n${rows.map((boxes) => `${boxes.length}\n${boxes.join(" ")}\n`).join("")}`;
      expect((await tryOut(programAt(path), { stdin })).stdout).toBe(`${rows.map(minimax).join("\n")}\n`);
    });
    await fc.assert(agrees, { seed: 1, numRuns: 40 });
  });
}

test.each([
  ["1\n2\n-1000 1000\n", 42],
  ["1\n2\n1 1001\n", 43],
  ["1\n2\n1 01\n", 43],
  ["1\n2\n1\n", 43],
  ["1\n1\n1\n\n", 43],
])("the package's validator answers %j with %i", async (stdin, code) => {
  const { reason } = await tryOut(programAt("problems/boxes/input_validators/validate.cpp"), { stdin });
  expect(reason).toContain(`exited with code ${code}`);
});
