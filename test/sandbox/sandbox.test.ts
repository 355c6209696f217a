import { randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { JudgeError, UsageError } from "../../src/errors.js";
import { tryGuards } from "../../src/sandbox/guards.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";
import {
  CLEAN_EXIT,
  cProgram,
  NOT_OFFERED,
  processesWith,
  requestFor,
  SANITIZED,
  STRICT,
  startDriver,
} from "./programs.js";

const store = new Store();
afterAll(() => store.close());
const PATIENTLY = { timeout: 60_000, interval: 10 };

async function open(env: Record<string, string>, jobs = 2, where = store) {
  for (const [name, value] of Object.entries({ VERDICT_SUPERVISOR_FLAGS: STRICT, ...env }))
    vi.stubEnv(name, value);
  try {
    return await Sandbox.open({ store: where, jobs });
  } finally {
    vi.unstubAllEnvs();
  }
}

const SETTINGS = [
  ...["namespaces", "landlock", "limits", "portable", "none"].map((name) => [
    name,
    { VERDICT_SANDBOX: name },
  ]),
  ["namespaces under ASan and UBSan", { VERDICT_SANDBOX: "namespaces", VERDICT_SUPERVISOR_FLAGS: SANITIZED }],
];

for (const [name, env] of SETTINGS) {
  const sandbox = await open(env).catch((error) => {
    if (!NOT_OFFERED.test(error.message)) throw error;
  });
  afterAll(() => sandbox?.close());
  const measured = name !== "none";
  const traced = measured && name !== "portable";
  const run = (body, { outside = "", ...more } = {}) =>
    sandbox.run(requestFor(cProgram(body, outside), more));

  describe.skipIf(!sandbox)(name, () => {
    test.for([
      ["return 3;", { kind: "exit", code: 3 }],
      ["abort();", { kind: "signal", signal: "SIGABRT" }],
      ["*(volatile int *)0 = 1;", { kind: "signal", signal: "SIGSEGV" }],
      ["raise(SIGKILL);", { kind: "signal", signal: "SIGKILL" }],
      ["raise(SIGPIPE);", { kind: "signal", signal: "SIGPIPE" }],
    ])("reports how %s ends", async ([body, end]) => {
      expect((await run(body)).end).toEqual(end);
    });

    test.for([0, 1, 65_536, 131_072, 131_073, 3_000_000])(
      "passes %i bytes through unchanged",
      async (size) => {
        const bytes = randomBytes(size);
        const path = join(folderWith({ input: bytes }), "input");
        const limits = { outputBytes: size };
        for (const more of [{ stdin: bytes }, { stdin: { path, size }, spoolTo: store.scratchPath() }]) {
          const { end, stdout } = await sandbox.run(requestFor("/bin/cat", { limits, ...more }));
          expect(end).toEqual(CLEAN_EXIT);
          expect(readAll(stdout).equals(bytes)).toBe(true);
          expect(Buffer.isBuffer(stdout)).toBe(!(measured && more.spoolTo && size > 131_072));
        }
      },
    );

    test("lets a program leave without reading", async () => {
      expect((await run("", { stdin: Buffer.alloc(1 << 20) })).end).toEqual(CLEAN_EXIT);
    });

    test.for(['printf("12345678901");', "fill(1, 500);"])("stops %s at the output limit", async (body) => {
      const { end, stdout } = await run(body, { limits: { outputBytes: 10 } });
      expect([end, stdout.length]).toEqual([{ kind: "output" }, 10]);
    });

    test("keeps the start and the end of a long standard error", async () => {
      const { stderr } = await run('fputs("start", stderr); fill(2, 3); fputs("end", stderr);');
      expect(stderr.toString()).toBe(`start${"\0".repeat(65_536 - 8)}end`);
    });

    test("stops a sleeper at the wall limit", async () => {
      const { end, wallMs } = await run("sleep(60);", { limits: { wallMs: 200 } });
      expect(end).toEqual({ kind: "wall" });
      expect(wallMs).toBeGreaterThanOrEqual(190);
    });

    test.runIf(measured)("stops at the CPU limit, all threads together", async () => {
      const body =
        "pthread_t t; pthread_create(&t, 0, (void *)compute, (void *)150); compute(150); pthread_join(t, 0);";
      expect((await run(body, { limits: { cpuMs: 200 } })).end).toEqual({ kind: "cpu" });
    });

    test.runIf(measured)("measures CPU time and peak memory", async () => {
      const { cpuMs, memoryKiB } = await run("free(touch(malloc(50 * MIB), 50)); compute(300);");
      expect(cpuMs).toBeGreaterThanOrEqual(300);
      expect(Math.round(memoryKiB / 1024 / 10)).toBe(5);
    });

    test.runIf(measured && !env.VERDICT_SUPERVISOR_FLAGS)("reads a trivial program under 3 MiB", async () => {
      await sandbox.run(
        requestFor("/bin/cat", { stdin: Buffer.alloc(20 << 20), limits: { outputBytes: 20 << 20 } }),
      );
      expect((await run("")).memoryKiB).toBeLessThan(3 * 1024);
    });

    test.runIf(traced).for([
      ["slow growth", "for (int i = 0; i < 200; i++) touch(malloc(MIB), 1);"],
      ["a static array", "touch(array, 100);", "char array[100 * MIB];"],
      [
        "a static array larger than the machine",
        "array[0] = 1;",
        'extern char array[]; asm(".comm array, 1 << 44");',
      ],
      ["an allocation larger than the machine", "touch(malloc(1L << 47), 1);"],
      [
        "endless recursion",
        "down(999999);",
        "int down(int n) { volatile char f[200] = {1}; return n ? down(n - 1) + *f : 0; }",
      ],
      [
        "a thread that outlives main",
        "pthread_t t; pthread_create(&t, 0, grow, 0); pthread_exit(0);",
        "void *grow(void *_) { usleep(50000); touch(malloc(100 * MIB), 100); sleep(90); }",
      ],
    ])("tells %s from a crash", async ([, body, outside]) => {
      expect((await run(body, { outside, limits: { memoryMiB: 64 } })).end).toEqual({ kind: "memory" });
    });

    test("does not mind memory that is reserved, or refused, but not used", async () => {
      const { end } = await run("return !malloc(512 * MIB) || malloc(1L << 47);", {
        limits: { memoryMiB: 64 },
      });
      expect(end).toEqual(CLEAN_EXIT);
    });

    test("gives each of many queued runs its own result, around slow ones", async () => {
      const program = cProgram('int n; scanf("%d", &n); if (n % 50 == 7) usleep(60000); printf("%d", n);');
      const numbers = Array.from({ length: measured ? 300 : 20 }, (_, n) => String(n));
      const runs = await Promise.all(
        numbers.map((n) => sandbox.run(requestFor(program, { stdin: Buffer.from(n) }))),
      );
      expect(runs.map(({ stdout }) => stdout.toString())).toEqual(numbers);
    });

    test("throws for a program that cannot be started, and goes on", async () => {
      const failing = sandbox.run(requestFor("/no/such/program", { readable: [] }));
      const next = Promise.all([run(""), run(""), run("")]);
      await expect(failing).rejects.toThrow(JudgeError);
      await expect(failing).rejects.toThrow("cannot start /no/such/program");
      expect((await next).map(({ end }) => end)).toEqual([CLEAN_EXIT, CLEAN_EXIT, CLEAN_EXIT]);
    });

    describe("interaction", () => {
      const interact = (submission, interactor, limits = {}) =>
        sandbox.interact(requestFor(cProgram(submission), { limits }), requestFor(cProgram(interactor)));
      const UNTIL_EOF = "while (getchar() != EOF);";

      test.for([
        ["a crash on the interactor's leaving", `${UNTIL_EOF} abort();`, "return 43;", "interactor"],
        ["a rejection on the submission's crash", "abort();", `${UNTIL_EOF} return 43;`, "submission"],
        [
          "closing a pipe before leaving",
          `${UNTIL_EOF} abort();`,
          "close(1); usleep(2000); return 43;",
          "interactor",
        ],
      ])("knows who stopped first, every time: %s", async ([, submission, interactor, first]) => {
        const rounds = Array.from({ length: measured ? 100 : 10 }, () => interact(submission, interactor));
        const results = (await Promise.all(rounds)).map((r) => [
          r.stoppedFirst,
          r.submission.end.signal,
          r.interactor.end.code,
        ]);
        expect(results).toEqual(rounds.map(() => [first, "SIGABRT", 43]));
      });

      test("carries a dialogue, even through /dev/stdin", async () => {
        const { submission, interactor } = await interact(
          'FILE *in = fopen(argc > 1 ? argv[1] : "/dev/stdin", "r") ?: stdin; for (int n; fscanf(in, "%d", &n) == 1;) printf("%d\\n", n + 1), fflush(stdout);',
          'for (int n = 0, m; n < 500; n++) if (printf("%d\\n", n), fflush(stdout), scanf("%d", &m) != 1 || m != n + 1) return 43; return 42;',
        );
        expect([submission.end, interactor.end.code]).toEqual([CLEAN_EXIT, 42]);
      });

      test("breaks no pipe, on either side", async () => {
        const talker = `${UNTIL_EOF} return !fill(1, 2);`;
        expect((await interact(talker, "")).submission.end).toEqual(CLEAN_EXIT);
        expect((await interact("", talker)).interactor.end).toEqual(CLEAN_EXIT);
      });

      test("stops a deadlock", async () => {
        const result = await interact(UNTIL_EOF, `${UNTIL_EOF} return 43;`, { wallMs: 200 });
        expect(result).toMatchObject({ stoppedFirst: "submission", submission: { end: { kind: "wall" } } });
      });

      test("throws if one side cannot be started", async () => {
        const both = sandbox.interact(
          requestFor("/bin/cat"),
          requestFor("/no/such/program", { readable: [] }),
        );
        await expect(both).rejects.toThrow("cannot start /no/such/program");
      });
    });

    test("finds that its guards hold only under full isolation", async () => {
      const results = await tryGuards(sandbox, store);
      if (sandbox.isolation.level === "full") expect(results.filter(({ holds }) => !holds)).toEqual([]);
      else if (name !== "limits") expect(results.filter(({ holds }) => holds)).toEqual([]);
      else expect(results).toContainEqual({ guard: "cannot read your files", holds: false });
    });
  });
}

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
    const sandbox = await open({}, jobs);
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

  test("a full disk is our failure", async () => {
    const sandbox = await best();
    const printing = requestFor(cProgram("fill(1, 1);"), { spoolTo: "/dev/full" });
    await expect(sandbox.run(printing)).rejects.toThrow(/No space left on device/);
  });

  test("keeps a cache out of sight although it lies in a readable folder", async () => {
    const folder = folderWith({ "tool/file": "tool" });
    mkdirSync(join(folder, "tool/cache"));
    const inner = new Store(join(folder, "tool/cache"));
    const sandbox = await open({}, 1, inner);
    const args = [join(folder, "tool/file"), inner.put(Buffer.from("answer")).path];
    const run = await sandbox.run(requestFor("/bin/cat", { args, readable: [folder] }));
    await sandbox.close();
    inner.close();
    expect(run.stdout.toString()).toBe("tool");
  });

  test("without a compiler, says so and still runs", async () => {
    const empty = new Store(folderWith());
    const sandbox = await open({ PATH: folderWith() }, 1, empty);
    expect(sandbox.isolation).toMatchObject({
      level: "none",
      advice: expect.stringContaining("no C compiler"),
    });
    expect(await sandbox.run(requestFor("/bin/true"))).toMatchObject({ end: CLEAN_EXIT, cpuMs: null });
    await sandbox.close();
    empty.close();
  });

  test("refuses an unknown VERDICT_SANDBOX", async () => {
    await expect(open({ VERDICT_SANDBOX: "docker" })).rejects.toThrow(UsageError);
  });
});
