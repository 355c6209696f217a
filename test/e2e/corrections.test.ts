// Sequences of runs, with and without --only. Program n passes n of ten tests, so a score says which one was judged.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const program = (n: number | string) => `print(int(input()) < ${n})\n`;
const FILES = {
  "lab/tests.yaml": Array.from({ length: 10 }, (_, n) => `- { stdin: ${n}, stdout: "True" }`).join("\n"),
  "c.yaml": "points: 10\nlate: { percent-if-flagged: 50 }",
  // Canvas downloads: the first, one without student 4102, one in which she is late, and one after that.
  ...Object.fromEntries(
    ["v1", "part", "v2", "v3"].map((name) => [`${name}/al_4101_900001_a.py`, program(9)]),
  ),
  "section/bo_5101_900005_a.py": program(2),
  "v1/zoe_4102_900002_a.py": program(1),
  "v2/zoe_LATE_4102_900003_a.py": program(4),
  "v3/zoe_LATE_4102_900004_a.py": program(1),
  // Plain folders: the class, a copy of it, and a copy in which she is corrected.
  ...Object.fromEntries(["class", "fresh", "copy"].map((name) => [`${name}/4101/a.py`, program(9)])),
  "class/4102/a.py": program(1),
  "fresh/4102/a.py": program(1),
  "copy/4102/a.py": program(6),
  "fix/4102/a.py": program(6),
  "fix2/4102.py": program(8),
  // Canvas's names beside plain ones, and Moodle's folder for her.
  ...Object.fromEntries(
    ["mixed/4102", "loose"].flatMap((name) => [
      [`${name}/zoe_4102_900002_b.py`, "n = 7"],
      [`${name}/a.py`, `from b import n\n${program("n")}`],
    ]),
  ),
  "moodle/Zoe_4102_assignsubmission_file/a.py": program(3),
};

/** "v1: 1" grades v1 and expects 4102 to score 1, and "fix!" adds --only 4102. "path=n" writes program n. */
test.each([
  ["outlasts --only on the download", "v1: 1; fix!: 6; v1!: 6; v1: 6"],
  ["outlasts a download without the student", "v1: 1; fix!: 6; part: none; v1: 6; part: none; v1!: 6"],
  ["outlasts a run on itself", "v1: 1; fix!: 6; fix: 6; v1!: 6; v1: 6"],
  ["may be a copy of the whole class", "class: 1; copy!: 6; class: 6; class!: 6"],
  ["may be made in the download", "class: 1; class/4102/a.py=6; class!: 6; class: 6; fresh: 6"],
  [
    "is undone where it was made",
    "class: 1; class/4102/a.py=6; class!: 6; class/4102/a.py=1; class!: 1; fresh: 1",
  ],
  ["may go back and forth", "v1: 1; fix!: 6; fix/4102/a.py=7; fix!: 7; fix/4102/a.py=6; fix!: 6; v1: 6"],
  ["may be her own folder", "v2: 2; fix/4102!: 3; v2: 3; moodle/Zoe_4102_assignsubmission_file!: 3"],
  [
    "may mix Canvas's names with others",
    "v2: 2; loose!: refused; mixed/4102!: 3.5; delete; v2: 2; mixed!: 3.5",
  ],
  ["keeps her lateness beside a platform's files", "v2: 2; part fix/4102!: 3"],
  ["is not guessed at", "v1: 1; fix!: 6; fix2!: 8; fix!: refused; v1 fix!: refused; v1: 8"],
  ["is for one download", "v1: 1; fix!: 6; v2: 2; v2!: 2; fix2!: 4; v2: 4"],
  ["keeps a newer hand-in's lateness", "v1: 1; v2!: 2; v1: 2; fix!: 3; v2!: 3; v1: 3; v2: 3"],
  ["ends when the download has caught up", "v1: 1; v2!: 2; v2: 2; v3: 0.5"],
  ["adds a student until a download has them", "part: none; fix!: 6; part: 6; fix2!: 8; part: 8; v1: 1"],
  [
    "is what regraded/ holds",
    "v1: 1; fix!: 6; out/regraded/zoe_4102/a.py=7; v1 --only 4101: 7; fix!: 7; v1: 7",
  ],
  ["adds a student to one class only", "part: none; fix!: 6; section: none; part: 6; fix: 6; part: 6"],
  ["ends when deleted", "v1: 1; fix!: 6; delete; v1!: 1; fix!: 6; v1: 6; delete; v1 --only 4101: 1; v1: 1"],
])("a correction %s", async (_, steps) => {
  const cwd = folderWith(FILES);
  for (const step of steps.split("; ")) {
    const [line = "", expected] = step.replace("!", " --only 4102").split(": ");
    const [path = "", n] = step.split("=");
    if (n) writeFileSync(join(cwd, path), program(n));
    else if (!expected) rmSync(join(cwd, "out/regraded/zoe_4102"), { recursive: true });
    else expect(await scoreAfter(line, cwd), step).toBe(expected);
  }
});

test("a correction that another replaces is kept", async () => {
  const cwd = folderWith(FILES);
  for (const line of ["v1", "fix --only 4102", "fix2 --only 4102"]) await scoreAfter(line, cwd);
  const [copy = ""] = readdirSync(join(cwd, "out/earlier"));
  expect(readFileSync(join(cwd, "out/earlier", copy, "regraded/zoe_4102/a.py"), "utf8")).toBe(program(6));
});

async function scoreAfter(line: string, cwd: string): Promise<string> {
  const flags = "--course c.yaml --out out --no-explain --json";
  const { stdout, stderr, exitCode } = await verdict(`grade lab ${line} ${flags}`.split(" "), { cwd });
  if (exitCode !== 0) return exitCode === 2 && stderr.includes("--only") ? "refused" : stderr;
  return String(JSON.parse(stdout).submissions.find(({ id }) => id === "4102")?.score ?? "none");
}
