import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { JudgeError, UsageError } from "../../src/errors.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";
import { CLEAN_EXIT, cProgram, openWith, processesWith, requestFor, startDriver } from "./programs.js";

const store = new Store();
afterAll(() => store.close());
const PATIENTLY = { timeout: 60_000, interval: 10 };

/** A run that sleeps for a minute unless its folder holds "go", and how to find its process. */
function sleeper() {
  const workDir = folderWith();
  const marker = randomUUID();
  const request = requestFor(cProgram('if (access("go", F_OK)) sleep(60);'), { args: [marker], workDir });
  const started = (not = 0) => vi.waitUntil(() => processesWith(marker).find((id) => id !== not), PATIENTLY);
  const gone = () => vi.waitUntil(() => processesWith(marker).length === 0, { timeout: 30_000 });
  return { request, started, gone, letNextFinish: () => writeFileSync(join(workDir, "go"), "") };
}

function parentOf(id: number) {
  return Number(readFileSync(`/proc/${id}/status`, "utf8").match(/^PPid:\s*(\d+)/m)[1]);
}

describe.runIf(process.platform === "linux")("failures and order", () => {
  async function best(jobs = 2) {
    const sandbox = await openWith(store, {}, jobs);
    onTestFinished(() => sandbox.close());
    return sandbox;
  }

  test.for([
    ["its supervisor", parentOf],
    ["the program itself", (id) => id],
  ])("repeats a run when something kills %s, but only once", async ([, victimOf]) => {
    const sandbox = await best();
    const once = sleeper();
    const repeated = sandbox.run(once.request);
    const id = await once.started();
    await vi.waitUntil(() => readFileSync(`/proc/${id}/stat`, "utf8").includes(") S "), PATIENTLY);
    once.letNextFinish();
    process.kill(victimOf(id), "SIGKILL");
    expect((await repeated).end).toEqual(CLEAN_EXIT);
    await once.gone();

    const twice = sleeper();
    const failed = sandbox.run(twice.request).catch((error) => error);
    const first = await twice.started();
    process.kill(victimOf(first), "SIGKILL");
    process.kill(victimOf(await twice.started(first)), "SIGKILL");
    expect(await failed).toBeInstanceOf(JudgeError);
  });

  test("keeps no short run waiting behind a long one", async () => {
    const sandbox = await best();
    const short = () => Promise.all(Array.from({ length: 40 }, () => sandbox.run(requestFor("/bin/true"))));
    await short();
    let longIsOver = false;
    sandbox.run(sleeper().request).then(
      () => {
        longIsOver = true;
      },
      () => {},
    );
    await short();
    expect(longIsOver).toBe(false);
  });

  test("runs nothing beside a run that asks to be alone", async () => {
    const sandbox = await best(3);
    const program =
      cProgram(`for (int i = 0; i < 2; i++) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);
      printf("%f ", t.tv_sec + t.tv_nsec / 1e9); usleep(30000); }`);
    const runs = await Promise.all(
      [0, 1, 2, 3, 4].map((i) => sandbox.run(requestFor(program, { alone: i === 2 }))),
    );
    const [a, b, alone, c, d] = runs.map(({ stdout }) => stdout.toString().split(" ", 2).map(Number));
    expect(Math.max(a[1], b[1])).toBeLessThan(alone[0]);
    expect(Math.min(c[0], d[0])).toBeGreaterThan(alone[1]);
  });

  test("says that a run was starved when it waited for a core, and not when it slept", async () => {
    const sandbox = await best();
    const crowd = cProgram(`cpu_set_t one; CPU_ZERO(&one); CPU_SET(sched_getcpu(), &one);
      sched_setaffinity(0, sizeof one, &one); fork(); fork(); compute(2000);`);
    expect(await sandbox.run(requestFor(crowd, { limits: { wallMs: 300 } }))).toMatchObject({
      starved: true,
    });
    const asleep = await sandbox.run(requestFor("/bin/sleep", { args: ["60"], limits: { wallMs: 2000 } }));
    expect(asleep).toMatchObject({ end: { kind: "wall" }, starved: false });
  });

  test("closing stops what runs, and rejects what waits", async () => {
    const sandbox = await best(1);
    const { request, started, gone } = sleeper();
    const results = Promise.allSettled([sandbox.run(request), sandbox.run(request), sandbox.run(request)]);
    await started();
    await sandbox.close();
    expect((await results).map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
    await gone();
  });

  test.for(["namespaces", "landlock", "portable"])(
    "nothing outlives a killed Node under %s",
    async (mechanism, { skip }) => {
      const driver = await startDriver({ mechanism });
      skip(!driver);
      const { request, started, gone } = sleeper();
      void driver.run(request);
      await started();
      process.kill(driver.pid, "SIGKILL");
      await gone();
      await vi.waitUntil(() => processesWith(`/scratch/${driver.pid}-`).length === 0, PATIENTLY);
    },
  );

  test("a missing build is our failure", async () => {
    const request = requestFor("/bin/cat", { args: ["/no/such/build"], readable: ["/no/such/build"] });
    await expect((await best()).run(request)).rejects.toThrow("/no/such/build is missing");
  });

  test("an output that cannot be saved is our failure, and its path is left to the caller", async () => {
    const spoolTo = folderWith();
    const printing = (await best()).run(requestFor(cProgram("fill(1, 1);"), { spoolTo }));
    await expect(printing).rejects.toThrow(`cannot write ${spoolTo}`);
    expect(existsSync(spoolTo)).toBe(true);
  });

  test("keeps a cache out of sight although it lies in a readable folder", async () => {
    const folder = folderWith({ "tool/file": "tool" });
    mkdirSync(join(folder, "tool/cache"));
    const inner = new Store(join(folder, "tool/cache"));
    const sandbox = await openWith(inner, {});
    const args = [join(folder, "tool/file"), inner.put(Buffer.from("answer")).path];
    const run = await sandbox.run(requestFor("/bin/cat", { args, readable: [folder] }));
    await sandbox.close();
    inner.close();
    expect(run.stdout.toString()).toBe("tool");
  });

  test("shows a toolchain that is installed straight into the home, but not the home", async () => {
    const home = folderWith({ "lib/file": "tool", "grades.csv": "grades" });
    const sandbox = await openWith(store, { HOME: home });
    const args = [join(home, "lib/file"), join(home, "grades.csv")];
    const run = await sandbox.run(requestFor("/bin/cat", { args, readable: [home] }));
    await sandbox.close();
    expect(run.stdout.toString()).toBe("tool");
  });

  test("without a compiler, says so and still runs", async () => {
    const empty = new Store(folderWith());
    const sandbox = await openWith(empty, { PATH: folderWith() });
    expect(sandbox.isolation).toMatchObject({
      level: "none",
      advice: expect.stringContaining("no C compiler"),
    });
    expect(await sandbox.run(requestFor("/bin/true"))).toMatchObject({ end: CLEAN_EXIT, cpuMs: null });
    await sandbox.close();
    empty.close();
  });

  test("refuses an unknown VERDICT_SANDBOX", async () => {
    await expect(openWith(store, { VERDICT_SANDBOX: "docker" })).rejects.toThrow(UsageError);
  });
});
