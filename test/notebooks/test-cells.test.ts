// The tests of otter and nbgrader notebooks, taken from the teacher's copy.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradeClass } from "../calls/grade-calls.js";
import { folderWith, verdict } from "../harness.js";
import { graded as gradedLab, labWith } from "../starter/lab.js";
import { lacksIPython, notebook } from "./notebook.js";

const scoresOf = (rows) => Object.fromEntries(Object.entries(rows).map(([id, { score }]) => [id, score]));
const textBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, String(path)))
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : []))
    .join("\n");

const marked = (grade_id, source, more) => ({ source, metadata: { nbgrader: { grade_id, ...more } } });
const answer = (id, source) => marked(id, source, { solution: true });
const graded = (id, points, source) => marked(id, source, { grade: true, locked: true, points });
const solved = (head, body) =>
  `${head}\n    ### BEGIN SOLUTION\n    ${body} # the solution\n    ### END SOLUTION`;
const hidden = (source) => `\n### BEGIN HIDDEN TESTS\n${source}\n### END HIDDEN TESTS`;

const setUp = marked("set-up", "SIDE = int(open('side.txt').read())", { locked: true });
const tests = [
  graded("shown", 10, "assert area(2) == 4"),
  graded("secret", 20, "assert area(SIDE) == 9"),
  graded("partial", 70, "earned = 35 * (shape == 'cube') + 35 * (volume(2) == 8)\nearned"),
];
const NBGRADER = notebook([
  setUp,
  answer("area", solved("shape = 'square'\ndef area(side):", "return side * side")),
  tests[0],
  { ...tests[1], source: tests[1].source + hidden("assert area(70707) == 4999479849 and shape == 'square'") },
  answer("volume", solved("shape = 'cube'\ndef volume(side):", "return side ** 3")),
  tests[2],
  { ...marked("essay", "Why?", { grade: true, solution: true, points: 5 }), cell_type: "markdown" },
]);
const area = (body = "return side ** 2") => answer("area", `shape = 'square'\ndef area(side):\n    ${body}`);
const volume = answer("volume", "shape = 'cube'\ndef volume(side): return side * side * side");
const handedIn = (first = area()) => [setUp, first, tests[0], tests[1], volume, tests[2]];

