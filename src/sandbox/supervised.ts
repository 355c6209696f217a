// Runs programs through the C supervisor, and restarts it if it dies.
import { existsSync, readFileSync, realpathSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { JudgeError } from "../errors.js";
import type { Store } from "../store/store.js";
import { type Result, readRefusals, type SupervisorRequest } from "./protocol.js";
import type { Interaction, Run, RunRequest } from "./run.js";
import { checkedName } from "./run-files.js";
import type { Runner } from "./runner.js";
import { type Launch, Supervisor } from "./supervisor.js";
import type { Visibility } from "./visibility.js";

/** A supervisor holds about this much work, so that it has some while Node is busy. */
const BUFFERED_MS = 8;
const MAX_DEPTH = 16;
const FULL_DISK = /No space left on device|Disk quota exceeded/;
/** A program that ran out of space has often deleted its half-written file by the time that we look. */
const ENOUGH_FREE_BYTES = 2 ** 30;

/** One job's supervisor, started when needed and replaced when dead, and a second one for interactors. */
export class SupervisedRunner implements Runner {
  readonly #supervisors: { main?: Supervisor; partner?: Supervisor } = {};
  #lastWallMs = BUFFERED_MS;

  constructor(
    private readonly launch: Omit<Launch, "systemPaths">,
    private readonly store: Store,
    private readonly visibility: Visibility,
  ) {}

  get depth(): number {
    if (this.#supervisors.main?.isSlow) return 1;
    return Math.min(MAX_DEPTH, 1 + Math.ceil(BUFFERED_MS / this.#lastWallMs));
  }

  async run(request: RunRequest): Promise<Run | null> {
    const result = await this.#send("main", request);
    if (!result) return null;
    this.#lastWallMs = result.run.wallMs;
    this.#checkDisk(request, result.run);
    return result.run;
  }

  async interact(submission: RunRequest, interactor: RunRequest): Promise<Interaction> {
    const { onDialogue } = submission;
    const newPipes = () => ({ listen: this.store.scratchPath(), speak: this.store.scratchPath() });
    const near = newPipes();
    const far = onDialogue ? newPipes() : { listen: near.speak, speak: near.listen };
    const both = () =>
      Promise.all([this.#send("main", submission, near), this.#send("partner", interactor, far)]);
    try {
      const [submitted, interacting] = await (onDialogue
        ? (await import("./dialogue.js")).relayDialogue(near, far, onDialogue, both)
        : both());
      if (!submitted || !interacting) throw new JudgeError("the supervisor was killed");
      this.#checkDisk(interactor, interacting.run);
      return {
        // A submission also loses wall time while its interactor waits for a core.
        submission: { ...submitted.run, starved: submitted.run.starved || interacting.run.starved },
        interactor: interacting.run,
        stoppedFirst: interacting.endedAtMs < submitted.endedAtMs ? "interactor" : "submission",
      };
    } catch (error) {
      // The other may be waiting for a partner that will never come.
      await this.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await Promise.all(Object.values(this.#supervisors).map((supervisor) => supervisor.close()));
  }

  #supervisor(role: "main" | "partner"): Supervisor {
    if (this.#supervisors[role]?.isClosed) delete this.#supervisors[role];
    const { systemPaths } = this.visibility;
    this.#supervisors[role] ??= new Supervisor({ ...this.launch, systemPaths }, this.store.scratchPath());
    return this.#supervisors[role];
  }

  /** Files pass to and from the supervisor by path, so those in memory go through a scratch file. */
  async #send(
    role: "main" | "partner",
    request: RunRequest,
    dialogue?: SupervisorRequest["dialogue"],
  ): Promise<Result | null> {
    const { files = {}, collect = [] } = request;
    const scratch: string[] = [];
    const scratchFile = (bytes?: Buffer): string => {
      const path = resolve(this.store.scratchPath());
      scratch.push(path);
      if (bytes) writeFileSync(path, bytes);
      return path;
    };
    try {
      const given = Object.entries(files).map(([name, data]): [string, string] => [
        checkedName(name),
        Buffer.isBuffer(data) ? scratchFile(data) : resolve(data.path),
      ]);
      const wanted = collect.map((name): [string, string] => [checkedName(name), scratchFile()]);
      const refusalsTo = request.onRefusals && scratchFile(Buffer.alloc(0));
      const resolved = { ...this.#resolvePaths(request), dialogue, refusalsTo, copies: { given, wanted } };
      const result = await this.#supervisor(role).send(resolved);
      if (result && request.collect) {
        const written = wanted.filter(([, path]) => existsSync(path));
        result.run.files = Object.fromEntries(written.map(([name, path]) => [name, readFileSync(path)]));
      }
      if (result && refusalsTo) request.onRefusals?.(readRefusals(readFileSync(refusalsTo, "utf8")));
      return result;
    } finally {
      for (const path of scratch) rmSync(path, { force: true });
    }
  }

  /** A supervisor has its own current folder. */
  #resolvePaths(request: RunRequest): SupervisorRequest {
    const { stdin, workDir, spoolTo } = request;
    return {
      ...request,
      readable: this.visibility.pathsFor(workDir ? [...request.readable, workDir] : request.readable),
      stdin: !stdin || Buffer.isBuffer(stdin) ? stdin : { ...stdin, path: resolve(stdin.path) },
      workDir: workDir && realpathSync.native(workDir),
      spoolTo: spoolTo && resolve(spoolTo),
    };
  }

  /** A compiler that fails on a full disk has found no fault in the source. */
  #checkDisk({ workDir }: RunRequest, { end, stderr }: Run): void {
    if (end.kind === "exit" && end.code === 0) return;
    if (!workDir && this.launch.mechanism === "namespaces") return;
    if (!FULL_DISK.test(stderr.toString())) return;
    const { bavail, bsize } = statfsSync(workDir ?? this.launch.binary);
    if (bavail * bsize < ENOUGH_FREE_BYTES) {
      throw new JudgeError("the disk is full; free some space, or set VERDICT_CACHE_DIR to another disk");
    }
  }
}
