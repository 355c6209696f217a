import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { mayHoldUnset } from "../../src/program/languages/c/faults/unset-candidates.js";
import { findOnPath } from "../../src/sandbox/host.js";
import { folderWith, missing, verdict } from "../harness.js";
import { newCache } from "../support/new-cache.js";

/** It should print the largest of n numbers. `body` is on line 5. */
const inC = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint largest(int n) {\nint i, x;\n${body}\n}\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", largest(n)); return 0; }\n`;
const EACH = 'for (i = 0; i < n; i++) { scanf("%d", &x);';
const inCpp = (body: string) => `#include <iostream>\n\nint main() {\nint n; std::cin >> n;\n${body}\n}\n`;
const EACH_CPP = "while (n--) { int x; std::cin >> x;";

const DEPENDS = {
  "maximum.c": inC(`int best; ${EACH} if (x > best) best = x; } return best;`),
  "sum.c": inC(
    `int best = 0, zero; ${EACH} zero += x; zero -= x; if (x > best) best = x; } return best + zero;`,
  ),
  "flag.c": inC(
    `int best = 0, stop; ${EACH} if (!stop && x > best) best = x; if (x < 0) stop = 1; } return best;`,
  ),
  "optimised.c": inC(
    `int best = 0, stop; ${EACH} if (x > best) best = x; if (x < 0) stop = 1; } return stop == 1 ? 0 : best;`,
  ),
  "prompts.c": inC(`int best; printf("Numbers: "); ${EACH} if (x > best) best = x; } return best;`),
  "array.c": inC(`int seen[50]; ${EACH} seen[x] = 1; } for (i = 49; !seen[i]; i--); return i;`),
  "item.c": inC(`int a[50]; int best = a[0]; ${EACH} a[i] = x; if (a[i] > best) best = a[i]; } return best;`),
  "heap.c": inC(`int *seen = malloc(200); ${EACH} seen[x] = 1; } for (i = 49; !seen[i]; i--); return i;`),
  "field.cpp": inC(
    `struct Table { int best; } *t = new Table; ${EACH} if (x > t->best) t->best = x; } return t->best;`,
  ),
  "past-end.cpp": inCpp(
    `int best = 0; n++; ${EACH_CPP} if (x > best || x == 1 || x < 0) best = x; } std::cout << best << "\\n";`,
  ),
  "local.cpp": inCpp(`int best; ${EACH_CPP} if (x > best) best = x; } std::cout << best << "\\n";`),
};
const DOES_NOT = {
  "set-first.c": inC(`int best; ${EACH} if (i == 0 || x > best) best = x; } return best;`),
  "harmless-read.c": inC(`int best; ${EACH} if (x > best || i == 0) best = x; } return best;`),
  "large-array.c": inC(
    `int best = 0; ${EACH} for (int k = 0; k < 9999; k++) { volatile int v[200000]; v[k] = x; if (v[k] > best) best = x; } } return best;`,
  ),
  "wrong.c": inC(`int best; ${EACH} best = x; } return best;`),
  "random.c": inC(`${EACH} } return getpid() + clock() % 1000 + 100;`),
  "plain.cpp": inCpp(`int best = 0; ${EACH_CPP} if (x > best) best = x; } std::cout << best << "\\n";`),
};
const PROBLEM = { "p/1.in": "3\n4 9 2\n", "p/1.out": "9\n", "p/2.in": "1\n7\n", "p/2.out": "7\n" };

async function graded(problem: Record<string, string>, programs: Record<string, string>, env = undefined) {
  const handIns = Object.entries(programs).map(([name, text]) => [`class/${name}`, text]);
  const cwd = folderWith({ ...problem, ...Object.fromEntries(handIns) });
  const args = ["grade", "p", "class", "--json", "--no-explain", "--allow-unisolated", "--out", "out"];
  const { submissions } = JSON.parse((await verdict(args, { cwd, env })).stdout);
  return (name: string) => {
    const row = submissions.find(({ id }) => id === name.replace(/[./].*/, ""));
    return { ...row, told: readFileSync(join(cwd, `out/feedback/${row.id}.txt`), "utf8") };
  };
}

describe("with explanations off", () => {
  let rowOf: Awaited<ReturnType<typeof graded>>;
  beforeAll(async () => {
    rowOf = await graded(PROBLEM, { ...DEPENDS, ...DOES_NOT });
  }, 240_000);

  test.skipIf(missing("valgrind")).each(Object.keys(DEPENDS))("%s: both are told the line", (name) => {
    const { doubts, told } = rowOf(name);
    for (const text of [doubts.join(), told.replace(/\s+/g, " ")])
      expect(text).toMatch(/line 5\b.*uninitialised|uninitialised.*line 5\b/);
  });

  test.each(Object.keys(DOES_NOT))("%s is not blamed", (name) => {
    const { verdict, doubts, told } = rowOf(name);
    expect(verdict).toBe(/wrong|random/.test(name) ? "WA" : "AC");
    expect(doubts.join() + told).not.toContain("uninitialised");
  });
});

