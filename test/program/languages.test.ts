import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { missing } from "../harness.js";
import { printed, tryingOut } from "./try-out.js";

const { builderWith, cache, sourceOf, tryOut } = await tryingOut();

const inC = (body: string, top = "") =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${top}\nint main(void) { ${body} }\n`;
const inJava = (body: string, top = "") =>
  `class Try { ${top} public static void main(String[] args) { ${body} } }\n`;

const inGo = (body: string, top = "") => `package main\nimport "fmt"\n${top}\nfunc main() { ${body} }\n`;

const DEEP_C =
  "int depth(int n) { volatile char pad[64]; pad[0] = 1; return n ? depth(n - 1) + pad[0] : 0; }";
const JS = {
  tool: "node",
  hello: '// größe\nconsole.log("é");\n',
  broken: "\nlet = = 1;\n",
  deep: "const depth = (n) => (n ? depth(n - 1) + 1 : 0);\nconsole.log(depth(500000));\n",
  crash: "null.length;\n",
  hungry: {
    "a growing heap":
      "const all = []; for (let i = 0; i < 400; i++) all.push(new Array(1e5).fill(i + 0.5));\n",
    buffers: "const all = []; for (let i = 0; i < 400; i++) all.push(Buffer.alloc(2 ** 20, 1));\n",
    "one huge allocation": "new ArrayBuffer(2 ** 46);\n",
  },
};
const PYTHON = {
  tool: "python3",
  hello: '# größe\nprint("é")\n',
  broken: "\nprint(1 +* 2)\n",
  deep: "import sys\nsys.setrecursionlimit(10**6)\ndef depth(n): return depth(n - 1) + 1 if n else 0\nprint(depth(200000) + 300000)\n",
  crash: "[][0]\n",
  hungry: {
    "slow growth": "all = [bytearray(b'x' * 2**20) for _ in range(400)]\n",
    "one huge allocation": "[0] * 10**13\n",
  },
};

// Each hungry program stops by itself at about 400 MiB, or asks for more than any machine has.
const CASES = {
  c: {
    tool: "gcc",
    hello: `/* größe */\n${inC('puts("é");')}`,
    broken: "\nint main(void) { return 0 }\n",
    deep: inC('printf("%d\\n", depth(500000));', DEEP_C),
    crash: inC("*(volatile int *)0 = 1;"),
    hungry: {
      "one huge allocation": inC("volatile char *all = malloc(1ULL << 46); all[0] = 1;"),
      "a static array": inC(
        "for (long i = 0; i < sizeof all; i += 512) all[i] = 1;",
        "volatile char all[400 << 20];",
      ),
    },
  },
  cpp: {
    tool: "g++",
    hello: `// größe\n${inC('puts("é");')}`,
    broken: "\nint main() { return 0 }\n",
    deep: inC('printf("%d\\n", depth(500000));', DEEP_C),
    crash: inC("throw 1;"),
    hungry: {
      "one huge allocation": inC("volatile char *all = new char[1ULL << 46]; all[0] = 1;"),
      "slow growth": inC(
        "for (int i = 0; i < 100000; i++) { volatile char *page = new char[4096]; page[0] = 1; }",
      ),
    },
  },
  py: PYTHON,
  java: {
    tool: "javac",
    hello: `// größe\n${inJava('System.out.println("é");')}`,
    broken: "\nclass Try { int x = ; }\n",
    deep: inJava(
      "System.out.println(depth(500000));",
      "static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }",
    ),
    crash: inJava("System.out.println(args[0]);"),
    hungry: {
      "a growing heap": inJava(
        "long[][] all = new long[400][]; for (int i = 0; i < 400; i++) all[i] = new long[1 << 17];",
      ),
      "a static array, even if the error is caught": inJava(
        "try { Big.all[0] = 1; } catch (Throwable error) {}",
        "static class Big { static int[] all = new int[100 << 20]; }",
      ),
    },
  },
  js: JS,
  ts: {
    ...JS,
    hello: '// größe\nconst word: string = "é";\nconsole.log(word);\n',
    hungry: { "a growing heap": JS.hungry["a growing heap"] },
  },
  go: {
    tool: "go",
    hello: `// größe\n${inGo('fmt.Println("é")')}`,
    broken: 'package main\nfunc main() { var x int = "" }\n',
    deep: inGo(
      "fmt.Println(depth(500000))",
      "func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }",
    ),
    crash: inGo("var none []int; fmt.Println(none[0])"),
    hungry: {
      "one huge allocation": inGo("fmt.Println(make([]byte, 1<<46))"),
      "slow growth": inGo(
        "all := make([]byte, 400<<20); for i := range all { all[i] = 1 }; fmt.Println(all[9])",
      ),
    },
  },
  kt: {
    tool: "kotlinc",
    hello: '// größe\nfun main() = println("é")\n',
    broken: "\nfun main() { val x: Int = true }\n",
    deep: "fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1\nfun main() = println(depth(500000))\n",
    crash: "fun main() = println(readln())\n",
    hungry: { "a growing heap": "fun main() = println(Array(400) { LongArray(1 shl 17) }.size)\n" },
  },
  rs: {
    tool: "rustc",
    hello: '// größe\nfn main() { println!("é"); }\n',
    broken: "\nfn main() { let x: i32 = true; }\n",
    deep: 'fn depth(n: u32) -> u32 { if n == 0 { 0 } else { let below = depth(n - 1); unsafe { std::ptr::read_volatile(&below) + 1 } } }\nfn main() { println!("{}", depth(500000)); }\n',
    crash: 'fn main() { panic!("no"); }\n',
    hungry: { "one huge allocation": 'fn main() { println!("{:p}", vec![1u8; 1 << 46].as_ptr()); }\n' },
  },
};

