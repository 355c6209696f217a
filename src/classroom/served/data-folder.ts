// Where things lie in the server's data folder. Every `grade` loads this, so it imports no database.

import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { ARCHIVE_ENDING } from "../../files/archive.js";

export const DATABASE = "verdict.db";

export function isDataFolder(path: string): boolean {
  return existsSync(join(path, DATABASE));
}

/** A problem's id is its folder's name. */
export function problemIdOf(path: string): string {
  return basename(resolve(path)).replace(ARCHIVE_ENDING, "");
}

/** Laid out as a run folder: the marks, and the files that the report names. */
export function problemFolderIn(data: string, id: string): string {
  return join(data, "problems", id);
}