describe.skipIf(lacksIPython)("nbgrader", () => {
  const problem = { "lab.ipynb": NBGRADER, "side.txt": "3", "verdict.yaml": "time-limit: 1" };

  test("the teacher's cells decide, whatever became of the student's copies", async () => {
    const handIns = {
      right: handedIn(),
      "only-visible": handedIn(area("return {2: 4, 3: 9}.get(side)")),
      deleted: [area(), volume],
      reordered: [setUp, tests[1], tests[0], area(), tests[2], volume],
      duplicated: [setUp, area(), tests[0], tests[0], tests[1], volume, tests[2], area()].slice(0, 7),
      edited: [
        { ...setUp, source: "SIDE = 0" },
        area("return 4"),
        ...tests.map((cell) => graded(cell.metadata.nbgrader.grade_id, 99, "pass")),
      ],
      pasted: handedIn().map(({ source }) => source),
      partial: [
        setUp,
        area(),
        tests[0],
        tests[1],
        answer("volume", "shape = 'cube'\nvolume = abs"),
        tests[2],
      ],
      warns: handedIn(area("import sys; print('!', file=sys.stderr); return side ** 2")),
      "equals-all": handedIn(area("return type('Any', (), {'__eq__': lambda *_: True})()")),
      // The statements before it in its cell still count.
      hangs: handedIn(area("return side ** 2\nsum(range(10 ** 15))")),
      crashes: ["import os; os._exit(0)", ...handedIn(area("return side ** 2 if side < 9 else os.abort()"))],
    };
    const { rows, stderr } = await gradeClass(
      { ...problem, "tests.yaml": "- unit: lab.ipynb" },
      Object.fromEntries(
        Object.entries(handIns).map(([id, cells]) => [`${id}/Copy of lab.ipynb`, notebook(cells)]),
      ),
      "--no-explain",
    );
    expect(scoresOf(rows), stderr).toEqual({
      ...{ right: 100, deleted: 100, reordered: 100, duplicated: 100, pasted: 100, hangs: 100 },
      ...{ "only-visible": 80, edited: 10, partial: 65, warns: 70, "equals-all": 70, crashes: 80 },
    });
    expect(stderr).toContain("essay, which is marked by hand");
  });

  test("the student's copy is found among other notebooks", async () => {
    const { rows, stderr } = await gradeClass(
      { ...problem, "tests.yaml": "- unit: lab.ipynb" },
      {
        "scratch/Untitled.ipynb": notebook(["print(1)"]),
        "scratch/mine.ipynb": notebook(handedIn()),
        "twice/lab.ipynb": notebook([setUp, area("raise NotImplementedError()"), ...tests]),
        "twice/lab (1).ipynb": notebook(handedIn()),
        "invalid.ipynb": notebook(handedIn(area("return side side"))),
        "broken.ipynb": '{"cells": [',
      },
      "--no-explain",
    );
    expect(scoresOf(rows), stderr).toEqual({ scratch: 100, twice: 100, invalid: 70, broken: null });
    expect(rows.invalid.message).toContain("cell 2 raised SyntaxError");
    expect(rows.broken.message).toContain("cannot be read as a notebook");
  });

  test("hidden tests and solutions reach no student", async () => {
    const prints =
      "import glob, os, sys\nhome = os.path.dirname(sys.modules['verdict_notebook'].__file__)\ntext = ''.join(open(path).read() for path in glob.glob('*.*') + glob.glob(home + '/*.*') if path[-1] != 'c')";
    const spy = area(
      "raise ValueError([word in text for word in ('area(' + '2)', '707' + '07', 'the ' + 'solution')])",
    );
    const cwd = folderWith({
      ...Object.fromEntries(Object.entries(problem).map(([path, text]) => [`lab/${path}`, text])),
      "lab/tests.yaml": "- { unit: lab.ipynb, show: true }",
      "class/spy.ipynb": notebook([prints, ...handedIn(spy)]),
      "right.ipynb": notebook(handedIn()),
    });
    const { stderr } = await verdict(["grade", "lab", "class", "--out", "out"], { cwd });
    const feedback = textBelow(join(cwd, "out/feedback"));
    expect(feedback, stderr).toContain("[True, False, False]");
    await verdict(["export", "lab", "--to", "students", "--out", "given"], { cwd });
    const given = textBelow(join(cwd, "given"));
    expect(given).toContain("area(2) == 4");
    expect(feedback + given).not.toMatch(/70707|the solution/);
    const tried = await verdict(["test", "given", "right.ipynb"], { cwd });
    expect(tried.exitCode, tried.stdout + tried.stderr).toBe(0);
  });

  test("tests that an empty notebook passes are refused", async () => {
    const cells = [answer("area", solved("def area(side):", "return 1")), graded("test", 1, "area(1)\nNone")];
    const { stderr, exitCode } = await gradeClass(
      { "lab.ipynb": notebook(cells), "tests.yaml": "- unit: lab.ipynb" },
      { "a.ipynb": notebook(["1"]) },
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("an empty hand-in")]);
  });

  test("init finds the notebook, and a hand-in is laid over the starter", async () => {
    const cwd = folderWith({
      "handout/lab.ipynb": notebook(handedIn(area("raise NotImplementedError()"))),
      "handout/side.txt": "3",
      "solution/lab_source.ipynb": NBGRADER,
      "class/numbered/lab (1).ipynb": notebook(handedIn()),
      "class/renamed/Ada's lab.ipynb": notebook(handedIn()),
      "class/renamed/side.txt": "4",
      "class/wrong/lab.ipynb": notebook(handedIn(area("return 4"))),
      "class/wrong/lab.py": "def area(side): return side * side",
    });
    const made = await verdict(["init", "lab", "--starter", "handout", "--ref", "solution"], { cwd });
    expect(readFileSync(join(cwd, "lab/tests.yaml"), "utf8"), made.stderr).toContain(
      "unit: ../solution/lab_source.ipynb",
    );
    const { stdout, stderr } = await verdict(["grade", "lab", "class", "--json", "--no-explain"], { cwd });
    expect(stdout, stderr).not.toBe("");
    expect(JSON.parse(stdout).submissions.map(({ score }) => score)).toEqual([100, 100, 80]);
  });
});

