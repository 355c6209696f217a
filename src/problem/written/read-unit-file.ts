// Reads a file of unit tests, and finds the teacher's other files that it may need.
// Shown tests keep only those that they do need: see judge/suite/shown-unit-files.ts.
import { readFileSync } from "node:fs";
import { join, posix, relative, resolve } from "node:path";
import { isInside, walk } from "../../files/walk.js";
import { mentions } from "../../program/identify/tidy.js";
import type { Language } from "../../program/language.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import { testCells } from "../../program/languages/python/test-cells/framework.js";
import type { Languages } from "../../program/languages.js";
import { isPartOf, isSourceOf, type NamedSource, type SourceFile, textOf } from "../../program/source.js";
import { hasFiles, type Starter } from "../../program/starter/starter.js";
import { declarationsIn } from "../../program/unit/compile-errors.js";
import { sourcesOf, type UnitFile } from "../../program/unit/unit-file.js";
import { type Content, contentOf, LARGEST_FILE_MIB } from "../../store/content.js";
import { isFolder } from "../folder-entries.js";
import { readVerdictYaml } from "../settings/verdict-yaml.js";
import { readTestCells } from "./read-notebook.js";

interface Context {
  folder: string;
  reference: NamedSource;
  starter: Starter | undefined;
  languages: Languages;
  /** Paths that may not go with it. */
  withheld: string[];
  /** The entry's own `files`. */
  given?: Record<string, Content>;
  fail(message: string): never;
}

const NEVER_GIVEN =
  /^(submissions|verdict-out|include|data\/secret|(tests|verdict|problem)\.ya?ml|input\.ts)$/i;
const MOST_FILES = 500;

export function readUnitFile(path: string, context: Context): UnitFile {
  if (NOTEBOOK.test(path)) return readNotebookTests(path, context);
  const { folder, reference, starter, languages, given = {} } = context;
  const withTests = Object.entries(languages).filter(([, row]) => row.unitFrameworks);
  const found = withTests.find(([, row]) => isSourceOf(row, path));
  if (!found) {
    const names = withTests.map(([, row]) => row.name).join(", ");
    context.fail(`${path} is in no language whose unit tests can be run; those are ${names}`);
  }
  const [key, language] = found;
  const own = reference.files.filter((file) => isPartOf(language, file.path));
  if (own.length === 0 && !hasFiles(starter))
    context.fail(
      `${path} is in ${language.name}, and the reference ${reference.path} is not; name another with ref`,
    );

  const test = {
    path: hasFiles(starter) ? pathInStarter(path, folder) : path,
    bytes: readFileSync(join(folder, path)),
  };
  if (test.path.startsWith("../")) context.fail(`${path} is outside the problem's folder; move it in`);
  const files = hasFiles(starter) ? [test] : withHelpers(test, language, context);
  const helpers = hasFiles(starter) ? [...sourcesOf(given), ...helpersIn(starter, test, language)] : [];
  const text = textOf([...files, ...helpers].filter((file) => isPartOf(language, file.path)));
  const framework = language.unitFrameworks?.find((each) => each.isUsedBy(text));
  if (!framework) {
    const names = language.unitFrameworks?.map(({ name }) => name).join(" or ");
    context.fail(`${path} does not use ${names}; tests for another framework cannot be run`);
  }
  return {
    ...{ path: test.path, language: key, framework: framework.name, ids: [] },
    files: { ...Object.fromEntries(files.map((file) => [file.path, contentOf(file.bytes)])), ...given },
    tested: framework.testedIn?.(own, text) ?? [],
    signatures: framework.explainErrors ? declarationsIn(textOf(reference.files), text) : [],
  };
}

/** The reference's files by themselves, and then inside more and more of the folders that hold them. */
export function layoutsOf(file: UnitFile, context: Omit<Context, "withheld">): string[][] {
  const { folder, reference, starter, languages } = context;
  // Where a file is named after its class, the compiler finds it in any folder.
  if (hasFiles(starter) || languages[file.language]?.syntax.requiredName) return [];
  // A notebook's tests find the student's copy by its cells.
  if (NOTEBOOK.test(file.path)) return [];
  const paths = reference.files.map(({ path }) => path);
  const inside = isFolder(reference.path) ? [...walk(reference.path, { depth: 12 })] : [{ path: "" }];
  const onDisk = inside
    .map(({ path }) => `/${relative(resolve(folder), resolve(reference.path, path))}`)
    .find((path) => path.endsWith(`/${paths[0]}`));
  const above = (onDisk?.slice(0, -(paths[0]?.length ?? 0)) ?? "")
    .replace(/^\/submissions\/[^/]+/, "")
    .split("/")
    .filter((name) => !["", ".."].includes(name));
  const tops = above.map((_, at) => above.slice(at).join("/")).reverse();
  return ["", ...tops].map((top) => paths.map((path) => posix.join(top, path)));
}

