import { expect, test } from "vitest";
import { Random } from "../../src/input/generate/draw/random.js";
import { searchInput } from "../../src/input/generate/generate.js";
import { hardInput, largestInputs, mutate } from "../../src/input/generate/hard/hard-inputs.js";
import { validateInput } from "../../src/input/parse/validate.js";

const N = 130;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const rowsOf = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" ").map(Number));

function list(input) {
  const n = input.int("n", 1, N);
  input.endLine();
  input.ints("a", n, 1, 1e9);
}

function words(input) {
  for (const name of ["text", "pattern"]) {
    input.string(name, { min: 1, max: N }, "abcdefgh ");
    input.endLine();
  }
}

const graph = (options) => (input) => {
  const n = input.int("n", 5, N);
  const m = input.int("m", n - 1, 2 * n);
  input.graph("e", n, m, { ...options, rest: () => input.int("w", 1, 1e9) });
};

function queries(input) {
  const [n, q] = [input.int("n", 2, N), input.int("q", 1, N)];
  input.endLine();
  input.repeat(q, () => {
    input.int("type", 0, 1);
    for (const name of ["a", "b"]) input.index(name, 0, n - 1);
    input.endLine();
  });
}

function statedWords(input) {
  for (const name of ["text", "pattern"]) {
    input.string(name, input.int(`${name} length`, 1, N), "abcdefgh");
    input.endLine();
  }
}

/** Pairs to join, after n and m, with how the spec reads them and where the text has them. */
const SPELLINGS = {
  index: [(input, n, m) => input.repeat(m, () => [input.index("a", 1, n), input.index("b", 1, n)]), 2, 1],
  int: [(input, n, m) => input.repeat(m, () => [input.int("a", 1, n), input.int("b", 1, n)]), 2, 1],
  "int up to a constant": [
    (input, _, m) => input.repeat(m, () => ["a", "b"].map((end) => input.int(end, 1, N))),
    2,
    1,
  ],
  "a weight between the ends": [
    (input, n, m) =>
      input.repeat(m, () => [input.int("a", 1, n), input.int("w", 1, 1e9), input.int("b", 1, n)]),
    3,
    2,
  ],
  "a list in each row": [(input, n, m) => input.repeat(m, () => input.ints("ends", 2, 1, n)), 2, 1],
  "two lists": [(input, n, m) => [input.ints("a", m, 1, n), input.ints("b", m, 1, n)], 1, N],
};

function quicksortSteps(a, l = 0, r = a.length - 1) {
  if (l >= r) return 0;
  let [i, j] = [l, r];
  for (const pivot = a[(l + r) >> 1]; i <= j; ) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) [a[i], a[j], i, j] = [a[j], a[i], i + 1, j - 1];
  }
  return r - l + quicksortSteps(a, l, j) + quicksortSteps(a, i, r);
}

function spfaVisits([, ...edges]) {
  const [distance, queue] = [{ 1: 0 }, [1]];
  const from = times(N + 1, (at) => edges.filter(([u]) => u === at));
  let visits = 0;
  for (; queue.length > 0; visits++) {
    const at = queue.shift();
    for (const [u, v, w] of from[at]) {
      if (distance[u] + w >= distance[v]) continue;
      distance[v] = distance[u] + w;
      if (!queue.includes(v)) queue.push(v);
    }
  }
  return visits;
}

function unionFindSteps([, ...rows], joinType) {
  const up = {};
  let steps = 0;
  const root = (v) => (v in up ? ++steps && root(up[v]) : v);
  for (const [type, a, b] of rows) if (root(a) !== root(b) && type === joinType) up[root(a)] = root(b);
  return steps;
}

test.each([
  ["make a middle-pivot quicksort quadratic", list, (text) => quicksortSteps(rowsOf(text)[1]) > (N * N) / 3],
  [
    "share a bucket of a hash table",
    list,
    (text) => new Set(rowsOf(text)[1].filter((x) => x % 59 === 0)).size > 50,
  ],
  ["make SPFA quadratic", graph({ directed: true }), (text) => spfaVisits(rowsOf(text)) > (N * N) / 4],
  [
    "do so in a connected graph",
    graph({ connected: true }),
    (text) => spfaVisits(rowsOf(text)) > (N * N) / 4,
  ],
  ["build a chain with joins of type 0", queries, (text) => unionFindSteps(rowsOf(text), 0) > (N * N) / 5],
  ["build a chain with joins of type 1", queries, (text) => unionFindSteps(rowsOf(text), 1) > (N * N) / 5],
  ["almost match everywhere", words, (text) => text === `${"a".repeat(N)}\n${"a".repeat(N / 2 - 1)}b\n`],
  [
    "do so with their lengths stated",
    statedWords,
    (text) => text === `${N} ${"a".repeat(N)}\n${N / 2} ${"a".repeat(N / 2 - 1)}b\n`,
  ],
  ...Object.entries(SPELLINGS).map(([name, [read, stride, gap]]) => [
    `build a chain where pairs are read by ${name}`,
    (input) => read(input, input.int("n", 2, N), input.int("m", 1, N)),
    (text, [[, m, ...rest]] = rowsOf(text)) =>
      unionFindSteps([[], ...times(m, (i) => [0, rest[i * stride], rest[i * stride + gap]])], 0) >
      (N * N) / 5,
  ]),
])("some of the first largest inputs %s", (path, run, isHard) => {
  const largest = largestInputs({ path, run }, 1);
  expect(times(32, (turn) => turn).some((turn) => isHard(`${largest(turn, 1)}`))).toBe(true);
});

