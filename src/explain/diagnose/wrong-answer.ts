import { KEPT_OUTPUT_BYTES } from "../../judge/graders/grader.js";
import type { Source } from "../../program/source.js";
import type { Diagnosis } from "../explanation.js";
import { withoutNamesAndNumbers } from "../mistakes/places.js";
import type { Failure, ProgramPair } from "../search/try-input.js";
import { type Hint, hintFor } from "./hint.js";
import { findUndefinedBehaviour } from "./undefined-behaviour.js";

/** Undefined behaviour, or else the shape of the difference. It is `secret` if it tells something of the test. */
export async function diagnoseWrongAnswer(
  pair: ProgramPair,
  source: Source,
  failure: Failure,
): Promise<Diagnosis | null> {
  const hint = hintOn(pair, failure);
  const fault = await findUndefinedBehaviour(pair, source, failure);
  if (!fault) return hint && { kind: "hint", message: hint.message, location: null, secret: !hint.isForm };
  // The fault may be harmless here, and the form is certainly wrong.
  const besides = hint?.isForm ? `. In the output, ${hint.message}` : "";
  const { file, line, message, quotesRun = false } = fault;
  return {
    kind: "undefined-behaviour",
    variety: withoutNamesAndNumbers(message),
    message: `${file}, line ${line}: ${message}${besides}`,
    location: { file, line },
    secret: quotesRun,
  };
}

function hintOn({ rules: { checking } }: ProgramPair, { answer, outcome }: Failure): Hint | null {
  const { difference, shown, output } = outcome;
  // A checker may accept other outputs than the answer, and of a long output only the start is kept.
  if (!difference && !shown?.call) return null;
  if (Math.max(answer.length, Buffer.byteLength(output)) >= KEPT_OUTPUT_BYTES) return null;
  const rules = checking.kind === "compare" && !shown?.call ? checking.rules : null;
  return hintFor(shown?.expected ?? answer.toString(), output, rules?.mode === "numbers");
}
