import { parse } from "node:path";
import { UsageError } from "../../errors.js";
import { GENERATED_GROUPS } from "../../input/generate/suite-plans.js";
import type { GroupSetting, Problem } from "../problem.js";
import { savedGroup } from "../saved-tests.js";
import { groupFedBy, subtasksOf } from "../subtasks.js";
import { suggestion } from "./suggestion.js";
import type { VerdictYaml } from "./verdict-yaml.js";

type Known = Pick<Problem, "format" | "tests" | "spec" | "generators">;

/**
 * The `groups` setting by full names: "easy" may stand for "secret/easy". A weight for no group is an error, but
 * beside a group with `max` and with no `gen`, it is the subtask with the spec's own bounds.
 */
export function resolveGroups(
  file: VerdictYaml,
  { format, tests, spec, generators: named }: Known,
): Pick<Problem, "groups" | "generators"> {
  const fault = (what: string) => new UsageError(`${file.path}: ${what}`);
  const stored = [...new Set(tests.map(({ group }) => group))];
  const fullName = (given: string): string =>
    stored.includes(given) ? given : (stored.find((name) => name.endsWith(`/${given}`)) ?? given);
  const generators = named.map((each) => (each.group ? { ...each, group: fullName(each.group) } : each));
  const standard: string[] = spec === null ? [] : [...GENERATED_GROUPS];
  const programs = (file.settings.gen ?? []).map((path) => parse(path).name);
  const made = [...standard, ...named.filter(({ group }) => !group).map(groupFedBy), ...programs];
  // `stress --save` needs its group to have a weight before it has a test.
  const known = [...new Set([...stored, ...made, "hack", savedGroup({ format, tests })])];

  const [bounded] = subtasksOf(file);
  if (bounded !== undefined && (spec === null || /\.ctd$/i.test(spec)))
    throw fault(`groups.${bounded}.max bounds the fields of an input.ts, and there is none; add one`);
  const resolved = (given: string): string =>
    known.includes(given) && !file.groups[given]?.max && !file.groups[given]?.gen ? given : fullName(given);
  const names = [...new Set([...known, ...Object.keys(file.groups).map(resolved)])];
  const unknown = (where: string, given: string, among: string[]) =>
    fault(
      `${where} names "${given}", which is no group of this problem; ${suggestion(given, among) ?? `the groups are ${among.join(", ")}`}`,
    );

  const groups: Record<string, GroupSetting> = {};
  for (const [given, { gen, requires, ...setting }] of Object.entries(file.groups)) {
    const name = resolved(given);
    const isNew = !known.includes(name);
    if (isNew && bounded === undefined && !gen) throw unknown("groups", given, known);
    if (isNew && !/^[\p{L}\p{N}][\p{L}\p{N} _.+=-]*$/u.test(name))
      throw fault(`a group is called "${name}"; use letters, digits and dashes`);
    const max = setting.max ?? (isNew && bounded !== undefined && !gen ? {} : undefined);
    if (setting.tests !== undefined && !made.includes(name) && !max && !gen)
      throw fault(`groups.${given}.tests is set, but that group is not generated; remove it`);
    const missing = requires?.find((other) => !names.includes(resolved(other)));
    if (missing !== undefined) throw unknown(`groups.${given}.requires`, missing, names);
    groups[name] = { ...setting, ...(max && { max }), ...(requires && { requires: requires.map(resolved) }) };
  }

  // The spec's usual groups stay only to test the full bounds, for the points that the subtasks leave.
  const settings = Object.values(groups);
  const isCovered =
    settings.some(({ max }) => max && Object.keys(max).length === 0) ||
    settings.reduce((sum, { weight = 0 }) => sum + weight, 0) >= 100;
  const required = settings.flatMap(({ requires = [] }) => requires);
  for (const name of bounded !== undefined && isCovered ? standard : [])
    if (!required.includes(name)) groups[name] ??= { tests: 0 };
  return { groups, generators };
}
