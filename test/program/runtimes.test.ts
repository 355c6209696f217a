import { readdirSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Builder } from "../../src/program/build/builder.js";
import { Store } from "../../src/store/store.js";
import { folderWith, missing } from "../harness.js";
import { newCache } from "../support/new-cache.js";
import { filesOf, printed, tryingOut } from "./try-out.js";

const { builderWith, cache, sandbox, sourceOf, tryOut } = await tryingOut(await newCache());

const main = (word: string) => `public static void main(String... args) { System.out.println(${word}); }`;

describe.skipIf(missing("javac")).concurrent("Java", () => {
  test.each([
    [
      "a public class in a file of another name",
      {
        "lab-1.java": `package uni.lab;\n/* public class No {} */\npublic final class Übung { long big = 1L << 40; ${main("1")} }`,
      },
    ],
    [
      "the second class of a file",
      { "a.java": `class Helper { String s = "void main("; }\nclass Second { ${main("1")} }` },
    ],
    ["a nested class", { "a.java": `class Outer { static class Inner { ${main("1")} } }` }],
    [
      "the class that uses the other",
      {
        "src/app/Lab.java": `package app; public class Lab { ${main("Stack.ONE")} }`,
        "src/app/Stack.java": `package app; public class Stack { static int ONE = 1; ${main("2")} }`,
      },
    ],
  ])("starts from %s", async (_, files) => {
    expect(await tryOut(files)).toMatchObject(printed("1\n"));
  });

  test("no main method is a compile error", async () => {
    expect(await tryOut({ "a.java": "class A {}" })).toMatchObject({
      verdict: "CE",
      reason: expect.stringContaining("no class has"),
    });
  });

  test("an included driver starts in place of the submission's main", async () => {
    const include = filesOf({ "Driver.java": `class Driver { ${main("Lab.answer")} }` });
    const files = { "Lab.java": `class Lab { static int answer = 7; ${main("0")} }` };
    expect(await tryOut(files, { include })).toMatchObject(printed("7\n"));
  });

  test("one array may fill most of the limit, and garbage does not count", async () => {
    const body =
      "int[] all = new int[50 << 20]; java.util.Arrays.fill(all, 1); for (int i = 0; i < 300; i++) kept = new int[1 << 18];";
    const text = `class A { static int[] kept; public static void main(String[] args) { ${body} System.out.println(all[9]); } }`;
    expect(await tryOut({ "a.java": text })).toMatchObject(printed("1\n"));
  });

  test("starts under a memory limit that is larger than the machine", async () => {
    const files = { "A.java": "class A { public static void main(String[] a) { System.out.print(1); } }" };
    const memoryMiB = Math.ceil((8 * totalmem()) / 2 ** 20);
    expect(await tryOut(files, { memoryMiB })).toMatchObject(printed("1"));
  });

  test("a cache that no class path can name is our failure", async () => {
    const store = new Store(join(folderWith(), "12:30"));
    const builder = new Builder(store, sandbox, builderWith().languages);
    const building = builder.build(sourceOf({ "A.java": `class A { ${main("1")} }` }));
    await expect(building).rejects.toThrow(/holds ":".*VERDICT_CACHE_DIR/);
  });

  test("endless recursion is an RTE", async () => {
    const text = "class A { public static void main(String[] args) { main(args); } }";
    expect(await tryOut({ "a.java": text }, { memoryMiB: 64 })).toMatchObject({
      verdict: "RTE",
      reason: expect.stringContaining("StackOverflowError"),
    });
  });

  test("a class gets class-data archives, and the same output", async () => {
    const builder = builderWith();
    const files = { "a.java": `class A { ${main('String.format("%.1f", 1.5)')} }` };
    builder.expect(Array(10).fill(sourceOf(files)));
    expect(await tryOut(files, { builder })).toMatchObject({ ...printed("1.5\n"), stderr: "" });
    expect(
      readdirSync(cache, { recursive: true }).filter((name) => /\.folder.*\.jsa$/.test(String(name))),
    ).toHaveLength(2);
  }, 240_000);
});

