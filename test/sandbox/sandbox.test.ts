import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { JudgeError } from "../../src/errors.js";
import { tryGuards } from "../../src/sandbox/guards.js";
import { readAll } from "../../src/store/data.js";
import { Store } from "../../src/store/store.js";
import { folderWith } from "../harness.js";
import { CLEAN_EXIT, cProgram, maySkip, openWith, requestFor, SANITIZED } from "./programs.js";

const store = new Store();
afterAll(() => store.close());

const SETTINGS = [
  ...["namespaces", "landlock", "limits", "portable", "none"].map((name) => [
    name,
    { VERDICT_SANDBOX: name },
  ]),
  ["namespaces under ASan and UBSan", { VERDICT_SANDBOX: "namespaces", VERDICT_SUPERVISOR_FLAGS: SANITIZED }],
];

for (const [name, env] of SETTINGS) {
  const sandbox = await openWith(store, env).catch((error) => {
    if (!maySkip(error.message)) throw error;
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

    test("gives a run its own copy of each file, and reads back only plain files", async () => {
      const outside = folderWith({ given: "from disk", other: "not given" });
      const files = { "in/a.txt": { path: join(outside, "given"), size: 9 }, b: Buffer.from("b") };
      const script = `cat b >>in/a.txt; ln -s ${outside}/other link; ln -s ${outside} folder; mkfifo pipe; rm b`;
      const collect = ["in/a.txt", "b", "link", "folder/other", "pipe", "in", "absent/file"];
      const shell = (text, more) => sandbox.run(requestFor("/bin/sh", { args: ["-c", text], ...more }));
      for (const _ of [1, 2]) {
        expect((await shell(script, { files, collect })).files).toEqual({
          "in/a.txt": Buffer.from("from diskb"),
        });
      }
      expect((await shell("ls")).stdout.toString()).toBe("");
      const tooMuch = await shell("", { files, collect, limits: { outputBytes: 9 } });
      expect(tooMuch.end).toEqual({ kind: "output" });
      await expect(shell("", { files: { "../up": files.b } })).rejects.toThrow(
        /outside the program's folder/,
      );
    });

    if (measured)
      test("types one line for each read, then Enter, and a long input's rest at once", async () => {
        const reads = 'static char t[65536]; for (int n; (n = read(0, t, sizeof t)) > 0;) printf("%d ", n);';
        const sizes = async (text) =>
          (
            await run(reads, { stdin: Buffer.from(text), keyboard: { byWord: false, enters: true } })
          ).stdout.toString();
        expect(await sizes("ab\ncde\nf")).toBe("3 4 1 1 1 1 1 ");
        if (name !== "limits") return;
        const long = (await sizes("x\n".repeat(500_000))).trim().split(" ");
        expect(long.reduce((sum, size) => sum + Number(size), 0)).toBe(1_000_004);
        expect(long.length).toBeLessThan(2000);
      });

    if (measured && name !== "portable")
      test("notes what was printed before each wait for a word, and takes no pause for a wait", async () => {
        const asks =
          'char t[9]; do { write(1, "a", 1); usleep(9000); write(1, "b", 1); } while (read(0, t, 9) > 0);';
        const { waits } = await run(asks, {
          stdin: Buffer.from("1 2 \n"),
          keyboard: { byWord: true, enters: false },
        });
        expect(waits).toEqual(
          [2, 4, 6].map((printedBytes) => ({ printedBytes, isClosing: printedBytes === 6 })),
        );
      });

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

    if (measured)
      test("stops at the CPU limit, all threads together", async () => {
        const body =
          "pthread_t t; pthread_create(&t, 0, (void *)compute, (void *)75); compute(75); pthread_join(t, 0);";
        expect((await run(body, { limits: { cpuMs: 100 } })).end).toEqual({ kind: "cpu" });
      });

    if (measured)
      test("measures CPU time and peak memory", async () => {
        const { cpuMs, memoryKiB } = await run("free(touch(malloc(50 * MIB), 50)); compute(150);");
        expect(cpuMs).toBeGreaterThanOrEqual(150);
        expect(Math.round(memoryKiB / 1024 / 10)).toBe(5);
      });

    if (measured && !env.VERDICT_SUPERVISOR_FLAGS)
      test("reads a trivial program under 3 MiB", async () => {
        await sandbox.run(
          requestFor("/bin/cat", { stdin: Buffer.alloc(20 << 20), limits: { outputBytes: 20 << 20 } }),
        );
        expect((await run("")).memoryKiB).toBeLessThan(3 * 1024);
      });

    if (traced)
      test.for([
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
