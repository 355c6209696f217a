// Runs a test in a copy of a runtime that has already started.

import { ignoreJudgeError } from "../../errors.js";
import { type Question, startOf } from "../../problem/test.js";
import type { Run } from "../../sandbox/run.js";
import { threadCrashOf } from "../ending.js";
import type { RunOptions } from "../execute.js";
import type { Play } from "../graders/grader.js";
import { grade, type Trial } from "../reruns/trial.js";
import { isWellInside, type SharedStart, WELL_INSIDE } from "./shared-start.js";

/** After this many wasted warm runs in a row, a program is tried warm ever more rarely. */
const WASTED_IN_A_ROW = 4;

export const warm: SharedStart = {
  grade: (trial) =>
    tryWarm(
      trial,
      (how) => grade(trial, how),
      (graded) => trial.guideOnly || graded.decision.verdict === "AC",
    ),
};

/** Null where the run says nothing. The caller then makes a fresh run, as it does for a result that is not wanted. */
export async function tryWarm<Result extends { run: Run }>(
  trial: Play<Question> & Pick<Trial, "grader" | "quick">,
  perform: (how: RunOptions) => Promise<Result>,
  isWanted: (result: Result) => boolean,
): Promise<Result | null> {
  const { judge, rules, program, grader, test, quick } = trial;
  const { limits } = rules;
  const { history } = program;
  if (!judge.sandbox.runsWarm || !grader.runsWarm || !program.canRunWarm?.(limits)) return null;
  // A process is started with its arguments. With no answer, the output is shown even for a pass.
  if (startOf(test.given).args.length > 0 || test.expected.kind === "clean-end") return null;
  if (history.warmMisses === Infinity) return null;
  const miss = (weight: number): null => {
    history.warmMisses += weight;
    return null;
  };
  if (history.warmMisses > WASTED_IN_A_ROW && !Number.isInteger(Math.log2(history.warmMisses)))
    return miss(1);

  const allowed = program.request(limits).limits;
  const [cpuMs, wallMs] = [allowed.cpuMs * WELL_INSIDE, allowed.wallMs * WELL_INSIDE];
  const result = await perform({ limits, cpuMs, wallMs, warm: true }).catch(ignoreJudgeError);
  if (!result?.run.warm) return miss(Infinity);
  const { run } = result;
  const isInside = (run.end.kind === "exit" || run.end.kind === "signal") && isWellInside(run, allowed);
  // Beside a run that long, the start costs little, and a second run much.
  // In grading, that second run would also be a second try for a program that hangs by chance.
  if (!isInside || threadCrashOf(run)) return miss(quick ? WASTED_IN_A_ROW + 1 : Infinity);
  history.warmMisses = isWanted(result) ? 0 : history.warmMisses + 1;
  return result;
}
