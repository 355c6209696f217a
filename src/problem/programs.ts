// Reads a problem's own programs: checker, validators, generators and included files.

import { existsSync, readFileSync } from "node:fs";
import { dirname, extname, join, parse, posix } from "node:path";
import { UsageError } from "../errors.js";
import { identifyProgram, readProgram, readSourceFiles } from "../program/identify/identify.js";
import { includesIn } from "../program/languages/c/includes.js";
import { type Languages, languageKey } from "../program/languages.js";
import { withOwnLibrary } from "../program/own-library.js";
import { edited, isSourceOf, type NamedSource, type SourceFile, textOf } from "../program/source.js";
import { entriesOf, isFolder, type Warn } from "./folder-entries.js";
import { type Constants, withConstants } from "./kattis/package-yaml.js";
import type { Metadata } from "./kattis/problem-yaml.js";
import type { Checking, InputValidator, Problem } from "./problem.js";
import { readConfigText } from "./settings/config-file.js";

/** What reading any of a problem's programs takes. */
export interface Reader {
  languages: Languages;
  constants: Constants;
  libraryFolders?: string[];
  /** Its solutions may have no entry, as unit tests import them. */
  called?: boolean;
  /** Whether the package may date from Python 2. */
  legacy: boolean;
  /** Solutions are built by their Makefiles. */
  made?: boolean;
  warn: Warn;
}

export type Found = { source: NamedSource; skipped: null } | { source: null; skipped: string };

const HEADER = /\.(h|hh|hpp|hxx)$/i;

/** A checker, generator or reference that a setting names. */
export function readNamedProgram(path: string, reader: Reader, options: { scripts: boolean }): NamedSource {
  const { languages, libraryFolders = [] } = reader;
  const called = reader.called && !options.scripts;
  const made = reader.made && !options.scripts;
  return completed(
    withOwnLibrary(readProgram(path, languages, { ...options, called, made }), languages, libraryFolders),
    reader,
  );
}

/** The program that a file or folder of a package holds, if it is one that we can run. */
export function findProgram(
  path: string,
  reader: Reader,
  options: { scripts: boolean; entrypoint?: string },
): Found {
  let files: SourceFile[];
  try {
    files = readSourceFiles(path);
  } catch (error) {
    if (error instanceof UsageError) return { source: null, skipped: error.message.replace(`${path}: `, "") };
    throw error;
  }
  return programAmong(files, path, reader, options);
}

/** `findProgram`, for files that have been read. */
export function programAmong(
  files: SourceFile[],
  path: string,
  reader: Reader,
  options: { scripts: boolean; entrypoint?: string },
): Found {
  const languageOf = (name: string): string | undefined =>
    Object.entries(reader.languages).find(([, row]) => isSourceOf(row, name))?.[0];
  // A stated entry point is needed just where we could not tell, or would choose another and drop this one.
  const entry = files.find((file) => file.path === options.entrypoint)?.path;
  const stated = entry && languageOf(entry);
  if (stated) return { source: completed({ language: stated, files, entry, path }, reader), skipped: null };

  const found = identifyProgram(files, reader.languages, {
    ...options,
    legacy: reader.legacy,
    called: reader.called,
    made: reader.made && !options.scripts,
  });
  if (found.kind === "program")
    return { source: completed({ ...found.source, path }, reader), skipped: null };

  const language = languageOf(path);
  const [file] = files;
  if (language && file?.bytes.length === 0 && !options.scripts) {
    // From a student this is a mishap, but a setter means it: the program that does nothing.
    return { source: { language, files, entry: file.path, path }, skipped: null };
  }
  return {
    source: null,
    skipped: language || isFolder(path) ? found.reason : "its language is not supported",
  };
}

/** A way to read the package's output validator, or null where the default one is to be used. */
export function outputValidator(
  folder: string,
  metadata: Metadata,
  reader: Reader,
): (() => NamedSource) | null {
  const [single, several] = [join(folder, "output_validator"), join(folder, "output_validators")];
  const home = [single, several].find((path) => entriesOf(path, () => {}).length > 0);
  if (!(metadata.customValidation ?? home)) {
    if (home) {
      const message = `${home}: is not used, as problem.yaml does not say "validation: custom"; say that, or "validation: default"`;
      reader.warn(message, !metadata.kinds.includes("default") && ["checker", "compare", "pattern"]);
    }
    return null;
  }
  return () => {
    if (!home) {
      const expected = metadata.version === "legacy" ? several : single;
      throw new UsageError(`${metadata.path}: declares a custom output validator; put it in ${expected}`);
    }
    const paths = home === single ? [home] : entriesOf(home, reader.warn).map(({ path }) => path);
    const found = paths
      .filter((path) => !HEADER.test(path))
      .map((path) => findProgram(path, reader, { scripts: true }));
    const [source, second] = found.flatMap(({ source }) => source ?? []);
    if (second)
      throw new UsageError(`${home}: several output validators are not supported; keep one, or merge them`);
    if (source) return source;
    throw new UsageError(
      `${home}: holds no output validator that can be run: ${found[0]?.skipped ?? "no source file"}`,
    );
  };
}

