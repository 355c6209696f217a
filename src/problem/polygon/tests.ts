import { basename, join } from "node:path";
import { UsageError } from "../../errors.js";
import type { NamedSource } from "../../program/source.js";
import type { Data, FileData } from "../../store/data.js";
import { fileAt } from "../folder-entries.js";
import type { StoredTest } from "../problem.js";
import type { TestForm } from "../test.js";
import { pipelineOf, type RunCommand, type TestCommand } from "../test-commands.js";
import { numberedPath, type Testset } from "./problem-xml.js";

/** A testset's tests, in its order. A standard package leaves out those that its script makes, and all answers. */
export function polygonTests(
  folder: string,
  testset: Testset,
  generator: (name: string, test: string) => NamedSource,
  run: RunCommand,
  form: TestForm,
): Promise<StoredTest[]> {
  const listed = testset.tests.test;

  const made = async (at: number, test: string, path: string): Promise<FileData> => {
    const { cmd, "from-file": file } = listed[at] ?? {};
    if (!cmd?.trim()) {
      throw new UsageError(`${path}: is missing, and no command makes it; download the package again`);
    }
    const pipeline = pipelineOf(cmd, `${join(folder, "problem.xml")}: test ${test}`);
    const commands = pipeline.map(([name = "", ...args]) => ({
      test,
      program: generator(name, test),
      tries: [args],
    }));
    const last = commands.pop() as TestCommand;
    let stdin: Data | undefined;
    for (const command of commands) stdin = (await run({ ...command, stdin })).stdout;
    // A generator of several tests writes each to a file, which is named by the test's number unless stated.
    const collect = listed.flatMap((other, i) =>
      other.cmd === cmd ? (other["from-file"] ?? `${i + 1}`) : [],
    );
    const { stdout, files } = await run({ ...last, stdin, collect });
    const written = files[file ?? `${at + 1}`];
    if (written || (!file && Object.keys(files).length === 0)) return written ?? stdout;
    throw new UsageError(
      `${last.program.path}: did not write the file ${file ?? at + 1} for test ${test}; fix it`,
    );
  };

  const count = Math.max(listed.length, testset["test-count"] ?? 0);
  return Promise.all(
    Array.from({ length: count }, async (_, at): Promise<StoredTest> => {
      const { group, sample } = listed[at] ?? {};
      const path = join(folder, numberedPath(testset["input-path-pattern"], at + 1));
      const own = group ? groupName(group) : sample === "true" ? "sample" : "secret";
      const name = `${own}/${/\d/.test(basename(path)) ? basename(path) : at + 1}`;
      return {
        name,
        group: own,
        sample: sample === "true",
        input: fileAt(path) ?? (await made(at, name, path)),
        answer: fileAt(join(folder, numberedPath(testset["answer-path-pattern"], at + 1))),
        ...form,
        validatorArgs: { "*": ["--testset", testset.name, ...(group ? ["--group", group] : [])] },
      };
    }),
  );
}

export function groupName(group: string): string {
  return `group/${group}`;
}
