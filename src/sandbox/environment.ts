import type { RunRequest } from "./run.js";

/** A program's whole environment, but for HOME and TMPDIR, which whoever makes its work folder adds. */
export function environmentWith(added: RunRequest["env"]): Record<string, string> {
  return {
    PATH: "/usr/local/bin:/usr/bin:/bin",
    LANG: "C.UTF-8",
    // The leak checker traces its own process, which fails when the supervisor already does.
    LSAN_OPTIONS: "detect_leaks=0",
    // PyPy would size this from /proc/cpuinfo, which is hidden, and warn on standard error.
    PYPY_GC_NURSERY: "4M",
    ...added,
  };
}
