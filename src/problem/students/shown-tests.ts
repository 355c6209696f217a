// The students' folder lists its tests in one file, with all that grading resolved for each: its answer, how
// it is compared, its arguments. So they are judged alike, whatever format the teacher's problem is in.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import type { FileData } from "../../store/data.js";
import { fileAt } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import type { Located } from "../locate.js";
import { readPlain } from "../plain/plain-tests.js";
import type { Reader } from "../programs.js";
import { readJsonFile } from "../settings/config-file.js";
import { STARTER } from "./starter-files.js";

export const SHOWN_TESTS = "shown-tests.json";

const REMEDY = "get the folder from your teacher again";

/** Reads a folder that `export --to students` wrote. Null if it is none. */
export async function readShownTests({ folder }: Located, { warn }: Reader): Promise<ProblemFormat | null> {
  const path = join(folder, SHOWN_TESTS);
  if (!existsSync(path)) return null;
  const { LIST } = await import("./shown-tests-schema.js");
  const fault = `is damaged, or from a newer verdict; update verdict, or ${REMEDY}`;
  const { passes, tests, needs = [], schemaVersion: _, ...own } = readJsonFile(path, LIST, fault);
  const lacking = needs.map((each) => join(folder, STARTER, each)).find((each) => !existsSync(each));
  if (lacking)
    throw new UsageError(
      `${lacking}: is missing; install it there as you did for your own work, or link to your own`,
    );
  const listed = (below: string): FileData => {
    const file = fileAt(join(folder, below));
    if (file) return file;
    throw new UsageError(`${join(folder, below)}: is missing; ${REMEDY}`);
  };
  const stored = tests.map(({ written, input, answer, ...test }) => ({
    ...test,
    ...(written && { written: { points: null } }),
    ...{ sample: true, input: listed(input), answer: listed(answer), validatorArgs: {} },
  }));
  return { ...readPlain(null, warn), ...own, checking: { passes }, tests: async () => ({ tests: stored }) };
}
