import type { Limits, Run } from "../../sandbox/run.js";
import type { Graded, Grader } from "../graders/grader.js";
import type { Trial } from "../reruns/trial.js";

export interface SharedStart {
  /** Nothing where this way cannot run the test, or its run says nothing. */
  grade(trial: Trial): Promise<Graded | null | undefined>;
  /** Asking again gives the same run. */
  runsOnce?: true;
  /** The tests are meant to share a process, so a failure there needs no confirming. */
  readonly isFinal?: boolean;
  /** Decides a close time, where the test would fare differently in a process of its own. */
  rerun?: Grader;
  /** A test's time leaves out the program's start, so it cannot set a time limit. */
  omitsStart?: true;
}

/** A run with a shared start counts only within this share of the limits on CPU time, wall time and memory. */
export const WELL_INSIDE = 0.5;

/** Tests that run several to a process, one process at a time. Each one's part is kept until it is asked for. */
export class SharedProcess<Key, Part> extends Map<Key, Part> {
  #running: Promise<void> | undefined;

  /** `run` starts a process, and gives the parts of the tests that it decided. */
  async partOf(key: Key, run: () => Promise<Iterable<[Key, Part]>>): Promise<Part> {
    while (!this.has(key)) {
      this.#running ??= this.#keep(run());
      await this.#running;
    }
    return this.get(key) as Part;
  }

  async #keep(running: Promise<Iterable<[Key, Part]>>): Promise<void> {
    try {
      for (const [key, part] of await running) this.set(key, part);
    } finally {
      this.#running = undefined;
    }
  }
}

/** Whether a run's figures leave so much room that a fresh run would be inside its limits too. */
export function isWellInside({ cpuMs, wallMs, memoryKiB }: Run, allowed: Limits): boolean {
  return (
    (cpuMs ?? Infinity) <= allowed.cpuMs * WELL_INSIDE &&
    wallMs <= allowed.wallMs * WELL_INSIDE &&
    (memoryKiB ?? Infinity) <= allowed.memoryMiB * 1024 * WELL_INSIDE
  );
}
