// `verdict generate`: writes a problem's tests to files.
import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { UsageError, unwritable } from "../errors.js";
import type { JobOptions } from "../judge/judge.js";
import { suiteSeed } from "../judge/suite/preparing.js";
import { prepareSuite } from "../judge/suite/suite.js";
import type { Test } from "../judge/types.js";
import { withAssignment } from "../judge/with-problem.js";
import { NEVER_TESTS } from "../problem/plain/plain-tests.js";
import type { Problem } from "../problem/problem.js";
import { SAVED } from "../problem/saved-tests.js";
import { groupFedBy } from "../problem/subtasks.js";
import { flattened } from "../report/model/part-rows.js";
import { hashAt, readManifest } from "../report/run-folder/manifest.js";
import type { Blob } from "../store/data.js";
import { runFolderOf } from "./grade/run-folder-name.js";

/** Lists, as "hash name" lines, the files that we wrote and may therefore replace. */
const MANIFEST = ".verdict-generated";

/** In the result, each test's `input` and `answer` are relative to `out`. */
export function generate(options: JobOptions & { problem: string; out?: string }) {
  const out = options.out ?? `${runFolderOf(options.problem)}-tests`;
  return withAssignment(options.problem, options, async ({ problems }) => {
    const all: Test[] = [];
    for (const { part, judge, problem } of problems) {
      const isStoring = isAmongTests(problem, out);
      // A subtask's spec would reject what the other subtasks' generators print.
      const generators = isStoring && options.input && !options.gen ? [] : problem.generators;
      const suite = await prepareSuite(judge, { ...problem, generators }, options.onProgress ?? (() => {}));
      const wanted = isStoring ? generatedOnly(suite.tests, problem, options, out) : suite.tests;
      all.push(...wanted.map((test) => flattened(part?.name, test, "name", "group")));
    }
    const files = new Map<string, Blob>();
    const tests = all.map((test) => {
      // One flat folder, so that `*.in` finds every test.
      let stem = test.name.replaceAll("/", "-");
      while (files.has(`${stem}.in`)) stem += "_";
      files.set(`${stem}.in`, test.input).set(`${stem}.ans`, test.answer);
      return { name: test.name, group: test.group, input: `${stem}.in`, answer: `${stem}.ans` };
    });
    try {
      replaceFiles(out, files);
    } catch (error) {
      throw unwritable(error, out, "folder");
    }
    return { schemaVersion: 1, seed: suiteSeed(problems[0]?.problem ?? { seed: null }), out, tests };
  });
}

/** Whether files in `out` become the problem's own stored tests. */
function isAmongTests({ folder, format }: Problem, out: string): boolean {
  if (folder === null) return false;
  const real = (path: string): string =>
    existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));
  const [top = ""] = relative(real(resolve(folder)), real(resolve(out))).split(sep);
  if (format !== "plain") return top === "data" || top === SAVED;
  return top !== ".." && !top.startsWith(".") && !NEVER_TESTS.test(top);
}

/** A stored test is not stored again. With `--input` or `--gen`, the folder is a subtask, and takes only theirs. */
function generatedOnly(tests: Test[], { generators }: Problem, { input, gen }: JobOptions, out: string) {
  const ofGenerators = new Set(generators.map(groupFedBy));
  const isAsked = ({ group }: Test): boolean =>
    (input ?? gen) === undefined || (ofGenerators.has(group) ? gen : input) !== undefined;
  const generated = tests.filter((test) => test.origin === "generated" && isAsked(test));
  if (generated.length > 0) return generated;
  throw new UsageError(
    `${out}: is among the problem's own tests, and there are no new ones to store; name a spec with --input, or another folder with --out`,
  );
}

function replaceFiles(out: string, files: Map<string, Blob>): void {
  mkdirSync(out, { recursive: true });
  const holds = (name: string, hash: string): boolean => hashAt(join(out, name)) === hash;
  const listed = readManifest(join(out, MANIFEST));
  const ours = listed.flatMap(({ hash, file }) => (!file.includes("/") && holds(file, hash) ? file : []));
  for (const [name, blob] of files) {
    if (existsSync(join(out, name)) && !ours.includes(name) && !holds(name, blob.hash)) {
      throw new UsageError(
        `${join(out, name)}: would be overwritten; move it, or choose another folder with --out`,
      );
    }
  }
  for (const name of ours) rmSync(join(out, name));
  // A user's own file stays theirs, even when it equals the one that we would write.
  const missing = [...files].filter(([name]) => !existsSync(join(out, name)));
  writeFileSync(join(out, MANIFEST), missing.map(([name, blob]) => `${blob.hash} ${name}\n`).join(""));
  for (const [name, blob] of missing) copyFileSync(blob.path, join(out, name));
}
