// Makes the files of one test of BAPCtools' generators.yaml.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { stringify } from "yaml";
import { UsageError } from "../../errors.js";
import type { NamedSource } from "../../program/source.js";
import type { Data } from "../../store/data.js";
import { fileAt, isFolder } from "../folder-entries.js";
import type { TestsContext } from "../format.js";
import { withConstants } from "../kattis/package-yaml.js";
import { required } from "../listed-programs.js";
import { findProgram, programAmong } from "../programs.js";
import { commandWords } from "../test-commands.js";
import type { TestPlan, TestRule } from "./generators-yaml.js";

/** A test's files, by their endings. */
export type TestFiles = Partial<Record<(typeof ENDINGS)[number], Data>>;

const ENDINGS = ["in", "ans", "out", "yaml"] as const;
const SEEDS = 2 ** 31;

/** Gives the function that makes a rule's files. Each of `copy`, `generate` and stated text goes over the last. */
export function testMaker(folder: string, plan: TestPlan, reader: TestsContext, answerIsOutput: boolean) {
  const { run } = reader;
  const home = join(folder, "generators");
  const programs = new Map<string, NamedSource | null>();
  const programAt = (path: string, role: "generator" | "solution"): NamedSource | null => {
    if (programs.has(path)) return programs.get(path) ?? null;
    const parts = plan.generators[path.slice(home.length + 1)]?.map((name) => join(home, name));
    const missing = (parts ?? [path]).find((each) => !existsSync(each));
    if (missing)
      throw new UsageError(`${missing}: generators.yaml names this ${role}, but it is missing; restore it`);
    const files = parts?.map((part) => ({ path: basename(part), bytes: readFileSync(part) }));
    const found = files
      ? programAmong(files, path, reader, { scripts: true, entrypoint: files[0]?.path })
      : findProgram(path, reader, { scripts: true });
    programs.set(path, role === "generator" ? required(found, path, role) : found.source);
    return programs.get(path) ?? null;
  };

  const generated = async (rule: TestRule, stated: string): Promise<TestFiles> => {
    const count = String(rule.index ?? "{count}");
    const command = withConstants(stated, reader.constants).replaceAll("{count}", count);
    const [name = "", ...args] = commandWords(command);
    // BAPCtools passes a lone | on as an argument, which is surely not meant before another generator.
    if (args.some((arg, at) => args[at - 1] === "|" && arg !== "" && existsSync(join(home, arg)))) {
      throw new UsageError(
        `${plan.path}: test ${rule.name} is made by "${command}", but this format has no pipes; make it with one generator`,
      );
    }
    const program = programAt(join(home, name), "generator") as NamedSource;
    const tries = Array.from({ length: rule.retries ?? 1 }, (_, at) => {
      const seed = String((seedOf(rule, command) + at) % SEEDS);
      return args.map((arg) => arg.replaceAll("{name}", "testcase").replace(/\{seed(:\d+)?\}/, seed));
    });
    const collect = ENDINGS.map((ending) => `testcase.${ending}`);
    const { stdout, files } = await run({ test: rule.name, program, tries, collect });
    if (stdout.size === 0 && !files["testcase.in"])
      throw new UsageError(
        `${program.path}: made no input for test ${rule.name}; print it, or write testcase.in`,
      );
    return { in: stdout, ...filesBy((ending) => files[`testcase.${ending}`]) };
  };

  return async (rule: TestRule): Promise<TestFiles> => {
    const files: TestFiles = {
      ...(rule.generate !== undefined && (await generated(rule, rule.generate))),
      ...filesBy((ending) => (rule.copy === undefined ? null : fileAt(join(home, `${rule.copy}.${ending}`)))),
      ...filesBy((ending) => rule[ending] !== undefined && statedFile(rule[ending])),
    };
    if (!files.in)
      throw new UsageError(
        `${join(home, `${rule.copy}.in`)}: is missing, so test ${rule.name} has no input; restore it`,
      );
    if (files.ans || rule.name.startsWith("invalid_input")) return files;
    if (!answerIsOutput) return { ...files, ans: Buffer.alloc(0) };
    // Only the reference is built with the package's included files, so there it answers.
    const program =
      rule.solution &&
      !isFolder(join(folder, "include")) &&
      programAt(join(folder, rule.solution), "solution");
    if (!program) return files;
    const { stdout } = await run({
      test: rule.name,
      program,
      tries: [[]],
      stdin: files.in,
      role: "solution",
    });
    return { ...files, ans: stdout };
  };
}

/** Stated text, or a map as YAML. */
export function statedFile(value: unknown): Buffer {
  const text = typeof value === "string" ? value : stringify(value);
  return Buffer.from(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}

/** As BAPCtools computes it, so that both make the same tests. */
function seedOf({ random_salt: salt = "", index = 1 }: TestRule, command: string): number {
  const text = salt + (index === 1 ? "" : `:${index - 1}`) + command.trim();
  return createHash("sha512").update(text).digest().readUInt32BE(60) % SEEDS;
}

function filesBy(fileOf: (ending: keyof TestFiles) => Data | null | undefined | false): TestFiles {
  return Object.fromEntries(ENDINGS.map((ending) => [ending, fileOf(ending)]).filter(([, file]) => file));
}
