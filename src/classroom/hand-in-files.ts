import { rm, writeFile } from "node:fs/promises";
import type { SourceFile } from "../program/source.js";
import { ARCHIVE_ENDING, leadsOutside, openArchive } from "../store/archive.js";
import {
  type ArchiveLimits,
  checkLimits,
  type Entry,
  type FileEntry,
  Refusal,
} from "../store/archive-entry.js";
import type { Store } from "../store/store.js";

/** For one student's files, with all archives among them unpacked. */
export const HAND_IN_LIMITS: ArchiveLimits = { bytes: 512 << 20, entries: 20_000 };
const MOST_NESTING = 3;
const MOST_FILE_BYTES = 1 << 20;
const MOST_TEXT_BYTES = 32 << 20;
const UNOPENED = /\.(rar|7z|bz2|xz|zst|gz)$/i;

export interface HandInFiles {
  files: SourceFile[];
  /** What was not read, and why. */
  leftOut: string[];
  refusal: string | null;
}

/** One student's files, with archives opened in place. Nothing is unpacked under its own name. */
export async function readHandInFiles(entries: Entry[], store: Store): Promise<HandInFiles> {
  const files = new Map<string, Buffer>();
  const leftOut: string[] = [];
  const used = { bytes: 0, entries: 0 };
  let textBytes = 0;
  let current = "The hand-in";

  const take = async (listed: Entry[], archives: string[]): Promise<void> => {
    const container = archives.at(-1) ?? "The hand-in";
    const wanted = listed.filter(({ path }) => !path.split("/").slice(0, -1).some(isToolFolder));
    current = container;
    used.entries += wanted.length;
    used.bytes += wanted.reduce((sum, entry) => sum + (entry.kind === "file" ? entry.size : 0), 0);
    checkLimits(used, HAND_IN_LIMITS);

    for (const entry of wanted) {
      const path = [...archives, entry.path].join("/");
      current = entry.kind === "link" ? container : path;
      if (entry.kind === "folder" || /(^|\/)\._[^/]*$/.test(path)) continue;
      if (entry.kind === "link") {
        if (entry.target !== null && leadsOutside(entry.path, entry.target)) {
          throw new Refusal(`has a link that leads outside it (${entry.path}); hand in the file itself`);
        }
        leftOut.push(`${path} is a link, and links are not followed`);
      } else if (ARCHIVE_ENDING.test(path)) {
        if (archives.length === MOST_NESTING)
          throw new Refusal(`is nested in ${MOST_NESTING} archives; pack the files once`);
        await withArchive(entry, store, (inner) => take(inner, [...archives, entry.path]));
      } else if (UNOPENED.test(path)) {
        leftOut.push(`${path} is an archive that we do not open: only zip, tar and tar.gz are`);
      } else if (entry.size > MOST_FILE_BYTES) {
        leftOut.push(`${path} is over 1 MiB`);
      } else {
        const chunks: Buffer[] = [];
        for await (const chunk of entry.chunks()) chunks.push(chunk);
        files.set(path, Buffer.concat(chunks));
        current = container;
        textBytes += entry.size;
        checkLimits({ bytes: textBytes, entries: 0 }, { bytes: MOST_TEXT_BYTES, entries: 0 });
      }
    }
  };

  try {
    await take(entries, []);
    return { files: [...files].map(([path, bytes]) => ({ path, bytes })), leftOut, refusal: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { files: [], leftOut: [], refusal: `${current} ${error.message}` };
  }
}

export function isToolFolder(name: string): boolean {
  return /^(\..+|__MACOSX|__pycache__|node_modules|venv)$/.test(name);
}

async function withArchive(
  entry: FileEntry,
  store: Store,
  work: (entries: Entry[]) => Promise<void>,
): Promise<void> {
  const copy = store.scratchPath();
  try {
    await writeFile(copy, entry.chunks());
    const archive = await openArchive(copy, HAND_IN_LIMITS, store.scratchPath());
    await work(archive.entries).finally(archive.close);
  } finally {
    await rm(copy, { force: true });
  }
}
