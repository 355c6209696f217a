// The grader for a teacher's unit tests.

import type { Failure } from "../../../check/failure.js";
import { ACCEPTED } from "../../../check/result.js";
import { JudgeError } from "../../../errors.js";
import type { Program } from "../../../program/program.js";
import { nameOfSuspicion, type UnitResult } from "../../../program/unit/protocol.js";
import type { UnitFile } from "../../../program/unit/unit-file.js";
import type { Run } from "../../../sandbox/run.js";
import { truncated } from "../../../text.js";
import type { Case } from "../../checking.js";
import { describeEnd } from "../../ending.js";
import type { Rules } from "../../types.js";
import type { Graded, Grader } from "../grader.js";
import { type Played, playUnitTests } from "./batches.js";

const MESSAGE_CHARS = 300;

/** A harness runs the teacher's unit tests in the sandbox, with the submission, and reports each. */
export const unit: Grader = {
  async grade({ judge, rules, program, test }, how) {
    const { file, id } = unitTestOf(rules, test);
    const played = await playUnitTests(judge, program, file, [id], how);
    return gradedOf(played.get(id) as Played, program, rules, file.allowed);
  },
  answer: null,
};

export function unitTestOf(rules: Rules, { given }: Case): { file: UnitFile; id: string } {
  const { file: key = "", id = "" } = given.kind === "unit" ? given : {};
  const file = rules.unitFiles?.[key];
  if (file?.ids.includes(id)) return { file, id };
  throw new JudgeError(file?.fault ?? "this unit test is not in its file's list");
}

export function gradedOf(
  { run, result, isLoading, isAfter }: Played,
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
  const exited: Failure = { verdict: "RTE", cause: "unfinished" };
  const failure =
    describeEnd(own, program, limits) ??
    (result ? (failureOf(result) ?? suspectedIn(result, allowed)) : exited);
  if (!failure) {
    const share = result?.share ?? 1;
    return { run: own, decision: share < 1 ? { ...ACCEPTED, score: { share } } : ACCEPTED };
  }
  // As on Gradescope, a score that the test has set stands, though the test then fails.
  const share = result && failure.verdict !== "TLE" && !suspectedIn(result, allowed) && result.share;
  const when = {
    ...(isLoading && { beforeTests: true, atTopLevel: !result || result.atTopLevel }),
    ...(isAfter && { afterTest: true }),
    ...(share && { score: { share } }),
  };
  return { run: own, decision: { ...failure, ...when }, shown: { call: true, unit: true, expected: "" } };
}

/** Why a pass does not count. */
function suspectedIn({ suspicions }: UnitResult, allowed: string[] | undefined): Failure | null {
  const found = allowed && suspicions.find((each) => !allowed.includes(nameOfSuspicion(each)));
  if (!found) return null;
  const what = found.suspect === "borrowed" ? found.what.replace(/ at .*/, "") : found.what;
  return { verdict: "WA", cause: "suspect", suspect: found.suspect, what: truncated(what, MESSAGE_CHARS) };
}

function failureOf({ status, message }: UnitResult): Failure | null {
  const line = (message.trim().split(/\n\s*\n/)[0] ?? "").replace(/\s*\n\s*/g, " ");
  const said = truncated(line, MESSAGE_CHARS);
  if (status === "passed") return null;
  if (status !== "raised")
    return { verdict: status === "timeout" ? "TLE" : "WA", cause: "unit-test", status, said };
  const error = /^[\w.$]*/.exec(said)?.[0] ?? "";
  if (error.endsWith("MemoryError")) return { verdict: "MLE", cause: "memory" };
  return { verdict: "RTE", cause: "raised", verb: "raised", error, said };
}
