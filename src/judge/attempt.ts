// Runs and judges one test. A rerun may confirm a result or decide a close time, but is never a second try.

import { type Given, startOf } from "../problem/test.js";
import type { Program } from "../program/program.js";
import { readPart } from "../store/data.js";
import type { Case } from "./checking.js";
import { cellErrorOf, errorsOf, sanitizerReportOf, threadCrashOf } from "./ending.js";
import { KEPT_OUTPUT_BYTES } from "./graders/grader.js";
import { graderFor } from "./graders/graders.js";
import type { Judge } from "./judge.js";
import type { Outcome, Shown } from "./judgement.js";
import { confirmInOwnProcess, lookForChance, retryTyped, type Try } from "./reruns/one-try.js";
import { runFresh, settleCloseTime, type Timed, type Typed } from "./reruns/timing.js";
import type { Trial } from "./reruns/trial.js";
import { Batches } from "./shared-start/batches.js";
import { OneCommandRun } from "./shared-start/command-run.js";
import { Forks } from "./shared-start/forks.js";
import type { SharedStart } from "./shared-start/shared-start.js";
import { UnitBatches } from "./shared-start/unit-batches.js";
import { warm } from "./shared-start/warm.js";
import type { Rules, Test } from "./types.js";

interface AttemptOptions extends Pick<Trial, "quick" | "guideOnly"> {
  /** A sanitizer's report or a thread's crash fails the run, even if its output is right. */
  failOnFault?: boolean;
  starts?: SharedStart[];
}

/** Every pass of a program that logs is cached with this much of each end. */
const LOG_END_CHARS = 600;

/** The ways in which one program's tests can share a start. The `expected` ones are likely to come, in this order. */
export function sharedStarts(expected: readonly Test[] = []): SharedStart[] {
  return [new OneCommandRun(), new UnitBatches(), new Batches(expected), new Forks(expected), warm];
}

/** Runs a program on one input and judges it. With `batched`, its time leaves out the program's start. */
export async function attempt(
  judge: Judge,
  rules: Rules,
  program: Program,
  test: Case,
  { quick, guideOnly, failOnFault = false, starts = sharedStarts() }: AttemptOptions = {},
): Promise<Outcome & { batched?: true }> {
  const grader = graderFor(rules.checking, test);
  const trial: Trial = { judge, rules, program, test, grader, quick, guideOnly, runs: 0 };
  const mayType = rules.keyboard && grader.readsKeyboard;

  let counted = await firstTry(trial, starts, mayType ? program.history.typed : undefined);
  const { start } = counted;
  const passedAtOnce = counted.result.decision.verdict === "AC";
  if (start?.isFinal)
    counted.result = await settleCloseTime({ ...trial, grader: start.rerun ?? grader }, counted.result);
  else {
    if (start && !passedAtOnce && !guideOnly) counted = await confirmInOwnProcess(trial, counted);
    if (mayType) counted = await retryTyped(trial, counted);
    if (trial.runs === 1 && !quick) await lookForChance(trial, counted);
  }

  const { result } = counted;
  const outcome = {
    ...outcomeOf(result, program, test.expected.kind === "clean-end", failOnFault),
    ...(program.history.isUnsteady && result.decision.verdict !== "AC" && { unsteady: true as const }),
    ...(guideOnly && result.run.warm && { warm: true }),
    ...(start?.omitsStart && passedAtOnce && { batched: true as const }),
  };
  const shown = outcome.verdict === "AC" ? {} : { ...shownOf(test.given), ...result.shown };
  return Object.keys(shown).length > 0 ? { ...outcome, shown } : outcome;
}

/** With a shared start where that is possible. */
async function firstTry(trial: Trial, starts: SharedStart[], typed: Typed): Promise<Try> {
  for (const start of typed || trial.program.history.needsOwnProcess ? [] : starts) {
    const result = await start.grade(trial);
    if (result) return { result, start };
  }
  return { result: await runFresh(trial, typed), typed };
}

export function shownOf(given: Given): Shown {
  const { stdin, args, files } = startOf(given);
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? content.slice(0, KEPT_OUTPUT_BYTES) : "(not text)",
  ]);
  return {
    ...(stdin !== undefined && { input: stdin.slice(0, KEPT_OUTPUT_BYTES) }),
    ...((args.length > 0 || texts.length > 0) && { args, files: Object.fromEntries(texts) }),
  };
}

function outcomeOf(
  { run, decision, compared, borderline = false }: Timed,
  program: Program,
  noAnswer: boolean,
  failOnFault: boolean,
): Outcome {
  const { wallMs, cpuMs, memoryKiB } = run;
  // Some faults leave the exit code at 0, and show only on standard error.
  const mayHideFault = run.stderr.length > 0 && (decision.verdict === "AC" || decision.verdict === "WA");
  const inCell = decision.verdict === "WA" ? cellErrorOf(run) : undefined;
  const fault = mayHideFault ? (sanitizerReportOf(run, program) ?? threadCrashOf(run) ?? inCell) : undefined;
  const decided = fault && decision.verdict === "AC" && (failOnFault || noAnswer) ? fault : decision;
  const hasPassed = decided.verdict === "AC";
  return {
    ...{ wallMs, cpuMs, memoryKiB, borderline, difference: null },
    ...decided,
    output: hasPassed && !noAnswer ? "" : readPart(compared ?? run.stdout, 0, KEPT_OUTPUT_BYTES).toString(),
    stderr: hasPassed && !fault ? "" : errorsOf(run, program),
    ...(fault ? { fault } : hasPassed && run.stderr.length > 0 && { log: endsOf(errorsOf(run, program)) }),
  };
}

function endsOf(text: string): string {
  return text.length > 2 * LOG_END_CHARS
    ? `${text.slice(0, LOG_END_CHARS)}\n…\n${text.slice(-LOG_END_CHARS)}`
    : text;
}
