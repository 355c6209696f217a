// The format of shown-tests.json.

import { z } from "zod";
import { layoutSchema } from "../../program/starter/starter.js";
import { unitFileSchema } from "../../program/unit/unit-file.js";
import { formSchema, testCommandSchema } from "../schema.js";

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

export const LIST = z.object({
  schemaVersion: z.literal([1, 2]),
  name: z.string(),
  outputLimitMiB: z.number().positive(),
  /** Of a multi-pass problem. */
  passes: z.number().optional(),
  unitFiles: z.record(z.string(), unitFileSchema).optional(),
  commands: z.record(z.string(), testCommandSchema).optional(),
  /** Of the starter, and the folders that must be installed in it. */
  layout: layoutSchema.optional(),
  needs: z.array(z.string()).optional(),
  tests: z.array(z.union([formSchema.extend(place), firstVersion])),
});

export type ShownTests = z.infer<typeof LIST>;
