import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { judgeClass } from "../../src/judge/service/class.js";
import { JudgeService } from "../../src/judge/service/service.js";
import { Turns } from "../../src/judge/service/turns.js";
import { prepareSuite } from "../../src/judge/suite/suite.js";
import { folderWith } from "../harness.js";

const SOON = { timeout: 15_000 };
const LOOPS = "while (clock() < 20 * CLOCKS_PER_SEC);";
const SLEEPS = "sleep(40);";

/** A C program that the cache has not seen. It does `work` under a name of its own, and then prints the answer. */
function program(work = "") {
  const name = `p${randomBytes(6).toString("hex")}`;
  const headers = ["stdio", "time", "unistd", "sys/prctl"].map((each) => `#include <${each}.h>\n`).join("");
  const text = `${headers}int main() { prctl(PR_SET_NAME, "${name}"); ${work} puts("7"); }`;
  return { name, language: "c", entry: "a.c", files: [{ path: "a.c", bytes: Buffer.from(text) }] };
}

function isRunning({ name }) {
  return readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/comm`, "utf8").trim() === name;
    } catch {
      return false;
    }
  });
}

async function opened(jobs, timeLimit, tests = 1) {
  const service = new JudgeService({ jobs });
  onTestFinished(() => service.close());
  const files = Array.from({ length: tests }, (_, at) => ({ [`${at}.in`]: `${at}\n`, [`${at}.ans`]: "7\n" }));
  const [open] = (await service.load(folderWith(Object.assign({}, ...files)), { timeLimit })).problems;
  const suite = await prepareSuite(open.judge, open.problem, () => {});
  return { ...open, suite, submit: (source, owner) => service.submit(open.judge, suite, source, owner) };
}

test("one owner's endless loops delay another by at most one submission", async () => {
  const { submit } = await opened(1, 0.05, 3);
  const loops = Array.from({ length: 4 }, () => submit(program(LOOPS), "many").judgement);
  const ended = [];
  await Promise.all(
    [...loops, submit(program(), "one").judgement].map(async (each) => ended.push((await each).verdict)),
  );
  expect(ended.toSorted()).toEqual(["AC", "TLE", "TLE", "TLE", "TLE"]);
  expect(ended.indexOf("AC")).toBeLessThanOrEqual(1);
}, 60_000);

test("owners with long queues take turns, and no more than twice the cores are under way", async () => {
  const turns = new Turns(1);
  const begun = [];
  let [running, most] = [0, 0];
  const work = async (owner) => {
    begun.push(owner);
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
  };
  const { signal } = new AbortController();
  await Promise.all([..."aaabbbccd"].map((owner) => turns.take(owner, signal, () => work(owner))));
  expect(begun.indexOf("d")).toBeLessThan(begun.lastIndexOf("c"));
  expect([begun.length, most, new Set(begun.slice(-3)).size]).toEqual([9, 2, 3]);
});

test.for(["isolated", "none"])("cancelling stops a submission's process, and no other: %s", async (kind) => {
  if (kind === "none") vi.stubEnv("VERDICT_SANDBOX", kind);
  const { submit } = await opened(1, 30).finally(() => vi.unstubAllEnvs());
  const sleeper = program(SLEEPS);
  const [running, waiting] = [submit(sleeper, "a"), submit(program(SLEEPS), "a")];
  await vi.waitUntil(() => isRunning(sleeper), SOON);
  const other = submit(program(), "b");

  waiting.cancel();
  await expect(waiting.judgement).rejects.toMatchObject({ name: "AbortError" });
  expect(isRunning(sleeper)).toBe(true);
  running.cancel();
  await expect(running.judgement).rejects.toMatchObject({ name: "AbortError" });
  await vi.waitUntil(() => !isRunning(sleeper), SOON);
  expect((await other.judgement).verdict).toBe("AC");

  // The stopped run left no verdict in the cache.
  submit(sleeper, "a");
  await vi.waitUntil(() => isRunning(sleeper), SOON);
});

test("a cancelled run leaves no file of its output", async () => {
  const { service, submit } = await opened(1, 30);
  const scratch = dirname(service.store.scratchPath());
  const spools = () => readdirSync(scratch).filter((name) => statSync(join(scratch, name)).size > 2 ** 20);
  const printer = program(`for (int i = 0; i < 4 << 20; i++) putchar('7'); fflush(stdout); ${SLEEPS}`);
  const { judgement, cancel } = submit(printer, "a");
  await vi.waitUntil(() => isRunning(printer) && spools().length > 0, SOON);
  cancel();
  await expect(judgement).rejects.toMatchObject({ name: "AbortError" });
  await vi.waitUntil(() => spools().length === 0, SOON);
});

test("closing the service cancels what is unfinished", async () => {
  const { service, submit } = await opened(1, 30);
  const sleeper = program(SLEEPS);
  const submitted = [submit(sleeper, "a"), submit(program(), "a")];
  await vi.waitUntil(() => isRunning(sleeper), SOON);
  await service.close();
  for (const { judgement } of submitted)
    await expect(judgement).rejects.toMatchObject({ name: "AbortError" });
  await vi.waitUntil(() => !isRunning(sleeper), SOON);
  for (const late of [submit(program()).judgement, service.judgeWith(), service.load(folderWith(), {})])
    await expect(late).rejects.toThrow("is closed");
});

test("closing the service rejects a load that is under way", async () => {
  const service = new JudgeService({ jobs: 1 });
  const loading = service.load(folderWith({ "1.in": "1\n", "1.ans": "7\n" }), {});
  await Promise.all([expect(loading).rejects.toThrow("is closed"), service.close()]);
});

test("cancelling frees a turn whose work goes on, as a build does", async () => {
  const turns = new Turns(1);
  const over = new AbortController();
  const building = turns.take("a", over.signal, () => new Promise(() => {}));
  const next = turns.take("a", new AbortController().signal, async () => "judged");
  await new Promise(setImmediate);
  over.abort();
  await expect(building).rejects.toMatchObject({ name: "AbortError" });
  expect(await next).toBe("judged");
});

test("a loaded problem is hidden, whether or not the sandbox was open", async () => {
  const service = new JudgeService({ jobs: 1 });
  onTestFinished(() => service.close());
  const files = ["a", "b", "c"].flatMap((name) => [".in", ".ans"].map((end) => [`${name}/1${end}`, name]));
  const folder = folderWith(Object.fromEntries(files));
  const request = {
    argv: ["/bin/cat", ...["a", "b", "c"].map((name) => join(folder, name, "1.ans"))],
    readable: [folder],
    limits: { cpuMs: 5000, wallMs: 15_000, memoryMiB: 64, outputBytes: 1024 },
  };
  for (const [name, seen] of Object.entries({ a: "bc", b: "c" })) {
    const { judge } = await service.load(join(folder, name), {});
    expect(String((await judge.sandbox.run(request)).stdout)).toBe(seen);
  }
});

test("a class whose listener throws is cancelled", async () => {
  const open = await opened(2, 30);
  const sleeper = program(SLEEPS);
  const judging = judgeClass(open, open.suite, [sleeper, program("sleep(2);")], ({ done }) => {
    if (done > 0) throw new Error("enough");
  });
  judging.catch(() => {});
  await vi.waitUntil(() => isRunning(sleeper), SOON);
  await expect(judging).rejects.toThrow("enough");
  await vi.waitUntil(() => !isRunning(sleeper), SOON);
});
