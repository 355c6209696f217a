import type { FailingInput, ProgramPair } from "../../explain/search/try-input.js";
import type { Built, StressSetup } from "./set-up.js";

/** A solution's first failure, with the pair that shrinks it. */
export interface Fault {
  solution: Built;
  pair: ProgramPair;
  /** The one program that answers in `pair`, if there is one. */
  reference: StressSetup["reference"];
  failure: FailingInput;
  /** With no reference: those that gave the expected answer. */
  majority?: Built[];
}

/** A difference that no majority settles. The failure is that of the first side, against the second. */
export interface Split extends Fault {
  sides: Built[][];
}
