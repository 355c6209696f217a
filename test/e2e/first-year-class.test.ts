import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, missing, ROOT, verdict } from "../harness.js";
import { generateFewTests } from "../support/lab-settings.js";

// The task of docs/teacher-guide.md, solved as beginners do. The programs are model-written and model-labelled.
const CLASS = join(ROOT, "test/fixtures/temperatures");
const idsIn = (folder: string) => readdirSync(join(CLASS, folder)).map((name) => name.replace(/\.\w+$/, ""));

test.skipIf(["python3", "javac", "gcc", "g++"].some(missing))(
  "right programs get full marks or a doubt, and wrong ones lose marks",
  { timeout: 600_000 },
  async () => {
    const cwd = folderWith({ "1.txt": "3\n10\n20\n15\n", "2.txt": "1\n7\n", "3.txt": "4\n-5\n0\n31\n12\n" });
    const examples = ["--examples", "1.txt", "2.txt", "3.txt"];
    await verdict(["init", "lab", "--ref", join(CLASS, "solution.py"), ...examples], { cwd });
    const edit = (file: string, change: (text: string) => string) =>
      writeFileSync(join(cwd, "lab", file), change(readFileSync(join(cwd, "lab", file), "utf8")));
    edit("input.ts", (text) => text.replace("1, 4)", "1, 31)").replace("-5, 31)", "-50, 50)"));
    edit("verdict.yaml", (text) => text.replace("# absolute-tolerance", "absolute-tolerance"));
    // FIRST_YEAR_TESTS=all grades on the whole suite, which takes several times as long.
    if (process.env.FIRST_YEAR_TESTS !== "all") generateFewTests(join(cwd, "lab"));

    const classes = [join(CLASS, "right"), join(CLASS, "wrong")];
    const { stdout } = await verdict(
      ["grade", "lab", ...classes, "--json", "--no-explain", "--allow-unisolated"],
      { cwd },
    );
    const rows = (folder: string) =>
      JSON.parse(stdout).submissions.filter(({ id }) => idsIn(folder).includes(id));
    const [right, wrong] = [rows("right"), rows("wrong")];
    expect([right.length, wrong.length]).toEqual([30, 15]);
    const short = right.filter(({ score }) => score !== 100);
    expect(Object.fromEntries(short.map(({ id, doubts }) => [id, doubts]))).toEqual({
      "average-first": [expect.stringContaining("another order")],
      "one-decimal": [expect.stringContaining("rounded")],
    });
    expect(wrong.filter(({ score }) => score === 100).map(({ id }) => id)).toEqual([]);
    // This one does print the right answer, among others.
    expect(wrong.filter(({ doubts }) => doubts.length > 0).map(({ id }) => id)).toEqual([
      "several-candidates",
    ]);
  },
);
