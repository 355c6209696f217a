import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSteps } from "../../src/program/calls/parse-steps.js";
import { float, integer } from "../../src/program/calls/value.js";
import { BUILT_IN } from "../../src/program/languages.js";
import { folderWith, verdict } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { changedOnTheTrip, resultsOf, shownCalls } from "./harness-run.js";

const FUNCTIONS = `#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#define COLUMNS 2
typedef struct { int x, y; } Point;
typedef struct node { int value; struct node *next; } *List;
struct bits { unsigned a : 1; };
typedef long long big;
static big sum(const int a[], int n) { big s = 0; while (n--) s += a[n]; return s; }
int at(int *a, int index, int size) { return index < size ? a[index] : -1; }
int corner(int rows, int cols, int m[rows][cols]) { return m[rows - 1][cols - 1]; }
void zero(int m[][COLUMNS], int rows) { m[rows - 1][0] = 0; }
int ragged(int **m, int rows, int cols) { return m[rows - 1][cols - 1]; }
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
void shout(char *s) { while (*s) *s++ -= 32; *s++ = '!'; *s = 0; }
const char *last(char *words[], int n) { return words[n - 1]; }
char *none(void) { return NULL; }
char *wild(void) { return (char *)8; }
int *unsized(void) { return calloc(1, 4); }
int *range(int k, int *returnSize) { int *a = calloc(k, 4); a[1] = 1; *returnSize = k; return a; }
Point flip(Point p) { return (Point){p.y, p.x}; }
void move(Point *p) { p->x++; }
List ring(void) { List l = calloc(1, sizeof *l); return l->next = l; }
struct box { struct box *inner; };
struct box *nested(int n) { struct box *b = calloc(1, sizeof *b); b->inner = n ? nested(n - 1) : 0; return b; }
List chain(int n) { List l = 0; while (n--) { List h = calloc(1, sizeof *h); h->next = l; l = h; } return l; }
int abs(int new) { return 7; }
#define LOCAL static
#define VOLATILE static volatile
LOCAL int one(void) { return 1; }
VOLATILE int unusual(void) { return 1; }
int old(a) int a; { return a; }
inline int twice(int x) { return 2 * x; }
float tenth(void) { return 0.1f; }
int apply(int (*f)(int)) { return f(1); }
int any(int n, ...) { return n; }
int bit(struct bits b) { return b.a; }
#ifdef NEVER
int gone(void) { return 1; }
#endif
`;
const point = (x, y) => ({ object: "Point", fields: Object.entries({ x, y }) });
const CALLS = {
  "sum([1, 2])": { returns: 3 },
  "sum([1, 2], 1)": { returns: 1 },
  "sum((int[]){1, 2}, 2)": { returns: 3 },
  "at([5, 6, 7], 1)": { returns: 6 },
  "corner([[1, 2, 3], [4, 5, 6]])": { returns: 6 },
  "zero([[1, 2], [3]])": { args: [[[1, 2], [0]]] },
  "ragged([[1, 2], [3, 4]])": { returns: 4 },
  "swap(1, 2)": { args: [2, 1] },
  'shout("hi")': { args: ["HI!"] },
  'last(["a", "é"])': { returns: "é" },
  "none()": { returns: null },
  "wild()": { returns: { opaque: "a pointer to memory that is not valid" } },
  "unsized()": { returns: { opaque: "a pointer to an array of unknown length" } },
  "range(2)": { returns: [0, 1] },
  "flip({1, 2})": { returns: point(2, 1) },
  'move({"y": 5, "x": 1})': { args: [point(2, 5)] },
  "ring()": { returns: { nodes: [0, { cycle: 1 }] } },
  "chain(9999)": { returns: { nodes: Array(9999).fill(0), of: ["struct node", "value", "next"] } },
  "nested(9999)": { returns: { opaque: "a value nested over 500 levels deep" } },
  "abs(-1)": { returns: 7 },
  "one()": { returns: 1 },
  "twice(2)": { returns: 4 },
  "tenth()": { returns: float(0.1) },
};

test("arrays, strings, pointers and structs are passed and reported", async () => {
  const results = await resultsOf("c", "a.c", FUNCTIONS, parseSteps(Object.keys(CALLS).join(";")));
  expect(results).toMatchObject(Object.values(CALLS));
});