test.skipIf(missing("valgrind"))("without valgrind, the line is found all the same", async () => {
  const bin = folderWith();
  for (const name of ["gcc", "cc", "as", "ld", "sh"]) symlinkSync(findOnPath(name), join(bin, name));
  const programs = { ...DEPENDS, ...DOES_NOT };
  const names = ["maximum.c", "array.c", "harmless-read.c"];
  const rowOf = await graded(PROBLEM, Object.fromEntries(names.map((name) => [name, programs[name]])), {
    PATH: bin,
  });
  expect(rowOf("maximum.c").doubts.join()).toContain("line 5: 'best' is uninitialised");
  expect(rowOf("array.c").doubts.join()).toContain("line 5: 'seen' is uninitialised");
  expect(rowOf("harmless-read.c").doubts).toEqual([]);
});

test.each([
  ["int n = 0; std::vector<int> v; string s;", false],
  ['int i, n; scanf("%d", &n); for (i = 0; i < n; i++) g(i);', false],
  ["int x; while (g()) { cin >> x; g(x); }", false],
  ["int x; while (g()) { cin >> x; } g(x);", true],
  ["int x; x = x + 1;", true],
  ["int x, y = x; x = 1;", true],
  ["int x; if (g()) x = 1; else g(x);", true],
  ["int v[3];", true],
  ["Point p; g(p.x);", true],
  ["int *p = new int;", true],
])("whether %s needs a second build", async (body, expected) => {
  expect(await mayHoldUnset([{ path: "a.cpp", bytes: Buffer.from(`void f() { ${body} }`) }])).toBe(expected);
});

const SUM_TO = "int sum_to(int n) {\n  int sum;\n  while (n > 0) sum += n--;\n  return sum;\n}\n";
test.each([
  ["a call", { "p/tests.yaml": "- { call: sum_to(3), returns: 6 }\n" }, { "a.c": SUM_TO }],
  [
    "a Makefile's program",
    { "p/1.in": "\n", "p/1.out": "6\n", "p/verdict.yaml": "make: app\n" },
    {
      "a/a.c": `${SUM_TO}#include <stdio.h>\nint main(void) { printf("%d\\n", sum_to(getchar() - 7)); }\n`,
      "a/Makefile": "app: a.c\n\tcc -O2 -o app a.c\n",
    },
  ],
])("%s is examined too", async (_, problem, programs) => {
  expect((await graded(problem, programs))("a").doubts.join()).toMatch(/'sum'/);
});

const SANDBOX_BY_CACHE = { a: "", "a-much-longer-name-than-the-first-one-has": "", b: "landlock" };
const caches = folderWith();
for (const name of Object.keys(SANDBOX_BY_CACHE))
  cpSync(await newCache(), join(caches, name), { recursive: true });

test.each(["", "make: a"])(
  "unset memory holds the same in every run, folder and sandbox %s",
  async (setting) => {
    const program = `#include <stdio.h>
#include <stdlib.h>
__attribute__((noinline)) unsigned long leftovers(void) {
  volatile unsigned long stack[4096], *heap = malloc(80), hash = (unsigned long)stack + (unsigned long)heap;
  for (int i = 0; i < 4096; i++) hash = hash * 31 + stack[i] + heap[i % 10];
  return hash;
}
int main(void) { unsigned long n, first = leftovers(); scanf("%lu", &n); printf("%lu ", first + n); printf("%lu\\n", leftovers()); }`;
    const seen = new Set<string>();
    for (const [name, sandbox] of Object.entries(SANDBOX_BY_CACHE)) {
      const env = { VERDICT_CACHE_DIR: join(caches, name), VERDICT_SANDBOX: sandbox };
      const problem = { "p/1.in": "1\n", "p/1.out": "0 0\n", "p/verdict.yaml": `compare: exact\n${setting}` };
      const { failure } = (
        await graded(problem, { "a/a.c": program, "a/Makefile": "a: a.c\n\tcc -o a a.c\n" }, env)
      )("a");
      seen.add(failure.difference.actual.text);
    }
    expect([...seen]).toEqual([expect.stringMatching(/^\d+ \d+/)]);
  },
  120_000,
);
