import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { CLI, folderWith, ROOT, verdict } from "../harness.js";
import { GENERATOR, maximum, PACKAGE, STARTS_AT_ZERO, spec, VALIDATOR } from "./arrays.js";

const WITH_SPEC = ["mine.c", "--ref", "ref.c", "--input", "input.ts"];
const WITH_GEN = ["mine.c", "--ref", "ref.c", "--gen", "gen.c"];

function folderFor(mine: string, files = {}) {
  return folderWith({ "mine.c": mine, "ref.c": maximum(), "input.ts": spec(), "gen.c": GENERATOR, ...files });
}

async function stress(cwd: string, ...args: string[]) {
  const { exitCode, stdout, stderr } = await verdict(["stress", "--seed", "1", "--json", ...args], { cwd });
  return { exitCode, stderr, ...(stdout ? JSON.parse(stdout) : {}) };
}

describe("searching", () => {
  test("needs no more than a .ctd validator for its inputs", async () => {
    const script = "INT(1, 9, n) NEWLINE REP(n, SPACE) INT(-9, 9) END NEWLINE";
    const cwd = folderFor(maximum("best++;"), { "v.ctd": script });
    const result = await stress(cwd, "mine.c", "--ref", "ref.c", "--validator", "v.ctd");
    expect(result).toMatchObject({ exitCode: 1, counterexample: { input: "1\n0\n", validated: true } });
  });

  test("passes a right solution after the given number of inputs", async () => {
    const result = await stress(folderFor(maximum("best += 0;")), ...WITH_SPEC, "--runs", "50");
    expect(result).toMatchObject({
      exitCode: 0,
      schemaVersion: 1,
      seed: 1,
      runs: 50,
      stoppedBecause: "runs",
      counterexample: null,
      warnings: [],
    });
  });

  test.each([
    ["print nothing", "fclose(stdout);", []],
    ["print only words, under compare: numbers", 'return !puts("YES");', ["--compare", "numbers"]],
  ])("says that nothing was compared when both programs %s", async (_, twist, flags) => {
    const cwd = folderFor(maximum(`best++; ${twist}`), { "ref.c": maximum(twist) });
    const { warnings } = await stress(cwd, ...WITH_SPEC, "--runs", "5", ...flags);
    expect(warnings).toEqual([expect.stringContaining("ref.c: the reference printed nothing")]);
  });

  test("compares as the problem's secret tests are compared", async () => {
    const cwd = folderFor(maximum('return !printf("%d.0001\\n", best);'), {
      ...PACKAGE,
      "p/input.ts": spec(),
      "p/data/secret/1.in": "1\n4\n",
      "p/data/secret/1.ans": "4\n",
      "p/data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "1e-3"]\n',
    });
    expect(await stress(cwd, "p", "mine.c", "--runs", "5")).toMatchObject({ exitCode: 0, runs: 5 });
  });

  test("gives up when its time is over", async () => {
    const result = await stress(folderFor(maximum()), ...WITH_SPEC, "--for", "0.2");
    expect(result).toMatchObject({ exitCode: 0, stoppedBecause: "time" });
    expect(result.runs).toBeGreaterThan(0);
  });

  test("shrinks a failure, and prints a command that replays it", async () => {
    const cwd = folderFor(STARTS_AT_ZERO);
    const { exitCode, stdout } = await verdict(["stress", ...WITH_SPEC, "--runs", "999"], { cwd });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/input +│ expected +│ got\n1 +│ -1 +│ 0\n-1 /);
    expect(stdout).toMatch(/\d a second/);
    const replay = await stress(cwd, ...(/Replay: verdict stress (.*)/.exec(stdout)?.[1] ?? "").split(" "));
    expect(replay).toMatchObject({ exitCode: 1, runs: 1, stoppedBecause: "found" });
    expect(replay.counterexample).toMatchObject({
      verdict: "WA",
      input: "1\n-1\n",
      expected: "-1\n",
      actual: "0\n",
      validated: true,
      minimal: true,
      flaky: false,
    });
    expect(readFileSync(replay.counterexample.file, "utf8")).toBe("1\n-1\n");
  });

  test("reaches the largest input", async () => {
    const cwd = folderFor(maximum("if (n == 1000) best++;"));
    const { counterexample } = await stress(cwd, ...WITH_SPEC, "--runs", "5000");
    expect(counterexample.input).toBe(`1000\n${Array(1000).fill(0).join(" ")}\n`);
  });

  test("gives the same result at any number of jobs", async () => {
    const cwd = folderFor(maximum("if (n == 7 && a[0] > 0 && a[2] < 0) best++;"));
    const [one, many] = await Promise.all(
      ["1", "7"].map((jobs) => stress(cwd, ...WITH_SPEC, "--runs", "9999", "--jobs", jobs)),
    );
    expect(one.runs).toBeGreaterThan(20);
    expect({ ...many, stderr: "" }).toEqual({ ...one, stderr: "" });
  });

  test("caps the size where a brute force times out", async () => {
    const cwd = folderFor(maximum(), { "ref.c": maximum("for (volatile int slow = n > 40; slow;);") });
    const result = await stress(cwd, ...WITH_SPEC, "--runs", "200", "--time-limit", "0.05");
    expect(result).toMatchObject({ exitCode: 0, runs: 200 });
    expect(result.cappedAtBytes).toBeGreaterThan(80);
  });

  test.each([
    [
      "a reference that crashes",
      { "ref.c": maximum("if (n == 2) abort();") },
      WITH_SPEC,
      /ref\.c: the reference fails.*SIGABRT.*\.in/,
    ],
    [
      "a reference that never answers",
      { "ref.c": maximum("for (;;);") },
      [...WITH_SPEC, "--time-limit", "0.05", "--for", "0.3"],
      /No input was compared/,
    ],
    [
      "a solution that does not compile",
      { "mine.c": "int main( {" },
      WITH_SPEC,
      /mine\.c: the solution does not compile/,
    ],
    [
      "a generator that crashes",
      { "gen.c": "int main(void) { return 3; }" },
      WITH_GEN,
      /gen\.c: .*exited with code 3/,
    ],
    [
      "a generator that the spec rejects",
      { "input.ts": spec({ n: 2, min: 0, max: 99 }) },
      [...WITH_GEN, "--input", "input.ts"],
      /gen\.c: .*n is \d+, above/,
    ],
    [
      "an input that fails a validator's assert",
      { "mine.c": maximum("best++;"), "v.py": "n = input()\nassert n == '', 'too long'\n" },
      [...WITH_GEN, "--validator", "v.py"],
      /rejects \(v: v\.py, line 2: AssertionError: too long\)/,
    ],
    [
      "an interactor that needs an answer which the reference does not print",
      { "i.py": "import sys\nsys.exit(42 if open(sys.argv[2]).read() == 'secret' else 43)\n" },
      [...WITH_GEN, "--interactor", "i.py"],
      /\): the interactor rejected the output\. The interactor got an empty answer file/,
    ],
    ["no source of inputs", {}, ["mine.c", "--ref", "ref.c"], /needs one of --input and --gen/],
    ["a missing --from", {}, [...WITH_SPEC, "--from", "none.in"], /none\.in: no such file/],
    [
      "an invalid --from",
      { "bad.in": "1\n5000\n" },
      [...WITH_SPEC, "--from", "bad.in"],
      /bad\.in: .*line 2, column 1/,
    ],
    ["--save with no problem", {}, [...WITH_SPEC, "--save"], /--save adds a test to a problem's folder/],
  ])("refuses %s", async (_, files, args, message) => {
    const { exitCode, stderr } = await stress(folderFor(maximum(), files), "--runs", "200", ...args);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
  });
});

