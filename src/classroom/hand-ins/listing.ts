import { createReadStream, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { messageOf } from "../../errors.js";
import { type Entry, type FileEntry, Refusal } from "../../files/archive-entry.js";
import { junkKind } from "../../files/junk.js";
import { type FolderEntry, walk } from "../../files/walk.js";
import type { Item } from "../platforms/platform.js";
import { HAND_IN_LIMITS } from "./hand-in-files.js";

const MOST_GIT_DEPTH = 16;

/** What is directly inside an archive or folder that holds these entries. */
export function itemsOf(entries: Entry[]): Item[] {
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const [name = "", ...below] = entry.path.split("/");
    if (isNeverHandIn(name)) continue;
    const item = items.get(name) ?? { name, isFolder: false, entries: [] };
    items.set(name, item);
    item.isFolder ||= below.length > 0 || entry.kind === "folder";
    if (below.length > 0) item.entries.push({ ...entry, path: below.join("/") });
    else if (entry.kind !== "folder") item.entries.push(entry);
  }
  return [...items.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A path that the user gave, which alone may be a link. */
export function itemAt(path: string): Item {
  const stats = statSync(path);
  const name = basename(resolve(path));
  if (stats.isDirectory()) return { name, isFolder: true, entries: listFolder(Buffer.from(path)) };
  return { name, isFolder: false, entries: [fileEntry(Buffer.from(path), name, stats.size)] };
}

/** What is directly inside a class's folder. */
export function itemsIn(folder: Buffer): Item[] {
  return [...walk(folder, { depth: 1, skip: ({ name }) => isNeverHandIn(name) })].map((entry) => {
    const { name, onDisk, kind, error } = entry;
    if (name === "") throw error;
    if (kind === "folder") return { name, isFolder: true, entries: listFolder(onDisk), onDisk };
    return { name, isFolder: false, entries: entriesFor(entry) };
  });
}

/** A name that is junk inside a hand-in, such as "venv", may be a student's id directly inside a class. */
function isNeverHandIn(name: string): boolean {
  return (junkKind(name) ?? "tool") !== "tool" || name.toLowerCase() === "verdict-out";
}

/** One student's folder. It follows no link, and stops once the folder is past the limit. */
function listFolder(root: Buffer): Entry[] {
  const entries: Entry[] = [];
  const skip = (entry: FolderEntry): boolean => {
    const { name, kind, path, onDisk, junk } = entry;
    if (name === ".git")
      entries.push(
        ...(kind === "folder" ? [{ kind, path, list: () => listAll(onDisk) }] : entriesFor(entry)),
      );
    return junk !== null;
  };
  let count = 0;
  for (const entry of walk(root, { skip })) {
    const found = entriesFor(entry);
    entries.push(...found);
    count += found.length;
    if (count > HAND_IN_LIMITS.entries) break;
  }
  return entries;
}

function* listAll(root: Buffer): Iterable<Entry> {
  for (const entry of walk(root, { skip: () => false, depth: MOST_GIT_DEPTH })) yield* entriesFor(entry);
}

/** None for a pipe or a device, which could never be read to its end. */
function entriesFor({ kind, path, onDisk, size, error }: FolderEntry): Entry[] {
  if (kind === "link") return [{ kind, path, target: null }];
  if (kind === "folder") return [{ kind, path }];
  if (kind === "unreadable")
    return [{ ...fileEntry(onDisk, path || "folder", 0), chunks: () => unreadable(error) }];
  return kind === "file" ? [fileEntry(onDisk, path, size)] : [];
}

function fileEntry(file: Buffer, path: string, size: number): FileEntry {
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
  throw new Refusal(`cannot be read (${messageOf(error).split(": ").at(-1)}); check its permissions`);
}
