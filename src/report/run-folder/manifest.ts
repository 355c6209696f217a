// The list of the files that we wrote in a run folder.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Hash, hashData } from "../../store/data.js";

/** Marks a run folder as ours. It holds the lock, the drafts and the manifest. */
export const OWN_FOLDER = ".verdict";
export const MANIFEST = join(OWN_FOLDER, "files");

/**
 * The files that we wrote into a folder, as "hash path" lines. The hash tells whether someone edited one since.
 * During an update a path has two lines. Version 0.1.0 wrote paths alone, so the hash may be empty.
 */
export function readManifest(path: string): { hash: Hash; file: string }[] {
  const lines = (existsSync(path) ? readFileSync(path, "utf8") : "").matchAll(/^(?:(\w{64})? )?(.+)$/gm);
  return [...lines].map(([, hash = "", file = ""]) => ({ hash, file }));
}

/** Null where there is no plain file. */
export function hashAt(path: string): Hash | null {
  const stats = existsSync(path) ? lstatSync(path) : null;
  return stats?.isFile() ? hashData({ path, size: stats.size }) : null;
}

/** The teacher fills this in, so it is not in the manifest. */
export const MARKS_SHEET = "marks.csv";
/** The sheet as it was, only while we add to it. */
export const MARKS_COPY = join(OWN_FOLDER, MARKS_SHEET);
