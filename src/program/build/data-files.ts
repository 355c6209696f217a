import { posix } from "node:path";
import type { Language } from "../language.js";
import { isPartOf, isSourceOf, type Source, type SourceFile } from "../source.js";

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
