// The types that every course platform's reader takes and gives.
import type { Entry } from "../../files/archive-entry.js";

export type Person = { id: string; name: string };

/** One attempt of one student, or of one team, as a download lists it. */
export interface Attempt {
  students: Person[];
  /** Under the names that the student gave them. */
  entries: Entry[];
  /** ISO 8601. It has no offset where the platform gives none. */
  time: string | null;
  flaggedLate: boolean;
  /** Orders attempts that have no time: the highest number that the platform gave to one of its uploads. */
  upload?: number;
  /** No platform named it. */
  isPlain?: boolean;
}

/** A file, or a folder with all that is in it, directly inside a download. */
export interface Item {
  name: string;
  isFolder: boolean;
  /** A folder's paths start below it. */
  entries: Entry[];
  /** Where a folder is, unless it is in an archive. */
  onDisk?: Buffer;
}

/** A download, as read by one platform's naming rules. */
export interface Reading {
  /** A student's last attempt comes last. */
  attempts: Attempt[];
  /** The items that are not named by those rules. */
  strays: Item[];
  warnings: string[];
}

/** What an item's name says. */
type Parsed = Person & Partial<Pick<Attempt, "time" | "flaggedLate" | "upload">> & { fileName: string };

/** Gathers the items that belong to one attempt. `parse` returns null for a name of another form. */
export function readByName(items: Item[], parse: (item: Item) => Parsed | null): Reading {
  const attempts = new Map<string, Attempt>();
  const strays: Item[] = [];
  for (const item of items) {
    const parsed = parse(item);
    if (!parsed) {
      strays.push(item);
      continue;
    }
    const { id, name, fileName, time = null, flaggedLate = false, upload } = parsed;
    const key = `${time} ${id}`;
    const attempt = attempts.get(key) ?? { students: [{ id, name }], entries: [], time, flaggedLate };
    attempts.set(key, attempt);
    attempt.flaggedLate ||= flaggedLate;
    if (upload) attempt.upload = Math.max(upload, attempt.upload ?? 0);
    for (const entry of item.entries) {
      const path = [fileName, item.isFolder ? entry.path : ""].filter(Boolean).join("/");
      if (path !== "") attempt.entries.push({ ...entry, path });
    }
  }
  return { attempts: [...attempts.values()], strays, warnings: [] };
}
