// Compares how an example submission did with what its label requires.

import { reasonOf } from "../../check/reason.js";
import { globMatcher } from "../../problem/kattis/glob.js";
import type { Group, LabelledSubmission, Requirement } from "../../problem/problem.js";
import { rounded } from "../../score.js";
import type { Verdict } from "../../verdict.js";
import type { Outcome, Test } from "../types.js";
import type { Scored } from "./score.js";

/** How a submission did on a suite. */
export interface Performance {
  /** In suite order. */
  outcomes: Map<Test, Outcome>;
  groups: Map<Group, Scored>;
  whole: Scored;
}

/** Why a submission does not fit its label; null if it does. */
export function mismatchOf(label: LabelledSubmission, root: Group, performance: Performance): string | null {
  const { whole, outcomes } = performance;
  if (label.partial && whole.score <= 0 && whole.graded !== "AC") {
    return `should get some points, but gets none: ${firstOf(outcomes, (verdict) => verdict !== "AC")}`;
  }
  if (label.partial && whole.verdict === "AC" && rounded(whole.score) === root.max) {
    return "should get only some of the points, but gets them all";
  }
  if (label.requirements.length > 0) {
    return label.requirements.map((requirement) => breachOf(requirement, performance)).find(Boolean) ?? null;
  }
  // A legacy grader may call a submission by a worse failure than its first, or accept it with fewer points.
  if (label.permitted.includes(whole.verdict) || label.permitted.includes(whole.graded)) return null;
  const got = firstOf(outcomes, (verdict) => verdict !== "AC") ?? "passes every test";
  return `should get ${either(label.permitted)}, but ${got}`;
}

function breachOf(
  { scope, permitted, required, score }: Requirement,
  performance: Performance,
): string | null {
  const inScope = scope === null ? () => true : globMatcher(scope);
  const outcomes = new Map([...performance.outcomes].filter(([test]) => inScope(test.name)));
  const where = scope === null ? "" : ` in ${scope}`;
  if (outcomes.size === 0) return `submissions.yaml names ${scope}, which matches no test that was run`;

  const forbidden = firstOf(outcomes, (verdict) => !permitted.includes(verdict));
  if (forbidden) return `may only get ${either(permitted)}${where}, but ${forbidden}`;
  if (!firstOf(outcomes, (verdict) => required.includes(verdict))) {
    const got = firstOf(outcomes, (verdict) => verdict !== "AC") ?? "passes every test";
    return `should get ${either(required)}${where}, but ${got}`;
  }
  const named = [...performance.groups.values()].filter(
    ({ name }) => inScope(name) && !inScope(name.replace(/\/?[^/]*$/, "")),
  );
  const scores = (scope === null ? [performance.whole] : named).map((group) => rounded(group.score));
  const outside = score
    ? scores.find((earned) => earned < rounded(score.from) || earned > rounded(score.to))
    : undefined;
  if (!score || outside === undefined) return null;
  return `should score ${score.from === score.to ? score.from : `${score.from} to ${score.to}`}${where}, but scores ${outside}`;
}

function firstOf(outcomes: Performance["outcomes"], wanted: (verdict: Verdict) => boolean): string | null {
  const [test, outcome] = [...outcomes].find(([, { verdict }]) => wanted(verdict)) ?? [];
  return test && outcome
    ? `gets ${outcome.verdict} on test ${test.name}${outcome.verdict === "AC" ? "" : `: ${reasonOf(outcome)}`}`
    : null;
}

function either(verdicts: Verdict[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(verdicts);
}
