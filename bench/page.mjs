// A class of 1,000 on 50 tests: how soon its page is usable, and what storing it again costs.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { dist, median, timed } from "./measure.mjs";

const TESTS = 50;
const BUDGET_MS = 2000;
const ROUNDS = 5;

export default async function ({ scratch, quick }) {
  const [{ Store }, { writeRunFolder }] = await Promise.all([
    dist("store/store.js"),
    dist("report/run-folder/run-folder.js"),
  ]);
  const size = quick ? 200 : 1000;
  const store = new Store();
  const folder = join(scratch, "run");
  const draft = await draftOf(size, store);
  const write = () => writeRunFolder(folder, draft, { worksheet: null });
  const [firstMs, againMs] = [await timed(write), await timed(write)];
  store.close();

  const page = join(folder, "report.html");
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
  const times = [];
  try {
    for (let round = 0; round < ROUNDS; round++) times.push(await openingMs(browser, page, size));
  } finally {
    await browser.close();
  }
  const mib = (statSync(page).size / 2 ** 20).toFixed(1);
  return [
    {
      work: `opening report.html of ${size} submissions × ${TESTS} tests in Chromium`,
      baseline: "2 s",
      ratios: times.map((ms) => ms / BUDGET_MS),
      atMost: 1,
      detail: `${Math.round(median(times))} ms for ${mib} MiB; the run folder took ${Math.round(firstMs)} ms to write, and ${Math.round(againMs)} ms again`,
    },
  ];
}

/** Until it is loaded and painted. It must then find and open its last submission. */
async function openingMs(browser, file, size) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1440, height: 900 } });
  const ms = await timed(async () => {
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  });
  await page.fill("#search", `attempt-${size - 1}`);
  await page.locator("#grid tr:not([hidden]) .name").click();
  await page.locator("#content .hljs-keyword").first().waitFor();
  await page.close();
  return ms;
}

// Every test has a result for everyone, and two in three have a diff and a counterexample.
async function draftOf(size, store) {
  const { compareOutputs } = await dist("check/compare.js");
  const { reasonOf } = await dist("check/reason.js");
  const put = (text) => store.put(Buffer.from(text)).path;
  const numbers = (count, seed) => Array.from({ length: count }, (_, i) => (i * 7919 + seed) % 1000);
  const tests = Array.from({ length: TESTS }, (_, i) => {
    const group = ["small", "edge", "medium", "large", "largest"][Math.floor(i / 10)];
    const [input, answer] = [numbers(2000, i).join(" "), numbers(100, i).join("\n")].map(put);
    return { name: `${group}/${i % 10}`, group, origin: "generated", input, answer };
  });
  const rules = { mode: "tokens", absoluteTolerance: null, relativeTolerance: null, pattern: null };
  const submissions = Array.from({ length: size }, (_, n) => {
    const verdict = n % 3 === 0 ? "AC" : "WA";
    const [input, expected, actual] = [`1\n3\n${numbers(3, n).join(" ")}\n`, `${n}\n`, `${n + 1}\n`];
    const mismatch = compareOutputs(Buffer.from(expected), Buffer.from(actual), rules);
    const [reason, difference] = [reasonOf(mismatch), mismatch.difference];
    const results = tests.map(({ name }, i) => ({
      ...{ test: name, verdict: (i + n) % 7 === 0 ? verdict : "AC", borderline: false },
      ...{ wallMs: i * 9 + 1, cpuMs: i * 9, memoryKiB: 3000 + n },
    }));
    const passed = results.filter((result) => result.verdict === "AC").length;
    const test = results.find((result) => result.verdict !== "AC")?.test;
    const source = numbers(80, n).map((value, i) => `    if (best[${i}] < ${value}) return best[${n}];\n`);
    const flags = { validated: true, shrinkRuns: 20, secret: false, minimal: true, flaky: false };
    return {
      ...{ id: `attempt-${n}`, name: `attempt-${n}`, language: "cpp", verdict, results },
      ...{
        earned: passed,
        score: passed,
        maxScore: TESTS,
        adjustments: [],
        notes: [],
        doubts: [],
        worker: null,
      },
      groups: [{ name: "all", verdict, earned: passed, max: TESTS }],
      message: test ? `Test ${test}: ${reason}` : "Passed all tests",
      failure: test ? { test, reason, difference, stderr: "" } : null,
      counterexample: test
        ? { verdict, input, expected, actual, file: put(input), reason, difference, ...flags }
        : null,
      ...{ diagnosis: null, compilerOutput: null },
      sources: [{ name: "main.cpp", file: put(source.join("")) }],
    };
  });
  const failed = submissions.filter(({ failure }) => failure).map(({ id }) => id);
  return {
    ...{ schemaVersion: 1, seed: 1, platform: null, tests, submissions },
    problem: { name: "Benchmark", timeLimitMs: 1000, memoryLimitMiB: 256 },
    ...{ isolation: "full", sandbox: { mechanism: "namespaces", lacks: [] } },
    course: { title: "Benchmark", feedback: "counterexample" },
    mistakes: Array.from({ length: 20 }, (_, m) => ({
      verdict: "WA",
      submissions: failed.filter((_, i) => i % 20 === m),
    })),
    ...{ similarity: null, changes: [], warnings: [] },
  };
}
