import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

const PROBE_TIMEOUT_MS = 120_000;

/** The absolute path of a command, as a shell would find it. Links are not resolved. */
export function findOnPath(command: string): string | null {
  const folders = command.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const names = process.platform === "win32" ? [`${command}.exe`, command] : [command];
  return folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(isExecutable) ?? null;
}

/** Runs a trusted program with no sandbox, in the user's environment. Never for a submission. */
export async function runOnHost(
  argv: string[],
  { cwd }: { cwd?: string } = {},
): Promise<{ ok: boolean; stdout: string; stderr: string }> {
  const { execa } = await import("execa");
  const [command = "", ...args] = argv;
  const result = await execa(command, args, {
    cwd,
    reject: false,
    stdin: "ignore",
    timeout: PROBE_TIMEOUT_MS,
  });
  return {
    ok: !result.failed,
    stdout: result.stdout ?? "",
    stderr: result.stderr || (result.shortMessage ?? ""),
  };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
