import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { identifyProgram, readProgram } from "../../src/program/identify/identify.js";
import { withAdvice } from "../../src/program/identify/reasons.js";
import { languagesWith } from "../../src/program/languages.js";
import { folderWith } from "../harness.js";

const languages = languagesWith({});
const C = "int main(void) { return 0; }";
const ELF = Buffer.from("\x7fELF\0\0\0");
const java = (name: string, body = "") =>
  `public class ${name} { public static void main(String[] a) { ${body} } }`;

function identify(files: Record<string, string | Buffer>, options = {}) {
  const given = Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
  const found = identifyProgram(given, languages, options);
  if (found.kind === "none") return withAdvice(found, "Hand in");
  const { language, entry, files: kept } = found.source;
  return `${language}: ${kept.map(({ path }) => (path === entry ? `*${path}` : path)).join(" ")}`;
}

test.each([
  [{ "main.py": "__import__(input())", "caesar.py": "shift = 3" }, "python: caesar.py *main.py"],
  [
    { "lab/lab/main.c": C, "lab/a.out": ELF, "lab/report.pdf": "%PDF-1.4", "README.md": "Hello" },
    "c: *main.c",
  ],
  [
    { "a.py": "1", "__MACOSX/._a.py": ELF, ".git/hooks/x.py": "2", "venv/lib/x.py": "3", "a.py~": "4" },
    "python: *a.py",
  ],
  [{ "a.cpp": C, "cmake-build-debug/CMakeFiles/id.c": C, "tempCodeRunnerFile.cpp": `${C} ` }, "cpp: *a.cpp"],
  [{ "main.cpp.txt": C }, "cpp: *main.cpp"],
  [{ "MAIN.CPP": C }, "cpp: *MAIN.cpp"],
  [{ "LAB.C": `#include <stdio.h>\n${C}` }, "c: *LAB.c"],
  [{ "lab.C": `#include <iostream>\n${C}` }, "cpp: *lab.cpp"],
  [{ "задача 1.PY": "1" }, "python: *задача 1.py"],
  [{ solve: "#!/usr/bin/env python3\n1" }, "python: *solve.py"],
  [{ "Main-1.java": java("Main") }, "java: *Main.java"],
  [
    { "main-1.c": `#include "util.h"\n${C}`, "util-1.h": "int x;", "util-1.c": "int y;" },
    "c: *main-1.c util-1.c util.h",
  ],
  [{ "lab (2).py": "import util", "util (2).py": "1" }, "python: *lab (2).py util.py"],
  [{ "a.c": `#include "part-1.h"\n${C}`, "part-1.h": "1" }, "c: *a.c part-1.h"],
  [{ "a.c": `#include "util.h"\n${C}`, "util.H": "1" }, "c: *a.c util.h"],
  [{ "a.c": `#include "table.txt"\n${C}`, "table.txt": "1", "notes.txt": "2" }, "c: *a.c table.txt"],
  [{ "a.c": C, "b.c": `// ${C}` }, "c: *a.c b.c"],
  [{ "a.c": C, "copy of a.c": C }, "c: *a.c"],
  [{ "a.cpp": C, "b.c": "int x;" }, "cpp: *a.cpp b.c"],
  [{ "part.c": "int x;" }, "c: *part.c"],
  [{ "main.py": "1", "test.py": "2" }, "python: *main.py"],
  [{ "main.py": "import util", "util.py": "1", "try.py": "import main" }, "python: *main.py util.py"],
  [{ "lab.py": "1", "test_lab.py": "import unittest\nimport lab" }, "python: *lab.py"],
  [{ "Lab.java": java("Lab"), "LabTest.java": "import org.junit.Test;" }, "java: *Lab.java"],
  [{ "a.c": C, "util.c": "int x;", "util-1.c": "int x;" }, "c: *a.c util.c"],
  [{ "a.rs": "mod b; fn main() {}", "b.rs": "" }, "rust: *a.rs b.rs"],
  [
    { "Lab.java": java("Lab", "new Stack();"), "Stack.java": java("Stack", "// for Lab\n") },
    "java: *Lab.java Stack.java",
  ],
  [{ "a.py": "#!/usr/bin/python2\n1" }, "python2: *a.py"],
  [{ "a.py": 'print "old"' }, "python: *a.py"],
  [{ "a.py": "1", "tools/pyvenv.cfg": "", "tools/bin/activate_this.py": "2" }, "python: *a.py"],
  [{ "lab.py": "1", "checks.py": "import pytest\nimport lab" }, "python: *lab.py"],
  [{ "lab.py": "1", "lab_test.py": "import lab\nassert lab" }, "python: *lab.py"],
  [
    { "b.py": "1", "test_it.py": "import b\ndef test_it(n): assert n\ntest_it(input())" },
    "python: b.py *test_it.py",
  ],
  [{ "Lab.java": java("Lab"), "Checks.java": "import junit.framework.*;" }, "java: *Lab.java"],
  [{ "Lab.java": "class Lab {}", "LabTester.java": java("LabTester") }, "java: Lab.java *LabTester.java"],
  [{ "lab.c": C, "test_lab.c": `${C} ` }, "c: *lab.c"],
  [{ run: "x", "a.c": C }, "c: *a.c"],
])("finds the program in %j", (files, expected) => {
  expect(identify(files)).toBe(expected);
});

