// Writes a Gradescope autograder that contains the problem and verdict itself.

import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "yaml";
import yauzl from "yauzl";
import yazl from "yazl";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { isInside } from "../../files/walk.js";
import { type Assignment, refuseUnhonoured } from "../../problem/assignment.js";
import type { Warn } from "../../problem/folder-entries.js";
import type { Problem, Settings } from "../../problem/problem.js";
import { manualNames } from "../../problem/settings/part.js";
import { flagsOf, settingsOf } from "../../problem/settings/settings.js";
import { stepsOf } from "../../problem/test.js";
import { BUILT_IN, languagesWith } from "../../program/languages.js";
import { textOf } from "../../program/source.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import type { Course } from "../policy/course.js";
import { loadCourse } from "../policy/load-course.js";
import { type FileMap, ownFiles, PACKAGE, problemFiles, programsOf } from "./files.js";

const SCRIPTS = ["setup.sh", "run_autograder", "prepare.mjs"];
const UBUNTU_PACKAGES = new Map(
  Object.values(BUILT_IN).flatMap(({ tools: { packages = {} } }) => Object.entries(packages)),
);

/** Ubuntu names each one's package after it. A problem that needs another fails in `setup.sh`, not for a student. */
const PYTHON_LIBRARIES = "numpy pandas matplotlib scipy sympy sklearn networkx seaborn PIL".split(" ");

/** Checks all that it can before anything is written. `options` has the flags that the problem was loaded under. */
export async function prepareAutograder(
  assignment: Assignment,
  options: Settings & { course?: string; out: string },
  warn: Warn,
): Promise<{ ofProblem: FileMap; write(): Promise<void> }> {
  const { name, folder, parts } = assignment;
  refuseUnhonoured(assignment.problems);
  const problems = assignment.problems.map(({ problem }) => problem);
  const manual = manualNames(parts);
  const course = await loadCourse(options.course ?? null, languagesWith(problems[0]?.languages ?? {}), parts);
  if (folder === null) throw new UsageError("An autograder needs a problem's folder");
  const needs = problems.map((problem) => packagesFor(problem, course));
  const asLines = (lines: Iterable<string>) => Array.from(lines, (line) => `${line}\n`).join("");
  const texts = {
    "flags.txt": asLines(flagsFor(problems, options, folder)),
    "packages.txt": asLines(new Set(needs.flatMap(({ packages }) => packages))),
    "course.yaml": courseYaml(name, course),
    "extensions.json": extensionsJson(course),
  };
  await requireReplaceable(options.out);

  for (const command of new Set(needs.flatMap(({ unknown }) => unknown)))
    warn(`The autograder does not install ${command}; add "${command} <Ubuntu package>" to its packages.txt`);
  if (manual.length > 0)
    warn(`The autograder's score leaves out ${manual.join(", ")}; mark that in Gradescope's own rubric`);
  if ([...course.overrides.values()].some(({ adjusted, adjust }) => adjusted || adjust)) {
    warn(
      "The autograder does not apply the scores in the overrides file; for those, grade Gradescope's export with --course",
    );
  }
  if (course.late.percentIfFlagged !== null && course.late.percentPerDay === null)
    warn("The autograder takes no late penalty: Gradescope gives times, so set late.percent-per-day");
  const ofProblem = problemFiles(folder, problems);
  return { ofProblem, write: () => writeZip(options.out, new Map([...ofProblem, ...ownFiles()]), texts) };
}

function flagsFor(problems: Problem[], settings: Settings, folder: string): string[] {
  const inside = (path: string): string => {
    if (isInside(folder, path)) return `problem/${relative(folder, path)}`;
    throw new UsageError(
      `${path}: is outside the problem's folder, which is all that an autograder contains; move it in`,
    );
  };
  for (const problem of problems)
    for (const path of [problem.spec, ...programsOf(problem).map(({ path }) => path)]) if (path) inside(path);
  return flagsOf(settingsOf(settings, inside)).map((flag) => flag.join("=").replaceAll("\n", "\\n"));
}

