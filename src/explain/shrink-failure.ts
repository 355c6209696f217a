// Shrinks a failing input by running the program and the reference on each candidate.
import { tidyInput } from "../input/parse/parse.js";
import { search } from "./search/search.js";
import {
  type FailingInput,
  failsAlike,
  hitLimit,
  type ProgramPair,
  tryAgainst,
  tryInput,
  type Unanswered,
  withTimeLimit,
} from "./search/try-input.js";
import { shrink } from "./shrink/shrink.js";
import { OutOfBudget } from "./shrink/shrink-state.js";
import type { ShrinkSpec } from "./shrink-spec.js";

export interface ShrinkBudget {
  runs: number;
  ms: number;
  /** Of the program's own runs. Unlike `ms`, it does not run out sooner on a busy machine. */
  cpuMs?: number;
  /** How many small inputs to try first, after a large failure. */
  smallInputs: number;
  /** How often the result is run again, to see whether the program always answers alike. */
  reruns: number;
  onRun?: (runs: number, bestBytes: number) => void;
}

export interface ShrinkResult {
  failure: FailingInput;
  runs: number;
  /** "limit": the failure is one of time or memory, and needs a large input. */
  stoppedBecause: "minimal" | "budget" | "layout" | "limit";
  /** It is one of the small inputs tried first, and so holds nothing of the input that we started from. */
  fresh: boolean;
  flaky: boolean;
  /** A valid input on which the reference crashed. */
  referenceCrash: Unanswered | null;
}

/** Up to here an input is small enough to shrink at once. */
const SMALL_BYTES = 200;
/** While a timeout is shrunk, each run that still hangs costs this much. The result is run under the real limit. */
const SHORT_LIMIT_MS = 200;
/** A timeout on an input this large that so many runs do not halve is one of a slow program, not of a hang. */
const STALLED = { bytes: 4000, runs: 32 };

/** Ends the shrinker from within a candidate's test: the failure needs a large input. */
class NeedsLargeInput extends Error {}

/** The smallest input found on which the program fails in the same way, run again to confirm it. */
export async function shrinkFailure(
  pair: ProgramPair,
  target: ShrinkSpec | null,
  start: FailingInput,
  budget: ShrinkBudget,
): Promise<ShrinkResult> {
  const shrunk = target ? await findConfirmed(pair, target, start, budget) : unshrunk(start);
  const { failure } = shrunk;
  const { verdict, output } = failure.outcome;
  if (hitLimit({ verdict })) {
    if (failure === start && budget.reruns === 0) return shrunk;
    const again = await tryAgainst(pair, failure.input, failure.answer, true);
    if (failsAlike(again, failure)) return { ...shrunk, failure: again };
    return { ...shrunk, failure: start, fresh: false, stoppedBecause: "limit", flaky: failure === start };
  }
  for (let rerun = 0; rerun < budget.reruns; rerun++) {
    const { outcome } = await tryAgainst(pair, failure.input, failure.answer);
    if (outcome.verdict !== verdict || (verdict === "WA" && outcome.output !== output))
      return { ...shrunk, flaky: true };
  }
  return shrunk;
}

export function unshrunk(failure: FailingInput): ShrinkResult {
  return { failure, runs: 0, stoppedBecause: "layout", fresh: false, flaky: false, referenceCrash: null };
}

/** Warm runs guide the search. If a fresh run does not confirm its result, fresh runs search again. */
async function findConfirmed(
  pair: ProgramPair,
  ...task: [ShrinkSpec, FailingInput, ShrinkBudget]
): Promise<ShrinkResult> {
  const shrunk = await findSmallest({ ...pair, guideOnly: true }, ...task);
  const { input, answer, outcome } = shrunk.failure;
  if (!outcome.warm) return shrunk;
  const failure = await tryAgainst(pair, input, answer);
  return failsAlike(failure, shrunk.failure) ? { ...shrunk, failure } : findSmallest(pair, ...task);
}

async function findSmallest(
  pair: ProgramPair,
  { spec, accepts, validates, smallInputs }: ShrinkSpec,
  start: FailingInput,
  budget: ShrinkBudget,
): Promise<ShrinkResult> {
  const deadline = performance.now() + budget.ms;
  const isTimeout = start.outcome.verdict === "TLE";
  const quick = isTimeout ? withTimeLimit(pair, SHORT_LIMIT_MS) : pair;
  const state = unshrunk(start);
  // An inferred spec is only a guess, so its candidates reach no program unless they are approved.
  const isInferred = spec?.fromSpec !== undefined;
  let cpuMs = 0;
  const failureOn = async (input: Buffer): Promise<FailingInput | null> => {
    if (isInferred && !(await accepts(input))) return null;
    const tried = await tryInput(quick, input);
    const isValid = async (): Promise<boolean> => isInferred || accepts(input);
    if (tried.kind === "unanswered") {
      if (validates && !hitLimit(tried) && (await isValid())) state.referenceCrash ??= tried;
      return null;
    }
    cpuMs += tried.outcome.cpuMs ?? tried.outcome.wallMs;
    return failsAlike(tried, start) && (await isValid()) ? tried : null;
  };

  if (start.input.length > SMALL_BYTES) {
    const { index, found } = await search(
      smallInputs(Math.min(budget.smallInputs, budget.runs)).filter(
        ({ length }) => length < start.input.length / 2,
      ),
      failureOn,
      { ms: budget.ms, lanes: () => pair.judge.sandbox.jobs },
    );
    Object.assign(state, found ? { runs: index + 1, failure: found, fresh: true } : { runs: index });
  }

  const tidied = spec && tidyInput(spec, spec.toSpec?.(state.failure.input) ?? state.failure.input);
  if (!tidied?.ok || !spec) return state;
  let isProven = !isTimeout || start.input.length <= SMALL_BYTES;
  let halved = { bytes: state.failure.input.length, runs: state.runs };
  const fails = async (text: Buffer): Promise<boolean> => {
    const candidate = spec.fromSpec?.(text) ?? text;
    if (cpuMs > (budget.cpuMs ?? cpuMs)) throw new OutOfBudget();
    const bytes = state.failure.input.length;
    if (bytes <= halved.bytes / 2) halved = { bytes, runs: state.runs };
    if (isTimeout && bytes > STALLED.bytes && state.runs - halved.runs > STALLED.runs)
      throw new NeedsLargeInput();
    const failure = await failureOn(candidate);
    state.runs++;
    budget.onRun?.(state.runs, (failure ?? state.failure).input.length);
    if (!failure) return false;
    // A program that is merely slow stops failing as its input shrinks; one check saves shrinking it all.
    if (!isProven && candidate.length <= start.input.length / 2) {
      isProven = (await tryAgainst(pair, candidate, failure.answer)).kind === "failed";
      if (!isProven) {
        Object.assign(state, { failure: start, fresh: false });
        throw new NeedsLargeInput();
      }
    }
    state.failure = failure;
    return true;
  };
  try {
    const left = { runs: budget.runs - state.runs, ms: deadline - performance.now() };
    const { minimal } = await shrink(spec, tidied.text, fails, left);
    return { ...state, stoppedBecause: minimal ? "minimal" : "budget" };
  } catch (error) {
    if (error instanceof NeedsLargeInput) return { ...state, stoppedBecause: "limit" };
    throw error;
  }
}