test.each([
  [{}, "no files"],
  [{ "a.py": " \r\n" }, "a.py is empty"],
  [{ "a.cpp": ELF }, "a.cpp is a binary file"],
  [{ "a.h": "int x;" }, "only headers (a.h)"],
  [{ "a.pas": "begin end." }, "No source code was recognised in a.pas"],
  [{ "main.c": C, "old.c": `${C} ` }, "unclear which program is meant: main.c, old.c"],
  [{ "a.py": "1", "b.py": "2" }, "a.py, b.py"],
  [{ "main.py": "1", "main-1.py": "2" }, "main-1.py, main.py"],
  [{ "v1/main.py": "1", "v2/main.py": "2" }, "v1/main.py, v2/main.py"],
  [{ "Lab.java": java("Lab"), "Lab-1.java": java("Lab", ";") }, "Lab-1.java, Lab.java"],
  [{ "a.py": "import util", "util.py": "1", "util-1.py": "2" }, "util.py, util-1.py"],
  [{ "a.c": C, "util.c": "int x;", "util (1).c": "int y;" }, "util.c, util (1).c"],
  [{ "a.cpp": C, "gen.py": "1" }, "a.cpp, gen.py"],
])("says why there is none in %j", (files, reason) => {
  expect(identify(files)).toContain(reason);
});

test.each([
  ['print "old"', "python2"],
  ["if x: print x", "python2"],
  ["n = int(raw_input())", "python2"],
  ["print (1)\n# print x\ns = 'print x'", "python"],
  ["xrange = range\nprint(xrange(1))", "python"],
])("in an old package, %j is %s", (text, language) => {
  expect(identify({ "a.py": text }, { legacy: true })).toBe(`${language}: *a.py`);
});

test("the teacher is told of a program that was passed over", () => {
  const files = ["main.py", "other.py"].map((path) => ({ path, bytes: Buffer.from(`"${path.length}"`) }));
  expect(identifyProgram(files, languages)).toMatchObject({
    notes: ["Judged main.py, and left out other.py."],
  });
});

test("a problem's own folder may have scripts", () => {
  expect(identify({ run: "x", tool: ELF }, { scripts: true })).toBe("script: run tool");
});

test("a path that holds no program is named", () => {
  const folder = folderWith({ "notes.txt": "none" });
  expect(() => readProgram(join(folder, "gone.c"), languages)).toThrow(/gone\.c: there is no such file/);
  expect(() => readProgram(folder, languages)).toThrow(`${folder}: No source code`);
  symlinkSync(folder, join(folder, "loop"));
  expect(() => readProgram(folder, languages)).toThrow(`${folder}: No source code`);
  expect(() => readProgram(folderWith({ [`${"a/".repeat(17)}a.c`]: C }), languages)).toThrow(/16 levels/);
});

test("under a driver, a header alone is a program", () => {
  const include = { cpp: [{ path: "main.cpp", bytes: Buffer.from(C) }] };
  expect(identify({ "a.h": "int x;" }, { include })).toBe("cpp: *a.h");
});

