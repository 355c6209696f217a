import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/errors.js";
import { loadProblem } from "../../src/problem/load.js";
import { folderWith } from "../harness.js";
import { CURRENT, load, PROGRAM, packageWith, pairs, store } from "./fixtures.js";

test("flags alone give 2 s, 256 MiB and case-sensitive tokens", async () => {
  expect(await loadProblem(null, {}, store)).toMatchObject({
    timeLimitMs: 2000,
    memoryLimitMiB: 256,
    checking: { rules: { mode: "tokens", caseSensitive: true } },
    tests: [],
  });
});

test("a path in verdict.yaml may start at the home folder", async () => {
  const { libraryFolders } = await load(packageWith("", { "verdict.yaml": "include: [~/.]" }));
  expect(libraryFolders).toEqual([homedir()]);
});

test("each source of a time limit beats those after it", async () => {
  const sources = [
    ["verdict.yaml", "time-limit: 4"],
    ["problem.yaml", "limits: {time_limit: 3}"],
    [".timelimit", "2.5\r\n"],
    ["domjudge-problem.ini", "name = 'Sum'\r\ntimelimit='1.5'\r\n"],
  ];
  const limits = [];
  for (let from = 0; from <= sources.length; from++) {
    limits.push((await load(packageWith("", Object.fromEntries(sources.slice(from))))).timeLimitMs);
  }
  expect(limits).toEqual([4000, 3000, 2500, 1500, null]);
  expect((await load(packageWith("", Object.fromEntries(sources)), { timeLimit: 5 })).timeLimitMs).toBe(5000);
});