/** A file in the starter's or the reference's folder has the path that it has there. */
function pathInStarter(path: string, folder: string): string {
  const { starter, ref } = readVerdictYaml(folder).settings;
  const onDisk = resolve(folder, path);
  const top = [starter, ref].find((each) => each && isInside(resolve(each), onDisk));
  return top ? relative(resolve(top), onDisk) : path;
}

/** The starter's files that tell the tests' framework, as a base class or a conftest.py does. */
function helpersIn({ files, own }: Starter, test: SourceFile, language: Language): SourceFile[] {
  const isSetting = (path: string) => language.unitFrameworks?.some(({ settings }) => settings.test(path));
  return files.filter(({ path }) => !own.includes(path) && (isSetting(path) || mentions(textOf(test), path)));
}

/** The notebook itself holds the solution, so only its tests are given. A starter has its data already. */
function readNotebookTests(path: string, context: Context): UnitFile {
  const { folder, starter, languages, withheld, given, fail } = context;
  const { tests, names, taken } = readTestCells(folder, path, fail);
  const isLaidOver = hasFiles(starter);
  if (!isLaidOver && path.startsWith("../")) fail(`${path} is outside the problem's folder; move it in`);
  const python = { ...(languages.python as Language), unitFrameworks: [] };
  const named = isLaidOver
    ? []
    : withHelpers(names, python, { ...context, withheld: [...withheld, ...taken] });
  const test = { ...tests, path: isLaidOver ? posix.basename(path) : path };
  const files = [test, ...named.slice(1).filter((file) => !NOTEBOOK.test(file.path))];
  return {
    ...{ path: test.path, language: "python", framework: testCells.name, ids: [], signatures: [] },
    files: { ...Object.fromEntries(files.map((file) => [file.path, contentOf(file.bytes)])), ...given },
  };
}

/** The file, the settings above it, libraries, and all that these name. Never a file of the reference's name. */
function withHelpers(test: SourceFile, language: Language, context: Context): SourceFile[] {
  const { folder, reference, withheld } = context;
  const ownPath = relative(resolve(folder), resolve(reference.path));
  const ownNames = reference.files
    .map(({ path }) => posix.basename(path))
    .filter((name) => !name.startsWith("__init__"));
  const skip = ({ path, junk }: { path: string; junk: unknown }): boolean =>
    junk !== null ||
    NEVER_GIVEN.test(path) ||
    path === ownPath ||
    withheld.includes(path) ||
    (isPartOf(language, path) && ownNames.includes(posix.basename(path)));
  let left = [...walk(folder, { followLinks: true, depth: 12, skip })].filter(
    ({ kind, path }) => kind === "file" && path !== test.path,
  );
  const isAbove = (path: string): boolean => `./${test.path}`.startsWith(`${posix.dirname(`./${path}`)}/`);
  const always = (path: string): boolean =>
    isSourceOf({ extensions: language.syntax.libraries ?? [] }, path) ||
    (posix.basename(path) === "__init__.py" && isAbove(path)) ||
    (!!language.unitFrameworks?.some(({ settings }) => settings.test(path)) &&
      (isAbove(path) || path.includes("resources/")));

  const files = [test];
  let bytes = 0;
  for (const file of files) {
    if (!isPartOf(language, file.path)) continue;
    const text = textOf(file);
    const named = left.filter(
      ({ path }) => always(path) || isNamed(path, file.path, text, language, test.path),
    );
    left = left.filter((entry) => !named.includes(entry));
    for (const { path, onDisk, size } of named) {
      bytes += size;
      if (bytes > LARGEST_FILE_MIB * 2 ** 20 || files.length > MOST_FILES)
        context.fail(
          `${test.path} uses over ${MOST_FILES} files or ${LARGEST_FILE_MIB} MiB, with ${path}; use fewer`,
        );
      files.push({ path, bytes: readFileSync(onDisk) });
    }
  }
  return files;
}

/** By its own name, by its header's, or, for data, by that of its folder. */
function isNamed(path: string, by: string, text: string, language: Language, test: string): boolean {
  const { dir, name } = posix.parse(path);
  if (mentions(text, path)) return true;
  if (name === "__init__") return dir !== "" && mentions(text, `${dir}.py`);
  if (isPartOf(language, path))
    return !isSourceOf(language, by) && posix.join(dir, name) === by.replace(/\.\w+$/, "");
  const isQuoted = (folder: string): boolean =>
    ['"', "'", "/"].some((mark) => text.includes(`${mark}${folder}/`) || text.includes(mark + folder + mark));
  return dir
    .split("/")
    .some(
      (each, at, names) =>
        each !== "" && !test.startsWith(`${names.slice(0, at + 1).join("/")}/`) && isQuoted(each),
    );
}