test("a name that Linux cannot hold is cut short", () => {
  expect(identify({ [`${"é".repeat(200)}.py`]: "1" })).toMatch(/^python: \*é{40}-\w{8}\.py$/);
});

test("data files are kept, and what might be part of the program is recorded", () => {
  const given = { "lab/src/main.py": "1", "lab/src/other.py": "2", "lab/data/x.bin": "\0", "lab/a.out": ELF };
  const files = Object.entries(given).map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
  expect(identifyProgram(files, languages)).toMatchObject({
    source: { files: [{ path: "main.py" }], data: [{ path: "data/x.bin" }, { path: "other.py" }] },
    leftOut: [{ path: "lab/src/other.py", reason: "is another program, and main.py was judged" }],
  });
});

test.each([
  ["from ring import Ring\nfrom chain import Chain", "python: chain.py old.py older.py ring.py"],
  ["Ring", "python: chain.py old.py older.py ring.py"],
  [
    "Tree",
    'It is unclear which version of the tested code is meant: old.py, older.py. Hand in only one. Or the teacher can say which files count, with "starter" and "files" in verdict.yaml.',
  ],
])("only the versions that the tests %j reach can be unclear", (testCode, expected) => {
  const files = {
    "ring.py": "class Node: pass\nclass Ring: pass",
    "chain.py": "class Node: pass\nclass Chain: pass",
    "old.py": "class Tree: pass",
    "older.py": "class Tree: 1",
  };
  expect(identify(files, { called: true, testCode }).replace("*", "")).toBe(expected);
});

test.each([
  ['Class.forName(Rule.class.getName() + "Impl")', true],
  ["ServiceLoader.load(Rule.class)", true],
  ['Class.forName("Rule")', false],
])("any Java class may be the one that %s loads: %s", (testCode, isKept) => {
  const files = { "Rule.java": "interface Rule {}", "RuleImpl.java": "class RuleImpl implements Rule {}" };
  expect(identify(files, { called: true, testCode }).includes("RuleImpl")).toBe(isKept);
});

const tool = (name) => `int ${name}(void) { return 0; }\n${C}`;
const CALLS = { called: true, testCode: "f\ng" };

test.each([
  [{ "a.js": "1", "vite.config.ts": "2", "setup.py": "import setuptools" }, {}, "javascript: *a.js"],
  [{ "a.js": 'require("./app.config")', "app.config.js": "2" }, {}, "javascript: *a.js app.config.js"],
  [{ "sum.c": C, "try.c": `${C} `, "gen.py": "1" }, { expected: ["Sum.c", "try.c"] }, "c: *sum.c"],
  [{ "ops.c": "int f(void) {}", "a.c": tool("a"), "b.cpp": tool("b"), "plot.py": "1" }, CALLS, "c: *ops.c"],
  [{ "ops.c": "int f(void) { h(); }", "a.c": tool("a"), "h.c": tool("h") }, CALLS, "c: *h.c ops.c"],
  [{ "f.c": tool("f"), "g.c": tool("g"), "x.c": tool("x") }, CALLS, "c: *f.c g.c"],
  [{ "new.c": tool("f"), "old.c": `${tool("f")} ` }, CALLS, "unclear which version of the tested code"],
  [{ "new.c": tool("f"), "old.c": `${tool("f")} ` }, { ...CALLS, expected: ["new.c"] }, "c: *new.c"],
  [{ "lab.py": "def f(): pass", "a.c": tool("a"), "b.c": tool("b") }, CALLS, "python: *lab.py"],
  [{ "f.h": "int f(void) {}", "a.c": tool("a"), "b.c": tool("b") }, CALLS, "c: *a.c f.h"],
  [{ "f.c": tool("f"), "g.c": `g(n)\nint n;\n{}\n${C}` }, CALLS, "c: *f.c g.c"],
  [{ "a.c": "main() { h(); }", "h.c": tool("h") }, { expected: ["a.c"] }, "unclear which program"],
  [{ "a.py": "1", "b.js": "2" }, CALLS, "python: *a.py"],
])("of %j, with %j, only what the tests need is judged", (files, options, expected) => {
  const found = identify(files, options);
  expect(expected.startsWith("unclear") ? found.slice(6, 6 + expected.length) : found).toBe(expected);
});
