import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { identifyProgram } from "../../src/program/identify/identify.js";
import { BUILT_IN } from "../../src/program/languages.js";
import { zipOf } from "../archives.js";
import { gradeClass, testsYaml, verdictsOf } from "../calls/grade-calls.js";
import { folderWith, verdict } from "../harness.js";

const program = (body, top = "") =>
  `#include <stdio.h>\n#include <stdlib.h>\n${top}\nint main(void) {\n${body}\nputs("3"); return 0; }\n`;
const problem = (settings) => ({ "1.in": "", "1.ans": "3\n", "verdict.yaml": settings });
const under = (id, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${id}/${path}`, text]));
const RULES =
  "bin/app: src/main.c\n\tgcc -DWORD=3 -c src/main.c -o obj/main.o\n\tmkdir -p bin\n\t$(CC) obj/main.o -o $@ -static\n";
const PROJECT = {
  Makefile: RULES,
  "src/main.c": program("int three = WORD;"),
  "src/test.c": "int main(void) { return 1; }",
  "obj/main.o": "stale",
  "bin/app": "#!/bin/sh\necho 3\n",
};

describe("make", async () => {
  const { rows } = await gradeClass(
    { ...problem("make: bin/app"), "submissions/accepted/plain.py": "print(3)" },
    {
      ...under("right/project", PROJECT),
      ...under("windows", { ...PROJECT, Makefile: `\ufeff${RULES.replaceAll("\n", "\r\n")}` }),
      ...under("all", { ...PROJECT, Makefile: RULES.replace("bin/app:", "all:").replace("$@", "bin/app") }),
      ...under("spaces", { ...PROJECT, Makefile: RULES.replace("\t", "    ") }),
      ...under("broken", { ...PROJECT, "src/main.c": "int main(void) { return x; }" }),
      ...under("stale", { ...PROJECT, Makefile: "bin/app:\n" }),
      ...under("empty", { Makefile: RULES, "src/main.c": PROJECT["src/main.c"], "obj/.gitkeep": "" }),
      "zipped.zip": await zipOf({
        "p/Makefile": RULES,
        "p/src/main.c": PROJECT["src/main.c"],
        "p/obj/.gitkeep": "",
      }),
      "without.c": program(""),
    },
    "--no-explain",
  );
  test.each([
    ["right", "AC", "Passed"],
    ["windows", "AC", "Passed"],
    ["all", "AC", "Passed"],
    ["empty", "AC", "Passed"],
    ["zipped", "AC", "Passed"],
    ["spaces", "CE", "Makefile:2: *** missing separator"],
    ["broken", "CE", "src/main.c:1:25: error"],
    ["stale", "CE", "made no program called bin/app"],
    ["without", "CE", "there is no Makefile"],
  ])("%s is %s", (id, verdict, message) => {
    expect(rows[id]).toMatchObject({ verdict, message: expect.stringContaining(message) });
  });

  test("a Makefile that an editor renamed is found, and old objects are left out", () => {
    const files = ["p/Makefile.txt", "p/a.c", "p/run.py", "p/a.d", "p/lib.a"].map((path) => ({
      path,
      bytes: Buffer.from("x"),
    }));
    const { source } = identifyProgram(files, BUILT_IN, { made: true });
    expect([source.language, ...[...source.files, ...source.data].map(({ path }) => path)]).toEqual([
      "c",
      "a.c",
      "Makefile",
      "run.py",
    ]);
  });

  test.each(["../app", "-f", "CC=x"])("the target %s is refused", async (target) => {
    expect((await gradeClass(problem(`make: "${target}"`), { "a.c": "" })).stderr).toContain(
      "the name of the program",
    );
  });

  test("a missing make is not the student's fault", async () => {
    const bin = folderWith();
    for (const name of ["gcc", "cc", "as", "ld"]) symlinkSync(`/usr/bin/${name}`, join(bin, name));
    const args = [
      "grade",
      folderWith(problem("make: other")),
      folderWith(under("a", PROJECT)),
      "--json",
      "--out",
      join(bin, "out"),
    ];
    const { stdout } = await verdict(args, { env: { PATH: bin } });
    expect(JSON.parse(stdout).submissions).toMatchObject([
      { verdict: "JE", message: expect.stringContaining("install make") },
    ]);
  });
});

describe("memory-errors: fail", async () => {
  const cases = {
    "freed.c": [
      program(
        "void *p[3000]; for (int i = 0; i < 6000; i++) i < 3000 ? p[i] = malloc(i) : free(p[i * 7 % 3000]);",
      ),
      "Passed",
    ],
    "reachable.c": [
      program(
        'all = malloc(8); *all = malloc(4); void *p = malloc(1); puts("3"); exit(0);',
        "static void **all;",
      ),
      "Passed",
    ],
    "threads.c": [
      program(
        "pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0);",
        "#include <pthread.h>\nvoid *idle(void *x) { return x; }",
      ),
      "Passed",
    ],
    "leaks.c": [
      program("void **p = malloc(8); *p = malloc(4);"),
      "12 bytes were allocated and never freed (leaks.c, line 5)",
    ],
    "overflows.c": [
      program("char *p = malloc(1); p[1] = 0; free(p);"),
      "heap-buffer-overflow) (overflows.c, line 5)",
    ],
    "mismatch.cpp": [program("delete new int[2];"), "new[] needs delete[] (mismatch.cpp, line 5)"],
    "script.py": ["print(3)", "Passed"],
  };
  const handIns = Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text]));
  const { rows, out } = await gradeClass(problem("memory-errors: fail"), handIns);
  test.each(Object.entries(cases))("%s", (name, [, message]) => {
    const verdict = message === "Passed" ? "AC" : "RTE";
    expect(rows[name.split(".")[0]]).toMatchObject({ verdict, message: expect.stringContaining(message) });
  });
  test("a report shows only the student's frames", () => {
    expect(rows.leaks.diagnosis.location).toEqual({ file: "leaks.c", line: 5 });
    expect(rows.overflows.failure.stderr.match(/ in \w+ \S+:\d+/g)).toEqual(
      Array(2).fill(" in main overflows.c:5"),
    );
    expect(readFileSync(join(out, "feedback/leaks.txt"), "utf8")).not.toMatch(/libc|__wrap|\/tmp/);
  });

  test("under make", async () => {
    const leaky = { ...PROJECT, "src/main.c": program("malloc(1);") };
    const { rows } = await gradeClass(
      problem("make: bin/app\nmemory-errors: fail"),
      { ...under("a", PROJECT), ...under("b", leaky) },
      "--no-explain",
    );
    expect([rows.a.verdict, rows.b.message]).toEqual([
      "AC",
      expect.stringContaining("never freed (src/main.c, line 5)"),
    ]);
  });

  test("in calls, what is returned is no leak, but what a destructor leaves is", async () => {
    const BOX =
      "char *make(int) { return new char[1](); }\nstruct Box {\n  int *p = new int(1);\n  ~Box() { delete p; }\n  int get() { return *p; }\n};";
    const tests = [
      { call: "make(1)", returns: "" },
      { setup: "Box b", call: "b.get()", returns: 1 },
      { setup: "Box b; char *s = make(0);", call: "b.get()", returns: 1 },
    ];
    const { rows } = await gradeClass(
      { ...testsYaml(tests), "verdict.yaml": "memory-errors: fail" },
      { "a.cpp": BOX, "b.cpp": BOX.replace("delete p;", "") },
      "--no-explain",
    );
    expect([verdictsOf(rows.a), verdictsOf(rows.b)]).toEqual(["AC AC AC", "AC RTE RTE"]);
    expect(rows.b.message).toContain("never freed (b.cpp, line");
  });
});
