// The types of a built program, its limits and the settings of its language.
import type { RunRequest } from "../sandbox/run.js";
import type { FileData } from "../store/data.js";
import type { Source, SourceFile } from "./source.js";

/** What a problem allows one run, before the language's own allowances. */
export interface ProblemLimits {
  timeMs: number;
  memoryMiB: number;
  outputBytes: number;
}

export interface Program {
  language: string;
  /** Where it was built. Traces name its files by this path. Empty for a test command, which builds for itself. */
  folder: string;
  /** The source that it was built from. */
  files: readonly SourceFile[];
  /** What its working folder holds, by relative path. */
  dataFiles: Readonly<Record<string, FileData>>;
  namedFiles?: Source["namedFiles"];
  typing?: Typing;
  history: History;
  /** Whether its language can run several tests in one process. */
  hasBatches?(limits: ProblemLimits): boolean;
  /** Like `request`, for a run of several tests: see batch.ts. Null if each needs a process of its own. */
  batchRequest?(limits: ProblemLimits): Promise<RunRequest | null>;
  /** A run under these limits, with the language's time factor and memory allowance, and a wall limit. */
  request(limits: ProblemLimits, args?: readonly string[]): RunRequest;
  /** Whether its language can save its start: see judge/shared-start/. */
  canRunWarm?(limits: ProblemLimits): boolean;
  forksAfterLoading?(limits: ProblemLimits): boolean;
}

/** What it takes to see a language's prompts, when its input is typed. */
export interface Typing {
  /** Its programs read word by word, so they may ask once for each word of a line. */
  byWord?: true;
  /** These variables, and this command before the program's, make it print as at a terminal. */
  env?: Readonly<Record<string, string>>;
  command?: readonly string[];
}

/** The settings `make` and `memory-errors`. */
export interface Project {
  /** The target that a hand-in's Makefile builds. */
  make?: string;
  checksMemory?: boolean;
}

export type Build =
  | { kind: "built"; program: Program }
  /** `summary` is the first error, on one line; `output` is all that the compiler said. */
  | { kind: "compile-error"; summary: string; output: string };

/** How `verdict.yaml` adds or changes one language. Its keys are the file's own. */
export interface LanguageSetting {
  command?: string;
  flags?: string[];
  extensions?: string[];
  compile?: string[];
  run?: string[];
  "time-factor"?: number;
}

export type LanguageSettings = Readonly<Record<string, LanguageSetting>>;

/** What a program's runs so far have shown, which decides how its next is made. judge/reruns/ has the rules. */
export class History {
  /** Its input is typed, and then either ends or is followed by a few Enters. */
  typed?: "end" | "enters";
  /** Only a process of its own gives its true results. */
  needsOwnProcess = false;
  /** It has answered differently on one input, so reruns prove nothing about it. */
  isUnsteady = false;
  /** How many of its failures were run again only to find that out. */
  rechecks = 0;
  /** Failures that typing did not change. A search meets the same one hundreds of times. */
  readonly unchangedByTyping = new Set<string>();
  /** How many of its tries since its last warm result have not given one. */
  warmMisses = 0;
}
