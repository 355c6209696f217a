// `verdict worker`: judges the submissions that `grade --redis` queues.
import { UsageError } from "../errors.js";
import { JudgeService } from "../judge/service/service.js";
import { connect, setUpError } from "../remote/redis.js";
import { serve } from "../remote/worker/serve.js";

export interface WorkerOptions {
  /** Empty for the one in VERDICT_REDIS_URL. */
  redis: string;
  jobs?: number;
  /** Stops the worker, once its jobs are done. */
  signal: AbortSignal;
  log: (message: string) => void;
}

/** Runs a worker: it judges the submissions that any `grade --redis` queues in this Redis. */
export async function work({ redis, jobs, signal, log }: WorkerOptions): Promise<void> {
  const service = new JudgeService({ jobs });
  try {
    const { level, advice } = (await service.judgeWith()).sandbox.isolation;
    if (level !== "full")
      throw new UsageError(`A worker runs untrusted programs, so it needs full isolation. Here, ${advice}`);
    const server = await connect(redis);
    await serve(server, service, signal, log)
      .catch((error) => Promise.reject(setUpError(server.address, error) ?? error))
      .finally(() => server.redis.disconnect());
  } finally {
    await service.close();
  }
}
