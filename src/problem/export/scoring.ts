// Turns a problem's scoring into the groups that an exported package can state.

import { UsageError } from "../../errors.js";
import { textOf } from "../../program/source.js";
import { groupsIn, testOrder } from "../group.js";
import type { Group, Problem } from "../problem.js";

/** A group as the format has them: one level deep, and worth a whole number of points. */
export interface FlatGroup {
  name: string;
  tests: string[];
  aggregation: "pass-fail" | "min" | "sum";
  /** Null for no bound. */
  max: number | null;
  requires: string[];
}

const LARGEST_TOTAL = 100_000;

/** The groups that score as `root` does. Where no such groups exist, it refuses and names the group. */
export function flatGroups(problem: Problem, root: Group, note: (message: string) => void): FlatGroup[] {
  const leaves = leavesOf(root, []);
  const factor = wholeningFactor(problem, leaves);
  const groups = leaves.map((leaf): FlatGroup => {
    const max = leaf.scale === 0 ? 0 : leaf.max === null ? null : Math.round(leaf.max * factor);
    const tests = testOrder(leaf);
    const aggregation = max === 0 && leaf.combine !== "sum" ? "pass-fail" : aggregationOf(problem, leaf);
    const testMax = max === null ? null : aggregation === "sum" ? max / tests.length : max;
    const countsAlike = aggregation !== "pass-fail" && testMax === leaf.testMax && leaf.combine !== "avg";
    if (max !== 0 && !countsAlike && checkerMentions(problem, /score\.txt/)) {
      const why = "the checker's score.txt would count differently; write score_multiplier.txt instead";
      throw refusal(problem, leaf, why);
    }
    return { name: leaf.name, tests, aggregation, max, requires: leaf.requires };
  });
  if (factor !== 1) {
    const total = groups.reduce((sum, { max }) => sum + (max ?? 0), 0);
    note(`The package is scored out of ${total}, not ${root.max}, as each group must be worth whole points`);
  }
  return groups;
}

/** Whether the problem's checker has this in its source. */
export function checkerMentions({ checking }: Problem, text: RegExp): boolean {
  return checking.kind !== "compare" && text.test(textOf(checking.source.files));
}

/** Goes down for as long as a group only adds up its subgroups. */
function leavesOf(group: Group, inherited: string[]): Group[] {
  const requires = [...inherited, ...group.requires];
  const subgroups = group.members.filter((member) => typeof member !== "string");
  const adds = group.combine === "sum" && group.scale === 1 && subgroups.length === group.members.length;
  if (!adds) return [{ ...group, requires }];
  const leaves: Group[] = [];
  for (const subgroup of subgroups) {
    // Stopping at the first failure is the same as each group requiring all before it.
    const earlier = group.stopAtFailure ? leaves.filter(failsItsParent).map(({ name }) => name) : [];
    leaves.push(...leavesOf(subgroup, [...requires, ...earlier]));
  }
  return leaves;
}

function failsItsParent({ grader }: Group): boolean {
  return !grader || (grader.verdict !== "always" && !grader.acceptIfAny);
}

function aggregationOf(problem: Problem, group: Group): FlatGroup["aggregation"] {
  const below = groupsIn(group);
  if (group.scale === 0 || group.combine === "pass-fail") return "pass-fail";
  if (below.some(({ rejectScore }) => rejectScore !== 0))
    throw refusal(problem, group, "a failed test scores points");
  if (below.every(({ combine, members }) => combine === "min" || members.length === 1)) {
    return checkerMentions(problem, /score(_multiplier)?\.txt/) ? "min" : "pass-fail";
  }
  if (below.length === 1 && group.combine !== "max" && !group.stopAtFailure) return "sum";
  const what = below.length > 1 ? "subgroups" : "its tests up to the first failure";
  throw refusal(problem, group, `it takes the ${group.combine} of ${what}`);
}

/** 1 if the points are whole already; else what gives the least total at which they all are. */
function wholeningFactor(problem: Problem, leaves: Group[]): number {
  const maxima = leaves.flatMap(({ max }) => max ?? []);
  const whole = (factor: number): boolean =>
    maxima.every((max) => Math.abs(max * factor - Math.round(max * factor)) <= 1e-6 * factor);
  if (whole(1)) return 1;
  const sum = maxima.reduce((a, b) => a + b);
  for (let total = 1; total <= LARGEST_TOTAL; total++) if (whole(total / sum)) return total / sum;
  throw new UsageError(
    `${problem.folder}: the groups' points cannot be made whole; give each a whole weight in verdict.yaml`,
  );
}

function refusal({ folder }: Problem, { name }: Group, why: string): UsageError {
  return new UsageError(
    `${folder}: group ${name} cannot be scored in a 2025-09 package, as ${why}. Or export with --scoring all-or-nothing`,
  );
}
