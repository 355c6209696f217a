import type { Graded } from "../graders/grader.js";
import { type Played, playUnitTests } from "../graders/unit/batches.js";
import { gradedOf, unitTestOf } from "../graders/unit/unit.js";
import { firstLimits } from "../reruns/timing.js";
import type { Trial } from "../reruns/trial.js";
import { SharedProcess, type SharedStart } from "./shared-start.js";

/** Runs the unit tests of a file in one process. If that ends during a test, another starts after it. */
export class UnitBatches implements SharedStart {
  readonly isFinal = true;
  readonly #played = new SharedProcess<string, Played>();

  async grade(trial: Trial): Promise<Graded | null> {
    const { judge, rules, program, test } = trial;
    if (test.given.kind !== "unit") return null;
    const { file, id } = unitTestOf(rules, test);
    const played = await this.#played.partOf(id, () => {
      const left = file.ids.filter((each) => !this.#played.has(each));
      return playUnitTests(judge, program, file, left, firstLimits(trial));
    });
    return gradedOf(played, program, rules, file.allowed);
  }
}
