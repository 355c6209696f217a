// Reads a problem's own programs: checker, validators, generators and included files.

import { existsSync, readFileSync } from "node:fs";
import { dirname, extname, join, parse, posix } from "node:path";
import { PathError, UsageError } from "../errors.js";
import { identifyProgram, readProgram } from "../program/identify/identify.js";
import { readSourceFiles } from "../program/identify/read-files.js";
import { includesIn } from "../program/languages/c/includes.js";
import { type Languages, languageKey } from "../program/languages.js";
import { withOwnLibrary } from "../program/own-library.js";
import { edited, isSourceOf, type NamedSource, type SourceFile, textOf } from "../program/source.js";
import { handInOn } from "../program/starter/hand-in.js";
import type { Starter } from "../program/starter/starter.js";
import type { Store } from "../store/store.js";
import { entriesOf, fileAt, isFolder, type Warn } from "./folder-entries.js";
import { type Constants, withConstants } from "./kattis/package-yaml.js";
import type { Checking, Generator, InputValidator, Problem } from "./problem.js";
import { readConfigText } from "./settings/config-file.js";

/** What reading any of a problem's programs takes. */
export interface Reader {
  languages: Languages;
  constants: Constants;
  libraryFolders: string[];
  /** Its solutions may have no entry, as unit tests import them. */
  called?: boolean;
  /** Some of its written tests are calls. */
  hasCalls?: boolean;
  /** Whether the package may date from Python 2. */
  legacy?: boolean;
  /** Solutions are built by their Makefiles. */
  made?: boolean;
  /** Solutions are laid over it. */
  starter?: Starter;
  store: Store;
  warn: Warn;
}

export type Found = { source: NamedSource; skipped: null } | { source: null; skipped: string };

/** With `scripts` it is no solution, and may be built and run by scripts of its own. */
type Kind = { scripts: boolean; entrypoint?: string };

export const HEADER = /\.(h|hh|hpp|hxx)$/i;

/** A checker, generator or reference that a setting names. */
export function readNamed(path: string, reader: Reader, { scripts }: Kind = { scripts: true }): NamedSource {
  const { languages, libraryFolders, called, made } = reader;
  const source = readProgram(path, languages, scripts ? { scripts } : { scripts, called, made });
  return completed(withOwnLibrary(source, languages, libraryFolders), reader);
}

