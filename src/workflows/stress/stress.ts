// `verdict stress`: searches for an input on which each solution fails, and shrinks it.

import { randomInt } from "node:crypto";
import { JudgeError, UsageError } from "../../errors.js";
import { counterexampleOf, evidenceOf, keptText } from "../../explain/counterexample.js";
import { recordDialogue } from "../../explain/dialogue.js";
import type { StressedSolution, StressResult } from "../../explain/explanation.js";
import { withProblem } from "../../judge/with-problem.js";
import { keepingNotes } from "../../progress.js";
import type { ShownFailure, StressSession } from "../../report/terminal/stress.js";
import { openingOptions, stopOnSave, type Watching } from "../own-solution.js";
import { checkReference } from "./check-reference.js";
import type { Fault } from "./fault.js";
import { keepInput, saveTest, testFolderOf } from "./files.js";
import { findFailures } from "./find-failure.js";
import { checkStressOptions, type StressOptions, solutionsOf } from "./options.js";
import { checkSavedWorth } from "./saved-worth.js";
import { type Built, needsDraft, type StressSetup, setUpStress } from "./set-up.js";
import type { Solutions } from "./solutions.js";

export type { StressOptions, StressSession };

/** Searches for an input on which each solution fails, and shrinks it. */
export async function stress(options: StressOptions): Promise<StressResult> {
  return (await stressSession(options)).result;
}

/** `tryFirst` are the paths of inputs to try before any other. */
export async function stressSession(
  given: StressOptions,
  { tryFirst = [], ...watching }: { tryFirst?: string[] } & Watching = {},
): Promise<StressSession> {
  checkStressOptions(given);
  const paths = solutionsOf(given);
  const { warnings, onProgress } = keepingNotes(given.onProgress);
  const options = { ...given, solution: paths[0], onProgress };
  return withProblem(options.problem ?? null, openingOptions(options, watching), async (judge, problem) => {
    stopOnSave(judge, watching);
    const testFolder = options.save ? testFolderOf(options.problem, problem) : null;
    if (options.save) checkSavedWorth(problem, options.group);
    const seed = problem.seed ?? randomInt(1, 1_000_000);
    const built = await setUpStress(judge, problem, paths, { ...options, ...watching, seed });
    const setup = needsDraft(built)
      ? await (await import("./draft/draft.js")).withDraft(built, watching)
      : built;
    const confirmed = await checkReference(setup);

    const { runs, solutions, tooLarge, outOfTime, searchMs, slowest, aloneRuns } = options.slowest
      ? await (await import("./find-slowest.js")).findSlowest(setup)
      : await findFailures(setup, tryFirst, confirmed).catch(blameMissingReference(setup));
    const failures = await explained(setup, solutions, testFolder);
    const [first] = failures;
    // One solution is not ranked, so that its result is the same in every run with this seed.
    const untimed = paths.length === 1 && { cpuMs: null, memoryKiB: null };
    const draft = setup.problem.spec === problem.spec ? setup.draft && options.input : setup.problem.spec;
    const result: StressResult = {
      schemaVersion: 1,
      seed,
      runs,
      stoppedBecause: solutions.isOver ? "found" : outOfTime ? "time" : "runs",
      counterexample: first?.counterexample ?? null,
      diagnosis: first?.diagnosis ?? null,
      cappedAtBytes: tooLarge?.input.length ?? null,
      saved: first?.saved ?? null,
      ...(first?.dialogue !== undefined && { dialogue: first.dialogue }),
      solutions: paths.map((path) => ({ ...standingOf(path, setup, solutions, failures), ...untimed })),
      ...(solutions.split && { disagreement: solutions.split.sides.map(pathsOf) }),
      ...(draft && { draft }),
      warnings,
    };
    const timedOut =
      options.slowest && solutions.faults.find(({ failure }) => failure.outcome.verdict === "TLE");
    const { input, outcome } = timedOut ? timedOut.failure : { input: slowest?.input, outcome: null };
    const cpuMs = outcome ? (outcome.cpuMs ?? outcome.wallMs) : slowest?.cpuMs;
    if (input && cpuMs !== undefined) result.slowest = { cpuMs, file: keepInput(options, input) };
    return { result, searchMs, aloneRuns, failures };
  });
}

