// Subtasks: groups whose inputs keep to lower bounds, or come from generators of their own.
import { parse } from "node:path";
import { UsageError } from "../errors.js";
import type { Generator, Problem } from "./problem.js";

/** The problem as one group has it: its spec is under that group's `max`. */
export function withinGroup(problem: Problem, group: string): Problem {
  const max = problem.groups[group]?.max;
  const onlyGenerated = !max && problem.generators.some((each) => each.group === group);
  return {
    ...problem,
    onlyGenerated,
    subtask: max && Object.keys(max).length > 0 ? { group, max } : undefined,
  };
}

/** For a search that keeps to one subtask: its bounds, its generators and its stored tests. */
export function onlyGroup(problem: Problem, group: string): Problem {
  const names = [...new Set([...subtasksOf(problem), ...problem.generators.map(groupFedBy)])];
  const name = names.find((each) => each === group || each.endsWith(`/${group}`));
  if (name === undefined)
    throw new UsageError(
      `--group is "${group}", which is no subtask; ${names.length > 0 ? `write one of ${names.join(", ")}` : "give that group a max or a gen in the problem's verdict.yaml"}`,
    );
  const generators = problem.generators.filter((each) => groupFedBy(each) === name);
  return {
    ...withinGroup(problem, name),
    generators,
    tests: problem.tests.filter((each) => each.group === name),
  };
}

export function groupFedBy({ group, path }: Generator): string {
  return group ?? parse(path).name;
}

/** The groups that the spec fills with tests of every kind, in the order in which they are written. */
export function subtasksOf({ groups }: Pick<Problem, "groups">): string[] {
  return Object.keys(groups).filter((name) => groups[name]?.max);
}