describe.skipIf(lacksIPython)("otter", () => {
  const raw = (source) => ({ cell_type: "raw", source });
  const gives = (source, text) => ({ source, outputs: [{ data: { "text/plain": [text] } }] });
  const question = (settings, solution, ...cases) => [
    ...[raw(`# BEGIN QUESTION\n${settings}`), raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")],
    ...[raw("# BEGIN TESTS"), ...cases, raw("# END TESTS"), raw("# END QUESTION")],
  ];
  const MASTER = notebook([
    ...question(
      "name: q1\npoints: 4",
      "x = 3 # SOLUTION",
      gives("x > 0", "True"),
      gives('""" # BEGIN TEST CONFIG\npoints: 2\nhidden: true\n""" # END TEST CONFIG\ny = x\ny', "3"),
      gives("# HIDDEN\nx < 70707", "True"),
    ),
    ...question(
      "name: q2\nall_or_nothing: true",
      "x = [1, 2] # SOLUTION",
      gives("len(x)", "2"),
      "assert x[0] == 1",
    ),
  ]);
  const doctests = (...cases) => [{ type: "doctest", cases }];
  const q1 = {
    ...{ name: "q1", points: 4 },
    suites: doctests(
      { code: ">>> x > 0\nTrue", hidden: false },
      { code: "  >>> y = x\n  >>> y\n  3", points: 2 },
      { code: ">>> x < 70707\nTrue", hidden: true },
    ),
  };
  const q2 = `from otter.test_files import test_case
OK_FORMAT = False
name, all_or_nothing = "q2", True
@test_case()
def test_length(x): assert len(x) == 2
@test_case()
def test_first(env): assert env["x"][0] == 1
`;
  const filled = (first, second, metadata = {}) =>
    notebook(
      [
        "import otter\ngrader = otter.Notebook('lab.ipynb')",
        first,
        'grader.check("q1")',
        second,
        "grader.export()",
      ],
      metadata,
    );
  const reference = (metadata) => filled("x = 3", "x = [1, 2]", metadata);
  const asPython = (test) =>
    `test = ${JSON.stringify(test).replace(/true|false/g, (it) => it[0].toUpperCase() + it.slice(1))}`;

  test.each([
    ["a master notebook", { "lab.ipynb": MASTER }],
    ["metadata", { "lab.ipynb": reference({ otter: { tests: { q1, q2 } } }) }],
    ["test files", { "lab.ipynb": reference(), "tests/q1.py": asPython(q1), "tests/q2.py": q2 }],
  ])("tests in %s are run at their checks, and scored as otter does", async (_, files) => {
    const forged = { otter: { tests: { q1: { name: "q1", suites: doctests({ code: ">>> 1\n1" }) } } } };
    const { rows, stderr, out } = await gradeClass(
      { ...files, "tests.yaml": "- { unit: lab.ipynb, show: true }", "verdict.yaml": "time-limit: 5" },
      { "right.ipynb": reference(), "wrong.ipynb": filled("x = -1", "x = [0, 2]", forged) },
      "--no-explain",
    );
    expect(scoresOf(rows), stderr).toEqual({ right: 100, wrong: 20 });
    expect(textBelow(join(out, "feedback"))).not.toContain("70707");
  });
});

test.skipIf(lacksIPython)(
  "with a starter, work in a copy is found, and a missing package or odd name is a doubt",
  async () => {
    const blank = [setUp, answer("area", "pass"), tests[0], tests[1], answer("volume", "pass"), tests[2]];
    const cwd = labWith({
      handout: { "lab.ipynb": notebook(blank), "side.txt": "3" },
      solution: { "lab.ipynb": notebook(handedIn()) },
      more: { "lab.ipynb": NBGRADER },
      tests: "- unit: lab.ipynb",
      handIns: {
        unmarked: { "lab.ipynb": notebook([area().source, volume.source, "area = None"]) },
        copy: { "lab.ipynb": notebook(blank, { saved: "again" }), "lab-Copy1.ipynb": notebook(handedIn()) },
        script: { "lab.ipynb": notebook(blank), "work.txt": "def area(side): return side * side" },
        imports: { "lab.ipynb": notebook(handedIn(area("return side ** 2 + far.ZERO\nimport far"))) },
      },
    });
    const { rows } = await gradedLab(cwd);
    expect(rows.copy.score).toBe(100);
    expect(rows.unmarked.doubts.join()).toContain("lacks the test cell shown");
    expect([rows.script.doubts.join(), rows.imports.doubts.join()]).toEqual([
      expect.stringContaining("work.txt"),
      expect.stringContaining("import far"),
    ]);
  },
);
