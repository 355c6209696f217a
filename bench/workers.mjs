import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { CLI, dist, median, ROOT, timed } from "./measure.mjs";

export default async function ({ scratch, quick }) {
  const port = await freePort();
  const settings = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""];
  const stopRedis = await started("redis-server", settings, { cwd: scratch }, "Ready to accept");
  try {
    const url = `redis://127.0.0.1:${port}`;
    return [await againstLocal(scratch, url, quick ? 1 : 3), await feeding(url, quick ? 500 : 5000)];
  } finally {
    await stopRedis();
  }
}

/** The example class, with every cache empty but for the suite, which both sides prepare on the same machine. */
async function againstLocal(scratch, url, rounds) {
  const problem = join(scratch, "boxes-tests");
  const freshCache = () => ({
    cwd: scratch,
    env: { VERDICT_CACHE_DIR: mkdtempSync(join(scratch, "cache-")) },
  });
  const boxes = join(ROOT, "problems/boxes");
  const grade = async (...flags) => {
    const options = freshCache();
    await execa("node", [CLI, "generate", boxes, "--out", problem], options);
    const args = [
      CLI,
      "grade",
      boxes,
      join(ROOT, "submissions/boxes"),
      "--no-explain",
      "--json",
      "--jobs",
      "2",
      ...flags,
    ];
    let stdout;
    const ms = await timed(async () => ({ stdout } = await execa("node", args, options)));
    return {
      ms,
      grades: JSON.stringify(JSON.parse(stdout).submissions.map((row) => [row.id, row.verdict, row.score])),
    };
  };
  const onWorkers = async () => {
    const args = [CLI, "worker", "--redis", url, "--jobs", "1"];
    const stops = [
      await started("node", args, freshCache(), "is ready"),
      await started("node", args, freshCache(), "is ready"),
    ];
    return grade("--redis", url).finally(() => Promise.all(stops.map((stop) => stop())));
  };

  const ratios = [];
  const seconds = [];
  for (let round = 0; round < rounds; round++) {
    const [remote, local] =
      round % 2 === 0 ? [await onWorkers(), await grade()] : [await grade(), await onWorkers()].reverse();
    if (remote.grades !== local.grades)
      throw new Error(`workers gave ${remote.grades}, a local run ${local.grades}`);
    ratios.push(remote.ms / local.ms);
    seconds.push(local.ms / 1000);
  }
  return {
    work: "the example class on two one-job workers",
    baseline: "a local --jobs 2",
    ratios,
    atMost: 1.15,
    detail: `a local run takes ${median(seconds).toFixed(1)} s`,
  };
}

/** Our side of the queue alone: the jobs are answered at once, by a stand-in that runs nothing. */
async function feeding(url, jobs) {
  const [{ Queue, Worker }, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
  const [{ runJobs }, { packSource }, { GRADINGS }, { queueName }, { connect }, { keyOf }] =
    await Promise.all(
      [
        "remote/coordinator/run-jobs",
        "remote/payload",
        "remote/registry",
        "remote/grading",
        "remote/redis",
        "store/data",
      ].map((name) => dist(`${name}.js`)),
    );
  const { judgeFailure } = await dist("judge/submission.js");
  const result = { verdict: "AC", wallMs: 1.5, cpuMs: 1, memoryKiB: 1024, borderline: false };
  const results = Array.from({ length: 30 }, (_, test) => ({ test: `secret/${test}`, ...result }));
  const reply = {
    worker: { name: "stand-in", code: "", tools: {}, calibrationMs: 1 },
    judgement: { ...judgeFailure(""), verdict: "AC", earned: 1, results },
  };
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const answer = (name) =>
    new Worker(name, async () => reply, { connection, prefix: "verdict", concurrency: 64 });
  const server = await connect(url);

  const ours = async (round) => {
    const files = new Map();
    const orders = Array.from({ length: jobs }, (_, index) => {
      const bytes = Buffer.from(`// ${round} ${index}`.padEnd(2048));
      const source = packSource({ language: "c", entry: null, files: [{ path: "main.c", bytes }] }, files);
      return { id: keyOf(source), needs: ["c"], data: { suite: source.files[0].bytes, source } };
    });
    const running = runJobs(server, orders, files, {
      signal: new AbortController().signal,
      onProgress() {},
    });
    let grading;
    while (!grading) [grading] = await GRADINGS.active(connection);
    const worker = answer(queueName(grading.id, ["c"]));
    const replies = await running.finally(() => worker.close());
    if ([...replies.values()].filter((each) => each.worker).length !== jobs)
      throw new Error("a job got no reply");
  };
  const bare = async (round) => {
    const queue = new Queue(`bare-${round}`, { connection, prefix: "verdict" });
    const worker = answer(queue.name);
    let left = jobs;
    const done = new Promise((resolve) => worker.on("completed", () => --left === 0 && resolve()));
    await queue.addBulk(Array.from({ length: jobs }, () => ({ name: "job", data: {} })));
    await done;
    await worker.close();
    await queue.obliterate();
    await queue.close();
  };
  try {
    const rounds = [];
    for (let round = 0; round < 3; round++)
      rounds.push([await timed(() => ours(round)), await timed(() => bare(round))]);
    const rate = (jobs * 1000) / median(rounds.map(([ms]) => ms));
    return {
      work: `feeding ${jobs} jobs of a 2 KiB source and 30 results each, and collecting them`,
      baseline: "the time of as many empty BullMQ jobs",
      ratios: rounds.map(([ms, bareMs]) => ms / bareMs),
      detail: `${Math.round(rate)} jobs a second, with the stand-in worker in the same process`,
    };
  } finally {
    server.redis.disconnect();
    connection.disconnect();
  }
}

/** Starts a server, waits until it prints `ready`, and returns how to stop it. */
async function started(file, args, options, ready) {
  const child = execa(file, args, { ...options, reject: false, all: true });
  const stop = async () => {
    child.kill();
    await child;
  };
  await new Promise((resolve, reject) => {
    child.all.on("data", (chunk) => String(chunk).includes(ready) && resolve());
    child.then(({ all, shortMessage }) => reject(new Error(`${file} stopped: ${all || shortMessage}`)));
  });
  return stop;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
