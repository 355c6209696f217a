// Lists and reads the entries of a tar or tar.gz archive.
import { closeSync, createReadStream, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { type ArchiveLimits, type Entry, entryPath, Refusal, tally } from "./archive-entry.js";

const CHUNK_BYTES = 1 << 16;

/** A tar has no directory, so it is read through once, and its files wait in one nameless spool file. */
export async function openTar(path: string, gzipped: boolean, spoolPath: string, limits: ArchiveLimits) {
  const spool = openSync(spoolPath, "wx+");
  rmSync(spoolPath);
  const entries = new Map<string, Entry>();
  const [countStated, countRead] = [tally(limits), tally(limits)];
  let spooled = 0;
  const parser = new Parser({ strict: true, zstd: false });
  parser.on("error", (error) => {
    throw error;
  });
  // Whatever follows the end would pile up in the parser.
  let ended = false;
  parser.on("eof", () => {
    ended = true;
  });
  parser.on("entry", (stored: ReadEntry) => {
    const entry = entryOf(stored, entries, spool, spooled);
    if (entry?.path) entries.set(entry.path, entry);
    countStated(1, stored.size);
    spooled += stored.size;
    stored.on("data", (chunk) => writeFileSync(spool, chunk));
  });

  try {
    const file = createReadStream(path);
    let readBytes = 0;
    for await (const chunk of gzipped ? pipeline(file, createGunzip(), () => {}) : file) {
      // The parser would inflate that by itself, past our count.
      if (readBytes === 0 && chunk.toString("hex", 0, 2) === "1f8b")
        throw new Refusal("is compressed twice; pack it once");
      // Padding and headers count too, or endless zeros would keep us here.
      readBytes += chunk.length;
      countRead(0, chunk.length);
      if (!ended) parser.write(chunk);
    }
    parser.end();
    return { entries: [...entries.values()], close: () => closeSync(spool) };
  } catch (error) {
    closeSync(spool);
    throw error;
  }
}

function entryOf(stored: ReadEntry, earlier: Map<string, Entry>, spool: number, start: number): Entry | null {
  const { path: name, type, linkpath = "", size, mode = 0 } = stored;
  const path = entryPath(name);
  async function* chunks(): AsyncIterable<Buffer> {
    for (let at = 0; at < size; at += CHUNK_BYTES) {
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, size - at));
      readSync(spool, chunk, 0, chunk.length, start + at);
      yield chunk;
    }
  }
  switch (type) {
    case "Directory":
      return { kind: "folder", path };
    case "SymbolicLink":
      return { kind: "link", path, target: linkpath };
    case "Link": {
      const original = earlier.get(entryPath(linkpath));
      if (!original)
        throw new Refusal(`has a link that leads outside it (${path}); pack the files themselves`);
      return { ...original, path };
    }
    case "File":
    case "OldFile":
    case "ContiguousFile":
      return { kind: "file", path, size, executable: (mode & 0o100) !== 0, chunks };
    default:
      return null;
  }
}
