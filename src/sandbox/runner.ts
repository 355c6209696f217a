import type { Interaction, Run, RunRequest } from "./run.js";

/** What one job's programs run on. It runs its requests one at a time, in order. */
export interface Runner {
  /** Resolves to null, without running, when the request was waiting behind a run that proved slow. */
  run(request: RunRequest): Promise<Run | null>;
  interact(submission: RunRequest, interactor: RunRequest): Promise<Interaction>;
  /** How many requests it should hold now, the running one included. */
  readonly depth: number;
  /** Stops what is running, and rejects every request that it holds. It can be used again afterwards. */
  stop(): Promise<void>;
}