test.each([
  ["apply(1)", { signature: "apply(int (*f)(int))" }],
  ["any(1)", { signature: "any(int n, ...)", uncallable: true }],
  ["twice(3000000000)", { signature: "twice(int x)" }],
  ["twice(1.5)", { signature: "twice(int x)" }],
  ["twice()", { signature: "twice(int x)" }],
  ["old(1)", { signature: expect.stringMatching(/^old\(/), uncallable: true }],
  ["gone()", { missing: "gone" }],
])("%s cannot be called, and breaks nothing else", async (call, result) => {
  expect(await resultsOf("c", "a.c", FUNCTIONS, parseSteps(call))).toMatchObject([result]);
});

test("shown calls are C that compiles and does the same", async () => {
  const shown = await shownCalls("c", "a.c", FUNCTIONS, parseSteps(Object.keys(CALLS).join(";")));
  expect(shown[0]).toBe("sum((int[]){1, 2}, 2)");
  const pasted = `${FUNCTIONS}int pasted(void) { ${shown.join(";\n")}; return ${shown[4]}; }`;
  expect(await resultsOf("c", "a.c", pasted, parseSteps("pasted()"))).toMatchObject([{ returns: 6 }]);
});

test("a value survives the trip to C and back", async () => {
  const text = fc.string({ unit: "binary" }).filter((each) => !each.includes("\0"));
  const types = {
    int: fc.integer(),
    "long long": fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(integer),
    size_t: fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }).map(integer),
    double: fc.double().map(float),
    _Bool: fc.boolean(),
    char: fc.string({ unit: "binary-ascii", minLength: 1, maxLength: 1 }),
    "const char *": text,
    "short *": fc.array(fc.integer({ min: -32768, max: 32767 })),
    "char **": fc.array(text),
    "double **": fc.array(fc.array(fc.double().map(float))),
  };
  expect(await changedOnTheTrip("c", "a.c", "#include <stddef.h>", types)).toEqual([]);
  expect(BUILT_IN.c.calls.writeValue(['a"\x01', "'"], "char**")).toBe(String.raw`{"a\"\001", "'"}`);
});

const SEARCH = "int search(int x, int *a, int n) { int i = 0; while (i < n && a[i] < x) i++; return i; }\n";
const body = (text) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint search(int x, int *a, int n) {\n${text}\n}\n`;

describe("a class on written calls", async () => {
  const right = {
    "lab 4 (final).c": `#include <stdio.h>\nstatic ${SEARCH}void main() { int n; while (scanf("%d", &n)); }`,
    "debug.c": `${body('printf("%d", x); return x == 5 ? 1 : n;')}int read() { return 0; }`,
    "parts/main.c": '#include "lib.h"\nint main(void) { return search(1, 0, 0); }',
    "parts/lib.h": "int search(int, int *, int);",
    "parts/lib.c": SEARCH,
    "header.h": `#include <stdlib.h>\n${SEARCH}int *room(void) { return malloc(4); }`,
  };
  const wrong = {
    "exits.c": [body("exit(0);"), "RTE", "search(5, [1, 5, 10]) ended the program, but should return 1"],
    "capital.c": [SEARCH.replace("search", "Search"), "RTE", "search is not defined; there is Search"],
    "parameters.c": ["int search(int x) { return 1; }", "RTE", "parameters of your search(int x)"],
    "crashes.c": [body("return a[1 << 28];"), "RTE", "segmentation fault"],
  };
  const { rows, out } = await gradeClass(
    {
      ...testsYaml([
        { call: "search(5, [1, 5, 10])", returns: 1, show: true },
        { name: "hidden-name", setup: "int a[] = {1, 5, 10};", call: "search(70 + 7, a, 3)" },
      ]),
      "submissions/accepted/count.c": SEARCH,
    },
    {
      ...right,
      ...Object.fromEntries(Object.entries(wrong).map(([name, [text]]) => [name, text])),
    },
  );

  test.each(["lab 4 (final)", "debug", "parts", "header"])("%s is right", (id) => {
    expect([rows[id].message, rows[id].score]).toEqual(["Passed all 2 tests", 100]);
  });
  test.each(Object.entries(wrong))("%s earns nothing, and is told why", (name, [, verdict, message]) => {
    expect(rows[name.slice(0, -2)]).toMatchObject({
      verdict,
      score: 0,
      message: expect.stringContaining(message),
    });
    expect(readFileSync(join(out, `feedback/${name.slice(0, -2)}.txt`), "utf8")).not.toMatch(
      /verdict(?!-test)[-_]|70 \+/,
    );
  });
  test("a test with code of its own names what is missing too", () => {
    expect([verdictsOf(rows.capital), verdictsOf(rows.parameters)]).toEqual(["RTE RTE", "RTE RTE"]);
  });
  test("a crash has its line", () =>
    expect(rows.crashes.diagnosis.location).toEqual({ file: "crashes.c", line: 4 }));
  test("a written list is shown as C", () =>
    expect(rows.exits.counterexample.input).toBe("search(5, (int[]){1, 5, 10}, 3)\n"));
});

