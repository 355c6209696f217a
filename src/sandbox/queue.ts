// The queue that shares runs among the sandbox's parallel jobs.
import { setTimeout as sleep } from "node:timers/promises";
import { JudgeError, messageOf } from "../errors.js";
import type { Runner } from "./runner.js";

interface Work {
  /** It may wait in a runner behind another run, so that the core has work while Node is busy. */
  light: boolean;
  alone: boolean;
  /** Work with the same key shares a warm process, so it is quicker on a runner that has had such work. */
  warmKey?: string;
  signal?: AbortSignal;
}

interface Entry extends Work {
  start(runner: Runner): Promise<unknown>;
  order: number;
  failures: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Slot {
  runner: Runner;
  held: Entry[];
  /** Of the warm processes that it probably has, the latest last. */
  warmKeys: string[];
}

/** The same number is in supervisor/linux/warm/warm.c. */
const KEPT_WARM = 6;
/** A warm run is shorter than its wall time says, so more of them may wait in a runner. */
const WARM_DEPTH = 5;
/** Stopping a runner loses its warm processes, so a cancelled run gets this long to end by itself. */
const GRACE_MS = 50;

/** Hands work to the runners, first come first served. Work that fails on our side is repeated once. */
export class Queue {
  readonly #slots: Slot[];
  #waiting: Entry[] = [];
  #added = 0;
  #closed = false;

  constructor(runners: Runner[]) {
    this.#slots = runners.map((runner) => ({ runner, held: [], warmKeys: [] }));
  }

  /** `start` resolves to null if the runner handed the work back without starting it. */
  add<T>(start: (runner: Runner) => Promise<T | null>, { light, alone, warmKey, signal }: Work): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const order = this.#added++;
      this.#waiting.push({ start, light, alone, warmKey, signal, order, failures: 0, resolve, reject });
      this.#dispatch();
    });
  }

  /** Rejects the work that has this signal, which has aborted. */
  cancel(signal: AbortSignal): void {
    for (const entry of this.#waiting) if (entry.signal === signal) entry.reject(signal.reason);
    this.#waiting = this.#waiting.filter((entry) => entry.signal !== signal);
    this.#dispatch();
    for (const slot of this.#slots) void this.#stop(slot, signal);
  }

  /** Stops the runners once the work ahead is done. Later work starts them again. */
  restart(): Promise<unknown> {
    const stop = () => Promise.all(this.#slots.map(({ runner }) => runner.stop()));
    return this.add(stop, { light: false, alone: true });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#dispatch();
    await Promise.all(this.#slots.map(({ runner }) => runner.stop()));
  }

  #dispatch(): void {
    if (this.#closed) {
      for (const entry of this.#waiting.splice(0)) entry.reject(new JudgeError("the run was stopped"));
    }
    for (let entry = this.#waiting[0]; entry; entry = this.#waiting[0]) {
      const slot = this.#slotFor(entry);
      if (!slot) return;
      this.#waiting.shift();
      void this.#perform(entry, slot);
    }
  }

  #slotFor(entry: Entry): Slot | undefined {
    const isWarm = ({ warmKeys }: Slot): boolean => warmKeys.includes(entry.warmKey ?? "");
    // Starting another warm process is worth it only on an idle runner, and only to avoid a wait of two runs.
    const cost = (slot: Slot): number =>
      !entry.warmKey || isWarm(slot) ? slot.held.length : 1.5 + WARM_DEPTH * slot.held.length;
    let best: Slot | undefined;
    for (const slot of this.#slots) {
      const running = slot.held[0];
      if (running && (running.alone || entry.alone)) return undefined;
      const { depth } = slot.runner;
      const room = depth > 1 && isWarm(slot) ? Math.max(depth, WARM_DEPTH) : depth;
      const fits = !running || (entry.light && running.light && slot.held.length < room);
      if (fits && (!best || cost(slot) < cost(best))) best = slot;
    }
    return best;
  }

  async #perform(entry: Entry, slot: Slot): Promise<void> {
    slot.held.push(entry);
    const { warmKey } = entry;
    if (warmKey)
      slot.warmKeys = [...slot.warmKeys.filter((key) => key !== warmKey), warmKey].slice(-KEPT_WARM);
    try {
      const result = await entry.start(slot.runner);
      entry.signal?.throwIfAborted();
      if (result === null) this.#putBack(entry);
      else entry.resolve(result);
    } catch (error) {
      // It shares no runner next time, so that a second failure is its own.
      entry.light = false;
      if (entry.signal?.aborted) entry.reject(entry.signal.reason);
      else if (entry.failures++ === 0) this.#putBack(entry);
      else entry.reject(new JudgeError(messageOf(error)));
    }
    slot.held.splice(slot.held.indexOf(entry), 1);
    this.#dispatch();
  }

  /** Never stops a run of someone else's that is ahead in the runner. */
  async #stop(slot: Slot, signal: AbortSignal): Promise<void> {
    while (slot.held.some((entry) => entry.signal === signal)) {
      await sleep(GRACE_MS, null, { ref: false });
      if (slot.held[0]?.signal !== signal) continue;
      slot.warmKeys = [];
      await slot.runner.stop();
    }
  }

  #putBack(entry: Entry): void {
    const at = this.#waiting.findIndex(({ order }) => order > entry.order);
    this.#waiting.splice(at < 0 ? this.#waiting.length : at, 0, entry);
  }
}
