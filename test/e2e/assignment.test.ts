import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, verdict } from "../harness.js";

const DOUBLE = "print(2 * int(input()))\n";
const HALF = "def half(n):\n    return n // 2\n";
const ASSIGNMENT = {
  "verdict.yaml":
    "time-limit: 3\nparts:\n  double: { points: 4, files: [twice.*] }\n  half: { points: 4 }\n  style: { points: 2, manual: true }\n",
  "double/tests.yaml": "- { stdin: 2, stdout: 4, show: true }\n- { stdin: 3, stdout: 6 }",
  "double/submissions/accepted/a.py": DOUBLE,
  "half/tests.yaml":
    "- { call: half(4), returns: 2, show: true }\n- { call: half(7), returns: 3, show: true }",
  "half/submissions/wrong_answer/zero.py": "def half(n): return 0",
};
const notebook = (...cells) =>
  JSON.stringify({
    cells: cells.map(([cell_type, source]) => ({ cell_type, source: [source], outputs: [] })),
  });
const CLASS = {
  "right/twice.py": DOUBLE,
  "right/Half.py": HALF,
  "folders/lab/TWICE (1).py": "from util import twice\nprint(twice(int(input())))",
  "folders/lab/util.py": "twice = lambda n: 2 * n",
  "folders/lab/half/main.py": HALF,
  "other-name/twice.py": DOUBLE,
  "other-name/exercise2.py": HALF,
  "notebook/twice.py": DOUBLE,
  "notebook/lab_half.ipynb": notebook(
    ["markdown", "# Not code"],
    ["code", "%matplotlib inline\n!pip list"],
    ["code", HALF],
  ),
  "missing/half.py": HALF,
  "both-wrong/twice.py": "print(int(input()) ** 2 +)",
  "both-wrong/half.py": "def half(n):\n    return n / 2\n",
};

describe("an assignment", async () => {
  const [problem, handIns, home] = [
    folderWith(ASSIGNMENT),
    folderWith(CLASS),
    folderWith({ "course.yaml": "points: 20" }),
  ];
  const out = join(home, "out");
  const read = (name) => readFileSync(join(out, name), "utf8");
  const grade = async (...flags) => {
    const { stdout, stderr } = await verdict([
      "grade",
      problem,
      handIns,
      "--course",
      join(home, "course.yaml"),
      "--out",
      out,
      "--json",
      ...flags,
    ]);
    const report = JSON.parse(stdout || "{}");
    return {
      report,
      stderr,
      rows: Object.fromEntries((report.submissions ?? []).map((row) => [row.id, row])),
    };
  };
  const { report, rows } = await grade("--similarity");
  const feedback = read("feedback/both-wrong.txt");

  test("has one suite, under its parts' names and its own settings", () => {
    expect(report.tests.map(({ name }) => name)).toEqual([
      "double/tests/1",
      "double/tests/2",
      "half/tests/1",
      "half/tests/2",
    ]);
    expect(report.problem.timeLimitMs).toBe(3000);
  });
  test.each(["right", "folders", "other-name", "notebook"])(
    "finds both parts in %s, and withholds the score",
    (id) => {
      expect(rows[id]).toMatchObject({ verdict: "AC", earned: 16, score: null, maxScore: 20, doubts: [] });
    },
  );
  test("a part that is missing earns 0 and is a doubt", () => {
    expect(rows.missing.parts).toEqual([
      { name: "double", verdict: null, earned: 0, max: 8 },
      { name: "half", verdict: "AC", earned: 8, max: 8 },
      { name: "style", verdict: null, earned: null, max: 4 },
    ]);
    expect(rows.missing.doubts).toEqual(["double: It was not handed in: no file matches twice.*."]);
  });
  test("a part that does not compile costs only itself, and each failed part is explained", () => {
    expect(rows["both-wrong"].parts.map(({ verdict, earned }) => `${verdict} ${earned}`)).toEqual([
      "CE 0",
      "WA 4",
      "null null",
    ]);
    expect(feedback).toMatch(/SyntaxError[\s\S]*half\(7\) returned 3.5, but should return 3/);
  });

  test("takes marks from its own sheet, which it never rewrites", async () => {
    expect(read("marks.csv").split("\n").slice(0, 2)).toEqual([
      "id,name,style,adjust,feedback,comment",
      "both-wrong,both-wrong,,,,",
    ]);
    const ids = ["both-wrong", "folders", "notebook", "other-name"].map((id) => `${id};;;;;\r\n`).join("");
    const sheet = `ID;Style (2);adjust;feedback;comment;override\r\nright;1,5;-10%;Good names;private;\r\nmissing;50%;-30;;;\r\n${ids.replace("folders;;;;;", "folders;;;;;7")}`;
    writeFileSync(join(out, "marks.csv"), sheet);
    const marked = (await grade()).rows;
    expect(["right", "missing", "folders", "notebook"].map((id) => marked[id].score)).toEqual([
      17,
      0,
      7,
      null,
    ]);
    expect(marked.right.adjustments).toMatchObject([{ kind: "adjust", points: -2, reason: "private" }]);
    expect(marked.right.results).toEqual(rows.right.results);
    expect(read("feedback/right.txt")).toContain("Good names");
    expect(read("feedback/right.txt")).not.toContain("private");
    expect((await grade("--only", "missing")).rows.right.score).toBe(17);
    expect(read("marks.csv")).toBe(sheet);
    expect((await verdict(["report", out, "--format", "html"])).exitCode).toBe(0);
  });

  test("is verified part by part", async () => {
    const { submissions, ok } = JSON.parse((await verdict(["verify", problem, "--json"])).stdout);
    expect([ok, ...submissions.map(({ path }) => path)]).toEqual([
      true,
      "double/accepted/a.py",
      "half/wrong_answer/zero.py",
    ]);
  });

  test.each([
    ["parts: { nowhere: 1 }", "the part nowhere has no folder"],
    ["parts: { half: 1, score: { points: 1, manual: true } }", '"score" has the name of another column'],
    ["parts: { half: { files: a.py } }", "parts.half.points is missing"],
  ])("is refused for %s", async (settings, message) => {
    const refused = await verdict([
      "grade",
      folderWith({ ...ASSIGNMENT, "verdict.yaml": settings }),
      handIns,
    ]);
    expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  });
});

