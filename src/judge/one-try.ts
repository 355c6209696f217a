// A test gets one try. There are several ways to run a program, and a failure in one way may be put to the next.
// But the next way's result counts only if the way made the difference, and not chance. The program is then run in
// that way from there on.
import type { Program } from "../program/program.js";
import type { Run } from "../sandbox/run.js";
import { readAll } from "../store/data.js";
import type { RunOptions } from "./execute.js";
import type { Graded } from "./graders/grader.js";

/** Each rerun halves the chance that a coin toss is taken for the effect of a way, and so gains that one test. */
const CONFIRMING_ROUNDS = 4;
/** A slower failure is not worth a rerun that cannot change it. */
const LONGEST_RECHECKED_MS = 500;

/** How a program is run, as far as that is settled. */
export interface Way {
  typed?: RunOptions["typed"];
  /** Only a process of its own gives its true results. */
  fresh?: true;
  /** It has answered differently on one input, so reruns prove nothing about it. */
  unsteady?: true;
  /** How many of its failures were run again only to find that out. */
  rechecks: number;
  /** Failures that typing did not change. A search meets the same one hundreds of times. */
  unchanged: Set<string>;
}

const ways = new WeakMap<Program, Way>();

export function wayOf(program: Program): Way {
  const way = ways.get(program) ?? { rechecks: 0, unchanged: new Set() };
  ways.set(program, way);
  return way;
}

/** A result, and how to get another in the same way. */
export interface Try<Result extends Graded> {
  result: Result;
  again?: () => Promise<Graded | null>;
}

/** Whether `second` fares better than `first` each time that both are run. If not, the program is unsteady. */
export async function isAlwaysBetter(way: Way, first: Try<Graded>, second: Try<Graded>): Promise<boolean> {
  if (rankOf(second.result) <= rankOf(first.result)) return false;
  // A run that reaches a limit is too slow to repeat.
  const hasEnded = first.result.run.end.kind === "exit" || first.result.run.end.kind === "signal";
  for (let round = 0; round < CONFIRMING_ROUNDS && !way.unsteady; round++) {
    for (const { result, again } of hasEnded ? [second, first] : [second]) {
      const rerun = await again?.();
      if (rerun && rankOf(rerun) !== rankOf(result)) way.unsteady = true;
    }
  }
  return !way.unsteady;
}

/**
 * A beginner's program is written for a keyboard: it may prompt, wait for a closing Enter, or make a new reader for
 * each line. Puts a failure to a run with typed input, and returns the result that counts.
 */
export async function orTyped<Result extends Graded>(
  way: Way,
  usedTyping: Way["typed"],
  first: Try<Result>,
  run: (typed: Way["typed"]) => Promise<Result>,
  quick: boolean,
): Promise<Result> {
  const { result } = first;
  const failure = failureOf(result);
  // Closing Enters are more input to a program that reads to the end, so a failure that read some is put to "end".
  const typed = failure === "WA" || usedTyping === "enters" ? "end" : "enters";
  const isTheSame = usedTyping === "enters" ? !readEnters(result.run) : usedTyping === typed;
  if (failure === null || isTheSame) return result;
  if (result.run.end.kind === "wall" || (quick && way.unchanged.has(failure))) return result;

  const second = { result: await run(typed), again: () => run(typed) };
  const printsTheSame = readAll(result.run.stdout).equals(readAll(second.result.run.stdout));
  // The same output, read without its prompts, is no second try.
  const isReread = printsTheSame && failure === "WA" && second.result.compared !== undefined;
  if (isReread || (await isAlwaysBetter(way, first, second))) {
    if (way.typed === usedTyping) way.typed = typed;
    return second.result;
  }
  // One crash says nothing about the next, which may be at the closing pause.
  if (printsTheSame && failure !== "RTE") way.unchanged.add(failure);
  return result;
}

/** Where waits cannot be seen, it may have. */
function readEnters({ waits }: Run): boolean {
  return waits?.some(({ isClosing }) => isClosing) ?? true;
}

/** Runs a program's first few failures again, so that the teacher hears of chance. The failure stands. */
export async function recheck(way: Way, { result, again }: Try<Graded>): Promise<void> {
  const failure = failureOf(result);
  if ((failure !== "WA" && failure !== "RTE") || result.run.wallMs > LONGEST_RECHECKED_MS) return;
  if (way.unsteady || way.rechecks++ >= CONFIRMING_ROUNDS) return;
  const rerun = await again?.();
  if (rerun && rankOf(rerun) > rankOf(result)) way.unsteady = true;
}

/** A pass, then a clean end, then the rest. */
export function rankOf(graded: Graded): number {
  const failure = failureOf(graded);
  return failure === null ? 2 : failure === "WA" ? 1 : 0;
}

export function failureOf({ decision }: Graded): string | null {
  return decision.verdict === "AC" ? null : decision.verdict;
}
