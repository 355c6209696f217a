// `verdict stress`: searches for an input on which a solution fails, and shrinks it.

import { randomInt } from "node:crypto";
import { JudgeError, UsageError } from "../../errors.js";
import { counterexampleOf, evidenceOf, keptText } from "../../explain/counterexample.js";
import { recordDialogue } from "../../explain/dialogue.js";
import type { StressResult } from "../../explain/explanation.js";
import { withProblem } from "../../judge/with-problem.js";
import { keepingNotes } from "../../progress.js";
import type { StressSession } from "../../report/terminal/stress.js";
import { openingOptions, stopOnSave, type Watching } from "../own-solution.js";
import { checkReference } from "./check-reference.js";
import { keepInput, saveTest, testFolderOf } from "./files.js";
import { findFailure } from "./find-failure.js";
import { checkStressOptions, type StressOptions } from "./options.js";
import { checkSavedWorth } from "./saved-worth.js";
import { type StressSetup, setUpStress, solutionAlone } from "./set-up.js";

export type { StressOptions, StressSession };

/** Searches for an input on which the solution fails, and shrinks it. */
export async function stress(options: StressOptions): Promise<StressResult> {
  return (await stressSession(options)).result;
}

/** `tryFirst` is the path of an input to try before any other. */
export async function stressSession(
  options: StressOptions,
  { tryFirst = null, ...watching }: { tryFirst?: string | null } & Watching = {},
): Promise<StressSession> {
  checkStressOptions(options);
  const { warnings, onProgress } = keepingNotes(options.onProgress);
  const opening = openingOptions({ ...options, onProgress }, watching);
  return withProblem(options.problem ?? null, opening, async (judge, problem) => {
    stopOnSave(judge, watching);
    const testFolder = options.save ? testFolderOf(options.problem, problem) : null;
    if (options.save) checkSavedWorth(problem);
    const seed = problem.seed ?? randomInt(1, 1_000_000);
    const setup = await setUpStress(judge, problem, { ...options, ...watching, seed, onProgress });
    await checkReference(setup);

    const { runs, failure, tooLarge, outOfTime, searchMs, slowest, aloneRuns, isAlone } = options.slowest
      ? await (await import("./find-slowest.js")).findSlowest(setup)
      : await findFailure(setup, tryFirst).catch(blameMissingReference(setup));
    const result: StressResult = {
      schemaVersion: 1,
      seed,
      runs,
      stoppedBecause: failure ? "found" : outOfTime ? "time" : "runs",
      counterexample: null,
      diagnosis: null,
      cappedAtBytes: tooLarge?.input.length ?? null,
      saved: null,
      warnings,
    };
    if (slowest) result.slowest = { cpuMs: slowest.cpuMs, file: keepInput(options, slowest.input) };
    if (!failure) return { result, searchMs, aloneRuns, foundBytes: null };

    const { shrinkAndDiagnose } = await import("./shrink-and-diagnose.js");
    const pair = isAlone ? solutionAlone(setup.pair) : setup.pair;
    const reference = isAlone ? null : setup.reference;
    const { shrunk, validated, diagnosis } = await shrinkAndDiagnose({ ...setup, pair, reference }, failure);
    const { input, outcome } = shrunk.failure;
    const answer = reference && shrunk.failure.answer;
    const dialogue = await recordDialogue({ ...pair, test: { ...shrunk.failure, ...pair.maker.on(input) } });
    if (dialogue !== null) result.dialogue = dialogue;
    result.diagnosis = diagnosis;
    result.counterexample = counterexampleOf(evidenceOf(shrunk, { validated, secret: false }), {
      input: keptText(input),
      expected: answer ? keptText(answer) : "",
      file: keepInput(options, input, answer),
    });
    const { verdict, cpuMs, wallMs } = failure.outcome;
    if (options.slowest && verdict === "TLE")
      result.slowest = { cpuMs: cpuMs ?? wallMs, file: keepInput(options, failure.input) };
    // A stored test must be valid, and only the input as it was found is sure to be.
    const saved = validated ? shrunk.failure : failure;
    if (testFolder && (answer || dialogue !== null)) result.saved = saveTest(testFolder, "stress", saved);
    else if (testFolder) setup.note("The test was not saved, since no reference has answered it");
    const foundBytes = failure.input.length;
    return { result, searchMs, aloneRuns, hasAnswer: answer !== null, stderr: outcome.stderr, foundBytes };
  });
}

function blameMissingReference({ reference, problem }: StressSetup): (error: unknown) => never {
  return (error) => {
    if (reference || problem.checking.kind !== "checker" || !(error instanceof JudgeError)) throw error;
    throw new UsageError(
      `${error.message}\nWith no reference, the checker gets the solution's own output as the answer. If it needs a right one, pass --ref`,
    );
  };
}
