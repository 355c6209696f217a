import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { readRunFolder } from "../../src/report/run-folder/read-run.js";
import { CLI, folderWith, verdict } from "../harness.js";
import { newCache } from "../support/new-cache.js";

const program = (body) => `#include <stdio.h>\nint main(void) { long n; scanf("%ld", &n); ${body} }\n`;
const DOUBLES = program('printf("%ld\\n", 2 * n);');
const SQUARES = program('printf("%ld\\n", n * n);');

const cwd = folderWith({
  "double/problem.yaml": "name: Double\n",
  "double/verdict.yaml": "time-limit: 5\nscoring: tests\n",
  "double/data/sample/1.in": "2\n",
  "double/data/sample/1.ans": "4\n",
  "double/data/secret/1.in": "7\n",
  "double/data/secret/1.ans": "14\n",
  "before/mended.c": SQUARES,
  "before/gone.c": SQUARES,
  "after/mended.c": DOUBLES,
  "after/squares.c": SQUARES,
  "after/silent.c": program(""),
  "after/typo.c": program("retrun 0;"),
  // Loaded before the command, this kills it just before its Nth rename into a folder. Nothing lasting is
  // written but by a rename, so these are the states that a kill can leave.
  "kill.mjs": `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { resolve } from "node:path";
    const { renameSync } = fs;
    let left = Number(process.env.KILL_AT);
    fs.renameSync = (from, to) => {
      if (resolve(to).startsWith(process.env.KILL_IN) && --left === 0) process.kill(process.pid, "SIGKILL");
      renameSync(from, to);
    };
    syncBuiltinESMExports();`,
});

const gradeArgs = (submissions, out) => ["grade", "double", submissions, "--out", out, "--allow-unisolated"];

/** All that the folder says, but for what was measured, and the warning that names the folder. */
function outcomeIn(folder) {
  const measured = ["wallMs", "cpuMs", "memoryKiB", "borderline", "warnings"];
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => statSync(join(folder, file)).isFile() && !/^(\.verdict|report\.|earlier)/.test(file))
    .sort();
  return {
    report: JSON.parse(readFileSync(join(folder, "report.json"), "utf8"), (key, value) =>
      measured.includes(key) ? undefined : value,
    ),
    files: files.map((file) => [file, readFileSync(join(folder, file), "utf8")]),
  };
}

function expectWhole(folder) {
  const { report } = readRunFolder(folder);
  const files = [
    ...report.tests.flatMap(({ input, answer }) => [input, answer]),
    ...report.submissions.flatMap((s) =>
      [...s.sources, s.counterexample ?? []].flat().map(({ file }) => file),
    ),
    ...report.submissions.map(({ id }) => `feedback/${id}.txt`),
  ];
  expect(files.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toMatch(/<\/html>\n$/);
}

test("a run that is killed again and again leaves the previous report whole, and ends as an unbroken one does", async () => {
  const [unbroken, broken] = [folderWith(), folderWith()];
  for (const submissions of ["before", "after"]) await verdict(gradeArgs(submissions, unbroken), { cwd });
  const expected = outcomeIn(unbroken);
  expect(expected.report.submissions.map((s) => s.verdict)).toEqual(["AC", "WA", "WA", "CE"]);
  expect(expected.report.changes).toContainEqual(expect.objectContaining({ id: "mended" }));

  const cache = await newCache();
  const env = { VERDICT_CACHE_DIR: cache };
  await verdict(gradeArgs("before", broken), { cwd, env });
  const previous = readFileSync(join(broken, "report.json"), "utf8");

  const killed = async (KILL_IN, KILL_AT) => {
    const args = [CLI, ...gradeArgs("after", broken)];
    // As an argument, --import would keep the command from using its cached bytecode.
    const kill = { NODE_OPTIONS: "--import ./kill.mjs", KILL_IN, KILL_AT: String(KILL_AT) };
    const options = { cwd, env: { ...env, ...kill }, reject: false };
    const { signal, stderr } = await execa(process.execPath, args, options);
    expect(signal, `at rename ${KILL_AT} into ${KILL_IN}: ${stderr}`).toBe("SIGKILL");
    expect(readFileSync(join(broken, "report.json"), "utf8")).toBe(previous);
    expectWhole(broken);
    // Spares the next run its wait for the lock to expire.
    const lock = join(broken, ".verdict/writing.lock");
    if (existsSync(lock)) utimesSync(lock, 0, 0);
  };
  // While building and judging. Each run keeps what the one before it stored, and so gets further.
  for (const rename of [1, 3, 4]) await killed(cache, rename);
  // While publishing: before anything, among the sources, and just before the page and the report.
  await killed(broken, 1);
  await killed(join(broken, "sources"), 2);
  await killed(join(broken, "feedback"), 2);
  await killed(join(broken, "report.html"), 1);
  await killed(join(broken, "report.json"), 1);

  expect((await verdict(gradeArgs("after", broken), { cwd, env })).exitCode).toBe(0);
  expect(outcomeIn(broken)).toEqual(expected);
  expect(readdirSync(join(broken, "earlier"))).toHaveLength(1);
  expect(readdirSync(join(broken, ".verdict"))).toEqual(["files"]);
});

test("two runs at once may share a cache and a run folder", async () => {
  const [out, env] = [folderWith(), { VERDICT_CACHE_DIR: await newCache() }];
  const runs = await Promise.all(
    ["before", "after"].map((folder) => verdict(gradeArgs(folder, out), { cwd, env })),
  );
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expectWhole(out);
});
