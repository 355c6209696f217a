import { parse } from "node:path";
import { UsageError } from "../../errors.js";
import { GENERATED_GROUPS } from "../../input/generate/suite-plans.js";
import type { Problem } from "../problem.js";
import { savedGroup } from "../saved-tests.js";
import { suggestion } from "./suggestion.js";
import type { VerdictYaml } from "./verdict-yaml.js";

/** The `groups` setting by full names: "easy" may stand for "secret/easy". A weight for no group is an error. */
export function resolveGroups(
  file: VerdictYaml,
  { format, tests, spec, generators }: Pick<Problem, "format" | "tests" | "spec" | "generators">,
): Problem["groups"] {
  const stored = [...new Set(tests.map(({ group }) => group))];
  const programs = [...generators.map(({ path }) => path), ...(file.settings.gen ?? [])];
  const made = [...(spec === null ? [] : GENERATED_GROUPS), ...programs.map((path) => parse(path).name)];
  // `stress --save` needs its group to have a weight before it has a test.
  const known = [...new Set([...stored, ...made, "hack", savedGroup({ format, tests })])];

  const entries = Object.entries(file.groups).map(([given, setting]) => {
    const name = known.includes(given) ? given : stored.find((name) => name.endsWith(`/${given}`));
    if (name === undefined) {
      const hint = suggestion(given, known) ?? `the groups are ${known.join(", ")}`;
      throw new UsageError(
        `${file.path}: groups names "${given}", which is no group of this problem; ${hint}`,
      );
    }
    if (setting.tests !== undefined && !made.includes(name)) {
      throw new UsageError(
        `${file.path}: groups.${given}.tests is set, but that group is not generated; remove it`,
      );
    }
    return [name, setting];
  });
  return Object.fromEntries(entries);
}
