// `--watch`: repeats a job whenever one of its files is saved.

import { statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { cached } from "../cached.js";
import { UsageError } from "../errors.js";
import { walk } from "../files/walk.js";
import { readSourceFiles } from "../program/identify/read-files.js";
import type { Watching } from "./own-solution.js";

interface Watched {
  known: string | null;
  now(): string | null;
}

/** Polling sees a file that is replaced, or that does not exist yet, on every file system. */
const POLL_MS = 100;

/**
 * Runs a round now, and again after each save of a solution or of a file that the round asked to watch. A save
 * cuts short the round under way. A round that ends in a UsageError, such as a compile error, yields it.
 */
export async function* onEverySave<Result>(
  solutions: string[],
  round: (watching: Watching) => Promise<Result>,
): AsyncGenerator<Result | UsageError> {
  // A mistake in the call is not fixed by saving, so it ends the command.
  for (const solution of solutions) readSourceFiles(solution);
  for (;;) {
    const versions = new Map<string, Watched>();
    const watch: Watching["watch"] = (path, list) => {
      const now = () => (list ? listVersion(list) : versionOf(path));
      cached(versions, `${list ? "tests" : "file"} ${path}`, () => ({ known: now(), now }));
    };
    for (const solution of solutions) watch(solution);
    const saved = new AbortController();
    const nextSave = untilChanged(versions).then(() => saved.abort());
    try {
      const result = await round({ signal: saved.signal, watch });
      if (!saved.signal.aborted) yield result;
    } catch (error) {
      if (!saved.signal.aborted) {
        if (!(error instanceof UsageError)) throw error;
        yield error;
      }
    }
    await nextSave;
  }
}

async function untilChanged(versions: Map<string, Watched>): Promise<void> {
  // An editor saves in several steps, and the file may be gone for a moment: wait until it stays the same.
  for (let before = ""; ; ) {
    await pause(POLL_MS);
    const changes = [...versions.values()].map(({ known, now }) => [known, now()]);
    const now = changes.filter(([known, version]) => version !== null && version !== known).join();
    if (now !== "" && now === before) return;
    before = now;
  }
}

/** Null while they cannot be listed, as when one is half saved. */
function listVersion(list: () => string[]): string | null {
  try {
    return JSON.stringify(list().map((path) => [path, versionOf(path)]));
  } catch {
    return null;
  }
}

function versionOf(path: string): string | null {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${stats.mtimeMs} ${stats.size}`;
    const files = [...walk(path)].filter(
      (file) => file.kind === "file" && !file.path.includes("verdict-out/"),
    );
    return files.map((file) => `${file.path} ${statSync(file.onDisk).mtimeMs}`).join();
  } catch {
    return null;
  }
}
