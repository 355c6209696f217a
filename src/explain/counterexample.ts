// Builds the counterexample that a report shows from a failed run.
import { StringDecoder } from "node:string_decoder";
import { subjectOf, wordsFor } from "../check/reason.js";
import type { Outcome } from "../judge/types.js";
import { type Data, readPart } from "../store/data.js";
import type { Counterexample } from "./explanation.js";
import type { ShrinkResult } from "./shrink-failure.js";

const KEPT_BYTES = 64 * 1024;

/** All of a counterexample but the input and the answer themselves. */
export type Evidence = Omit<Counterexample, "input" | "expected" | "file"> & Pick<Outcome, "shown">;

export function evidenceOf(
  { failure, runs, stoppedBecause, flaky }: ShrinkResult,
  { validated, secret }: Pick<Counterexample, "validated" | "secret">,
): Evidence {
  const { verdict, output, difference, shown } = failure.outcome;
  const [actual, minimal] = [keptText(Buffer.from(output)), stoppedBecause === "minimal"];
  const shrinking = { shrinkRuns: runs, minimal, flaky };
  return {
    verdict,
    actual,
    ...wordsFor(failure.outcome),
    ...(shown?.input && shown.input.trim() === subjectOf(failure.outcome) && { quotesInput: true }),
    difference,
    shown,
    validated,
    secret,
    ...shrinking,
  };
}

export function counterexampleOf(
  { shown, ...evidence }: Evidence,
  texts: Pick<Counterexample, "input" | "expected" | "file">,
): Counterexample {
  return { ...evidence, ...texts, ...shown };
}

/** The first 64 KiB, less a character that the cut would split. */
export function keptText(data: Data): string {
  return new StringDecoder().write(readPart(data, 0, KEPT_BYTES));
}
