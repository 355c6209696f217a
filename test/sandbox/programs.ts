import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { vi } from "vitest";
import { WARM_MARK } from "../../src/sandbox/run.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { folderWith, ROOT } from "../harness.js";

export const LIMITS = { cpuMs: 20_000, wallMs: 60_000, memoryMiB: 256, outputBytes: 1 << 20 };
export const CLEAN_EXIT = { kind: "exit", code: 0 };
export const OUR_USER = process.getuid();
/** An ordinary user: us, unless we are root. */
export const ORDINARY_USER = OUR_USER || 65534;
export const STRICT = "-Werror";
export const SANITIZED = "-Werror -fsanitize=address,undefined -fno-sanitize-recover=all";
const NOT_OFFERED = /does not work here: (cannot [^:]* namespace|this kernel does not offer Landlock)/;

/** Whether a sandbox failed to open only because the machine lacks the mechanism. Under CI that is a fault too. */
export const maySkip = (message: string) => !process.env.CI && NOT_OFFERED.test(message);

const HEADERS = `arpa/inet.h dirent.h errno.h fcntl.h pthread.h sched.h signal.h stdio.h stdlib.h string.h
  sys/ioctl.h sys/mman.h sys/prctl.h sys/ptrace.h sys/resource.h sys/shm.h sys/socket.h sys/stat.h sys/syscall.h
  sys/uio.h sys/un.h sys/wait.h sys/xattr.h time.h unistd.h`;
const PRELUDE = `#define _GNU_SOURCE
${HEADERS.replace(/\S+\s*/g, (name) => `#include <${name.trim()}>\n`)}
#define MIB (1L << 20)
__attribute__((constructor)) static void mark(void) { kill(${WARM_MARK}, 0); errno = 0; }
static void compute(int ms) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < ms); }
static char *touch(void *memory, long mib) { for (long at = 0; at < mib * MIB; at += 4096) ((volatile char *)memory)[at] = 1; return memory; }
static int fill(int fd, long mib) { static char block[MIB]; while (mib > 0 && write(fd, block, MIB) == MIB) mib--; return mib == 0; }
`;

const programs = folderWith({ "prelude.h": PRELUDE });
const prelude = join(programs, "prelude.h");
const FLAGS = ["-w", "-pipe", "-pthread"];
chmodSync(programs, 0o755);
const compiled = new Map();

/** Compiles the body of a C `main`, after any `outside` it, and returns the program's path. */
export function cProgram(body: string, outside = "") {
  const input = `${outside}\nint main(int argc, char **argv) {\n${body}\n}\n`;
  if (!compiled.has(input)) {
    const path = join(programs, String(compiled.size));
    // Precompiled, since reading the headers takes a third of each build.
    if (compiled.size === 0)
      execFileSync("cc", [...FLAGS, "-x", "c-header", prelude, "-o", `${prelude}.gch`]);
    execFileSync("cc", [...FLAGS, "-include", prelude, "-o", path, "-x", "c", "-"], { input });
    compiled.set(input, path);
  }
  return compiled.get(input);
}

export function requestFor(program: string, { args = [], limits = {}, ...rest } = {}) {
  return { argv: [program, ...args], readable: [program], limits: { ...LIMITS, ...limits }, ...rest };
}

/** Opens a sandbox while these environment variables are set. */
export async function openWith(store, env: Record<string, string>, jobs = 2) {
  for (const [name, value] of Object.entries({ VERDICT_SUPERVISOR_FLAGS: STRICT, ...env }))
    vi.stubEnv(name, value);
  try {
    return await Sandbox.open({ store, jobs });
  } finally {
    vi.unstubAllEnvs();
  }
}

/** A folder in which `user` owns everything, so that only the sandbox can be what refuses them. */
export function folderOf(user: number, files = {}) {
  const folder = folderWith(files);
  for (const name of ["", ...readdirSync(folder, { recursive: true })])
    chownSync(join(folder, name), user, -1);
  return folder;
}

/** The processes on this machine that have this word among their arguments. */
export function processesWith(word: string) {
  return readdirSync("/proc")
    .filter((id) => {
      try {
        return /^\d+$/.test(id) && readFileSync(`/proc/${id}/cmdline`, "utf8").includes(word);
      } catch {
        return false;
      }
    })
    .map(Number);
}

const copy = folderWith();
let driverPath: string;

/** A copy that any user can read, even if the checkout is in a closed home folder. */
function bundledDriver() {
  if (driverPath) return driverPath;
  chmodSync(copy, 0o755);
  cpSync(join(ROOT, "src/sandbox/supervisor"), join(copy, "src/sandbox/supervisor"), { recursive: true });
  driverPath = join(copy, "dist/sandbox/driver.mjs");
  buildSync({
    entryPoints: [join(ROOT, "test/sandbox/driver.ts")],
    outfile: driverPath,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  return driverPath;
}

/** Opens a sandbox in another process. Null if this machine does not offer the mechanism. */
export async function startDriver({ mechanism, user = OUR_USER, flags = STRICT, env = {}, warm = false }) {
  const cache = process.env.VERDICT_CACHE_DIR + (user === OUR_USER ? "" : `-as-${user}`);
  mkdirSync(cache, { recursive: true });
  chownSync(cache, user, -1);
  const child = fork(bundledDriver(), [String(user)], {
    cwd: copy,
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "inherit", "pipe", "ipc"],
    env: {
      PATH: "/usr/local/bin:/usr/bin:/bin",
      VERDICT_CACHE_DIR: cache,
      VERDICT_SANDBOX: mechanism,
      VERDICT_SUPERVISOR_FLAGS: flags,
      ...env,
    },
  });
  let complaint = "";
  child.stderr.on("data", (chunk) => {
    complaint += chunk;
  });
  const closed = once(child, "close");
  const [isolation] = await Promise.race([once(child, "message"), closed.then(() => [null])]);
  if (!isolation) {
    if (maySkip(complaint)) return null;
    throw new Error(complaint);
  }
  const ask = async (...requests) => {
    child.send(requests);
    const [reply] = await once(child, "message");
    if (reply.error) throw new Error(reply.error);
    return reply;
  };
  const stop = async () => {
    const exited = once(child, "exit");
    child.disconnect();
    await exited;
  };
  // As the judge does: what cannot run warm runs fresh.
  const warmFirst = async (request) => {
    const run = await ask({ ...request, warm });
    return run.warm ? run : ask(request);
  };
  return { isolation, pid: child.pid, cache, run: warm ? warmFirst : ask, interact: ask, stop };
}
