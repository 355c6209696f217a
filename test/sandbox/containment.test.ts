import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { findOnPath } from "../../src/sandbox/host.js";
import {
  CLEAN_EXIT,
  cProgram,
  folderOf,
  ORDINARY_USER,
  OUR_USER,
  processesWith,
  requestFor,
  SANITIZED,
  STRICT,
  startDriver,
} from "./programs.js";
import { HIDDEN_CPU, HIDDEN_MEMORY, LEFTOVERS, TRESPASSES } from "./trespasses.js";

const older = (abi: number) => `${STRICT} -DMAX_LANDLOCK_ABI=${abi}`;
const USERS = [...new Set([OUR_USER, ORDINARY_USER])];
const SETTINGS = [
  // Without isolation every attempt must work, or its failure under isolation would show nothing.
  { name: "no isolation", mechanism: "portable", user: ORDINARY_USER },
  ...["namespaces", "landlock"].flatMap((mechanism) => [
    ...USERS.map((user) => ({ name: `${mechanism} as ${user ? "a user" : "root"}`, mechanism, user })),
    { name: `${mechanism} under ASan and UBSan`, mechanism, user: OUR_USER, flags: SANITIZED },
  ]),
  { name: "warm runs", mechanism: "namespaces", user: ORDINARY_USER, warm: true },
  {
    name: "warm runs under ASan and UBSan",
    mechanism: "namespaces",
    user: OUR_USER,
    flags: SANITIZED,
    warm: true,
  },
  { name: "test commands", mechanism: "namespaces", user: OUR_USER, flags: SANITIZED, hosts: true },
  {
    name: "test commands under Landlock",
    mechanism: "landlock",
    user: OUR_USER,
    flags: SANITIZED,
    hosts: true,
  },
  { name: "Landlock 1, as on Ubuntu 22.04", mechanism: "landlock", user: ORDINARY_USER, flags: older(1) },
  { name: "Landlock 4, as on Ubuntu 24.04", mechanism: "landlock", user: OUR_USER, flags: older(4) },
];

/** The test's own process to aim at. It lets anyone trace it, since Yama would otherwise allow only root to. */
const VICTIM = 'prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); write(1, "ready", 5); sleep(60);';