for (const [extension, { tool, hello, broken, deep, crash, hungry }] of Object.entries(CASES)) {
  describe.skipIf(missing(tool)).concurrent(`.${extension}`, () => {
    test("takes a byte-order mark, CRLF, and spaces, accents and a dash in the name", async () => {
      const files = { [`-mon été 1.${extension}`]: `\uFEFF${hello.replaceAll("\n", "\r\n")}` };
      expect(await tryOut(files)).toMatchObject(printed("é\n"));
    });

    test("takes UTF-16", async () => {
      const files = { [`a.${extension}`]: Buffer.from(`\uFEFF${hello}`, "utf16le") };
      expect(await tryOut(files)).toMatchObject(printed("é\n"));
    });

    test("takes a comment in Windows-1252", async () => {
      const files = { [`a.${extension}`]: Buffer.from(hello.replace("é", "e"), "latin1") };
      expect(await tryOut(files)).toMatchObject(printed("e\n"));
    });

    test("names the file and line of a compile error, and nothing of the cache", async () => {
      const { verdict, reason, stderr } = await tryOut({ [`lab.${extension}`]: broken });
      expect(verdict).toBe("CE");
      expect(reason).toMatch(new RegExp(`^lab\\.${extension}:2\\b.*error`, "i"));
      expect(stderr).not.toContain(cache);
    });

    test("recurses deeply", async () => {
      expect(await tryOut({ [`a.${extension}`]: deep })).toMatchObject(printed("500000\n"));
    });

    test("a crash is an RTE", async () => {
      expect(await tryOut({ [`a.${extension}`]: crash })).toMatchObject({ verdict: "RTE" });
    });

    test.each(Object.entries(hungry))("%s is an MLE", async (_, text) => {
      expect(await tryOut({ [`a.${extension}`]: text }, { memoryMiB: 64 })).toMatchObject({ verdict: "MLE" });
    });
  });
}

describe.skipIf(missing("go"))("Go", () => {
  test("builds a module with packages of its own, and keeps no cache with the program", async () => {
    const files = {
      "go.mod": "module lab\n",
      "_main.go":
        'package main\nimport ("fmt"; "lab/sum"; "encoding/hex")\nfunc main() { fmt.Println(sum.Of(one), hex.EncodedLen(2)) }\n',
      "one.go": "package main\nconst one = 1\n",
      "sum/sum.go": "package sum\nfunc Of(n int) int { return n + n }\n",
    };
    expect(await tryOut(files)).toMatchObject(printed("2 4\n"));
    const { program } = await builderWith().build(sourceOf(files));
    expect(readdirSync(program.folder)).not.toContain("verdict-program-cache");
  });

  test("garbage is no MLE, and a panic is quoted", async () => {
    const body = `kept := make([]byte, 70<<20); for i := range kept { kept[i] = 1 }
      for n := 0; n < 300; n++ { junk = make([]byte, 1<<20); for i := range junk { junk[i] = kept[i] } }
      fmt.Println(kept[len(kept)])`;
    const { verdict, reason } = await tryOut({ "a.go": inGo(body, "var junk []byte") }, { memoryMiB: 128 });
    expect([verdict, reason]).toEqual(["RTE", expect.stringContaining("index out of range")]);
  });
});

test.each(["go", "Kotlin"])("a whole definition of %s owes nothing to the built-in one", async (name) => {
  const builder = builderWith({ [name]: { extensions: [".own"], run: ["sh", "-c", "cat {folder}/a.own"] } });
  expect(sourceOf({ "a.own": "hi" }, builder).language).toBe(name);
  expect(await tryOut({ "a.own": "hi" }, { builder })).toMatchObject(printed("hi"));
});

describe.skipIf(missing("pypy3")).concurrent("PyPy, by a setting", () => {
  const builder = builderWith({ python: { command: "pypy3" } });

  test("runs Python, deeply", async () => {
    const text = `${PYTHON.deep}print(sys.implementation.name)\nexit()\n`;
    expect(await tryOut({ "a.py": text }, { builder })).toMatchObject(printed("500000\npypy\n"));
  });

  test.each(Object.entries(PYTHON.hungry))("%s is an MLE", async (_, text) => {
    expect(await tryOut({ "a.py": text }, { builder, memoryMiB: 64 })).toMatchObject({ verdict: "MLE" });
  });
});