test.each([
  [
    "lie just below a large square",
    (input) => input.bigint("n", 1n, 10n ** 18n),
    (text) => BigInt(text) > 1e17 && BigInt(Math.round(Math.sqrt(Number(text)))) ** 2n === BigInt(text) + 1n,
  ],
  [
    "have a target that is the sum of two large values",
    (input) => [input.int("x", 1, 2e9), input.ints("a", 4, 1, 1e9)],
    (text, [[x, ...a]] = rowsOf(text)) =>
      a.some((y) => y > 1e6 && x - y > 1e6 && y !== x - y && a.includes(x - y)),
  ],
  [
    "have a pattern of two letters that overlaps itself in its text",
    words,
    (text, [whole, p] = text.split("\n")) =>
      p.length > 4 &&
      /ab|ba/.test(p) &&
      times(p.length - 1, (i) => p.slice(0, i + 1) + p).some(
        (twice) => twice.startsWith(p) && whole.includes(twice),
      ),
  ],
])("some small inputs %s", (path, run, isHard) => {
  const draw = (index) => `${hardInput({ path, run }, { seed: 1, index, scale: 0.8 })}`;
  expect(times(200, (index) => index).some((index) => isHard(draw(index)))).toBe(true);
});

test.each(
  Object.entries({
    list,
    words,
    statedWords,
    queries,
    dag: graph({ directed: true, acyclic: true }),
    connected: graph({ connected: true }),
  }),
)("every hard input and edit of %s is valid, and follows from the seed", (path, run) => {
  const spec = { path, run };
  const [largest, again, random] = [largestInputs(spec, 1), largestInputs(spec, 1), new Random(1)];
  for (let index = 0; index < 24; index++) {
    const small = hardInput(spec, { seed: 1, index, scale: index / 40 });
    for (const input of [small, largest(index, 0.7), mutate(spec, small, random) ?? small])
      expect(validateInput(spec, input)).toEqual({ ok: true });
  }
  expect(again(39, 0.7)).toEqual(largest(39, 0.7));
});

test.each([0.3, 1])("at the scale %d, about half of a search's inputs are uniform", (scale) => {
  const spec = { path: "list", run: (input) => input.ints("a", input.int("n", 20, N), 1, 1e9) };
  const isUniform = ([[, ...a]]) =>
    new Set(a).size === a.length && Math.max(...a) - Math.min(...a) > 5e8 && a.some((x, i) => x < a[i - 1]);
  const uniform = times(200, (index) => isUniform(rowsOf(`${searchInput(spec, { seed: 1, index, scale })}`)));
  expect(uniform.filter(Boolean).length / 200).toBeCloseTo(0.58, 0.5);
});

test("a search passes over draws that miss a rare promise, and refuses one that cannot be kept", () => {
  const run = (input) => {
    const [rows, columns] = [input.int("rows", 1, 200), input.int("columns", 1, 200)];
    const cells = input.repeat(rows, () => input.string("row", columns, ".#ST")).join("");
    input.require(/^(ST|TS)$/.test(cells.replace(/[.#]/g, "")));
  };
  const [spec, never] = [
    { path: "grid", run },
    { path: "never", run: (input) => input.require(false) },
  ];
  for (let index = 0; index < 30; index++)
    expect(validateInput(spec, searchInput(spec, { seed: 1, index, scale: 0.5 }))).toEqual({ ok: true });
  expect(() => searchInput(never, { seed: 1, index: 0, scale: 0 })).toThrow(/no random input/);
});

test("edits make one word from another, shifted past z", () => {
  const run = (input) => ["s", "t"].map((name) => input.string(name, 6, "abcdefghijklmnopqrstuvwxyz"));
  const random = new Random(1);
  const isShifted = (text) => {
    const steps = times(6, (i) => text[i + 7] - text[i]);
    return new Set(steps).size === 2 && Math.max(...steps) - Math.min(...steps) === 26;
  };
  const edit = () => mutate({ path: "words", run }, Buffer.from("zigzag banjos\n"), random) ?? [];
  expect(times(1000, edit).some(isShifted)).toBe(true);
});

test("numbers up to a billion that could be a graph's ends make no graph of that size", () => {
  const run = (input) =>
    input.repeat(input.int("n", 1, 20), () => ["a", "b", "c"].map((name) => input.int(name, 1, 1e9)));
  const spec = { path: "input.ts", run };
  const start = Buffer.from("4 1 2 3 4 5 6 7 8 9 10 11 12\n");
  const edited = times(300, (seed) => mutate(spec, start, new Random(seed, 0, 0))).filter(Boolean);
  expect(edited.length).toBeGreaterThan(200);
  expect(edited.filter((text) => !validateInput(spec, text).ok)).toEqual([]);
});
