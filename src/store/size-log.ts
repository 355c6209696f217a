// Keeps count of the cache's size, so that a run need not look at every entry to know that it fits.
// The log's lines are the time of the last count, the total then, and what each run has added since.

import { appendFileSync, lstatSync, readFileSync, type Stats, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../errors.js";
import { recordedBytes } from "./checksum.js";

const BLOCK_BYTES = 4096;
/** Earlier releases share the cache and log nothing. */
const TRUSTED_MS = 60 * 60 * 1000;

/** Infinite when the entries must be counted again. */
export function knownBytes(entries: string): number {
  const log = ifPossible(() => readFileSync(logOf(entries), "utf8")) ?? "";
  const [countedAt = 0, ...sizes] = log.split("\n").map(Number);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return Math.abs(Date.now() - countedAt) < TRUSTED_MS && total >= 0 ? total : Number.POSITIVE_INFINITY;
}

// A full disk must not fail a finished run. The next count corrects the log.
export function recordTotal(entries: string, bytes: number): void {
  ifPossible(() => writeFileSync(logOf(entries), `${Date.now()}\n${bytes}\n`));
}

export function recordGrowth(entries: string, bytes: number): void {
  if (bytes > 0) ifPossible(() => appendFileSync(logOf(entries), `${bytes}\n`));
}

export function bytesOfEntry(path: string, stats: Stats = lstatSync(path)): number {
  return Math.max(BLOCK_BYTES, stats.isDirectory() ? recordedBytes(path) : stats.size);
}

function logOf(entries: string): string {
  return join(entries, "../sizes");
}
