// The arguments, flags and --watch loop that `test` and `stress` share.
import { statSync } from "node:fs";
import { UsageError } from "../errors.js";
import { ARCHIVE } from "../problem/locate.js";
import type { OnProgress } from "../progress.js";
import { safeLines, safeText } from "../report/safe-text.js";
import type { Watching } from "../workflows/own-solution.js";
import type { Printed } from "./define.js";
import { withProgress } from "./progress.js";

export const solutionFlags = {
  watch: { type: "boolean", describe: "Run again whenever the solution, a header or a sample is saved" },
  debug: { type: "boolean", describe: "Build with sanitizers and checked containers" },
} as const;

interface Given {
  problem?: string;
  solution?: string | string[];
  include?: string[];
  watch?: boolean;
  json?: boolean;
}

/** The optional argument comes first, which yargs cannot express. A source file is never a problem. */
export function solutionArguments<Flags extends Given>(flags: Flags, example: string) {
  // --include takes every word after it, but a file is no library folder.
  const include = flags.include && [...flags.include];
  const taken: string[] = [];
  while (include && include.length > 1 && isFile(include.at(-1) ?? "")) taken.unshift(include.pop() ?? "");
  const words = [flags.problem ?? [], flags.solution ?? [], taken].flat();
  const [first = ""] = words;
  const isProblem = words.length > 1 && (ARCHIVE.test(first) || !isFile(first));
  const problem = isProblem ? words.shift() : undefined;
  const [one, ...others] = words;
  if (one === undefined) throw new UsageError(`Name the solution to test, as in: verdict ${example}`);
  if (flags.watch && flags.json)
    throw new UsageError("--watch prints many results and --json only one; drop one of the two");
  return { ...flags, problem, solution: [one, ...others] as [string, ...string[]], include };
}

function isFile(path: string): boolean {
  return statSync(path || ".", { throwIfNoEntry: false })?.isFile() ?? false;
}

/** With --watch, it prints a round's text now and after every save, and never returns. */
export async function onceOrWatching(
  { solution, watch, onProgress }: Given & { solution: string[]; onProgress: OnProgress },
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
    console.log(
      `\nWatching ${safeText(solution.join(", "))}: save ${solution.length > 1 ? "one" : "it"} to run again, or press Ctrl-C to stop.\n`,
    );
  }
}
