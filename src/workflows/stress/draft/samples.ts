// Reads the samples that a spec is drafted from.
import { UsageError } from "../../../errors.js";
import { type Drafter, drafterFor } from "../../../input/infer/draft/drafter.js";
import { hasAnswers } from "../../../judge/graders/graders.js";
import { readAll } from "../../../store/data.js";
import { decodeText } from "../../../text.js";
import type { StressSetup } from "../set-up.js";

/** Some promises take quadratic time to try. */
export const MOST_BYTES = 64 * 1024;

/** The error says why no spec can be drafted. */
export function readSamples({ problem, beside, options }: StressSetup): Drafter | UsageError {
  const refuse = (why: string): UsageError =>
    new UsageError(
      `${why}. Otherwise stress needs one of --input and --gen, as in: verdict stress mine.cpp --ref brute.py --gen gen.py`,
    );
  if (!hasAnswers(problem.checking)) return refuse("An interactive problem's samples do not show its input");
  const tests = [...beside, ...problem.tests.filter(({ sample }) => sample)];
  if (tests.length === 0)
    return refuse(`${options.solution}: has no samples beside it; save them as test/1.in and test/1.out`);

  const texts = tests
    .filter(({ input, given }) => input.size <= MOST_BYTES && given.kind === "run")
    .map(({ input }) => decodeText(readAll(input)).replace(/\r\n?/g, "\n"))
    .filter((text) => text.trim() !== "");
  const names = tests.map(({ name }) => name).join(", ");
  if (texts.length === 0)
    return refuse(`${names}: a sample must hold an input of at most ${MOST_BYTES / 1024} KiB`);
  const drafterOf = (tidy: (text: string) => string): Drafter | null => {
    const drafter = drafterFor(
      [...new Set(texts)].map((text) => Buffer.from(tidy(text))),
      true,
    );
    return drafter?.draft("far") ? drafter : null;
  };
  return (
    // An empty line may be an empty list, or only set parts apart.
    drafterOf((text) => text) ??
    drafterOf((text) => text.replace(/^\s*\n/gm, "")) ??
    refuse(
      `${names}: no layout was found that these samples share; check that each is one whole input of this problem`,
    )
  );
}
