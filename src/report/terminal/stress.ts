// The result of `stress`, as text for the terminal.
import { relative } from "node:path";
import chalk from "chalk";
import type { Counterexample, StressResult } from "../../explain/explanation.js";
import { counted } from "../../text.js";
import { VERDICT_NAMES } from "../../verdict.js";
import { shellCommand } from "../shell-command.js";
import { renderCounterexample, renderDialogue, renderStderr } from "./evidence.js";
import { colourVerdict, safeText, wrapTo } from "./text.js";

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

interface ShownStress extends StressSession {
  /** The words of the command that ran, less its search flags. */
  command: string[];
}

const MAX_LINES = 20;

export function renderStress(shown: ShownStress, columns: number): string {
  const { result, searchMs, command } = shown;
  const { counterexample, diagnosis, saved, runs, seed } = result;
  const wrap = (text: string): string => wrapTo(text, columns);
  const rate = Math.round((1000 * runs) / searchMs).toLocaleString("en-US");
  const effort = `${counted(runs, "input")} in ${(searchMs / 1000).toFixed(1)} s, ${rate} a second (seed ${seed})`;
  const extent = [...extentOf(shown, wrap)];
  if (!counterexample)
    return [wrap(`${colourVerdict("AC", "No failure")} on ${effort}`), ...extent].join("\n");

  const { verdict, reason, file } = counterexample;
  return [
    wrap(`${colourVerdict(verdict, `${VERDICT_NAMES[verdict]} (${verdict})`)}: ${safeText(reason)}`),
    ...(diagnosis ? [wrap(chalk.bold(safeText(diagnosis.message)))] : []),
    "",
    result.dialogue === undefined
      ? renderCounterexample(counterexample, columns, MAX_LINES, shown.hasAnswer)
      : renderDialogue(counterexample.input, result.dialogue, columns),
    ...renderStderr(shown.stderr ?? "", columns),
    "",
    ...Array.from(caveatsOf(counterexample), (caveat) => wrap(chalk.yellow(caveat))),
    wrap(`Tried ${effort}.`),
    wrap(shrinking(counterexample, shown.foundBytes ?? 0)),
    ...extent,
    `Input:  ${safeText(nearPath(file))}`,
    ...(saved === null ? [] : [`Added to the problem's tests: ${safeText(nearPath(saved))}`]),
    `Replay: ${shellCommand([...command, "--from", nearPath(file)])}`,
  ].join("\n");
}

function* extentOf(
  { result: { cappedAtBytes, slowest }, aloneRuns }: StressSession,
  wrap: (text: string) => string,
) {
  if (cappedAtBytes !== null) {
    const alone =
      aloneRuns &&
      ` The solution ran alone on ${counted(aloneRuns, "larger input")}, to find crashes and timeouts.`;
    yield wrap(
      `The reference ran out of time or memory on an input of ${counted(cappedAtBytes, "byte")}, so the size was capped below that.${alone || ""}`,
    );
  }
  if (slowest)
    yield `Slowest: ${(slowest.cpuMs / 1000).toFixed(3)} s of CPU time on ${safeText(nearPath(slowest.file))}`;
}

function* caveatsOf({ validated, flaky }: Counterexample): Generator<string> {
  if (flaky) {
    yield "The solution answers differently on this same input from run to run: look for an uninitialised variable, an index out of range or a random choice.";
  }
  if (!validated) {
    yield "Not validated: with no input spec or validator, this input may break a promise of the problem. Check it, or pass --input or --validator.";
  }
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