/** Each fault, shrunk and stored, in the order in which the solutions were named. A split comes last. */
async function explained(setup: StressSetup, solutions: Solutions, testFolder: string | null) {
  const { faults, split } = solutions;
  const all: Fault[] = setup.solutions.flatMap((each) => faults.filter(({ solution }) => solution === each));
  if (split) all.push(split);
  const shown: ShownFailure[] = [];
  if (all.length === 0) return shown;
  const shrink = (await import("./shrink-and-diagnose.js")).shrinker(setup);
  for (const fault of all) {
    const { solution, pair, reference, failure, majority } = fault;
    const { path } = solution.source;
    const { shrunk, validated, diagnosis, failingCase } = await shrink(fault);
    const { input, outcome } = shrunk.failure;
    const answer = reference || majority ? shrunk.failure.answer : null;
    const dialogue = await recordDialogue({ ...pair, test: { ...shrunk.failure, ...pair.maker.on(input) } });
    const evidence = evidenceOf(shrunk, { validated, secret: false });
    const sides = fault === split ? split.sides.map(pathsOf) : undefined;
    const words = sides && { reason: `${sides[0]?.[0]} and ${sides[1]?.[0]} give different answers` };
    const counterexample = counterexampleOf(words ? { ...evidence, ...NO_WORDS, ...words } : evidence, {
      input: keptText(input),
      expected: answer || sides ? keptText(shrunk.failure.answer) : "",
      file: keepInput({ ...setup.options, solution: path }, input, answer),
    });
    // A stored test must be valid, and only the input as it was found is sure to be. A majority may be wrong.
    const isSaved = testFolder !== null && ((setup.reference && answer) || dialogue !== null) && !sides;
    const saved = isSaved ? saveTest(testFolder, "stress", validated ? shrunk.failure : failure) : null;
    if (testFolder && !isSaved) setup.note("The test was not saved, since no reference has answered it");
    shown.push({
      ...{
        path,
        counterexample,
        diagnosis,
        failingCase,
        saved,
        sides,
        majority: majority && pathsOf(majority),
      },
      ...{ hasAnswer: answer !== null, stderr: outcome.stderr, foundBytes: failure.input.length },
      ...(dialogue !== null && { dialogue }),
    });
  }
  return shown;
}

/** Every form of a failure's words says which side is wrong. */
const NO_WORDS = { sentence: undefined, gist: undefined, quotesInput: undefined };

function standingOf(
  path: string,
  setup: StressSetup,
  solutions: Solutions,
  shown: ShownFailure[],
): StressedSolution {
  const blank = { path, cpuMs: null, memoryKiB: null, counterexample: null, diagnosis: null };
  const solution = setup.solutions.find(({ source }) => source.path === path);
  if (!solution) return { ...blank, verdict: "CE" };
  const failed = shown.find((each) => each.path === path && !each.sides);
  const fault = solutions.faults.find((each) => each.solution === solution);
  if (failed && fault) {
    const [{ counterexample, diagnosis }, { cpuMs, memoryKiB }] = [failed, fault.failure.outcome];
    return { path, verdict: counterexample.verdict, cpuMs, memoryKiB, counterexample, diagnosis };
  }
  const isDisputed = solutions.split?.sides.some((side) => side.includes(solution));
  return { ...blank, ...solutions.usage.get(solution), verdict: isDisputed ? null : "AC" };
}

function pathsOf(solutions: Built[]): string[] {
  return solutions.map(({ source }) => source.path);
}

function blameMissingReference({ reference, problem }: StressSetup): (error: unknown) => never {
  return (error) => {
    if (reference || problem.checking.kind !== "checker" || !(error instanceof JudgeError)) throw error;
    throw new UsageError(
      `${error.message}\nWith no reference, the checker gets the solution's own output as the answer. If it needs a right one, pass --ref`,
    );
  };
}
