// Bytes that are in memory or in a file, and their hashes.
import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";

/** SHA-256, in hex. */
export type Hash = string;

export interface FileData {
  path: string;
  size: number;
}

/** A file in the store, named by its content. */
export interface Blob extends FileData {
  hash: Hash;
}

/** Bytes that are in memory when small and on disk when they may be large. */
export type Data = Buffer | FileData;

const CHUNK_BYTES = 1 << 20;

export function sizeOf(data: Data): number {
  return Buffer.isBuffer(data) ? data.length : data.size;
}

export function readAll(data: Data): Buffer {
  return Buffer.isBuffer(data) ? data : readFileSync(data.path);
}

/** Up to `length` bytes from `start`; fewer at the end. A file's go into `reused`, if that is given. */
export function readPart(data: Data, start: number, length: number, reused?: Buffer): Buffer {
  if (Buffer.isBuffer(data)) return data.subarray(start, start + length);
  const size = Math.max(0, Math.min(length, data.size - start));
  const buffer = reused ?? Buffer.allocUnsafe(size);
  const fd = openSync(data.path, "r");
  try {
    return buffer.subarray(0, readSync(fd, buffer, 0, size, start));
  } finally {
    closeSync(fd);
  }
}

export function hashData(data: Data): Hash {
  const hash = createHash("sha256");
  for (let at = 0; at < sizeOf(data); at += CHUNK_BYTES) hash.update(readPart(data, at, CHUNK_BYTES));
  return hash.digest("hex");
}

/** Names a piece of work by all that decides it. Parts are plain JSON; pass bytes by their hash. */
export function keyOf(...parts: unknown[]): Hash {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}
