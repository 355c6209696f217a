// What must hold under old and new compilers alike. .ci/run runs this folder under the newest ones too.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, folderWith, missing } from "../harness.js";
import { printed, tryingOut } from "./try-out.js";

const { builderWith, tryOut } = await tryingOut();

test.each([
  [
    "an undeclared function",
    'main() { printf("%d", twice(2)); return 0; }\nint twice(int n) { return 2 * n; }',
  ],
  [
    "a pointer of another type",
    '#include <stdio.h>\nint main() { int a[1] = {4}, *p = &a; char c = NULL; printf("%d", *p + c); }',
  ],
  ["a return with no value", '#include <stdio.h>\nint f() { return; }\nint main() { f(); printf("4"); }'],
  [
    "its own bool",
    '#include <stdio.h>\ntypedef enum { false, true } bool;\nint f();\nint main() { printf("%d", f(3)); }\nint f(int n) { return n + true; }',
  ],
  ["a feature of C23", '#include <stdio.h>\nint main() { printf("%d", 0\'4); }'],
])("C with %s builds", async (_, text) => {
  expect(await tryOut({ "a.c": text })).toMatchObject(printed("4"));
});

const CONTAINS = '#include <bits/stdc++.h>\nint main() { std::cout << std::string("ab").contains("b"); }';

test("C++23 builds", async () => {
  const text =
    '#include <string>\n#include <cstdio>\nint main() { std::printf("%d", std::string("ab").contains("b")); }';
  expect(await tryOut({ "a.cpp": text })).toMatchObject(printed("1"));
});

test("a mistake is still reported as the first standard sees it", async () => {
  const { verdict, reason } = await tryOut({ "a.c": "int main(void) { return x; }" });
  expect([verdict, reason]).toEqual(["CE", expect.stringMatching(/a\.c:1.*undeclared/)]);
});

// Only the newest toolchains are asked for this: see .ci/newest-toolchains.
const { VERDICT_TEST_LIBCXX: clang } = process.env;
if (clang) {
  test("bits/stdc++.h works under Clang with libc++", async () => {
    const builder = builderWith({ cpp: { command: clang, flags: ["-O2", "-stdlib=libc++"] } });
    expect(await tryOut({ "a.cpp": CONTAINS }, { builder })).toMatchObject(printed("1"));
  });
}

test.skipIf(missing("javac"))(
  "a compact Java source runs from Java 25, and is a compile error before",
  async () => {
    const version = Number(/\d+/.exec(execFileSync("javac", ["-version"], { encoding: "utf8" }))[0]);
    const text =
      "int twice(int n) { return 2 * n; }\nvoid main() { IO.println(twice(Integer.parseInt(IO.readln()))); }";
    const expected = version >= 25 ? printed("4\n") : { verdict: "CE" };
    expect(await tryOut({ "lab 3 (1).java": text }, { stdin: "2\n" })).toMatchObject(expected);
  },
);

test.skipIf(missing("python3"))(
  "multiprocessing works, whatever this Python's way to start a process",
  async () => {
    const text =
      "from multiprocessing import Pool\ndef f(n): return 2 * n\nif __name__ == '__main__':\n    with Pool(2) as p: print(p.map(f, [2]))";
    expect(await tryOut({ "a.py": text })).toMatchObject(printed("[4]\n"));
  },
);

test.skipIf(missing("python3"))(
  "a virtual environment made with --copies serves as the interpreter",
  async () => {
    const folder = join(folderWith(), "env");
    await execa("python3", ["-m", "venv", "--copies", "--without-pip", folder]);
    const builder = builderWith({ python: { command: join(folder, "bin/python3") } });
    expect(await tryOut({ "a.py": "import json\nprint(json.dumps(4))" }, { builder })).toMatchObject(
      printed("4\n"),
    );
  },
);

test("a low limit on the stack is named, and its verdict is not kept", async () => {
  const deep =
    '#include <stdio.h>\nint f(int n) { volatile int a[9] = {1}; return n ? f(n - 1) + a[0] : 0; }\nint main(void) { printf("%d", f(500000)); }';
  const cwd = folderWith({ "lab/1.in": "", "lab/1.ans": "500000", "deep.c": deep });
  const grade = async (limit) => {
    const script = `${limit}; exec "$0" "$1" grade lab deep.c --no-explain --json`;
    const { warnings, submissions } = JSON.parse(
      (await execa("sh", ["-c", script, process.execPath, CLI], { cwd })).stdout,
    );
    return [submissions[0].verdict, ...warnings];
  };
  expect(await grade("ulimit -s 8192")).toEqual([
    "RTE",
    expect.stringContaining("limits the stack to 8 MiB"),
  ]);
  expect(await grade(":")).toEqual(["AC"]);
});
