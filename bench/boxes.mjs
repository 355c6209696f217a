// Two claims about Boxes Game: the linear solution is right, and each mistake is shown on the fewest boxes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dist, ROOT } from "./measure.mjs";

const PROBLEM = join(ROOT, "problems/boxes");
const example = (name) => join(ROOT, "submissions/boxes", name);

const CASES_PER_INPUT = 500;
const MANY_CASES = `export default function (input) {
  input.int("T", ${CASES_PER_INPUT}, ${CASES_PER_INPUT});
  input.endLine();
  input.repeat(${CASES_PER_INPUT}, () => {
    const n = input.int("n", 1, 100);
    input.endLine();
    input.ints("a", n, -1000, 1000);
    input.endLine();
  });
}`;

const SEARCHED = [
  "both-scores.ts",
  "one-game.py",
  "starts-at-zero.c",
  "odd-or-even.rs",
  "greedy.js",
  "stale-memo",
];
// Too many for a search: 33 boxes are the fewest whose sum passes 32,767, and the tables hold 100.
const ARGUED = { "short-sums.c": 33, "small-tables.cpp": 101 };
const VALUES = [-2, -1, 0, 1, 2];

export default async function ({ scratch, quick }) {
  const { stress } = await dist("workflows/stress/stress.js");
  const common = { problem: PROBLEM, seed: 1, out: scratch };

  const input = join(scratch, "input.ts");
  writeFileSync(input, MANY_CASES);
  const cases = quick ? 50_000 : 1_000_000;
  const linear = await stress({
    ...common,
    solution: example("linear.py"),
    input,
    runs: cases / CASES_PER_INPUT,
  });
  if (linear.counterexample) throw new Error(`the linear solution fails on ${linear.counterexample.input}`);

  const found = [];
  for (const name of quick ? ["starts-at-zero.c"] : [...SEARCHED, ...Object.keys(ARGUED)]) {
    const { counterexample } = await stress({ ...common, solution: example(name), runs: 5000 });
    const boxes = boxesIn(counterexample.input);
    found.push({ name, boxes, fewest: ARGUED[name] ?? (await fewestBoxes(name, boxes)) });
  }
  return [
    {
      work: "cases on which the linear solution agrees with the DP",
      baseline: `${cases.toLocaleString("en-US")} cases`,
      ratios: [(linear.runs * CASES_PER_INPUT) / cases],
      atLeast: 1,
    },
    {
      work: "boxes in the counterexample, at worst",
      baseline: "the fewest that break the submission",
      ratios: [Math.max(...found.map(({ boxes, fewest }) => boxes / fewest))],
      atMost: 1,
      detail: found.map(({ name, boxes }) => `${name} ${boxes}`).join(", "),
    },
  ];
}

function boxesIn(input) {
  const lines = input.trim().split("\n");
  return lines.reduce((sum, line, at) => sum + (at % 2 === 1 ? Number(line) : 0), 0);
}

/** Tries every input of fewer than `known` boxes, however they are split into cases. */
async function fewestBoxes(name, known) {
  const { withProblem } = await dist("judge/with-problem.js");
  const { mapConcurrently } = await dist("judge/concurrency.js");
  const { tryInput } = await dist("explain/search/try-input.js");
  const { setUpStress } = await dist("workflows/stress/set-up.js");
  return withProblem(PROBLEM, {}, async (judge, problem) => {
    const { pair } = await setUpStress(judge, problem, { solution: example(name), seed: 1, onProgress() {} });
    for (let boxes = 1; boxes < known; boxes++) {
      const trials = await mapConcurrently(judge, allCases(boxes), (rows) => {
        const text = `${rows.length}\n${rows.map((row) => `${row.length}\n${row.join(" ")}\n`).join("")}`;
        return tryInput(pair, Buffer.from(text));
      });
      if (trials.some(({ kind }) => kind !== "passed")) return boxes;
    }
    return known;
  });
}

function* allCases(boxes) {
  if (boxes === 0) return yield [];
  for (const rows of allCases(boxes - 1)) {
    for (const value of VALUES) {
      yield [...rows, [value]];
      if (rows.length > 0) yield [...rows.slice(0, -1), [...rows.at(-1), value]];
    }
  }
}
