import { rmSync } from "node:fs";
import { cached } from "../../cached.js";
import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import type { CommandOutput, RunCommand, TestCommand } from "../../problem/test-commands.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { type Hash, hashData, keyOf } from "../../store/data.js";
import { describeEnd } from "../ending.js";
import type { Judge } from "../judge.js";
import { buildOwn, OWN_LIMITS } from "../problem-programs.js";

/** Runs the commands that make a package's tests. Each runs once for its program, arguments and input. */
export function commandRunner(open: () => Promise<Judge>, onProgress?: OnProgress): RunCommand {
  const programKeys = new Map<NamedSource, Promise<Hash>>();
  const outputs = new Map<Hash, Promise<CommandOutput>>();
  let done = 0;
  return async (command) => {
    const judge = await open();
    const { program, tries, stdin, collect, test } = command;
    const programKey = await cached(programKeys, program, () => judge.builder.keyOf(program));
    const key = keyOf("command", programKey, tries, stdin && hashData(stdin), collect);
    const make = () => judge.store.withScratch((spool) => run(judge, command, spool));
    const output = await cached(outputs, key, () => judge.store.memo([key], make));
    onProgress?.({ kind: "step", stage: "Making tests", done: ++done, detail: test });
    return output;
  };
}

async function run(judge: Judge, command: TestCommand, spoolTo: string): Promise<CommandOutput> {
  const { test, program: source, tries, stdin, collect, role = "generator" } = command;
  const program = await buildOwn(judge, source, role);
  let failure = "";
  for (const args of tries) {
    const { limits, ...request } = program.request(OWN_LIMITS, args);
    // More wall time, so that a busy machine does not stop the job.
    const patient = { ...limits, wallMs: 5 * limits.wallMs };
    const given = { stdin, collect, spoolTo, files: program.dataFiles, limits: patient };
    const run = await judge.sandbox.run({ ...request, ...given });
    const badEnd = describeEnd(run, program, OWN_LIMITS);
    if (!badEnd) {
      const files = Object.entries(run.files ?? {}).map(([name, data]) => [name, judge.store.put(data)]);
      return { stdout: judge.store.put(run.stdout), files: Object.fromEntries(files) };
    }
    rmSync(spoolTo, { force: true });
    failure = `${args.length > 0 ? ` given "${args.join(" ")}",` : ""} the ${role} ${reasonOf(badEnd)}`;
    if (badEnd.verdict === "TLE") break;
  }
  throw new UsageError(
    `${source.path}: test ${test} could not be made:${failure}. Fix it, or store the test`,
  );
}
