import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const dist = fileURLToPath(new URL("dist", import.meta.url));

/**
 * The system's Python where apt gave it our libraries, since a developer's own has pytest load all its plug-ins on every
 * run. Never a version manager's wrapper, which the command must ask each time.
 */
function pathWithPython(): string | undefined {
  const python = existsSync("/usr/lib/python3/dist-packages/pytest") ? "/usr/bin/python3" : "python3";
  const path = spawnSync(python, ["-c", "import sys; print(sys.executable)"]).stdout?.toString().trim();
  if (!path || existsSync(join(dirname(path), "../pyvenv.cfg"))) return process.env.PATH;
  const folder = fileURLToPath(new URL(`node_modules/.cache/link${path}`, import.meta.url));
  if (mkdirSync(folder, { recursive: true })) symlinkSync(path, join(folder, "python3"));
  return `${folder}${delimiter}${process.env.PATH}`;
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
    // As src/cli/main.ts sets it.
    execArgv: ["--wasm-tiering-budget=2000000000"],
    setupFiles: ["test/support/set-up.ts"],
    // Tests run real compilers, on machines that may be slow and busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: {
      PATH: pathWithPython(),
      // With any, Node reads all its root certificates at every start, which takes longer than the start itself.
      NODE_EXTRA_CA_CERTS: "",
      VERDICT_CACHE_DIR:
        process.env.VERDICT_CACHE_DIR ?? join(tmpdir(), `verdict-tests-${process.getuid?.()}`),
    },
  },
});
