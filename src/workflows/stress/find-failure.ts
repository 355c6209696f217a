// The search of `stress` for the first input on which the solution fails.
import { ignoresAnswer } from "../../check/compare.js";
import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import { generatorFault } from "../../explain/search/generator-checks.js";
import { type Candidate, fixedInput, inputsOf, storedInputs } from "../../explain/search/inputs.js";
import { type Budget, joined, type Numbered, rest, search } from "../../explain/search/search.js";
import {
  type FailingInput,
  hitLimit,
  type ProgramPair,
  tryAgainst,
  tryInput,
  type Unanswered,
} from "../../explain/search/try-input.js";
import { checkInput } from "../../judge/validity/is-valid.js";
import { generatingScript } from "../../judge/validity/validators.js";
import { type Data, readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import { keepInput, readUserInput } from "./files.js";
import { budgetOf } from "./options.js";
import { type StressSetup, solutionAlone } from "./set-up.js";

export interface Search {
  /** Inputs on which the solution was judged. */
  runs: number;
  failure: FailingInput | null;
  /** The smallest input that was too much for the reference. None as large was compared after it. */
  tooLarge: Unanswered | null;
  outOfTime: boolean;
  searchMs: number;
  /** Inputs too large for the reference, on which the solution ran alone. */
  aloneRuns?: number;
  /** The failure is on such an input. */
  isAlone?: boolean;
  slowest?: { input: Buffer; cpuMs: number };
}

/** Enough that each supervisor has its next requests waiting while Node collects results. */
const QUEUED_PER_JOB = 8;
/** More runs start gradually, since a program that hangs on the first input would hang in them all. */
const RAMP_UP_RUNS = 8;
const CAP_FACTOR = 0.75;
export const MAX_SKIPS = 200;
/** Once an input is too much for the reference, this share of the time goes to the solution alone. */
const ALONE = { share: 0.3, leastTries: 5, mostInputs: 64 };
const PROGRESS_EVERY_MS = 100;

/** The first failure: on the user's own input, on the one at `tryFirst`, or on a generated one. */
export async function findFailure(setup: StressSetup, tryFirst: string | null): Promise<Search> {
  const tryFile = async (path: string) => searchInputs(setup, [await userInput(setup, path)]);
  if (setup.options.from !== undefined) return tryFile(setup.options.from);
  // The problem may have changed since, so that the earlier counterexample is no longer valid.
  const again = tryFirst === null ? null : await tryFile(tryFirst).catch(() => null);
  if (again?.failure) return again;

  const { pair, problem, spec, reference, note } = setup;
  const made = inputsOf(setup, { hard: true });
  if (made.length === 0)
    throw new UsageError(
      `${problem.folder}: has no inputs to try; add an input.ts, or name a generator with --gen`,
    );
  const script = problem.spec === null && problem.generators.length === 0 ? generatingScript(problem) : null;
  if (typeof script === "string") note(`Only the stored tests are tried. ${script}`);
  for (const generator of problem.generators) note(await generatorFault(setup, generator));

  let printedNothing = true;
  const answer: ProgramPair["answer"] = async (input) => {
    const given = await pair.answer(input);
    if (given.kind === "answer") printedNothing &&= saysNothing(pair, given.answer);
    return given;
  };
  // The setter wrote no generator, so the stored tests hold the cases that they thought of.
  const first = script && spec ? storedInputs(problem) : [];
  const searched = await searchInputs({ ...setup, pair: { ...pair, answer } }, made, first);
  if (!searched.failure && printedNothing && reference)
    note(
      `${reference.source.path}: the reference printed nothing that is compared, on any input, so this search proves little; it must print to standard output, not to a file, and under compare: numbers only numbers count`,
    );
  return searched;
}

/** Compares the solution with the reference, and then runs it alone on what was too large for that. */
async function searchInputs(
  setup: StressSetup,
  inputs: Numbered<Candidate>,
  first: Candidate[] = [],
): Promise<Search> {
  const startedMs = performance.now();
  const searched = await compare(setup, joined(first, inputs));
  const { tooLarge, failure } = searched;
  if (failure || !tooLarge) return { ...searched, searchMs: performance.now() - startedMs };

  const { runs, ms } = budgetOf(setup.options);
  const tooMuch = fixedInput("an input that is too large for the reference", () => tooLarge.input);
  const large = joined([tooMuch], inputs);
  const most = Number.isFinite(runs) ? 1 + Math.min(runs, ALONE.mostInputs) : Infinity;
  const alone = solutionAlone(setup.pair);
  const { passed, found } = await search(
    { ...large, length: Math.min(large.length, most) },
    async ({ largest }) => {
      const input = await largest();
      return input.length < tooLarge.input.length ? null : tryInput(alone, input, true);
    },
    { ms: startedMs + ms - performance.now(), leastTries: ALONE.leastTries },
  );
  const ended = { ...searched, aloneRuns: passed, searchMs: performance.now() - startedMs };
  if (found?.kind === "failed") {
    await requireValid(setup, found.input, found.item.origin);
    return { ...ended, runs: ended.runs + 1, aloneRuns: passed + 1, failure: found, isAlone: true };
  }
  if (ended.runs > 0) return ended;
  const origin = setup.options.from ?? "the smallest tried";
  throw new UsageError(`${referenceFault(setup, tooLarge, origin).message}\nNo input was compared.`);
}

/** Each time that an input is too much for the reference, the search goes on with smaller ones. */
async function compare(setup: StressSetup, all: Numbered<Candidate>): Promise<Omit<Search, "searchMs">> {
  const { pair, judge, options } = setup;
  const { jobs } = judge.sandbox;
  const [budget, startedMs, onRun] = [budgetOf(options), performance.now(), progressOf(setup)];
  let [from, runs, cap] = [0, 0, 1];
  let tooLarge: Unanswered | null = null;
  const test = async ({ make }: Candidate, isNeeded: () => boolean) => {
    const input = await make(cap);
    if (input.length >= (tooLarge?.input.length ?? Infinity) || !isNeeded()) return null;
    const answer = await pair.answer(input);
    if (answer.kind === "failed") return { ...answer, kind: "unanswered" as const, input };
    return isNeeded() ? tryAgainst(pair, input, answer.answer).finally(onRun) : null;
  };
  const lanes = ({ isLargestYet }: Candidate, at: number): number =>
    cap === 1 && isLargestYet ? 1 : Math.min(jobs * QUEUED_PER_JOB, jobs + Math.floor(at / RAMP_UP_RUNS));
  for (;;) {
    const ms: number = startedMs + budget.ms * (tooLarge ? 1 - ALONE.share : 1) - performance.now();
    const capped: Budget<Candidate> = tooLarge ? { skips: MAX_SKIPS, leastTries: 0 } : {};
    const left: Budget<Candidate> = { runs: budget.runs - runs, ms, lanes, ...capped };
    const { passed, index, found, outOfTime } = await search(rest(all, from), test, left);
    [from, runs] = [from + index + 1, runs + passed];
    if (!found) return { runs, failure: null, tooLarge, outOfTime };
    if (found.kind === "unanswered" && hitLimit(found)) {
      tooLarge = found;
      if (found.item.scale !== undefined) cap *= found.item.scale * CAP_FACTOR;
      continue;
    }
    await requireValid(setup, found.input, found.item.origin);
    if (found.kind === "unanswered") throw referenceFault(setup, found, found.item.origin);
    return { runs: runs + 1, failure: found, tooLarge, outOfTime };
  }
}

/** To be called after each run. */
function progressOf({ options: { runs: total }, onProgress }: StressSetup): () => void {
  const startedMs = performance.now();
  let [done, shownMs] = [0, startedMs];
  onProgress({ kind: "step", stage: "Searching" });
  return () => {
    done++;
    if (performance.now() - shownMs < PROGRESS_EVERY_MS) return;
    shownMs = performance.now();
    const detail = `${counted(Math.round((1000 * done) / (shownMs - startedMs)), "input")} a second`;
    onProgress({ kind: "step", stage: "Searching", done, total, detail });
  };
}

function saysNothing({ rules: { checking } }: ProgramPair, answer: Data): boolean {
  if (checking.kind !== "compare") return false;
  return readAll(answer).toString().trim() === "" || ignoresAnswer(answer, checking.rules);
}

export async function userInput(setup: StressSetup, path: string): Promise<Candidate> {
  const input = readUserInput(path, setup.spec);
  await requireValid(setup, input, path);
  return fixedInput(path, () => input);
}

async function requireValid({ judge, problem }: StressSetup, input: Buffer, origin: string): Promise<void> {
  const { rejected } = await checkInput(judge, problem, input);
  if (rejected)
    throw new UsageError(
      `${origin}: gave an input that the problem's validator rejects (${rejected}); fix the one that is wrong`,
    );
}

export function referenceFault(setup: StressSetup, failure: Unanswered, origin: string): UsageError {
  const [{ input, verdict }, reason] = [failure, reasonOf(failure)];
  const path = setup.reference?.source.path ?? setup.options.solution;
  const file = keepInput({ ...setup.options, solution: path }, input);
  const { checking } = setup.problem;
  const lacksAnswer = checking.kind === "interactor" || (checking.kind === "checker" && !!checking.passes);
  const what =
    lacksAnswer && verdict === "WA"
      ? `${reason}. The ${checking.kind} gets an empty answer file in stress, so it must judge from the input alone. If it does, fix the reference`
      : `it ${reason}. Fix it`;
  return new UsageError(
    `${path}: the reference fails on an input (${origin}): ${what}, or name another with --ref. The input is in ${file}`,
  );
}
