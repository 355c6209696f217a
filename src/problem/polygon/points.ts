// Turns a Polygon testset's points and groups into scoring groups.

import { UsageError } from "../../errors.js";
import { groupBy } from "../../group-by.js";
import { rounded } from "../../score.js";
import type { Warn } from "../folder-entries.js";
import { groupOf, groupsIn } from "../group.js";
import type { Group, StoredTest } from "../problem.js";
import type { Testset } from "./problem-xml.js";
import { groupName } from "./tests.js";

type Member = StoredTest & { points: number };

/**
 * How a testset's points add up; null if it has none. `tests` are in the testset's order.
 * With `isPercent`, a checker's points are hundredths of the test's.
 */
export function polygonScoring(
  path: string,
  testset: Testset,
  tests: StoredTest[],
  isPercent: boolean,
): Group | null {
  const stated = new Map(testset.groups.group.map((group) => [groupName(group.name), group]));
  const members = tests.map((test, at) => ({ ...test, points: testset.tests.test[at]?.points ?? 0 }));
  const groups = new Map<string, Group>();

  // A group comes after those that it depends on.
  const add = (name: string, dependents: string[]): Group[] => {
    const own = members.filter(({ group }) => group === name);
    const { points, dependencies, "points-policy": policy } = stated.get(name) ?? {};
    if (dependents.includes(name))
      throw new UsageError(`${path}: ${name} depends on itself; remove one of the dependencies`);
    if (own.length === 0) return [];
    const group = groups.get(name) ?? {
      ...(policy === "complete-group" ? wholeGroup(name, own, points ?? sumOf(own)) : eachTest(name, own)),
      requires: (dependencies?.dependency ?? [])
        .flatMap(({ group }) => add(groupName(group), [...dependents, name]))
        .flatMap(groupsIn)
        .flatMap((required) => (typeof required.members[0] === "string" ? required.name : [])),
    };
    groups.set(name, group);
    return [group];
  };
  for (const name of new Set(tests.map(({ group }) => group))) add(name, []);
  const max = rounded([...groups.values()].reduce((sum, group) => sum + (group.max ?? 0), 0));
  const root = groupOf("data", [...groups.values()], { max });
  return max === 0 ? null : isPercent ? inPercent(root) : root;
}

/** Where no test has points, and the checker gives them. */
export function checkerScoring(path: string, tests: StoredTest[], isPercent: boolean, warn: Warn): Group {
  const names = tests.map(({ name }) => name);
  if (isPercent) return groupOf("data", names, { combine: "avg", acceptScore: 100, testMax: 100, max: 100 });
  warn(`${path}: the checker's points have no maximum, and are shown out of 100; give each test its points`);
  return groupOf("data", names, { max: null });
}

/** Each test is scored out of 100, and its group scales that to the test's points. */
function inPercent(group: Group): Group {
  const members = group.members.map((member) => (typeof member === "string" ? member : inPercent(member)));
  const scale = (group.testMax ?? 0) / 100;
  return { ...group, members, ...(scale > 0 && { scale, acceptScore: 100, testMax: 100 }) };
}

function wholeGroup(name: string, members: Member[], points: number): Group {
  return groupOf(name, namesOf(members), {
    ...{ stopAtFailure: true, combine: "min", scale: points > 0 ? 1 : 0 },
    ...{ acceptScore: points, testMax: points, max: points },
  });
}

/** The tests of one group are worth the same, so tests with other points go in a subgroup. */
function eachTest(name: string, members: Member[]): Group {
  const max = sumOf(members);
  if (max === 0) return wholeGroup(name, members, 0);
  const byPoints = groupBy(members, ({ points }) => points);
  const points = members[0]?.points;
  if (byPoints.size === 1)
    return groupOf(name, namesOf(members), { acceptScore: points, testMax: points, max });
  const parts = [...byPoints].map(([worth, own]) => eachTest(`${name}/${worth}-points`, own));
  return groupOf(name, parts, { max });
}

function sumOf(members: Member[]): number {
  return rounded(members.reduce((sum, { points }) => sum + points, 0));
}

function namesOf(members: Member[]): string[] {
  return members.map(({ name }) => name);
}
