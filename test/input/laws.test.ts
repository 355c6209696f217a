import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shrink } from "../../src/explain/shrink/shrink.js";
import { isSimpler, valuesOf } from "../../src/explain/shrink/simplicity.js";
import { generateInput } from "../../src/input/generate/generate.js";
import { parseInput, tidyInput } from "../../src/input/parse/parse.js";
import { replay } from "../../src/input/spec/replay.js";
import { hashData } from "../../src/store/data.js";

const bounds = fc
  .oneof(fc.integer({ min: -5, max: 5 }), fc.integer(), fc.maxSafeInteger())
  .chain((a) =>
    fc
      .oneof(fc.integer({ min: -9, max: 9 }), fc.maxSafeInteger())
      .map((b) => [Math.min(a, b), Math.max(a, b)]),
  );
const within = (value, min, max) => value >= min && value <= max;
const flag = fc.boolean();

function size(input, min = 0, max = 30) {
  const n = input.int("n", min, max);
  input.endLine();
  return n;
}

/** How many parts these edges leave, found without the product's own rules. */
function parts(n, edges) {
  let labels = Array.from({ length: n }, (_, i) => i);
  for (const [u, v] of edges)
    labels = labels.map((label, _, all) => (label === all[u - 1] ? all[v - 1] : label));
  return new Set(labels).size;
}

function isDag(edges) {
  const rest = edges.filter(([u]) => edges.some(([, v]) => v === u));
  return rest.length === 0 || (rest.length < edges.length && isDag(rest));
}

/** For each call, specs with arbitrary arguments. Each returns whether what it read is as the call promises. */
const CALLS = {
  int: bounds.map(
    ([min, max]) =>
      (input) =>
        within(input.int("x", min, max), min, max),
  ),
  index: fc.constant((input) => {
    const n = size(input, 1);
    const l = input.index("l", 0, n - 1);
    return within(l, 0, n - 1) && within(input.index("r", l, n - 1), l, n - 1);
  }),
  bigint: fc
    .tuple(fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }), fc.bigInt({ min: 0n, max: 2n ** 70n }))
    .map(
      ([min, span]) =>
        (input) =>
          within(input.bigint("x", min, min + span), min, min + span),
    ),
  real: fc
    .tuple(
      fc.integer().map((x) => x / 7),
      fc.integer({ min: 2 }),
      fc.integer({ min: 0, max: 18 }),
    )
    .map(
      ([min, span, decimals]) =>
        (input) =>
          within(input.real("x", min, min + span, decimals), min, min + span),
    ),
  oneOf: fc
    .subarray(["add", "é", "-1", "SUM"], { minLength: 1 })
    .map((words) => (input) => words.includes(input.oneOf("word", words))),
  string: fc
    .tuple(fc.constantFrom("a", "ab", " ab", ".#", "aé🙂"), fc.nat(3), fc.nat(20), flag)
    .map(([alphabet, min, span, isFree]) => (input) => {
      const max = isFree ? min + span : min;
      const letters = [...input.string("s", isFree ? { min, max } : min, alphabet)];
      input.endLine();
      return within(letters.length, min, max) && letters.every((letter) => alphabet.includes(letter));
    }),
  ints: fc.tuple(bounds, flag, flag).map(([[min, max], distinct, sorted]) => (input) => {
    const n = size(input, 0, distinct ? Math.min(30, max - min + 1) : 30);
    const values = input.ints("a", n, min, max, { distinct, sorted });
    return (
      values.length === n &&
      values.every((value, i) => within(value, min, max) && !(sorted && value < values[i - 1])) &&
      (!distinct || new Set(values).size === n)
    );
  }),
  permutation: fc.constant((input) => {
    const n = size(input);
    const values = input.permutation("p", n);
    return values.length === n && values.toSorted((a, b) => a - b).every((value, i) => value === i + 1);
  }),
  parents: fc.constant((input) => {
    const n = size(input, 1);
    const parents = input.parents("p", n);
    return parents.length === n - 1 && parents.every((parent, i) => within(parent, 1, i + 1));
  }),
  tree: flag.map((weighted) => (input) => {
    const n = size(input, 1);
    const edges = input.tree("edges", n, weighted ? { rest: () => input.int("w", 1, 99) } : {});
    return edges.length === n - 1 && parts(n, edges) === 1;
  }),
  graph: fc
    .record({ connected: flag, directed: flag, acyclic: flag, loops: flag, parallelEdges: flag })
    .map((options) => (input) => {
      const n = input.int("n", 1, 9);
      const m = input.int("m", 0, 40);
      const edges = input.graph("edges", n, m, options);
      const keys = edges.map((edge) => `${options.directed ? edge : edge.toSorted()}`);
      return (
        edges.length === m &&
        edges.every(([u, v]) => within(u, 1, n) && within(v, 1, n) && (options.loops || u !== v)) &&
        (options.parallelEdges || new Set(keys).size === m) &&
        (!options.connected || parts(n, edges) === 1) &&
        (!options.acyclic || (options.directed ? isDag(edges) : parts(n, edges) === n - m))
      );
    }),
  repeat: fc.constant((input) => {
    const n = size(input);
    const results = input.repeat(n, (i) => [i, input.int("x", i, 99)]);
    return results.length === n && results.every(([i, x], at) => i === at && x >= i);
  }),
  repeatToEnd: fc.tuple(fc.nat(3), fc.nat(20), flag).map(([min, span, wholeLines]) => (input) => {
    const results = input.repeatToEnd(min, min + span, () => {
      input.int("x", 0, 99);
      if (wholeLines) input.endLine();
    });
    if (!wholeLines) input.endLine();
    return within(results.length, min, min + span);
  }),
  endLine: fc.constant((input) => {
    const n = size(input);
    return input.repeat(n, () => input.endLine()).length === n;
  }),
  require: fc.constant((input) => {
    const values = input.repeat(size(input), () => {
      const x = input.int("x", 0, 99);
      input.require(x % 3 === 1, "x leaves 1");
      return x;
    });
    return values.every((x) => x % 3 === 1);
  }),
};

