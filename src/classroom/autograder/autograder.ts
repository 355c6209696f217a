// Writes a Gradescope autograder that contains the problem and verdict itself.

import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "yaml";
import yauzl from "yauzl";
import yazl from "yazl";
import { codeOf, messageOf, UsageError } from "../../errors.js";
import { type Assignment, refuseUnhonoured } from "../../problem/assignment.js";
import type { Problem, Settings } from "../../problem/problem.js";
import { checkingPrograms } from "../../problem/programs.js";
import { manualNames } from "../../problem/settings/part.js";
import { flagsOf, settingsOf } from "../../problem/settings/settings.js";
import { stepsOf } from "../../problem/test.js";
import { BUILT_IN, languagesWith } from "../../program/languages.js";
import { textOf } from "../../program/source.js";
import { frameworkOf } from "../../program/unit/with-unit-tests.js";
import type { Course } from "../policy/course.js";
import { loadCourse } from "../policy/load-course.js";
import { type FileMap, ownFiles, PACKAGE } from "./own-files.js";
import { problemFiles } from "./problem-files.js";

export interface AutograderOptions {
  assignment: Assignment;
  /** The flags that the problem was loaded under. */
  settings: Settings;
  /** The path of the course file. */
  course?: string;
  /** The zip. */
  out: string;
  /** Throws unless a problem of these files works. */
  tryProblem(files: FileMap): Promise<void>;
}

const UBUNTU_PACKAGES = new Map(
  Object.values(BUILT_IN).flatMap(({ tools: { packages = {} } }) => Object.entries(packages)),
);

/** Ubuntu names each one's package after it. A problem that needs another fails in `setup.sh`, not for a student. */
const PYTHON_LIBRARIES = "numpy pandas matplotlib scipy sympy sklearn networkx seaborn PIL".split(" ");

/** Writes a Gradescope autograder that contains the problem and this product. Returns warnings. */
export async function writeAutograder({
  assignment,
  settings,
  course: coursePath,
  out,
  tryProblem,
}: AutograderOptions): Promise<string[]> {
  const { name, folder, parts } = assignment;
  refuseUnhonoured(assignment.problems);
  const problems = assignment.problems.map(({ problem }) => problem);
  const manual = manualNames(parts);
  const course = await loadCourse(coursePath ?? null, languagesWith(problems[0]?.languages ?? {}), parts);
  const needs = problems.map((problem) => packagesFor(problem, course));
  const packages = [...new Set(needs.flatMap((need) => need.packages))];
  const unknown = [...new Set(needs.flatMap((need) => need.unknown))];
  if (folder === null) throw new UsageError("An autograder needs a problem's folder");
  const flags = flagsFor(problems, settings, folder);
  await requireReplaceable(out);
  const ofProblem = problemFiles(folder, problems);
  await tryProblem(ofProblem);

  const scripts = ["setup.sh", "run_autograder", "prepare.mjs"];
  const files: FileMap = new Map([
    ...scripts.map((name) => [name, join(PACKAGE, "assets/gradescope", name)] as const),
    ...ofProblem,
    ...[...ownFiles()].map(([path, file]) => [`verdict/${path}`, file] as const),
  ]);
  const zip = new yazl.ZipFile();
  for (const [path, file] of files) {
    const executable = scripts.includes(path) || (statSync(file).mode & 0o100) !== 0;
    zip.addFile(file, path, { mode: executable ? 0o100755 : 0o100644 });
  }
  zip.addBuffer(Buffer.from(flags.map((flag) => `${flag}\n`).join("")), "flags.txt");
  zip.addBuffer(Buffer.from(packages.map((line) => `${line}\n`).join("")), "packages.txt");
  zip.addBuffer(Buffer.from(courseYaml(name, course)), "course.yaml");
  zip.addBuffer(Buffer.from(extensionsJson(course)), "extensions.json");
  await save(zip, out);

  const warnings = unknown.map(
    (command) =>
      `The autograder does not install ${command}; add "${command} <Ubuntu package>" to its packages.txt`,
  );
  if (manual.length > 0)
    warnings.push(
      `The autograder's score leaves out ${manual.join(", ")}; mark that in Gradescope's own rubric`,
    );
  if ([...course.overrides.values()].some(({ adjusted, adjust }) => adjusted || adjust)) {
    warnings.push(
      "The autograder does not apply the scores in the overrides file; for those, grade Gradescope's export with --course",
    );
  }
  if (course.late.percentIfFlagged !== null && course.late.percentPerDay === null) {
    warnings.push(
      "The autograder takes no late penalty: Gradescope gives times, so set late.percent-per-day",
    );
  }
  return warnings;
}

function flagsFor(problems: Problem[], settings: Settings, folder: string): string[] {
  const inside = (path: string): string => {
    const below = relative(folder, path);
    if (below.split(sep)[0] !== ".." && !isAbsolute(below)) return `problem/${below}`;
    throw new UsageError(
      `${path}: is outside the problem's folder, which is all that an autograder contains; move it in`,
    );
  };
  for (const { spec, reference, generators, checking } of problems) {
    const programs = [reference, ...generators, ...checkingPrograms(checking)];
    for (const path of [spec, ...programs.map((program) => program?.path)]) if (path) inside(path);
  }

  return flagsOf(settingsOf(settings, inside)).map((flag) => flag.join("=").replaceAll("\n", "\\n"));
}

/** For the students' languages, the problem's own programs, and the sandbox's supervisor, which is in C. */
function packagesFor(problem: Problem, course: Course): { packages: string[]; unknown: string[] } {
  const languages = languagesWith(problem.languages);
  const own = [
    problem.reference,
    ...problem.generators,
    ...problem.validators.map((validator) => (validator.kind === "program" ? validator.source : null)),
    ...problem.submissions.map(({ source, permitted }) => (permitted.join() === "AC" ? source : null)),
    ...checkingPrograms(problem.checking),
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

async function save(zip: yazl.ZipFile, out: string): Promise<void> {
  const draft = `${out}.${process.pid}.part`;
  const failed = new AbortController();
  zip.on("error", (error) => failed.abort(error));
  zip.end();
  try {
    mkdirSync(dirname(out), { recursive: true });
    try {
      await pipeline(zip.outputStream, createWriteStream(draft), { signal: failed.signal });
      renameSync(draft, out);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new UsageError(
      `${out}: cannot be written (${messageOf(failed.signal.reason ?? error)}); choose another file with --out`,
    );
  }
}
