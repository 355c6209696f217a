// The types of a sandboxed run: its request, limits and result.
import type { Data } from "../store/data.js";

/** A program marks where warm runs start by `kill(WARM_MARK, 0)`, which fails: no process has this id. */
export const WARM_MARK = 2147483646;

/** How many lines or words are typed one by one. The rest follow at once, so no wait for them is seen. */
export const TYPED_PIECES = 1000;

export interface Limits {
  cpuMs: number;
  wallMs: number;
  memoryMiB: number;
  outputBytes: number;
}

export interface RunRequest {
  /** The first word is an absolute path. */
  argv: readonly string[];
  /** Added to a small fixed environment. Ours is never passed on. */
  env?: Readonly<Record<string, string>>;
  /** Files and folders that the program may read and execute, at their own paths, beside the system's. */
  readable: readonly string[];
  stdin?: Data;
  /** Type `stdin` line by line or word by word, each when the program waits. `enters` follow it, a few of them. */
  keyboard?: { byWord: boolean; enters: boolean };
  /** Copied into the working folder, by their relative paths. The program may change its copies. */
  files?: Readonly<Record<string, Data>>;
  /** Relative paths of files to read back. If they exceed the output limit together, so does the run. */
  collect?: readonly string[];
  limits: Limits;
  /**
   * Each time that it prints `mark`, up to `most` times, it has at least this much time left, even past `limits`.
   * The mark's first character occurs in it only once.
   */
  renewal?: { mark: string; most: number } & Pick<Limits, "cpuMs" | "wallMs">;
  /** A folder of ours to work in, kept afterwards: for compilers and checkers. Otherwise an empty one. */
  workDir?: string;
  /**
   * It hosts tools of its own, as a course's test command does. It gets a HOME and a TMPDIR apart from the working
   * folder, and a loopback network where that can be kept private.
   */
  hosts?: true;
  /** Where a large output goes; the caller removes it. Without this, output is always in memory. */
  spoolTo?: string;
  /**
   * Save the program's start: fork it from a process of the same command, which is kept stopped at its
   * `WARM_MARK`. Where that cannot be done, the result lacks `warm` and says nothing about the program.
   */
  warm?: boolean;
  /** Wait until nothing else runs, and start nothing else meanwhile. */
  alone?: boolean;
  /** Hears which system calls the sandbox refused, once the run has ended. It slows the run. */
  onRefusals?: (refusals: Refusal[]) => void;
  /** For the submission of an interaction: hears all that either side says, in order. It slows the run. */
  onDialogue?: (from: "submission" | "interactor", bytes: Buffer) => void;
}

/** How a run ended: by itself, or at one of its limits. */
export type RunEnd =
  | { kind: "exit"; code: number }
  | { kind: "signal"; signal: string }
  | { kind: "cpu" | "wall" | "memory" | "output" };

export interface Run {
  end: RunEnd;
  wallMs: number;
  cpuMs: number | null;
  memoryKiB: number | null;
  /** It spent much of its wall time ready to run, but waiting for a core. */
  starved: boolean;
  /** It was a warm run, and started no thread or process. Its figures include the start that it saved. */
  warm?: true;
  stdout: Data;
  /** With `keyboard`: each time that it waited for input. */
  waits?: Wait[];
  /** The start and the end of standard error; the middle of a long one is dropped. */
  stderr: Buffer;
  /** Those files of `collect` that the program left as plain files. None is read through a link. */
  files?: Readonly<Record<string, Buffer>>;
}

export interface Wait {
  /** The size of its output by then. */
  printedBytes: number;
  /** It had read all of its input. */
  isClosing: boolean;
}

/** A system call that failed because of the sandbox. Runtimes meet many, and go on without harm. */
export interface Refusal {
  /** "tasks" and "files" are the limits on them. */
  kind: "path" | "socket" | "tasks" | "files" | "call";
  /** The path, or the call's name. */
  subject: string;
  errno: number;
  /** How many more calls the run made before it wrote to standard error, or ended. */
  callsAfter: number;
}

/** Two programs, each reading what the other prints. */
export interface Interaction {
  submission: Run;
  interactor: Run;
  stoppedFirst: "submission" | "interactor";
}

export interface Isolation {
  level: "full" | "limits" | "none";
  mechanism: "namespaces" | "landlock" | null;
  /** Guards that this mechanism lacks here, in plain words. */
  lacks: string[];
  /** Below "full": why, and how to fix it. */
  advice: string | null;
}