describe.skipIf(missing("python3")).concurrent("Python", () => {
  test("runs as a script would", async () => {
    const text = [
      '"""About."""',
      "from __future__ import annotations",
      "import os, sys",
      "print(__name__, __doc__, os.path.basename(__file__), os.path.isfile(sys.argv[0]), 'start' in dir())",
      "quit()",
      "print('unreached')",
    ].join("\n");
    expect(await tryOut({ "lab.py": text })).toMatchObject(printed("__main__ About. lab.py True False\n"));
    expect(await tryOut({ "lab.py": "exit(3)" })).toMatchObject({ reason: "exited with code 3" });
  });

  test("imports the files and packages beside it", async () => {
    const files = {
      "lab.py": "import two\nprint(two.one.N)",
      "two.py": "from parts import one",
      "parts/__init__.py": "",
      "parts/one.py": "N = 1",
    };
    expect(await tryOut(files)).toMatchObject(printed("1\n"));
  });

  test("a trace names the file and the line", async () => {
    const { stderr } = await tryOut({ "lab.py": "\n1 // 0" });
    expect(stderr).toContain('File "lab.py", line 2');
    expect(stderr).not.toContain(cache);
  });

  test("keeps a declared encoding", async () => {
    const files = { "a.py": Buffer.from("# coding: latin-1\nprint('é')", "latin1") };
    expect(await tryOut(files)).toMatchObject(printed("é\n"));
  });

  test("orders a set of strings the same way on every run", async () => {
    const files = { "a.py": "print(set('abcdefghijklmnopqrstuvwxyz'))" };
    expect((await tryOut(files)).stdout).toBe((await tryOut(files)).stdout);
  });

  test("an included __main__.py drives the submission", async () => {
    const include = filesOf({ "__main__.py": "import lab\nprint(lab.answer)" });
    expect(await tryOut({ "lab.py": "answer = 7" }, { include })).toMatchObject(printed("7\n"));
  });
});

describe.concurrent("JavaScript and TypeScript", () => {
  test.each([
    {
      "a.js": 'const { one } = require("./b");\nif (require.main === module) console.log(one);',
      "b.js": "exports.one = 1;",
    },
    { "a.js": 'import { one } from "./b.js";\nconsole.log(await one);', "b.js": "export const one = 1;" },
    {
      "a.ts": 'import { one } from "./b";\nif (require.main === module) console.log(one);',
      "b.ts": "export const one: number = 1;",
    },
    { "a.ts": 'enum N { One = 1 }\nrequire("fs");\nconsole.log(await N.One);' },
  ])("runs either kind of module: %#", async (files) => {
    expect(await tryOut(files)).toMatchObject(printed("1\n"));
  });

  test("a syntax error in an ES module is a compile error", async () => {
    expect(await tryOut({ "a.js": 'import "node:fs";\nlet = = 1;' })).toMatchObject({ verdict: "CE" });
  });

  test("a TypeScript trace names the source's line", async () => {
    expect((await tryOut({ "lab.ts": "type T = 1;\n\nthrow new Error();" })).stderr).toContain("lab.ts:3");
  });

  test("endless recursion is an RTE", async () => {
    expect(await tryOut({ "a.js": "(function f() { f(); })();" }, { memoryMiB: 64 })).toMatchObject({
      verdict: "RTE",
      reason: expect.stringContaining("call stack"),
    });
  });
});

describe.concurrent("folders with scripts", () => {
  test("build makes run", async () => {
    const files = {
      build: "#!/bin/sh\r\ncc -o run a.c\r\n",
      "a.c": '#include <stdio.h>\nint main(void) { puts("built"); }',
    };
    expect(await tryOut(files, { scripts: true })).toMatchObject(printed("built\n"));
  });

  test("run finds its folder, with no #! line", async () => {
    const files = { run: 'cat "$(dirname "$0")/words"\n', words: "beside\n" };
    expect(await tryOut(files, { scripts: true })).toMatchObject(printed("beside\n"));
  });

  test("a build that leaves no run, or a link for it, is a compile error", async () => {
    expect(await tryOut({ build: "ln -s /bin/true run\n" }, { scripts: true })).toMatchObject({
      verdict: "CE",
      reason: expect.stringContaining("no file called run"),
    });
  });
});
