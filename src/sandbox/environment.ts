import type { RunRequest } from "./run.js";

/** A program's whole environment, but for HOME and TMPDIR, which whoever makes its work folder adds. */
export function environmentWith({ env, hosts }: Pick<RunRequest, "env" | "hosts">): Record<string, string> {
  return {
    PATH: "/usr/local/bin:/usr/bin:/bin",
    LANG: "C.UTF-8",
    // The leak checker traces its own process, which fails when the supervisor already does.
    // Only in a hosting run does the supervisor answer its calls.
    ...(!hosts && { LSAN_OPTIONS: "detect_leaks=0" }),
    // PyPy would size this from /proc/cpuinfo, which is hidden, and warn on standard error.
    PYPY_GC_NURSERY: "4M",
    ...env,
  };
}
