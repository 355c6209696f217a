import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { maximum, PACKAGE, STARTS_AT_ZERO, spec, VALIDATOR } from "./arrays.js";

const SMALL_SUITE =
  "groups: { small: { tests: 6 }, edge: { tests: 0 }, medium: { tests: 2 }, largest: { tests: 1 } }\n";
const WITH_SPEC = { ...PACKAGE, "p/input.ts": spec(), "p/verdict.yaml": SMALL_SUITE };

async function grade(cwd: string, ...flags: string[]) {
  const { stdout, stderr } = await verdict(
    ["grade", "p", "class", "--json", "--allow-unisolated", "--out", "out", ...flags],
    { cwd },
  );
  expect(stdout, stderr).not.toBe("");
  const report = JSON.parse(stdout);
  return { ...report, of: (id: string) => report.submissions.find((submission) => submission.id === id) };
}

const secretTest = (name: string, values: number[]) => ({
  [`p/data/secret/${name}.in`]: `${values.length}\n${values.join(" ")}\n`,
  [`p/data/secret/${name}.ans`]: `${Math.max(...values)}\n`,
});

describe("a class, with a spec", () => {
  const cwd = folderWith({
    ...WITH_SPEC,
    ...secretTest("negative", [-811, -822, -833]),
    ...secretTest("planted", [913, 924, 935, 946]),
    "class/starts-at-zero.c": STARTS_AT_ZERO,
    "class/clamped.c": maximum("best = best > 0 ? best : 0;"),
    "class/absolute.c": maximum("best = abs(best);"),
    "class/fishing.c": maximum("if (n == 4 && a[0] == 913 && a[1] == 924 && a[2] == 935) best = a[3] + 1;"),
    "class/null-pointer.c": maximum("if (n > 2) *(volatile int *)(long)(n / 2000) = 1;"),
    "class/stuck.c": maximum("for (volatile int stuck = 1; stuck;);"),
    "class/asleep.c": maximum("sleep(60);"),
  });
  const flags = ["--time-limit", "0.1", "--scoring", "all-or-nothing"];
  let report: Awaited<ReturnType<typeof grade>>;
  beforeAll(async () => {
    report = await grade(cwd, ...flags);
  }, 120_000);

  test("each wrong answer gets its smallest input", () => {
    const { counterexample } = report.of("starts-at-zero");
    expect(counterexample).toMatchObject({
      input: "1\n-1\n",
      expected: "-1\n",
      actual: "0\n",
      validated: true,
      secret: false,
    });
    expect(readFileSync(join(cwd, "out", counterexample.file), "utf8")).toBe("1\n-1\n");
  });

  test("those that fail in the same way are grouped, and no others", () => {
    const groups = report.mistakes.map(({ submissions }) => submissions.toSorted());
    expect(groups).toContainEqual(["clamped", "starts-at-zero"]);
    expect(groups).toContainEqual(["absolute"]);
  });

  test("an input that still holds much of a secret test is kept from the student", () => {
    expect(report.of("fishing").counterexample.secret).toBe(true);
    expect(readFileSync(join(cwd, "out/feedback/fishing.txt"), "utf8")).not.toMatch(/913|924|935/);
  });

  test("a crash names its line, and a timeout its cause", () => {
    expect(report.of("null-pointer")).toMatchObject({
      counterexample: { verdict: "RTE", input: "3\n0 0 0\n" },
      diagnosis: {
        kind: "crash",
        location: { file: "null-pointer.c", line: 9 },
        message: expect.stringContaining("null pointer"),
      },
    });
    expect(report.of("stuck").diagnosis.kind).toBe("endless");
    expect(report.of("asleep").diagnosis.kind).toBe("waiting");
  });

  test("a regrade gives the same explanations, and --no-explain the same verdicts", async () => {
    expect((await grade(cwd, ...flags)).submissions).toEqual(report.submissions);
    const bare = report.submissions.map((submission) => ({
      ...submission,
      counterexample: null,
      diagnosis: null,
    }));
    expect((await grade(cwd, ...flags, "--no-explain")).submissions).toEqual(bare);
  });
});

