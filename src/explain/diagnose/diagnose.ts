// Says why a program crashed or timed out on an input.
import { JudgeError } from "../../errors.js";
import type { NamedSpec } from "../../input/spec/input.js";
import type { Source } from "../../program/source.js";
import type { Diagnosis } from "../explanation.js";
import type { Failure, ProgramPair } from "../search/try-input.js";
import { diagnoseCrash } from "./crash.js";
import { type Growth, powerOfN } from "./fit.js";
import { measureGrowth } from "./growth.js";
import { diagnoseWrongAnswer } from "./wrong-answer.js";

export interface Baseline {
  spec: NamedSpec;
  referenceGrowth(): Promise<Growth | null>;
}

const TINY_TOKENS = 16;

/**
 * Why a program failed on this input. Without a spec, nothing is said about growth. If the input is secret, so
 * is a diagnosis that may quote it.
 */
export async function diagnose(
  pair: ProgramPair,
  source: Source,
  failure: Failure,
  baseline: Baseline | null,
  isSecret = false,
): Promise<Diagnosis | null> {
  try {
    const found = await examine(pair, source, failure, baseline);
    return found && { ...found, secret: isSecret && (found.secret || found.kind === "crash") };
  } catch (error) {
    // The counterexample stands without it.
    if (error instanceof JudgeError) return null;
    throw error;
  }
}

async function examine(
  pair: ProgramPair,
  source: Source,
  failure: Failure,
  baseline: Baseline | null,
): Promise<Diagnosis | null> {
  const { verdict, cause, cpuMs } = failure.outcome;
  if (verdict === "RTE" || failure.outcome.fault) return diagnoseCrash(pair, source, failure);
  if (verdict === "WA") return diagnoseWrongAnswer(pair, source, failure);
  if (verdict !== "TLE" || pair.maker.given.kind === "unit") return null;
  const unplaced = { location: null, secret: false };
  const isInteractive = pair.maker.given.kind === "dialogue";
  if (cause === "wall" && cpuMs !== null) {
    const likely = isInteractive
      ? "it may not flush its output, or may read a reply that never comes"
      : "it sleeps, or waits for something that never comes";
    return { kind: "waiting", message: `it is waiting, not computing: ${likely}`, ...unplaced };
  }
  if (isTiny(failure.input) && !isInteractive) {
    return {
      kind: "endless",
      message: "it never ends even on a tiny input: look for a loop that cannot stop",
      ...unplaced,
    };
  }
  const growth = baseline && !isInteractive && (await measureGrowth(pair, baseline.spec, failure.input));
  if (!growth) return null;
  return {
    kind: "growth",
    variety: growth.kind,
    message: await describeGrowth(growth, baseline),
    ...unplaced,
  };
}

async function describeGrowth(growth: Growth, baseline: Baseline): Promise<string> {
  if (growth.kind === "particular") {
    return "it is quick on random inputs of this size, so something particular to this one makes it slow";
  }
  const rate = (of: Growth): string =>
    of.kind === "power" ? `as about ${powerOfN(of.exponent)}` : "exponentially";
  const reference = await baseline.referenceGrowth();
  return `time grows ${rate(growth)}${reference ? `; the reference's ${rate(reference)}` : ""}`;
}

/** Whether it says that the program's time grows too fast, on any input. */
export function isOnlySlow(diagnosis: Diagnosis | null): boolean {
  return diagnosis?.kind === "growth" && diagnosis.variety !== "particular";
}

/** So few tokens, and so short, that no algorithm could need seconds for them. */
export function isTiny(input: Buffer): boolean {
  const tokens = input.length > 8 * TINY_TOKENS ? null : (input.toString().match(/\S+/g) ?? []);
  return tokens !== null && tokens.length <= TINY_TOKENS && tokens.every((token) => token.length <= 5);
}
