// Runs a test command in a new working folder, and reads the results that it leaves.

import { readFileSync } from "node:fs";
import picomatch from "picomatch";
import { ifPossible } from "../../../errors.js";
import { type FolderEntry, walk } from "../../../files/walk.js";
import type { TestCommand } from "../../../problem/test.js";
import { resultsMatcher } from "../../../problem/written/commands.js";
import { pathsClash } from "../../../program/identify/data-files.js";
import type { Program } from "../../../program/program.js";
import type { Run } from "../../../sandbox/run.js";
import { readAll, sizeOf } from "../../../store/data.js";
import { decodeText } from "../../../text.js";
import { type RunOptions, requestFor } from "../../execute.js";
import type { Judge } from "../../judge.js";
import { despiteLoad } from "../../reruns/timing.js";
import type { Rules } from "../../types.js";
import { layOut } from "./lay-out.js";
import { readResults } from "./results/read.js";
import { MOST_NESTING, Unreadable } from "./results/reported.js";

export interface CommandRun {
  /** The working folder's path is removed from its output. */
  run: Run;
  results: ReturnType<typeof readResults>;
  /** Completes "its results …". */
  unreadable?: string;
}

const MOST_RESULTS_MIB = 8;

export function runCommand(
  judge: Judge,
  { starter, limits }: Pick<Rules, "starter" | "limits">,
  program: Program,
  command: TestCommand,
): Promise<CommandRun> {
  const once = (how: RunOptions) =>
    judge.store.withScratch(async (workDir): Promise<CommandRun> => {
      layOut(workDir, starter, program.files, command);
      const run = await judge.sandbox.run({ ...requestFor(program, {}, how), workDir });
      const plain = (bytes: Buffer): string =>
        decodeText(bytes).replaceAll(`${workDir}/`, "").replaceAll(workDir, ".");
      const tidy = {
        ...run,
        stdout: Buffer.from(plain(readAll(run.stdout))),
        stderr: Buffer.from(plain(run.stderr)),
      };
      try {
        return {
          run: tidy,
          results: readResults(resultsOf(command, run, workDir).map(plain), command.format),
        };
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        return { run: tidy, results: { tests: [] }, unreadable: error.message };
      }
    });
  return despiteLoad(program, { limits }, once);
}

/** No link is followed, since the command can make one to any file of ours. */
function resultsOf(command: TestCommand, { stdout }: Run, folder: string): Buffer[] {
  if (command.results === undefined) return [];
  const base = `${picomatch.scan(command.results).base}/`;
  const skip = ({ path }: FolderEntry): boolean => base !== "/" && !pathsClash(path, base.slice(0, -1));
  const isResults = resultsMatcher(command);
  const files = command.results === "-" ? [] : [...walk(folder, { skip, depth: MOST_NESTING })];
  const found = files.filter(({ kind, path }) => kind === "file" && isResults(path));
  const bytes = command.results === "-" ? sizeOf(stdout) : found.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MOST_RESULTS_MIB * 2 ** 20)
    throw new Unreadable(`are over ${MOST_RESULTS_MIB} MiB; print less`);
  return command.results === "-"
    ? [readAll(stdout)]
    : found.flatMap(({ onDisk }) => ifPossible(() => readFileSync(onDisk)) ?? []);
}