describe("an assignment with a rule and named tests", async () => {
  const problem = folderWith({
    "verdict.yaml": "time-limit: 3\nparts: { double: 4, half: 4, style: { points: 2, manual: true } }",
    "double/tests.yaml": "- { name: even numbers, stdin: 2, stdout: 4 }",
    "half/tests.yaml": "- { name: seen, call: half(4), returns: 2, show: true }",
    "half/verdict.yaml": "forbid: [divmod]",
  });
  const out = join(folderWith(), "out");
  const grade = (files) =>
    verdict(["grade", problem, folderWith(files), "--out", out, "--no-explain", "--json"]);
  const handIns = {
    "rule/double.py": DOUBLE,
    "rule/half.py": "def half(n): return divmod(n, 2)[0]",
    "file/double.py": 'print(2 * int(open("input.txt").read()))',
    "file/half.py": HALF,
  };
  const { submissions } = JSON.parse((await grade(handIns)).stdout);

  test("tells the student of a broken rule", () => {
    expect(readFileSync(join(out, "feedback/rule.txt"), "utf8")).toContain("line 1: uses divmod");
  });
  test("doubts a program that reads a file in place of its input", () => {
    expect(submissions.find(({ id }) => id === "file").doubts).toEqual([
      expect.stringContaining("opens a file"),
    ]);
  });
  test("shows the teacher each failed part, and the points so far", async () => {
    const { stdout } = await verdict(["grade", problem, folderWith(handIns), "--out", out, "--no-explain"]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(/half: half.py, line 1: uses divmod.*?\(earned 4 so far\)/);
  });
  test("keeps a secret test's name out of JUnit", async () => {
    const { stdout } = await verdict(["report", out, "--format", "junit"]);
    expect(stdout).toContain("half/tests/seen");
    expect(stdout).not.toContain("even numbers");
  });
  test("gives no marks to another class with the same ids, and keeps the sheet's title", async () => {
    const sheet = "Lab 3\nid,style\nrule,2\nfile,1\n";
    writeFileSync(join(out, "marks.csv"), sheet);
    const other = await grade({ "rule/half.py": HALF, "file/double.py": DOUBLE });
    expect(other).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("marks for other hand-ins") });
    const { stdout } = await grade({ ...handIns, "rule/half.py": HALF, "late/half.py": HALF });
    expect(JSON.parse(stdout).warnings).toContainEqual(expect.stringContaining("files of rule changed"));
    expect(readFileSync(join(out, "marks.csv"), "utf8")).toBe(`${sheet}late,\n`);
  });
});
