// Stores corrected hand-ins in `regraded/`, under their own names. From then on each folder is the teacher's to edit.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SourceFile } from "../../program/source.js";
import { makeFolder } from "./folder-update.js";
import { OWN_FOLDER } from "./manifest.js";

export const REGRADED = "regraded";

/** The new files of each folder, by its name. Null removes a folder whose files are now in the download. */
export type Regraded = Map<string, SourceFile[] | null>;

export function replacedCorrections(folder: string, regraded: Regraded): string[] {
  return [...regraded].flatMap(([name, files]) =>
    files && existsSync(join(folder, REGRADED, name)) ? `${REGRADED}/${name}` : [],
  );
}

export function writeCorrections(folder: string, regraded: Regraded): void {
  const [draft, old] = [join(folder, OWN_FOLDER, REGRADED), join(folder, OWN_FOLDER, "replaced")];
  for (const [name, files] of regraded) {
    for (const left of [draft, old]) rmSync(left, { recursive: true, force: true });
    for (const { path, bytes } of files ?? []) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), bytes);
    }
    makeFolder(folder, REGRADED);
    const target = join(folder, REGRADED, name);
    if (existsSync(target)) renameSync(target, old);
    if (existsSync(draft)) renameSync(draft, target);
    rmSync(old, { recursive: true, force: true });
  }
}
