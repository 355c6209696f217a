// How many wrong solutions to classic problems stress finds from a spec, however that is spelled, and whether the
// counterexamples that it shrinks from a plain generator are valid. BUGS=text keeps those so named.
// It goes by CPU time, so a busy machine changes little.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DP } from "./bugs/dp.mjs";
import { GRAPHS } from "./bugs/graphs.mjs";
import { NUMBERS } from "./bugs/numbers.mjs";
import { generator, program, validate } from "./bugs/problem.mjs";
import { RESPELLED } from "./bugs/respelled.mjs";
import { STRINGS } from "./bugs/strings.mjs";
import { STRUCTURES } from "./bugs/structures.mjs";
import { UNSEEN } from "./bugs/unseen.mjs";
import { CLI, dist, median } from "./measure.mjs";

const PROBLEMS = Object.entries({ ...GRAPHS, ...STRINGS, ...NUMBERS, ...DP, ...STRUCTURES });
const SETS = {
  "as first spelled": PROBLEMS,
  respelled: PROBLEMS.flatMap(([title, problem]) =>
    RESPELLED[title].map((each) => respelled(title, problem, each)),
  ),
  "of unseen problems": Object.entries(UNSEEN),
};
const CPU_SECONDS = 10;
const { stress } = await dist("index.js");

export default async function ({ scratch, quick }) {
  const seeds = quick ? [1] : [1, 2, 3];
  const [rows, shrunk] = [[], []];
  let specs = 0;
  for (const [set, problems] of Object.entries(SETS)) {
    const searches = [];
    for (const [title, problem] of problems) {
      for (const [at, bug] of problem.bugs.entries()) {
        if (!new RegExp(process.env.BUGS ?? "").test(`${set}: ${title}: ${bug}`)) continue;
        const files = {
          "mine.cpp": program(problem.code, at + 1),
          "right.cpp": program(problem.code, 0),
          "gen.cpp": generator(problem.gen),
          [`spec${specs++}.ts`]: `export default function (input) {\n${problem.spec}\n}\n`,
        };
        const [solution, ref, gen, input] = Object.entries(files).map(([name, text]) => {
          writeFileSync(join(scratch, name), text);
          return join(scratch, name);
        });
        for (const seed of seeds)
          searches.push(await searchWith({ solution, ref, input, seed, out: scratch }));
        const texts = searches.slice(-seeds.length).map(describe);
        console.log(`    ${title}: ${bug}\n      spec: ${texts.join("; ")}`);
        if (!problem.gen) continue;
        const valid = shrinkFromGenerator(problem, [solution, "--ref", ref, "--gen", gen, "--out", scratch]);
        if (valid !== null) shrunk.push(valid);
        console.log(`      generator: ${valid === null ? "not found" : valid ? "valid" : "INVALID"}`);
      }
    }
    if (searches.length === 0) continue;
    const found = searches.filter((search) => search.found);
    const cpu = found.map((search) => search.cpu);
    rows.push({
      work: `searches from specs ${set} that find the bug within ${CPU_SECONDS} s of CPU`,
      baseline: `all ${searches.length}, on the seeds ${seeds.join(", ")}`,
      ratios: [found.length / searches.length],
      atLeast: set.includes("unseen") ? undefined : 0.966,
      detail: `${found.length}, in a median ${median(cpu).toFixed(1)} s of CPU and at most ${Math.max(...cpu).toFixed(1)} s`,
    });
  }
  const work = "counterexamples from a plain generator that an independent validator accepts";
  const baseline = `all ${shrunk.length} that 300 of its inputs found`;
  return [...rows, { work, baseline, ratios: [shrunk.filter(Boolean).length / shrunk.length], atLeast: 1 }];
}

function respelled(title, { bugs, code }, [how, spec, ...changes]) {
  for (const [before, after] of changes) {
    assert(code.includes(before), before);
    code = code.replace(before, after);
  }
  return [`${title} (${how})`, { bugs, spec, code }];
}

function describe({ found, cpu, inputs }) {
  return `${found ? "found" : "MISSED"} (${cpu.toFixed(1)} s CPU, ${inputs}+ inputs)`;
}

/** Times the search alone: it is stopped where shrinking would start. */
async function searchWith(options) {
  // This builds the two, so that the search is not charged for it.
  await stress({ ...options, runs: 1, timeLimit: 1, onProgress: stopAt("Searching") }).catch(isStop);
  let [start, inputs] = [null, 0];
  const onProgress = (step) => {
    stopAt("Shrinking")(step);
    if (step.stage !== "Searching") return;
    start ??= cpuSeconds();
    inputs = step.done ?? inputs;
    if (cpuSeconds() - start > CPU_SECONDS) throw STOP;
  };
  const stopped = await stress({ ...options, for: 3600, timeLimit: 1, onProgress }).then(() => false, isStop);
  // The programs' own time is known only now.
  const cpu = cpuSeconds() - start;
  return { found: stopped && cpu <= CPU_SECONDS, cpu, inputs };
}

const STOP = new Error("stopped");
const isStop = (error) => error === STOP || Promise.reject(error);
const stopAt = (stage) => (step) => {
  if (step.stage === stage) throw STOP;
};

/** Of this process and, on Linux, of all that it has waited for. */
function cpuSeconds() {
  if (process.platform !== "linux") return (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ").slice(11, 15);
  return ticks.reduce((sum, each) => sum + Number(each), 0) / 100;
}

/** Whether the counterexample is valid; null if none is found. */
function shrinkFromGenerator(problem, args) {
  const run = spawnSync(process.execPath, [CLI, "stress", ...args, "--runs", "300", "--seed", "1", "--json"]);
  if (run.status > 1) throw new Error(`${run.stderr}`);
  const { counterexample } = JSON.parse(run.stdout);
  if (!counterexample) return null;
  const text = readFileSync(counterexample.file, "utf8");
  try {
    validate(problem, text);
    return true;
  } catch {
    return false;
  }
}
