// Reads a package's problem.yaml, and DOMjudge's files beside it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.js";
import type { Warn } from "../folder-entries.js";
import { checkShape, numeric, readConfigText } from "../settings/config-file.js";
import { MEBIBYTES, SECONDS } from "../settings/verdict-yaml.js";
import { ARGUMENTS, type Constants, isMap, readPackageYaml, warnOfUnknownKeys } from "./package-yaml.js";

/** What `problem.yaml`, and the files that DOMjudge puts beside it, say about judging. */
export type Metadata = ReturnType<typeof readMetadata>;

const FACTOR = numeric(z.number({ error: "write a number from 1, as 2" }).min(1).max(1000)).optional();
const SCALAR = z.union([z.string(), z.number()]);

const LIMITS = z.object({
  time_limit: SECONDS.optional(),
  time_resolution: SECONDS.default(1),
  time_multiplier: FACTOR,
  time_safety_margin: FACTOR,
  time_multipliers: z.object({ ac_to_time_limit: FACTOR, time_limit_to_tle: FACTOR }).optional(),
  memory: MEBIBYTES.default(2048),
  output: MEBIBYTES.default(8),
  validation_passes: numeric(
    z.number({ error: "write a whole number from 2" }).int().min(1).max(1000),
  ).optional(),
});

const FILE = z.object({
  allow_file_writing: z.unknown().optional(),
  problem_format_version: z.coerce.string().default("legacy"),
  name: z.union([SCALAR, z.record(z.string(), SCALAR)], { error: "write it in quotes" }).optional(),
  type: ARGUMENTS.default([]),
  validation: ARGUMENTS.optional(),
  validator_flags: ARGUMENTS.default([]),
  grading: z.record(z.string(), z.unknown()).default({}),
  languages: ARGUMENTS.default(["all"]),
  limits: LIMITS.prefault({}),
  constants: z
    .record(z.string(), z.union([SCALAR, z.record(z.string(), SCALAR)], { error: "write a number or text" }))
    .default({}),
});

const UNENFORCED_LIMITS = [
  ...["code", "compilation_time", "compilation_memory"],
  ...["validation_time", "validation_memory", "validation_output"],
];
const LIMIT_KEYS = [...Object.keys(LIMITS.shape), ...UNENFORCED_LIMITS];
const KEYS = [
  ...Object.keys(FILE.shape),
  ...["uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"],
  ...["embargo_until", "keywords"],
];
/** Spellings in use, or within easy reach, whose meaning is clear. */
const ALIASES: Readonly<Record<string, string>> = {
  timelimit: "time_limit",
  time: "time_limit",
  memory_limit: "memory",
  scoring: "grading",
  output_validator_flags: "validator_flags",
  output_validator_args: "validator_flags",
};
const KINDS = ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];

export function readMetadata(folder: string, warn: Warn) {
  const path = join(folder, "problem.yaml");
  const file = checkShape(path, existsSync(path) ? tidied(path, readPackageYaml(path), warn) : {}, FILE);
  const version = versionOf(path, file.problem_format_version);
  const kinds = [...file.type, ...(file.validation ?? [])].map((kind) =>
    kind.toLowerCase().replace(/,$/, ""),
  );
  refuseUnsupported(path, kinds, file.grading);
  if (!file.languages.includes("all")) {
    warn(`${path}: "languages" is not enforced; move it to allowed-languages in a course file`, true);
  }

  if (file.allow_file_writing === false)
    warn(`${path}: "allow_file_writing: false" is not enforced; a program may write in its working folder`);

  const { limits } = file;
  const passes = kinds.includes("multi-pass") ? (limits.validation_passes ?? 2) : undefined;
  if (!passes && limits.validation_passes)
    warn(`${path}: "limits.validation_passes" is not used, as the type is not multi-pass`);
  const legacy = version === "legacy";
  const domjudge = readDomjudge(folder);
  const seconds = limits.time_limit ?? domjudge.seconds;
  const name = isMap(file.name) ? (file.name.en ?? Object.values(file.name)[0]) : file.name;
  const custom = kinds.includes("custom") || kinds.includes("interactive") || !!passes || domjudge.custom;
  return {
    path,
    version,
    name: name === undefined ? domjudge.name : String(name),
    /** The words of `type` and `validation`. */
    kinds,
    scored: kinds.includes("scoring"),
    interactive: kinds.includes("interactive") || domjudge.interactive,
    /** The most passes of a multi-pass problem. */
    passes,
    /** Null where only the presence of an output validator says. */
    customValidation: custom || (legacy || kinds.includes("default") ? false : null),
    checkerScores: kinds.includes("score"),
    flags: file.validator_flags,
    /** Keys that old packages use in place of `testdata.yaml`. */
    grading: file.grading,
    timeLimitMs: seconds === undefined ? null : Math.round(seconds * 1000),
    timeLimitRule: {
      acceptedFactor: limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (legacy ? 5 : 2),
      tooSlowFactor:
        limits.time_multipliers?.time_limit_to_tle ?? limits.time_safety_margin ?? (legacy ? 2 : 1.5),
      resolutionMs: Math.round(limits.time_resolution * 1000),
    },
    memoryLimitMiB: limits.memory,
    outputLimitMiB: limits.output,
    constants: constantsOf(file.constants),
  };
}

