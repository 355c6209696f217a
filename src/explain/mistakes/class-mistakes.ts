// What a class got wrong: first the faults of form, then the other failures by cause.

import { reasonOf } from "../../check/reason.js";
import { messageOf } from "../../errors.js";
import { note, type Prepared } from "../../judge/suite/preparing.js";
import type { Judgement } from "../../judge/types.js";
import type { Explanation, Mistake } from "../explanation.js";
import { causeOf, compileErrorOf } from "./cause.js";
import { formMistakes, type JudgedSubmission } from "./form.js";
import { type Example, groupMistakes } from "./group.js";

export async function classMistakes(
  prepared: Prepared,
  failed: JudgedSubmission[],
  explanations: Map<string, Explanation>,
): Promise<Mistake[]> {
  const judged = failed.filter(({ judgement }) => judgement.verdict !== "JE");
  const { mistakes, others } = await formMistakes(prepared, judged).catch((error: unknown) => {
    note(prepared, `Looser settings could not be tried: ${messageOf(error)}`);
    return { mistakes: [], others: judged };
  });
  return [...mistakes, ...groupMistakes(others.map((each) => exampleOf(each, explanations.get(each.id))))];
}

/** One submission's mistake. One that has a bug behind a fault of form is grouped by that bug. */
function exampleOf({ id, judgement: own, under = [] }: JudgedSubmission, explanation?: Explanation): Example {
  const { counterexample = null, diagnosis = null } = explanation ?? {};
  const differenceIn = ({ failure }: Judgement) => JSON.stringify(failure?.outcome.difference);
  const uncovered = under.findLast((each) => each.failure && differenceIn(each) !== differenceIn(own));
  const judgement = uncovered?.verdict === own.verdict ? uncovered : own;
  const { failure, results } = judgement;
  const hidden = judgement !== own && failure;
  const reason = hidden
    ? `Besides a fault of form, it fails test ${hidden.test}: ${reasonOf(hidden.outcome, "gist")}`
    : (judgement.brokenRules ?? compileErrorOf(judgement));
  const verdict = failure?.outcome.verdict ?? judgement.verdict;
  const mistake = { verdict, submissions: [id], reason, cause: causeOf(judgement, diagnosis) };
  // Its own counterexample may show only the fault of form.
  return { mistake, results, failure: failure?.outcome, counterexample: hidden ? null : counterexample };
}
