// The arguments, flags and --watch loop that `test` and `stress` share.
import { statSync } from "node:fs";
import { UsageError } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { safeLines, safeText } from "../report/safe-text.js";
import type { Watching } from "../workflows/own-solution.js";
import type { Printed } from "./define.js";
import { withProgress } from "./progress.js";

export const solutionFlags = {
  watch: { type: "boolean", describe: "Run again whenever the solution or one of its headers is saved" },
  debug: { type: "boolean", describe: "Build with sanitizers and checked containers" },
} as const;

interface Given {
  problem?: string;
  solution?: string;
  include?: string[];
  watch?: boolean;
  json?: boolean;
}

/** The optional argument comes first, which yargs cannot express. */
export function solutionArguments<Flags extends Given>(
  flags: Flags,
  example: string,
): Flags & { solution: string } {
  // --include takes every word after it, but a file is no library folder.
  const last = flags.include?.at(-1) ?? "";
  const isSolution =
    !flags.solution &&
    statSync(last || ".", { throwIfNoEntry: false })?.isFile() &&
    flags.include?.length !== 1;
  const include = isSolution ? flags.include?.slice(0, -1) : flags.include;
  const words = [isSolution ? last : flags.solution, flags.problem];
  const [solution, problem] = words.filter((word) => word !== undefined);
  if (solution === undefined) throw new UsageError(`Name the solution to test, as in: verdict ${example}`);
  if (flags.watch && flags.json)
    throw new UsageError("--watch prints many results and --json only one; drop one of the two");
  return { ...flags, problem, solution, include };
}

/** With --watch, it prints a round's text now and after every save, and never returns. */
export async function onceOrWatching(
  { solution, watch, onProgress }: Given & { solution: string; onProgress: OnProgress },
  round: (onProgress: OnProgress, watching?: Watching) => Promise<Printed>,
): Promise<Printed> {
  if (!watch) return round(onProgress);
  const { onEverySave } = await import("../workflows/watch.js");
  const rounds = onEverySave(solution, (watching) =>
    withProgress(async (onProgress) => (await round(onProgress, watching)).text()),
  );
  for (;;) {
    const { value } = await rounds.next();
    console.log(value instanceof UsageError ? safeLines(value.message) : value);
    console.log(`\nWatching ${safeText(solution)}: save it to run again, or press Ctrl-C to stop.\n`);
  }
}
