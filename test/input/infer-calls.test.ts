import { join } from "node:path";
import { expect, test } from "vitest";
import { generateSuite } from "../../src/input/generate/suite.js";
import { specOfCalls } from "../../src/input/infer/calls/write-calls.js";
import { givenBy } from "../../src/input/parse/parse.js";
import { loadSpec } from "../../src/input/spec/load.js";
import { inOrder } from "../../src/program/calls/nodes.js";
import { parseSteps } from "../../src/program/calls/parse-steps.js";
import { BUILT_IN } from "../../src/program/languages.js";
import { signaturesIn } from "../../src/program/syntax-tree/signatures.js";
import { folderWith } from "../harness.js";

const isSorted = (xs) => xs.every((x, at) => at === 0 || xs[at - 1] <= x);
const isDistinct = (xs) => new Set(xs).size === xs.length;

// Parameters, examples, what every generated call must show, and what some call must.
test.each([
  [
    "x, seq",
    "f(5, [1, 5]); f(0, [-2, 3, 9])",
    (_, s) => s.length > 0 && isSorted(s) && isDistinct(s),
    (_, s) => s.length === 10,
  ],
  ["xs", "f([]); f([2, 1, 2])", (xs) => xs.every((x) => x === 1 || x === 2), (xs) => xs.length === 0],
  ["a, n", "f([3, 1], 2); f([4], 1)", (a, n) => a.length === n, (_, n) => n > 2],
  ["xs, index", "f([3, 1], 1); f([4], 0)", (xs, i) => i >= 0 && i < xs.length, (_, i) => i > 1],
  ["lo, hi", "f(1, 5); f(7, 20)", (lo, hi) => lo <= hi, (lo, hi) => lo === hi],
  [
    "grid",
    "f([[1, 0], [0, 1]]); f([[1]])",
    (g) => g.every((row) => row.length === g.length),
    (g) => g.length === 4,
  ],
  [
    "lists",
    "f([[1, 4, 5], [1, 3, 4], [2, 6]]); f([]); f([[]])",
    (lists) => lists.every((list) => isSorted(list) && isDistinct(list)),
    (lists) => lists.some((list) => list.length === 4) && !isSorted(lists.flat()),
  ],
  [
    "deep",
    "f([[[3, 3, 5], [1]], [[2, 4]]]); f([[[1, 2, 2, 6]]])",
    (deep) => deep.flat().every(isSorted),
    (deep) => deep.flat().some((list) => !isDistinct(list)),
  ],
  [
    "apart",
    "f([[1, 3], [6, 9]]); f([[1, 2], [3, 5], [6, 7], [8, 10]])",
    (rows) => rows.every((row) => row.length === 2) && isSorted(rows.flat()) && isDistinct(rows.flat()),
    (rows) => rows.length > 6,
  ],
  [
    "intervals",
    "f([[1, 3], [2, 6], [8, 10]]); f([[1, 4], [4, 5]])",
    (rows) => rows.every(([l, r]) => l < r) && isSorted(rows.map(([l]) => l)) && isDistinct(rows.map(String)),
    (rows) => !isSorted(rows.flat()),
  ],
  [
    "edges",
    "f([[2, 1, 1], [1, 3, 1]]); f([[3, 1, 2], [1, 1, 2], [2, 1, 2], [2, 1, 2]])",
    (rows) => rows.every((row) => row.length === 3),
    (rows) => rows.length > 4,
  ],
  [
    "table",
    "f([[1, 4, 7], [2, 5, 8]]); f([[1, 2], [2, 3]])",
    (g) => g.every(isSorted) && g[0].every((_, c) => isSorted(g.map((row) => row[c]))),
    (g) => !isSorted(g.flat()),
  ],
  ["groups", "f([[5, 1], [3], [9, 2, 4]])", (g) => isDistinct(g.flat()), (g) => g.flat().length > 12],
  ["bits", "f([[1, 0], [0, 1]]); f([[1]])", (g) => g.flat().every((x) => x < 2), (g) => g.length > 2],
  [
    "trees: List[TreeNode]",
    "f([[2, 1, 3], [5, null, 7, 6]]); f([[4, 1]])",
    (trees) => trees.every((tree) => isSorted(inOrder(tree))),
    (trees) => trees.flat().includes(null),
  ],
  ["root: Node", "f([2, 1, 3]); f([4, 1])", (tree) => isSorted(inOrder(tree)), (tree) => tree.includes(null)],
  ["x: float", "f(1); f(3)", (x) => "float" in x, (x) => x.float.includes(".")],
  ["input, new", 'f("a-z b", 1); f("", 2)', (s) => /^[abz -]*$/.test(s), (s) => s === ""],
  ["d", 'f({"a": [1]}); f({})', (d) => "map" in d, (d) => d.map.length === 0],
  [
    "rows",
    'f([("a", 2), ("a", 1)])',
    (rows) => isDistinct(rows.map((row) => row.tuple[1])),
    (rows) => rows.length > 2,
  ],
  ["n", "f(5); f(100000000000000000000)", (n) => BigInt(n.int ?? n) >= 5n, (n) => typeof n === "object"],
])("f(%s) from %s", async (parameters, examples, always, sometimes) => {
  const files = [{ path: "a.py", bytes: Buffer.from(`def f(${parameters}): pass`) }];
  const calls = parseSteps(examples).map(({ args }) => args);
  const signatures = await signaturesIn(BUILT_IN.python.grammar, files);
  const { text } = specOfCalls([{ name: "f", calls, methods: null, isStrict: false }], signatures);
  const spec = await loadSpec(join(folderWith({ "input.ts": text }), "input.ts"));
  const generated = [...generateSuite(spec, 1, {})].map(({ input }) => givenBy(spec, input).steps[0].args);
  expect(generated.filter((args) => !always(...args))).toEqual([]);
  expect(generated.some((args) => sometimes(...args))).toBe(true);
});

test.each([
  ["python", "class A:\n  def f(self, xs: list, n=1): pass"],
  ["java", "class A { static int f(List<Integer> xs, int n) { int m; } }"],
  ["cpp", "struct A { int f(const vector<int> &xs, int n); }; int A::g() {} int *f(int xs[], int n) {}"],
  ["javascript", "const f = (xs, n = 1) => 0;"],
  ["typescript", "export function f(xs: number[], n?: number): number {}"],
])("parameters in %s", async (language, text) => {
  const found = await signaturesIn(BUILT_IN[language].grammar, [{ path: "a", bytes: Buffer.from(text) }]);
  const { parameters } = found.find(({ name }) => /\bf$/.test(name));
  expect(parameters.map(({ name }) => name)).toEqual(["xs", "n"]);
});
