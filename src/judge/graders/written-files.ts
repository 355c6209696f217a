// Finds the files that the reference writes, so that a submission can be asked for the same.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { walk } from "../../files/walk.js";
import type { Program } from "../../program/program.js";
import type { Run } from "../../sandbox/run.js";
import { type Content, contentOf } from "../../store/content.js";
import { readAll } from "../../store/data.js";
import { type Invocation, type RunOptions, requestFor } from "../execute.js";
import type { Judge } from "../judge.js";

/** As `execute`, but the run's `files` are all that it made or changed. */
export async function executeReference(
  judge: Judge,
  reference: Program,
  given: Invocation,
  how: RunOptions,
): Promise<Run> {
  if (how.made) return how.made;
  // The reference is trusted, so it may work in a folder of ours, where we can see all that it writes.
  const workDir = judge.store.scratchPath();
  mkdirSync(workDir);
  try {
    const request = requestFor(reference, { ...given, collect: undefined }, { ...how, spoolTo: undefined });
    const run = await judge.sandbox.run({ ...request, workDir });
    const { files = {} } = request;
    const written = [...walk(workDir)].flatMap(({ path: name, kind, onDisk }) => {
      const bytes = kind === "file" ? readFileSync(onDisk) : null;
      const before = Object.hasOwn(files, name) ? files[name] : undefined;
      return bytes && !(before && readAll(before).equals(bytes)) ? [[name, bytes] as const] : [];
    });
    return { ...run, files: Object.fromEntries(written) };
  } finally {
    rmSync(workDir, { recursive: true, force: true });
  }
}

export function writesOf({ files = {} }: Run): Record<string, Content> {
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, contentOf(bytes)]));
}
