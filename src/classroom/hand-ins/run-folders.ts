// Recognises our own run folders, so that they are not read as hand-ins.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { Item } from "../platforms/platform.js";

/** Every run folder holds these. They mark one even in a zip or a copy that lost its hidden files. */
const MARKS = ["report.json", "feedback", "tests"];
const WRITTEN_BY_US =
  /^(\.git$|report\.|grades|(feedback|tests|sources|counterexamples|regraded|earlier)(\/|$))/;

/** A run folder is never a hand-in, nor part of one. Takes those among a class's items out, at any depth. */
export function withoutRunFolders(items: Item[], warn: (message: string) => void): Item[] {
  return items.flatMap((item) => {
    if (!item.isFolder) return [item];
    const paths = item.entries.map(({ path }) => path);
    const folders = paths
      .filter((path) => posix.basename(path) === MARKS[0])
      .map((path) => path.slice(0, path.lastIndexOf("/") + 1))
      .filter((folder) =>
        MARKS.every((mark) => paths.some((path) => `${path}/`.startsWith(`${folder}${mark}/`))),
      );
    if (folders.includes("") || (item.onDisk && isRunFolder(item.onDisk.toString()))) {
      const other = paths.find((path) => !WRITTEN_BY_US.test(path));
      if (other) warn(`${item.name}: is a run folder, so it was not graded, though it also holds ${other}`);
      return [];
    }
    if (folders.length === 0) return [item];
    const entries = item.entries.filter(
      ({ path }) => !folders.some((folder) => `${path}/`.startsWith(folder)),
    );
    return entries.some(({ kind }) => kind !== "folder") ? [{ ...item, entries }] : [];
  });
}

export function isRunFolder(path: string): boolean {
  // A first run that was killed may have written only the hidden folder.
  return existsSync(`${path}/.verdict`) || MARKS.every((mark) => existsSync(`${path}/${mark}`));
}
