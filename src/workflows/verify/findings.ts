import type { Suite } from "../../judge/types.js";
import type { Problem } from "../../problem/problem.js";
import type { VerifyResult } from "../../report/model/verify-result.js";
import { seconds } from "../../text.js";
import type { LabelCheck } from "./submission.js";

/** What `verify` found: a fault fails the check, and a warning does not. */
export interface Findings {
  faults: string[];
  warnings: string[];
}

export function noteChecks(problem: Problem, checks: LabelCheck[], { faults, warnings }: Findings): void {
  for (const { row, warning } of checks) {
    if (!row.ok) faults.push(`${row.path}: ${row.message}`);
    if (warning) warnings.push(`${row.path}: ${warning}`);
  }
  const accepted = checks.filter(({ row }) => row.permitted.join() === "AC");
  if (accepted.length === 0) {
    (problem.format === "plain" ? warnings : faults).push(
      "nothing shows that the answers are right; put a solution in submissions/accepted/, or name one with --ref",
    );
  } else if (accepted.every(({ row }) => row.verdict === null)) {
    warnings.push("nothing shows that the answers are right, as no accepted submission can be run here");
  }
}

/** Times depend on the machine, so a small margin around the time limit is only a warning. */
export function noteMargin(
  problem: Problem,
  suite: Suite,
  margin: VerifyResult["margin"],
  { warnings }: Findings,
): void {
  const limitMs = suite.rules.limits.timeMs;
  const { acceptedFactor, tooSlowFactor } = problem.timeLimitRule;
  const { slowestAccepted: slowest, fastestTooSlow: fastest } = margin;
  if (slowest && slowest.cpuMs * acceptedFactor > limitMs) {
    warnings.push(
      `${slowest.path}: takes ${seconds(slowest.cpuMs)}, so the time limit should be at least ${seconds(slowest.cpuMs * acceptedFactor)}`,
    );
  }
  if (fastest && !fastest.stopped && fastest.cpuMs < limitMs * tooSlowFactor) {
    warnings.push(
      `${fastest.path}: needs only ${seconds(fastest.cpuMs)}, under ${tooSlowFactor} times the limit, so a faster machine may accept it`,
    );
  }
}

export function marginOf(checks: LabelCheck[]): VerifyResult["margin"] {
  const accepted = checks.flatMap(({ row, neededMs }) =>
    row.permitted.join() === "AC" && row.verdict === "AC" ? [{ path: row.path, cpuMs: neededMs }] : [],
  );
  const tooSlow = checks.flatMap(({ row, tooSlow }) => (tooSlow ? [{ path: row.path, ...tooSlow }] : []));
  return {
    slowestAccepted: accepted.sort((a, b) => b.cpuMs - a.cpuMs)[0] ?? null,
    fastestTooSlow:
      tooSlow.sort((a, b) => Number(a.stopped) - Number(b.stopped) || a.cpuMs - b.cpuMs)[0] ?? null,
  };
}
