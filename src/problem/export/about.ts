// The problem.yaml and statement of an exported package.
import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { UsageError } from "../../errors.js";
import type { ProblemLimits } from "../../program/program.js";
import type { SourceFile } from "../../program/source.js";
import { hashData, keyOf } from "../../store/data.js";
import { filesBelow } from "../folder-entries.js";
import { isMap, readPackageYaml } from "../kattis/package-yaml.js";
import type { Problem } from "../problem.js";
import { filesIn, type PackageFile, yamlFile } from "./package-files.js";
import { convertedStatement } from "./statement.js";

const STATEMENT = /^problem\.([a-z]{2,3}(?:-[A-Z]{2})?)\.(?:md|tex|pdf)$/;
const CARRIED_KEYS = [
  "version",
  "credits",
  "license",
  "rights_owner",
  "embargo_until",
  "languages",
  "constants",
];

/** `problem.yaml`, the statement, and the folders that judging does not read. */
export function aboutFiles(
  problem: Problem & { folder: string },
  limits: ProblemLimits,
  scored: boolean,
): PackageFile[] {
  const { folder, checking, timeLimitRule } = problem;
  const passes = checking.kind === "compare" ? undefined : checking.passes;
  const statement = [
    ...["statement", "problem_statement"].flatMap((name) => readTree(join(folder, name))),
    ...convertedStatement(problem),
  ].map((file) => ({ ...file, path: file.path.replace(/^problem\.(md|tex|pdf)$/, "problem.en.$1") }));
  const languages = [...new Set(statement.flatMap(({ path }) => STATEMENT.exec(path)?.[1] ?? []))];
  if (languages.length === 0) {
    throw new UsageError(`${folder}: a package needs a statement; write one as statement/problem.en.md`);
  }

  const path = join(folder, "problem.yaml");
  const read = existsSync(path) ? readPackageYaml(path) : {};
  const own = isMap(read) ? read : {};
  const names = isMap(own.name) ? own.name : {};
  const kinds = [
    scored ? "scoring" : "pass-fail",
    ...(checking.kind === "interactor" ? ["interactive"] : []),
    ...(passes ? ["multi-pass"] : []),
  ];
  const seconds = limits.timeMs / 1000;
  const metadata = {
    problem_format_version: "2025-09",
    type: kinds.length === 1 ? kinds[0] : kinds,
    name: Object.fromEntries(
      languages.map((language) => [language, String(names[language] ?? problem.name)]),
    ),
    uuid: own.uuid ?? uuidOf(problem.name, statement),
    credits: own.author,
    source:
      own.source && own.source_url ? { name: own.source, url: own.source_url } : (own.source ?? undefined),
    keywords:
      typeof own.keywords === "string"
        ? own.keywords.split(/[\s,]+/).filter(Boolean)
        : (own.keywords ?? undefined),
    ...Object.fromEntries(CARRIED_KEYS.flatMap((key) => (own[key] == null ? [] : [[key, own[key]]]))),
    limits: {
      time_limit: seconds,
      // The limit must be a multiple of this, which is one second unless said.
      time_resolution: Number.isInteger(seconds) ? undefined : seconds,
      time_multipliers: {
        ac_to_time_limit: timeLimitRule.acceptedFactor,
        time_limit_to_tle: timeLimitRule.tooSlowFactor,
      },
      memory: limits.memoryMiB,
      output: Math.ceil(limits.outputBytes / 2 ** 20),
      validation_passes: passes,
    },
  };
  return [
    yamlFile("problem.yaml", metadata),
    ...filesIn("statement", statement),
    ...["attachments", "solution"].flatMap((name) => filesIn(name, readTree(join(folder, name)))),
  ];
}

/** The same on every export, so that a judge can tell an update from a new problem. Version 8 is for own schemes. */
function uuidOf(name: string, statement: SourceFile[]): string {
  const hashes = statement.map(({ bytes }) => hashData(bytes));
  return keyOf(name, hashes).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function readTree(folder: string): SourceFile[] {
  return filesBelow(folder).map(({ path }) => ({
    path: relative(folder, path),
    bytes: readFileSync(path),
  }));
}
