/** The call, or a file that the user gave, is wrong. The message names the file and the remedy. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** Our own failure, such as a missing compiler or a crashed checker. It becomes a JE and is never cached. */
export class JudgeError extends Error {
  override readonly name: string = "JudgeError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
