// What Node and a supervisor say to each other. The other side is supervisor/protocol.c.
import { constants } from "node:os";
import { JudgeError } from "../errors.js";
import { environmentWith } from "./environment.js";
import type { Refusal, Run, RunEnd, RunRequest } from "./run.js";

/** A request as a supervisor takes it: `readable` holds no link but as a last part. */
export interface SupervisorRequest extends RunRequest {
  /** Named pipes from and to the other program of an interaction. */
  dialogue?: { listen: string; speak: string };
  /** Where the supervisor lists the refused calls of a watched run. */
  refusalsTo?: string;
  /** Names in the working folder, each with the path that it is copied from before the run, or to after it. */
  copies?: Record<"given" | "wanted", [name: string, path: string][]>;
}

export interface Result {
  run: Run;
  /** On the machine's monotonic clock, so that two supervisors' times compare. */
  endedAtMs: number;
}

const DOUBLE_BYTES = 8;
/** The doubles in a reply's header, in order. */
const MEASURES = ["end", "code", "wallMs", "cpuMs", "memoryKiB", "waitedMs", "endedAtMs"] as const;
const FIELDS = [
  ...MEASURES,
  "stdoutBytes",
  "spooled",
  "stderrBytes",
  "warm",
  "waits",
  "closingFrom",
] as const;
const ENDS = ["exit", "signal", "cpu", "wall", "memory", "output", "slow"] as const;
const REFUSED = ["path", "socket", "tasks", "files", "call"] as const;
export const REPLY_HEADER_BYTES = FIELDS.length * DOUBLE_BYTES;

/** Stands in for an endless limit, which C could not convert. */
const LARGEST_LIMIT = 2 ** 41;
/** A run that waited this share of its wall time for a core was starved. */
const STARVED_SHARE = 0.25;
const NO_BYTES = Buffer.alloc(0);
const USUAL_VARIABLES = variablesOf({});

/** The request, and the standard input that follows it. */
export function encodeRequest(request: SupervisorRequest, epoch: number): [Buffer, Buffer] {
  const { stdin = NO_BYTES, limits, dialogue, keyboard, renewal } = request;
  let text = "";
  const add = (tag: string, word: string | undefined): void => {
    if (word?.includes("\0")) throw new JudgeError(`a program cannot be given ${JSON.stringify(word)}`);
    if (word !== undefined) text += `${tag}${word}\0`;
  };
  for (const word of request.argv) add("a", word);
  for (const variable of request.env || request.hosts ? variablesOf(request) : USUAL_VARIABLES)
    add("e", variable);
  for (const path of request.readable) add("r", path);
  for (const word of request.copies?.given.flat() ?? []) add("f", word);
  for (const word of request.copies?.wanted.flat() ?? []) add("c", word);
  if (keyboard) add("k", (keyboard.byWord ? "w" : "") + (keyboard.enters ? "e" : ""));
  if (request.warm) add("m", "");
  add("t", renewal && `${renewal.most} ${renewal.cpuMs} ${renewal.wallMs} ${renewal.mark}`);
  if (request.hosts) add("h", "");
  add("w", request.workDir);
  add("i", Buffer.isBuffer(stdin) ? undefined : stdin.path);
  add("o", request.spoolTo);
  add("l", dialogue?.listen);
  add("s", dialogue?.speak);
  add("x", request.refusalsTo);

  const input = Buffer.isBuffer(stdin) && !dialogue ? stdin : NO_BYTES;
  const textBytes = Buffer.byteLength(text);
  const { cpuMs, wallMs, memoryMiB, outputBytes } = limits;
  const header = [epoch, cpuMs, wallMs, memoryMiB * 2 ** 20, outputBytes, textBytes, input.length];
  const encoded = Buffer.allocUnsafe(header.length * DOUBLE_BYTES + textBytes);
  let at = 0;
  for (const value of header) at = encoded.writeDoubleLE(Math.min(value, LARGEST_LIMIT), at);
  encoded.write(text, at);
  return [encoded, input];
}

/** The length of the reply that starts with this header. */
export function replyBytes(header: Buffer): number {
  const stdoutBytes = field(header, "spooled") ? 0 : field(header, "stdoutBytes");
  return stderrAt(header) + field(header, "stderrBytes") + stdoutBytes;
}

export function decodeReply(reply: Buffer, request: SupervisorRequest): Result | "slow" {
  const kind = ENDS[field(reply, "end")] ?? "slow";
  if (kind === "slow") return kind;
  const stdoutAt = stderrAt(reply) + field(reply, "stderrBytes");
  const wallMs = field(reply, "wallMs");
  const run: Run = {
    end: endOf(kind, field(reply, "code")),
    wallMs: toMicroseconds(wallMs),
    cpuMs: toMicroseconds(field(reply, "cpuMs")),
    memoryKiB: field(reply, "memoryKiB"),
    starved: field(reply, "waitedMs") > Math.min(wallMs, request.renewal?.wallMs ?? wallMs) * STARVED_SHARE,
    stdout:
      field(reply, "spooled") && request.spoolTo
        ? { path: request.spoolTo, size: field(reply, "stdoutBytes") }
        : reply.subarray(stdoutAt),
    stderr: reply.subarray(stderrAt(reply), stdoutAt),
  };
  if (field(reply, "warm")) run.warm = true;
  if (request.keyboard) {
    run.waits = Array.from({ length: field(reply, "waits") }, (_, at) => ({
      printedBytes: reply.readDoubleLE(REPLY_HEADER_BYTES + at * DOUBLE_BYTES),
      isClosing: at >= field(reply, "closingFrom"),
    }));
  }
  return { run, endedAtMs: field(reply, "endedAtMs") };
}

/**
 * Reads the list that supervisor/linux/refusals.c writes. Each record is "kind calls-so-far errno subject".
 * A "stop" is a write to standard error, or the run's end.
 */
export function readRefusals(text: string): Refusal[] {
  const refusals: Refusal[] = [];
  let stopAt = Number.POSITIVE_INFINITY;
  for (const record of text.split("\0").reverse()) {
    const [, word, at, errno, subject = ""] = /^(\w+) (\d+) (\d+) (.*)$/s.exec(record) ?? [];
    const kind = REFUSED.find((each) => each === word);
    if (word === "stop") stopAt = Number(at);
    if (kind) refusals.push({ kind, subject, errno: Number(errno), callsAfter: stopAt - Number(at) });
  }
  return refusals.reverse();
}

function stderrAt(header: Buffer): number {
  return REPLY_HEADER_BYTES + field(header, "waits") * DOUBLE_BYTES;
}

function variablesOf(request: Pick<RunRequest, "env" | "hosts">): string[] {
  return Object.entries(environmentWith(request)).map(([name, value]) => `${name}=${value}`);
}

function field(reply: Buffer, name: (typeof FIELDS)[number]): number {
  return reply.readDoubleLE(FIELDS.indexOf(name) * DOUBLE_BYTES);
}

function endOf(kind: RunEnd["kind"], code: number): RunEnd {
  if (kind === "exit") return { kind, code };
  if (kind !== "signal") return { kind };
  const name = Object.entries(constants.signals).find(([, number]) => number === code)?.[0];
  return { kind, signal: name ?? `SIG${code}` };
}

function toMicroseconds(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}
