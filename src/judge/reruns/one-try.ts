// A test gets one try. There are several ways to run a program, and a failure in one way may be put to the next.
// But the next way's result counts only if the way made the difference, and not chance. The program is then run in
// that way from there on.
import type { Run } from "../../sandbox/run.js";
import { readAll } from "../../store/data.js";
import type { SharedStart } from "../shared-start/shared-start.js";
import { runFresh, type Timed, type Typed } from "./timing.js";
import { rankOf, type Trial } from "./trial.js";

/** Each rerun halves the chance that a coin toss is taken for the effect of a way, and so gains that one test. */
const CONFIRMING_ROUNDS = 4;
/** A slower failure is not worth a rerun that cannot change it. */
const LONGEST_RECHECKED_MS = 500;

/** A result, and the way to get another: with this shared start, or else in a process of its own. */
export interface Try {
  result: Timed;
  start?: SharedStart;
  typed?: Typed;
}

/** A shared start may itself be why a program failed, so the failure is put to a process of its own. */
export async function confirmInOwnProcess(trial: Trial, shared: Try): Promise<Try> {
  const own = { result: await runFresh(trial, undefined) };
  if (rankOf(own.result) <= rankOf(shared.result)) return own;
  if (!(await isAlwaysBetter(trial, shared, own))) return shared;
  trial.program.history.needsOwnProcess = true;
  return own;
}

/**
 * A beginner's program is written for a keyboard: it may prompt, wait for a closing Enter, or make a new reader for
 * each line. So a failure is put to a run with typed input.
 */
export async function retryTyped(trial: Trial, first: Try): Promise<Try> {
  const { history } = trial.program;
  const { result, typed: usedTyping } = first;
  const { verdict } = result.decision;
  // Closing Enters are more input to a program that reads to the end, so a failure that read some is put to "end".
  const typed = verdict === "WA" || usedTyping === "enters" ? "end" : "enters";
  const isTheSame = usedTyping === "enters" ? !readEnters(result.run) : usedTyping === typed;
  if (verdict === "AC" || isTheSame) return first;
  if (result.run.end.kind === "wall" || (trial.quick && history.unchangedByTyping.has(verdict))) return first;

  const second: Try = { result: await runFresh(trial, typed), typed };
  const printsTheSame = readAll(result.run.stdout).equals(readAll(second.result.run.stdout));
  // The same output, read without its prompts, is no second try.
  const isReread = printsTheSame && verdict === "WA" && second.result.compared !== undefined;
  if (isReread || (await isAlwaysBetter(trial, { result, typed: usedTyping }, second))) {
    if (history.typed === usedTyping) history.typed = typed;
    return second;
  }
  // One crash says nothing about the next, which may be at the closing pause.
  if (printsTheSame && verdict !== "RTE") history.unchangedByTyping.add(verdict);
  return first;
}

/** Runs a program's first few failures again, so that the teacher hears of chance. The failure stands. */
export async function lookForChance(trial: Trial, { result, typed }: Try): Promise<void> {
  const { history } = trial.program;
  const { verdict } = result.decision;
  if ((verdict !== "WA" && verdict !== "RTE") || result.run.wallMs > LONGEST_RECHECKED_MS) return;
  if (history.isUnsteady || history.rechecks++ >= CONFIRMING_ROUNDS) return;
  if (rankOf(await runFresh(trial, typed)) > rankOf(result)) history.isUnsteady = true;
}

/** Whether `second` fares better than `first` each time that both are run. If not, the program is unsteady. */
async function isAlwaysBetter(trial: Trial, first: Try, second: Try): Promise<boolean> {
  if (rankOf(second.result) <= rankOf(first.result)) return false;
  const { history } = trial.program;
  // A run that reaches a limit is too slow to repeat.
  const hasEnded = first.result.run.end.kind === "exit" || first.result.run.end.kind === "signal";
  const repeated = hasEnded && !first.start?.runsOnce ? [second, first] : [second];
  for (let round = 0; round < CONFIRMING_ROUNDS && !history.isUnsteady; round++) {
    for (const { result, start, typed } of repeated) {
      const rerun = await (start ? start.grade(trial) : runFresh(trial, typed));
      if (rerun && rankOf(rerun) !== rankOf(result)) history.isUnsteady = true;
    }
  }
  return !history.isUnsteady;
}

/** Where waits cannot be seen, it may have. */
function readEnters({ waits }: Run): boolean {
  return waits?.some(({ isClosing }) => isClosing) ?? true;
}
