// Whole classes, from the command line: against a shell loop, regraded, and at ten times the size.
import { deepStrictEqual } from "node:assert";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { SOURCES, writeClass, writeTests } from "./classes/class.mjs";
import { CLI, median, timed } from "./measure.mjs";

// The system's Python on both sides: a version manager's shim or start-up hooks would flatter us.
const PYTHON = existsSync("/usr/bin/python3") ? "/usr/bin/python3" : "python3";
const MEMORY_BOUND_MIB = 500;

// A round of Java takes several minutes.
const KINDS = [
  {
    name: "C++",
    extension: "cpp",
    build: 'g++ -O2 -o "$work/a" "$1"',
    run: '"$work/a"',
    atLeast: 3,
    rounds: 2,
  },
  {
    name: "Java",
    extension: "java",
    build: 'javac -d "$work" "$1"',
    run: 'java -cp "$work" Main',
    atLeast: 1.3,
    rounds: 1,
  },
  { name: "Python", extension: "py", build: "true", run: `${PYTHON} "$1"`, atLeast: 1.3, rounds: 3 },
];

export default async function ({ scratch, quick }) {
  const problem = join(scratch, "problem");
  writeTests(problem);
  writeFileSync(
    join(problem, "verdict.yaml"),
    `scoring: all-or-nothing\nlanguages: { python: { command: ${PYTHON} } }\n`,
  );
  const rows = [];
  for (const kind of KINDS)
    rows.push(
      ...(await againstShell(scratch, problem, quick ? { ...kind, rounds: 1 } : kind, quick ? 10 : 100)),
    );
  return [...rows, ...(await tenTimes(scratch, problem, quick ? 20 : 200))];
}

async function againstShell(scratch, problem, kind, size) {
  const { name, extension, atLeast, rounds } = kind;
  const folder = join(scratch, extension);
  const times = [];
  for (let round = 0; round < rounds; round++) {
    writeClass(folder, extension, size);
    const home = mkdtempSync(join(scratch, "run-"));
    const sides = [() => grade(problem, folder, home), () => shellLoop(problem, folder, home, kind)];
    const results = [];
    for (const side of round % 2 === 0 ? [0, 1] : [1, 0]) results[side] = await sides[side]();
    const [ours, shell] = results;
    deepStrictEqual(ours.verdicts, shell.verdicts);

    writeFileSync(join(folder, `s9.${extension}`), SOURCES[extension](1999, "max"));
    const again = await grade(problem, folder, home);
    deepStrictEqual(again.verdicts, { ...shell.verdicts, s9: "AC" });
    times.push({ ours: ours.ms, shell: shell.ms, again: again.ms });
    rmSync(home, { recursive: true });
  }
  const seconds = (side) => `${(median(times.map((time) => time[side])) / 1000).toFixed(2)} s`;
  return [
    {
      work: `speed on ${size} ${name} submissions, 30 tests, empty cache`,
      baseline: "a compiler, timeout and diff under xargs -P, with no sandbox",
      ratios: times.map(({ ours, shell }) => shell / ours),
      atLeast,
      detail: `${seconds("ours")} against ${seconds("shell")}`,
    },
    {
      work: `time to regrade them after one ${name} hand-in changed`,
      baseline: "our first run",
      ratios: times.map(({ ours, again }) => again / ours),
      atMost: 0.05,
      detail: seconds("again"),
    },
  ];
}

async function tenTimes(scratch, problem, size) {
  const runs = [];
  for (const count of [size, 10 * size]) {
    const [folder, home] = [join(scratch, `c-${count}`), mkdtempSync(join(scratch, "run-"))];
    writeClass(folder, "c", count);
    const run = await grade(problem, folder, home);
    deepStrictEqual(Object.values(run.verdicts).filter((verdict) => verdict === "AC").length, 0.9 * count);
    runs.push(run);
    rmSync(home, { recursive: true });
  }
  const [small, large] = runs;
  const work = `${(10 * size).toLocaleString("en-US")} C submissions`;
  return [
    {
      work: `time for ${work}`,
      baseline: `our own ${size}`,
      ratios: [large.ms / small.ms],
      atMost: 11,
      detail: `${(large.ms / 1000).toFixed(1)} s against ${(small.ms / 1000).toFixed(1)} s`,
    },
    {
      work: `the harness's peak memory for ${work}`,
      baseline: `${MEMORY_BOUND_MIB} MiB`,
      ratios: [large.peakMiB / MEMORY_BOUND_MIB],
      atMost: 1,
      detail: `${Math.round(large.peakMiB)} MiB`,
    },
  ];
}

/** `home` holds the cache and the run folder. The shell loop explains nothing, so neither do we. */
async function grade(problem, folder, home) {
  const tellPeak =
    'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const args = [
    "--import",
    tellPeak,
    CLI,
    "grade",
    problem,
    folder,
    "--out",
    join(home, "out"),
    "--no-explain",
    "--json",
  ];
  let result;
  const ms = await timed(async () => {
    result = await execa(process.execPath, args, { env: { VERDICT_CACHE_DIR: join(home, "cache") } });
  });
  const verdicts = Object.fromEntries(
    JSON.parse(result.stdout).submissions.map(({ id, verdict }) => [id, verdict]),
  );
  return { ms, verdicts, peakMiB: Number(/^peak (\d+)$/m.exec(result.stderr)[1]) / 1024 };
}

async function shellLoop(problem, folder, home, { extension, build, run }) {
  const script = `id=\${1%.${extension}}; work="${home}/$id"; mkdir "$work"
${build} || { echo "$id CE"; exit; }
for input in "${problem}"/*.in; do
  timeout 10 ${run} < "$input" | diff -q - "\${input%.in}.ans" > /dev/null || { echo "$id WA"; exit; }
done
echo "$id AC"`;
  const args = ["-n", "1", "-P", String(availableParallelism()), "bash", "-c", script, "loop"];
  let result;
  const ms = await timed(async () => {
    result = await execa("xargs", args, { cwd: folder, input: readdirSync(folder).join("\n") });
  });
  return { ms, verdicts: Object.fromEntries(result.stdout.split("\n").map((line) => line.split(" "))) };
}
