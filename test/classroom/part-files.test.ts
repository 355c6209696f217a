import { expect, test } from "vitest";
import { programsOfParts } from "../../src/classroom/hand-ins/part-files.js";
import { withNotebooksAsCode } from "../../src/program/languages/python/notebook.js";
import { BUILT_IN } from "../../src/program/languages.js";

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
const find = (texts, files = null) =>
  programsOfParts(
    filesOf(texts),
    [
      { name: "stars", files },
      { name: "coins", files: null },
    ].map((part) => ({ part, languages: BUILT_IN, options: {} })),
  );
const pathsOf = ({ source }) =>
  source ? [...source.files, ...(source.data ?? [])].map(({ path }) => path).join(" ") : "none";
const java = (name, body) => `public class ${name} { public static void main(String[] a) { ${body} } }`;

test.each([
  [
    "a Java comment or prompt that names another part",
    { "Stars.java": java("Stars", '/* as in Coins */ print("Coins");'), "Coins.java": java("Coins", "(") },
    ["Stars.java", "Coins.java"],
  ],
  [
    "a Java class in a file of another name",
    {
      "Stars.java": java("Stars", "Row.draw();"),
      "Tools.java": "class Row {}",
      "Coins.java": java("Coins", ""),
    },
    ["Stars.java Tools.java", "Coins.java"],
  ],
  [
    "a C helper with no header",
    {
      "stars.c": "void row(int);\nint main() { row(1); }",
      "coins.c": "void row(int n) {}\nint main() { row(1); }",
      "util.c": "void row(int n)\n{\n}",
      "notes.c": "void other(void) { ( }",
    },
    ["stars.c util.c", "coins.c"],
  ],
  [
    "a Python package",
    { "stars.py": "from tools import row", "tools/__init__.py": "row = 1", "coins.py": "1" },
    ["stars.py tools/__init__.py", "coins.py"],
  ],
  ["one part's folder alone", { "stars/main.py": "1" }, ["main.py", "main.py"]],
  [
    "a data file in each part's folder",
    { "stars/a.py": "1", "stars/data.txt": "1", "coins/b.py": "2", "coins/data.txt": "2" },
    ["a.py data.txt", "b.py data.txt"],
  ],
])("divides %s", (_, texts, expected) => expect(find(texts).map(pathsOf)).toEqual(expected));

test.each([["src/*.py"], ["./a.py"]])("files: %s matches the only file of a hand-in", (glob) => {
  expect(pathsOf(find({ "src/a.py": "1" }, [glob])[0])).toBe("a.py");
});

test("a program that no part uses is reported as left out", () => {
  const texts = { "stars.py": "1", "run.py": "import stars", "stars_final.py": "2", "coins.py": "3" };
  expect(find(texts).map(({ leftOut }) => leftOut.map(({ path }) => path))).toEqual([
    ["run.py", "stars_final.py"],
    ["run.py", "stars_final.py"],
  ]);
});

test("a part with no file names those that are not programs, the likeliest first", () => {
  const parts = [{ part: { name: "stars", files: null }, languages: BUILT_IN, options: {} }];
  const [{ reason }] = programsOfParts(filesOf({ "a.pdf": "", "stars.txt": "1" }), parts, [
    { path: "b.rar" },
  ]);
  expect(reason).toContain("stars.txt, b.rar");
});

test("a notebook's commands are not looked for in its strings", () => {
  const code = 'print("""\nReady?\n%d left\n""" %n)';
  const notebook = JSON.stringify({ cells: [{ cell_type: "code", source: `${code}\n!ls` }] });
  const [{ bytes }] = withNotebooksAsCode(filesOf({ "a.ipynb": notebook }), () => false).files;
  expect(String(bytes)).toContain(`${code}\npass  # IPython: !ls`);
});
