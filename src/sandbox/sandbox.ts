// The sandbox's interface: runs programs under limits, several at a time.
import { UsageError } from "../errors.js";
import type { Store } from "../store/store.js";
import { chooseMechanism } from "./mechanism.js";
import { Queue } from "./queue.js";
import type { Interaction, Isolation, Run, RunRequest } from "./run.js";
import type { Visibility } from "./visibility.js";

/** A larger input would be sent twice if its request were handed back. */
const LIGHT_INPUT_BYTES = 64 * 1024;

export interface SandboxOptions {
  store: Store;
  jobs: number;
  /** Kept from programs even below a system folder, as the cache, the home and the current folder always are. */
  hidden?: readonly string[];
}

/** Runs programs under limits, `jobs` at a time, with the best isolation that this machine offers. */
export class Sandbox {
  /** Whether a request may ask for a warm run. */
  readonly runsWarm: boolean;

  static async open({ store, jobs, hidden = [] }: SandboxOptions): Promise<Sandbox> {
    const allowsWarm = !isWarmOff();
    const { isolation, runners, visibility } = await chooseMechanism(store, jobs, hidden);
    return new Sandbox(isolation, runners.length, allowsWarm, new Queue(runners), visibility);
  }

  private constructor(
    readonly isolation: Isolation,
    readonly jobs: number,
    /** False when VERDICT_WARM asks for a fresh process on every test. */
    readonly allowsWarm: boolean,
    private readonly queue: Queue,
    private readonly visibility: Visibility,
    private readonly signal?: AbortSignal,
  ) {
    this.runsWarm = allowsWarm && isolation.mechanism === "namespaces" && process.arch === "x64";
  }

  /** The same sandbox, for runs that stop when `signal` aborts. They then reject with its reason. */
  until(signal: AbortSignal): Sandbox {
    signal.addEventListener("abort", () => this.queue.cancel(signal));
    return new Sandbox(this.isolation, this.jobs, this.allowsWarm, this.queue, this.visibility, signal);
  }

  /** Keeps one more path from programs. A supervisor keeps the view that it started with, so it may be replaced. */
  async hide(path: string): Promise<void> {
    if (this.visibility.hide(path)) await this.queue.restart();
  }

  /** Any number may be pending. A failure of ours is repeated once, and then throws a JudgeError. */
  run(request: RunRequest): Promise<Run> {
    const { stdin, alone = false } = request;
    const light = !Buffer.isBuffer(stdin) || stdin.length <= LIGHT_INPUT_BYTES;
    const warmKey = request.warm ? request.argv.join(" ") : undefined;
    return this.queue.add((runner) => runner.run(request), { light, alone, warmKey, signal: this.signal });
  }

  /**
   * The pair takes one job. Neither sees the end of its input until the other's end has been recorded, and
   * neither meets a broken pipe: what it prints after that is dropped.
   */
  interact(submission: RunRequest, interactor: RunRequest): Promise<Interaction> {
    const work = { light: false, alone: submission.alone ?? false, signal: this.signal };
    return this.queue.add((runner) => runner.interact(submission, interactor), work);
  }

  /** Stops the runs in progress. They, and all that are pending, reject. */
  close(): Promise<void> {
    return this.queue.close();
  }
}

function isWarmOff(): boolean {
  const value = process.env.VERDICT_WARM || "on";
  if (value === "on" || value === "off") return value === "off";
  throw new UsageError(`VERDICT_WARM is ${JSON.stringify(value)}; unset it, or use on or off`);
}