describe("shrinking", () => {
  test("keeps the kind of failure", async () => {
    const cwd = folderFor(maximum("if (n >= 3) abort(); best++;"), { "big.in": "5\n1 2 3 4 5\n" });
    const { counterexample } = await stress(cwd, ...WITH_SPEC, "--from", "big.in");
    expect(counterexample).toMatchObject({ verdict: "RTE", input: "3\n0 0 0\n" });
  });

  test("takes a large input, as Windows saves it, to its minimum", async () => {
    const values = Array.from({ length: 100_000 }, (_, i) => (i === 61_234 ? 777 : i % 500));
    const cwd = folderFor(maximum("if (best == 777) best++;"), {
      "input.ts": spec({ n: 100_000, min: 0, max: 1e9 }),
      "big.in": Buffer.from(`\ufeff100000\r\n${values.join(" ")} \r\n\r\n`, "utf16le"),
    });
    expect((await stress(cwd, ...WITH_SPEC, "--from", "big.in")).counterexample.input).toBe("1\n777\n");
  });

  test("gives the best so far when its budget runs out", async () => {
    const cwd = folderFor(maximum("if (n > 5) best++;"), { "big.in": "9\n9 8 7 6 5 4 3 2 1\n" });
    const result = await stress(cwd, ...WITH_SPEC, "--from", "big.in", "--runs", "2");
    expect(result.counterexample).toMatchObject({ minimal: false, shrinkRuns: 2 });
    expect(result.warnings).toEqual([expect.stringContaining("budget for shrinking ran out")]);
  });

  test("reports a solution that answers differently on one input", async () => {
    const mine = `#include <time.h>\n${maximum("struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); best = t.tv_nsec + 2000;")}`;
    const { stdout } = await verdict(["stress", ...WITH_SPEC], { cwd: folderFor(mine) });
    expect(stdout).toContain("answers differently");
  });

  test("finds the tiny input on which a solution hangs", async () => {
    const cwd = folderFor(maximum("for (volatile int stuck = n == 2; stuck;);"));
    const result = await stress(cwd, ...WITH_SPEC, "--runs", "99", "--time-limit", "0.1");
    expect(result).toMatchObject({
      counterexample: { verdict: "TLE", input: "2\n0 0\n" },
      diagnosis: { kind: "endless" },
    });
  });
});

