import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../harness.js";
import { type Files, filesOf, printed, tryingOut } from "./try-out.js";

const { builderWith, tryOut } = await tryingOut();

const SEVEN = "int seven(void) { return 7; }\n";
const cMain = (start: string) =>
  `#include <stdio.h>\n${start}\nint main(void) { printf("%d\\n", seven()); }\n`;
const javaMain = (value: string) =>
  `public class Main { public static void main(String[] a) { System.out.println(${value}); } }`;
const DECLARED = "int seven(void);";

describe("builds as it did for the student", () => {
  test.each<[string, Files]>([
    [
      "an #include that is switched off",
      { "a.c": cMain(`#ifdef ONE\n#include "b.c"\n#endif\n${DECLARED}`), "b.c": SEVEN },
    ],
    ["an included source with a space in its name", { "a.c": cMain('#include "b c.c"'), "b c.c": SEVEN }],
    [
      "C beside C++",
      { "a.cpp": cMain(`extern "C" ${DECLARED}`), "b.c": "int seven(void) { int class = 7; return class; }" },
    ],
    [
      "an unfinished Java file that nothing uses",
      { "Main.java": javaMain("7"), "Draft.java": "class Draft {" },
    ],
    [
      "Python that reads its own source",
      { "a.py": "import inspect\ndef f(): pass\nprint(len(inspect.getsource(f)) // 2)" },
    ],
    [
      "a broken Python module that is never loaded",
      { "main.py": "if 0:\n  import b\nprint(7)", "b.py": "def" },
    ],
    ["an ES module", { "a.js": 'import "node:fs";\nconsole.log(7);' }],
  ])("%s", async (_, files) => {
    expect(await tryOut(files)).toMatchObject({ ...printed("7\n"), stderr: "" });
  });

  test("with its jar", async () => {
    const cwd = folderWith({ "Seven.java": "public class Seven { public static int get() { return 7; } }" });
    execFileSync("sh", ["-c", "javac Seven.java && jar cf seven.jar Seven.class"], { cwd });
    const files = {
      "lab/src/Main.java": javaMain("Seven.get()"),
      "lab/lib/seven.jar": readFileSync(join(cwd, "seven.jar")),
    };
    expect(await tryOut(files)).toMatchObject(printed("7\n"));
  });

  test("when only the run command is set", async () => {
    const builder = builderWith({ c: { run: ["env", "{program}"] } });
    expect(await tryOut({ "a.c": cMain(SEVEN) }, { builder })).toMatchObject(printed("7\n"));
  });
});

test.each<[string, Files, Files]>([
  ["has its own main", { "driver.c": cMain(DECLARED) }, { "lab.c": `${SEVEN}int main(void) { return 1; }` }],
  [
    "has the driver's name",
    { "main.c": cMain(DECLARED) },
    { "main.c": `${SEVEN}int main(void) { return 1; }` },
  ],
  ["is included under another name", { "main.c": cMain('#include "seven.c"') }, { "lab.c": SEVEN }],
  [
    "is imported under another name",
    { "main.py": "import os, seven\nprint(seven.n)" },
    { "main.py": "n = 7" },
  ],
  [
    "is required under another name",
    { "main.js": 'const { n } = require("./seven");\nconsole.log(n);' },
    { "lab.js": "exports.n = 7;" },
  ],
])("under a driver, a submission that %s runs", async (_, driver, files) => {
  expect(await tryOut(files, { include: filesOf(driver) })).toMatchObject(printed("7\n"));
});

test.each<[Files, RegExp]>([
  [{ "main.py": "from pack import b", "pack/b.py": "def f(" }, /pack\/b\.py.*SyntaxError/],
  [{ "main.js": 'const b = require("./b");', "b.js": "function (" }, /b\.js.*SyntaxError/],
  [
    { "a.c": "char a[3000000000], b[3000000000];\nint main(int n, char **v) { return a[n] + b[n]; }" },
    /arrays are too large/,
  ],
])("the compile error of %j names its cause", async (files, reason) => {
  expect(await tryOut(files)).toMatchObject({ verdict: "CE", reason: expect.stringMatching(reason) });
});
