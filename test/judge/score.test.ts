import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JudgeError } from "../../src/errors.js";
import { scoreSuite } from "../../src/judge/scoring/score.js";
import { arrangeGroups, maxScore } from "../../src/judge/suite/groups.js";
import { testOrder } from "../../src/problem/group.js";
import { CURRENT, load, PROGRAM, pairs } from "../problem/fixtures.js";

const NAMES = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2", "secret/b/3"];
const DATA = pairs(...NAMES.map((name) => `data/${name}`));

/** `results` gives a test's verdict, or its verdict and its checker's score. Others pass. */
async function score(problem, results = {}, added = []) {
  const root = arrangeGroups(problem, added);
  const ran = [];
  const total = await scoreSuite(JSON.parse(JSON.stringify(root)), async (name) => {
    ran.push(name);
    const [verdict = "AC", score = null] = [results[name]].flat();
    return { verdict, score };
  });
  const groups = total.groups.map(({ name, verdict, earned, max }) => `${name} ${verdict} ${earned}/${max}`);
  return { ...total, groups, ran, max: maxScore(root) };
}

describe("our own modes", () => {
  const problemWith = (yaml) => load({ ...DATA, "problem.yaml": "", "verdict.yaml": yaml });
  const failures = { "secret/b/1": "TLE", "secret/b/3": "WA" };

  test("all-or-nothing stops at the first failure", async () => {
    const problem = await problemWith("");
    expect(await score(problem)).toMatchObject({ verdict: "AC", earned: 100, ran: NAMES });
    expect(await score(problem, failures)).toMatchObject({
      verdict: "TLE",
      ran: NAMES.slice(0, 4),
      groups: ["all TLE 0/100"],
    });
  });

  test("groups stop each at its first, and samples are worth nothing", async () => {
    expect(await score(await problemWith("scoring: groups"), { "secret/a/1": "WA" })).toMatchObject({
      earned: 50,
      ran: NAMES.filter((name) => name !== "secret/a/2"),
      groups: ["sample AC 0/0", "secret/a WA 0/50", "secret/b AC 50/50"],
    });
  });

  test("tests are all run and counted", async () => {
    expect(await score(await problemWith("scoring: tests"), failures)).toMatchObject({
      verdict: "TLE",
      earned: 60,
      ran: NAMES,
    });
  });

  test.each([
    ["groups: {a: {weight: 30}}", 30],
    ["groups: {a: {weight: 1}, secret/b: {weight: 3}}", 25],
    ["groups: {sample: {weight: 10}}", 55],
    ["scoring: tests\ngroups: {a: {weight: 70}}", 80],
  ])("weights: %s", async (yaml, earned) => {
    expect(await score(await problemWith(yaml), failures)).toMatchObject({ earned, max: 100 });
  });

  test("hacks count as an average group, though the weights leave nothing", async () => {
    const problem = await problemWith("groups: {a: {weight: 40}, b: {weight: 60}}");
    const { earned } = await score(problem, { "hack/1": "WA" }, [{ name: "hack/1", group: "hack" }]);
    expect(earned).toBeCloseTo(200 / 3);
  });

  test("samples count where there is nothing else, and in a plain folder", async () => {
    const samples = await load(
      { "problem.yaml": "", ...pairs("data/sample/1", "data/sample/2") },
      { scoring: "tests" },
    );
    expect((await score(samples, { "sample/1": "WA" })).earned).toBe(50);
    expect((await score(await load(pairs("sample/1", "1", "2", "3")), { 3: "WA" })).earned).toBe(75);
  });

  test("a failed run gets no points from a checker", async () => {
    const results = { "secret/a/1": ["RTE", { points: 20 }], "secret/a/2": ["AC", { share: 0.5 }] };
    expect((await score(await problemWith("scoring: tests"), results)).earned).toBe(70);
  });

  test("a failed test keeps its partial credit, unless all must pass", async () => {
    const results = { "secret/a/1": ["WA", { share: 0.25 }] };
    const byTest = await score(await problemWith("scoring: tests"), results);
    expect(byTest).toMatchObject({ verdict: "WA", earned: 85 });
    expect((await score(await problemWith("scoring: groups"), results)).earned).toBe(50);
  });

  test("in every mode, tests run in suite order and the groups add up", async () => {
    const problems = await Promise.all(["", "scoring: groups", "scoring: tests"].map(problemWith));
    const verdicts = fc.array(fc.constantFrom("AC", "AC", "WA", "TLE"), { minLength: 6, maxLength: 6 });
    const law = fc.asyncProperty(fc.constantFrom(...problems), verdicts, async (problem, drawn) => {
      const root = arrangeGroups(problem, []);
      const ran = [];
      const total = await scoreSuite(root, async (name) => ({
        verdict: drawn[NAMES.indexOf(ran[ran.push(name) - 1])],
        score: null,
      }));
      expect(ran).toEqual(testOrder(root).filter((name) => ran.includes(name)));
      expect(total.verdict).toBe(drawn.find((verdict) => verdict !== "AC") ?? "AC");
      expect(total.groups.reduce((sum, { earned }) => sum + earned, 0)).toBeCloseTo(total.earned);
      expect(total.groups.reduce((sum, { max }) => sum + max, 0)).toBeCloseTo(100);
    });
    await fc.assert(law, { seed: 1 });
  });
});

