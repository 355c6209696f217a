// Runs programs without isolation, where the C supervisor cannot be built.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { execa } from "execa";
import { JudgeError } from "../errors.js";
import { readAll } from "../store/data.js";
import type { Store } from "../store/store.js";
import { environmentWith } from "./environment.js";
import type { Interaction, Run, RunEnd, RunRequest } from "./run.js";
import { collectFiles, giveFiles } from "./run-files.js";
import type { Runner } from "./runner.js";

const CLOSE_DELAY_MS = 100;
const STDERR_EDGE_BYTES = 32 * 1024;

interface Started {
  stdin: NodeJS.WritableStream;
  stdout: Readable;
  stop(why: "wall" | "output"): void;
  ended: Promise<Omit<Run, "stdout">>;
}

/** It has wall and output limits only, and measures nothing else. */
export class UnsupervisedRunner implements Runner {
  readonly depth = 1;
  readonly #kills = new Set<() => void>();
  readonly #killAll = (): void => {
    for (const kill of this.#kills) kill();
  };
  #stops = 0;

  constructor(private readonly store: Store) {}

  async run(request: RunRequest): Promise<Run> {
    const program = this.#start(request);
    if (request.stdin) program.stdin.write(readAll(request.stdin));
    // Nothing here can tell when the program waits, so of a keyboard it gets only the closing Enters.
    program.stdin.end(request.keyboard?.enters ? "\n\n\n\n" : "");
    const chunks: Buffer[] = [];
    let room = request.limits.outputBytes;
    program.stdout.on("data", (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) program.stop("output");
    });
    return { ...(await program.ended), stdout: Buffer.concat(chunks) };
  }

  async interact(submission: RunRequest, interactor: RunRequest): Promise<Interaction> {
    const programs = { submission: this.#start(submission), interactor: this.#start(interactor) };
    let stoppedFirst: Interaction["stoppedFirst"] | undefined;
    const relay = async (side: keyof typeof programs, other: Started): Promise<Run> => {
      programs[side].stdout.on("data", (chunk: Buffer) => {
        submission.onDialogue?.(side, chunk);
        other.stdin.write(chunk);
      });
      // Not at once: a program that is ending must be known to have stopped first.
      programs[side].stdout.on("end", () => setTimeout(() => other.stdin.end(), CLOSE_DELAY_MS).unref());
      try {
        return { ...(await programs[side].ended), stdout: Buffer.alloc(0) };
      } finally {
        stoppedFirst ??= side;
        other.stdin.end();
      }
    };
    const runs = await Promise.all([
      relay("submission", programs.interactor),
      relay("interactor", programs.submission),
    ]);
    return { submission: runs[0], interactor: runs[1], stoppedFirst: stoppedFirst ?? "submission" };
  }

  async stop(): Promise<void> {
    this.#stops++;
    this.#killAll();
  }

  #start(request: RunRequest): Started {
    const cwd = request.workDir ?? this.store.scratchPath();
    mkdirSync(cwd, { recursive: true });
    giveFiles(request, cwd);
    const [command = "", ...args] = request.argv;
    const temporary = request.hosts ? this.store.scratchPath() : cwd;
    const home = request.hosts ? join(temporary, ".home") : cwd;
    mkdirSync(home, { recursive: true });
    const env = { HOME: home, TMPDIR: temporary, ...environmentWith(request) };
    const child = execa(command, args, {
      cwd,
      env,
      extendEnv: false,
      buffer: false,
      reject: false,
      detached: true,
    });
    const kill = (): void => killGroup(child);
    let limit: RunEnd | undefined;
    const stop = (kind: "wall" | "output"): void => {
      limit ??= { kind };
      kill();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = wallTimer(request, child.stdout, () => stop("wall"));
    const stderr = keepEdges(child.stderr);
    child.stdin.on("error", () => {});
    child.once("exit", kill);
    if (this.#kills.size === 0) process.on("exit", this.#killAll);
    this.#kills.add(kill);

    const stops = this.#stops;
    const ended = child.then((result) => {
      timer.cancel();
      this.#kills.delete(kill);
      if (this.#kills.size === 0) process.off("exit", this.#killAll);
      const files = request.collect && collectFiles(request, cwd);
      if (files === null) limit ??= { kind: "output" };
      if (request.hosts) rmSync(temporary, { recursive: true, force: true });
      if (!request.workDir) rmSync(cwd, { recursive: true, force: true });
      if (this.#stops > stops) throw new JudgeError("the run was stopped");
      if (child.pid === undefined) throw new JudgeError(`cannot start ${command}: ${result.code}`);
      const own: RunEnd = result.signal
        ? { kind: "signal", signal: result.signal }
        : { kind: "exit", code: child.exitCode ?? 1 };
      const wallMs = result.durationMs;
      return {
        end: limit ?? own,
        wallMs,
        cpuMs: null,
        memoryKiB: null,
        starved: false,
        stderr: stderr(),
        files: files ?? undefined,
      };
    });
    return { stdin: child.stdin, stdout: child.stdout, stop, ended };
  }
}

function wallTimer({ limits, renewal }: RunRequest, stdout: Readable, stop: () => void) {
  const firstEndMs = performance.now() + limits.wallMs;
  let timer = setTimeout(stop, limits.wallMs);
  let [left, tail] = [renewal?.most ?? 0, ""];
  if (renewal)
    stdout.on("data", (chunk: Buffer) => {
      const text = tail + chunk.toString("latin1");
      tail = text.slice(1 - renewal.mark.length);
      if (!text.includes(renewal.mark) || left-- <= 0) return;
      clearTimeout(timer);
      timer = setTimeout(stop, Math.max(renewal.wallMs, firstEndMs - performance.now()));
    });
  return { cancel: () => clearTimeout(timer) };
}

function killGroup(child: { pid?: number; kill(signal: "SIGKILL"): boolean }): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is empty, or this system has none.
    child.kill("SIGKILL");
  }
}

function keepEdges(stream: Readable): () => Buffer {
  let kept = Buffer.alloc(0);
  stream.on("data", (chunk: Buffer) => {
    kept = Buffer.concat([kept, chunk]);
    if (kept.length <= 2 * STDERR_EDGE_BYTES) return;
    kept = Buffer.concat([kept.subarray(0, STDERR_EDGE_BYTES), kept.subarray(-STDERR_EDGE_BYTES)]);
  });
  return () => kept;
}
