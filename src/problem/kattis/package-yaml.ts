// What reading any of a package's YAML files needs, such as its constants.
import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { Warn } from "../folder-entries.js";
import { parseYaml, readConfigText } from "../settings/config-file.js";
import { suggestion } from "../settings/suggestion.js";

/** A package's `constants`, by "name" and "name.variant". */
export type Constants = ReadonlyMap<string, string>;

/** Arguments, as one text (legacy) or as a list. */
export const ARGUMENTS = z
  .union([z.string(), z.number(), z.array(z.union([z.string(), z.number(), z.boolean()]))], {
    error: "write words with spaces between them, or a list",
  })
  .transform((value) => (Array.isArray(value) ? value.map(String) : (String(value).match(/\S+/g) ?? [])));

/** A YAML file of the package format. As in problemtools, the last of two equal keys holds. Values for programs keep their text. */
export function readPackageYaml(path: string, constants: Constants = new Map()): unknown {
  return parseYaml(path, withConstants(readConfigText(path), constants), {
    uniqueKeys: false,
    textBelow: /^(constants|args)$|[_-](args|flags)$/,
  });
}

export function withConstants(text: string, constants: Constants): string {
  return text.replace(/\{\{([\w.]+)\}\}/g, (whole, name: string) => constants.get(name) ?? whole);
}

/** A slip in one of these keys would change who passes, or for how much. */
const DECIDES_SCORES =
  /^(type|validation|grading|limits|constants|time_limit|time_multipliers?|memory|output|args|on_reject|range|require_pass|checker|generate|include|count)$|^(output_validator|validator|grader)_|score/;

export function warnOfUnknownKeys(
  path: string,
  map: unknown,
  known: string[],
  warn: Warn,
  prefix = "",
): void {
  for (const key of isMap(map) ? Object.keys(map) : []) {
    if (known.includes(key)) continue;
    const hint = suggestion(key, known);
    const isTypo = known.some(
      (name) => DECIDES_SCORES.test(name) && distance(key.toLowerCase(), name) <= (name.length > 5 ? 2 : 1),
    );
    warn(`${path}: the unknown key "${prefix}${key}" is ignored${hint ? `; ${hint}` : ""}`, isTypo);
  }
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
