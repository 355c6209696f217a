import type { Store } from "../store/store.js";
import { Queue } from "./queue.js";
import type { Interaction, Isolation, Run, RunRequest } from "./run.js";
import { UnsupervisedRunner } from "./unsupervised.js";

export class Sandbox {
  readonly isolation: Isolation = {
    level: "none",
    mechanism: null,
    lacks: [],
    advice: "install a C compiler",
  };
  readonly jobs: number;
  readonly #queue: Queue;

  static async open({ store, jobs }: { store: Store; jobs: number; hidden?: string[] }): Promise<Sandbox> {
    return new Sandbox(store, jobs);
  }

  private constructor(store: Store, jobs: number) {
    this.jobs = jobs;
    this.#queue = new Queue(Array.from({ length: jobs }, () => new UnsupervisedRunner(store)));
  }

  run(request: RunRequest): Promise<Run> {
    return this.#queue.add({
      start: (runner) => runner.run(request),
      light: false,
      alone: request.alone ?? false,
    });
  }

  interact(submission: RunRequest, interactor: RunRequest): Promise<Interaction> {
    const alone = submission.alone ?? false;
    return this.#queue.add({
      start: (runner) => runner.interact(submission, interactor),
      light: false,
      alone,
    });
  }

  close(): Promise<void> {
    return this.#queue.close();
  }
}
