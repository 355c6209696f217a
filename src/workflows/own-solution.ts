// What `test` and `stress` share: the solution is the user's own, and is built as it would be in their shell.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JobOptions, Judge } from "../judge/judge.js";
import type { Problem } from "../problem/problem.js";
import { withOwnLibrary } from "../program/own-library.js";
import type { NamedSource } from "../program/source.js";

export interface SolutionOptions extends JobOptions {
  /** A problem's folder or zip. */
  problem?: string;
  /** A source file or a folder. */
  solution: string;
  /** Build with sanitizers and checked containers. */
  debug?: boolean;
}

/** What `--watch` gives one round. */
export interface Watching {
  /** Stops the programs, and the round then fails. */
  signal?: AbortSignal;
  /** Asks for a new round when this file changes, or appears. With `list`, when any of those files does. */
  watch?: (path: string, list?: () => string[]) => void;
}

/** With no problem, the settings are those in the current folder, or else those beside the solution. */
export function openingOptions<Options extends SolutionOptions>(
  options: Options,
  { watch }: Watching,
): Options & { settingsFolder?: string } {
  const folders = options.problem === undefined ? [".", dirname(options.solution)] : [options.problem];
  for (const folder of folders) watch?.(join(folder, "verdict.yaml"));
  return { ...options, settingsFolder: folders.find((folder) => existsSync(join(folder, "verdict.yaml"))) };
}

export function stopOnSave({ sandbox }: Judge, { signal }: Watching): void {
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => void sandbox.close());
}

/** The source with its own headers or modules, and marked for `--debug`. */
export function asOwnSolution(
  { builder: { languages } }: Judge,
  problem: Problem,
  source: NamedSource,
  { debug, onProgress, watch }: Pick<SolutionOptions, "debug" | "onProgress"> & Watching,
): NamedSource {
  const whole = withOwnLibrary(source, languages, problem.libraryFolders, watch);
  const language = languages[source.language];
  if (!debug) return whole;
  if (language?.native?.debugFlags) return { ...whole, debug };
  onProgress?.({ kind: "note", message: `--debug adds no checks to ${language?.name}` });
  return whole;
}