describe("with a generator and no spec", () => {
  const WRONG_ON_LARGE = maximum("if (best > 50) best--;");

  test("stays within what the generator printed, and says that nothing validated it", async () => {
    const cwd = folderFor(WRONG_ON_LARGE);
    const { counterexample } = await stress(cwd, ...WITH_GEN, "--runs", "99");
    const [n, ...values] = counterexample.input.trim().split(/\s+/).map(Number);
    expect({
      n,
      count: values.length,
      largest: Math.max(...values),
      validated: counterexample.validated,
    }).toEqual({ n: 3, count: 3, largest: 51, validated: false });
    expect(Math.min(...values)).toBeGreaterThanOrEqual(10);
    expect((await verdict(["stress", ...WITH_GEN], { cwd })).stdout).toContain("Not validated");
  });

  test("goes as far as the problem's validator approves", async () => {
    const cwd = folderFor(WRONG_ON_LARGE, { ...PACKAGE, "p/input_validators/validate.c": VALIDATOR });
    const { counterexample } = await stress(cwd, "p", "mine.c", "--gen", "gen.c", "--runs", "99");
    expect(counterexample).toMatchObject({
      input: expect.stringMatching(/^2\n(5 51|51 5)\n$/),
      validated: true,
    });
  });

  test.each([
    ["keeps printing the same input", GENERATOR.replace("atoi(argv[1])", "7")],
    [
      "ignores its seed",
      `#include <time.h>\n${GENERATOR.replace("srand(atoi(argv[1]))", "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); srand(t.tv_nsec)")}`,
    ],
  ])("says so when it %s", async (fault, generator) => {
    const result = await stress(folderFor(maximum(), { "gen.c": generator }), ...WITH_GEN, "--runs", "5");
    expect(result.warnings).toEqual([expect.stringContaining(fault)]);
    expect(result.stderr).toContain(fault);
  });
});

describe("with a problem folder", () => {
  test("--save adds a test that grading then uses", async () => {
    const cwd = folderFor(STARTS_AT_ZERO, PACKAGE);
    const { saved } = await stress(cwd, "p", "mine.c", "--input", "input.ts", "--save", "--runs", "999");
    expect(readdirSync(join(cwd, "p/data/secret"))).toHaveLength(2);
    expect(readFileSync(saved.replace(/in$/, "ans"), "utf8")).toBe("-1\n");
    const graded = await verdict(["grade", "p", "mine.c", "--json", "--allow-unisolated"], { cwd });
    expect(JSON.parse(graded.stdout).submissions[0].verdict).toBe("WA");
  });

  test.each(["pairsum", "guess"])("goes by the checker or interactor of %s", async (name) => {
    const problem = join(ROOT, "problems", name);
    const native = (label: string) => {
      const folder = join(problem, "submissions", label);
      return join(folder, readdirSync(folder).findLast((file) => /\.c(pp)?$/.test(file)) ?? "");
    };
    const cwd = folderWith();
    expect(await stress(cwd, problem, native("accepted"), "--runs", "20")).toMatchObject({
      exitCode: 0,
      runs: 20,
    });
    const { counterexample } = await stress(cwd, problem, native("wrong_answer"), "--runs", "2000");
    expect(counterexample).toMatchObject({ verdict: "WA", validated: true, minimal: true });
    expect(existsSync(counterexample.file)).toBe(true);
  });
});

test("--watch runs again on each save, the last counterexample first", async () => {
  const cwd = folderFor(STARTS_AT_ZERO);
  const watching = execa(
    process.execPath,
    [CLI, "stress", ...WITH_SPEC, "--seed", "1", "--runs", "50", "--watch"],
    {
      cwd,
      reject: false,
    },
  );
  let printed = "";
  watching.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  const nextRound = async (source: string | null) => {
    printed = "";
    if (source !== null) {
      writeFileSync(join(cwd, "draft"), source);
      renameSync(join(cwd, "draft"), join(cwd, "mine.c"));
    }
    await vi.waitFor(() => expect(printed).toContain("Watching mine.c"), { timeout: 60_000 });
    return printed;
  };
  try {
    expect(await nextRound(null)).toContain("expected -1, got 0");
    expect(await nextRound("int main( {")).toContain("does not compile");
    expect(await nextRound(maximum("if (best == -1) best = 7;"))).toMatch(/got 7[\s\S]*Tried 1 input /);
    expect(await nextRound(maximum())).toContain("No failure on 50 inputs");
    writeFileSync(join(cwd, "ref.c"), maximum("best++;"));
    expect(await nextRound(maximum())).toContain("Wrong answer");
  } finally {
    watching.kill();
    await watching;
  }
});
