import { rmSync } from "node:fs";
import { UsageError } from "../../errors.js";
import type { CommandOutput, RunCommand, TestCommand } from "../../problem/test-commands.js";
import type { NamedSource } from "../../program/source.js";
import type { OnProgress } from "../../progress.js";
import { type Blob, type Hash, hashData, keyOf } from "../../store/data.js";
import { describeEnd } from "../ending.js";
import { buildOwn, OWN_LIMITS, type Tools } from "../problem-programs.js";

/** Runs the commands that make a package's tests. Each runs once for its program, arguments and input. */
export function commandRunner(open: () => Promise<Tools>, onProgress?: OnProgress): RunCommand {
  const programKeys = new Map<NamedSource, Promise<Hash>>();
  const outputs = new Map<Hash, Promise<CommandOutput>>();
  let done = 0;
  return async (command) => {
    const judge = await open();
    const { program, tries, stdin, collect, test } = command;
    if (!programKeys.has(program)) programKeys.set(program, judge.builder.keyOf(program));
    const key = keyOf("command", await programKeys.get(program), tries, stdin && hashData(stdin), collect);
    const output = outputs.get(key) ?? recalledOrRun(judge, key, command);
    outputs.set(key, output);
    await output;
    onProgress?.({ kind: "step", stage: "Making tests", done: ++done, detail: test });
    return output;
  };
}

async function recalledOrRun(judge: Tools, key: Hash, command: TestCommand): Promise<CommandOutput> {
  const { store } = judge;
  // Standard output is kept under the empty name.
  const known = store.recall<[string, Hash][]>(key)?.map(([name, hash]) => [name, store.blob(hash)] as const);
  const blobs = known?.every(([, blob]) => blob) ? (known as [string, Blob][]) : await run(judge, command);
  if (blobs !== known)
    store.remember(
      key,
      blobs.map(([name, { hash }]) => [name, hash]),
    );
  const { "": stdout, ...files } = Object.fromEntries(blobs);
  return { stdout: stdout as Blob, files };
}

async function run(judge: Tools, command: TestCommand): Promise<[string, Blob][]> {
  const { test, program: source, tries, stdin, collect, role = "generator" } = command;
  const program = await buildOwn(judge, source, role);
  const spoolTo = judge.store.scratchPath();
  let failure = "";
  for (const args of tries) {
    const { limits, ...request } = program.request(OWN_LIMITS, args);
    // More wall time, so that a busy machine does not stop the job.
    const given = {
      stdin,
      collect,
      spoolTo,
      files: program.dataFiles,
      limits: { ...limits, wallMs: 5 * limits.wallMs },
    };
    const run = await judge.sandbox.run({ ...request, ...given });
    const badEnd = describeEnd(run, program, OWN_LIMITS);
    const made = badEnd ? [] : Object.entries({ "": run.stdout, ...run.files });
    const blobs = made.map(([name, data]): [string, Blob] => [name, judge.store.put(data)]);
    rmSync(spoolTo, { force: true });
    if (!badEnd) return blobs;
    failure = `${args.length > 0 ? ` given "${args.join(" ")}",` : ""} the ${role} ${badEnd.reason}`;
    if (badEnd.verdict === "TLE") break;
  }
  throw new UsageError(
    `${source.path}: test ${test} could not be made:${failure}. Fix it, or store the test`,
  );
}
