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
/** Its time goes to system calls, so optimising it would only slow the first start. */
const FLAGS = ["-std=gnu11", "-D_GNU_SOURCE", "-O0", "-Wall", "-Wextra"];

export class NoCompilerError extends JudgeError {}

/** The supervisor's path, compiled on first use. */
export async function compileSupervisor(store: Store, platform: "linux" | "portable"): Promise<string> {
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]$/.test(name))
    .filter((name) => (platform === "linux" ? name !== "portable.c" : !name.startsWith("linux")))
    .sort();
  const flags = [...FLAGS, ...(process.env.VERDICT_SUPERVISOR_FLAGS?.split(" ").filter(Boolean) ?? [])];
  const source = Buffer.concat(files.map((name) => readFileSync(join(SOURCES, name))));
  const key = keyOf("supervisor", hashData(source), flags, process.arch, release());

  const folder = await store.folder(key, async (draft) => {
    const compiler = COMPILERS.map(findOnPath).find((path) => path !== null);
    if (!compiler) throw new NoCompilerError("no C compiler was found");
    const units = files.filter((name) => name.endsWith(".c"));
    const argv = [compiler, ...flags, "-o", join(draft, "supervisor"), "-x", "c", ...units];
    const { ok, stderr } = await runOnHost(argv, { cwd: SOURCES });
    const firstError = stderr.split("\n").find((line) => /error/i.test(line)) ?? stderr.trim();
    if (!ok) throw new JudgeError(`the supervisor did not compile (${firstError})`);
  });
  return join(folder, "supervisor");
}
