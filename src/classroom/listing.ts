import { createReadStream, readdirSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf } from "../errors.js";
import { type Entry, type FileEntry, Refusal } from "../store/archive-entry.js";
import { HAND_IN_LIMITS, isToolFolder } from "./hand-in-files.js";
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
  return [...items.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A path that the user gave, which alone may be a link. */
export function itemAt(path: string, name: string): Item {
  const stats = statSync(path);
  if (stats.isDirectory()) return { name, isFolder: true, entries: listFolder(path, 0) };
  return { name, isFolder: false, entries: [fileEntry(path, basename(path), stats)] };
}

/** A class's folder. */
export function itemsIn(folder: string): Item[] {
  // Students' folders are one level down, or two in an export, and a student may be called "bin".
  return itemsOf(listFolder(folder, 1));
}

/** Follows no link. A student's folder is listed only until it is past the limit. */
function listFolder(root: string, classLevels: number): Entry[] {
  const entries: Entry[] = [];
  const visit = (folder: string, depth: number, end: number): void => {
    for (const child of readdirSync(join(root, folder), { withFileTypes: true })) {
      const stop = depth < classLevels ? entries.length + HAND_IN_LIMITS.entries + 2 : end;
      if (entries.length >= stop) return;
      const path = folder === "" ? child.name : `${folder}/${child.name}`;
      try {
        if (child.isSymbolicLink()) entries.push({ kind: "link", path, target: null });
        else if (child.isFile()) entries.push(fileEntry(join(root, path), path, statSync(join(root, path))));
        else if (child.isDirectory()) {
          entries.push({ kind: "folder", path });
          const skipped = depth < classLevels ? LITTER.test(child.name) : isToolFolder(child.name);
          if (!skipped) visit(path, depth + 1, stop);
        }
      } catch (error) {
        entries.push({ kind: "file", path, size: 0, executable: false, chunks: () => unreadable(error) });
      }
    }
  };
  visit("", 0, HAND_IN_LIMITS.entries + 1);
  return entries;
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
