// A worker's handling of one grading's jobs.

import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { JudgeError, messageOf, UsageError } from "../../errors.js";
import type { Judge } from "../../judge/judge.js";
import type { JudgeService } from "../../judge/service/service.js";
import { commandLister } from "../../judge/suite/list-command.js";
import type { Suite } from "../../judge/types.js";
import type { Blob, Hash } from "../../store/data.js";
import { unpackDependency } from "../dependencies.js";
import type { FileFetcher, FileRef } from "../files.js";
import { queueName } from "../grading.js";
import { readJob, unpackSource, unpackSuite } from "../payload.js";
import { FORBIDDEN, PREFIX } from "../redis.js";
import { canTake, type GradingInfo, WORKERS, type WorkerInfo } from "../registry.js";
import type { Reply } from "../reply.js";

export interface WorkerContext {
  redis: Redis;
  service: JudgeService;
  jobs: number;
  info: WorkerInfo;
  fetcher: FileFetcher;
  log: (message: string) => void;
}

// The lock outlasts the longest that hashing a test or matching a pattern keeps us from renewing it.
const RECOVERY = { lockDuration: 20_000, lockRenewTime: 4000, stalledInterval: 1000, runRetryDelay: 1000 };

/** Takes one grading's jobs, from those of its queues for which this worker has the tools. */
export class JobConsumer {
  /** Set once Redis has refused one of the queue's commands to this user. */
  forbidden: Error | null = null;
  readonly #workers: Worker[];
  readonly #failedHere = new Set<string>();
  /** Folders that hold the starter's dependencies. */
  readonly #unpacked: string[] = [];
  #opened: { hash: Hash; ready: Promise<{ judge: Judge; suite: Suite }> } | null = null;
  readonly #fetch: (file: FileRef) => Promise<Blob>;

  constructor(
    private readonly context: WorkerContext,
    { id, code, queues }: GradingInfo,
  ) {
    const { redis, jobs, info, fetcher } = context;
    this.#fetch = (file) => fetcher.get(id, file);
    const options = { ...RECOVERY, connection: redis, prefix: PREFIX, concurrency: jobs };
    this.#workers = queues
      .filter((needs) => canTake(info, code, needs))
      .map((needs) =>
        new Worker(queueName(id, needs), (job) => this.#process(job, needs), options)
          .on("failed", (job, error) => {
            this.#failedHere.add(roundOf(job));
            context.log(`A job failed: ${messageOf(error)}`);
          })
          // The others are a lost connection, which is reported once for all queues, or a withdrawn job.
          .on("error", (error) => {
            if (FORBIDDEN.test(error.message)) this.forbidden = error;
          }),
      );
  }

  /** Finishes the jobs that it has taken. */
  async close(): Promise<void> {
    const closing = this.#workers.map(async (worker) => {
      await worker.close();
      // Looking for stalled jobs writes this key again, even in a queue that has just been removed.
      await this.context.redis.expire(worker.toKey("meta"), 5);
    });
    await Promise.allSettled(closing);
    for (const folder of this.#unpacked.splice(0)) rmSync(folder, { recursive: true, force: true });
  }

  async #process(job: Job, needs: string[]): Promise<Reply> {
    if (job.attemptsMade > 0 && this.#failedHere.has(roundOf(job))) await this.#leaveToOthers(job, needs);
    const data = readJob(job.data);
    const [{ judge, suite }, source] = await Promise.all([
      this.#open(data.suite),
      unpackSource(data.source, this.#fetch),
    ]);
    const judgement = await this.context.service.submit(judge, suite, source).judgement;
    // The fault may be this worker's alone, or a passing one.
    if (judgement.verdict === "JE" && job.attemptsMade === 0) throw new JudgeError(judgement.message);
    return { judgement, worker: this.context.info };
  }

  /** This worker may be broken, so it takes a job's second attempt only if no other worker can. */
  async #leaveToOthers(job: Job, needs: string[]): Promise<void> {
    const { redis, info } = this.context;
    const others = (await WORKERS.active(redis)).filter(({ name }) => name !== info.name);
    if (!others.some((other) => canTake(other, info.code, needs))) return;
    await job.moveToWait(job.token);
    await sleep(RECOVERY.runRetryDelay);
    throw new WaitingError();
  }

  #open(file: FileRef): Promise<{ judge: Judge; suite: Suite }> {
    if (this.#opened?.hash === file.hash) return this.#opened.ready;
    const ready = this.#prepare(file);
    this.#opened = { hash: file.hash, ready };
    ready.catch((error: unknown) => {
      // A command that fails with the reference here would fail again for each job.
      if (!(error instanceof UsageError)) this.#opened = null;
    });
    return ready;
  }

  async #prepare(file: FileRef): Promise<{ judge: Judge; suite: Suite }> {
    const { service } = this.context;
    const { suite, languages, dependencies = [], reference } = await unpackSuite(file, this.#fetch);
    for (const each of dependencies) {
      const folder = service.store.scratchPath();
      this.#unpacked.push(folder);
      suite.rules.starter?.dependencies.push(await unpackDependency(each, folder));
    }
    const judge = await service.judgeWith(languages);
    const { starter, commands = {} } = suite.rules;
    if (!reference || !starter) return { judge, suite };
    const tryCommand = commandLister(async () => judge);
    for (const { run, results, files, tests } of Object.values(commands)) {
      const { command } = await tryCommand(
        { run, results, files },
        { ...reference, path: "this worker" },
        starter,
      );
      if (command.tests.length !== tests.length)
        throw new UsageError(`"${run}" reports other tests on this worker`);
    }
    return { judge, suite };
  }
}

/** A failed job is queued again under its id. Workers that both remembered it would leave it to each other for ever. */
function roundOf(job: Job | undefined): string {
  return `${job?.id} ${job?.timestamp}`;
}
