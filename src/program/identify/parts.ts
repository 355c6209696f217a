// Finds which files of a hand-in belong to its program, and which are copies.
import { posix } from "node:path";
import type { Language } from "../language.js";
import { isSourceOf } from "../source.js";
import { mentions, type TextFile, withoutCopyNumber } from "./tidy.js";

export function isPartOf({ extensions, companions = [] }: Language, path: string): boolean {
  return isSourceOf({ extensions: [...extensions, ...companions] }, path);
}

/** The language's own files, and any other that one of them names. */
export function partsAmong(texts: TextFile[], language: Language): TextFile[] {
  const code = texts.flatMap(({ path, text }) => (isPartOf(language, path) ? text : [])).join("\n");
  return texts.filter(({ path }) => isPartOf(language, path) || mentions(code, path));
}

/** Each numbered copy that no file asks for, with the file that it is a copy of: util-1.c and util.c. */
export function copiesAmong(files: TextFile[]): { copy: TextFile; original: TextFile }[] {
  return files.flatMap((copy) => {
    const original = files.find((file) => file !== copy && file.path === withoutCopyNumber(copy.path));
    return original && !isWanted(copy.path, copy, files) ? [{ copy, original }] : [];
  });
}

/** The path by which the compiler or the other files will look for this one. */
export function expectedPath(file: TextFile, files: TextFile[], language: Language): string {
  const required = isSourceOf(language, file.path) && language.requiredName?.(file.text, file.path);
  if (required) return posix.join(posix.dirname(file.path), required);
  const lower = withoutCopyNumber(file.path).replace(/\.[^./]+$/, (end) => end.toLowerCase());
  const isMisspelt = posix.extname(lower) !== posix.extname(file.path) && !isWanted(file.path, file, files);
  return isMisspelt && isWanted(lower, file, files) ? lower : file.path;
}

function isWanted(path: string, file: TextFile, files: TextFile[]): boolean {
  return files.some((other) => other !== file && mentions(other.text, path));
}
