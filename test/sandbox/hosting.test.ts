// A run that hosts tools of its own. containment.test.ts holds it to the guards of every run.
import { once } from "node:events";
import { chownSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { CLEAN_EXIT, cProgram, folderOf, LIMITS, ORDINARY_USER, STRICT, startDriver } from "./programs.js";

const LISTEN = `struct sockaddr_in at = {AF_INET, htons(80), {htonl(INADDR_LOOPBACK)}};
  int server = socket(AF_INET, SOCK_STREAM, 0), client;
  if (bind(server, (void *)&at, sizeof at) || listen(server, 1000)) return 1;
  #define CONNECT connect(client = socket(AF_INET, SOCK_STREAM, 0), (void *)&at, sizeof at)
`;

const SERVERS = `
const net = require("net"), { once } = require("events");
(async () => {
  for (const at of [{ host: "localhost", port: 80 }, { host: "::1", port: 81 }, { path: "/tmp/s" }, { path: "s" }, { path: "\\0s" }]) {
    const server = net.createServer((peer) => peer.end(Buffer.alloc(1e6)));
    await once(server.listen(at), "listening");
    console.log((await require("stream/consumers").buffer(net.connect(at))).length);
    server.close();
  }
  const udp = require("dgram").createSocket("udp4");
  udp.bind(82, () => udp.send("udp", 82, "localhost"));
  console.log(String((await once(udp, "message"))[0]), Object.keys(require("os").networkInterfaces()).join());
  udp.close();
})();`;

const LEAKY = `#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
void *keep(void *unused) { void *volatile held = malloc(77); sleep(30); return held; }
int main(int argc, char **argv) {
  pthread_t thread; pthread_create(&thread, 0, keep, 0);
  for (int i = 0; i < 9; i++) { void *volatile block = malloc(10); if (argc == 1) free(block); }
}`;

for (const mechanism of process.platform === "linux"
  ? ["namespaces", "landlock", "limits", "portable"]
  : []) {
  const flags = `${STRICT} -DSHOWN_CORES=1`;
  const driver = await startDriver({ mechanism, user: ORDINARY_USER, flags });
  afterAll(() => driver?.stop());
  const isolated = driver?.isolation.level === "full";

  async function shell(command: string, { files = {}, limits = {}, readable = [] } = {}) {
    const workDir = folderOf(ORDINARY_USER, files);
    const argv = ["/bin/sh", "-c", command];
    const run = await driver.run({ argv, workDir, readable, hosts: true, limits: { ...LIMITS, ...limits } });
    return { end: run.end, workDir, printed: `${run.stdout}${run.stderr}`.trim() };
  }
  const inC = (body: string, more = {}) =>
    shell(`${cProgram(body)}; exit $?`, { readable: [cProgram(body)], ...more });

  describe.skipIf(!driver)(`a test command under ${mechanism}`, () => {
    test("has a new home and temporary folder, apart from its work", async () => {
      for (const _ of [1, 2]) {
        const { printed, workDir } = await shell(
          'ls "$HOME"; ! test -e "$TMPDIR/b" && touch "$HOME/a" "$TMPDIR/b" && chmod +x "$TMPDIR/b" && mv old new',
          { files: { old: "text" } },
        );
        expect([printed, readdirSync(workDir)]).toEqual(["", ["new"]]);
      }
    });

    test("leaves a folder that can be read and removed", async () => {
      const { workDir } =
        await inC(`mkfifo("pipe", 0600); mkdir("shut", 0700); write(creat("shut/a", 0), "a", 1);
        chmod("shut", 0); char name[251] = ""; memset(name, 'd', 250);
        for (int i = 0; i < 30; i++) mkdir(name, 0700), chdir(name);`);
      expect(readdirSync(workDir).sort()).toEqual(["d".repeat(250), "shut"]);
      const modes = ["shut", "shut/a"].map((path) => statSync(join(workDir, path)).mode & 0o500);
      expect([modes, readFileSync(join(workDir, "shut/a"), "utf8")]).toEqual([[0o500, 0o400], "a"]);
      rmSync(workDir, { recursive: true });
    });

    test("is failed by a leak under AddressSanitizer, and only by that", async () => {
      const { printed } = await shell(
        "cc -fsanitize=address -pthread a.c && ./a.out && echo clean && ./a.out leak",
        {
          files: { "a.c": LEAKY },
        },
      );
      expect(printed).toMatch(/^clean\n.*LeakSanitizer: detected memory leaks/s);
    });

    test("stops and continues a job, and signals a group whose leader has gone", async () => {
      const { end } = await inC(`int status, job = fork();
        if (!job) { setpgid(0, 0); raise(SIGTSTP); raise(SIGSTOP); return fork() ? 3 : sleep(30); }
        for (int i = 0; i < 2; i++) {
          if (waitpid(job, &status, WUNTRACED) != job || !WIFSTOPPED(status)) return 1;
          usleep(50000);
          if (waitpid(job, &status, WNOHANG) || kill(-job, SIGCONT)) return 2;
        }
        return wait(&status) != job || WEXITSTATUS(status) != 3 || kill(-job, SIGTERM);`);
      expect(end).toEqual(CLEAN_EXIT);
    });

    if (isolated)
      test("sees one user, few cores, its own processes and shared memory", async () => {
        const script = `const os = require("os"); process.memoryUsage();
        console.log(os.userInfo().homedir === process.env.HOME, os.cpus().length, os.availableParallelism())`;
        const { printed } = await shell(
          `${process.execPath} a.js; grep -c . /etc/passwd; echo shared >/dev/shm/a; cat /dev/shm/a; cat /proc/cmdline 2>&-`,
          { files: { "a.js": script }, readable: [dirname(process.execPath)] },
        );
        expect(printed).toBe("true 1 1\n1\nshared");
      });

    if (isolated)
      test.for([
        [
          "many files",
          'for (int i = 0; i < 12000; i++) { char n[9]; sprintf(n, "%d", i); if (close(creat(n, 0600))) return 1; }',
        ],
        ["large files at home", 'chdir(getenv("HOME")); fill(creat("a", 0600), 96);'],
      ])("cannot keep %s", async ([, code]) => {
        const { end } = await inC(`${code} sleep(30);`, { limits: { memoryMiB: 64 } });
        expect([{ kind: "exit", code: 1 }, { kind: "memory" }]).toContainEqual(end);
      });

    if (mechanism === "namespaces")
      describe("and its network", () => {
        test("serves on fixed ports and on Unix sockets", async () => {
          const readable = [dirname(process.execPath)];
          const { printed } = await shell(`${process.execPath} a.js`, {
            files: { "a.js": SERVERS },
            readable,
          });
          expect(printed).toBe(`${"1000000\n".repeat(5)}udp lo`);
        });

        test("finds a port free that the run before left closing", async () => {
          const body = `${LISTEN} return CONNECT || close(accept(server, 0, 0)) || close(client);`;
          expect([(await inC(body)).end, (await inC(body)).end]).toEqual([CLEAN_EXIT, CLEAN_EXIT]);
        });

        test("waits for a server that is slow to accept", async () => {
          const { end } =
            await inC(`struct sockaddr_un at = {AF_UNIX, "s"}; int server = socket(AF_UNIX, SOCK_STREAM, 0);
          bind(server, (void *)&at, sizeof at); listen(server, 0);
          if (!fork()) for (int i = 0; i < 3; i++) usleep(30000), accept(server, 0, 0);
          else for (int i = 0; i < 3; i++) if (connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&at, sizeof at)) return 1;`);
          expect(end).toEqual(CLEAN_EXIT);
        });

        test("reaches no socket of the machine, by a link or by an abstract name", async () => {
          const shown = folderOf(ORDINARY_USER);
          const servers = [join(shown, "s"), `\0${shown}`].map((path) => createServer().listen(path));
          onTestFinished(() => void servers.map((server) => server.close()));
          await Promise.all(servers.map((server) => once(server, "listening")));
          chownSync(join(shown, "s"), ORDINARY_USER, -1);
          const script = `for (const path of ["link", "\\0${shown}"])
          require("net").connect(path, () => process.exit()).on("error", ({ code }) => console.log(code));`;
          const { printed } = await shell(`ln -s ${shown}/s link; ${process.execPath} a.js`, {
            files: { "a.js": script },
            readable: [shown, dirname(process.execPath)],
          });
          expect(printed).toBe("EACCES\nECONNREFUSED");
        });

        test.for([
          [
            "connections that no process holds",
            `${LISTEN} for (int i = 0; i < 400; i++) { CONNECT; fcntl(client, F_SETFL, O_NONBLOCK); fill(client, 1); close(client); }`,
          ],
          [
            "deleted files that it has mapped",
            `for (int i = 0; i < 4; i++) { int fd = open("a", O_RDWR | O_CREAT, 0600);
            fill(fd, 24); mmap(0, 1, PROT_READ, MAP_PRIVATE, fd, 0); unlink("a"); close(fd); }`,
          ],
        ])("cannot hide memory in %s", async ([, code]) => {
          expect((await inC(`${code} sleep(30);`, { limits: { memoryMiB: 64 } })).end).toEqual({
            kind: "memory",
          });
        });

        test("cannot enlarge a socket's buffer", async () => {
          const { printed } =
            await inC(`${LISTEN} int size = 4 * MIB, sent = 0, more; static char block[4096];
          setsockopt(server, SOL_SOCKET, SO_RCVBUF, &size, 4); CONNECT; setsockopt(client, SOL_SOCKET, SO_SNDBUF, &size, 4);
          for (int i = 0; i < 1000; i++) if ((more = send(client, block, 4096, MSG_DONTWAIT)) > 0) sent += more;
          printf("%d", sent);`);
          expect(Number(printed)).toBeGreaterThan(0);
          expect(Number(printed)).toBeLessThan(256 * 1024);
        });

        test("cannot fill the disk with holes or with links to one file", async () => {
          const { workDir } = await shell(
            "for i in 1 2 3; do truncate -s 300M h$i; ln h$i l$i; done; echo >results",
          );
          expect(readdirSync(workDir)).toEqual(["results"]);
        });

        test("has a terminal", async () => {
          const body =
            "int fd = posix_openpt(O_RDWR); unlockpt(fd); return !isatty(open(ptsname(fd), O_RDWR));";
          expect((await inC(body)).end).toEqual(CLEAN_EXIT);
        });
      });
  });
}
