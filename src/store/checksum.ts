// Detects damage to a cached folder by its checksum.

import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../errors.js";
import { hashData, keyOf } from "./data.js";

const SEPARATOR = Buffer.from("/");
/** Holds "checksum bytes". */
const RECORD = "checksum";

/** Records a cached folder's checksum and size, to detect damage. It first removes links and devices. */
export function recordChecksum(entry: string): void {
  keepPlainFiles(Buffer.from(join(entry, "files")));
  writeFileSync(join(entry, RECORD), checksumOf(join(entry, "files")).join(" "));
}

export function isIntact(entry: string): boolean {
  return ifPossible(() => recordOf(entry) === checksumOf(join(entry, "files")).join(" ")) ?? false;
}

/** The size that was recorded with the checksum; 0 if that is damaged. */
export function recordedBytes(entry: string): number {
  return Number(recordOf(entry)?.split(" ")[1]) || 0;
}

function recordOf(entry: string): string | undefined {
  return ifPossible(() => readFileSync(join(entry, RECORD), "utf8"));
}

// Names are bytes here, since a build may leave one that is not UTF-8.
function keepPlainFiles(folder: Buffer): void {
  chmodSync(folder, 0o755);
  for (const name of readdirSync(folder, { encoding: "buffer" })) {
    const path = Buffer.concat([folder, SEPARATOR, name]);
    const stats = lstatSync(path);
    if (stats.isDirectory()) keepPlainFiles(path);
    else if (stats.isFile()) chmodSync(path, stats.mode & 0o100 ? 0o755 : 0o644);
    const nameable = Buffer.from(name.toString()).equals(name);
    if (!nameable || !(stats.isDirectory() || stats.isFile())) rmSync(path, { recursive: true });
  }
}

function checksumOf(folder: string): [checksum: string, bytes: number] {
  let bytes = 0;
  const names = readdirSync(folder).sort();
  const parts = names.map((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const [inner, size] = stats.isDirectory() ? checksumOf(path) : [null, stats.size];
    bytes += size;
    return inner ? [name, inner] : [name, stats.mode, stats.isFile() && hashData({ path, size })];
  });
  return [keyOf(parts), bytes];
}
