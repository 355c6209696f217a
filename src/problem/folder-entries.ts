// Lists a problem's folders, and warns of what it has to leave out.
import { existsSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { messageOf, UsageError } from "../errors.js";
import { walk } from "../files/walk.js";
import type { FileData } from "../store/data.js";
import type { Settings } from "./settings/settings.js";

/**
 * With `stopsGrading`, passing over the thing could change a score, so `grade` refuses the problem. A list names the
 * settings by which the teacher can decide the matter instead.
 */
export type Warn = (message: string, stopsGrading?: boolean | (keyof Settings)[]) => void;

export interface Entry {
  name: string;
  path: string;
  isFolder: boolean;
  size: number;
}

const BACKUP = /~$|^#.*#$|\.(bak|old|orig|rej|save|swp|tmp)$/i;
const IS_TEST = /\.(in|ans)$|[/\\]data[/\\]secret\b/;
const DEEPEST = 64;

/** What a folder holds, by name, with links followed and without junk or backups. A missing folder holds nothing. */
export function entriesOf(folder: string, warn: Warn = () => {}): Entry[] {
  if (!isFolder(folder)) return [];
  if (folder.split(sep).length > DEEPEST) {
    throw new UsageError(`${folder}: lies more than ${DEEPEST} folders deep; move the problem or flatten it`);
  }
  const entries = walk(folder, { followLinks: true, depth: 1, skip: () => false });
  return [...entries].flatMap(({ name, kind, size, junk, error }): Entry[] => {
    const path = join(folder, name);
    if (BACKUP.test(name) && junk !== "hidden" && kind === "folder")
      warn(`${path}: left out, as it looks like a backup`);
    if (junk || BACKUP.test(name)) return [];
    if (kind === "file" || kind === "folder") return [{ name, path, isFolder: kind === "folder", size }];
    if (kind === "unreadable") throw new UsageError(`${messageOf(error)}; check its permissions`);
    const link = error ? "a link to nothing; restore its target" : "a link to a folder that holds it";
    warn(
      `${path}: left out, as it is ${kind === "link" ? link : "neither a file nor a folder"}`,
      !!error && IS_TEST.test(path),
    );
    return [];
  });
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function fileAt(path: string): FileData | null {
  return existsSync(path) && !isFolder(path) ? { path, size: statSync(path).size } : null;
}

/** Every file below a folder. */
export function filesBelow(folder: string, warn?: Warn): Entry[] {
  return entriesOf(folder, warn).flatMap((entry) =>
    entry.isFolder ? filesBelow(entry.path, warn) : [entry],
  );
}
