import { constants, copyFileSync, existsSync, realpathSync, statSync } from "node:fs";
import { hashAt } from "../report/run-folder/manifest.js";
import type { Hash } from "../store/data.js";

/**
 * Before a file that `--out` names is replaced: copies it to `<path>.earlier-<n>`, unless it is empty or is
 * still as we wrote it. Returns a note that says so.
 */
export function keepCopy(path: string, isOurs: (hash: Hash) => boolean): string | null {
  const stats = existsSync(path) ? statSync(path) : null;
  if (!stats?.isFile() || stats.size === 0) return null;
  const file = realpathSync(path);
  if (isOurs(hashAt(file) ?? "")) return null;
  let number = 1;
  while (existsSync(`${file}.earlier-${number}`)) number++;
  const copy = `${file}.earlier-${number}`;
  copyFileSync(file, copy, constants.COPYFILE_EXCL);
  return `${path} already existed with other content, which is kept as ${copy}`;
}
