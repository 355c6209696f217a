// Runs a problem's own checker on one output, in Kattis's or testlib's convention.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ProblemLimits, Program } from "../program/program.js";
import type { Run, RunRequest } from "../sandbox/run.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { Data } from "../store/data.js";
import type { Store } from "../store/store.js";
import { decided, type Result, readCheckerResult } from "./checker-result.js";
import type { Decision } from "./result.js";

/** A built checker or interactor. `path` is what messages call it by. */
export interface Checker {
  program: Program;
  style: "kattis" | "testlib";
  path: string;
}

export interface CheckerCase {
  input: Data;
  answer: Data;
  args: string[];
  /** For one of several passes: the feedback folder starts as a copy of `from`, and is kept as `to`. */
  feedback?: { from: string; to: string };
}

/** What the package format promises a validator. */
const LIMITS: ProblemLimits = { timeMs: 60_000, memoryMiB: 2048, outputBytes: 8 * 2 ** 20 };

/** Asks a custom checker about an output. One that crashes, hangs or exits oddly is a JudgeError. */
export function runChecker(
  sandbox: Sandbox,
  store: Store,
  checker: Checker,
  test: CheckerCase & { output: Data },
): Promise<Decision> {
  return withCheckerCall(store, checker, test, async ({ request, resultOf }) =>
    decided(resultOf(await sandbox.run(request))),
  );
}

/** Lays out one call in the checker's convention, in a folder of its own. An interactor has no `output`. */
export async function withCheckerCall<T>(
  store: Store,
  { program, style, path }: Checker,
  { output, ...test }: CheckerCase & { output: Data | null },
  work: (call: { request: RunRequest; folder: string; resultOf(run: Run): Result }) => Promise<T>,
): Promise<T> {
  const workDir = store.scratchPath();
  const readable: string[] = [];
  const pathOf = (name: string, data: Data): string => {
    if (Buffer.isBuffer(data)) {
      writeFileSync(join(workDir, name), data);
      return join(workDir, name);
    }
    readable.push(data.path);
    return data.path;
  };
  mkdirSync(workDir);
  try {
    if (test.feedback && existsSync(test.feedback.from))
      cpSync(test.feedback.from, workDir, { recursive: true });
    const input = pathOf("test.in", test.input);
    const answer = pathOf("test.ans", test.answer);
    const files =
      style === "kattis"
        ? [input, answer, `${workDir}/`]
        : [input, output ? pathOf("test.out", output) : join(workDir, "test.out"), answer];
    const request = program.request(LIMITS, [...files, ...test.args]);
    const stdin = style === "kattis" && output ? output : undefined;
    return await work({
      request: { ...request, readable: [...request.readable, ...readable], stdin, workDir },
      folder: workDir,
      resultOf: (run) =>
        readCheckerResult({ style, path, role: output ? "checker" : "interactor" }, run, workDir),
    });
  } finally {
    rmSync(test.feedback?.to ?? workDir, { recursive: true, force: true });
    if (test.feedback) renameSync(workDir, test.feedback.to);
  }
}
