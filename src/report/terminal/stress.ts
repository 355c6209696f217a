// The result of `stress`, as text for the terminal.
import { relative } from "node:path";
import chalk from "chalk";
import type { FailingCase } from "../../explain/diagnose/failing-case.js";
import type { Counterexample, Diagnosis, StressResult } from "../../explain/explanation.js";
import { counted } from "../../text.js";
import { shellCommand } from "../shell-command.js";
import { renderCase, renderCounterexample, renderDialogue, renderStderr } from "./evidence.js";
import { colourVerdict, renderTable, safeText, verdictTitle, wrapTo } from "./text.js";

/** A result, with details that are printed but are not in the JSON. */
export interface StressSession {
  result: StressResult;
  searchMs: number;
  /** Inputs too large for the reference, on which the solutions ran alone. */
  aloneRuns?: number;
  failures: ShownFailure[];
}

export interface ShownFailure {
  path: string;
  counterexample: Counterexample;
  diagnosis: Diagnosis | null;
  saved: string | null;
  dialogue?: string;
  /** The size of the failing input before it was shrunk. */
  foundBytes: number;
  /** False if the counterexample has no expected output. */
  hasAnswer: boolean;
  stderr: string;
  failingCase: FailingCase | null;
  /** With no reference: the solutions that outvoted it. */
  majority?: string[];
  /** Where no majority decides. Nobody is blamed then. */
  sides?: string[][];
}

const MAX_LINES = 20;
const FLAKY =
  "The solution answers differently on this same input from run to run: look for an uninitialised variable, an index out of range or a random choice.";
const NOT_VALIDATED =
  "Not validated: with no validator or checked input spec, this input may break a promise of the problem. Check it, or pass --input or --validator.";

/** `commandFor` gives the words of the command that ran, for these solutions and less its search flags. */
export function renderStress(
  shown: StressSession & { commandFor(solutions: string[]): string[] },
  columns: number,
): string {
  const { result, searchMs, failures, commandFor } = shown;
  const { runs, seed, slowest, solutions } = result;
  const wrap = (text: string): string => wrapTo(text, columns);
  const rate = Math.round((1000 * runs) / searchMs).toLocaleString("en-US");
  const effort = `${counted(runs, "input")} in ${(searchMs / 1000).toFixed(1)} s, ${rate} a second (seed ${seed})`;
  const extent = cappedSize(shown).map(wrap);
  if (slowest)
    extent.push(`Slowest: ${seconds(slowest.cpuMs)} of CPU time on ${safeText(nearPath(slowest.file))}`);
  const passed = solutions.every(({ verdict }) => verdict === "AC");
  const search = [
    wrap(passed ? `${colourVerdict("AC", "No failure")} on ${effort}` : `Tried ${effort}.`),
    ...extent,
  ];
  const isOne = solutions.length === 1;
  const sections = failures.map((failure) => {
    const { path, counterexample, saved, majority, sides } = failure;
    const replayed = majority || sides ? solutions.map(({ path }) => path) : [path];
    return [
      ...renderFailure(failure, isOne ? "" : `${chalk.bold(safeText(path))}: `, columns),
      ...(isOne ? search : []),
      wrap(shrinking(counterexample, failure.foundBytes)),
      `Input:  ${safeText(nearPath(counterexample.file))}`,
      ...(saved === null ? [] : [`Added to the problem's tests: ${safeText(nearPath(saved))}`]),
      `Replay: ${shellCommand([...commandFor(replayed), "--from", nearPath(counterexample.file)])}`,
    ].join("\n");
  });
  const again = shellCommand(commandFor(solutions.map(({ path }) => path)));
  const draft = result.draft
    ? [
        `${wrap(`Inputs follow ${safeText(result.draft)}, drafted from the samples. Correct its bounds and promises, and search again:`)}\n${again}`,
      ]
    : [];
  if (isOne) return [sections[0] ?? search.join("\n"), ...draft].join("\n\n");
  return [...sections, [ranking(result, columns), "", ...search].join("\n"), ...draft].join("\n\n");
}

function renderFailure(failure: ShownFailure, named: string, columns: number): string[] {
  const { counterexample, diagnosis, dialogue, majority, sides } = failure;
  const { verdict, reason, flaky, validated } = counterexample;
  const wrap = (text: string): string => wrapTo(text, columns);
  const list = (paths: string[]): string => safeText(paths.join(", "));
  const [got = "", expected = ""] = sides?.map(([first = ""]) => safeText(first)) ?? [];
  const titles = sides && { expected, got };
  return [
    sides
      ? wrap(
          `${chalk.bold.yellow("They differ, and no majority decides")}: ${sides.map(list).join(" against ")}`,
        )
      : wrap(`${named}${verdictTitle(verdict)}: ${safeText(reason)}`),
    ...renderCase(failure.failingCase),
    ...(diagnosis ? [wrap(chalk.bold(safeText(diagnosis.message)))] : []),
    ...(majority ? [wrap(`There is no reference, so the majority decides: ${list(majority)}.`)] : []),
    "",
    dialogue === undefined
      ? renderCounterexample(counterexample, columns, MAX_LINES, failure.hasAnswer || !!sides, titles)
      : renderDialogue(counterexample.input, dialogue, columns),
    ...renderStderr(sides ? "" : failure.stderr, columns),
    "",
    ...(flaky ? [wrap(chalk.yellow(FLAKY))] : []),
    ...(validated ? [] : [wrap(chalk.yellow(NOT_VALIDATED))]),
  ];
}

/** Those that pass come first: the fastest, and of those equally fast the smallest. */
function ranking({ solutions }: StressResult, columns: number): string {
  const cost = ({ verdict, cpuMs, memoryKiB }: (typeof solutions)[number]) =>
    verdict === "AC" && cpuMs !== null ? { ms: Math.round(cpuMs), memoryKiB } : null;
  const ranked = solutions.toSorted((a, b) => {
    const [x, y] = [cost(a), cost(b)];
    return x && y ? x.ms - y.ms || (x.memoryKiB ?? 0) - (y.memoryKiB ?? 0) : Number(!x) - Number(!y);
  });
  const rows = ranked.map((solution) => {
    const [{ path, verdict }, used] = [solution, cost(solution)];
    const memory = used?.memoryKiB ? `${Math.round(used.memoryKiB / 1024)} MiB` : "";
    return [safeText(path), verdict ? colourVerdict(verdict) : "?", used ? seconds(used.ms) : "", memory];
  });
  const measures = ["most time", "most memory"].map((title) => ({ title, align: "right" as const }));
  return renderTable([{ title: "solution", minWidth: 20 }, { title: "verdict" }, ...measures], rows, columns);
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(3)} s`;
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
