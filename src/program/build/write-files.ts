// Which of a source's files its compiler and its runs find, and how they are written.

import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { JudgeError } from "../../errors.js";
import type { Language } from "../language.js";
import {
  fileOf,
  isPartOf,
  isSourceOf,
  type Source,
  type SourceFile,
  textOf,
  withoutMark,
} from "../source.js";

/** A source saved as UTF-16, or in an encoding that its compiler refuses, becomes UTF-8. */
export function asCompilerReads(file: SourceFile, language: Language): SourceFile {
  if (!isPartOf(language, file.path)) return file;
  return language.syntax.needsUtf8?.(textOf(file)) ? fileOf(file.path, textOf(file)) : withoutMark(file);
}

/** Fills an empty folder so that the sandbox's user, who may not be ours, can work in it. */
export function writeFiles(folder: string, files: readonly SourceFile[]): void {
  for (const { path, bytes } of files) {
    const names = path.split("/");
    if (names.some((name) => ["", ".", ".."].includes(name))) {
      throw new JudgeError(`the source path ${JSON.stringify(path)} leads outside its folder`);
    }
    makeFolder(folder, posix.dirname(path));
    writeFileSync(join(folder, path), bytes);
    chmodSync(join(folder, path), 0o777);
  }
}

/** Makes a folder below `root`, and each on the way, for the same user. "." is the root, if that is missing. */
export function makeFolder(root: string, path: string): void {
  const names = path.split("/");
  for (const at of names.keys()) {
    const folder = join(root, ...names.slice(0, at + 1));
    if (mkdirSync(folder, { recursive: true })) chmodSync(folder, 0o777);
  }
}

/**
 * The files that a program finds in its working folder: all that are not its code. It may have been run from
 * the top of the hand-in or from the folder of its source, so a file beside the source is in both places.
 */
export function dataFilesOf({ files, entry, data: unnamed = [] }: Source, language: Language): SourceFile[] {
  const data = [...unnamed, ...files.filter(({ path }) => !isPartOf(language, path))];
  const start = entry ?? files.find(({ path }) => isSourceOf(language, path))?.path ?? "";
  const prefix = `${posix.dirname(start)}/`;
  const taken = new Set(data.map(({ path }) => topOf(path)));
  const beside = data
    .flatMap(({ path, bytes }) => (path.startsWith(prefix) ? { path: path.slice(prefix.length), bytes } : []))
    .filter(({ path }) => !taken.has(topOf(path)));
  return [...data, ...beside];
}

function topOf(path: string): string {
  return path.split("/")[0] ?? path;
}