describe("with no spec", () => {
  const files = {
    ...PACKAGE,
    ...secretTest("1-long", [60, 61, 62, 63, 64, 65, 66, 67, 68, 69]),
    ...secretTest("2-short", [70, 71, 72, 73]),
    "class/one-less.c": maximum("if (best > 50) best--;"),
  };

  test("a timeout on a mid-sized test has a counterexample, shrunk if the program hangs", async () => {
    const values = Array.from({ length: 60 }, (_, i) => 900 + i);
    const stuck = maximum("for (volatile int stuck = n > 2; stuck;);");
    const cwd = folderWith({
      ...PACKAGE,
      "p/input_validators/v.c": VALIDATOR,
      ...secretTest("mid", values),
      "class/stuck.c": stuck,
    });
    const { counterexample } = (await grade(cwd, "--time-limit", "0.05")).of("stuck");
    expect(counterexample.verdict).toBe("TLE");
    expect(counterexample.input.length).toBeLessThan(100);
  });

  test("and no validator, the counterexample is the smallest failing test, unshrunk and secret", async () => {
    const { counterexample } = (await grade(folderWith(files))).of("one-less");
    expect(counterexample).toMatchObject({
      input: "4\n70 71 72 73\n",
      shrinkRuns: 0,
      validated: true,
      secret: true,
    });
  });

  test("a validator approves each step", async () => {
    const { counterexample } = (
      await grade(folderWith({ ...files, "p/input_validators/v.c": VALIDATOR }))
    ).of("one-less");
    expect(counterexample).toMatchObject({
      input: expect.stringMatching(/^2\n(5 51|51 5)\n$/),
      validated: true,
      secret: false,
    });
  });
});

describe("the line of a crash", () => {
  const CRASHES = [
    [
      "g++",
      "my vector.cpp",
      "#include <vector>\nint main() {\n  std::vector<int> v(2);\n  return v.at(5);\n}\n",
      4,
      "std::out_of_range",
    ],
    [
      "gcc",
      "divide.c",
      '#include <stdio.h>\nint main(void) {\n  volatile int zero = 0, n = 9;\n  printf("%d", n / zero);\n}\n',
      4,
      "division by zero",
    ],
    [
      "python3",
      "index.py",
      "def last(a):\n    return a[9]\nprint(last([]))\n",
      2,
      "IndexError: list index out of range",
    ],
    [
      "javac",
      "Main.java",
      'public class Main {\n  public static void main(String[] a) {\n    Integer.parseInt("x");\n  }\n}\n',
      3,
      "NumberFormatException",
    ],
    [
      "rustc",
      "bounds.rs",
      'fn main() {\n    let v: Vec<i32> = Vec::new();\n    println!("{}", v[3]);\n}\n',
      3,
      "index out of bounds",
    ],
    ["node", "no value.js", "const a = [];\n\nconsole.log(a[0].length);\n", 3, "TypeError"],
    [
      "node",
      "typed.ts",
      "interface A {\n  b: number[];\n}\nconst a: A[] = [];\nconsole.log(a[0].b);\n",
      5,
      "TypeError",
    ],
  ] as const;
  for (const [tool, file, source, line, cause] of CRASHES) {
    test.skipIf(missing(tool))(`is found in ${file}`, async () => {
      const { diagnosis } = (await grade(folderWith({ ...PACKAGE, [`class/${file}`]: source })))
        .submissions[0];
      expect(diagnosis).toMatchObject({ location: { file, line }, message: expect.stringContaining(cause) });
    });
  }
});

test("--hack adds the input that breaks an accepted submission, for everyone", async () => {
  const cwd = folderWith({
    ...WITH_SPEC,
    "class/right.c": maximum(),
    "class/lucky.c": maximum("if (n == 7) best++;"),
  });
  expect((await grade(cwd)).of("lucky").verdict).toBe("AC");
  const report = await grade(cwd, "--hack");
  expect(report.of("lucky")).toMatchObject({
    verdict: "WA",
    counterexample: { input: "7\n0 0 0 0 0 0 0\n" },
  });
  expect(report.of("right").results.at(-1)).toMatchObject({ test: "hack/01", verdict: "AC" });
  expect(report.warnings).toContainEqual(expect.stringContaining("hack/01"));
});

test("two kinds of crash on the same input are two mistakes", async () => {
  const cwd = folderWith({
    ...PACKAGE,
    "class/aborts.c": maximum("abort();"),
    "class/exits.c": maximum("exit(1);"),
    "class/returns.c": maximum("return 1;"),
  });
  const { mistakes } = await grade(cwd);
  expect(mistakes.map(({ submissions }) => submissions).sort()).toEqual([["aborts"], ["exits", "returns"]]);
});