/** Moves each misplaced or misspelt key to where it belongs, unless a value is already there. */
function tidied(path: string, file: unknown, warn: Warn): unknown {
  if (!isMap(file)) return file;
  const { limits: stated = {}, ...top } = file;
  if (!isMap(stated)) return file;
  const limits = { ...stated };
  for (const [map, prefix] of [[top, ""] as const, [limits, "limits."] as const]) {
    for (const key of Object.keys(map)) {
      const spelt = key.toLowerCase().replaceAll("-", "_");
      const meant = ALIASES[spelt] ?? spelt;
      const home = LIMIT_KEYS.includes(meant) ? limits : KEYS.includes(meant) ? top : null;
      if (!home || meant === "limits" || meant in home || (meant === "grading" && !isMap(map[key]))) continue;
      home[meant] = map[key];
      delete map[key];
      warn(`${path}: "${prefix}${key}" is read as "${home === limits ? "limits." : ""}${meant}"`);
    }
  }
  warnOfUnknownKeys(path, top, KEYS, warn);
  warnOfUnknownKeys(path, limits, LIMIT_KEYS, warn, "limits.");
  const unenforced = UNENFORCED_LIMITS.filter((key) => key in limits).map((key) => `"limits.${key}"`);
  if (unenforced.length > 0)
    warn(
      `${path}: ${unenforced.join(", ")} ${unenforced.length > 1 ? "are" : "is"} not enforced; our own limits hold there`,
    );
  const multipliers = ["ac_to_time_limit", "time_limit_to_tle"];
  warnOfUnknownKeys(path, limits.time_multipliers, multipliers, warn, "limits.time_multipliers.");
  return { ...top, limits };
}

function versionOf(path: string, stated: string): "legacy" | "draft" | "2025-09" {
  if (/^legacy(-icpc)?$/.test(stated)) return "legacy";
  if (/^(2023-07(-draft)?|2025-09-draft|draft)$/.test(stated)) return "draft";
  if (stated === "2025-09") return stated;
  throw new UsageError(
    `${path}: problem_format_version "${stated}" is not supported; use 2025-09, 2023-07 or legacy`,
  );
}

function refuseUnsupported(path: string, kinds: string[], grading: Record<string, unknown>): void {
  for (const kind of kinds) {
    if (kind === "submit-answer") {
      throw new UsageError(`${path}: ${kind} problems are not supported; judge this one with another tool`);
    }
    if (!KINDS.includes(kind)) {
      throw new UsageError(
        `${path}: "${kind}" is unknown; type takes pass-fail, scoring, interactive and multi-pass, and validation takes default, custom, interactive and score`,
      );
    }
  }
  if (kinds.includes("pass-fail") && kinds.includes("scoring")) {
    throw new UsageError(`${path}: type is both pass-fail and scoring; keep one`);
  }
  if (grading.objective === "min") {
    throw new UsageError(
      `${path}: "objective: min" is not supported, as a higher score is always better here`,
    );
  }
}

function readDomjudge(folder: string) {
  const [limitPath, iniPath] = [join(folder, ".timelimit"), join(folder, "domjudge-problem.ini")];
  const ini = existsSync(iniPath) ? readConfigText(iniPath) : "";
  const line = /^\s*([\w-]+)\s*=[^\S\r\n]*(['"]?)(.*?)\2[^\S\r\n]*(?:[;#].*)?$/gm;
  const values = new Map([...ini.matchAll(line)].map(([, key = "", , value]) => [key.toLowerCase(), value]));
  const value = (key: string): string | undefined => values.get(key) || undefined;
  const [path, timelimit] = existsSync(limitPath)
    ? [limitPath, readConfigText(limitPath).trim()]
    : [iniPath, value("timelimit")];
  const interactive = value("special_run") !== undefined;
  return {
    seconds: checkShape(path, { timelimit }, z.object({ timelimit: SECONDS.optional() })).timelimit,
    name: value("name") ?? null,
    custom: interactive || value("special_compare") !== undefined,
    interactive,
  };
}

function constantsOf(stated: z.infer<typeof FILE>["constants"]): Constants {
  const constants = new Map<string, string>();
  for (const [name, constant] of Object.entries(stated)) {
    for (const [variant, value] of Object.entries(isMap(constant) ? constant : { value: constant })) {
      constants.set(`${name}.${variant}`, String(value));
      if (variant === "value") constants.set(name, String(value));
    }
  }
  return constants;
}
