import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { generateFewTests } from "../support/lab-settings.js";
import { maximum } from "./arrays.js";

const EXAMPLES = {
  "1.txt": "3\r\n5 2 9 \r\n\r\n",
  "2.txt": Buffer.from("\ufeff2\n10 -4", "utf16le"),
  "3.txt": "1\n\n7\n",
};
const init = (ref: string) => ["init", "lab", "--ref", ref, "--examples", "1.txt", "2.txt", "3.txt"];

async function verdicts(cwd: string, submissions: string) {
  const { stdout } = await verdict(
    ["grade", "lab", submissions, "--json", "--allow-unisolated", "--no-explain"],
    { cwd },
  );
  return Object.fromEntries(JSON.parse(stdout).submissions.map(({ id, verdict }) => [id, verdict]));
}

test("writes a problem that verifies and grades at once", async () => {
  const cwd = folderWith();
  expect((await verdict(["init", "lab"], { cwd })).exitCode).toBe(0);
  generateFewTests(join(cwd, "lab"));
  expect(JSON.parse((await verdict(["verify", "lab", "--json"], { cwd })).stdout)).toMatchObject({
    ok: true,
    faults: [],
  });
  expect(await verdicts(cwd, "lab/submissions/wrong_answer")).toEqual({ "starts-at-zero": "WA" });
});

test("drafts a spec and tidy samples from typed inputs", async () => {
  const cwd = folderWith({ ...EXAMPLES, "maximum.c": maximum() });
  expect((await verdict(init("maximum.c"), { cwd })).exitCode).toBe(0);
  const read = (path: string) => readFileSync(join(cwd, "lab", path), "utf8");
  expect(read("input.ts")).toContain('input.ints("a", n, -4, 10); //');
  expect([1, 2, 3].map((n) => read(`data/sample/${n}.in`))).toEqual(["3\n5 2 9\n", "2\n10 -4\n", "1\n7\n"]);
  expect(read("data/sample/2.ans")).toBe("10\n");
  expect((await verdict(["verify", "lab"], { cwd })).exitCode).toBe(0);
});

test.skipIf(missing("python3"))(
  "a solution that prompts lets students word things their own way",
  async () => {
    const cwd = folderWith({
      ...EXAMPLES,
      "solution.py":
        'input("How many (1 to 9)? ")\nprint("The largest is", max(map(int, input("Numbers: ").split())))\n',
      "class/wordy.c": maximum('printf("Enter them: Maximum = ");'),
      "class/smallest.py": 'input()\nprint("The largest is", min(map(int, input().split())))\n',
    });
    await verdict(init("solution.py"), { cwd });
    generateFewTests(join(cwd, "lab"));
    expect(await verdicts(cwd, "class")).toEqual({ wordy: "AC", smallest: "WA" });
  },
);

test("warns when the draft allows an input that the solution cannot take", async () => {
  const cwd = folderWith({ ...EXAMPLES, "picky.c": maximum("if (best < 7) abort();") });
  expect((await verdict(init("picky.c"), { cwd })).stdout).toMatch(/input\.ts allows .*picky\.c\s+crashed/s);
});

test.each([
  ["a folder that is in use", { "lab/notes.txt": "mine" }, ["init", "lab"], /lab: already exists/],
  ["a folder below a file", {}, ["init", "1.txt/lab"], /1\.txt\/lab: cannot be written to/],
  ["an example below a file", {}, [...init("ref.c"), "1.txt/4.txt"], /4\.txt: no such file/],
  ["--ref alone", {}, ["init", "lab", "--ref", "ref.c"], /has no doctests.*--calls.*--examples/s],
  ["an empty example", { "2.txt": "\n" }, init("ref.c"), /2\.txt: is empty/],
  [
    "a solution that fails on an example",
    { "ref.c": maximum("if (n == 2) return 1;") },
    init("ref.c"),
    /ref\.c: on 2\.txt it exited with code 1/,
  ],
])("refuses %s, and writes nothing", async (_, files, args, message) => {
  const cwd = folderWith({ ...EXAMPLES, "ref.c": maximum(), ...files });
  const { exitCode, stderr } = await verdict(args, { cwd });
  expect(stderr).toMatch(message);
  expect(exitCode).toBe(2);
  expect(existsSync(join(cwd, "lab/problem.yaml"))).toBe(false);
});
