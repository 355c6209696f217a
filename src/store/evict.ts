// Removes old cache entries and abandoned scratch folders.

import { lstatSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { codeOf, ifPossible, UsageError } from "../errors.js";
import { bytesOfEntry, knownBytes, recordTotal } from "./size-log.js";

const DEFAULT_LIMIT_MIB = 4096;
/** A full cache gets some room, so that the next run need not evict again. */
const KEPT_SHARE = 0.9;
// File times come from a coarser clock than Date.now().
const CLOCK_SLACK_MS = 1000;

export function cacheLimitBytes(): number {
  const stated = process.env.VERDICT_CACHE_MIB || String(DEFAULT_LIMIT_MIB);
  if (!/^\d+$/.test(stated)) {
    throw new UsageError(`VERDICT_CACHE_MIB is "${stated}"; write a whole number of MiB, as 4096`);
  }
  return Number(stated) * 2 ** 20;
}

/** A scratch folder's name says who owns it and since when. */
export function scratchPrefix(): string {
  return `${process.pid}-${Date.now()}-`;
}

/** Drops the least recently used entries until the rest fit, except those that another running process may be using. */
export function evict(
  entries: string,
  scratchRoot: string,
  ownScratch: string,
  limitBytes: number,
  kept: ReadonlySet<string>,
): void {
  const others = removeStaleScratch(scratchRoot, basename(ownScratch));
  // A run that was killed has not told what it added.
  if (!others.wereKilled && knownBytes(entries) <= limitBytes) return;
  const inUseSince = others.oldestStart - CLOCK_SLACK_MS;
  const found = readdirSync(entries).flatMap((name) => {
    const path = join(entries, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { path, bytes: bytesOfEntry(path, stats), usedAt: stats.mtimeMs } : [];
  });
  let total = found.reduce((sum, entry) => sum + entry.bytes, 0);
  const goal = total > limitBytes ? KEPT_SHARE * limitBytes : total;
  for (const entry of found.sort((a, b) => a.usedAt - b.usedAt)) {
    if (total <= goal || entry.usedAt >= inUseSince) break;
    if (kept.has(entry.path)) continue;
    rmSync(entry.path, { recursive: true, force: true });
    total -= entry.bytes;
  }
  recordTotal(entries, total);
}

/** Removes what killed runs left behind, and finds when the oldest other live run began. */
function removeStaleScratch(scratchRoot: string, own: string) {
  const others = { oldestStart: Number.POSITIVE_INFINITY, wereKilled: false };
  for (const name of readdirSync(scratchRoot)) {
    if (name === own) continue;
    const [pid = 0, startedAt = 0] = name.split("-").map(Number);
    if (isAlive(pid)) others.oldestStart = Math.min(others.oldestStart, startedAt);
    else {
      others.wereKilled = true;
      // Another run may be removing it too, or it may hold an unreadable folder; neither should fail this run.
      ifPossible(() => rmSync(join(scratchRoot, name), { recursive: true, force: true }));
    }
  }
  return others;
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
