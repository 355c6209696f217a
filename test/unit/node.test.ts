import { expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { byTest, failed } from "./frameworks.js";

const twice = (statement = "") => `exports.twice = (n) => { if (n === 2) { ${statement} } return 2 * n; };`;

test("node:test: suites, subtests and skipped tests; a hang or an exit costs one test", async () => {
  const problem = {
    "tests.yaml": "- unit: test/twice.test.js",
    "verdict.yaml": "time-limit: 0.3",
    "submissions/accepted/a.js": twice(),
    "test/cases.json": "[1, 2]",
    "test/twice.test.js": `const { before, describe, it, test } = require("node:test");
const assert = require("node:assert");
const { twice } = require("../src/twice");
describe("twice", () => {
  it("one", () => assert.equal(twice(1), require("./cases")[1]));
  it("two", () => assert.equal(twice(2), 4));
  it.skip("later", () => assert.fail());
  it("three", async () => assert.equal(await twice(3), 6));
});
describe("set up", () => {
  before(() => twice(7));
  it("seven", () => {});
});
test("parts", async (t) => {
  await t.test("four", () => assert.equal(twice(4), 8));
});
test("planned", { todo: true }, () => assert.fail());
`,
  };
  const { rows, stderr } = await gradeClass(
    problem,
    {
      "timer.js": `${twice()}\nsetInterval(() => {}, 1000);`,
      "exits.js": twice("process.exit(0);"),
      "in-set-up.js": twice("process.exit(0);").replace("=== 2", "=== 7"),
      "never.js": twice().replace("return 2", "return n === 3 ? new Promise(() => {}) : 2"),
      "hangs.js": twice("for (;;);"),
      "wrong.js": twice("return null.x;").replace("2 * n", "(2 * n) % 8"),
      "throws.js": "throw new Error('at the top');",
    },
    "--no-explain",
  );
  expect(rows.timer && byTest(rows.timer), stderr).toEqual({
    one: "AC",
    two: "AC",
    three: "AC",
    seven: "AC",
    parts: "AC",
  });
  expect(failed(rows.exits)).toEqual({ two: "RTE" });
  expect(failed(rows["in-set-up"])).toEqual({ seven: "RTE" });
  expect(Object.keys(failed(rows.never))).toEqual(["three"]);
  expect(failed(rows.hangs)).toEqual({ two: "TLE" });
  expect(failed(rows.wrong)).toEqual({ two: "RTE", parts: "WA" });
  expect(rows.throws.message).toContain("before any test could run, it raised Error: at the top");
  expect(JSON.stringify(rows.throws.doubts)).toContain("outside any function");
}, 120_000);
