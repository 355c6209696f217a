// Finds out which of its files a trusted program reads, from their access times.
import { mkdtempSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { JudgeError } from "../errors.js";
import type { Run, RunRequest } from "./run.js";
import { giveFiles } from "./run-files.js";
import type { Sandbox } from "./sandbox.js";

/** `read` are those of the request's files that the run read, changed or removed. */
export async function runWatchingReads(
  sandbox: Sandbox,
  request: RunRequest,
): Promise<{ run: Run; read: string[] }> {
  const workDir = folderThatRecordsReads();
  try {
    const names = Object.keys(request.files ?? {});
    giveFiles(request, workDir);
    for (const name of names) utimesSync(join(workDir, name), 0, 0);
    const run = await sandbox.run({ ...request, files: {}, workDir });
    return { run, read: names.filter((name) => wasUsed(join(workDir, name))) };
  } finally {
    rmSync(workDir, { recursive: true, force: true });
  }
}

function wasUsed(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.atimeMs !== 0 || stats.mtimeMs !== 0;
}

/** A disk may be mounted with noatime. */
function folderThatRecordsReads(): string {
  for (const parent of [tmpdir(), "/dev/shm"]) {
    if (!statSync(parent, { throwIfNoEntry: false })) continue;
    const folder = mkdtempSync(join(parent, "verdict-reads-"));
    const probe = join(folder, "probe");
    writeFileSync(probe, "probe");
    utimesSync(probe, 0, 0);
    readFileSync(probe);
    const records = wasUsed(probe);
    rmSync(records ? probe : folder, { recursive: true });
    if (records) return folder;
  }
  throw new JudgeError(
    `${tmpdir()} does not record which files are read; set TMPDIR to a folder that is not mounted with noatime`,
  );
}
