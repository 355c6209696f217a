// What the zip and tar readers share: an entry, its checked path, and the limits.
import { UsageError } from "../errors.js";
import { counted } from "../text.js";

/** `path` is relative, has forward slashes, and never climbs out. */
export type Entry =
  | FileEntry
  /** With `list`, what it holds is not among the entries, as it is seldom needed. */
  | { kind: "folder"; path: string; list?: () => Iterable<Entry> }
  /** `target` is as the link spells it. It is null outside an archive, where we do not look. */
  | { kind: "link"; path: string; target: string | null };

export interface FileEntry {
  kind: "file";
  path: string;
  size: number;
  executable: boolean;
  /** Yields at most `size` bytes, or throws. */
  chunks(): AsyncIterable<Buffer>;
}

export interface Archive {
  entries: Entry[];
  close(): void;
}

export interface ArchiveLimits {
  /** Holds for the archive as a file, and for all that it unpacks to. */
  bytes: number;
  entries: number;
}

/** An archive that we will not read. The message goes on from the archive's name: "is encrypted; …". */
export class Refusal extends UsageError {}

const MOST_PATH_BYTES = 1024;
const MOST_NAME_BYTES = 255;

/** An entry's name as a path of ours. Empty for the archive's root. */
export function entryPath(name: string): string {
  const parts = name.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  if (/^([/\\]|[a-z]:[/\\])/i.test(name) || parts.includes("..") || name.includes("\0")) {
    throw new Refusal(`has a path that leads outside it (${name.slice(0, 200)}); pack the files again`);
  }
  if (Buffer.byteLength(name) > MOST_PATH_BYTES || parts.some((part) => part.length > MOST_NAME_BYTES)) {
    throw new Refusal(`has a path that is too long (${name.slice(0, 60)}…); shorten it`);
  }
  return parts.join("/");
}

export type Tally = (entries: number, bytes: number) => void;

/** Adds up what it is given, and throws a `Refusal` once that is past a limit. */
export function tally({ entries, bytes }: ArchiveLimits): Tally {
  const miB = bytes / 2 ** 20;
  const size = miB >= 1024 ? `${miB / 1024} GiB` : `${miB} MiB`;
  const most = counted(entries, "entry", "entries");
  return (moreEntries, moreBytes) => {
    entries -= moreEntries;
    bytes -= moreBytes;
    if (entries < 0 || bytes < 0)
      throw new Refusal(`holds more than ${entries < 0 ? most : size}; leave out what is not needed`);
  };
}

/** A decoder's complaint is about the archive. A failed system call, such as on a full disk, is not. */
export function asRefusal(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof Refusal || "syscall" in error) return error;
  return new Refusal(
    `is damaged or cut short (${error.message.split(/\.? *(?:\n|\. )/)[0]}); get a new copy`,
  );
}
