// Finds which files of a hand-in belong to its program, and which are copies.
import { posix } from "node:path";
import type { Language } from "../language.js";
import { isPartOf, isSourceOf, type SourceFile, textOf } from "../source.js";
import { mentions, withoutCopyNumber } from "./tidy.js";

/** The language's own files, and any other that one of them names. */
export function partsAmong(texts: SourceFile[], language: Language): SourceFile[] {
  const code = textOf(texts.filter(({ path }) => isPartOf(language, path)));
  return texts.filter(({ path }) => isPartOf(language, path) || mentions(code, path));
}

/** Each numbered copy that no file asks for, with the file that it is a copy of: util-1.c and util.c. */
export function copiesAmong(files: SourceFile[]): { copy: SourceFile; original: SourceFile }[] {
  return files.flatMap((copy) => {
    const original = files.find((file) => file !== copy && file.path === withoutCopyNumber(copy.path));
    return original && !isWanted(copy.path, copy, files) ? [{ copy, original }] : [];
  });
}

/** The path by which the compiler or the other files will look for this one. */
export function expectedPath(file: SourceFile, files: SourceFile[], language: Language): string {
  const required = isSourceOf(language, file.path) && language.syntax.requiredName?.(textOf(file), file.path);
  if (required) return posix.join(posix.dirname(file.path), required);
  const lower = withoutCopyNumber(file.path).replace(/\.[^./]+$/, (end) => end.toLowerCase());
  const isMisspelt = posix.extname(lower) !== posix.extname(file.path) && !isWanted(file.path, file, files);
  return isMisspelt && isWanted(lower, file, files) ? lower : file.path;
}

function isWanted(path: string, file: SourceFile, files: SourceFile[]): boolean {
  return files.some((other) => other !== file && mentions(textOf(other), path));
}