test("a test's own arrays and variables are compared afterwards", async () => {
  const reference = "void bump(int *a, int n) { while (n--) a[n]++; }";
  const calls = [
    { call: "bump([1])" },
    { setup: "int a[] = {1, 2}", call: "bump(a, 2)" },
    { setup: "int x = 1;", call: "bump(&x, 1)" },
    { call: "bump((int[]){1, 2}, 1 + 1)" },
  ];
  const problem = { ...testsYaml(calls), "submissions/accepted/a.c": reference };
  const { rows } = await gradeClass(problem, { "a.c": reference.replace("++", "--") }, "--no-explain");
  expect(verdictsOf(rows.a)).toBe("WA WA WA WA");
  expect(rows.a.message).toContain("bump([1]) left its argument as {0}, but should leave it as {2}");
});

test("a reference that returns an array of unknown length is refused", async () => {
  const problem = {
    ...testsYaml([{ call: "f()" }]),
    "submissions/accepted/a.c": "int a[2]; int *f(void) { return a; }",
  };
  expect((await gradeClass(problem, { "a.c": SEARCH })).stderr).toContain(
    "unknown length, which cannot be compared",
  );
});

test("a string that is copied or appended to must be there, with its end", async () => {
  const code = (append, copy, some = "strncpy(d, s, n)") => `#include <string.h>
char *append(char *d, char *s) { ${append}; return d; }
char *copy(char *d, char *s) { ${copy}; return d; }
void some(char *d, char *s, int n) { ${some}; }`;
  const calls = ['append("ab", "cd")', 'copy("xxxx", "ab")', 'some("", "abc", 2)'];
  const problem = {
    ...testsYaml(calls.map((call) => ({ call }))),
    "submissions/accepted/a.c": code("strcat(d, s)", "strcpy(d, s)"),
  };
  const handIns = {
    "right.c": code("strcpy(d + strlen(d), s)", "strcpy(d, s)", "strncpy(d, s, n); d[n] = 0"),
    "wrong.c": code("memcpy(d + strlen(d), s, strlen(s))", "d = s"),
  };
  const { rows } = await gradeClass(problem, handIns, "--no-explain");
  expect([rows.right, rows.wrong].map(verdictsOf)).toEqual(["AC AC AC", "WA WA AC"]);
  expect(rows.wrong.message).toContain('"abcd<unterminated>"');
});

test.for([
  ["f()", "char *f(void) { char *s = malloc(9); s[0] = 'a'; return s; }", "left in memory"],
  ["f(24)", "char *f(int n) { return memset(malloc(n), 'z', n); }", "in memory"],
  ["f([1], 2)", "int f(int *a, int n) { return a[n - 1] + 1; }", "outside an array: f("],
])("a reference that answers from memory that is not its own is refused: %s", async ([call, code, said]) => {
  const reference = `#include <stdlib.h>\n#include <string.h>\n${code}`;
  const problem = { ...testsYaml([{ call }]), "submissions/accepted/a.c": reference };
  const { stderr, exitCode } = await gradeClass(problem, { "a.c": SEARCH });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(said)]);
  const verified = await verdict(["verify", folderWith(problem), "--json"]);
  expect([verified.exitCode, verified.stdout]).toEqual([1, expect.stringContaining(said)]);
});
