import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { problemFiles } from "../../src/classroom/autograder/files.js";
import { folderWith, ROOT, verdict } from "../harness.js";
import { generateFewTests } from "../support/lab-settings.js";

const ajv = new Ajv({ allowUnionTypes: true });
const validatorAt = (path) => ajv.compile(JSON.parse(readFileSync(path, "utf8")));
const SCHEMAS = Object.fromEntries(
  readdirSync(join(ROOT, "dist/schemas")).map((name) => [
    name.replace("json", "yaml"),
    validatorAt(join(ROOT, "dist/schemas", name)),
  ]),
);

function errorsIn(validate, text) {
  return validate(parse(text)) ? [] : validate.errors;
}

const EXAMPLES = ["problems", "test/fixtures"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).flatMap((path) =>
    basename(path) in SCHEMAS ? join(folder, path) : [],
  ),
);

test.each(EXAMPLES)("%s fits its schema", (path) => {
  expect(errorsIn(SCHEMAS[basename(path)], readFileSync(join(ROOT, path), "utf8"))).toEqual([]);
});

test.each([
  ["verdict.yaml", "{ gen: gen.py, forbid: [sorted], parts: { a: 4, b: { points: 1, files: b.py } } }", true],
  ["verdict.yaml", "languages: { c: { flags: [-Wall], time-factor: 2 } }", true],
  ["verdict.yaml", "timelimit: 2", false],
  ["verdict.yaml", "time-limit: 2s", false],
  ["verdict.yaml", "memory-limit: 0.5", false],
  ["verdict.yaml", "compare: fuzzy", false],
  ["verdict.yaml", "groups: { easy: { points: 30 } }", false],
  ["verdict.yaml", "parts: { style: { manual: true } }", false],
  ["verdict.yaml", "parts: { a: -3 }", false],
  ["verdict.yaml", "languages: { c: { flags: -Wall } }", false],
  ["tests.yaml", "- { args: [-n, 3], stdin: 007, files: { a: { from: b }, c: text }, show: yes }", true],
  ["tests.yaml", "- { points: 2, tests: [{ call: f(1), returns: [1, { a: 2 }] }] }", true],
  ["tests.yaml", "call: f(1)", false],
  ["tests.yaml", "- { call: f(1), return: 2 }", false],
  ["tests.yaml", "- { input: 1, output: 2 }", false],
  ["tests.yaml", "- { stdin: [1, 2] }", false],
  ["tests.yaml", "- { exit: 256 }", false],
  ["tests.yaml", "- { files: [[a.txt]] }", false],
  ["tests.yaml", "- { tests: [{ tests: [{ stdin: 1 }] }] }", false],
  ["course.yaml", "{ title: 3, allowed-languages: c, late: { percent-per-day: 10% } }", true],
  ["course.yaml", "deadline: 2027-02-01", false],
  ["course.yaml", "points: ten", false],
  ["course.yaml", "points: 0abc", false],
  ["course.yaml", "points: 7,5 Points", true],
  ["course.yaml", "late: 10", false],
  ["course.yaml", "late: { percent-per-day: 110 }", false],
  ["course.yaml", "feedback: everything", false],
])("%s with %j is valid: %s", (name, text, isValid) => {
  expect(errorsIn(SCHEMAS[name], text).length === 0).toBe(isValid);
});

test.each(Object.keys(SCHEMAS))("every key of %s has a description", (name) => {
  const undescribed = [];
  JSON.stringify(SCHEMAS[name].schema, (key, value) => {
    if (key === "properties")
      undescribed.push(...Object.keys(value).filter((each) => !value[each].description));
    return value;
  });
  expect(undescribed).toEqual([]);
});

test("a new problem finds its schemas wherever it is moved, and exports none", async () => {
  const cwd = folderWith({ "half.py": "def half(n):\n  return n // 2\n", "calls.txt": "half(4)\nhalf(9)\n" });
  await verdict(["init", "lab", "--ref", "half.py", "--calls", "calls.txt"], { cwd });
  await verdict(["init", "plain"], { cwd });
  generateFewTests(join(cwd, "plain"));
  const moved = folderWith();
  cpSync(join(cwd, "lab"), moved, { recursive: true });
  for (const name of ["verdict.yaml", "tests.yaml"]) {
    const text = readFileSync(join(moved, name), "utf8");
    const [, schema] = /^# yaml-language-server: \$schema=(\S+)\n/.exec(text);
    expect(errorsIn(validatorAt(join(moved, schema)), text)).toEqual([]);
  }

  for (const to of ["students", "kattis"]) {
    expect((await verdict(["export", "plain", "--to", to, "--out", to], { cwd })).exitCode).toBe(0);
    expect(readdirSync(join(cwd, to), { recursive: true }).join()).not.toContain("schemas");
  }
  expect([...problemFiles(moved, []).keys()].join()).not.toContain("schemas");
}, 120_000);
