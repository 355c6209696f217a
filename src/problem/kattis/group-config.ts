// Reads a test group's test_group.yaml or testdata.yaml.
import { z } from "zod";
import { UsageError } from "../../errors.js";
import type { Warn } from "../folder-entries.js";
import { checkShape, numeric } from "../settings/config-file.js";
import { ARGUMENTS, type Constants, isMap, readPackageYaml, warnOfUnknownKeys } from "./package-yaml.js";

const SCORE = numeric(z.number({ error: "write a number" }));
const MAX_SCORE = z.union([numeric(z.number().min(0)), z.literal("unbounded")], {
  error: 'write a number from 0, or "unbounded"',
});
const AGGREGATION = z.enum(["pass-fail", "sum", "min"]);
const BOUND = /^[-+]?(inf|\d*\.?\d+(e[-+]?\d+)?)$/i;

const NAMED_FLAGS = z.object({ name: z.string(), flags: ARGUMENTS.default([]) });
const VALIDATOR_ARGUMENTS = z.union(
  [
    ARGUMENTS.transform((words): Record<string, string[]> => ({ "*": words })),
    NAMED_FLAGS.transform(({ name, flags }) => ({ [name]: flags })),
    z.record(z.string(), ARGUMENTS),
  ],
  { error: "write a list of arguments, or one for each validator's name" },
);
const CHECKER_ARGUMENTS = z.union([ARGUMENTS, NAMED_FLAGS.transform(({ flags }) => flags)], {
  error: "write a list of arguments",
});

/** The keys of `testdata.yaml`, `test_group.yaml` and a test's own YAML file: drafts mix them. */
export const GROUP_CONFIG = z
  .object({
    args: ARGUMENTS,
    input_validator_args: VALIDATOR_ARGUMENTS,
    input_validator_flags: VALIDATOR_ARGUMENTS,
    output_validator_args: CHECKER_ARGUMENTS,
    output_validator_flags: CHECKER_ARGUMENTS,
    on_reject: z.enum(["break", "continue"]),
    grading: z.enum(["default", "custom"]),
    grader_flags: ARGUMENTS,
    accept_score: SCORE,
    reject_score: SCORE,
    range: ARGUMENTS.refine((words) => words.length === 2 && words.every((word) => BOUND.test(word)), {
      error: "write two numbers, as 0 100",
    }),
    max_score: MAX_SCORE,
    score_aggregation: AGGREGATION,
    require_pass: ARGUMENTS,
  })
  .partial();

export type GroupConfig = z.infer<typeof GROUP_CONFIG>;

const UNUSED = ["full_feedback", "input_visualizer_args", "output_visualizer_args", "static_validator_args"];
/** Notes for people. */
const NOTES = ["description", "hint"];
const DRAFT_KEYS: Record<string, string> = {
  score: "max_score",
  aggregation: "score_aggregation",
  "require-pass": "require_pass",
};

export function readGroupConfig(path: string, constants: Constants, warn: Warn): GroupConfig {
  const file = unnested(readPackageYaml(path, constants));
  if (isMap(file) && "static_validation_score" in file) {
    throw new UsageError(
      `${path}: static validators are not supported; judge this problem with another tool`,
    );
  }
  warnOfUnknownKeys(path, file, [...Object.keys(GROUP_CONFIG.shape), ...UNUSED, ...NOTES], warn);
  for (const key of UNUSED) if (isMap(file) && key in file) warn(`${path}: "${key}" is not used`);
  const config = checkShape(path, file, GROUP_CONFIG);
  if (config.grading === "custom") {
    throw new UsageError(
      `${path}: custom graders are not supported; state the scores with grader_flags instead`,
    );
  }
  return config;
}

/** Early drafts kept the scoring keys together, under shorter names. */
function unnested(file: unknown): unknown {
  if (!isMap(file) || !isMap(file.scoring)) return file;
  const { scoring, ...rest } = file;
  const renamed = Object.entries(scoring).map(([key, value]) => [DRAFT_KEYS[key] ?? key, value]);
  return { ...Object.fromEntries(renamed), ...rest };
}
