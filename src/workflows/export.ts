// `verdict export`: writes a problem for another judge, or for students.
import { cpSync, mkdirSync, realpathSync, rmSync } from "node:fs";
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
import type { Problem } from "../problem/problem.js";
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

export interface ExportResult {
  schemaVersion: 1;
  out: string;
  /** What the other judge will do differently. */
  warnings: string[];
}

/** Writes the problem in another judge's form. */
export async function exportProblem(options: ExportOptions): Promise<ExportResult> {
  refuseEmptyPath("--out", options.out);
  const write = { kattis: toKattis, gradescope: toGradescope, students: toStudents }[options.to];
  return { schemaVersion: 1, ...(await write(options)) };
}

async function toStudents(options: ExportOptions): Promise<Omit<ExportResult, "schemaVersion">> {
  if (options.course !== undefined)
    throw new UsageError("The students' folder holds no course policy; drop --course");
  const runFolder = runFolderOf(options.problem);
  const { out = join(dirname(runFolder), "students", basename(runFolder)) } = options;
  requireUnused(out);
  return withAssignment(options.problem, options, async (assignment) => {
    const { files, tests, warnings } = await studentFolder(assignment, options.onProgress ?? (() => {}));
    if (tests === 0) {
      throw new UsageError(
        `${options.problem}: has no test that students may see; put some in samples/ (data/sample in a package), or mark some in tests.yaml with show: true`,
      );
    }
    writeFolder(out, files);
    return { out, warnings };
  });
}

async function toKattis(options: ExportOptions): Promise<Omit<ExportResult, "schemaVersion">> {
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
    const suite = await prepareSuite(judge, problem, options.onProgress ?? (() => {}));
    requirePlainTests(problem, suite.tests);
    options.onProgress?.({ kind: "step", stage: "Validating the inputs" });
    await requireValidInputs(judge, problem, suite);
    const warnings: string[] = [];
    const named = { ...problem, folder: problem.folder ?? options.problem };
    writePackage(out, await kattisPackage(named, suite, (message) => warnings.push(message)));
    return { out, warnings };
  });
}

function toGradescope(options: ExportOptions): Promise<Omit<ExportResult, "schemaVersion">> {
  const { course, out = `${runFolderOf(options.problem)}-autograder.zip` } = options;
  return withAssignment(options.problem, options, async (assignment) => {
    // A fault in the problem should show here, and not on the first student's submission.
    for (const { judge, problem } of assignment.problems)
      await trustedSuite(judge, problem, options.onProgress ?? (() => {}));
    const { judge } = assignment;
    const { writeAutograder } = await import("../classroom/autograder/autograder.js");
    // The cache remembers each zip that we wrote for this problem. One that was edited since is kept.
    const keyFor = (hash: string | null) => keyOf("autograder", resolve(options.problem), hash);
    const kept = keepCopy(out, (hash) => judge.store.recall(keyFor(hash)) === true);
    const tryProblem = (files: Map<string, string>) =>
      requireWorking(files, judge.store.scratchPath(), options);
    const warnings = await writeAutograder({ assignment, settings: options, course, out, tryProblem }).catch(
      (error) => {
        if (kept) rmSync(kept.copy);
        throw error;
      },
    );
    judge.store.remember(keyFor(hashAt(realpathSync(out))), true);
    return { out, warnings: kept ? [...warnings, kept.note] : warnings };
  });
}

/** Makes the tests from a copy of the autograder's files, as its setup.sh will. */
async function requireWorking(
  files: Map<string, string>,
  scratch: string,
  options: ExportOptions,
): Promise<void> {
  for (const [path, file] of files) cpSync(file, join(scratch, path), { dereference: true });
  mkdirSync(join(scratch, "problem"), { recursive: true });
  await withAssignment(
    join(scratch, "problem"),
    { ...options, onProgress: undefined },
    async ({ problems }) => {
      for (const { judge, problem } of problems) await prepareSuite(judge, problem, () => {});
    },
  ).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      `${options.problem}: needs a file that an autograder leaves out: one outside the folder, a hidden one, or a CSV file or archive at its top. Move it to a subfolder\n${error.message.replaceAll(`${scratch}/`, "")}`,
    );
  });
}

/** A package whose own validators reject one of its tests is not valid. */
async function requireValidInputs(judge: Judge, problem: Problem, suite: Suite): Promise<void> {
  await mapConcurrently(judge, suite.tests, async ({ name, input, origin }) => {
    if (origin === "written") return;
    const args = problem.tests.find((test) => test.name === name)?.validatorArgs;
    const fault = (await checkInput(judge, problem, input, { args })).rejected;
    if (fault !== null)
      throw new UsageError(
        `${problem.folder}: test ${name} is rejected by ${fault}. Fix the one that is wrong`,
      );
  });
}
