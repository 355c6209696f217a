// `verdict init`: starts a new problem folder.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { messageOf, refuseEmptyPath, UsageError } from "../../errors.js";
import { isInside, walk } from "../../files/walk.js";
import type { OnProgress } from "../../progress.js";
import type { Draft, Files } from "./files.js";
import { settingsText } from "./settings-text.js";

export interface InitOptions {
  folder: string;
  /** The teacher's own solution. It goes with `examples` or `calls`, unless it has doctests. */
  ref?: string;
  /** The folder that students were given. */
  starter?: string;
  /** The paths of a few typed inputs. */
  examples?: string[];
  /** The path of a file of example calls. */
  calls?: string;
  onProgress: OnProgress;
}

export interface Started {
  /** Below the folder. */
  files: string[];
  /** What the teacher should look over, a sentence each. */
  advice: string[];
}

const EXAMPLE = fileURLToPath(new URL("../../../assets/starter", import.meta.url));

const SCHEMAS = fileURLToPath(new URL("../../../dist/schemas", import.meta.url));
/** A copy in the problem moves with it to another machine. It is hidden, so it is no test and is not exported. */
const OWN_SCHEMAS = ".verdict-schemas";

/** Writes a problem that verifies and grades at once: a small example, or one drafted from a solution. */
export async function init(options: InitOptions): Promise<Started> {
  const { folder } = options;
  refuseEmptyPath("The new problem's folder name", folder);
  const stats = existsSync(folder) ? statSync(folder) : null;
  // A starter and a solution may lie there already, and then only the settings are written.
  const isInTheWay = (name: string): boolean =>
    options.starter === undefined ? !name.startsWith(".") : /^(verdict|tests)\.ya?ml$/i.test(name);
  if (stats && (!stats.isDirectory() || readdirSync(folder).some(isInTheWay))) {
    throw new UsageError(`${folder}: already exists and is not an empty folder; name a new one`);
  }
  const { files, advice } = await draftOf(options);
  const metadata = { problem_format_version: "2025-09", name: basename(resolve(folder)), uuid: randomUUID() };
  if (options.starter === undefined)
    files.set("problem.yaml", stringify({ ...metadata, limits: { time_limit: 2, memory: 256 } }));
  for (const name of readdirSync(SCHEMAS)) {
    const [schema, yaml] = [`${OWN_SCHEMAS}/${name}`, name.replace(/json$/, "yaml")];
    files.set(schema, readFileSync(join(SCHEMAS, name)));
    if (files.has(yaml)) files.set(yaml, `# yaml-language-server: $schema=${schema}\n${files.get(yaml)}`);
  }
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  } catch (error) {
    throw new UsageError(
      `${folder}: cannot be written to (${messageOf(error, folder)}); name another folder`,
    );
  }
  return { files: [...files.keys()].sort(), advice };
}

async function draftOf({
  folder,
  starter,
  ref,
  examples = [],
  calls,
  onProgress,
}: InitOptions): Promise<Draft> {
  if (starter !== undefined) {
    if (ref === undefined || calls !== undefined || examples.length > 0)
      throw new UsageError(
        "--starter goes with --ref alone, as in: verdict init lab --starter handout --ref solution",
      );
    if (isInside(starter, folder))
      throw new UsageError(`${folder}: lies in the starter, which is public; name a folder beside it`);
    return (await import("./starter/draft.js")).draftFromStarter({ folder, starter, ref, onProgress });
  }
  if (calls !== undefined && examples.length > 0) {
    throw new UsageError(
      "--calls is for functions, and --examples for a program that reads input; give one of them",
    );
  }
  if (ref === undefined) {
    if (calls === undefined && examples.length === 0) return example();
    const [flag, files] =
      calls === undefined ? ["--examples", "1.txt 2.txt 3.txt"] : ["--calls", "calls.txt"];
    throw new UsageError(
      `--ref and ${flag} go together, as in: verdict init lab --ref solution.py ${flag} ${files}`,
    );
  }
  if (examples.length > 0) return (await import("./draft.js")).draftProblem(ref, examples, onProgress);
  return (await import("./calls/draft.js")).draftFromCalls(ref, calls, onProgress);
}

function example(): Draft {
  const entries = [...walk(EXAMPLE, { skip: () => false })].filter(({ kind }) => kind === "file");
  const files: Files = new Map(entries.map(({ path, onDisk }) => [path, readFileSync(onDisk)]));
  files.set("verdict.yaml", settingsText({ compare: "tokens", tolerance: false }));
  const advice = [
    "To make it your own, put your solution in submissions/accepted/, describe the input in input.ts, and replace the sample.",
  ];
  return { files, advice };
}
