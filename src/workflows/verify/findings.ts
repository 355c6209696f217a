import type { Preparing } from "../../judge/suite/preparing.js";
import type { Suite } from "../../judge/types.js";
import type { VerifyResult } from "../../report/model/verify-result.js";
import { seconds } from "../../text.js";
import type { LabelCheck } from "./submission.js";

export interface Verifying extends Preparing {
  /** A fault fails the check, and a warning does not. One that is found twice is reported once. */
  findings: Pick<VerifyResult, "faults" | "warnings">;
}

type Margin = VerifyResult["margin"];

export function noteChecks({ problem, findings }: Verifying, checks: LabelCheck[]): void {
  const { faults, warnings } = findings;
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
export function noteMargin({ problem, findings }: Verifying, suite: Suite, margin: Margin): void {
  const { warnings } = findings;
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

export function marginOf(checks: LabelCheck[]): Margin {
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