/** For the students' languages, the problem's own programs, and the sandbox's supervisor, which is in C. */
function packagesFor(problem: Problem, course: Course): { packages: string[]; unknown: string[] } {
  const languages = languagesWith(problem.languages);
  const own = [
    ...programsOf(problem),
    ...problem.validators.map((validator) => (validator.kind === "program" ? validator.source : null)),
    ...problem.submissions.map(({ source, permitted }) => (permitted.join() === "AC" ? source : null)),
  ];
  const students =
    course.allowedLanguages ?? Object.keys(languages).filter((key) => !languages[key]?.tools.obsolete);
  const keys = [...students, ...own.flatMap((source) => source?.language ?? [])];
  const commands = [...new Set(["gcc", ...keys.flatMap((key) => languages[key]?.tools.commands[0] ?? [])])];
  const isThere = (command: string): boolean =>
    [process.execPath, "/bin/sh"].includes(command) || command.startsWith(".");
  const frameworks = Object.values(problem.unitFiles ?? {}).flatMap((file) =>
    Object.entries(frameworkOf(file, languages).packages).map((pair) => pair.join(" ")),
  );
  // Any student may hand in a notebook.
  for (const key of keys)
    frameworks.push(...Object.entries(languages[key]?.extra?.packages ?? {}).map((pair) => pair.join(" ")));
  const code = JSON.stringify([
    own.flatMap((source) => source?.files.map(textOf) ?? []),
    problem.unitFiles,
    problem.tests.map(({ given }) => stepsOf(given)),
  ]);
  for (const name of keys.includes("python") ? PYTHON_LIBRARIES : []) {
    if (new RegExp(`(from|import[\\w ,]*) ${name}\\b`).test(code))
      frameworks.push(`/usr/lib/python3/dist-packages/${name} python3-${name.toLowerCase()}`);
  }
  if (problem.project.make) frameworks.push("make make");
  const tools = commands.flatMap((command) =>
    UBUNTU_PACKAGES.has(command) ? `${command} ${UBUNTU_PACKAGES.get(command)}` : [],
  );
  return {
    packages: [...new Set([...tools, ...frameworks])],
    unknown: commands.filter((command) => !UBUNTU_PACKAGES.has(command) && !isThere(command)),
  };
}

/** The course file, without the files that it names. */
function courseYaml(name: string, { title, points, allowedLanguages, feedback, due, late }: Course): string {
  return stringify({
    title: title ?? name,
    points: points ?? undefined,
    "allowed-languages": allowedLanguages ?? undefined,
    feedback,
    due: due?.toFormat("yyyy-MM-dd HH:mm:ss z"),
    late: late.percentPerDay === null ? undefined : { "percent-per-day": late.percentPerDay },
  });
}

/** Each extended deadline, by `idKey`. Reasons and scores stay with the teacher. */
function extensionsJson({ overrides }: Course): string {
  return JSON.stringify(
    [...overrides].flatMap(([id, { extension }]) => (extension ? [[id, extension.due.toISO()]] : [])),
  );
}

/** A mistake in --out must not overwrite the teacher's download. */
async function requireReplaceable(out: string): Promise<void> {
  if (!existsSync(out)) return;
  try {
    for await (const { fileName } of (await yauzl.openPromise(out)).eachEntry()) {
      if (fileName === "verdict/package.json") return;
    }
  } catch {
    // A file that is not a zip is not an autograder.
  }
  throw new UsageError(`${out}: exists, and is not an autograder of ours; choose another file with --out`);
}

async function writeZip(out: string, files: FileMap, texts: Record<string, string>): Promise<void> {
  const zip = new yazl.ZipFile();
  const failed = new AbortController();
  zip.on("error", (error) => failed.abort(error));
  for (const name of SCRIPTS) zip.addFile(join(PACKAGE, "assets/gradescope", name), name, { mode: 0o100755 });
  for (const [path, file] of files)
    zip.addFile(file, path, { mode: statSync(file).mode & 0o100 ? 0o100755 : 0o100644 });
  for (const [name, text] of Object.entries(texts)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  const draft = `${out}.${process.pid}.part`;
  try {
    mkdirSync(dirname(out), { recursive: true });
    await pipeline(zip.outputStream, createWriteStream(draft), { signal: failed.signal })
      .then(() => renameSync(draft, out))
      .finally(() => rmSync(draft, { force: true }));
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new UsageError(
      `${out}: cannot be written (${messageOf(failed.signal.reason ?? error)}); choose another file with --out`,
    );
  }
}
