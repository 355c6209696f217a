// Runs a spec once: to generate, validate or replay an input.
import {
  checkBigBounds,
  checkBody,
  checkBounds,
  checkCount,
  checkOptions,
  checkRealBounds,
  checkWords,
  lettersOf,
} from "./arguments.js";
import { levelOrder } from "./binary-tree.js";
import { destinations } from "./calls.js";
import { decimalText, unitsWithin } from "./decimal.js";
import type { Input, Spec } from "./input.js";
import type { Source } from "./source.js";
import { Misuse } from "./spec-error.js";
import { type Sinks, SpecRun } from "./spec-run.js";

const HIGHEST_RANK = 999_999;
const GRAPH_OPTIONS = ["connected", "directed", "acyclic", "loops", "parallelEdges", "rest"];

/** Runs the spec once against a source. What it reads goes to the sinks. */
export function runSpec(spec: Spec, source: Source, sinks: Sinks): void {
  const reading = new SpecRun(source, sinks);
  const result: unknown = spec(Object.assign(inputFor(reading), destinations(reading, sinks.given)));
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new Misuse("the spec is async; remove the async keyword, as nothing in Input waits");
  }
  reading.closeLine();
}

/** Checks each call's arguments, and says it in the few terms that a source knows. */
function inputFor(reading: SpecRun): Omit<Input, keyof ReturnType<typeof destinations>> {
  return {
    int(name, min, max) {
      checkBounds("int", name, min, max);
      return reading.integer("int", name, min, max);
    },
    index(name, min, max) {
      checkBounds("index", name, min, max);
      return reading.integer("index", name, min, max);
    },
    bigint(name, min, max) {
      checkBigBounds(name, min, max);
      return reading.wide("bigint", name, min, max, 0);
    },
    real(name, min, max, decimals) {
      checkRealBounds(name, min, max, decimals);
      const units = reading.wide("real", name, ...unitsWithin(min, max, decimals), decimals);
      return Number(decimalText(units, decimals));
    },
    oneOf(name, words) {
      checkWords(name, words);
      return reading.word(name, words);
    },
    string(name, length, alphabet) {
      const isRange = typeof length === "object" && length !== null;
      for (const bound of isRange ? [length.min, length.max] : [length]) checkCount("string", name, bound);
      return reading.string(name, length, lettersOf(name, alphabet));
    },
    ints(name, count, min, max, options = {}) {
      checkCount("ints", name, count);
      checkBounds("ints", name, min, max);
      checkOptions("ints", name, options, ["distinct", "sorted"]);
      const { distinct, sorted } = options;
      return reading.list({ call: "ints", name, count, min, max, distinct, sorted });
    },
    permutation(name, n) {
      checkCount("permutation", name, n);
      return reading.list({ call: "permutation", name, count: n, min: 1, max: n, distinct: true });
    },
    parents(name, n) {
      checkCount("parents", name, n, 1);
      return reading.list({ call: "parents", name, count: n - 1, min: 1, max: n - 1 });
    },
    binaryTree(name, values) {
      if (!Array.isArray(values))
        throw new Misuse('input.binaryTree takes a name and a list, as input.binaryTree("shape", values)');
      const count = values.length;
      checkCount("binaryTree", name, count);
      return levelOrder(values, reading.list({ call: "ints", name, count, min: 0, max: HIGHEST_RANK }));
    },
    endLine: () => reading.endLine(),
    tree(name, n, options = {}) {
      checkCount("tree", name, n, 1);
      checkOptions("tree", name, options, ["rest"]);
      if (options.rest !== undefined) checkBody("tree's rest", options.rest);
      return reading.edges({ call: "tree", name, n, m: n - 1, connected: true, acyclic: true }, options.rest);
    },
    graph(name, n, m, options = {}) {
      checkCount("graph", name, n);
      checkCount("graph", name, m);
      checkOptions("graph", name, options, GRAPH_OPTIONS);
      if (options.rest !== undefined) checkBody("graph's rest", options.rest);
      const { rest, loops, ...promises } = options;
      return reading.edges(
        { ...promises, call: "graph", name, n, m, loops: loops && !options.acyclic },
        rest,
      );
    },
    repeat(count, body) {
      checkCount("repeat", null, count);
      checkBody("repeat", body);
      return reading.repeat(count, body);
    },
    repeatToEnd(min, max, body) {
      checkCount("repeatToEnd", null, min);
      checkCount("repeatToEnd", null, max);
      checkBody("repeatToEnd", body);
      return reading.repeat({ min, max }, body);
    },
    require(condition: unknown, message = "a requirement is not met") {
      if (typeof condition === "function") {
        throw new Misuse("input.require takes a condition, not a function; remove the () =>");
      }
      if (!condition) reading.reject(`${message}`);
    },
  };
}
