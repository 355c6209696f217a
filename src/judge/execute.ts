// The one function that runs a built program on its input, arguments and files.

import { type Question, startOf } from "../problem/test.js";
import type { ProblemLimits, Program } from "../program/program.js";
import type { Run, RunRequest } from "../sandbox/run.js";
import { bytesOf } from "../store/content.js";
import { type Data, sizeOf } from "../store/data.js";
import type { Judge } from "./judge.js";

/** What one run of a program is given. Its `files` go over the program's own data files. */
export interface Invocation extends Pick<RunRequest, "stdin" | "files" | "collect"> {
  args?: readonly string[];
}

/** How a run is made: under the problem's limits, or with another CPU or wall limit in their place. */
export interface RunOptions
  extends Pick<RunRequest, "alone" | "spoolTo" | "onDialogue" | "onRefusals" | "warm"> {
  /** The input is typed, and then either ends or is followed by a few Enters. */
  typed?: "end" | "enters";
  limits: ProblemLimits;
  cpuMs?: number;
  wallMs?: number;
  /** The run, where it has already been made, as in a batch. */
  made?: Run;
}

/** The wall time that waiting for typed lines can take. */
const TYPING_MS = 3000;

export function invocationOf({ input, given }: Question): Invocation & { stdin: Data } {
  const { args, files, stdin } = startOf(given);
  const written = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return {
    stdin: stdin === undefined ? input : Buffer.from(stdin),
    args,
    files: Object.fromEntries(written),
  };
}

/** Runs a built program on an invocation. */
export function execute(judge: Judge, program: Program, given: Invocation, how: RunOptions): Promise<Run> {
  if (how.made) return Promise.resolve(how.made);
  const { namedFiles } = program;
  const { stdin } = given;
  if (!namedFiles || !stdin || given.collect) return judge.sandbox.run(requestFor(program, given, how));
  const files = { ...Object.fromEntries(namedFiles.inputs.map((name) => [name, stdin])), ...given.files };
  const request = requestFor(program, { ...given, files, collect: namedFiles.outputs }, how);
  return judge.sandbox.run(request).then((run) => {
    // A program that reads and prints on the standard streams may still keep a log.
    if (namedFiles.inputs.length === 0 && sizeOf(run.stdout) > 0) return run;
    const written = Object.values(run.files ?? {}).find((bytes) => bytes.length > 0);
    return { ...run, stdout: written ?? run.stdout };
  });
}

export function requestFor(program: Program, { args, ...given }: Invocation, how: RunOptions): RunRequest {
  const { limits, ...request } = program.request(how.limits, args);
  const { cpuMs = limits.cpuMs, wallMs = limits.wallMs, typed, ...options } = how;
  const allowed = { ...limits, cpuMs, wallMs: wallMs + (typed ? TYPING_MS : 0) };
  const { byWord = false, env, command = [] } = program.typing ?? {};
  return {
    ...request,
    ...(typed && {
      argv: [...command, ...request.argv],
      env: { ...request.env, ...env },
      keyboard: { byWord, enters: typed === "enters" },
    }),
    ...given,
    ...options,
    files: { ...program.dataFiles, ...given.files },
    limits: allowed,
  };
}
