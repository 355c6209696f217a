// Queues jobs for the workers, and waits for their replies.
import { setTimeout as sleep } from "node:timers/promises";
import { JudgeError } from "../../errors.js";
import type { OnProgress, Progress } from "../../progress.js";
import { codeKey } from "../../store/code-key.js";
import type { Data, Hash } from "../../store/data.js";
import { type Server, setUpError } from "../redis.js";
import { canTake, WORKERS, type WorkerInfo } from "../registry.js";
import type { Reply } from "../reply.js";
import { Batch, type QueuedJob } from "./batch.js";

interface Listeners {
  signal: AbortSignal;
  onProgress: OnProgress;
}

const COLLECT_EVERY_MS = 50;
const RENEW_EVERY_MS = 1000;
const LONGEST_OUTAGE_MINUTES = 5;

/** Queues the jobs and waits for a reply to each. However it ends, it takes them out of Redis again. */
export async function runJobs(
  server: Server,
  jobs: QueuedJob[],
  files: Map<Hash, Data>,
  listeners: Listeners,
): Promise<Map<Hash, Reply>> {
  const batch = new Batch(server.redis, jobs, files);
  const work = async (): Promise<void> => {
    try {
      await waitForReplies(server, batch, listeners);
      // A job that kills its worker also fails the jobs beside it, so each failed job is run again alone.
      for (const [id, { worker }] of [...batch.replies]) {
        if (worker) continue;
        await batch.forget(id);
        await waitForReplies(server, batch, listeners);
      }
    } finally {
      // The replies matter more, and workers remove what is left once it expires.
      await batch.withdraw().catch(() => {});
    }
  };
  await watchForOutage(server, listeners, work()).catch((error) => {
    throw setUpError(server.address, error) ?? error;
  });
  return batch.replies;
}

async function waitForReplies(
  { redis }: Server,
  batch: Batch,
  { signal, onProgress }: Listeners,
): Promise<void> {
  const publish = (): Promise<void> =>
    batch.publish((done, total) => {
      signal.throwIfAborted();
      onProgress({ kind: "step", stage: "Sending the tests", done, total });
    });
  await publish();
  let workers = await WORKERS.active(redis);
  let renewedAt = performance.now();
  for (;;) {
    signal.throwIfAborted();
    await batch.collect();
    if (batch.pending().length === 0) return;
    onProgress(describeWait(batch, workers));
    if (performance.now() - renewedAt > RENEW_EVERY_MS) {
      if (!(await batch.renew())) await publish();
      workers = await WORKERS.active(redis);
      renewedAt = performance.now();
    }
    await sleep(COLLECT_EVERY_MS);
  }
}

function describeWait(batch: Batch, workers: WorkerInfo[]): Progress {
  const pending = batch.pending();
  const counts = { done: batch.replies.size, total: batch.replies.size + pending.length };
  const code = codeKey();
  const able = workers.filter((worker) => worker.code === code);
  const needed = [...new Map(pending.map(({ needs }) => [needs.join(" and ") || "any tools", needs]))];
  if (!needed.some(([, needs]) => able.some((worker) => canTake(worker, code, needs)))) {
    const others = workers.filter((worker) => worker.code !== code).map(({ name }) => name);
    const hint = others.length > 0 ? `; another version of verdict runs on ${others.join(", ")}` : "";
    const stage = `Waiting for a worker with ${needed.map(([words]) => words).join(", or ")}${hint}`;
    return { kind: "step", stage, ...counts };
  }
  const judged = new Map(able.map(({ name }) => [name, 0]));
  for (const { worker } of batch.replies.values()) {
    if (worker) judged.set(worker.name, (judged.get(worker.name) ?? 0) + 1);
  }
  const tallies = [...judged].sort().map(([name, count]) => `${name}: ${count}`);
  return { kind: "step", stage: "Judging on workers", ...counts, detail: tallies.join(", ") };
}

/** Commands wait silently while Redis is down. This reports the wait, limits it, and handles Ctrl-C. */
function watchForOutage(
  { redis, address }: Server,
  { signal, onProgress }: Listeners,
  work: Promise<void>,
): Promise<void> {
  let seenAt = performance.now();
  let timer: NodeJS.Timeout | undefined;
  const outage = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      if (redis.status === "ready") seenAt = performance.now();
      else if (signal.aborted) reject(signal.reason);
      else if (performance.now() - seenAt < LONGEST_OUTAGE_MINUTES * 60_000) {
        onProgress({ kind: "step", stage: `Waiting for Redis at ${address} to come back` });
      } else {
        const outage = `has been unreachable for ${LONGEST_OUTAGE_MINUTES} minutes`;
        reject(new JudgeError(`Redis at ${address} ${outage}; start it and grade again`));
      }
    }, 250);
  });
  return Promise.race([work, outage]).finally(() => clearInterval(timer));
}
