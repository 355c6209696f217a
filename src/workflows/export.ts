// `verdict export`: writes a problem for another judge, or for students.

import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { refuseEmptyPath, UsageError } from "../errors.js";
import { mapConcurrently } from "../judge/concurrency.js";
import type { JobOptions, Judge } from "../judge/judge.js";
import { trustedSuite } from "../judge/suite/empty-hand-in.js";
import { prepareSuite } from "../judge/suite/suite.js";
import type { Suite } from "../judge/types.js";
import { checkInput } from "../judge/validity/is-valid.js";
import { withAssignment, withProblem } from "../judge/with-problem.js";
import { kattisPackage, requirePlainTests } from "../problem/export/kattis.js";
import { requireUnused, writeFolder, writePackage } from "../problem/export/package-files.js";
import type { Warn } from "../problem/folder-entries.js";
import type { Problem } from "../problem/problem.js";
import { withinGroup } from "../problem/subtasks.js";
import type { OnProgress } from "../progress.js";
import { hashAt } from "../report/run-folder/manifest.js";
import { keyOf } from "../store/data.js";
import { studentFolder } from "./export-students.js";
import { runFolderOf } from "./grade/run-folder-name.js";
import { keepCopy } from "./keep-copy.js";

export interface ExportOptions extends JobOptions {
  problem: string;
  to: "kattis" | "gradescope" | "students";
  /** For Gradescope: the path of the course file. */
  course?: string;
  out?: string;
}

type Job = ExportOptions & { onProgress: OnProgress };

/** Writes the problem in another judge's form. The warnings say what that judge will do differently. */
export async function exportProblem({ onProgress = () => {}, ...options }: ExportOptions) {
  refuseEmptyPath("--out", options.out);
  const write = { kattis: toKattis, gradescope: toGradescope, students: toStudents }[options.to];
  const warnings: string[] = [];
  const out = await write({ ...options, onProgress }, (message) => warnings.push(message));
  return { schemaVersion: 1, out, warnings };
}

async function toStudents(options: Job, warn: Warn): Promise<string> {
  if (options.course !== undefined)
    throw new UsageError("The students' folder holds no course policy; drop --course");
  const runFolder = runFolderOf(options.problem);
  const { out = join(dirname(runFolder), "students", basename(runFolder)) } = options;
  requireUnused(out);
  return withAssignment(options.problem, options, async (assignment) => {
    const files = await studentFolder(assignment, options.onProgress, warn);
    if (!files) {
      throw new UsageError(
        `${options.problem}: has no test that students may see; put some in samples/ (data/sample in a package), or mark some in tests.yaml with show: true`,
      );
    }
    writeFolder(out, files);
    return out;
  });
}

async function toKattis(options: Job, warn: Warn): Promise<string> {
  if (options.course !== undefined) throw new UsageError("A package holds no course policy; drop --course");
  const runFolder = runFolderOf(options.problem);
  const shortName =
    basename(runFolder)
      .toLowerCase()
      .normalize("NFD")
      .replace(/[^a-z0-9]/g, "") || "problem";
  const out = options.out ?? join(dirname(runFolder), "kattis", shortName);
  if (!/^[a-z0-9]+$/.test(basename(resolve(out)))) {
    throw new UsageError(
      `${out}: a package's folder is named with a-z and 0-9 only; choose another with --out`,
    );
  }
  requireUnused(out);

  return withProblem(options.problem, options, async (judge, problem) => {
    const suite = await prepareSuite(judge, problem, options.onProgress);
    requirePlainTests(problem, suite.tests);
    options.onProgress({ kind: "step", stage: "Validating the inputs" });
    await requireValidInputs(judge, problem, suite);
    const named = { ...problem, folder: problem.folder ?? options.problem };
    writePackage(out, await kattisPackage(named, suite, warn));
    return out;
  });
}

function toGradescope(options: Job, warn: Warn): Promise<string> {
  const { out = `${runFolderOf(options.problem)}-autograder.zip` } = options;
  return withAssignment(options.problem, options, async (assignment) => {
    // A fault in the problem should show here, and not on the first student's submission.
    for (const { judge, problem } of assignment.problems)
      await trustedSuite(judge, problem, options.onProgress);
    const { store, builder } = assignment.judge;
    const { prepareAutograder } = await import("../classroom/autograder/autograder.js");
    const scratch = store.scratchPath();
    const javaVersion = (await builder.toolchain("java"))?.version;
    const autograder = await prepareAutograder(assignment, { ...options, out, scratch, javaVersion }, warn);
    await requireWorking(scratch, options);
    // The cache remembers each zip that we wrote for this problem. One that was edited since is kept.
    const keyFor = (hash: string | null) => keyOf("autograder", resolve(options.problem), hash);
    const kept = keepCopy(out, (hash) => store.recall(keyFor(hash)) === true);
    if (kept) warn(kept);
    await autograder.write();
    store.remember(keyFor(hashAt(realpathSync(out))), true);
    return out;
  });
}

/** Makes the tests from a copy of the autograder's files, as its setup.sh will. */
async function requireWorking(scratch: string, options: Job): Promise<void> {
  const folder = join(scratch, "problem");
  await withAssignment(folder, { ...options, onProgress: undefined }, async ({ problems }) => {
    for (const { judge, problem } of problems) await prepareSuite(judge, problem, () => {});
  }).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      `${options.problem}: needs a file that an autograder leaves out: one outside the folder, a hidden one, or a CSV file or archive at its top. Move it to a subfolder\n${error.message.replaceAll(`${scratch}/`, "")}`,
    );
  });
}

/** A package whose own validators reject one of its tests is not valid. */
async function requireValidInputs(judge: Judge, problem: Problem, suite: Suite): Promise<void> {
  await mapConcurrently(judge, suite.tests, async ({ name, group, input, origin }) => {
    const within = withinGroup(problem, group);
    if (origin === "written" && !within.subtask) return;
    const args = problem.tests.find((test) => test.name === name)?.validatorArgs;
    const fault = (await checkInput(judge, within, input, { args })).rejected;
    if (fault !== null)
      throw new UsageError(
        `${problem.folder}: test ${name} is rejected by ${fault}. Fix the one that is wrong`,
      );
  });
}
