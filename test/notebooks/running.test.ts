// Notebooks run through IPython, under every kind of test.
import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellsIn, listingOf } from "../../src/program/languages/python/cells.js";
import { gradeClass, testsYaml, verdictsOf } from "../calls/grade-calls.js";
import { lacksIPython, notebook } from "./notebook.js";

const AREA = "def area(side):\n    return side * side";
const JUPYTER = [
  "names = !ls\n!echo noise\n%pip install nothing\n!pip install nothing",
  "pip install nothing",
  "?len",
  "this is (not Python",
  "1 / 0",
  "import asyncio\nawait asyncio.sleep(0)\ndisplay(1)\n2",
  "%%writefile shapes.py\ndef square(n): return n * n",
  "%%time\nfrom shapes import square\n%timeit square(2)",
  "%%capture\ndef area(side):\n    display(side)\n    %time result = square(side)\n    return square(side)",
];
const all = (rows) => Object.fromEntries(Object.entries(rows).map(([id, row]) => [id, verdictsOf(row)]));

test("a listing gives back each cell as it was written", () => {
  const pieces = [
    "\n",
    "# Cell 2",
    "  # IPython: ",
    '"""',
    "(",
    ")",
    "!ls",
    "%%bash",
    "%time ",
    "x = ",
    "\\",
    " ",
  ];
  const source = fc
    .array(fc.constantFrom(...pieces), { maxLength: 12 })
    .map((each) => each.join("").trimEnd());
  fc.assert(
    fc.property(fc.array(source), (sources) => {
      const listing = listingOf(sources.map((source, at) => ({ number: at + 1, source, about: {} })));
      expect(cellsIn(listing).map((cell) => cell.source)).toEqual(sources);
    }),
    { numRuns: 2000 },
  );
});

describe.skipIf(lacksIPython)("a notebook", () => {
  test("is run, called and imported with all that IPython adds to Python", async () => {
    const main = "if __name__ == '__main__':\n    print(area(int(input())))";
    const { rows, stderr } = await gradeClass(
      {
        ...testsYaml([
          { stdin: "3\n", stdout: "9\n", show: true },
          { call: "area(3)", returns: 9 },
          { unit: "test_lab.py" },
        ]),
        "test_lab.py": `import unittest\nfrom lab import area\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(area(4), 16)\n`,
        "submissions/accepted/lab.py": `${AREA}\n${main}\n`,
        "verdict.yaml": "time-limit: 5",
      },
      {
        "right/lab (1).ipynb": notebook([...JUPYTER, main]),
        "wrong/lab.ipynb": notebook(["%time 1", "\n\ndef area(side):\n    return side / 0", main]),
      },
      "--no-explain",
    );
    expect(all(rows), stderr).toEqual({ right: "AC AC AC", wrong: "WA RTE RTE" });
    expect(rows.wrong.message).toContain("raised ZeroDivisionError");
    expect(JSON.stringify(rows.wrong)).toMatch(/lab\.py\\", line 7, in area\\n +return side \/ 0/);
  });

  test("runs once for its calls, which still cannot affect each other", async () => {
    const cells = [
      "import os, random\nrandom.seed(1)\nname = input()\nseen, forks, lines = [], [], open('data.txt')",
      "os.register_at_fork(before=lambda: forks.append(1))\ndef nth(): return len(forks)",
      "def note(): seen.append(1); return len(seen), random.randrange(1000), lines.readline()",
      "def log(): open('log', 'a').write('x'); return os.path.getsize('log')",
      "def spin():\n    while True: pass",
    ];
    const nth = (returns, show = false) => ({ call: "nth()", returns, show });
    const [note, log] = [
      { call: "note()", returns: [1, 137, "a\n"] },
      { call: "log()", returns: 1 },
    ];
    // Shown tests have a process of their own, and a new one starts after a test that leaves a file.
    const tests = [
      nth(1),
      note,
      nth(1, true),
      note,
      nth(2, true),
      { call: "spin()", returns: 0 },
      nth(5),
      log,
      log,
    ];
    const { rows, stderr } = await gradeClass(
      {
        ...testsYaml(tests.map((test, at) => ({ ...test, setup: `_ = ${at}` }))),
        "verdict.yaml": "time-limit: 1",
      },
      { "a/lab.ipynb": notebook(cells), "a/data.txt": "a\nb\n" },
      "--no-explain",
    );
    expect(verdictsOf(rows.a), stderr).toBe("AC AC AC AC AC TLE AC AC AC");
  });

  test("keeps the rules about its code", async () => {
    const sorts = "def least(xs):\n    return sorted(xs)[0]";
    const { rows, stderr } = await gradeClass(
      { ...testsYaml([{ call: "least([2, 1])", returns: 1 }]), "verdict.yaml": "forbid: [sorted]" },
      {
        "right.ipynb": notebook(["!ls sorted", "x = (", "def least(xs):\n    return min(xs)"]),
        "quoted.ipynb": notebook(['"""', sorts, '"""']),
        "timed.ipynb": notebook(["def least(xs):\n    %time xs.append(sorted(xs)[0])\n    return xs[-1]"]),
        "posing.py":
          "# Jupyter notebook\n# Cell 1\ndef least(xs):\n    pass  # IPython:     return sorted(xs)[0]\n",
      },
      "--no-explain",
    );
    expect(rows.right?.score, stderr).toBe(100);
    for (const id of ["quoted", "timed", "posing"]) expect(rows[id].message).toMatch(/line \d: uses sorted/);
  });

  test.skipIf(!process.env.CI && !existsSync("/usr/lib/python3/dist-packages/matplotlib"))(
    "draws with no screen",
    async () => {
      const draws =
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nprint(plt.get_fignums())";
      const { rows, stderr } = await gradeClass(
        {
          ...testsYaml([{ stdout: "[]\n", stderr: "" }]),
          "verdict.yaml": "time-limit: 20\nlanguages: { python: { command: /usr/bin/python3 } }",
        },
        { "a.ipynb": notebook([draws]) },
        "--no-explain",
      );
      expect(rows.a?.message, stderr).toMatch(/^Passed/);
    },
  );
});
