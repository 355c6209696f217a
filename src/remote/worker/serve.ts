// A worker's main loop: it finds the gradings in Redis, and takes their jobs.
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../errors.js";
import type { JudgeService } from "../../judge/service/service.js";
import { codeKey } from "../../store/code-key.js";
import { counted } from "../../text.js";
import { calibrate } from "../coordinator/fairness.js";
import { FileFetcher } from "../files.js";
import { EXPIRY_SECONDS, removeGrading } from "../grading.js";
import { FORBIDDEN, type Server } from "../redis.js";
import { GRADINGS, WORKERS } from "../registry.js";
import { installedTools } from "../tools.js";
import { JobConsumer, type WorkerContext } from "./job-consumer.js";

type Consumers = Map<string, JobConsumer>;

const POLL_EVERY_MS = 100;
const RENEW_EVERY_MS = 1000;
/** Each holds a connection for each of its queues. Further gradings wait their turn. */
const MAX_GRADINGS = 16;

/** Takes the jobs of every grading on this Redis until `signal`, then finishes those that it holds. */
export async function serve(
  server: Server,
  service: JudgeService,
  signal: AbortSignal,
  log: (message: string) => void,
): Promise<void> {
  const { redis, address } = server;
  const { jobs } = (await service.judgeWith()).sandbox;
  const info = {
    name: `${hostname()}-${process.pid}`,
    code: codeKey(),
    tools: await installedTools(service),
    calibrationMs: calibrate(),
  };
  const context = { redis, service, jobs, info, log, fetcher: new FileFetcher(redis, service.store) };
  reportOutages(server, log);
  await WORKERS.renew(redis, info);
  const languages = Object.keys(info.tools).filter((tool) => !tool.includes("="));
  log(
    `Worker ${info.name} is ready on ${address}: ${counted(jobs, "job")} at once, in ${languages.join(", ")}`,
  );

  const consumers: Consumers = new Map();
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const working = poll(context, consumers, signal);
  // While Redis is down, `poll` is stuck in a command. If it fails, that is thrown after the clean-up.
  if (!signal.aborted) await Promise.race([working.catch(() => {}), stopped]);
  // With no Redis to take their replies, the running jobs are left to be recovered as stalled.
  if (redis.status !== "ready") return;
  log("Stopping once the running jobs are done");
  await Promise.all([...consumers.values()].map((consumer) => consumer.close()));
  await working;
  await WORKERS.remove(redis, info);
}

async function poll(context: WorkerContext, consumers: Consumers, signal: AbortSignal): Promise<void> {
  let renewedAt = 0;
  while (!signal.aborted) {
    try {
      await reconcile(context, consumers, signal);
      if (performance.now() - renewedAt > RENEW_EVERY_MS) {
        await renewAndCleanUp(context, consumers.size === 0);
        renewedAt = performance.now();
      }
    } catch (error) {
      if (FORBIDDEN.test(messageOf(error))) throw error;
      context.log(`Redis refused a command: ${messageOf(error)}`);
      await sleep(RENEW_EVERY_MS);
    }
    await sleep(POLL_EVERY_MS);
  }
}

async function reconcile(context: WorkerContext, consumers: Consumers, signal: AbortSignal): Promise<void> {
  const gradings = (await GRADINGS.active(context.redis)).filter(({ code }) => code === context.info.code);
  if (signal.aborted) return;
  for (const grading of gradings) {
    if (consumers.has(grading.id) || consumers.size >= MAX_GRADINGS) continue;
    context.log(`Joined grading ${grading.id.slice(0, 8)}`);
    consumers.set(grading.id, new JobConsumer(context, grading));
  }
  for (const [id, consumer] of consumers) {
    if (consumer.forbidden) throw consumer.forbidden;
    // It stays listed while it finishes its jobs, so that the cache is not trimmed under them.
    if (!gradings.some((grading) => grading.id === id))
      void consumer.close().finally(() => consumers.get(id) === consumer && consumers.delete(id));
  }
}

async function renewAndCleanUp({ redis, service, info }: WorkerContext, idle: boolean): Promise<void> {
  await WORKERS.renew(redis, info);
  await WORKERS.removeStale(redis, EXPIRY_SECONDS);
  for (const stale of await GRADINGS.removeStale(redis, EXPIRY_SECONDS)) await removeGrading(redis, stale);
  if (idle) service.store.trim();
}

function reportOutages({ redis, address }: Server, log: (message: string) => void): void {
  redis.once("reconnecting", () => {
    log(`Lost Redis at ${address}; trying again until it is back`);
    redis.once("ready", () => {
      log(`Redis at ${address} is back`);
      reportOutages({ redis, address }, log);
    });
  });
}
