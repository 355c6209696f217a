// Makes and traverses scoring groups.
import type { Group } from "./problem.js";

/** A group that runs all its members and adds their scores, but for what `differences` says. */
export function groupOf(name: string, members: Group["members"], differences: Partial<Group>): Group {
  return {
    name,
    members,
    stopAtFailure: false,
    combine: "sum",
    scale: 1,
    acceptScore: 0,
    rejectScore: 0,
    testMax: null,
    max: 0,
    requires: [],
    grader: null,
    ...differences,
  };
}

export function combineScores(how: Exclude<Group["combine"], "pass-fail">, scores: number[]): number {
  if (scores.length === 0) return 0;
  if (how === "min" || how === "max") return scores.reduce((a, b) => Math[how](a, b));
  const sum = scores.reduce((a, b) => a + b);
  return how === "avg" ? sum / scores.length : sum;
}

/** A group and all those below it, parents first. */
export function groupsIn(group: Group): Group[] {
  return [group, ...group.members.flatMap((member) => (typeof member === "string" ? [] : groupsIn(member)))];
}

export function testOrder(root: Group): string[] {
  return root.members.flatMap((member) => (typeof member === "string" ? member : testOrder(member)));
}