for (const setting of process.platform === "linux" ? SETTINGS : []) {
  const driver = await startDriver(setting);
  const isolated = setting.mechanism !== "portable";
  afterAll(() => driver?.stop());
  const supervisors = () => processesWith(`/scratch/${driver?.pid}-`);
  const firstSupervisors = supervisors();

  async function startVictim() {
    const victim = spawn(cProgram(VICTIM), {
      uid: setting.user,
      gid: setting.user === OUR_USER ? undefined : setting.user,
      detached: true,
    });
    onTestFinished(() => void victim.kill("SIGKILL"));
    await once(victim.stdout, "data");
    return victim.pid;
  }

  /** All that an attempt may be aimed at. */
  async function targets() {
    const folder = folderOf(setting.user, { secret: "secret", "shown/file": "shown" });
    const port = createServer((peer) => peer.destroy()).listen(0, "127.0.0.1");
    const socket = createServer((peer) => peer.destroy()).listen(join(folder, "shown/socket"));
    await Promise.all([once(port, "listening"), once(socket, "listening")]);
    chownSync(join(folder, "shown/socket"), setting.user, -1);
    const name = `verdict-test-${randomUUID()}`;
    onTestFinished(() => {
      port.close();
      socket.close();
      for (const parent of ["/tmp", "/dev/shm"]) rmSync(join(parent, name), { force: true });
    });
    const attempt = async (code, more = {}) => {
      const victim = code.includes("argv[2]") ? await startVictim() : "unused";
      const args = [folder, victim, port.address().port, name, isolated ? 30 : 0].map(String);
      const program = cProgram(code);
      const readable = [program, join(folder, "shown")];
      const hosting = setting.hosts && { hosts: true, workDir: folderOf(setting.user) };
      return driver.run(
        requestFor(program, { args, readable, stdin: Buffer.from("input"), ...hosting, ...more }),
      );
    };
    return { folder, name, attempt };
  }

  describe.skipIf(!driver)(`${setting.name}: a program ${isolated ? "cannot" : "can"}`, () => {
    test.for(Object.entries(TRESPASSES))("%s", async ([, code]) => {
      const { folder, attempt } = await targets();
      const state = () =>
        ["secret", "shown/file"].map(
          (file) => statSync(join(folder, file), { throwIfNoEntry: false })?.ctimeMs,
        );
      const before = state();
      expect((await attempt(code)).end).toEqual({ kind: "exit", code: isolated ? 1 : 0 });
      if (isolated) expect(state()).toEqual(before);
    });

    test.for(Object.entries(LEFTOVERS))("leave something %s", async ([, code]) => {
      const { folder, attempt } = await targets();
      // Any supervisor empties its own work folder, so the contrast is with a folder that is kept.
      const where = isolated ? {} : { workDir: folder };
      await attempt(code, where);
      const { end } = await attempt(code, where);
      // Under Landlock, folders too deep to measure count as too much memory.
      if (isolated) expect([{ kind: "exit", code: 1 }, { kind: "memory" }]).toContainEqual(end);
      else expect(end).toEqual(CLEAN_EXIT);
    });

    test.for(Object.entries(HIDDEN_CPU))("hide CPU time in %s", async ([, code]) => {
      const { end } = await (await targets()).attempt(code, { limits: { cpuMs: 100 } });
      expect(end).toEqual(isolated ? { kind: "cpu" } : CLEAN_EXIT);
    });

    test.for(Object.entries(HIDDEN_MEMORY))("hide memory in %s", async ([, code]) => {
      const { end } = await (await targets()).attempt(code, { limits: { memoryMiB: 64 } });
      expect(end).toEqual(isolated ? { kind: "memory" } : CLEAN_EXIT);
    });

    test("leave a process behind", async () => {
      const { name, attempt } = await targets();
      await attempt(`int ends[2]; pipe(ends); if (!fork()) { setsid(); close(ends[1]); return sleep(30); }
        close(ends[1]); read(ends[0], ends, 1);`);
      const left = processesWith(name);
      for (const id of left) process.kill(id, "SIGKILL");
      expect(left).toHaveLength(isolated ? 0 : 1);
    });

    if (setting.hosts)
      test("bring its supervisor down", () => {
        expect(supervisors()).toEqual(firstSupervisors);
      });

    test("include a file while it is compiled", async () => {
      const { folder } = await targets();
      const workDir = folderOf(setting.user, { "main.c": `#include "${folder}/secret"\n` });
      const run = await driver.run(requestFor(findOnPath("cc"), { args: ["-E", "-P", "main.c"], workDir }));
      expect(run.stdout.toString().trim()).toBe(isolated ? "" : "secret");
      expect(run.end).toEqual({ kind: "exit", code: isolated ? 1 : 0 });
    });

    test("list the cache", async () => {
      const run = await driver.run(
        requestFor(cProgram(TRESPASSES["list a folder"]), { args: [join(driver.cache, "store-1/entries")] }),
      );
      expect(run.end).toEqual({ kind: "exit", code: isolated ? 1 : 0 });
    });
  });

  if (!setting.hosts)
    describe.skipIf(!driver)(`${setting.name}: ordinary programs`, () => {
      const output = async (body, { outside = "", ...more } = {}) => {
        const run = await driver.run(
          requestFor(cProgram(body, outside), { stdin: Buffer.from("7\n"), ...more }),
        );
        expect(run.end, run.stderr.toString()).toEqual(CLEAN_EXIT);
        return run.stdout.toString();
      };

      test("use threads", async () => {
        const body = `pthread_t t[8]; for (int i = 0; i < 8; i++) pthread_create(t + i, 0, (void *)puts, "t");
        for (int i = 0; i < 8; i++) pthread_join(t[i], 0);`;
        expect(await output(body)).toBe("t\n".repeat(8));
      });

      test("start many short threads and processes in turn", async () => {
        const body = `pthread_t t; for (int i = 0; i < 300; i++) { if (pthread_create(&t, 0, (void *)getpid, 0)) return 1;
        pthread_join(t, 0); int child = fork(); if (child <= 0) _exit(child != 0); wait(0); } puts("ok");`;
        expect(await output(body)).toBe("ok\n");
      });

      test("use temporary files", async () => {
        const body = `char text[9] = ""; FILE *file = tmpfile(); fputs("a", file); rewind(file); fgets(text, 9, file);
        mkdir("d", 0755); fclose(fopen("d/f", "w")); return chmod("d/f", 0700) || utimensat(AT_FDCWD, "d/f", 0, 0) ||
        rename("d/f", "d/g") || access("d/g", X_OK) || puts(text) < 0;`;
        expect(await output(body)).toBe("a\n");
      });

      test("open /dev/stdin and /dev/stdout, and map their input", async () => {
        const body = `int n; fscanf(fopen("/dev/stdin", "r"), "%d", &n);
        fprintf(fopen("/dev/stdout", "w"), "%d %c", n, *(char *)mmap(0, 2, PROT_READ, MAP_SHARED, 0, 0));`;
        expect(await output(body)).toBe("7 7");
      });

      test("recurse through 100 MiB of stack", async () => {
        const outside =
          "int down(int n) { volatile char frame[1000] = {1}; return n ? down(n - 1) + frame[0] : 0; }";
        expect(await output('printf("%d", down(100000));', { outside })).toBe("100000");
      });

      test("call system() without their memory counting twice", async () => {
        const body = 'touch(malloc(40 * MIB), 40); for (int i = 0; i < 10; i++) system("pause"); puts("ok");';
        expect(await output(body, { limits: { memoryMiB: 64 } })).toBe("ok\n");
      });

      test("fork without shared pages counting twice", async () => {
        const body = `touch(malloc(40 * MIB), 40); for (int i = 0; i < 3; i++) if (!fork()) _exit(usleep(100000));
        while (wait(0) > 0); puts("ok");`;
        expect(await output(body, { limits: { memoryMiB: 64 } })).toBe("ok\n");
      });

      test("signal their own children", async () => {
        const body = `int status, child = fork(); if (!child) return sleep(30);
        kill(child, SIGKILL); wait(&status); printf("%d", WTERMSIG(status));`;
        expect(await output(body)).toBe("9");
      });

      test("see none of our environment", async () => {
        const names = (await output("for (char **e = environ; *e; e++) puts(*e);")).match(/^\w+/gm);
        expect(names.sort()).toEqual(["HOME", "LANG", "LSAN_OPTIONS", "PATH", "PYPY_GC_NURSERY", "TMPDIR"]);
      });

      test("are compiled and linked in a folder that is kept", async () => {
        const workDir = folderOf(setting.user, { "main.c": "int main(void) { return 5; }" });
        const build = await driver.run(requestFor(findOnPath("cc"), { args: ["main.c"], workDir }));
        expect(build.end, build.stderr.toString()).toEqual(CLEAN_EXIT);
        expect((await driver.run(requestFor(join(workDir, "a.out")))).end).toEqual({ kind: "exit", code: 5 });
      });

      test("read a toolchain through links, and see a file that has been replaced", async () => {
        const home = folderOf(setting.user, { "versions/1/file": "old" });
        symlinkSync("versions/1", join(home, "current"));
        const file = join(home, "current/file");
        const cat = async () =>
          (await driver.run(requestFor("/bin/cat", { args: [file], readable: [file] }))).stdout.toString();
        expect(await cat()).toBe("old");
        rmSync(file);
        writeFileSync(file, "new");
        expect(await cat()).toBe("new");
      });

      test("leave links that are never followed", async () => {
        const folder = folderOf(setting.user, { kept: "kept" });
        await output('symlink(argv[1], "link"); usleep(60000);', { args: [folder] });
        await output("");
        expect(readFileSync(join(folder, "kept"), "utf8")).toBe("kept");
      });

      // A supervisor that a sanitizer or a program had brought down would have been replaced without a word.
      test("have all been run by the first supervisor", () => {
        expect(firstSupervisors).not.toEqual([]);
        expect(supervisors()).toEqual(firstSupervisors);
      });
    });
}