describe("legacy packages", () => {
  const SUBTASKS = {
    ...DATA,
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "on_reject: continue\nrange: 0 50\ngrader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 20\ngrader_flags: min",
    "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
  };

  test("subtasks", async () => {
    expect(await score(await load(SUBTASKS), { "sample/1": "WA", "secret/a/1": "RTE" })).toMatchObject({
      verdict: "WA",
      earned: 30,
      max: 50,
      ran: NAMES.filter((name) => name !== "secret/a/2"),
      groups: ["sample WA 0/0", "secret/a RTE 0/20", "secret/b AC 30/30"],
    });
  });

  test("a draft with the legacy keys is scored by them", async () => {
    const problem = await load({
      ...SUBTASKS,
      "problem.yaml": "problem_format_version: 2023-07-draft\ntype: scoring",
    });
    expect(await score(problem, { "secret/b/3": "WA" })).toMatchObject({ earned: 20, max: 50 });
  });

  test.each([
    ["sum", 30, 20],
    ["min avg", 10, 6.666667],
    ["max", 10, 10],
    ["min", 10, 0],
  ])("the last score mode of %j holds", async (flags, max, earned) => {
    const group = `accept_score: 10\ngrader_flags: ${flags}`;
    const { groups } = await score(await load({ ...SUBTASKS, "data/secret/b/testdata.yaml": group }), {
      "secret/b/1": "WA",
    });
    expect(groups[2]).toBe(`secret/b WA ${earned}/${max}`);
  });

  test("by default a test is worth 1, a sample nothing, and judging stops at a failure", async () => {
    expect(
      await score(await load({ ...DATA, "problem.yaml": "type: scoring" }), { "secret/a/2": "WA" }),
    ).toMatchObject({
      earned: 1,
      max: 5,
      ran: NAMES.slice(0, 3),
    });
  });

  test("a checker's scores count, up to the stated range", async () => {
    const problem = await load({
      ...SUBTASKS,
      "problem.yaml": "type: scoring\nvalidation: custom score",
      "output_validators/v.c": PROGRAM,
    });
    const all = (points) => Object.fromEntries(NAMES.map((name) => [name, ["AC", { points }]]));
    expect(await score(problem, all(7.5))).toMatchObject({ earned: 15, max: 50 });
    await expect(score(problem, all(26))).rejects.toThrow(/over the maximum of 50/);
    await expect(score(problem)).rejects.toThrow(/wrote no score.txt/);
  });

  test("another mode keeps the package's maximum, and generated tests add nothing to it", async () => {
    expect(await score(await load(SUBTASKS, { scoring: "tests" }), { "secret/a/1": "WA" })).toMatchObject({
      earned: 40,
      max: 50,
    });
    const added = [{ name: "small/1", group: "small" }];
    expect(await score(await load(SUBTASKS), { "small/1": "WA" }, added)).toMatchObject({
      verdict: "WA",
      earned: 50,
      max: 50,
    });
  });
});

describe("2025-09 packages", () => {
  const problemWith = (a, b, secret = "") =>
    load({
      ...DATA,
      "problem.yaml": `${CURRENT}type: scoring`,
      "data/secret/test_group.yaml": secret,
      ...(a && { "data/secret/a/test_group.yaml": a }),
      ...(b && { "data/secret/b/test_group.yaml": b }),
    });

  test("without groups, the secret tests share 100", async () => {
    expect(await score(await problemWith(), { "sample/1": "WA", "secret/a/1": "WA" })).toMatchObject({
      ran: NAMES,
      groups: ["sample WA 0/0", "secret WA 80/100"],
    });
  });

  test.each([
    ["pass-fail", "WA", 40],
    ["sum", "WA", 80],
    ["min", "WA", 40],
    ["sum", ["AC", { share: 0.5 }], 90],
    ["sum", ["AC", { points: 5 }], 85],
    ["min", ["AC", { share: 0.5 }], 70],
  ])("%s with one %j", async (aggregation, result, earned) => {
    const problem = await problemWith("max_score: 40", `max_score: 60\nscore_aggregation: ${aggregation}`);
    expect((await score(problem, { "secret/b/2": result })).earned).toBe(earned);
  });

  test("a group is not run unless those that it requires pass", async () => {
    const problem = await problemWith(
      "max_score: 40\nrequire_pass: sample",
      "max_score: 60\nrequire_pass: [secret/a]",
    );
    expect(await score(problem, { "sample/1": "WA" })).toMatchObject({ earned: 0, ran: ["sample/1"] });
    expect(await score(problem, { "secret/a/2": "TLE" })).toMatchObject({
      earned: 0,
      ran: NAMES.slice(0, 3),
    });
  });

  test("a score that the format forbids is our error, but is ignored on a sample", async () => {
    const problem = await problemWith("max_score: 40", "max_score: 60\nscore_aggregation: sum");
    await expect(score(problem, { "secret/b/1": ["AC", { points: 21 }] })).rejects.toThrow(JudgeError);
    await expect(score(problem, { "secret/a/1": ["AC", { share: 1 }] })).rejects.toThrow(JudgeError);
    expect((await score(problem, { "sample/1": ["AC", { points: 999 }] })).earned).toBe(100);
  });

  test("an unbounded score is the checker's own", async () => {
    const problem = await problemWith(null, null, "max_score: unbounded");
    expect(
      (await score(problem, Object.fromEntries(NAMES.map((name) => [name, ["AC", { points: 30 }]])))).earned,
    ).toBe(150);
    expect(problem.warnings).toEqual([expect.stringMatching(/no maximum/)]);
  });

  test.each([
    ["max_score: 40", "score_aggregation: sum", /has no max_score/],
    ["max_score: 40", null, /secret\/b is in no test data group/],
    ["max_score: 40\nrequire_pass: secret/b", "max_score: 60", /no earlier group/],
  ])("an unclear score is refused: %j, %j", async (a, b, message) => {
    await expect(problemWith(a, b)).rejects.toThrow(message);
  });
});
