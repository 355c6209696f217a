import { createReadStream, type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { basename, join, posix, resolve } from "node:path";
import { messageOf } from "../errors.js";
import { isJunk } from "../program/tidy.js";
import { type Entry, type FileEntry, Refusal } from "../store/archive-entry.js";
import { HAND_IN_LIMITS } from "./hand-in-files.js";
import type { Item } from "./platforms/platform.js";

/** What an operating system, or we, leave in a folder. Nothing else directly inside a class is passed over. */
const LITTER = /^(\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r|verdict-out)$/is;

/** What is directly inside an archive or folder that holds these entries. */
export function itemsOf(entries: Entry[]): Item[] {
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const [name = "", ...below] = entry.path.split("/");
    if (LITTER.test(name)) continue;
    const item = items.get(name) ?? { name, isFolder: false, entries: [] };
    items.set(name, item);
    item.isFolder ||= below.length > 0 || entry.kind === "folder";
    if (below.length > 0) item.entries.push({ ...entry, path: below.join("/") });
    else if (entry.kind !== "folder") item.entries.push(entry);
  }
  return [...items.values()].sort(byName);
}

/** A path that the user gave, which alone may be a link. */
export function itemAt(path: string): Item {
  const stats = statSync(path);
  const name = basename(resolve(path));
  if (stats.isDirectory()) return { name, isFolder: true, entries: listFolder(path) };
  return { name, isFolder: false, entries: [fileEntry(path, name, stats)] };
}

/** What is directly inside a class's folder. */
export function itemsIn(folder: string): Item[] {
  const children = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !LITTER.test(name));
  return children.sort(byName).map((child) => {
    const { name } = child;
    const onDisk = join(folder, name);
    if (child.isDirectory()) return { name, isFolder: true, entries: listFolder(onDisk), onDisk };
    return { name, isFolder: false, entries: entriesFor(child, onDisk, name) };
  });
}

/** One student's folder. It follows no link, and stops once the folder is past the limit. */
function listFolder(root: string): Entry[] {
  const entries: Entry[] = [];
  const visit = (folder: string): void => {
    try {
      for (const child of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (entries.length > HAND_IN_LIMITS.entries) return;
        if (isJunk(child.name)) continue;
        const path = posix.join(folder, child.name);
        entries.push(...entriesFor(child, join(root, path), path));
        if (child.isDirectory()) visit(path);
      }
    } catch (error) {
      entries.push(unreadableEntry(folder || basename(root), error));
    }
  };
  visit("");
  return entries;
}

/** None for a pipe or a device, which could never be read to its end. */
function entriesFor(child: Dirent, file: string, path: string): Entry[] {
  if (child.isSymbolicLink()) return [{ kind: "link", path, target: null }];
  if (child.isDirectory()) return [{ kind: "folder", path }];
  try {
    return child.isFile() ? [fileEntry(file, path, statSync(file))] : [];
  } catch (error) {
    return [unreadableEntry(path, error)];
  }
}

function fileEntry(file: string, path: string, { size }: Stats): FileEntry {
  async function* chunks(): AsyncIterable<Buffer> {
    try {
      if (size > 0) yield* createReadStream(file, { end: size - 1 });
    } catch (error) {
      unreadable(error);
    }
  }
  return { kind: "file", path, size, executable: false, chunks };
}

function unreadable(error: unknown): never {
  throw new Refusal(`cannot be read (${messageOf(error).split(",")[0]}); check its name and permissions`);
}

function unreadableEntry(path: string, error: unknown): FileEntry {
  return { kind: "file", path, size: 0, executable: false, chunks: () => unreadable(error) };
}

function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}
