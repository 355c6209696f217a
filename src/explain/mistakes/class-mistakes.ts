// What a class got wrong: first what a looser setting would accept, then the other failures by cause.

import { reasonOf } from "../../check/reason.js";
import { messageOf } from "../../errors.js";
import type { Judge } from "../../judge/judge.js";
import type { Suite } from "../../judge/types.js";
import type { Problem } from "../../problem/problem.js";
import type { OnProgress } from "../../progress.js";
import type { Mistake } from "../explanation.js";
import { type FailedRow, withoutPlace } from "./cause.js";
import { formMistakes, type JudgedSubmission } from "./form.js";
import { groupMistakes } from "./group.js";

export async function classMistakes(
  judge: Judge,
  problem: Problem,
  suite: Suite,
  failed: JudgedSubmission[],
  explanations: Map<string, Pick<FailedRow, "counterexample" | "diagnosis">>,
  onProgress: OnProgress,
): Promise<Mistake[]> {
  const judged = failed.filter(({ judgement }) => judgement.verdict !== "JE");
  const { mistakes, others } = await formMistakes(judge, problem, suite, judged).catch((error: unknown) => {
    onProgress({ kind: "note", message: `Looser settings could not be tried: ${messageOf(error)}` });
    return { mistakes: [], others: judged.map((submission) => ({ ...submission, uncovered: undefined })) };
  });
  const hidden = new Map<string, string>();
  const rows = others.map(({ id, judgement, uncovered }): FailedRow => {
    const isUncovered = uncovered?.verdict === judgement.verdict;
    const { verdict, message, compilerOutput, results, failure } = isUncovered ? uncovered : judgement;
    if (isUncovered && failure)
      hidden.set(
        id,
        `Besides a fault of form, it fails test ${failure.test}: ${withoutPlace(reasonOf(failure.outcome))}`,
      );
    const { counterexample = null, diagnosis = null } = explanations.get(id) ?? {};
    return {
      ...{ id, message, compilerOutput, results, diagnosis },
      verdict: failure?.outcome.verdict ?? verdict,
      failure: failure && { ...failure.outcome, reason: reasonOf(failure.outcome), test: failure.test },
      // Its own counterexample may show only the fault of form.
      counterexample: isUncovered ? null : counterexample,
    };
  });
  const groups = groupMistakes(rows).map((mistake) => {
    const reason = hidden.get(mistake.submissions[0] ?? "");
    return reason === undefined ? mistake : { ...mistake, reason };
  });
  return [...mistakes, ...groups];
}
