// Runs one compiler command in the sandbox.

import { statfsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { JudgeError } from "../../errors.js";
import type { Limits, Run } from "../../sandbox/run.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { readPart } from "../../store/data.js";
import type { Toolchain } from "../recipe.js";
import { searchPathOf } from "../recipe.js";
import type { SourceFile } from "../source.js";
import { withoutPaths } from "./compiler-output.js";

/** Where a compiler works, and on what. */
export interface Workspace {
  sandbox: Sandbox;
  toolchain: Toolchain;
  folder: string;
  files: readonly SourceFile[];
}

/** How the output of a compiler that was stopped at a limit begins. */
export const LIMIT_REACHED = "error: compiling";

const LIMITS: Limits = { cpuMs: 60_000, wallMs: 600_000, memoryMiB: 2048, outputBytes: 256 * 2 ** 20 };
const WARM_LIMITS: Limits = { ...LIMITS, cpuMs: 1000, memoryMiB: 256 };
/** Copying more would cost what a warm run saves. */
const WARM_FILES = 20;
const KEPT_STDOUT_BYTES = 32 * 1024;
const NEARLY_FULL_BYTES = 4 * 2 ** 20;

/** How compilers report that the machine failed, and not the source. */
const MACHINE_FAULT = new RegExp(
  [
    "No space left on device|Disk quota exceeded|Input/output error|Read-only file system",
    "Too many open files|Resource temporarily unavailable|Cannot allocate memory",
    "(Killed|Terminated|Interrupt|Hangup) signal terminated|terminated with signal (1|2|9|15)\\b|SIGKILL",
    "unable to execute command: (Killed|Terminated)|cannot execute ['‘]|linker `\\S+` not found",
    "Error occurred during initialization of VM|insufficient memory for the Java|unable to create native thread",
  ].join("|"),
  "g",
);

/** Null on success; else what the command said. Throws JudgeError when the source is not to blame. */
export async function runCompiler(
  workspace: Workspace,
  argv: readonly string[],
  readable: readonly string[],
): Promise<string | null> {
  const { sandbox, toolchain, folder } = workspace;
  const run = await sandbox.run({
    argv,
    env: {
      ...toolchain.env,
      PATH: searchPathOf(toolchain),
      // Messages in English, and file names in any script.
      LC_ALL: "C.UTF-8",
      // The sandbox's own temporary folder is too small for large object files.
      TMPDIR: folder,
    },
    readable: [...toolchain.readable, ...readable],
    limits: LIMITS,
    workDir: folder,
  });
  if (run.end.kind === "exit" && run.end.code === 0) return null;

  const printed = `${readPart(run.stdout, 0, KEPT_STDOUT_BYTES)}${run.stderr}`;
  const inCache = readable.filter((path) => path.includes(".folder"));
  const output = withoutPaths(printed, [folder, ...inCache]).trim();
  const fault = machineFaultIn(run, output, workspace);
  if (fault) throw new JudgeError(`${basename(argv[0] ?? "")} could not do its work: ${fault}`);
  const said = [limitReached(run, output), output].filter(Boolean).join("\n");
  return said || "error: the compiler failed, and gave no reason";
}

/** Whether a warm run made `output` from a copy of the files. See `BuildContext.runWarm`. */
export async function runCompilerWarm(
  { sandbox, toolchain, folder, files }: Workspace,
  argv: readonly string[],
  stdin: string,
  output: string,
): Promise<boolean> {
  if (!sandbox.runsWarm || files.length > WARM_FILES) return false;
  const request = {
    ...{ argv, env: { LC_ALL: "C.UTF-8" }, readable: toolchain.readable, limits: WARM_LIMITS, warm: true },
    stdin: Buffer.from(stdin),
    files: Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])),
    collect: [output],
  };
  const run = await sandbox.run(request).catch(() => null);
  const bytes = run?.warm && run.end.kind === "exit" && run.end.code === 0 && run.files?.[output];
  if (bytes) writeFileSync(join(folder, output), bytes);
  return Boolean(bytes);
}

function machineFaultIn({ end }: Run, output: string, { folder, files }: Workspace): string | null {
  if (end.kind === "wall") return `it was still waiting after ${LIMITS.wallMs / 1000} s`;
  if (end.kind === "signal" && end.signal !== "SIGXFSZ") return `it was ended by ${end.signal}`;
  if (end.kind === "exit" && (end.code === 126 || end.code === 127)) return output || "it cannot be started";
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < NEARLY_FULL_BYTES) return "the cache's disk is full; free some space";
  // Compilers quote the source, so a phrase that the source holds proves nothing.
  const phrase = output
    .match(MACHINE_FAULT)
    ?.find((text) => !files.some(({ bytes }) => bytes.includes(text)));
  return (phrase && end.kind === "exit" && output.split("\n").find((line) => line.includes(phrase))) || null;
}

function limitReached({ end }: Run, output: string): string | null {
  switch (end.kind === "exit" && output.includes("File size limit exceeded") ? "output" : end.kind) {
    case "cpu":
      return `${LIMIT_REACHED} needed more than ${LIMITS.cpuMs / 1000} s of CPU time`;
    case "memory":
      return `${LIMIT_REACHED} needed more than ${LIMITS.memoryMiB} MiB of memory`;
    case "output":
    case "signal":
      return `${LIMIT_REACHED} wrote more than ${LIMITS.outputBytes / 2 ** 20} MiB`;
    default:
      return null;
  }
}
