// Replaces the files of a run folder, one run at a time, so that none is ever half written.

import {
  constants,
  copyFileSync,
  createWriteStream,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, UsageError } from "../../errors.js";
import { isInside } from "../../files/walk.js";
import { type Blob, hashData } from "../../store/data.js";
import { hashAt, MANIFEST, OWN_FOLDER, readManifest } from "./manifest.js";

/** A file of the store, bytes, a text, or a long text in pieces. */
export type Content = Blob | Buffer | string | Iterable<string>;

/**
 * Makes a folder hold these files, and no longer those that the last update wrote. Everything is drafted
 * first and then renamed into place in the order given, so a kill at any moment leaves each file whole.
 * The files of the last update that `stays` names are left as they are.
 */
export async function updateFolder(
  folder: string,
  files: Map<string, () => Content>,
  stays = (_file: string) => false,
): Promise<void> {
  const drafts = join(folder, OWN_FOLDER, "drafts");
  rmSync(drafts, { recursive: true, force: true });
  mkdirSync(drafts);
  try {
    const wanted: { hash: string; file: string }[] = [];
    const changed: string[] = [];
    for (const [file, render] of files) {
      const [content, draft] = [render(), join(drafts, String(changed.length))];
      const isWhole = typeof content === "string" || Buffer.isBuffer(content);
      const hash = isWhole ? hashData(Buffer.from(content)) : "hash" in content && content.hash;
      if (hash !== hashAt(join(folder, file))) {
        if (isWhole) writeFileSync(draft, content);
        else if ("hash" in content) copyFileSync(content.path, draft, constants.COPYFILE_FICLONE);
        else await pipeline(content, createWriteStream(draft, { highWaterMark: 1 << 20 }));
        changed.push(file);
      }
      wanted.push({ hash: hash || (hashAt(draft) ?? ""), file });
    }

    const before = readManifest(join(folder, MANIFEST));
    wanted.push(...before.filter(({ file }) => stays(file)));
    const record = (entries: typeof wanted): void => {
      writeFileSync(join(drafts, "list"), entries.map(({ hash, file }) => `${hash} ${file}`).join("\n"));
      renameSync(join(drafts, "list"), join(folder, MANIFEST));
    };
    for (const parent of new Set(changed.map(dirname))) makeFolder(folder, parent);
    record([...wanted, ...before]);
    for (const [i, file] of changed.entries()) renameSync(join(drafts, String(i)), join(folder, file));
    const spellings = new Map(wanted.map(({ file }) => [file.toLowerCase(), file]));
    for (const { file } of before)
      if (!files.has(file) && !stays(file)) remove(folder, file, spellings.get(file.toLowerCase()));
    record(wanted);
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
}

export function makeFolder(folder: string, parent: string): void {
  if (parent === ".") return;
  makeFolder(folder, dirname(parent));
  const stats = lstatSync(join(folder, parent), { throwIfNoEntry: false });
  if (!stats) mkdirSync(join(folder, parent));
  else if (!stats.isDirectory()) {
    throw new UsageError(`${join(folder, parent)}: is not a plain folder; move it, or choose another --out`);
  }
}

function remove(folder: string, file: string, wantedInOtherCase: string | undefined): void {
  const path = join(folder, file);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || !isInside(realpathSync(folder), realpathSync(path))) return;
  // Where letter case is ignored, "a.txt" is by now the wanted "A.txt".
  if (wantedInOtherCase && lstatSync(join(folder, wantedInOtherCase)).ino === stats.ino) return;
  rmSync(path);
  if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
}

/** Runs that write to one folder take turns. The lock of a killed run is taken over after 10 seconds. */
export async function whileLocked<T>(path: string, work: () => Promise<T>): Promise<T> {
  // Loaded late, as it listens for signals.
  const { lock } = await import("proper-lockfile");
  for (;;) {
    const release = await lock(path, { realpath: false, stale: 10_000, onCompromised: () => {} }).catch(
      (error) => (codeOf(error) === "ELOCKED" ? sleep(50) : Promise.reject(error)),
    );
    if (release) return work().finally(() => release().catch(() => {}));
  }
}
