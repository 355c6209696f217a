// `verdict export --to students`: a folder with only the tests that students may see.
import type { Judge } from "../judge/judge.js";
import type { OpenAssignment } from "../judge/service/service.js";
import { prepareSuite } from "../judge/suite/suite.js";
import { type Suite, secrecyOf, type Test } from "../judge/types.js";
import { type PackageFile, yamlFile } from "../problem/export/package-files.js";
import type { Warn } from "../problem/folder-entries.js";
import type { Problem } from "../problem/problem.js";
import { studentFiles, studentReadme } from "../problem/students/student-files.js";
import { inPart, type OnProgress } from "../progress.js";

/** The folder for students, to be written while the judge is open. Null if no test is shown. */
export async function studentFolder(assignment: OpenAssignment, onProgress: OnProgress, warn: Warn) {
  const { name, parts, problems } = assignment;
  const files: PackageFile[] = [];
  let tests = 0;
  for (const { part, judge, problem } of problems) {
    const own = await problemFolder(judge, problem, inPart(part?.name, onProgress), warn);
    files.push(...own.files.map(([path, data]): PackageFile => [part ? `${part.name}/${path}` : path, data]));
    tests += own.tests;
    if (part && own.tests === 0) warn(`${part.name}: has no shown test, so students cannot check this part`);
  }
  // Parts with no tests stay, since they too decide which file is whose.
  const listed = parts.map(({ name, points, files, manual }) => [
    name,
    { points, files: files ?? undefined, manual },
  ]);
  if (parts.length > 0) files.push(yamlFile("verdict.yaml", { parts: Object.fromEntries(listed) }));
  return tests === 0 ? null : [...files, studentReadme(name, tests)];
}

/** One problem's files. */
async function problemFolder(judge: Judge, problem: Problem, onProgress: OnProgress, warn: Warn) {
  // The whole suite, since the limits may follow from it.
  const suite = await prepareSuite(judge, problem, onProgress);
  const tests = shownTestsOf(problem, suite, warn);
  return { files: studentFiles(problem, tests, suite.rules.limits, warn), tests: tests.length };
}

/** Those that students may have. A shown test that cannot be parted from a hidden one is left out. */
export function shownTestsOf(problem: Problem, suite: Suite, warn: Warn): Test[] {
  const unitFileOf = ({ given }: Test) =>
    given.kind === "unit" ? problem.unitFiles?.[given.file] : undefined;
  const unitPathOf = (test: Test) => unitFileOf(test)?.path;
  const shown = suite.tests.filter((test) => secrecyOf(test) === "sample");
  const secretFiles = suite.tests.flatMap((test) => (secrecyOf(test) !== "sample" && unitPathOf(test)) || []);
  // Hidden tests are known to be cut only out of the file that is run, and not out of one that it imports.
  const holdsSecret = (test: Test): string | undefined =>
    secretFiles.find((path) => path !== unitPathOf(test) && unitFileOf(test)?.files[path] !== undefined);
  for (const path of new Set(shown.flatMap((test) => holdsSecret(test) ?? [])))
    warn(`${path}: left out, as some of its tests are hidden; move those to a file of their own`);
  const commandOf = ({ given }: Test) =>
    given.kind === "command" ? problem.commands?.[given.command] : undefined;
  const isMixed = (test: Test): boolean => !!commandOf(test)?.tests.some(({ isHidden }) => isHidden);
  for (const run of new Set(shown.filter(isMixed).map((test) => commandOf(test)?.run)))
    warn(`${run}: left out, as some of its tests are hidden; move those to an entry of their own`);
  return shown.filter((test) => !holdsSecret(test) && !isMixed(test));
}
