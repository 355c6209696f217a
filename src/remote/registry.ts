// The lists in Redis of the workers and gradings that are active.

import type { Redis } from "ioredis";
import { z } from "zod";
import { ifPossible } from "../errors.js";
import { PREFIX } from "./redis.js";

/** An entry that has not been renewed for this long belongs to a process that is gone. */
const ACTIVE_SECONDS = 30;

/** A list in Redis of running workers or gradings. It uses Redis's clock, so the machines' clocks need not agree. */
class Registry<Entry> {
  constructor(
    private readonly key: string,
    private readonly schema: z.ZodType<Entry>,
  ) {}

  async renew(redis: Redis, entry: Entry): Promise<void> {
    await redis.zadd(this.key, await now(redis), JSON.stringify(entry));
  }

  async remove(redis: Redis, entry: Entry): Promise<void> {
    await redis.zrem(this.key, JSON.stringify(entry));
  }

  async active(redis: Redis): Promise<Entry[]> {
    return this.#parse(await redis.zrangebyscore(this.key, (await now(redis)) - ACTIVE_SECONDS, "+inf"));
  }

  /** Removes, and returns, the entries that have not been renewed for this long. */
  async removeStale(redis: Redis, ageSeconds: number): Promise<Entry[]> {
    const members = await redis.zrangebyscore(this.key, "-inf", (await now(redis)) - ageSeconds);
    if (members.length > 0) await redis.zrem(this.key, members);
    return this.#parse(members);
  }

  #parse(members: string[]): Entry[] {
    return members.flatMap((member) => ifPossible(() => [this.schema.parse(JSON.parse(member))]) ?? []);
  }
}

export const workerInfo = z.object({
  name: z.string(),
  /** Its `codeKey`. It takes only the jobs of a `grade` with the same one, or their verdicts could differ. */
  code: z.string(),
  /** The version of each tool that it has. */
  tools: z.record(z.string(), z.string()),
  calibrationMs: z.number().positive(),
});
export type WorkerInfo = z.infer<typeof workerInfo>;

const gradingInfo = z.object({
  id: z.string().regex(/^[0-9a-f]{32}$/),
  code: z.string(),
  /** One queue for each set of tools that some of its jobs need. */
  queues: z.array(z.array(z.string().regex(/^[\w+=-]{1,64}$/)).max(2)).max(32),
});
export type GradingInfo = z.infer<typeof gradingInfo>;

export const WORKERS = new Registry(`${PREFIX}:workers`, workerInfo);
export const GRADINGS = new Registry(`${PREFIX}:gradings`, gradingInfo);

export function canTake(worker: WorkerInfo, code: string, needs: string[]): boolean {
  return worker.code === code && needs.every((tool) => Object.hasOwn(worker.tools, tool));
}

async function now(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}
