// With no starter: names and places a student's files where the teacher's unit tests will look for them.

import { posix } from "node:path";
import { provides } from "../build/included.js";
import { withoutCopyNumber } from "../identify/tidy.js";
import type { Language } from "../language.js";
import type { Toolchain } from "../recipe.js";
import { isPartOf, isSourceOf, type SourceFile, textOf } from "../source.js";
import { matchPaths } from "../starter/match.js";
import { isOtherVersion } from "../starter/not-taken.js";
import { overlaid } from "../starter/starter.js";
import type { UnitFramework } from "./unit-file.js";

/** `always` are the paths that the tests cannot do without; `maybe` are those that they could mean. */
type Wanted = { always: string[]; maybe: string[] };

/** At the reference's `paths`. Only a submission that lacks one of those has a file renamed. */
export function placed(
  student: SourceFile[],
  teacher: SourceFile[],
  paths: string[] | undefined,
  imported: Wanted,
  language: Language,
): SourceFile[] {
  if (!paths) return whereTestsLook(student, teacher, imported, language);
  const known = paths.map((path) => ({ path, isOwn: true }));
  const matched = matchPaths(student, known, (same) => same);
  const moves = matched.kind === "placed" ? matched.paths : new Map<SourceFile, string>();
  const moved = [...moves].map(([{ bytes }, path]) => ({ path, bytes }));
  const works = moved.filter(({ path }) => paths.includes(path));
  const files = overlaid(
    student.filter((file) => !moves.has(file)),
    moved,
  ).filter((file) => works.includes(file) || !language.syntax.main || !isOtherVersion(file, works));
  if (paths.every((path) => files.some((file) => file.path === path))) return files;
  return whereTestsLook(
    files,
    teacher,
    paths.length === 1 ? { always: paths, maybe: [] } : imported,
    language,
  );
}

export function importedBy(
  tests: SourceFile[],
  { mayImport, settings }: UnitFramework,
  language: Language,
  toolchain: Toolchain,
): Wanted {
  const [always = [], maybe = []] = [language.syntax.localImports, mayImport].map((find) =>
    tests
      .flatMap((file) =>
        (find?.(textOf(file), toolchain) ?? []).map((name) =>
          posix.join(name.startsWith(".") ? posix.dirname(file.path) : ".", name),
        ),
      )
      .filter((path) => !settings.test(path)),
  );
  return { always, maybe };
}

/** A student's copy of the test file, in any folder; or of any source, where all the files are compiled together. */
export function isTwin(teachers: string, students: string, test: string, { syntax }: Language): boolean {
  return (teachers === test || !!syntax.main) && posix.basename(teachers) === posix.basename(students);
}

/** A submission's files, moved to the folder and the name that the tests load them from. */
export function whereTestsLook(
  student: SourceFile[],
  teacher: SourceFile[],
  wanted: Wanted,
  language: Language,
): SourceFile[] {
  const isStudents = (path: string): boolean =>
    !path.startsWith("../") && !teacher.some((file) => isBelowAFolder(file, path));
  const always = [...new Set(wanted.always)].filter(isStudents);
  const all = [...new Set([...wanted.maybe, ...always])].filter(isStudents);
  const has = (files: SourceFile[], path: string): boolean => files.some((file) => provides(file, path));

  let files = student;
  for (const path of all) {
    const alike = files.filter((file) => plainName(file.path) === plainName(path));
    const [file] = alike;
    if (!file || alike.length > 1 || has(files, path)) continue;

    const isFirst = !all.some((other) => has(files, other));
    files = renamed(isFirst ? movedWith(files, file, posix.dirname(path)) : files, file, path, language);
  }
  if (all.some((path) => has(files, path))) return asPackages(files, all);

  // A package stands for the module that is imported from it.
  const needed = always.map(
    (path) => all.find((other) => other.startsWith(path.replace(/\.\w+$/, "/"))) ?? path,
  );
  const [path, another] = needed.length > 0 ? needed : all;
  const file = path && !another && mostUsed(files, teacher, path, language);
  return path && file ? renamed(movedWith(files, file, posix.dirname(path)), file, path, language) : files;
}

/** For `series/series.py`, Python must take `series` for the folder, and not for that module or a copy of it. */
function asPackages(files: SourceFile[], wanted: string[]): SourceFile[] {
  const folders = files.flatMap(({ path }) =>
    wanted.includes(path) && /(^|\/)([^/]+)\/\2\.py$/.test(path) ? posix.dirname(path) : [],
  );
  const markers = folders
    .map((folder) => ({ path: `${folder}/__init__.py`, bytes: Buffer.alloc(0) }))
    .filter((marker) => !files.some(({ path }) => path === marker.path));
  return [...files.filter(({ path }) => !folders.some((folder) => path === `${folder}.py`)), ...markers];
}

/** Tests find the teacher's own helpers from their folder too. */
function isBelowAFolder({ path, bytes }: SourceFile, wanted: string): boolean {
  const names = path.split("/");
  return names.some((_, at) => provides({ path: names.slice(at).join("/"), bytes }, wanted));
}

/** Whatever its letter case, separators and copy number; and a script's ending, as .js and .mjs. */
function plainName(path: string): string {
  const name = posix.basename(withoutCopyNumber(path)).toLowerCase();
  return name
    .replace(/[-_ ]/g, "")
    .replace(/\.[cm]js$/, ".js")
    .replace(/\.h\w*$/, ".h");
}

/** The file's folder becomes `folder`, so that the files beside it still find each other. */
function movedWith(files: SourceFile[], file: SourceFile, folder: string): SourceFile[] {
  const from = posix.dirname(file.path);
  return files.map((each) => {
    const path = posix.join(folder, posix.relative(from, each.path));
    return path.startsWith("../") ? each : { ...each, path };
  });
}

/** A file keeps its old name too, for its neighbours, unless it would then be linked twice. */
function renamed(files: SourceFile[], file: SourceFile, path: string, language: Language): SourceFile[] {
  const isKept = !(language.native && isSourceOf(language, file.path));
  const rest = files.filter((each) => each.path !== path && (isKept || each.bytes !== file.bytes));
  return [...rest, { path, bytes: file.bytes }];
}

/** Of the files that could have this path, the one that has most words in common with the tests. */
function mostUsed(
  files: SourceFile[],
  teacher: SourceFile[],
  path: string,
  language: Language,
): SourceFile | null {
  const wordsOf = (text: string): Set<string> => new Set(text.match(/\w+/g));
  const used = wordsOf(textOf(teacher.filter((file) => isPartOf(language, file.path))));
  const code = files.filter((file) => isPartOf(language, file.path));
  const alike = code.filter((file) => isSourceOf(language, file.path) === isSourceOf(language, path));
  const scored = (alike.length > 0 ? alike : code).map((file) => ({
    file,
    shared: [...wordsOf(textOf(file))].filter((word) => used.has(word)).length,
  }));
  return scored.sort((a, b) => b.shared - a.shared)[0]?.file ?? null;
}
