// The students' folder lists its tests in one file, with all that grading resolved for each: its answer, how
// it is compared, its arguments. So they are judged alike, whatever format the teacher's problem is in.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.js";
import { decodeText } from "../../text.js";
import type { Warn } from "../folder-entries.js";
import type { ProblemFormat } from "../format.js";
import type { Located } from "../locate.js";
import { readPlain } from "../plain/read-plain.js";
import type { StoredTest, UnitFiles } from "../problem.js";
import { formSchema } from "../test.js";

export const SHOWN_TESTS = "shown-tests.json";

const place = {
  name: z.string(),
  group: z.string(),
  written: z.boolean(),
  input: z.string(),
  answer: z.string(),
};

/** Version 1 described a test by these options. */
const firstVersion = z
  .object({ ...place, options: z.record(z.string(), z.unknown()) })
  .transform(({ options, ...test }) => {
    const { args = [], files = {}, stdin, steps, unit, streams, wholeRun, compare, checkerArgs } = options;
    const given =
      (unit && { kind: "unit", ...unit }) ??
      (steps && { kind: "calls", steps, files, stdin }) ??
      (streams && !wholeRun ? { kind: "named-files", ...streams } : { kind: "run", args, files, stdin });
    const kind = unit ? "pass" : steps || wholeRun ? "channels" : "output";
    return { ...test, ...formSchema.parse({ given, expected: { kind, compare, checkerArgs } }) };
  });

const LIST = z.object({
  schemaVersion: z.literal([1, 2]),
  name: z.string(),
  outputLimitMiB: z.number().positive(),
  /** Of a multi-pass problem. */
  passes: z.number().optional(),
  unitFiles: z.custom<UnitFiles>((value) => typeof value === "object" && value !== null).optional(),
  tests: z.array(z.union([formSchema.extend(place), firstVersion])),
});

export type ShownTests = z.infer<typeof LIST>;

const REMEDY = "get the folder from your teacher again";

/** Reads a folder that `export --to students` wrote. Null if it is none. */
export function readShownTests({ folder }: Located, warn: Warn): ProblemFormat | null {
  const path = join(folder, SHOWN_TESTS);
  if (!existsSync(path)) return null;
  const { name, outputLimitMiB, passes, unitFiles, tests } = parsed(path);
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

function parsed(path: string): ShownTests {
  const text = decodeText(readFileSync(path));
  try {
    return LIST.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${path}: is damaged, or from a newer verdict; update verdict, or ${REMEDY}`);
  }
}
