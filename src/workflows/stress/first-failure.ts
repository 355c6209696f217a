// The search of `stress` for the first input on which the solution fails.
import { ignoresAnswer } from "../../check/compare.js";
import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import { findFailingInput, type SearchResult } from "../../explain/search/find-failing-input.js";
import { generatorFault } from "../../explain/search/generator-checks.js";
import { afterStoredTests, inputSourceOf } from "../../explain/search/input-source.js";
import {
  type Failure,
  hitLimit,
  type ProgramPair,
  tryInput,
  type Unanswered,
} from "../../explain/search/try-input.js";
import { checkInput } from "../../judge/validity/is-valid.js";
import { generatingScript } from "../../judge/validity/scripts.js";
import { type Data, readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import { keepInput, readUserInput } from "./files.js";
import { type StressOptions, secondsOf } from "./options.js";
import type { StressSetup } from "./set-up.js";
import { searchLarge, solutionAlone } from "./solution-alone.js";

export interface Search extends Omit<SearchResult, "found"> {
  failure: Failure | null;
  searchMs: number;
  /** Inputs too large for the reference, on which the solution ran alone. */
  aloneRuns?: number;
  /** The failure is on such an input. */
  isAlone?: boolean;
}

/** Once an input is too much for the reference, this share of the time goes to the solution alone. */
const ALONE_SHARE = 0.3;
const MOST_ALONE_RUNS = 64;

const PROGRESS_EVERY_MS = 100;

/** The first failure: on the user's own input, on the one at `tryFirst`, or on a generated one. */
export async function search(
  setup: StressSetup,
  options: StressOptions,
  tryFirst: string | null,
): Promise<Search> {
  if (options.from !== undefined) return tryFile(setup, options, options.from);
  // The problem may have changed since, so that the earlier counterexample is no longer valid.
  const again = tryFirst === null ? null : await tryFile(setup, options, tryFirst).catch(() => null);
  return again?.failure ? again : searchInputs(setup, options);
}

async function tryFile(setup: StressSetup, options: StressOptions, path: string): Promise<Search> {
  const startedMs = performance.now();
  const input = readUserInput(path, setup.spec);
  await requireValid(setup, input, path);
  const tried = await tryInput(setup.pair, input);
  if (tried.kind === "unanswered") {
    const alone = hitLimit(tried) ? await tryInput(solutionAlone(setup.pair), input) : null;
    if (alone?.kind !== "failed") throw referenceFault(setup, options, tried, path);
    const searchMs = performance.now() - startedMs;
    return { runs: 1, failure: alone, isAlone: true, tooLarge: tried, outOfTime: false, searchMs };
  }
  const failure = tried.kind === "failed" ? tried : null;
  return { runs: 1, failure, tooLarge: null, outOfTime: false, searchMs: performance.now() - startedMs };
}

async function searchInputs(setup: StressSetup, options: StressOptions): Promise<Search> {
  const { pair, problem, spec, seed, onProgress } = setup;
  const made = inputSourceOf(pair.judge, problem, spec, seed, { hard: true });
  const script = problem.spec === null && problem.generators.length === 0 ? generatingScript(problem) : null;
  if (typeof script === "string")
    onProgress({ kind: "note", message: `Only the stored tests are tried. ${script}` });
  // The setter wrote no generator, so the stored tests hold the cases that they thought of.
  const inputs = script && spec ? afterStoredTests(problem, made) : made;
  if (inputs.count === 0) {
    throw new UsageError(
      `${problem.folder}: has no inputs to try; add an input.ts, or name a generator with --gen`,
    );
  }
  for (const generator of problem.generators) {
    const message = await generatorFault(pair.judge, generator, seed);
    if (message) onProgress({ kind: "note", message });
  }

  const startedMs = performance.now();
  let shownMs = startedMs;
  const onRun = (done: number): void => {
    if (performance.now() - shownMs < PROGRESS_EVERY_MS) return;
    shownMs = performance.now();
    const detail = `${counted(Math.round((1000 * done) / (shownMs - startedMs)), "input")} a second`;
    onProgress({ kind: "step", stage: "Searching", done, total: options.runs, detail });
  };
  onProgress({ kind: "step", stage: "Searching" });
  let printedNothing = true;
  const answer: ProgramPair["answer"] = async (input) => {
    const given = await pair.answer(input);
    if (given.kind === "answer") printedNothing &&= saysNothing(pair, given.answer);
    return given;
  };
  const { found, ...ended } = await findFailingInput({ ...pair, answer }, inputs, {
    runs: options.runs ?? Number.POSITIVE_INFINITY,
    ms: 1000 * secondsOf(options),
    cappedMs: 1000 * secondsOf(options) * (1 - ALONE_SHARE),
    onRun,
  });
  const large =
    !found && ended.tooLarge
      ? await searchLarge(solutionAlone(pair), inputs, ended.tooLarge.input, {
          runs:
            options.runs === undefined ? Number.POSITIVE_INFINITY : Math.min(options.runs, MOST_ALONE_RUNS),
          deadline: startedMs + 1000 * secondsOf(options),
        })
      : null;
  const searchMs = performance.now() - startedMs;
  if (large?.found) {
    await requireValid(setup, large.found.tried.input, inputs.origin(large.found.index));
    return {
      ...ended,
      runs: ended.runs + 1,
      failure: large.found.tried,
      isAlone: true,
      aloneRuns: large.runs,
      searchMs,
    };
  }

  if (found) await requireValid(setup, found.tried.input, inputs.origin(found.index));
  if (found?.tried.kind === "unanswered")
    throw referenceFault(setup, options, found.tried, inputs.origin(found.index));
  if (ended.runs === 0 && ended.tooLarge) {
    const fault = referenceFault(setup, options, ended.tooLarge, "the smallest tried");
    throw new UsageError(`${fault.message}\nNo input was compared.`);
  }
  if (!found && printedNothing && setup.reference) {
    const message = `${setup.reference.path}: the reference printed nothing that is compared, on any input, so this search proves little; it must print to standard output, not to a file, and under compare: numbers only numbers count`;
    onProgress({ kind: "note", message });
  }
  return { ...ended, failure: found?.tried ?? null, aloneRuns: large?.runs, searchMs };
}

function saysNothing({ rules: { checking } }: ProgramPair, answer: Data): boolean {
  if (checking.kind !== "compare") return false;
  return readAll(answer).toString().trim() === "" || ignoresAnswer(answer, checking.rules);
}

export async function requireValid(
  { pair, problem }: StressSetup,
  input: Buffer,
  origin: string,
): Promise<void> {
  const { rejected } = await checkInput(pair.judge, problem, input);
  if (rejected)
    throw new UsageError(
      `${origin}: gave an input that the problem's validator rejects (${rejected}); fix the one that is wrong`,
    );
}

export function referenceFault(
  { reference, solution, problem }: StressSetup,
  options: StressOptions,
  failure: Unanswered,
  origin: string,
): UsageError {
  const { input, verdict } = failure;
  const reason = reasonOf(failure);
  const { path } = reference ?? solution;
  const file = keepInput({ ...options, solution: path }, input, null);
  const { checking } = problem;
  const lacksAnswer = checking.kind === "interactor" || (checking.kind === "checker" && !!checking.passes);
  const what =
    lacksAnswer && verdict === "WA"
      ? `${reason}. The ${checking.kind} gets an empty answer file in stress, so it must judge from the input alone. If it does, fix the reference`
      : `it ${reason}. Fix it`;
  return new UsageError(
    `${path}: the reference fails on an input (${origin}): ${what}, or name another with --ref. The input is in ${file}`,
  );
}
