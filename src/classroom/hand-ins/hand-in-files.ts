// Reads one student's files into memory, with their archives unpacked.
import { createHash } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { ARCHIVE_ENDING, leadsOutside, openArchive } from "../../files/archive.js";
import { type Entry, type FileEntry, Refusal, type Tally, tally } from "../../files/archive-entry.js";
import { withoutJunk } from "../../files/junk.js";
import { NOT_READ } from "../../program/identify/tidy.js";
import { NOTEBOOK } from "../../program/languages/python/notebook.js";
import type { Languages } from "../../program/languages.js";
import { isSourceOf, type LeftOut, type SourceFile } from "../../program/source.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import { type CommitTime, commitTimeOf } from "./clone.js";

export interface FileOptions {
  store: Store;
  languages: Languages;
  /** Give a `contentsHash` of all files, those that are not read too. */
  hashAll?: boolean;
  /** With it, a hand-in that is a git clone gets a `commit`. */
  sandbox?: Sandbox;
}

/** For one student's files, with all archives among them unpacked. */
export const HAND_IN_LIMITS = { bytes: 512 << 20, entries: 20_000 };
const MOST_NESTING = 3;
const MOST_FILE_BYTES = 1 << 20;
const MOST_LIBRARY_BYTES = 16 << 20;
const MOST_READ_BYTES = 64 << 20;

const IMAGE = /\.(png|jpe?g|gif)$/i;
const OTHER_ARCHIVE = /\.(rar|7z|bz2|xz|zst|gz)$/i;
const NEVER_USED = /\.(pdf|docx?|pptx?|xlsx?|od[tps]|pages|heic|mp4|mov|exe|dll|pdb|ilk|obj|o|gch|class)$/i;

interface Reading extends FileOptions {
  files: Map<string, Buffer>;
  /** What was not read, and why. */
  leftOut: LeftOut[];
  count: Tally;
  readBytes: number;
  hashes: string[];
  folders: Set<string>;
  commit?: CommitTime | null;
  /** The file that a refusal would be about. */
  current: string;
}

/** One student's files, with each archive as a folder of its name. Nothing is unpacked onto the disk. */
export async function readHandInFiles(entries: Entry[], options: FileOptions) {
  const counts = { count: tally(HAND_IN_LIMITS), readBytes: 0 };
  const reading: Reading = {
    ...options,
    ...counts,
    files: new Map(),
    leftOut: [],
    hashes: [],
    folders: new Set(),
    current: "",
  };
  try {
    await readEntries(entries, [], reading, true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      files: [],
      leftOut: [],
      refusal: `${reading.current} ${error.message}.`,
      commit: reading.commit,
    };
  }
  const files = [...reading.files].map(([path, bytes]): SourceFile => ({ path, bytes }));
  const contentsHash = options.hashAll ? keyOf(reading.hashes.sort()) : undefined;
  return {
    files,
    leftOut: reading.leftOut,
    folders: [...reading.folders],
    refusal: null,
    contentsHash,
    commit: reading.commit,
  };
}

/** `archives` are those that the entries are inside, outermost first. `isWhole`: they are all of the hand-in. */
async function readEntries(
  entries: Entry[],
  archives: string[],
  reading: Reading,
  isWhole: boolean,
): Promise<void> {
  const { count, leftOut } = reading;
  const container = archives.at(-1) ?? "The hand-in";
  reading.current = container;
  // A student's archive counts whole, since listing its junk is work too.
  const wanted = withoutJunk(entries);
  const counted = archives.length > 0 ? entries : wanted;
  const bytes = counted.reduce((sum, entry) => sum + (entry.kind === "file" ? entry.size : 0), 0);
  count(counted.length, bytes);
  if (isWhole && reading.sandbox)
    reading.commit ??= await commitTimeOf(entries, reading.sandbox, reading.store);
  const isAlone = isWhole && wanted.filter(({ kind }) => kind !== "folder").length === 1;

  // An archive may know a folder only by the .gitkeep in it.
  const folders = entries.map(({ kind, path }) => ({ path: kind === "folder" ? path : posix.dirname(path) }));
  for (const { path } of withoutJunk(folders)) reading.folders.add([...archives, path].join("/"));

  for (const entry of wanted) {
    const path = [...archives, entry.path].join("/");
    reading.current = entry.kind === "file" ? path : container;
    if (entry.kind === "link") {
      if (entry.target !== null && leadsOutside(entry.path, entry.target)) {
        throw new Refusal(`has a link that leads outside it (${entry.path}); hand in the file itself`);
      }
      leftOut.push({ path, reason: "is a link, and links are not followed; hand in the file itself" });
    }
    if (entry.kind !== "file") continue;
    if (ARCHIVE_ENDING.test(path)) await readArchive(entry, archives, reading, isAlone);
    else {
      await readFile(entry, path, reading);
      if (reading.hashAll) reading.hashes.push(await hashOf(entry, reading.files.get(path)));
    }
  }
}

async function hashOf(entry: FileEntry, read: Buffer | undefined): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of read && read !== NOT_READ ? [read] : entry.chunks()) hash.update(chunk);
  } catch (error) {
    // A damaged document must not cost the program its grade.
    if (!(error instanceof Refusal)) throw error;
  }
  return hash.digest("hex");
}

async function readArchive(
  entry: FileEntry,
  archives: string[],
  reading: Reading,
  isWhole: boolean,
): Promise<void> {
  if (archives.length === MOST_NESTING)
    throw new Refusal(`is inside ${MOST_NESTING} other archives; pack the files once`);
  const copy = reading.store.scratchPath();
  try {
    await writeFile(copy, entry.chunks());
    const archive = await openArchive(copy, HAND_IN_LIMITS, reading.store.scratchPath());
    await readEntries(archive.entries, [...archives, entry.path], reading, isWhole).finally(archive.close);
  } finally {
    await rm(copy, { force: true });
  }
}

async function readFile(entry: FileEntry, path: string, reading: Reading): Promise<void> {
  const { files, leftOut, languages } = reading;
  const isCode = Object.values(languages).some((language) => isSourceOf(language, path.toLowerCase()));
  const isLibrary = Object.values(languages).some(({ syntax: { libraries = [] } }) =>
    isSourceOf({ extensions: libraries }, path),
  );
  // A notebook also holds the pictures that it drew.
  const mostBytes = isLibrary || NOTEBOOK.test(path) ? MOST_LIBRARY_BYTES : MOST_FILE_BYTES;
  // Screenshots and libraries must not cost a hand-in its grade by their size.
  const isSpare = (isLibrary || IMAGE.test(path)) && reading.readBytes + entry.size > MOST_READ_BYTES / 2;
  const isUnused = (IMAGE.test(path) && entry.size > mostBytes) || (!isCode && NEVER_USED.test(path));
  if (isSpare || isUnused) files.set(path, NOT_READ);
  else if (OTHER_ARCHIVE.test(path))
    leftOut.push({ path, reason: "was not opened; hand in a zip, tar or tar.gz instead" });
  else if (entry.size > mostBytes) {
    // Without one of its sources, the rest of a program would get a verdict that it has not earned.
    if (isCode) throw new Refusal("is over 1 MiB, the limit for a source file; make it shorter");
    leftOut.push({ path, reason: `was not read, as it is over ${mostBytes >> 20} MiB` });
  } else {
    reading.readBytes += entry.size;
    if (reading.readBytes > MOST_READ_BYTES) {
      throw new Refusal("takes the hand-in past 64 MiB of small files; hand in only the program");
    }
    files.set(path, await buffer(entry.chunks()));
  }
}
