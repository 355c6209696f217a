import { spawnSync } from "node:child_process";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const dist = fileURLToPath(new URL("dist", import.meta.url));

/** A version manager's wrapper is asked on every run of the command, which takes longer than most tests. */
function pathWithPython(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout?.toString().trim();
  return [...(python && !folders.includes(dirname(python)) ? [dirname(python)] : []), ...folders].join(
    delimiter,
  );
}

export default defineConfig({
  // Tests import the built modules, which Node then loads once for each worker, and runs at full speed.
  resolve: { alias: [{ find: /^(?:\.\.\/)+src(?=\/)/, replacement: dist }] },
  test: {
    server: { deps: { external: [/\/dist\//] } },
    include: ["test/**/*.test.ts"],
    // One more than the cores, since some tests mostly wait.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    setupFiles: ["test/support/set-up.ts"],
    // Tests run real compilers, on machines that may be slow and busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: {
      PATH: pathWithPython(),
      VERDICT_CACHE_DIR:
        process.env.VERDICT_CACHE_DIR ?? join(tmpdir(), `verdict-tests-${process.getuid?.()}`),
    },
  },
});
