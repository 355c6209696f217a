// Runs a suite's groups in order, and adds up the verdict and the score.

import type { Score } from "../../check/result.js";
import { JudgeError } from "../../errors.js";
import { combineScores } from "../../problem/group.js";
import type { Group } from "../../problem/problem.js";
import { rounded } from "../../score.js";
import type { Verdict } from "../../verdict.js";
import { maxScore, WHOLE_SUITE } from "../suite/groups.js";
import type { GroupResult, Judgement } from "../types.js";

type Result = { verdict: Verdict; score?: Score };
export type RunTest = (test: string) => Promise<Result>;

/** A test's or a group's result. */
export interface Scored {
  name: string;
  /** The first failure. For a group that was not run, the failure that kept it from running. */
  verdict: Verdict;
  /** What a legacy package's grader calls it, which may be AC in spite of failures. */
  graded: Verdict;
  score: number;
  members: Scored[];
}

const WORST_FIRST: Verdict[] = ["JE", "CE", "RTE", "MLE", "TLE", "OLE", "WA"];
/** Checkers print scores with few decimals. */
const SLACK = 1e-4;

/** Runs the tests that a serial run would reach, one at a time and in suite order, and adds up their scores. */
export async function scoreSuite(
  root: Group,
  run: RunTest,
): Promise<{ verdict: Verdict; earned: number; groups: GroupResult[] }> {
  const results = await scoreGroups(root, run);
  const { verdict, score } = results.get(root) as Scored;
  const groups = listedGroups(root).map((group): GroupResult => {
    const result = results.get(group);
    const max = group.max ?? maxScore(root);
    return {
      name: group.name,
      verdict: result?.verdict ?? verdict,
      earned: rounded(result?.score ?? 0),
      max,
    };
  });
  return { verdict, earned: rounded(score), groups };
}

/** The judgement of a submission whose tests do not count. */
export function withNoPoints(verdict: Verdict, scored: GroupResult[], message: string): Judgement {
  const groups = scored.map((group) => ({ ...group, verdict, earned: 0 }));
  return { verdict, earned: 0, groups, results: [], message, compilerOutput: null, failure: null };
}

/** The result of every group, at every depth. */
export async function scoreGroups(root: Group, run: RunTest): Promise<Map<Group, Scored>> {
  const results = new Map<Group, Scored>();

  const skip = (group: Group, verdict: Verdict): Scored => {
    for (const member of group.members) if (typeof member !== "string") skip(member, verdict);
    const result = { name: group.name, verdict, graded: verdict, score: 0, members: [] };
    results.set(group, result);
    return result;
  };

  const walk = async (group: Group): Promise<Scored> => {
    const blocker = [...results.values()].find(
      ({ name, verdict }) => group.requires.includes(name) && verdict !== "AC",
    );
    if (blocker) return skip(group, blocker.verdict);
    const members: Scored[] = [];
    let stop: Scored | undefined;
    for (const member of group.members) {
      if (stop) {
        if (typeof member !== "string") skip(member, stop.verdict);
        continue;
      }
      const result =
        typeof member === "string" ? scoreTest(group, member, await run(member)) : await walk(member);
      members.push(result);
      if (group.stopAtFailure && result.graded !== "AC") stop = result;
    }
    const result = combine(group, members);
    results.set(group, result);
    return result;
  };

  const { score } = await walk(root);
  if (root.max !== null && score > root.max + SLACK) {
    throw new JudgeError(`the checker's scores add up to ${rounded(score)}, over the maximum of ${root.max}`);
  }
  return results;
}

function scoreTest(group: Group, name: string, { verdict, score }: Result): Scored {
  const allMustPass = group.stopAtFailure || group.combine === "pass-fail";
  const hasCredit = verdict === "AC" || (score && "share" in score && !allMustPass);
  const points = !hasCredit ? group.rejectScore : group.scale === 0 ? 0 : pointsFor(group, name, score);
  return { name, verdict, graded: verdict, score: points, members: [] };
}

function pointsFor({ acceptScore, testMax, combine }: Group, test: string, score?: Score): number {
  const fault = (what: string): JudgeError => new JudgeError(`on test ${test} the checker ${what}`);
  if (score && combine === "pass-fail") throw fault("gave a score, but the group is pass-fail");
  if (score && "points" in score) {
    if (testMax === null) return score.points;
    if (score.points >= 0 && score.points <= testMax + SLACK) return Math.min(score.points, testMax);
    throw fault(`gave ${score.points} points, outside 0 to ${rounded(testMax)}`);
  }
  if (acceptScore === null) throw fault("wrote no score.txt, which this problem needs");
  return acceptScore * (score?.share ?? 1);
}

function combine(group: Group, members: Scored[]): Scored {
  const counted = group.grader?.ignoreSample ? members.slice(-1) : members;
  const verdicts = members.map(({ verdict }) => verdict);
  const verdict = verdicts.includes("JE") ? "JE" : firstFailure(verdicts);
  const scores = counted.map(({ score }, at) => score * (group.weights?.[at] ?? 1));
  const passFail = verdict === "AC" ? (group.max ?? 0) : 0;
  const score = group.combine === "pass-fail" ? passFail : combineScores(group.combine, scores) * group.scale;
  return { name: group.name, verdict, graded: grade(group, counted), score, members };
}

function grade({ grader }: Group, counted: Scored[]): Verdict {
  const verdicts = counted.map(({ graded }) => graded);
  if (grader?.verdict === "always" || (grader?.acceptIfAny && verdicts.includes("AC"))) return "AC";
  return grader?.verdict === "worst"
    ? (WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "AC")
    : firstFailure(verdicts);
}

function firstFailure(verdicts: Verdict[]): Verdict {
  return verdicts.find((verdict) => verdict !== "AC") ?? "AC";
}

/** The groups that a report lists: down to the subgroups of "secret", as far as their scores are what counts. */
function listedGroups(group: Group): Group[] {
  const subgroups = group.members.filter((member) => typeof member !== "string");
  const whole = subgroups.length < group.members.length || group.combine === "pass-fail" || group.scale === 0;
  return whole || group.name === WHOLE_SUITE || group.name.includes("/")
    ? [group]
    : subgroups.flatMap(listedGroups);
}
