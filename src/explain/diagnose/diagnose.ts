// Says why a program crashed, timed out or gave a wrong answer on an input.
import { withoutPlace } from "../../check/places.js";
import { JudgeError } from "../../errors.js";
import type { NamedSpec } from "../../input/spec/input.js";
import type { Diagnosis } from "../explanation.js";
import type { FailingInput, Solution } from "../search/try-input.js";
import { findCrash } from "./crash.js";
import { type Growth, powerOfN } from "./fit.js";
import { measureGrowth } from "./growth.js";
import { hintOn } from "./hint.js";
import { findUndefinedBehaviour } from "./undefined-behaviour.js";

export interface Baseline {
  spec: NamedSpec;
  referenceGrowth(): Promise<Growth | null>;
}

/** A diagnosis whose message does not yet name its place. `quotesRun`: it tells something of the test. */
type Finding = Pick<Diagnosis, "kind" | "variety" | "message" | "gist"> & {
  location?: Diagnosis["location"];
  quotesRun?: boolean;
};

const TINY_TOKENS = 16;

/**
 * Why a program failed on this input. Without a spec, nothing is said about growth. If the input is secret, so
 * is a diagnosis that may quote it.
 */
export async function diagnose(
  solution: Solution,
  failure: FailingInput,
  baseline: Baseline | null,
  isSecret = false,
): Promise<Diagnosis | null> {
  // A test command builds and runs in its own way, and its output says what went wrong.
  if (solution.maker.given.kind === "command") return null;
  try {
    const { verdict, fault } = failure.outcome;
    const found =
      verdict === "RTE" || fault
        ? await findCrash(solution, failure)
        : await (verdict === "WA" ? wrongAnswer(solution, failure) : timeout(solution, failure, baseline));
    if (!found) return null;
    const { location = null, quotesRun = false, ...diagnosis } = found;
    const where = location ? `${location.file}, line ${location.line}: ` : "";
    // A crash is told in its runtime's words.
    const gist = found.kind === "crash" ? withoutPlace(found.message) : (found.gist ?? found.message);
    const message = where + found.message;
    return {
      ...diagnosis,
      message,
      ...(gist !== message && { gist }),
      location,
      secret: isSecret && quotesRun,
    };
  } catch (error) {
    // The counterexample stands without it.
    if (error instanceof JudgeError) return null;
    throw error;
  }
}

/** Undefined behaviour, or else the shape of the difference. */
async function wrongAnswer(solution: Solution, failure: FailingInput): Promise<Finding | null> {
  const hint = hintOn(solution.rules.checking, failure);
  const fault = await findUndefinedBehaviour(solution, failure);
  if (!fault) return hint && { kind: "hint", message: hint.message, quotesRun: !hint.isForm };
  const { file, line, variety, gist, quotesRun } = fault;
  // The fault may be harmless here, and the form is certainly wrong.
  const message = fault.message + (hint?.isForm ? `. In the output, ${hint.message}` : "");
  return { kind: "undefined-behaviour", variety, message, gist, location: { file, line }, quotesRun };
}

async function timeout(
  solution: Solution,
  { input, outcome }: FailingInput,
  baseline: Baseline | null,
): Promise<Finding | null> {
  const { kind } = solution.maker.given;
  if (outcome.verdict !== "TLE" || kind === "unit") return null;
  if (outcome.cause === "wall" && outcome.wasIdle) {
    const likely =
      kind === "dialogue"
        ? "it may not flush its output, or may read a reply that never comes"
        : "it sleeps, or waits for something that never comes";
    return { kind: "waiting", message: `it is waiting, not computing: ${likely}` };
  }
  if (kind === "dialogue") return null;
  if (isTiny(input))
    return {
      kind: "endless",
      message: "it never ends even on a tiny input: look for a loop that cannot stop",
    };
  const growth = baseline && (await measureGrowth(solution, baseline.spec, input));
  return growth && { kind: "growth", variety: growth.kind, message: await describeGrowth(growth, baseline) };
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