const draw = fc.record({ seed: fc.nat(), index: fc.nat(), scale: fc.constantFrom(0, 0.3, 0.45, 1) });

/** The spec, and every answer that it gave on an input that it read to the end. */
function watched(read) {
  const kept: boolean[] = [];
  return { kept, spec: { path: "input.ts", run: (input) => void kept.push(read(input)) } };
}

describe.each(Object.entries(CALLS))("%s", (_, reads) => {
  test("the same seed gives the same valid input, and parsing undoes printing", () => {
    const law = fc.property(reads, draw, (read, options) => {
      const { spec, kept } = watched(read);
      const text = generateInput(spec, options);
      expect(generateInput(watched(read).spec, options).toString()).toBe(text.toString());

      const record = parseInput(spec, text);
      expect(record, text.toString()).not.toBeNull();
      expect(kept.at(-1), text.toString()).toBe(true);
      expect(replay(spec, record, new Map(), "clamp", 1e6)).toEqual({ record, text });
      const saved = Buffer.from(`\ufeff${text.toString().replaceAll("\n", " \r\n")}\r\n`);
      expect(`${tidyInput(spec, saved).text}`).toBe(text.toString());
    });
    fc.assert(law, { seed: 1, numRuns: 100 });
  });

  test("every shrink is valid, new and strictly simpler", async () => {
    const law = fc.asyncProperty(reads, draw, async (read, options) => {
      const { spec, kept } = watched(read);
      let best = generateInput(spec, options);
      const tried = new Set([best.toString()]);
      const fails = async (candidate) => {
        const record = parseInput(spec, candidate);
        expect(record !== null && kept.at(-1), candidate.toString()).toBe(true);
        expect(isSimpler(valuesOf(record), valuesOf(parseInput(spec, best)))).toBe(true);
        expect(tried.has(candidate.toString())).toBe(false);
        tried.add(candidate.toString());
        const failed = hashData(candidate) < "4";
        if (failed) best = candidate;
        return failed;
      };
      const result = await shrink(spec, best, fails, { runs: 60, ms: 1e9 });
      expect(result).toMatchObject({ input: best, runs: tried.size - 1 });
    });
    await fc.assert(law, { seed: 1, numRuns: 25 });
  });
});
