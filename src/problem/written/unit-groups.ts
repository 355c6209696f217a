// The groups of tests.yaml, before and after their files of unit tests are listed.
import { dirname } from "node:path";
import type { UnitFiles } from "../problem.js";
import type { Entry } from "./entry.js";
import { type UnitContext, type UnitEntry, unitEntries } from "./unit-tests.js";
import type { YamlReader } from "./yaml-reader.js";

export interface Located {
  node: unknown;
  entry: Entry;
  /** For one test of a `unit` entry. */
  unit?: Omit<UnitEntry, "entry">;
}

export type Groups = Map<string, { points?: number; members: Located[] }>;

const UNIT_KEYS = ["unit", "name", "points", "show", "files"];

/** Replaces each `unit` entry by its tests, and returns their files. */
export async function listUnitTests(
  yaml: YamlReader,
  groups: Groups,
  context: UnitContext,
): Promise<UnitFiles> {
  const folder = dirname(yaml.path);
  const entries = [...groups.values()].flatMap(({ members }) => members.map(({ entry }) => entry));
  const shown = entries.flatMap(({ unit, show }) => (show && unit) || []);
  const secret = entries.flatMap(({ unit }) => (unit && !shown.includes(unit) ? unit : []));
  const unitFiles = {};
  for (const group of groups.values()) {
    const hasSeveral = group.members.filter(({ entry }) => entry.unit).length > 1;
    const members: Located[] = [];
    for (const { node, entry } of group.members) {
      if (entry.unit === undefined) {
        members.push({ node, entry });
        continue;
      }
      const fail = (message: string): never => yaml.fail(node, message);
      const other = Object.entries(entry).find(
        ([key, value]) => value !== undefined && !UNIT_KEYS.includes(key),
      );
      if (other) fail(`unit tests take no ${other[0]}; remove it, or write it in an entry of its own`);
      if (entry.unit.startsWith("../")) fail(`${entry.unit} is outside the problem's folder; move it in`);
      const name =
        entry.name ?? (hasSeveral ? entry.unit.replace(/\.\w+$/, "").replace(/^.*\//, "") : undefined);
      const about = { folder, secret, shown, unitFiles, named: yaml.named, fail };
      for (const each of await unitEntries({ ...entry, unit: entry.unit, name }, about, context))
        members.push({ node, entry: each.entry, unit: each });
    }
    group.members = members;
  }
  return unitFiles;
}
