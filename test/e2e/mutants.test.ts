import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

// `> 5` and `>= 5` give the same here, since both branches give 5 there.
const CAPPED = "n = int(input())\nprint(5 if n > 5 else n)\n";
const PACKAGE = {
  "problem.yaml": "problem_format_version: 2025-09\nname: Capped\nlimits: { time_limit: 5 }",
  "data/sample/1.in": "2\n",
  "data/sample/1.ans": "2\n",
  "submissions/accepted/capped.py": CAPPED,
};
const SCRIPT = { "input_validators/n.ctd": "INT(2, 7) NEWLINE" };

async function verify(folder: string, ...flags: string[]) {
  const { stdout, exitCode } = await verdict(["verify", folder, "--mutants", "--json", ...flags]);
  return { ...JSON.parse(stdout), exitCode };
}

test("missed mutants are a fault, until --save has added the inputs that catch them", async () => {
  const folder = folderWith({ ...PACKAGE, ...SCRIPT });
  const shown = await verdict(["verify", folder, "--mutants"]);
  expect(shown.exitCode).toBe(1);
  expect(shown.stdout).toMatch(/capped\.py:2\n +print\(5 if n > 5 else n\)\n +→ +print\(6 if n > 5 else n\)/);
  expect(shown.stdout).toMatch(/fail on:\n +6\n/);

  const { mutants, exitCode } = await verify(folder, "--save");
  expect({ ...mutants, exitCode }).toMatchObject({ tried: 6, caught: 1, indistinct: 2, exitCode: 0 });
  expect(mutants.missed).toHaveLength(3);
  for (const missed of mutants.missed) {
    expect(missed).toMatchObject({ file: "submissions/accepted/capped.py", line: 2, input: "6\n" });
    expect(readFileSync(missed.saved.replace(/in$/, "ans"), "utf8")).toBe("5\n");
  }
  expect(await verify(folder)).toMatchObject({ ok: true, mutants: { caught: 4, indistinct: 2, missed: [] } });
});

test("with only a validator program, inputs come from the samples' layout and stay valid", async () => {
  const validator = "import sys\nsys.exit(42 if int(input()) in (2, *range(12, 21)) else 43)";
  const { mutants } = await verify(
    folderWith({
      ...PACKAGE,
      "data/sample/1.ans": "4\n",
      "verdict.yaml": "languages: { python: { command: python3 } }",
      "input_validators/v.py": validator,
      "submissions/accepted/capped.py": "n = int(input())\nprint(n * n)",
    }),
  );
  expect(mutants.missed).toMatchObject([
    { change: expect.stringMatching(/n \+ n\)$/), input: expect.stringMatching(/^(1[2-9]|20)\n$/) },
  ]);
});

test("a mutant that does not compile is not counted, and with no inputs to try we say so", async () => {
  const reference = `#include <stdio.h>\n_Static_assert('a' == 'a', "");\nint main(void) { puts('a' < 'b' ? "2" : ""); }`;
  const { "submissions/accepted/capped.py": _, ...rest } = PACKAGE;
  const result = await verify(folderWith({ ...rest, "submissions/accepted/two.c": reference }));
  expect(result).toMatchObject({ ok: true, mutants: { tried: 2, caught: 1, indistinct: 1 } });
  expect(result.warnings.join()).toContain("no new input could be made");
});

test("a function's mutant is shown with a call, which --save keeps", async () => {
  const folder = folderWith({
    "tests.yaml": "- { call: old(30), returns: true }\n- { call: old(3), returns: false }",
    "input.ts": 'export default (input) => input.call("old", input.int("age", 0, 1e6));',
    "old.py": "def old(age):\n    return age >= 18\n",
    "verdict.yaml":
      "ref: old.py\ntime-limit: 5\ngroups: { small: { tests: 0 }, edge: { tests: 0 }, medium: { tests: 0 }, largest: { tests: 0 } }",
  });
  const { mutants } = await verify(folder, "--save");
  expect(mutants.missed.map(({ input }) => input.trim())).toEqual(["old(18)", "old(18)", "old(17)"]);
  expect((await verify(folder)).mutants).toMatchObject({ caught: 3, missed: [] });
});

test("a reference that fails gets no mutants, and --save alone is refused", async () => {
  const folder = folderWith({ ...PACKAGE, "data/sample/1.ans": "3\n" });
  const result = await verify(folder);
  expect(result.mutants).toBeUndefined();
  expect(result.faults.join()).toContain("no mutant was tried");
  expect(await verdict(["verify", folder, "--save"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("add --mutants"),
  });
});
