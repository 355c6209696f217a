// Compiles the C supervisor on first use, and caches it.
import { readdirSync, readFileSync } from "node:fs";
import { release } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { JudgeError } from "../errors.js";
import { hashData, keyOf } from "../store/data.js";
import type { Store } from "../store/store.js";
import { findOnPath, runOnHost } from "./host.js";

const SOURCES = fileURLToPath(new URL("../../src/sandbox/supervisor", import.meta.url));
const COMPILERS = ["cc", "gcc", "clang", "g++", "clang++"];
/** The supervisor's time goes to system calls, so optimising it would only slow the first start. */
const FLAGS = ["-std=gnu11", "-D_GNU_SOURCE", "-O0", "-Wall", "-Wextra", "-Wredundant-decls"];

/** Our C programs, each with the compiler's arguments for it. */
const PROGRAMS = {
  supervisor: ["main.c"],
  "portable-supervisor": ["-DPORTABLE", "main.c"],
  "guard-probe": ["guards/guard-probe.c"],
};

export class NoCompilerError extends JudgeError {}

/** The path of one of our C programs, compiled on first use. */
export async function compile(store: Store, program: keyof typeof PROGRAMS): Promise<string> {
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]$/.test(name))
    .sort();
  const flags = [...FLAGS, ...(process.env.VERDICT_SUPERVISOR_FLAGS?.split(" ").filter(Boolean) ?? [])];
  const source = Buffer.concat(files.map((name) => readFileSync(join(SOURCES, name))));
  const key = keyOf(program, hashData(source), flags, process.arch, release());

  const folder = await store.folder(key, async (draft) => {
    const compiler = COMPILERS.map(findOnPath).find((path) => path !== null);
    if (!compiler) throw new NoCompilerError("no C compiler was found");
    const argv = [compiler, ...flags, "-o", join(draft, program), ...PROGRAMS[program]];
    const { ok, stderr } = await runOnHost(argv, { cwd: SOURCES });
    const firstError = stderr.split("\n").find((line) => /error/i.test(line)) ?? stderr.trim();
    if (!ok) throw new JudgeError(`the ${program} did not compile (${firstError})`);
  });
  return join(folder, program);
}
