// Runs a test command in a new working folder, and reads the results that it leaves.

import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import picomatch from "picomatch";
import { ifPossible } from "../../../errors.js";
import { type FolderEntry, walk } from "../../../files/walk.js";
import type { TestCommand } from "../../../problem/test.js";
import { resultsMatcher } from "../../../problem/written/commands.js";
import { writeFiles } from "../../../program/build/write-files.js";
import { pathsClash } from "../../../program/identify/data-files.js";
import type { Program } from "../../../program/program.js";
import { type SourceFile, textOf } from "../../../program/source.js";
import { overlaid, type Starter } from "../../../program/starter/starter.js";
import { sourcesOf } from "../../../program/unit/unit-file.js";
import type { Run } from "../../../sandbox/run.js";
import { readAll, sizeOf } from "../../../store/data.js";
import { decodeText } from "../../../text.js";
import { type RunOptions, requestFor } from "../../execute.js";
import type { Judge } from "../../judge.js";
import { despiteLoad } from "../../reruns/timing.js";
import type { Rules } from "../../types.js";
import { readResults } from "./results/read.js";
import { MOST_NESTING, Unreadable } from "./results/reported.js";

export interface CommandRun {
  /** Its output names no working folder, as that is another in each run. */
  run: Run;
  results: ReturnType<typeof readResults>;
  /** Completes "its results …". */
  unreadable?: string;
}

const MOST_RESULTS_MIB = 8;
const MINUTE_S = 60;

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

/** The starter, then the student's files, then the entry's own. */
function layOut(
  folder: string,
  starter: Starter | undefined,
  own: readonly SourceFile[],
  command: TestCommand,
): void {
  const { files: given = [], emptyFolders = [], dependencies = [] } = starter ?? {};
  const isResults = resultsMatcher(command);
  // A glob such as *.xml also matches files that the build needs.
  const isStale = (file: SourceFile): boolean =>
    isResults(file.path) && ifPossible(() => readResults([textOf(file)]).tests.length) !== 0;
  const files = overlaid(given, own, sourcesOf(command.files)).filter((file) => !isStale(file));
  const isFree = (path: string): boolean => !files.some((file) => pathsClash(path, file.path));
  const makeFolder = (path: string): void => {
    mkdirSync(join(folder, path), { recursive: true });
    chmodSync(join(folder, path), 0o777);
  };
  makeFolder(".");
  writeFiles(folder, files);
  // Whatever was built in the starter must look older than its sources.
  const past = Date.now() / 1000 - MINUTE_S;
  for (const file of files) if (given.includes(file)) utimesSync(join(folder, file.path), past, past);
  for (const path of emptyFolders.filter(isFree)) makeFolder(path);
  const link = (path: string, onDisk: string): void => {
    makeFolder(dirname(path));
    const own = ifPossible(() => readlinkSync(onDisk));
    // A workspace's package is a link to the starter's own source, where the student's now lies.
    const leadsTo = own && !isAbsolute(own) && join(dirname(path), own);
    if (leadsTo && !/^\.\.|node_modules/.test(leadsTo)) symlinkSync(own, join(folder, path));
    // Tools keep their caches in node_modules, so it is a folder of links.
    else if (own || !/(^|\/)node_modules(\/@[^/]+)?$/.test(path)) symlinkSync(onDisk, join(folder, path));
    else
      for (const name of readdirSync(onDisk))
        if (!/^\.(cache|vite.*|tmp)$/.test(name)) link(`${path}/${name}`, join(onDisk, name));
  };
  for (const { path, onDisk } of dependencies) if (isFree(path)) link(path, onDisk);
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
