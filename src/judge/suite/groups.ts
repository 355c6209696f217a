// Arranges a suite's tests into scoring groups.
import { UsageError } from "../../errors.js";
import { groupOf, groupsIn } from "../../problem/group.js";
import type { Group, Problem, StoredTest } from "../../problem/problem.js";
import { rounded } from "../../score.js";

type Member = Pick<StoredTest, "name" | "group">;

/** Tests that share a group, and what the package or the settings say that they are worth. */
interface Part {
  name: string;
  tests: string[];
  weight: number | undefined;
  /** What each test is worth within it, on average 1, where tests.yaml states points. */
  shares?: number[];
  /** What a checker's points are out of. */
  testMax: number;
}

const DEFAULT_MAX = 100;
/** The name of the one group of an all-or-nothing suite. */
export const WHOLE_SUITE = "all";

/** Puts the problem's tests, and those `added` after them, into the groups that its scoring mode calls for. */
export function arrangeGroups(problem: Problem, added: Member[]): Group {
  const { packageScoring: own, scoring } = problem;
  const weighted = Object.values(problem.groups).some(({ weight }) => weight !== undefined);
  if (own && scoring === "groups" && !weighted) {
    if (Object.values(problem.groups).some(({ requires }) => requires?.length))
      throw new UsageError(
        `${problem.folder}: the package's own scores would ignore requires; give the groups weights in verdict.yaml too`,
      );
    // A package's own scores stay as they are: further tests decide the verdict only.
    const parts = partsOf(problem, [...problem.tests.filter(({ written }) => written), ...added]);
    const further = parts.map((part) => leaf(part, 0, "min"));
    return further.length === 0 ? own : groupOf(own.name, [own, ...further], { max: own.max });
  }

  const total = own?.max ?? DEFAULT_MAX;
  const members = [...problem.tests, ...added];
  if (scoring === "all-or-nothing") {
    const groups = partsOf(problem, members, true).map((part) => leaf(part, total, "min"));
    return groupOf(WHOLE_SUITE, groups, { stopAtFailure: true, combine: "min", max: total });
  }
  const parts = requiredFirst(problem, partsOf(problem, members)).map(withPoints(problem));
  const weights = weightsOf(problem, parts, total);
  const sum = weights.reduce((a, b) => a + b, 0);
  if (sum === 0 && parts.length > 0) {
    throw new UsageError(`${problem.folder}: every group has weight 0; give one a weight in verdict.yaml`);
  }
  const groups = parts.map((part, i) => ({
    ...leaf(part, (total * (weights[i] ?? 0)) / sum, scoring === "tests" ? "avg" : "min"),
    requires: requiredBy(problem, part, parts).map(({ name }) => name),
  }));
  return groupOf("data", groups, { max: total });
}

export function maxScore(root: Group): number {
  return root.max ?? DEFAULT_MAX;
}

/** With `inOrder`, a group whose tests are not together comes in several parts. */
function partsOf(problem: Problem, members: Member[], inOrder = false): Part[] {
  const own = problem.packageScoring ? groupsIn(problem.packageScoring) : [];
  const parts: Part[] = [];
  for (const { name, group } of members) {
    const part = (inOrder ? parts.slice(-1) : parts).find((part) => part.name === group);
    const weight = problem.groups[group]?.weight;
    if (part) part.tests.push(name);
    else parts.push({ name: group, tests: [name], weight, testMax: testMaxOf(own, name) });
  }
  return parts;
}

/** A group that has no tests holds nothing back. */
function requiredBy({ groups }: Problem, part: Part, parts: Part[]): Part[] {
  return parts.filter(({ name }) => groups[part.name]?.requires?.includes(name));
}

/** In their order, but for each coming after those that it requires. */
function requiredFirst(problem: Problem, parts: Part[]): Part[] {
  const ordered = new Set<Part>();
  const add = (part: Part, waiting: Part[]): void => {
    if (waiting.includes(part)) {
      const circle = [...waiting.slice(waiting.indexOf(part)), part].map(({ name }) => name);
      throw new UsageError(
        `${problem.folder}: in verdict.yaml, ${circle.join(" requires ")}; remove one of these`,
      );
    }
    if (ordered.has(part)) return;
    for (const other of requiredBy(problem, part, parts)) add(other, [...waiting, part]);
    ordered.add(part);
  };
  for (const part of parts) add(part, []);
  return [...ordered];
}

/** Where tests.yaml states points, they are the weights, and every other group that counts must state its own. */
function withPoints(problem: Problem): (part: Part) => Part {
  const points = new Map(problem.tests.map(({ name, written }) => [name, written?.points ?? null]));
  if ([...points.values()].every((own) => own === null)) return (part) => part;
  return (part) => {
    const others = part.tests.filter((name) => (points.get(name) ?? null) === null).length;
    if (others > 0 && part.weight === undefined) {
      if (part.name === "hack" || unscoredSamples(problem).includes(part.name)) return part;
      throw new UsageError(
        `${problem.folder}: tests.yaml states points, and the group ${part.name} has tests outside it, which have none; give those a weight in verdict.yaml, as groups: { ${part.name}: { weight: 2 } }`,
      );
    }
    const worth = part.tests.map((name) => points.get(name) ?? (part.weight ?? 0) / others);
    const sum = worth.reduce((a, b) => a + b, 0);
    const shares = worth.map((own) => (sum > 0 ? (own * worth.length) / sum : 1));
    return { ...part, weight: others > 0 ? sum : (part.weight ?? sum), shares };
  };
}

function unscoredSamples({ format, tests }: Problem): string[] {
  return tests.flatMap(({ sample, written, group }) =>
    format !== "plain" && sample && !written ? group : [],
  );
}

function testMaxOf(own: Group[], test: string): number {
  const group = own.find(({ members }) => members.includes(test));
  if (!group) return 1;
  const sharers = group.combine === "sum" ? group.members.length : 1;
  return group.acceptScore || maxScore(group) / sharers || 1;
}

/**
 * Groups with no stated weight share what the stated ones leave of the total: equally, or by their number of
 * tests where tests are counted. A package's samples get no share, unless there is nothing else.
 */
function weightsOf(problem: Problem, parts: Part[], total: number): number[] {
  const samples = unscoredSamples(problem);
  const ordinary = parts.filter(({ name }) => name !== "hack" && !samples.includes(name));
  const sharing = (ordinary.length > 0 ? ordinary : parts).filter(({ weight }) => weight === undefined);
  const sizeOf = (part: Part): number => (problem.scoring === "tests" ? part.tests.length : 1);
  const left = Math.max(0, total - parts.reduce((sum, { weight = 0 }) => sum + weight, 0));
  const shares = sharing.reduce((sum, part) => sum + sizeOf(part), 0);
  const weightOf = (part: Part): number =>
    part.weight ?? (sharing.includes(part) ? (left * sizeOf(part)) / shares : 0);

  // Hacks are found after the weights were written, and count as much as the average group or test.
  const mean =
    ordinary.reduce((sum, part) => sum + weightOf(part), 0) /
    ordinary.reduce((sum, part) => sum + sizeOf(part), 0);
  return parts.map((part) =>
    part.name === "hack" && ordinary.length > 0 ? (part.weight ?? mean * sizeOf(part)) : weightOf(part),
  );
}

function leaf({ name, tests, testMax, shares }: Part, worth: number, combine: "min" | "avg"): Group {
  return groupOf(name, tests, {
    stopAtFailure: combine === "min",
    combine,
    ...(shares && combine === "avg" && { weights: shares }),
    scale: worth / testMax,
    acceptScore: testMax,
    testMax,
    max: rounded(worth),
  });
}
