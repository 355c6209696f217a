// Runs a submission on one test under a tool for undefined behaviour.
import { attempt } from "../../judge/attempt.js";
import { buildSubmission } from "../../judge/build.js";
import type { Case } from "../../judge/checking.js";
import { KEPT_OUTPUT_BYTES } from "../../judge/graders/grader.js";
import type { Judge } from "../../judge/judge.js";
import type { Outcome, Rules } from "../../judge/types.js";
import { startOf } from "../../problem/test.js";
import type { FaultTool } from "../../program/faults.js";
import type { Source } from "../../program/source.js";
import { sizeOf } from "../../store/data.js";
import type { Verdict } from "../../verdict.js";

/** With no tool, the program runs as it was graded. Null if it cannot be built so. */
export type RunUnder = (
  tool: FaultTool | undefined,
  source?: Source,
) => Promise<{ outcome: Outcome; folder: string } | null>;

/** Valgrind is some thirty times slower, so a longer run would not end under it. */
export const MAX_VALGRIND_MS = 100;

export const ENDLESS: Verdict[] = ["TLE", "OLE", "MLE"];

/** A tool's build gets five times its limit. */
const BASE_MS = { valgrind: 1000, sanitizers: 200, pattern: 20, zero: 20, none: 100 };

/** `usualMs` is how long the test takes without a tool. */
export function toolRunner(judge: Judge, rules: Rules, own: Source, test: Case, usualMs: number): RunUnder {
  return async (tool, source = own) => {
    const build = await buildSubmission(judge, rules, source, test.given, { tool });
    if (build.kind !== "built") return null;
    // A large number in an unset variable can make a loop long.
    const timeMs = BASE_MS[tool ?? "none"] + 4 * Math.ceil(usualMs);
    const isShort =
      sizeOf(test.answer) < KEPT_OUTPUT_BYTES / 4 && Object.keys(startOf(test.given).files).length === 0;
    const outputBytes = isShort ? Math.min(2 ** 20, rules.limits.outputBytes) : rules.limits.outputBytes;
    // A tool's report looks like a crash, which would be run again with its input typed.
    const once = { ...rules, limits: { ...rules.limits, timeMs, outputBytes }, keyboard: false };
    const outcome = await attempt(judge, once, build.program, test, { quick: true });
    return { outcome, folder: build.program.folder };
  };
}

/** What two runs must share to count as the same. Where an endless one was stopped is chance. */
export function resultOf(run: { outcome: Pick<Outcome, "verdict" | "output"> } | null): string | null {
  if (!run) return null;
  const { verdict, output } = run.outcome;
  return ENDLESS.includes(verdict) ? "endless" : verdict + output;
}

/** Whether the result changes with nothing but the bytes in unset memory, and not by chance. */
export async function dependsOnUnset(runUnder: RunUnder, filled?: Source): Promise<boolean> {
  const [other, zero] = [resultOf(await runUnder("pattern", filled)), resultOf(await runUnder("zero"))];
  if (other === null || zero === null || other === zero) return false;
  return other === resultOf(await runUnder("pattern", filled)) && zero === resultOf(await runUnder("zero"));
}
