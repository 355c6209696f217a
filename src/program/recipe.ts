// How a source is compiled and started, and what a compiler gets to work with.
import { dirname } from "node:path";
import type { ProblemLimits, Typing } from "./program.js";
import type { Source, SourceFile } from "./source.js";

/** Commands that belong together: `launch` starts what `compile` leaves. */
export interface Recipe {
  flags: readonly string[];
  /** Prints the sum of the two integers that it reads, under however strict flags. */
  selfTest?: SourceFile;
  /** It obeys `Built.sanitize`. */
  canSanitize?: boolean;
  typing?: Typing;
  /** Null on success; else what the compiler said. */
  compile(context: BuildContext): Promise<string | null>;
  /** Built once for all its runs. Its folder is passed to `launch`. */
  sharedByRuns?(toolchain: Toolchain): SharedBuild;
  /** The arguments with which the runtime starts a harness in this folder, in place of the entry. */
  start?(folder: string): string[];
  /** How to start what was compiled, or why it cannot be started. */
  launch(built: Built, sharedByRuns: string | null): Launch | string;
}

/** What a harness adds to a language's recipe. It cannot replace `launch`, so a `run` setting holds for it too. */
export type Harness = Partial<Pick<Recipe, "compile" | "start">> & { files?: SourceFile[] };

/** All the files of a build, and its recipe. */
export interface Plan {
  source: Source;
  recipe: Recipe;
}

export interface Toolchain {
  /** The real program, not a version manager's wrapper. */
  path: string;
  version: string;
  /** What it needs to read, beside the system's folders. */
  readable: string[];
  /** Where an interpreter's installed packages are. */
  modulePath?: string[];
  /** Variables for its compiler and its runs. */
  env?: Record<string, string>;
  /** A folder for packages that is not there yet. Once it is, the toolchain is probed again. */
  awaited?: string;
  /** The modules that come with an interpreter, or are installed for it. */
  modules?: string[];
}

/** A program's files, in a folder that holds no link. */
export interface Built {
  folder: string;
  entry: string | null;
  toolchain: Toolchain;
  flags: readonly string[];
  /** Stop at the first bad access, and name its line. */
  sanitize: boolean;
  /** What the recipe's `start` gave. */
  start?: readonly string[];
}

/** A build under way. */
export interface BuildContext extends Built {
  files: readonly SourceFile[];
  /** The files are the recipe's `selfTest`, and no submission. */
  isSelfTest: boolean;
  /** The paths of the language's own sources, safe as arguments. */
  sources: readonly string[];
  /** Runs a command in the folder, in the sandbox. Null on success; else what it said. */
  run(argv: readonly string[], readable?: readonly string[]): Promise<string | null>;
  /**
   * The same as a warm run, for a compiler that runs none of the source, and has one command for many builds.
   * It sees a copy of the files, and only `output` is kept. On false, `run` must decide.
   */
  runWarm(argv: readonly string[], stdin: string, output: string): Promise<boolean>;
  /** The folder of something that many builds share, made once. Null if it cannot be, or would save no time. */
  shared(shared: SharedBuild): Promise<string | null>;
}

/** Something built once for many programs, such as a precompiled header. */
export interface SharedBuild {
  files: Readonly<Record<string, string>>;
  argv: readonly string[];
  /** For one that only saves time: it is made once this many builds, past or expected, can use it. */
  worthFrom?: { builds: number; helps(source: Source): boolean };
}

export type Launch = (limits: ProblemLimits) => {
  argv: readonly string[];
  env?: Readonly<Record<string, string>>;
  readable?: readonly string[];
  /** How one process runs several tests: see batch.ts. A program that could tell the difference gets no harness. */
  batch?: { harness(): SharedBuild | null; argv(harnessFolder: string): readonly string[] };
  /** What the runtime needs on top of the problem's limit. */
  extraMemoryMiB?: number;
  extraCpuMs?: number;
  /** Multiplies the time limit. */
  slowdown?: number;
  /** How its start can be saved. "fork": it makes the `WARM_MARK` call before any of the submission's code. */
  warm?: "fork";
  /** Its harness for calls follows judge/shared-start/forks.ts. */
  forksAfterLoading?: true;
};

/** What a compiler calls its output. */
export const PROGRAM = "verdict-program";
export const PRELOADED = "start.so";

/** A relative path that no command takes for a flag or a response file. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

export function searchPathOf({ path }: Toolchain): string {
  return `${dirname(path)}:/usr/local/bin:/usr/bin:/bin`;
}
