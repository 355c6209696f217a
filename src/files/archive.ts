// Opens and unpacks zip and tar archives, within limits of size.
import { randomUUID } from "node:crypto";
import { createReadStream, mkdirSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, posix, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { codeOf, UsageError } from "../errors.js";
import { type Archive, type ArchiveLimits, asRefusal, type Entry, Refusal, tally } from "./archive-entry.js";

/** For an archive that the user names: a class's download, or a problem. */
export const ARCHIVE_LIMITS: ArchiveLimits = { bytes: 16 * 2 ** 30, entries: 500_000 };

/** Also matches `x.tar-1.gz`, which is how Canvas renames a second `x.tar.gz`. */
export const ARCHIVE_ENDING = /\.(zip|tgz|tar(-\d+)?\.gz|tar)$/i;

/** Unpacks a zip, tar or tar.gz into a folder that is new or empty. Links may lead to its other entries. */
export async function unpackArchive(path: string, into: string): Promise<void> {
  mkdirSync(into, { recursive: true });
  try {
    const archive = await openArchive(path, ARCHIVE_LIMITS, join(into, randomUUID()));
    await writeEntries(archive.entries, realpathSync(into)).finally(archive.close);
  } catch (error) {
    if (error instanceof Refusal) throw new UsageError(`${path}: ${error.message}`);
    if (!["EEXIST", "ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes(codeOf(error) ?? "")) throw error;
    throw new UsageError(`${path}: has names that clash or are too long; pack it again`);
  }
}

/** Lists a zip, tar or tar.gz, whatever its name says. Throws a `Refusal`. `spoolPath` must be unused. */
export async function openArchive(path: string, limits: ArchiveLimits, spoolPath: string): Promise<Archive> {
  tally(limits)(0, statSync(path).size);
  const head = (await buffer(createReadStream(path, { end: 261 }))).toString("latin1");
  const gzipped = head.startsWith("\x1f\x8b");
  try {
    if (gzipped || head.startsWith("ustar", 257))
      return await (await import("./tar.js")).openTar(path, gzipped, spoolPath, limits);
    if (head.startsWith("PK")) return await (await import("./zip.js")).openZip(path, tally(limits));
  } catch (error) {
    throw asRefusal(error);
  }
  throw new Refusal("is not a zip, tar or tar.gz archive; pack it again as a zip");
}

/** By its spelling alone. `path` is the link's own, below the root that it must stay in. */
export function leadsOutside(path: string, target: string): boolean {
  return posix.isAbsolute(target) || posix.join(posix.dirname(path), target).split("/")[0] === "..";
}

// Links are made last, when every folder exists, so that nothing is ever written through one.
async function writeEntries(entries: Entry[], root: string): Promise<void> {
  const links = entries.filter((entry) => entry.kind === "link");
  const outside = (path: string): Refusal =>
    new Refusal(`has a link that leads outside it (${path}); pack the files themselves`);
  for (const { path, target } of links) {
    if (!target || target.includes("\0") || leadsOutside(path, target)) throw outside(path);
  }

  for (const entry of entries) {
    const path = join(root, entry.path);
    mkdirSync(entry.kind === "folder" ? path : dirname(path), { recursive: true });
    if (entry.kind === "file")
      await writeFile(path, entry.chunks(), { mode: entry.executable ? 0o755 : 0o644 });
  }
  for (const { path, target } of links) symlinkSync(target ?? "", join(root, path));

  // Links that each look harmless can lead outside together.
  const ends = links.map(({ path }) => ({ path, end: endOf(join(root, path)) }));
  const bad = ends.filter(({ end }) => end === null || !(end + sep).startsWith(root + sep));
  for (const { path } of bad) rmSync(join(root, path), { force: true });
  const escaping = bad.find(({ end }) => end !== null);
  if (escaping) throw outside(escaping.path);
}

function endOf(link: string): string | null {
  try {
    return realpathSync.native(link);
  } catch {
    return null;
  }
}
