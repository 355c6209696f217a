import { posix } from "node:path";
import { UsageError } from "../errors.js";
import { entriesAmong } from "./entry.js";
import type { Language } from "./language.js";
import { isPython2 } from "./languages/python.js";
import type { Languages } from "./languages.js";
import { readSourceFiles } from "./read-files.js";
import { isSourceOf, type NamedSource, type Source, type SourceFile } from "./source.js";
import {
  asText,
  isJunk,
  mentions,
  type TextFile,
  unwrapped,
  withoutCopyNumber,
  withTrueExtension,
} from "./tidy.js";

export { readSourceFiles };

export type Identified =
  { kind: "program"; source: Source; notes: string[] } | { kind: "none"; reason: string };

export interface IdentifyOptions {
  /** A folder with a `build` or `run` script is a program. Only for a problem's own programs. */
  scripts?: boolean;
  /** Python 2 is told by its syntax too, not only by its first line. For packages from its time. */
  legacy?: boolean;
}

const MAX_SOURCES = 500;
const LISTED_NAMES = 5;

/** Finds the one program among a hand-in's files, and leaves out all that is not part of it. */
export function identifyProgram(
  given: SourceFile[],
  languages: Languages,
  { scripts = false, legacy = false }: IdentifyOptions = {},
): Identified {
  const files = given
    .filter(({ path }) => !path.split("/").some(isJunk))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  if (scripts && files.some(({ path }) => path === "build" || path === "run")) {
    return { kind: "program", source: { language: "script", files, entry: null }, notes: [] };
  }

  const notes: string[] = [];
  const texts = renamed(
    files.flatMap((file) => asText(file) ?? []),
    notes,
    (file) => withTrueExtension(file, languages),
  );
  const written = Object.entries(languages).flatMap(([key, language]) => {
    const sources = texts.filter(({ path }) => isSourceOf(language, path));
    return sources.some(({ text }) => text.trim() !== "") ? [{ key, language, sources }] : [];
  });
  if (written.some(({ sources }) => sources.length > MAX_SOURCES)) {
    return {
      kind: "none",
      reason: `It has more than ${MAX_SOURCES} source files; hand in only the program.`,
    };
  }

  const starts = written.flatMap((row) =>
    entriesAmong(row.sources, row.language).map((entry) => ({ ...row, entry })),
  );
  const [first] = starts;
  // With no main function it is still a program: the problem may include one, or the compiler will say so.
  const chosen =
    first ?? written.findLast(({ language }) => written.every((row) => covers(language, row.sources)));
  if (!chosen && written.length === 0) return { kind: "none", reason: whyNone(files, texts, languages) };
  if (!chosen || starts.some(({ entry }) => entry.text !== first?.entry.text)) {
    const rivals = chosen ? starts.map(({ entry }) => entry) : written.flatMap(({ sources }) => sources);
    return {
      kind: "none",
      reason: `It is unclear which program is meant: ${listed(rivals)}. Hand in only one.`,
    };
  }

  const { key, language } = chosen;
  const copies = starts.slice(1).map(({ entry }) => entry);
  const original = partsOf(
    texts.filter((file) => !copies.includes(file)),
    language,
  );
  const entryAt = original.indexOf(first?.entry ?? (chosen.sources[0] as TextFile));
  const parts = unwrapped(renamed(original, notes, (file) => expectedPath(file, original, language)));
  const entry = parts[entryAt];
  if (entry && !language.main && chosen.sources.length > 1) notes.push(`Started from ${entry.path}.`);
  const source = {
    language: key === "python" && entry && isPython2(entry.text, legacy) ? "python2" : key,
    files: parts.map(({ path, bytes }) => ({ path, bytes })),
    entry: entry?.path ?? null,
  };
  return { kind: "program", source, notes };
}

/** The program in a file or folder that a trusted user named. */
export function readProgram(path: string, languages: Languages, options: IdentifyOptions = {}): NamedSource {
  const found = identifyProgram(readSourceFiles(path), languages, options);
  if (found.kind === "none") throw new UsageError(`${path}: ${found.reason.replace("Hand in", "Name")}`);
  return { ...found.source, path };
}

function covers({ extensions, companions = [] }: Language, files: TextFile[]): boolean {
  return files.every(({ path }) => isSourceOf({ extensions: [...extensions, ...companions] }, path));
}

/** The language's own files, and any other that one of them names. */
function partsOf(texts: TextFile[], language: Language): TextFile[] {
  const own = new Set(texts.filter((file) => covers(language, [file])));
  const code = [...own].map(({ text }) => text).join("\n");
  return texts.filter((file) => own.has(file) || mentions(code, file.path));
}

/** The path by which the compiler or the other files will look for this one. */
function expectedPath(file: TextFile, files: TextFile[], language: Language): string {
  const required = isSourceOf(language, file.path) && language.requiredName?.(file.text);
  if (required) return posix.join(posix.dirname(file.path), required);
  const isWanted = (path: string): boolean =>
    files.some((other) => other !== file && mentions(other.text, path));
  const plain = withoutCopyNumber(file.path);
  const spellings = [file.path, plain, plain.replace(/\.[^./]+$/, (end) => end.toLowerCase())];
  return (new Set(spellings).size > 1 && spellings.find(isWanted)) || file.path;
}

/** Gives each file its new path, unless another file has that one. */
function renamed(files: TextFile[], notes: string[], pathOf: (file: TextFile) => string): TextFile[] {
  const taken = new Set(files.map(({ path }) => path));
  return files.map((file) => {
    const path = pathOf(file);
    if (taken.has(path)) return file;
    taken.add(path);
    notes.push(`Read ${posix.basename(file.path)} as ${posix.basename(path)}.`);
    return { ...file, path };
  });
}

function whyNone(files: SourceFile[], texts: TextFile[], languages: Languages): string {
  if (files.length === 0) return "It holds no files.";
  const extensions = Object.values(languages).flatMap((language) => language.extensions);
  const empty = texts.filter(
    ({ path, text }) => text.trim() === "" && (files.length === 1 || isSourceOf({ extensions }, path)),
  );
  if (empty.length > 0) return `${listed(empty)} ${empty.length === 1 ? "is" : "are"} empty.`;
  const usual = Object.entries(languages).flatMap(([key, row]) =>
    key === "python2" ? [] : (row.extensions[0] ?? []),
  );
  const what =
    texts.length === 0
      ? `${listed(files)} ${files.length === 1 ? "is a binary file" : "are binary files"}, not source code`
      : `No source code was recognised in ${listed(files)}`;
  return `${what}. Hand in a text file that ends in one of ${usual.join(" ")}`;
}

function listed(files: SourceFile[]): string {
  const names = unwrapped(files).map(({ path }) => path);
  const more = names.length - LISTED_NAMES;
  return names.slice(0, LISTED_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