test("each version has its own rule for the time limit", async () => {
  const ruleOf = async (yaml) => Object.values((await load(packageWith(yaml))).timeLimitRule);
  expect(await ruleOf("")).toEqual([5, 2, 1000]);
  expect(await ruleOf("limits: {time_multiplier: 1.66, time_safety_margin: 5}")).toEqual([1.66, 5, 1000]);
  expect(await ruleOf(CURRENT)).toEqual([2, 1.5, 1000]);
  expect(
    await ruleOf(`${CURRENT}limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}`),
  ).toEqual([3, 1.5, 250]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["numbers in quotes", (text) => text.replace(/: (\d.*)/g, ': "$1"')],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("settings saved with %s mean the same", async (_, save) => {
  const files = packageWith("", {
    "problem.yaml": save("name: Låda\nlimits:\n  memory: 64\n"),
    "verdict.yaml": save("compare: Lines\nseed:\ntolerance: 1e-6\n"),
  });
  expect(await load(files)).toMatchObject({
    name: "Låda",
    memoryLimitMiB: 64,
    seed: null,
    checking: { rules: { mode: "lines", absoluteTolerance: 1e-6, relativeTolerance: 1e-6 } },
  });
});

test("misplaced keys are used, and unknown ones named", async () => {
  const problem = await load(
    packageWith("memory: 64\nTime-Limit: 7\nvalidaton: custom\nlimits:\n  validator_flags: case_sensitive\n"),
  );
  expect(problem).toMatchObject({
    memoryLimitMiB: 64,
    timeLimitMs: 7000,
    checking: { rules: { caseSensitive: true } },
  });
  expect(problem.warnings.join("\n")).toMatch(/"memory" is read as "limits.memory"/);
  expect(problem.warnings.join("\n")).toMatch(/"validaton" is ignored; did you mean "validation"/);
});

const BOMB = `a: &a [x, x]\n${[..."bcdefghijklmnop"].map((key, i) => `${key}: &${key} [${`*${"abcdefghijklmnop"[i]},`.repeat(9)}]`).join("\n")}`;

test.each(
  [
    ["verdict.yaml", "timelimit: 3", /unknown key "timelimit"; did you mean "time-limit"\?/],
    ["verdict.yaml", "groups: {secret: {wieght: 3}}", /"groups.secret.wieght"; did you mean "weight"\?/],
    ["verdict.yaml", "colour: red", /the keys are seed, time-limit, /],
    ["verdict.yaml", "time-limit: 2s", /time-limit is "2s"; write it in seconds/],
    ["verdict.yaml", "time-limit: -1", /time-limit is -1; write it in seconds/],
    ["verdict.yaml", "compare: fuzzy", /write one of tokens, lines, exact, numbers/],
    ["verdict.yaml", "pattern: '(a'", /pattern is "\(a"; write a regular expression/],
    ["verdict.yaml", "seed: 1\nseed: 2", /not valid YAML.*line 2/],
    ["verdict.yaml", "- a\n- b", /its content is \["a","b"\]/],
    ["verdict.yaml", "groups: {secrte: {weight: 1}}", /no group of this problem; did you mean "secret"/],
    ["verdict.yaml", "groups: {secret: {tests: 1}}", /not generated/],
    ["verdict.yaml", "compare: exact\ntolerance: 0.1", /tolerance would have no effect/],
    ["verdict.yaml", "checker-style: testlib", /checker-style would have no effect/],
    ["verdict.yaml", BOMB, /not valid YAML/],
    ["verdict.yaml", "[".repeat(300), /not valid YAML/],
    ["verdict.yaml", "#".repeat(2 ** 21), /over 1 MiB/],
    ["verdict.yml", "seed: 1", /rename it to verdict.yaml/],
    ["problem.yaml", "limits:\n  memory: 256MB", /limits.memory is "256MB"; write it in MiB, as 256/],
    ["problem.yaml", "name: [", /not valid YAML/],
    ["problem.yaml", "problem_format_version: 2031-01", /"2031-01" is not supported/],
    ["problem.yaml", `${CURRENT}type: [scoring, submit-answer]`, /submit-answer problems are not supported/],
    ["problem.yaml", "validation: custom multi-pass", /declares a custom output validator/],
    ["problem.yaml", `${CURRENT}type: submit-answer`, /submit-answer problems are not supported/],
    ["problem.yaml", "type: scoring\ngrading: {objective: min}", /objective: min" is not supported/],
    ["problem.yaml", "validation: custom", /declares a custom output validator/],
    ["problem.yaml", "validator_flags: float_tolerence 1e-6", /has no flag "float_tolerence"/],
    ["problem.yaml", "validator_flags: float_tolerance", /write a number/],
    [".timelimit", "1,5", /timelimit is "1,5"; write it in seconds/],
    ["data/testdata.yaml", "grading: custom", /custom graders are not supported/],
    ["data/secret/test_group.yaml", "static_validation_score: 5", /static validators are not supported/],
  ].map(([name, text, message]) => ({ name, text, message })),
)("$name is refused by name: $message", async ({ name, text, message }) => {
  const error = await load(packageWith("", { [name]: text })).catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(`${name}: `);
  expect(error.message).toMatch(message);
});

test("a calling program's settings are checked as the file's are", async () => {
  await expect(load(pairs("1"), { timeLimit: Number.NaN })).rejects.toThrow(
    /timeLimit is NaN; write it in seconds/,
  );
});

describe("checking", () => {
  const custom = packageWith("validation: custom\nvalidator_flags: a", {
    "output_validators/check.c": PROGRAM,
  });

  test("a group's flags follow the problem's", async () => {
    const group = { "data/secret/testdata.yaml": "output_validator_flags: float_relative_tolerance 1e-3" };
    const plain = await load(packageWith("validator_flags: case_sensitive", group));
    expect(plain.tests[0].expected.compare).toMatchObject({
      caseSensitive: true,
      relativeTolerance: 1e-3,
      absoluteTolerance: null,
    });
    expect((await load({ ...custom, ...group })).tests[0].expected).toEqual({
      kind: "output",
      checkerArgs: ["a", "float_relative_tolerance", "1e-3"],
    });
  });

  test("a flag beats a group's tolerance and the package's checker", async () => {
    const group = { "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-3" };
    expect(
      (await load(packageWith("", group), { tolerance: 0.5 })).tests[0].expected.compare.absoluteTolerance,
    ).toBe(0.5);
    expect((await load(custom, { compare: "exact" })).checking).toMatchObject({ rules: { mode: "exact" } });
    await expect(load(custom, { tolerance: 0.5 })).rejects.toThrow(/tolerance would have no effect/);
  });

  test("a legacy validator counts only when declared, and 2025-09's by being there", async () => {
    const undeclared = await load({ ...custom, "problem.yaml": "" });
    expect(undeclared.checking.kind).toBe("compare");
    expect(undeclared.warnings[0]).toMatch(/output_validators: is not used/);
    const validator = { "output_validator/check.c": PROGRAM };
    expect((await load(packageWith(CURRENT, validator))).checking.kind).toBe("checker");
    expect((await load(packageWith(`${CURRENT}type: interactive`, validator))).checking.kind).toBe(
      "interactor",
    );
  });

  test("a backup is no second validator, but a second validator is refused", async () => {
    const litter = { "output_validators/check.c~": PROGRAM, "output_validators/a.out": "\x7fELF\0" };
    expect((await load({ ...custom, ...litter })).checking.source.path).toMatch(/check\.c$/);
    await expect(load({ ...custom, "output_validators/other.c": PROGRAM })).rejects.toThrow(
      /several output validators/,
    );
  });

  test("a lone checker brings the headers that it names", async () => {
    const folder = folderWith({
      ...pairs("1"),
      "verdict.yaml": "checker: tools/check.cpp\nchecker-style: testlib",
      "tools/check.cpp": `#include "testlib.h"\n${PROGRAM}`,
      "tools/testlib.h": '#include "more.h"\n',
      "tools/more.h": '#include "testlib.h"\n',
      "tools/unused.h": "",
    });
    const { checking } = await loadProblem(folder, {}, store);
    expect(checking).toMatchObject({ style: "testlib", source: { path: join(folder, "tools/check.cpp") } });
    expect(checking.source.files.map((file) => file.path)).toEqual(["check.cpp", "testlib.h", "more.h"]);
  });
});
