// The students' folder lists its tests in one file, with all that grading resolved for each: its answer, how
// it is compared, its arguments. So they are judged alike, whatever format the teacher's problem is in.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { decodeText } from "../../text.js";
import type { Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import type { Located } from "../locate.js";
import { readPlain } from "../plain/read-plain.js";
import type { StoredTest } from "../problem.js";
import type { ShownTests } from "./shown-tests-schema.js";

export const SHOWN_TESTS = "shown-tests.json";

const REMEDY = "get the folder from your teacher again";

/** Reads a folder that `export --to students` wrote. Null if it is none. */
export async function readShownTests({ folder }: Located, warn: Warn): Promise<ProblemFormat | null> {
  const path = join(folder, SHOWN_TESTS);
  if (!existsSync(path)) return null;
  const { name, outputLimitMiB, passes, unitFiles, tests } = await parsed(path);
  const fileAt = (below: string): StoredTest["input"] => {
    const stats = statSync(join(folder, below), { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new UsageError(`${join(folder, below)}: is missing; ${REMEDY}`);
    return { path: join(folder, below), size: stats.size };
  };
  const stored = tests.map(({ written, input, answer, ...test }) => ({
    ...test,
    ...(written && { written: { points: null } }),
    ...{ sample: true, input: fileAt(input), answer: fileAt(answer), validatorArgs: {} },
  }));
  const plain = readPlain(null, warn);
  const checking: ProblemFormat["checking"] = (reader) => ({ ...plain.checking(reader), passes });
  return { ...plain, name, outputLimitMiB, checking, unitFiles, tests: async () => ({ tests: stored }) };
}

async function parsed(path: string): Promise<ShownTests> {
  const { LIST } = await import("./shown-tests-schema.js");
  const text = decodeText(readFileSync(path));
  try {
    return LIST.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${path}: is damaged, or from a newer verdict; update verdict, or ${REMEDY}`);
  }
}
