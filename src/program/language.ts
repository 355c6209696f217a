import type { ProblemLimits } from "./program.js";
import type { Source, SourceFile } from "./source.js";

/** One row of the language table. */
export interface Language {
  name: string;
  /** What else people and packages call it, in lower case. */
  aliases: readonly string[];
  extensions: readonly string[];
  /** Extensions of files that go with its sources, such as headers. */
  companions?: readonly string[];
  /** Finds a main function. Without it, any file can start the program. */
  main?: RegExp;
  /** Two main functions clash, whatever their files are called. */
  linksEveryFile?: boolean;
  /** The name that a file must have, where its content decides that. */
  requiredName?(text: string): string | null;
  /** Whether its compiler refuses this source unless it is valid UTF-8. */
  needsUtf8?(text: string): boolean;
  /** The first of these that works is used. */
  commands: readonly string[];
  /** Completes "install …". */
  install: string;
  flags: readonly string[];
  timeFactor: number;
  /** The build option that makes a difference to it. */
  variant?: "sanitize" | "quietPrompts";
  /** Prints the sum of the two integers that it reads, under however strict flags. */
  selfTest: { path: string; text: string } | null;
  /** What its runtime says when it is refused memory. */
  outOfMemory?: RegExp;
  /** Asks a command, outside the sandbox, what it really is. Null if it does not work. */
  probe(path: string): Promise<Toolchain | null>;
  /** Null on success; else what the compiler said. */
  compile(site: Site): Promise<string | null>;
  /** Something that its runs share. */
  runAid?(toolchain: Toolchain): Aid;
  /** How to start what was compiled, or why it cannot be started. */
  launch(built: Built, runAid: string | null): Launch | string;
}

export interface Toolchain {
  /** The real program, past any shim. */
  path: string;
  version: string;
  /** What it needs to read, beside the system's folders. */
  readable: string[];
  /** Where an interpreter's installed packages are. */
  modulePath?: string[];
}

/** A program's files, in a folder that holds no link. */
export interface Built {
  folder: string;
  entry: string | null;
  toolchain: Toolchain;
  flags: readonly string[];
  /** The language's `variant` was asked for. */
  variant: boolean;
}

/** A build under way. */
export interface Site extends Built {
  files: readonly SourceFile[];
  /** The paths of the language's own sources, safe as arguments. */
  sources: readonly string[];
  /** Runs a command in the folder, in the sandbox. Null on success; else what it said. */
  run(argv: readonly string[], options?: { readable?: readonly string[] }): Promise<string | null>;
  /** The folder of something that many builds share, made once. Null if it cannot be, or would not pay. */
  aid(aid: Aid): Promise<string | null>;
}

export interface Aid {
  files: Readonly<Record<string, string>>;
  argv: readonly string[];
  /** For one that only saves time: it is made once this many builds, past or expected, can use it. */
  paysFrom?: { builds: number; helps(source: Source): boolean };
}

export type Launch = (limits: ProblemLimits) => {
  argv: readonly string[];
  env?: Readonly<Record<string, string>>;
  readable?: readonly string[];
  /** What the runtime needs on top of the problem's limit. */
  extraMemoryMiB?: number;
  /** Multiplies the time limit. */
  slowdown?: number;
};

/** What a compiler calls its output. */
export const PROGRAM = "verdict-program";

/** A relative path that no command takes for a flag or a response file. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
