// Runs a user's spec so that it cannot hang the command, block Ctrl-C, write to standard output or exit.
import { createContext, Script } from "node:vm";
import { UsageError } from "../../errors.js";
import type { Guard } from "./input.js";
import { Misuse } from "./spec-error.js";
import { readSoFar } from "./spec-run.js";

/** Nearly all work ends within this. Only then is it worth the cost of making it interruptible. */
const QUICK_MS = 400;
/** The second is for work that was still reading values: ample for the size limit, on a busy machine. */
const LIMITS_MS = [10_000, 60_000];
const TIMED_OUT = Symbol("timed out");

const call = new Script("work()");
let context: object | undefined;
let isGuarding = false;

/** Runs work that calls the spec. Slow work is started again, so it must keep no state outside itself. */
export function guarded<T>(guard: Guard | undefined, work: () => T): T {
  if (!guard || isGuarding) return work();
  if (guard.fault) throw guard.fault;
  let [lastRead, lastMs] = [-1, 0];
  for (const ms of [QUICK_MS, ...LIMITS_MS]) {
    const start = readSoFar.values;
    const result =
      ms === QUICK_MS ? within(guard, ms, work) : interruptibly(() => within(guard, ms, work, true));
    if (result !== TIMED_OUT) return result;
    lastMs = ms;
    if (readSoFar.values - start === lastRead) break;
    lastRead = readSoFar.values - start;
  }
  guard.fault = new UsageError(
    `${guard.path}: the spec was still running after ${lastMs / 1000} s; look for a loop that never ends`,
  );
  throw guard.fault;
}

/** For values that may be invalid, on which even a right spec may loop. Undefined if it takes too long. */
export function guardedBriefly<T>(guard: Guard | undefined, extraMs: number, work: () => T): T | undefined {
  const result = !guard || isGuarding ? work() : within(guard, Math.ceil(QUICK_MS + extraMs), work);
  return result === TIMED_OUT ? undefined : result;
}

function within<T>(
  guard: Guard,
  timeout: number,
  work: () => T,
  breakOnSigint = false,
): T | typeof TIMED_OUT {
  const { stdout, stderr, exit, exitCode } = process;
  const [writeOut, writeError] = [stdout.write, stderr.write];
  stdout.write = stderr.write = (text: string | Uint8Array): boolean =>
    guard.writesLeft-- <= 0 || writeError.call(stderr, text);
  process.exit = () => {
    throw new Misuse("the spec calls process.exit; use input.require to rule an input out");
  };
  isGuarding = true;
  context ??= createContext();
  try {
    return call.runInContext(Object.assign(context, { work }), {
      timeout,
      breakOnSigint,
      displayErrors: false,
    });
  } catch (error) {
    // These are Errors of the other context, which `instanceof` does not recognise.
    const code = (error as { code?: unknown } | null)?.code;
    if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return TIMED_OUT;
    if (code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    Object.assign(process, { exit });
    // Hand the signal to whoever would have had it.
    if (!process.emit("SIGINT", "SIGINT")) process.kill(process.pid, "SIGINT");
    guard.fault = new UsageError(`${guard.path}: the spec was interrupted`);
    throw guard.fault;
  } finally {
    isGuarding = false;
    [stdout.write, stderr.write] = [writeOut, writeError];
    Object.assign(process, { exit, exitCode });
  }
}

/** No handler can run while the spec holds the thread, so these signals get their default effect back. */
function interruptibly<T>(work: () => T): T {
  const handlers = (["SIGTERM", "SIGHUP"] as const).map((signal) => ({
    signal,
    listeners: process.listeners(signal),
  }));
  for (const { signal } of handlers) process.removeAllListeners(signal);
  try {
    return work();
  } finally {
    for (const { signal, listeners } of handlers)
      for (const listener of listeners) process.on(signal, listener);
  }
}
