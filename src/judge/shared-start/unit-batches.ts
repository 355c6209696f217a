import { cached } from "../../cached.js";
import type { RunOptions } from "../execute.js";
import type { Graded, Grader, Play } from "../graders/grader.js";
import { type Played, playUnitTests } from "../graders/unit/batches.js";
import { gradedOf, unitTestOf } from "../graders/unit/unit.js";
import { firstLimits } from "../reruns/timing.js";
import type { Trial } from "../reruns/trial.js";
import { SharedProcess, type SharedStart } from "./shared-start.js";

/** Runs the unit tests of a file in one process. If that ends during a test, another starts after it. */
export class UnitBatches implements SharedStart {
  readonly isFinal = true;
  /** By how they are made: a close time is decided by a pass with nothing else running. */
  readonly #passes = new Map<string, Pass>();
  readonly rerun: Grader = {
    grade: (play, how) => cached(this.#passes, JSON.stringify(how), () => new Pass(how)).grade(play),
    answer: null,
  };

  async grade(trial: Trial): Promise<Graded | null> {
    return trial.test.given.kind === "unit" ? this.rerun.grade(trial, firstLimits(trial)) : null;
  }
}

/** One result for each of a file's tests. */
class Pass {
  readonly #played = new SharedProcess<string, Played>();
  /** The tests that ended before a hang. They run again, since later ones may need what they leave. */
  #repeated: string[] = [];

  constructor(private readonly how: RunOptions) {}

  async grade({ judge, rules, program, test }: Play): Promise<Graded> {
    const { file, id } = unitTestOf(rules, test);
    const played = await this.#played.partOf(id, async () => {
      const ids = file.ids.filter((each) => !this.#played.has(each) || this.#repeated.includes(each));
      const all = [...(await playUnitTests(judge, program, file, ids, this.how))];
      const fresh = all.filter(([each]) => !this.#played.has(each));
      const hasHung = fresh.some(([, { run, result }]) => !result && ["cpu", "wall"].includes(run.end.kind));
      this.#repeated = hasHung ? all.flatMap(([each, { result }]) => (result ? each : [])) : [];
      return fresh;
    });
    return gradedOf(played, program, rules, file.allowed);
  }
}
