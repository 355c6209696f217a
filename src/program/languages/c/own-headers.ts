// Finds the headers that a C or C++ file includes from its author's disk.

import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, posix, relative, resolve } from "node:path";
import type { LibrarySearch } from "../../language.js";
import { isSourceOf, type SourceFile } from "../../source.js";
import { HEADERS } from "./compile.js";
import { withIncludes } from "./includes.js";

/** The compiler can read these by itself. */
const SYSTEM = /^\/usr\/(local\/)?include\//;

/** The build sees only its own folder, so each header is copied there, and each #include is made to lead to it. */
export function withOwnHeaders(entry: SourceFile, search: LibrarySearch): SourceFile[] {
  const { home, exists } = search;
  const folders = [...foldersIn(search.flags), ...search.folders];
  const queue = [{ ...entry, folder: home }];
  const placed = new Map<string, string>();

  const place = (onDisk: string): string => {
    const known = placed.get(realpathSync(onDisk));
    if (known) return known;
    let path = relative(home, onDisk).replace(/^(\.\.\/)+/, "");
    // A library's .cpp file must not be compiled by itself too.
    if (!isSourceOf({ extensions: HEADERS }, path)) path += ".inc";
    while (queue.some((file) => file.path === path)) path = `_${path}`;
    placed.set(realpathSync(onDisk), path);
    queue.push({ path, bytes: readFileSync(onDisk), folder: dirname(onDisk) });
    return path;
  };

  const files: SourceFile[] = [];
  for (const { folder, ...file } of queue) {
    const pathOf = (name: string, isQuoted: boolean): string | undefined => {
      const searched = isQuoted ? [folder, ...folders, ...upFrom(home)] : folders;
      const onDisk = searched.map((each) => resolve(each, name.replaceAll("\\", "/"))).find(exists);
      if (!onDisk || SYSTEM.test(onDisk)) return undefined;
      return posix.relative(posix.dirname(`/${file.path}`), `/${place(onDisk)}`);
    };
    files.push(withIncludes(file, pathOf));
  }
  return files;
}

function foldersIn(flags: readonly string[]): string[] {
  return flags.flatMap((flag, at) => {
    const attached = /^-(?:I|isystem|iquote) *(.*)/.exec(flag)?.[1];
    return attached === undefined ? [] : resolve(attached || (flags[at + 1] ?? ""));
  });
}

function upFrom(folder: string): string[] {
  return folder === dirname(folder) ? [] : [folder, ...upFrom(join(folder, ".."))];
}
