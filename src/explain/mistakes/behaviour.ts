// Which submissions behave alike in the suite, so that one counterexample may serve them all.

import { reasonOf } from "../../check/reason.js";
import { hasAnswers } from "../../judge/graders/graders.js";
import type { Outcome, Rules } from "../../judge/types.js";
import { type Hash, keyOf } from "../../store/data.js";
import type { FailedSubmission } from "../explain-failure.js";
import { failureKind } from "../search/try-input.js";

/** Equal for submissions that fail the same tests, and the first with the same wrong answer or kind of crash. */
export function behaviourOf(rules: Rules, { results, failure }: FailedSubmission): Hash {
  const failed = results.flatMap(({ test, verdict }) => (verdict === "AC" ? [] : [[test, verdict]]));
  return keyOf(failed, failureKind(failure.outcome), answerGiven(rules, failure.outcome));
}

/** A wrong answer without what the comparison ignores: spacing, and prompts where those are allowed. */
function answerGiven({ checking }: Rules, outcome: Outcome): unknown {
  if (outcome.verdict !== "WA") return outcome.verdict;
  if (!hasAnswers(checking)) return reasonOf(outcome);
  const rules = checking.kind === "compare" ? checking.rules : null;
  if (rules?.pattern && outcome.cause === "mismatch") return [outcome.wanted, outcome.given];
  return outcome.output.match(rules?.mode === "numbers" ? /-?\d+(\.\d+)?/g : /\S+/g);
}
