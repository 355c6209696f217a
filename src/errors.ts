import { getSystemErrorMap } from "node:util";

/** The call, or a file that the user gave, is wrong. The message names the file and the remedy. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** A UsageError about one file or folder. `fault` is for a caller that names the path itself. */
export class PathError extends UsageError {
  constructor(
    readonly path: string,
    readonly fault: string,
  ) {
    super(`${path}: ${fault}`);
  }
}

/** Our own failure, such as a missing compiler or a crashed checker. It becomes a JE and is never cached. */
export class JudgeError extends Error {
  override readonly name: string = "JudgeError";
}

/** An empty path, as from a shell variable that was never set, would mean the current folder. */
export function refuseEmptyPath(name: string, path: string | undefined): void {
  if (path?.trim() === "") throw new UsageError(`${name} is empty; give a path`);
}

/** The message of any error. A system call's is put in plain words, with its path unless the caller has `named` it. */
export function messageOf(error: unknown, named?: string): string {
  if (!isSystemError(error)) return error instanceof Error ? error.message : String(error);
  const cause =
    CAUSES[error.code ?? ""] ?? getSystemErrorMap().get(-Math.abs(error.errno ?? 0))?.[1] ?? "it failed";
  const path = error.dest ?? error.path;
  return path === undefined || path === named ? cause : `${path}: ${cause}`;
}

/** A system call's error that nothing handled, as one of our two kinds and with a remedy. Others stay as they are. */
export function explained(error: unknown): unknown {
  if (!isSystemError(error)) return error;
  const aboutPath = /^E(ACCES|NOENT|NOTDIR|ISDIR|EXIST|ROFS|LOOP|NAMETOOLONG)$/.test(error.code ?? "");
  return aboutPath
    ? new UsageError(`${messageOf(error)}; check the path and its permissions`, { cause: error })
    : new JudgeError(`${messageOf(error)}; fix that and try again`, { cause: error });
}

/** The same, for an error in writing the results to `out`. */
export function unwritable(error: unknown, out: string, kind: "folder" | "place"): unknown {
  const remedy = `choose another ${kind} with --out`;
  return codeOf(error)
    ? new UsageError(`${out}: cannot be written to (${messageOf(error, out)}); ${remedy}`)
    : error;
}

/** Where the system's own words would mislead. */
const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder, where a file is needed",
  ENOTDIR: "part of the path is a file, where a folder is needed",
  EEXIST: "a file of that name is in the way",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
};

function isSystemError(error: unknown): error is NodeJS.ErrnoException & { dest?: string } {
  return error instanceof Error && "syscall" in error && "errno" in error;
}

/** The `code` of a system error, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** For `catch`, where a later step meets our failure again and reports it. */
export function ignoreJudgeError(error: unknown): undefined {
  if (!(error instanceof JudgeError)) throw error;
}

/** For work that only saves time or looks for something: undefined if it throws. */
export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
