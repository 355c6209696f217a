// The one folder walk.
import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { isEnvironment, type Junk, junkKind } from "./junk.js";

export interface FolderEntry {
  name: string;
  /** Below the root, with forward slashes. */
  path: string;
  /** An old zip unpacks to names that are not UTF-8, and only their bytes open them. */
  onDisk: Buffer;
  /** Where links are followed, a "link" leads nowhere or to a folder that holds it. "other" is a pipe or device. */
  kind: "file" | "folder" | "link" | "other" | "unreadable";
  size: number;
  junk: Junk | null;
  /** Why it is unreadable. */
  error?: unknown;
}

export interface WalkOptions {
  /** Only for folders that we trust. */
  followLinks?: boolean;
  /** What to leave out, with all that is below it. Default: junk. */
  skip?: (entry: FolderEntry) => boolean;
  /** 1 lists only what is directly inside. */
  depth?: number;
}

/** Everything below a folder, sorted by name, each folder before its contents. It reads only as far as asked. */
export function* walk(root: string | Buffer, options: WalkOptions = {}, below = ""): Generator<FolderEntry> {
  const {
    followLinks = false,
    skip = ({ junk }) => junk !== null,
    depth = Number.POSITIVE_INFINITY,
  } = options;
  const folder = Buffer.from(root);
  let names: { name: string; bytes: Buffer }[];
  try {
    names = readdirSync(folder, { encoding: "buffer" })
      .map((bytes) => ({ name: bytes.toString(isUtf8(bytes) ? "utf8" : "latin1"), bytes }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    const name = posix.basename(below);
    return yield { name, path: below, onDisk: folder, kind: "unreadable", size: 0, junk: null, error };
  }
  const inEnvironment = isEnvironment(names.map(({ name }) => name));
  for (const { name, bytes } of names) {
    const onDisk = Buffer.concat([folder, Buffer.from("/"), bytes]);
    const junk = junkKind(name, inEnvironment);
    const entry = { name, path: posix.join(below, name), onDisk, junk, ...inspect(onDisk, followLinks) };
    if (skip(entry)) continue;
    yield entry;
    if (entry.kind === "folder" && depth > 1)
      yield* walk(onDisk, { ...options, depth: depth - 1 }, entry.path);
  }
}

function inspect(path: Buffer, followLinks: boolean): Pick<FolderEntry, "kind" | "size" | "error"> {
  let isLink = false;
  try {
    const own = lstatSync(path);
    isLink = own.isSymbolicLink();
    const stats = isLink && followLinks ? statSync(path) : own;
    if (stats.isFile()) return { kind: "file", size: stats.size };
    if (stats.isDirectory() && !(isLink && leadsBack(path.toString()))) return { kind: "folder", size: 0 };
    return { kind: stats.isDirectory() || stats.isSymbolicLink() ? "link" : "other", size: 0 };
  } catch (error) {
    return { kind: isLink ? "link" : "unreadable", size: 0, error };
  }
}

// The way here may itself have gone through links, so each step of it counts.
function leadsBack(link: string): boolean {
  const target = realpathSync(link);
  for (let step = dirname(resolve(link)); ; step = dirname(step)) {
    if (isInside(target, realpathSync(step))) return true;
    if (step === dirname(step)) return false;
  }
}

/** By their spelling alone. A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  return join(resolve(path), sep).startsWith(join(resolve(folder), sep));
}

/** Whether two paths lead to the same file, by any spelling or link. */
export function isOneFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return !!a && a.dev === b?.dev && a.ino === b.ino;
}

/** The path itself, or else the nearest folder above it that exists. */
export function nearestExisting(path: string): string {
  let nearest = resolve(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  return nearest;
}
