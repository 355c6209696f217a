import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { CLI, folderWith, verdict } from "../harness.js";
import { newCache } from "../support/new-cache.js";

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 20 });
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A process that is ended with the test. `said()` is what it has printed so far. */
export function start(file, args, env = {}) {
  const child = execa(file, args, { cwd: folderWith(), env, reject: false, stdin: "ignore", all: true });
  let said = "";
  child.all.on("data", (chunk) => {
    said += chunk;
  });
  const stop = (signal) => {
    child.kill(signal);
    return child;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));
  return { ended: child.then((result) => result), stop, said: () => said, pid: child.pid };
}

/** A Redis on loopback that keeps nothing on disk, so that a restart loses everything. */
export async function startRedis(settings = [], port = undefined) {
  port ??= await freePort();
  const server = start("redis-server", [
    "--bind",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--save",
    "",
    ...settings,
  ]);
  await until(() => server.said().includes("Ready to accept connections"));
  const client = new Redis(port, "127.0.0.1", { lazyConnect: true }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return { ...server, port, client, url: `redis://127.0.0.1:${port}` };
}

/** A PATH with these scripts and the C toolchain. A worker probes each language that it finds, which is slow. */
export function pathWith(scripts = {}) {
  const folder = folderWith(scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  spawnSync("sh", ["-c", 'for tool in cc gcc as ld; do ln -s "$(command -v $tool)" "$0"; done', folder]);
  return folder;
}

let shared: Promise<{ VERDICT_CACHE_DIR: string; PATH: string }> | undefined;

/** A one-job worker. Workers share a cache, which no grading uses, unless `env` names another. */
export async function startWorker(url, env = {}) {
  const args = [CLI, "worker", "--redis", url, "--jobs", "1"];
  shared ??= newCache().then((cache) => ({ VERDICT_CACHE_DIR: cache, PATH: pathWith() }));
  const worker = start(process.execPath, args, { ...(await shared), ...env });
  await until(() => /is ready|verdict:/.test(worker.said()));
  return worker;
}

const gradeArgs = (args) => ["grade", ...args, "--json", "--no-explain"];

function reportIn({ stdout, stderr }) {
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** For a test that needs only the report. */
export async function graded(args) {
  return reportIn(await verdict(gradeArgs(args)));
}

/** For a test that watches or signals the process. */
export function startGrade(args, env = {}) {
  const grade = start(process.execPath, [CLI, ...gradeArgs(args)], env);
  return { ...grade, report: () => grade.ended.then(reportIn) };
}

/** The lock of the job that holds a file of this name, once some worker has taken it. */
export async function lockOf(client, fileName) {
  for (const lock of await client.keys("verdict:*:lock")) {
    if ((await client.hget(lock.replace(/:lock$/, ""), "data"))?.includes(fileName)) return lock;
  }
  return undefined;
}

/** Kills a worker. Its locks are dropped, as they would be when they expire. */
export async function kill(worker, client) {
  await worker.stop("SIGKILL");
  for (const lock of await client.keys("verdict:*:lock")) await client.del(lock);
}
