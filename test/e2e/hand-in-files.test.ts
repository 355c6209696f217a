// Which of a student's files are judged, and under which names.
import { expect, test } from "vitest";
import { folderWith, missing, verdict } from "../harness.js";
import { lacksIPython } from "../notebooks/notebook.js";

/** By id: the score, and the doubts. */
async function graded(files: Record<string, string>, ...flags: string[]) {
  const args = ["grade", "lab", "class", "--json", "--no-explain", ...flags];
  const { stdout, stderr, exitCode } = await verdict(args, { cwd: folderWith(files) });
  expect(exitCode, stderr).toBe(0);
  const { submissions } = JSON.parse(stdout);
  return Object.fromEntries(submissions.map(({ id, score, doubts }) => [id, [score, ...doubts].join(" ")]));
}

test("a file that Canvas has numbered is found by the name that the student gave it", async () => {
  const reads = (name: string) => `print(open(${name}).read())`;
  expect(
    await graded({
      "lab/1.in": "days.txt\n",
      "lab/1.ans": "Mon\n",
      "class/named_11_901_a-1.py": reads("'days.txt'"),
      "class/named_11_902_days-1.txt": "Mon",
      "class/asked_12_903_a.py": reads("input()"),
      "class/asked_12_904_days-0b9c1f3e-52aa-4c1d-9e07-6d2f8a41b7c5.txt": "Mon",
      "class/meant_13_905_a.py": reads("f'week-{1}.txt'"),
      "class/meant_13_906_week-1.txt": "Mon",
      "class/bare_14_907_a-2.py": "import util",
      "class/bare_14_908_util-2.py": reads("'days'"),
      "class/bare_14_909_days-2": "Mon",
      "class/lists_16_913_a.py": "import glob\nfor name in glob.glob('*.csv'): print(open(name).read())",
      "class/lists_16_914_week-1.csv": "Mon",
      "class/two_15_910_a.py": reads("'days.txt'"),
      "class/two_15_911_days-1.txt": "Mon",
      "class/two_15_912_days-2.txt": "Tue",
    }),
  ).toEqual({
    11: "100",
    12: "100",
    13: "100",
    14: "100",
    16: "100",
    15: expect.stringMatching(/^0 .*days-1\.txt/),
  });
});

test.skipIf(missing("make"))("a Makefile finds the files that Canvas has numbered", async () => {
  expect(
    await graded({
      "lab/1.in": "",
      "lab/1.ans": "1\n",
      "lab/verdict.yaml": "make: prog",
      "class/a_11_901_Makefile-1": "prog: main.o\n\tcc -o prog main.o\n",
      "class/a_11_902_main-1.c": '#include <stdio.h>\n#include "one.h"\nint main(void) { puts(ONE); }\n',
      "class/a_11_903_one-1.h": '#define ONE "1"\n',
    }),
  ).toEqual({ 11: "100" });
});

test.skipIf(missing("javac"))("a Java part may use a class from another program's file", async () => {
  const java = (name: string, value: string, more = "") =>
    `public class ${name} { public static void main(String[] a) { System.out.println(${value}); } } ${more}`;
  const helper = (name: string, n: number) => `class ${name} { static int n = ${n}; }`;
  expect(
    await graded({
      "lab/verdict.yaml": "parts: { one: { points: 1 }, two: { points: 2 } }",
      "lab/one/tests.yaml": '- { stdin: "", stdout: "1" }',
      "lab/two/tests.yaml": '- { stdin: "", stdout: "2" }',
      "class/mutual/One.java": java("One", "B.n", helper("A", 2)),
      "class/mutual/Two.java": java("Two", "A.n", helper("B", 1)),
      "class/unnamed/Main.java": java("Main", "1", helper("A", 2)),
      "class/unnamed/Two.java": java("Two", "A.n"),
      "class/own/One.java": java("One", "A.n", helper("A", 1)),
      "class/own/Two.java": java("Two", "A.n", helper("A", 2)),
    }),
  ).toEqual({ mutual: "3", unnamed: "3", own: "3" });
});

test.skipIf(lacksIPython).each([
  ["a problem", "lab", {}],
  ["a part", "lab/f", { "lab/verdict.yaml": "parts: { f: { points: 100 } }" }],
])("in %s, a notebook gives way only to a file with more of what is tested", async (_, lab, more) => {
  const right = "def f(n):\n    return 2 * n\n";
  const given = "def f(n):\n    return n\n";
  const notebook = (source: string) => JSON.stringify({ cells: [{ cell_type: "code", source }] });
  const beside = (id: string, name: string, text: string, cell = right) => ({
    [`class/${id}/f.ipynb`]: notebook(cell),
    [`class/${id}/${name}`]: text,
  });
  const files = {
    ...more,
    [`${lab}/tests.yaml`]: "- { call: f(2), returns: 4 }",
    "course.yaml": "starter: given.py",
    "given.py": given,
    ...beside("starter", "f.py", given.replaceAll("\n", "\r\n")),
    ...beside("stub", "f.py", 'import math\ndef f(n: int) -> int:\n    """Doubles."""\n    pass  # TODO\n'),
    ...beside("scratch", "scratch.py", "print('hello')"),
    ...beside("notes", "f.py", "def f(n): return 2 * n", "not Python"),
    ...beside("unclear", "f.py", "def f(n): return 3 * n"),
    ...beside("unrelated", "check.py", "import sys\ndef version(): return sys.version\nprint(version())"),
    ...beside("tried-out", "f.py", right, "from f import f\nf(3)"),
    ...beside("untouched", "f.py", right, "def f(n):\n    raise NotImplementedError()\nprint(f(2))"),
    ...beside("wrong", "f.py", right, "def f(n): return 3 * n"),
    "class/other-name/f.py": "def f(n): return 0 * n",
    "class/other-name/work.ipynb": notebook(right),
  };
  expect(await graded(files, "--course", "course.yaml")).toEqual({
    ...{ starter: "100", stub: "100", scratch: "100", notes: "100" },
    ...{ unclear: "100", unrelated: "100", "tried-out": "100", untouched: "100" },
    // A part's files are found by its name.
    "other-name": lab === "lab" ? "100" : expect.stringMatching(/^0 .*left out a file: work\.ipynb/),
    wrong: expect.stringMatching(/^0 .*left out a file: f\.py/),
  });
});

test("unit tests find a module that is named after its package", async () => {
  const code = "def double(n): return 2 * n\n";
  expect(
    await graded({
      "lab/tests.yaml": "- unit: test_s.py\n",
      "lab/test_s.py":
        "import unittest\nfrom series.series import double\nclass T(unittest.TestCase):\n  def test_d(self): self.assertEqual(double(2), 4)\n",
      "lab/submissions/accepted/ref/series/__init__.py": "",
      "lab/submissions/accepted/ref/series/series.py": code,
      "class/flat/series.py": code,
      "class/exact/series/__init__.py": "",
      "class/exact/series/series.py": code,
    }),
  ).toEqual({ flat: "100", exact: "100" });
});
