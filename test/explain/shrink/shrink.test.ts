import { describe, expect, test } from "vitest";
import { CHALLENGES } from "../../../bench/shrinking/challenges.mjs";
import { firstFailure, inProcess } from "../../../bench/shrinking/in-process.mjs";
import { LARGE } from "../../../bench/shrinking/large.mjs";
import { shrink } from "../../../src/explain/shrink/shrink.js";
import { generateInput } from "../../../src/input/generate/generate.js";
import { validateInput } from "../../../src/input/parse/validate.js";
import { boxesSpec, MISTAKES, rowsOf } from "../../input/boxes-models.js";
import { SHAPES } from "./shapes.js";

const AMPLE = { runs: 5000, ms: 1e9 };

async function shrinkFrom(read, seed, scale) {
  const task = inProcess(read, validateInput);
  const result = await shrink(task.spec, firstFailure(task, generateInput, seed, scale), task.fails, AMPLE);
  expect(result.minimal).toBe(true);
  return { ...result, text: result.input.toString() };
}

test.each(Object.entries(CHALLENGES))("the challenge %s, on 100 seeds", async (_, { read, minima, best }) => {
  let runs = 0;
  for (let seed = 0; seed < 100; seed++) {
    const result = await shrinkFrom(read, seed, 1);
    expect(minima).toContain(result.text);
    runs += result.runs;
  }
  expect(runs / 100).toBeLessThanOrEqual(best);
});

test.each(Object.entries(SHAPES))("%s", async (_, { read, minimum, valuesVary }) => {
  const outline = (text) => (valuesVary ? text.replace(/\d+/g, "#") : text);
  for (let seed = 0; seed < 4; seed++) {
    expect(outline((await shrinkFrom(read, seed, seed % 2 ? 1 : 0.75)).text)).toBe(outline(minimum));
  }
});

test.each(Object.entries(LARGE))("%s of 6,000 values", async (_, { read, start, minimum }) => {
  const { spec, fails } = inProcess(read, validateInput);
  const result = await shrink(spec, start(6000), fails, AMPLE);
  expect(result.input.toString()).toBe(minimum);
  expect(result.runs).toBeLessThan(250);
});

describe("Boxes Game ends at the fewest boxes", () => {
  /** Every input with this many boxes in all, of values from −2 to 2. */
  function* inputsWith(boxes) {
    if (boxes === 0) return yield [];
    for (const rows of inputsWith(boxes - 1)) {
      for (let value = -2; value <= 2; value++) {
        yield [...rows, [value]];
        if (rows.length > 0) yield rows.with(-1, [...rows.at(-1), value]);
      }
    }
  }

  async function boxesLeft(name, scale, seeds) {
    const counts = new Set();
    for (let seed = 0; seed < seeds; seed++) {
      const { input } = await shrinkFrom((spec) => MISTAKES[name](boxesSpec(spec)), seed, scale);
      counts.add(rowsOf(input).flat().length);
    }
    return [...counts];
  }

  test.each([
    "T is not read",
    "both scores are printed",
    "the larger end",
    "odd or even positions",
    "odd or even positions, in even rows only",
    "best starts at 0",
    "the memo is not cleared",
  ])("%s, as exhaustive search confirms", async (name) => {
    const fewest = [1, 2, 3, 4].find((boxes) => [...inputsWith(boxes)].some(MISTAKES[name]));
    expect(await boxesLeft(name, 0.4, 25)).toEqual([fewest]);
  });

  // 32 boxes add up to at most 32,000, which 16 bits hold.
  test.each([
    ["16-bit sums", 33],
    ["tables for n ≤ 100", 101],
  ])("%s", async (name, fewest) => {
    expect(await boxesLeft(name, 0.75, 2)).toEqual([fewest]);
  });
});

describe("a failure that deleting and lowering alone serve badly", () => {
  const list = (input, most, max) => {
    const n = input.int("n", 1, most);
    input.endLine();
    return input.ints("a", n, 1, max);
  };

  test("one that needs only a size finds it in few runs", async () => {
    const { text, runs } = await shrinkFrom((input) => list(input, 3000, 1e9).length > 1000, 0, 1);
    expect(text).toBe(`1001\n${Array(1001).fill(1).join(" ")}\n`);
    expect(runs).toBeLessThan(300);
  });

  test("one that needs an exact total merges its values", async () => {
    const { spec, fails } = inProcess(
      (input) => list(input, 30, 100).reduce((a, b) => a + b) === 37,
      validateInput,
    );
    const { input } = await shrink(spec, Buffer.from("5\n9 8 7 7 6\n"), fails, AMPLE);
    expect(`${input}`).toBe("1\n37\n");
  });
});

describe("the budget", () => {
  const task = inProcess(CHALLENGES.lengthlist.read, validateInput);
  const start = Buffer.from(`50\n${"3 ".repeat(49)}987\n`);

  test("of runs gives the best so far, and says so", async () => {
    const { input, runs, minimal } = await shrink(task.spec, start, task.fails, { runs: 9, ms: 1e9 });
    expect({ runs, minimal, fails: task.fails(input) }).toEqual({ runs: 9, minimal: false, fails: true });
    expect(input.length).toBeLessThan(start.length);
  });

  test("of time, once spent, runs nothing", async () => {
    expect(await shrink(task.spec, start, task.fails, { runs: 9, ms: -1 })).toEqual({
      input: start,
      runs: 0,
      minimal: false,
    });
  });

  test("does not hide an error in running a candidate", async () => {
    await expect(
      shrink(task.spec, start, () => Promise.reject(new Error("disk full")), AMPLE),
    ).rejects.toThrow("disk full");
  });
});

test("an input that the spec rejects is left as it is", async () => {
  const { spec, fails } = inProcess(boxesSpec, validateInput);
  const input = Buffer.from("1\n1\n5000\n");
  expect(await shrink(spec, input, fails, AMPLE)).toEqual({ input, runs: 0, minimal: false });
});
