// A suite as plain data. Strict, so that a worker refuses a field that it lacks: dropping one would change a score.

import { z } from "zod";
import type { Group } from "../../problem/problem.js";
import { checkingSchema, testCommandSchema, testSchema } from "../../problem/schema.js";
import { SETTINGS } from "../../problem/settings/settings.js";
import type { Project } from "../../program/program.js";
import { starterSchema } from "../../program/starter/starter.js";
import type { CodeRules } from "../../program/syntax-tree/check-rules.js";
import { unitFileSchema } from "../../program/unit/unit-file.js";
import { sourceFiles } from "../../store/content.js";

/** It decides scores and nothing else, so a malformed one only makes its own job a JE. */
const unchecked = <T>() => z.custom<T>((value) => typeof value === "object" && value !== null);
const upTo = (max: number) => z.number().positive().max(max);

const rulesSchema = z.strictObject({
  limits: z.strictObject({ timeMs: upTo(3_600_000), memoryMiB: upTo(2 ** 20), outputBytes: upTo(2 ** 33) }),
  checking: checkingSchema,
  /** Habits from working at a keyboard, such as a closing "Press Enter", cost nothing. Never in a contest. */
  keyboard: z.boolean().optional(),
  project: unchecked<Project>()
    .refine(({ make }) => make === undefined || SETTINGS.make.read(make), "names no plain target")
    .optional(),
  /** Checked once for each submission, not on each run. */
  code: unchecked<CodeRules>().optional(),
  include: z.record(z.string(), sourceFiles),
  unitFiles: z.record(z.string(), unitFileSchema).optional(),
  starter: starterSchema.optional(),
  commands: z.record(z.string(), testCommandSchema).optional(),
});

export const suiteSchema = z.strictObject({
  rules: rulesSchema,
  /** In suite order. */
  tests: z.array(testSchema),
  root: unchecked<Group>(),
});
