// The grader for a teacher's unit tests.

import { JudgeError } from "../../../errors.js";
import type { Program } from "../../../program/program.js";
import { nameOfSuspicion, type UnitResult } from "../../../program/unit/protocol.js";
import type { Run } from "../../../sandbox/run.js";
import { truncated } from "../../../text.js";
import { type BadEnd, describeEnd } from "../../ending.js";
import type { Rules } from "../../types.js";
import { ACCEPTED, type Graded, type Grader } from "../grader.js";
import { type Played, playUnitTest } from "./batches.js";

const MESSAGE_CHARS = 300;

/** A harness runs the teacher's unit tests in the sandbox, with the submission, and reports each. */
export const unit: Grader = {
  async grade(judge, rules, program, { given }, how) {
    const { file: key = "", id = "" } = given.kind === "unit" ? given : {};
    const file = rules.unitFiles?.[key];
    if (!file?.ids.includes(id))
      throw new JudgeError(file?.fault ?? "this unit test is not in its file's list");
    return gradedOf(await playUnitTest(judge, program, file, id, how), program, rules, file.allowed);
  },
  answer: null,
};

export function gradedOf(
  { run, result, isLoading }: Played,
  program: Program,
  { limits }: Pick<Rules, "limits">,
  allowed?: string[],
): Graded {
  const own: Run = result
    ? {
        ...run,
        ...{
          end: { kind: "exit", code: 0 },
          starved: false,
          stdout: result.printed,
          stderr: Buffer.from(result.trace),
        },
        ...{ cpuMs: Math.round(result.cpuMs), wallMs: Math.round(result.wallMs) },
      }
    : run;
  const exited = {
    verdict: "RTE",
    cause: "exit 0",
    reason: "ended the program before the test was over",
  } as const;
  const failure =
    describeEnd(own, program, limits) ??
    (result ? (failureOf(result) ?? suspectedIn(result, allowed)) : exited);
  if (!failure) {
    const share = result?.share ?? 1;
    return { run: own, decision: share < 1 ? { ...ACCEPTED, score: { share } } : ACCEPTED };
  }
  const reason = isLoading ? `before any test could run, it ${failure.reason}` : failure.reason;
  const cause = isLoading && (!result || result.atTopLevel) ? "loading" : failure.cause;
  return {
    run: own,
    decision: { ...failure, reason, cause },
    shown: { call: true, unit: true, expected: "" },
  };
}

/** Why a pass does not count. */
function suspectedIn({ suspicions }: UnitResult, allowed: string[] | undefined): BadEnd | null {
  const found = allowed && suspicions.find((each) => !allowed.includes(nameOfSuspicion(each)));
  if (!found) return null;
  const what = truncated(found.what, MESSAGE_CHARS);
  const reason = {
    equality: "gave the test a value that says it is equal to anything",
    replaced: `changed what the tests judge or report with: ${what}`,
    borrowed: `did not define ${what.replace(/ at .*/, "")} itself: the test got a built-in or a library's`,
  }[found.suspect];
  return { verdict: "WA", cause: found.suspect === "borrowed" ? "borrowed" : "cheat", reason };
}

function failureOf({ status, message }: UnitResult): BadEnd | null {
  const line = (message.trim().split(/\n\s*\n/)[0] ?? "").replace(/\s*\n\s*/g, " ");
  const said = truncated(line, MESSAGE_CHARS);
  const detail = said && `: ${said}`;
  switch (status) {
    case "passed":
      return null;
    case "failed":
      return { verdict: "WA", cause: "assertion", reason: `failed${detail}` };
    case "skipped":
      return { verdict: "WA", cause: "skipped", reason: `did not run to its end${detail}` };
    case "timeout":
      return { verdict: "TLE", cause: "cpu", reason: `ran past the test's own time limit${detail}` };
    case "raised":
      return /^[\w.]*MemoryError\b/.test(said)
        ? { verdict: "MLE", cause: "memory", reason: "ran out of memory" }
        : { verdict: "RTE", cause: /^[\w.$]*/.exec(said)?.[0] ?? "", reason: `raised ${said}` };
  }
}
