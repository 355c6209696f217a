import { type ProgramPair, withTimeLimit } from "../../explain/search/try-input.js";
import { answerWith } from "../../judge/suite/reference.js";
import type { StressSetup } from "./set-up.js";

const TIME_FACTOR = 4;
const EXTRA_MS = 50;

/**
 * The pair to shrink with: its reference gets only a few times as long as it needed for the failing input.
 * Candidates are smaller, so on one that takes longer it hangs, and must not cost a whole time limit.
 */
export async function withQuickReference(
  { pair, reference }: StressSetup,
  input: Buffer,
): Promise<ProgramPair> {
  const given = await pair.answer(input);
  if (!reference || given.kind !== "answer" || given.cpuMs === null) return pair;
  const { judge, rules } = withTimeLimit(pair, Math.ceil(TIME_FACTOR * given.cpuMs + EXTRA_MS));
  return {
    ...pair,
    answer: (candidate) => answerWith(judge, rules, reference.program, pair.maker.on(candidate)),
  };
}
