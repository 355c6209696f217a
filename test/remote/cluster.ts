import { once } from "node:events";
import { createServer } from "node:net";
import { execa } from "execa";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { CLI, folderWith, verdict } from "../harness.js";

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

let builtCache: Promise<string> | undefined;

/** A cache that holds only the supervisor, which a worker builds before it finds that it has no Redis. */
async function newCache() {
  builtCache ??= (async () => {
    const cache = folderWith();
    await verdict(["worker", "--redis", "none"], { env: { VERDICT_CACHE_DIR: cache } });
    return cache;
  })();
  const copy = folderWith();
  await execa("cp", ["-a", `${await builtCache}/.`, copy]);
  return copy;
}

/** A one-job worker with a cache of its own. */
export async function startWorker(url, env = {}) {
  const args = [CLI, "worker", "--redis", url, "--jobs", "1"];
  const worker = start(process.execPath, args, { VERDICT_CACHE_DIR: await newCache(), ...env });
  await until(() => /is ready|verdict:/.test(worker.said()));
  return worker;
}

export function startGrade(args, env = {}) {
  const grade = start(process.execPath, [CLI, "grade", ...args, "--json", "--no-explain"], env);
  const report = async () => {
    const { stdout, stderr } = await grade.ended;
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { ...grade, report };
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