/** A `gen` setting: a program's path, or that and its arguments. A value that names a file is never split. */
export function readGenerator(value: string, reader: Reader): Generator {
  if (existsSync(value) || !/\s/.test(value)) return readNamed(value, reader);
  // The path may hold spaces too.
  const ends = [...value.matchAll(/\s+/g)].map(({ index }) => index);
  const end = ends.findLast((at) => existsSync(unquoted(value.slice(0, at))));
  if (end === undefined) {
    throw new UsageError(
      `${value}: there is no such file; start with the generator's source file, as in "gen.py {seed} 10"`,
    );
  }
  const args = (value.slice(end).match(/("[^"]*"|'[^']*'|\S)+/g) ?? []).map(unquoted);
  return { ...readNamed(unquoted(value.slice(0, end)), reader), args };
}

function unquoted(word: string): string {
  return word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

/** The program that a file or folder of a package holds, if it is one that we can run. */
export function findProgram(path: string, reader: Reader, options: Kind): Found {
  let files: SourceFile[];
  try {
    files = readSourceFiles(path, reader.made && !options.scripts && !options.entrypoint);
  } catch (error) {
    if (error instanceof PathError) return { source: null, skipped: error.fault };
    throw error;
  }
  return programAmong(files, path, reader, options);
}

/** `findProgram`, for files that have been read. */
export function programAmong(files: SourceFile[], path: string, reader: Reader, options: Kind): Found {
  if (reader.starter && !options.scripts) {
    const found = handInOn(reader.starter, files);
    return found.kind === "none"
      ? { source: null, skipped: found.reason }
      : { source: { ...found.source, path }, skipped: null };
  }
  const languageOf = (name: string): string | undefined =>
    Object.entries(reader.languages).find(([, row]) => isSourceOf(row, name))?.[0];
  // A stated entry point is needed just where we could not tell, or would choose another and drop this one.
  const entry = files.find((file) => file.path === options.entrypoint)?.path;
  const stated = entry && languageOf(entry);
  if (stated) return { source: completed({ language: stated, files, entry, path }, reader), skipped: null };

  const { languages, legacy, called } = reader;
  const made = reader.made && !options.scripts;
  const found = identifyProgram(files, languages, { ...options, legacy, called, made });
  if (found.kind === "program")
    return { source: completed({ ...found.source, path }, reader), skipped: null };

  const language = languageOf(path);
  const [file] = files;
  if (language && file?.bytes.length === 0 && !options.scripts) {
    // From a student this is a mishap, but a setter means it: the program that does nothing.
    return { source: { language, files, entry: file.path, path }, skipped: null };
  }
  const skipped = language || isFolder(path) ? found.reason : "its language is not supported";
  return { source: null, skipped };
}

/** The checker, the interactor, or both. */
export function checkingPrograms(checking: Checking): NamedSource[] {
  return checking.kind === "compare" ? [] : [checking.source, checking.checker ?? []].flat();
}

/** Those in a package's folders, and the one that `--validator` names. */
export function readInputValidators(folder: string | null, named: string | undefined, reader: Reader) {
  const homes =
    folder === null ? [] : ["input_validators", "input_format_validators"].map((name) => join(folder, name));
  const entries = homes.flatMap((home) => entriesOf(home, reader.warn));
  const own = entries.flatMap(({ name: fileName, path, isFolder }): InputValidator[] => {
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
  return named === undefined ? own : [...own, namedValidator(named, reader)];
}

/** With `loose`, what lies outside include/default and include/<language> is for every language. */
export function readIncludes(folder: string, reader: Reader, loose: boolean): Problem["include"] {
  const include: Record<string, SourceFile[]> = {};
  const shared: SourceFile[] = [];
  for (const { name, path, isFolder } of entriesOf(join(folder, "include"), reader.warn)) {
    const key = isFolder && (name === "default" ? name : languageKey(name, reader.languages));
    const prefix = isFolder ? `${name}/` : "";
    if (key) include[key] = readSourceFiles(path).map((file) => filled(file, reader.constants));
    else if (loose)
      shared.push(...readSourceFiles(path).map((file) => ({ ...file, path: prefix + file.path })));
    else if (!isFolder) reader.warn(`${path}: left out; move it to include/default or include/<language>`);
  }
  for (const key of new Set(shared.length > 0 ? [...Object.keys(include), "default"] : [])) {
    const own = include[key] ?? [];
    include[key] = [...own, ...shared.filter(({ path }) => !own.some((file) => file.path === path))];
  }
  return include;
}

/** Outside packages, as with testlib or plain asserts, a valid input exits with 0. */
function namedValidator(path: string, reader: Reader): InputValidator {
  const { name, ext } = parse(path);
  if (ext === ".ctd" && existsSync(path)) return { kind: "checktestdata", name, path };
  return { kind: "program", name, source: readNamed(path, reader), zeroIsValid: true };
}

/** Fills in the package's constants, and adds to a lone C or C++ file the headers beside it that it names. */
function completed(source: NamedSource, { constants, languages }: Reader): NamedSource {
  const files = [...source.files];
  const isLoneC = languages[source.language]?.companions?.includes(".h") && !isFolder(source.path);
  for (const file of isLoneC ? files : []) {
    for (const name of includesIn(textOf(file))) {
      const path = posix.join(posix.dirname(file.path), name);
      const onDisk = join(dirname(source.path), path);
      if (!HEADER.test(path) || path.startsWith("../") || files.some((known) => known.path === path))
        continue;
      if (fileAt(onDisk)) files.push({ path, bytes: readFileSync(onDisk) });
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
