// Keeps a verdict from depending on the machine that gave it: compares their speeds and compilers.
import { CLOSE_FROM } from "../../judge/reruns/timing.js";
import type { Judgement } from "../../judge/types.js";
import type { WorkerInfo } from "../registry.js";

/** Machines within this factor of each other count as equally fast. */
const ALIKE_WITHIN = 1.3;

let calibrationMs: number | undefined;

/** The CPU time of a fixed piece of arithmetic and table look-ups: the best of a few tries. */
export function calibrate(): number {
  if (calibrationMs !== undefined) return calibrationMs;
  const table = new Int32Array(1 << 16);
  const times = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    fixedWork(table);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  calibrationMs = Math.max(1, Math.min(...times));
  return calibrationMs;
}

/** Whether the grading machine might have timed this differently. `slowness` is 2 for a worker half as fast. */
export function needsRejudging({ results }: Judgement, limitMs: number, slowness: number): boolean {
  return results.some(({ verdict, cpuMs, borderline }) => {
    if (borderline) return true;
    if (verdict === "TLE") return slowness > ALIKE_WITHIN;
    return (cpuMs ?? 0) / slowness >= limitMs * CLOSE_FROM;
  });
}

/** How the machines that took part differ, where that could matter to a verdict. */
export function fairnessWarnings(machines: Omit<WorkerInfo, "code">[], tools: string[]): string[] {
  const warnings = tools.flatMap((tool) => {
    const users = new Map<string, string[]>();
    for (const { name, tools: versions } of machines) {
      const version = versions[tool];
      if (version !== undefined) users.set(version, [...(users.get(version) ?? []), name]);
    }
    if (new Set([...users.keys()].map(release)).size < 2) return [];
    const list = [...users].map(([version, names]) => `${version} on ${names.join(", ")}`).join("; ");
    return [`The machines differ in ${tool}, so a program may work on one and not on another: ${list}`];
  });

  const bySpeed = machines.toSorted((a, b) => a.calibrationMs - b.calibrationMs);
  const [fastest, slowest] = [bySpeed[0], bySpeed.at(-1)];
  if (fastest && slowest && slowest.calibrationMs > fastest.calibrationMs * ALIKE_WITHIN) {
    const factor = (slowest.calibrationMs / fastest.calibrationMs).toFixed(1);
    warnings.push(
      `${fastest.name} is ${factor} times as fast as ${slowest.name}. Results that could depend on speed were judged again on this machine`,
    );
  }
  return warnings;
}

/** "g++ 13.2" of "g++ (Debian 13.2.0-4) 13.2.0": a patch level is no difference worth a warning. */
function release(version: string): string {
  return `${version.split(" ")[0]} ${/\d+\.\d+/.exec(version)?.[0] ?? version}`;
}

function fixedWork(table: Int32Array): void {
  let state = 1;
  for (let step = 0; step < 5_000_000; step++) {
    state = (Math.imul(state, 1103515245) + (table[state >>> 16] as number) + 1) | 0;
    table[step & 0xffff] = state;
  }
}
