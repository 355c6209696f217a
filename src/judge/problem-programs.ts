// Builds and runs a problem's own programs, such as its checker and generators.

import { reasonOf } from "../check/reason.js";
import { PathError, UsageError } from "../errors.js";
import type { Generator } from "../problem/problem.js";
import type { Build, ProblemLimits, Program } from "../program/program.js";
import type { NamedSource } from "../program/source.js";
import { readAll } from "../store/data.js";
import { describeEnd } from "./ending.js";
import type { Judge } from "./judge.js";

/** For generators and validators: only there to stop a runaway. */
export const OWN_LIMITS: ProblemLimits = { timeMs: 30_000, memoryMiB: 2048, outputBytes: 256 * 2 ** 20 };

/** Builds one of the problem's own programs. `role` is what messages call it: "checker". */
export async function buildOwn(judge: Judge, source: NamedSource, role: string): Promise<Program> {
  return ownProgram(await judge.builder.buildOnce(source), source, role);
}

export function ownProgram(build: Build, source: NamedSource, role: string): Program {
  if (build.kind === "built") return build.program;
  throw new PathError(source.path, `the ${role} does not compile; fix it and try again\n${build.output}`);
}

export async function runGenerator(judge: Judge, generator: Generator, seed: number): Promise<Buffer> {
  const program = await buildOwn(judge, generator, "generator");
  const { args = [] } = generator;
  const seeded = args.some((arg) => arg.includes("{seed}")) ? args : [...args, "{seed}"];
  const filled = seeded.map((arg) => arg.replaceAll("{seed}", String(seed)));
  const run = await judge.sandbox.run(program.request(OWN_LIMITS, filled));
  const badEnd = describeEnd(run, program, OWN_LIMITS);
  if (!badEnd) return readAll(run.stdout);
  throw new UsageError(
    `${generator.path}: given the seed ${seed}, the generator ${reasonOf(badEnd)}. It must print one input and exit with 0`,
  );
}
