// The result of `stress`, as text for the terminal.
import { relative } from "node:path";
import chalk from "chalk";
import type { Counterexample, StressResult } from "../../explain/explanation.js";
import { counted } from "../../text.js";
import { shellCommand } from "../shell-command.js";
import { renderCounterexample, renderDialogue, renderStderr } from "./evidence.js";
import { colourVerdict, safeText, verdictTitle, wrapTo } from "./text.js";

/** A result, with details that are printed but are not in the JSON. */
export interface StressSession {
  result: StressResult;
  searchMs: number;
  /** The size of the failing input before it was shrunk. */
  foundBytes: number | null;
  /** Inputs too large for the reference, on which the solution ran alone. */
  aloneRuns?: number;
  /** False if the counterexample has no expected output. */
  hasAnswer?: boolean;
  stderr?: string;
}

const MAX_LINES = 20;
const FLAKY =
  "The solution answers differently on this same input from run to run: look for an uninitialised variable, an index out of range or a random choice.";
const NOT_VALIDATED =
  "Not validated: with no input spec or validator, this input may break a promise of the problem. Check it, or pass --input or --validator.";

/** `command` is the words of the command that ran, less its search flags. */
export function renderStress(shown: StressSession & { command: string[] }, columns: number): string {
  const { result, searchMs, command } = shown;
  const { counterexample, diagnosis, saved, runs, seed, slowest } = result;
  const wrap = (text: string): string => wrapTo(text, columns);
  const rate = Math.round((1000 * runs) / searchMs).toLocaleString("en-US");
  const effort = `${counted(runs, "input")} in ${(searchMs / 1000).toFixed(1)} s, ${rate} a second (seed ${seed})`;
  const extent = cappedSize(shown).map(wrap);
  if (slowest)
    extent.push(
      `Slowest: ${(slowest.cpuMs / 1000).toFixed(3)} s of CPU time on ${safeText(nearPath(slowest.file))}`,
    );
  if (!counterexample)
    return [wrap(`${colourVerdict("AC", "No failure")} on ${effort}`), ...extent].join("\n");

  const { verdict, reason, file, flaky, validated } = counterexample;
  return [
    wrap(`${verdictTitle(verdict)}: ${safeText(reason)}`),
    ...(diagnosis ? [wrap(chalk.bold(safeText(diagnosis.message)))] : []),
    "",
    result.dialogue === undefined
      ? renderCounterexample(counterexample, columns, MAX_LINES, shown.hasAnswer)
      : renderDialogue(counterexample.input, result.dialogue, columns),
    ...renderStderr(shown.stderr ?? "", columns),
    "",
    ...(flaky ? [wrap(chalk.yellow(FLAKY))] : []),
    ...(validated ? [] : [wrap(chalk.yellow(NOT_VALIDATED))]),
    wrap(`Tried ${effort}.`),
    wrap(shrinking(counterexample, shown.foundBytes ?? 0)),
    ...extent,
    `Input:  ${safeText(nearPath(file))}`,
    ...(saved === null ? [] : [`Added to the problem's tests: ${safeText(nearPath(saved))}`]),
    `Replay: ${shellCommand([...command, "--from", nearPath(file)])}`,
  ].join("\n");
}

function cappedSize({ result: { cappedAtBytes }, aloneRuns }: StressSession): string[] {
  if (cappedAtBytes === null) return [];
  const capped = `The reference ran out of time or memory on an input of ${counted(cappedAtBytes, "byte")}, so the size was capped below that.`;
  const alone = ` The solution ran alone on ${counted(aloneRuns ?? 0, "larger input")}, to find crashes and timeouts.`;
  return [aloneRuns ? capped + alone : capped];
}

function shrinking({ input, shrinkRuns, minimal }: Counterexample, foundBytes: number): string {
  const bytes = Buffer.byteLength(input);
  const [runs, found] = [counted(shrinkRuns, "run"), counted(foundBytes, "byte")];
  if (!minimal) return `The input was ${found} when found, and may not be the smallest that fails.`;
  if (bytes === foundBytes) return `Nothing shorter was found in ${runs}.`;
  if (bytes > foundBytes) return `Simplified in ${runs}.`;
  return `Shrunk from ${found} to ${bytes.toLocaleString("en-US")} in ${runs}.`;
}

function nearPath(path: string): string {
  const near = relative("", path);
  return near.startsWith("..") || near.startsWith("-") ? path : near;
}
