// Starts one C supervisor process, and talks to it over its pipes.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import type { Socket } from "node:net";
import { JudgeError } from "../errors.js";
import {
  decodeReply,
  encodeRequest,
  REPLY_HEADER_BYTES,
  type Result,
  replyBytes,
  type SupervisorRequest,
} from "./protocol.js";

export interface Launch {
  binary: string;
  /** "portable" is the limits alone, without tracing. */
  mechanism: "namespaces" | "landlock" | "limits" | "portable";
  systemPaths: readonly string[];
}

interface Sent {
  request: SupervisorRequest;
  resolve(result: Result | null): void;
  reject(error: JudgeError): void;
}

/** A supervisor ends its run and leaves when its input closes. One that is stuck is killed after this. */
const EXIT_WAIT_MS = 1000;

/** One supervisor process. It runs requests first to last; supervisor/main.c explains how. */
export class Supervisor {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #gone: Promise<void>;
  readonly #sent: Sent[] = [];
  #epoch = 0;
  #chunks: Buffer[] = [];
  #receivedBytes = 0;
  #awaitedBytes = REPLY_HEADER_BYTES;
  #stderr = "";
  /** It takes no more requests. */
  isClosed = false;
  /** The run in progress has proved slow, so nothing should wait behind it. */
  isSlow = false;

  constructor({ binary, mechanism, systemPaths }: Launch, scratch: string) {
    mkdirSync(scratch);
    // Not through execa: loading it took 140 to 170 ms of CPU on a busy machine, and a whole run takes
    // about 1 ms. Its own session keeps Ctrl-C from it, so that Node decides whether the runs end.
    const child = spawn(binary, [mechanism, scratch, ...systemPaths], { env: {}, detached: true });
    this.#child = child;
    child.stdin.on("error", () => {});
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr += chunk.toString();
    });
    child.on("error", (error) => {
      this.#stderr += `cannot start the supervisor: ${error.message}`;
    });
    this.#gone = new Promise((resolve) => child.on("close", () => resolve(this.#onGone())));
    (child.stdin as Socket).unref();
    this.#keepNodeAlive(false);
  }

  /** Resolves to null if the request was not started, because the one before it proved slow. */
  send(request: SupervisorRequest): Promise<Result | null> {
    return new Promise((resolve, reject) => {
      const [encoded, input] = encodeRequest(request, this.#epoch);
      if (this.#sent.push({ request, resolve, reject }) === 1) this.#keepNodeAlive(true);
      const { stdin } = this.#child;
      // One write for all the requests of this tick.
      if (!stdin.writableCorked) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(encoded);
      if (input.length > 0) stdin.write(input);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { reject } of this.#sent.splice(0)) reject(new JudgeError("the run was stopped"));
    this.#child.stdin.destroy();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), EXIT_WAIT_MS);
    this.#keepNodeAlive(true);
    await this.#gone;
    clearTimeout(timer);
  }

  #receive(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#receivedBytes += chunk.length;
    if (this.#receivedBytes < this.#awaitedBytes) return;
    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    for (;;) {
      this.#awaitedBytes = rest.length < REPLY_HEADER_BYTES ? REPLY_HEADER_BYTES : replyBytes(rest);
      if (rest.length < this.#awaitedBytes) break;
      this.#onReply(rest.subarray(0, this.#awaitedBytes));
      rest = rest.subarray(this.#awaitedBytes);
    }
    this.#chunks = rest.length > 0 ? [rest] : [];
    this.#receivedBytes = rest.length;
  }

  #onReply(reply: Buffer): void {
    const [running] = this.#sent;
    if (!running) return;
    const result = decodeReply(reply, running.request);
    this.isSlow = result === "slow";
    if (result === "slow") {
      this.#epoch++;
      for (const { resolve } of this.#sent.splice(1)) resolve(null);
      return;
    }
    this.#sent.shift();
    if (this.#sent.length === 0) this.#keepNodeAlive(false);
    running.resolve(result);
  }

  #onGone(): void {
    this.isClosed = true;
    // Replies go in batches, so any of these may be the one that it died of.
    const error = new JudgeError(this.#stderr.trim() || "the supervisor was killed");
    for (const { reject } of this.#sent.splice(0)) reject(error);
  }

  #keepNodeAlive(alive: boolean): void {
    const { stdout, stderr } = this.#child;
    for (const handle of [this.#child, stdout as Socket, stderr as Socket]) {
      if (alive) handle.ref();
      else handle.unref();
    }
  }
}
