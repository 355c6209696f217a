// Writes a Gradescope autograder that contains the problem and verdict itself.

import {
  cpSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { create as createTar } from "tar/create";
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
import { languagesWith } from "../../program/languages.js";
import type { Course } from "../policy/course.js";
import { loadCourse } from "../policy/load-course.js";
import { type FileMap, ownFiles, PACKAGE, problemFiles, programsOf } from "./files.js";
import { packagesFor, withCurrentJdk } from "./packages.js";
import { copyStarters, renameMoved, starterFolders } from "./starters.js";

const SCRIPTS = ["setup.sh", "run_autograder", "prepare.mjs"];

/**
 * Checks all that it can, and copies the problem to "problem" in `scratch`, before anything is written. `options` has
 * the flags that the problem was loaded under. `javaVersion` is the teacher's.
 */
export async function prepareAutograder(
  assignment: Assignment,
  options: Settings & { course?: string; out: string; scratch: string; javaVersion?: string },
  warn: Warn,
): Promise<{ write(): Promise<void> }> {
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
    "course.yaml": courseYaml(name, course),
    "extensions.json": extensionsJson(course),
  };
  await requireReplaceable(options.out);

  for (const command of new Set(needs.flatMap(({ unknown }) => unknown)))
    warn(`The autograder does not install ${command}; do so in ${join(folder, "autograder-setup.sh")}`);
  if (manual.length > 0)
    warn(`The autograder's score leaves out ${manual.join(", ")}; mark that in Gradescope's own rubric`);
  if (
    [...course.overrides.values()].some(({ adjusted, adjust, marks }) => adjusted || adjust || marks?.size)
  ) {
    warn(
      "The autograder does not apply the scores in the overrides file; for those, grade Gradescope's export with --course",
    );
  }
  if (course.late.percentIfFlagged !== null && course.late.percentPerDay === null)
    warn("The autograder takes no late penalty: Gradescope gives times, so set late.percent-per-day");

  const { scratch } = options;
  const { packed, environments, moved } = copyStarters(folder, problems, scratch, warn);
  const files = problemFiles(folder, problems);
  mkdirSync(join(scratch, "problem"), { recursive: true });
  for (const [path, file] of files) cpSync(realpathSync(file), join(scratch, path));
  for (const [path, file] of files)
    if (path.endsWith("/verdict.yaml") && renameMoved(file, scratch, path, moved))
      files.set(path, join(scratch, path));
  const packages = needs.flatMap(({ packages }) =>
    packages.map((line) => withCurrentJdk(line, options.javaVersion)),
  );
  if (environments.length > 0) packages.push("/usr/lib/python3*/ensurepip/__main__.py python3-venv");
  const lists = {
    "packages.txt": asLines(new Set(packages)),
    "environments.txt": asLines(
      environments.flatMap(({ path, options, requirements }) => [
        path,
        options.join(" "),
        requirements.join(" "),
      ]),
    ),
  };
  return {
    async write() {
      if (packed.length > 0) {
        const file = join(scratch, "starters.tar");
        const filter = (path: string) => !environments.some((each) => each.path === path);
        createTar({ file, cwd: scratch, filter, sync: true, strict: true }, packed);
        files.set("starters.tar", file);
      }
      await writeZip(options.out, new Map([...files, ...ownFiles()]), { ...texts, ...lists });
    },
  };
}

function flagsFor(problems: Problem[], settings: Settings, folder: string): string[] {
  const inside = (path: string): string => {
    if (isInside(folder, path)) return `problem/${relative(folder, path)}`;
    throw new UsageError(
      `${path}: is outside the problem's folder, which is all that an autograder contains; move it in`,
    );
  };
  for (const problem of problems)
    for (const path of [problem.spec, ...programsOf(problem).map(({ path }) => path)])
      if (path && !starterFolders([problem]).some(({ root }) => root === resolve(path))) inside(path);
  return flagsOf(settingsOf(settings, inside)).map((flag) => flag.join("=").replaceAll("\n", "\\n"));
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
