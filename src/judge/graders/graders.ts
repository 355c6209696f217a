// The choice of a grader for a test.

import type { Checking } from "../../problem/problem.js";
import { asPlayed, PLAIN_TEST, type TestForm } from "../../problem/test.js";
import { calls } from "./calls.js";
import { command } from "./command/command.js";
import { dialogue } from "./dialogue.js";
import type { Grader } from "./grader.js";
import { batch, namedFiles } from "./output.js";
import { unit } from "./unit/unit.js";
import { wholeRun } from "./whole-run.js";

export function graderFor(checking: Checking, { given, expected }: TestForm): Grader {
  switch (given.kind) {
    case "run":
      return expected.kind === "channels" ? wholeRun : batch;
    case "named-files":
      return namedFiles;
    case "dialogue":
      // `stress` leaves a checker out where the reference has no answer, and then only the first pass is run.
      return checking.kind === "compare" ? batch : dialogue(checking);
    case "calls":
      return calls;
    case "unit":
      return unit;
    case "command":
      return command;
  }
}

/** Whether a run of this problem has an answer. Else its interactor or checker needs none. */
export function hasAnswers(checking: Checking): boolean {
  return graderFor(checking, { ...PLAIN_TEST, given: asPlayed(checking, PLAIN_TEST.given) }).answer !== null;
}
