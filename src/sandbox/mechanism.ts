// Chooses the strongest isolation that works on this machine.
import { copyFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { JudgeError, messageOf, UsageError } from "../errors.js";
import type { Store } from "../store/store.js";
import { compile, NoCompilerError } from "./compile.js";
import type { Isolation } from "./run.js";
import type { Runner } from "./runner.js";
import { SupervisedRunner } from "./supervised.js";
import type { Launch } from "./supervisor.js";
import { Visibility } from "./visibility.js";

type Mechanism = Launch["mechanism"];

/** The best first. */
const MECHANISMS: readonly Mechanism[] = ["namespaces", "landlock", "limits", "portable"];

const UNISOLATED = "isolation: a program can read and change all that you can, and use the network";
const LACKS: Readonly<Record<Mechanism | "none", string[]>> = {
  namespaces: [],
  landlock: [
    "hidden file names: a program that guesses a path can see its size and dates, but not its content",
    "a hard bound on the work folder: its size is checked about every 25 ms, and misses a deleted file that is only mapped",
    "a private /tmp: temporary files must go to the work folder, as tmpfile() and TMPDIR do",
    "a private network: a test command cannot open a port, a Unix socket or a terminal",
  ],
  limits: [UNISOLATED],
  portable: [
    UNISOLATED,
    "a running memory limit: memory is checked when a program ends",
    "a limit on processes, and their time and memory added up",
  ],
  none: [UNISOLATED, "CPU and memory limits and figures: only wall time and output are limited"],
};

const ELSEWHERE = "in a container built from verdict's Dockerfile (see docs/isolation.md)";
const PROBE_LIMITS = { cpuMs: 10_000, wallMs: 60_000, memoryMiB: 256, outputBytes: 1024 };

/** Tries each mechanism for real, and makes the runners of the first that works. */
export async function chooseMechanism(
  store: Store,
  jobs: number,
  hidden: readonly string[],
): Promise<{ isolation: Isolation; runners: Runner[]; visibility: Visibility }> {
  const forced = forcedMechanism();
  const failures = new Set(forced ? [`VERDICT_SANDBOX is set to ${forced}`] : []);
  // Scratch paths lie three levels inside the store.
  const cache = dirname(dirname(dirname(store.scratchPath())));
  const visibility = new Visibility([cache, process.cwd(), homedir(), ...hidden]);
  let hasCompiler = true;

  for (const mechanism of MECHANISMS.filter((name) => (forced ? name === forced : suitsSystem(name)))) {
    try {
      // A copy, since the cache may drop its own before a worker needs another supervisor.
      const binary = store.scratchPath();
      const program = mechanism === "portable" ? "portable-supervisor" : "supervisor";
      copyFileSync(await compile(store, program), binary);
      const create = (): Runner => new SupervisedRunner({ binary, mechanism }, store, visibility);
      const runners = [await probe(create(), binary), ...Array.from({ length: jobs - 1 }, create)];
      return { isolation: describe(mechanism, failures, hasCompiler), runners, visibility };
    } catch (error) {
      if (forced)
        throw new UsageError(`VERDICT_SANDBOX=${forced} does not work here: ${messageOf(error)}; unset it`);
      if (!(error instanceof JudgeError)) throw error;
      if (error instanceof NoCompilerError) hasCompiler = false;
      failures.add(error.message);
    }
  }
  const { UnsupervisedRunner } = await import("./unsupervised.js");
  const runners = Array.from({ length: jobs }, () => new UnsupervisedRunner(store));
  return { isolation: describe("none", failures, hasCompiler), runners, visibility };
}

function forcedMechanism(): string | undefined {
  const name = process.env.VERDICT_SANDBOX || undefined;
  const names: string[] = [...MECHANISMS, "none"];
  if (name === undefined || names.includes(name)) return name;
  throw new UsageError(
    `VERDICT_SANDBOX is ${JSON.stringify(name)}; unset it, or use one of ${names.join(", ")}`,
  );
}

function suitsSystem(mechanism: Mechanism): boolean {
  return mechanism === "portable" ? process.platform !== "win32" : process.platform === "linux";
}

async function probe(runner: Runner, binary: string): Promise<Runner> {
  try {
    const run = await runner.run({ argv: [binary], readable: [binary], limits: PROBE_LIMITS });
    if (run?.end.kind === "exit" && run.end.code === 0) return runner;
    throw new JudgeError(`a trivial program did not run (${run?.stderr.toString().trim() || run?.end.kind})`);
  } catch (error) {
    await runner.stop();
    throw error;
  }
}

function describe(mechanism: Mechanism | "none", failures: Set<string>, hasCompiler: boolean): Isolation {
  const lacks = LACKS[mechanism];
  if (mechanism === "namespaces" || mechanism === "landlock")
    return { level: "full", mechanism, lacks, advice: null };
  const why = process.platform === "linux" ? [...failures].join("; ") : "isolation needs Linux";
  const advice = `${why}. ${remedy(hasCompiler)}`;
  return { level: mechanism === "none" ? "none" : "limits", mechanism: null, lacks, advice };
}

function remedy(hasCompiler: boolean): string {
  if (process.env.VERDICT_SANDBOX) return "Unset it.";
  if (process.platform === "win32") return `Run verdict in WSL2, or ${ELSEWHERE}.`;
  if (process.platform !== "linux") return `Run verdict ${ELSEWHERE}.`;
  if (!hasCompiler) return "Install one: on Debian and Ubuntu, `sudo apt install g++`.";
  return `Use Linux 5.13 or later with Landlock or user namespaces (WSL2 will do), or run verdict ${ELSEWHERE}.`;
}
