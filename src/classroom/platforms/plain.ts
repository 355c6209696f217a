// Reads a class from no known platform: one file, folder or archive for each student.

import { extname } from "node:path";
import { ARCHIVE_ENDING } from "../../files/archive.js";
import type { Entry } from "../../files/archive-entry.js";
import { groupBy } from "../../group-by.js";
import { readCanvas } from "./canvas.js";
import type { Attempt, Item } from "./platform.js";

/** An item that no platform named. `path` is where the user would look for it. */
export interface PlainItem extends Item {
  path: string;
}

/**
 * Each item is one student's. Its id is a folder's whole name, or a file's name without its extension.
 * Where two would clash it is the whole name, and then the path.
 */
export function readPlainClass(items: PlainItem[], taken: string[]): Attempt[] {
  const named = items.map((item) => ({ ...item, id: item.isFolder ? item.name : stemOf(item.name) }));
  for (const longer of ["name", "path"] as const) {
    const uses = groupBy([...named.map(({ id }) => id), ...taken], (id) => id);
    for (const item of named) if (uses.get(item.id)?.length !== 1) item.id = item[longer];
  }
  return named.map(({ id, entries }) => {
    const students = [{ id, name: id }];
    return { students, entries: withOwnNames(entries, id), time: null, flaggedLate: false, isPlain: true };
  });
}

/** A teacher may copy a student's files from Canvas into their folder. A file that already has its own name counts. */
function withOwnNames(entries: Entry[], id: string): Entry[] {
  const { attempts, strays } = readCanvas(
    entries.map((entry) => ({ name: entry.path, isFolder: false, entries: [entry] })),
  );
  const [only, other] = attempts;
  if (only?.students[0]?.id !== id || other) return entries;
  return [...only.entries, ...strays.flatMap((item) => item.entries)];
}

export function stemOf(name: string): string {
  return name.slice(0, name.length - (ARCHIVE_ENDING.exec(name)?.[0] ?? extname(name)).length) || name;
}
