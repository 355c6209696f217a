import { commandOf, playCommand } from "../graders/command/command.js";
import type { Graded } from "../graders/grader.js";
import type { Trial } from "../reruns/trial.js";
import { SharedProcess, type SharedStart } from "./shared-start.js";

/** Runs a test command once for all its tests. */
export class OneCommandRun implements SharedStart {
  readonly isFinal = true;
  readonly #graded = new SharedProcess<number, Graded>();

  async grade(trial: Trial): Promise<Graded | null> {
    if (trial.test.given.kind !== "command") return null;
    return this.#graded.partOf(commandOf(trial).at, async () => (await playCommand(trial)).entries());
  }
}