/** The checker, the interactor, or both. */
export function checkingPrograms(checking: Checking): NamedSource[] {
  return checking.kind === "compare"
    ? []
    : [checking.source, ...(checking.checker ? [checking.checker] : [])];
}

export function readInputValidators(folder: string, reader: Reader): InputValidator[] {
  const entries = ["input_validators", "input_format_validators"].flatMap((name) =>
    entriesOf(join(folder, name), reader.warn),
  );
  return entries.flatMap(({ name: fileName, path, isFolder }): InputValidator[] => {
    const name = isFolder ? fileName : parse(fileName).name;
    if (extname(fileName) === ".ctd") {
      const text =
        reader.constants.size > 0 ? withConstants(readConfigText(path), reader.constants) : undefined;
      return [{ kind: "checktestdata", name, path, text }];
    }
    if (HEADER.test(fileName)) return [];
    const { source, skipped } = findProgram(path, reader, { scripts: true });
    // testlib exits with 0 for a valid input, and never for an invalid one.
    const usesTestlib = /\bregisterValidation\s*\(/.test(textOf(source?.files ?? []));
    if (source) return [{ kind: "program", name, source, ...(usesTestlib && { zeroIsValid: true }) }];
    reader.warn(
      `${path}: skipped as an input validator: ${extname(fileName) === ".viva" ? "VIVA is not supported" : skipped}`,
    );
    return [];
  });
}

/** With `loose`, what lies outside include/default and include/<language> is for every language. */
export function readIncludes(
  folder: string,
  reader: Reader,
  { loose }: { loose: boolean },
): Problem["include"] {
  const include: Record<string, SourceFile[]> = {};
  const shared: SourceFile[] = [];
  for (const { name, path, isFolder } of entriesOf(join(folder, "include"), reader.warn)) {
    const key = isFolder && (name === "default" ? name : languageKey(name, reader.languages));
    if (key) include[key] = readSourceFiles(path).map((file) => filled(file, reader.constants));
    else if (loose)
      shared.push(
        ...readSourceFiles(path).map((file) => (isFolder ? { ...file, path: `${name}/${file.path}` } : file)),
      );
    else if (!isFolder) reader.warn(`${path}: left out; move it to include/default or include/<language>`);
  }
  for (const key of new Set(shared.length > 0 ? [...Object.keys(include), "default"] : [])) {
    const own = include[key] ?? [];
    include[key] = [...own, ...shared.filter(({ path }) => !own.some((file) => file.path === path))];
  }
  return include;
}

/** The one that `--validator` names. Outside packages, as with testlib or plain asserts, a valid input exits with 0. */
export function namedValidator(path: string | undefined, reader: Reader): InputValidator[] {
  if (path === undefined) return [];
  const { name, ext } = parse(path);
  if (ext === ".ctd" && existsSync(path)) return [{ kind: "checktestdata", name, path }];
  return [
    { kind: "program", name, source: readNamedProgram(path, reader, { scripts: true }), zeroIsValid: true },
  ];
}

/** Fills in the package's constants, and adds to a lone C or C++ file the headers beside it that it names. */
function completed(source: NamedSource, { constants, languages }: Reader): NamedSource {
  const files = [...source.files];
  for (const file of languages[source.language]?.companions?.includes(".h") && !isFolder(source.path)
    ? files
    : []) {
    for (const name of includesIn(textOf(file))) {
      const path = posix.join(posix.dirname(file.path), name);
      const onDisk = join(dirname(source.path), path);
      if (!HEADER.test(path) || path.startsWith("../") || files.some((known) => known.path === path))
        continue;
      if (existsSync(onDisk) && !isFolder(onDisk)) files.push({ path, bytes: readFileSync(onDisk) });
    }
  }
  return { ...source, files: files.map((file) => filled(file, constants)) };
}

function filled(file: SourceFile, constants: Constants): SourceFile {
  if (constants.size === 0) return file;
  // As Latin-1, every byte of the source comes through whatever its encoding.
  const encoded = new Map(
    [...constants].map(([name, value]) => [name, Buffer.from(value).toString("latin1")]),
  );
  return edited(file, (text) => withConstants(text, encoded));
}
