// The search of `stress` for the first input on which each solution fails.
import { isDeepStrictEqual } from "node:util";
import { reasonOf } from "../../check/reason.js";
import { UsageError } from "../../errors.js";
import { generatorFault } from "../../explain/search/generator-checks.js";
import {
  type Candidate,
  drawingSpec,
  fixedInput,
  inputsOf,
  storedInputs,
} from "../../explain/search/inputs.js";
import { type Budget, joined, type Numbered, rest, search } from "../../explain/search/search.js";
import { hitLimit, type Unanswered } from "../../explain/search/try-input.js";
import { largestInputs } from "../../input/generate/hard/hard-inputs.js";
import { tidyInput } from "../../input/parse/parse.js";
import { checkInput, isValid } from "../../judge/validity/is-valid.js";
import { generatingScript } from "../../judge/validity/validators.js";
import { readAll } from "../../store/data.js";
import { counted } from "../../text.js";
import { keepInput, readUserInput } from "./files.js";
import { budgetOf } from "./options.js";
import type { StressSetup } from "./set-up.js";
import { SharedInputs } from "./shared-inputs.js";
import { Solutions } from "./solutions.js";

export interface Search {
  /** Inputs on which the solutions were judged. */
  runs: number;
  solutions: Solutions;
  /** The smallest input that was too much for the reference. None as large was compared after it. */
  tooLarge: Unanswered | null;
  outOfTime: boolean;
  searchMs: number;
  /** Inputs too large for the reference, on which the solutions ran alone. */
  aloneRuns?: number;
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
/** Several solutions are timed on the largest inputs of the search, and on the largest that the spec allows. */
const RANKING = { drawn: 8, ms: 5000, leastTries: 3 };

/**
 * Each solution's first failure: on the user's own input, on one of `tryFirst`, on a sample, or on a generated one.
 * `confirmed` names the tests that the reference has passed.
 */
export async function findFailures(
  setup: StressSetup,
  tryFirst: string[],
  confirmed: string[],
): Promise<Search> {
  const { problem, spec, reference, options, note } = setup;
  if (options.from !== undefined) return searchInputs(setup, [await userInput(setup, options.from)]);
  // The problem may have changed since, so that an earlier counterexample is no longer valid.
  const earlier = (await Promise.all(tryFirst.map((path) => userInput(setup, path).catch(() => [])))).flat();
  const made = setup.draft?.inputs ?? inputsOf(setup, { hard: true });
  if (made.length === 0)
    throw new UsageError(
      `${problem.folder}: has no inputs to try; add an input.ts, or name a generator with --gen`,
    );
  const script = problem.spec === null && problem.generators.length === 0 ? generatingScript(problem) : null;
  if (typeof script === "string") note(`Only the stored tests are tried. ${script}`);
  for (const generator of problem.generators) note(await generatorFault(setup, generator));

  // The setter wrote no generator, so the stored tests hold the cases that they thought of.
  const stored = (script && spec) || setup.draft ? storedInputs(problem) : [];
  const first = [...earlier, ...stored, ...(await sampleInputs(setup, confirmed))];
  const searched = await searchInputs(setup, made, first);
  const { faults, hasCompared } = searched.solutions;
  if (faults.length === 0 && !hasCompared && reference)
    note(
      `${reference.source.path}: the reference printed nothing that is compared, on any input, so this search proves little; it must print to standard output, not to a file, and under compare: numbers only numbers count`,
    );
  return searched;
}

/** Samples beside a solution may be another problem's, so the spec must read them, or else the reference pass them. */
async function sampleInputs(setup: StressSetup, confirmed: string[]): Promise<Candidate[]> {
  const { judge, problem, spec, beside, solutions, draft } = setup;
  const plain = beside.filter(({ given }) => isDeepStrictEqual(given, solutions[0].maker.given));
  const texts = draft
    ? problem.folder === null
      ? draft.samples
      : []
    : plain.flatMap(({ name, input }) => {
        const read = spec
          ? tidyInput(spec, readAll(input))
          : { ok: confirmed.includes(name), text: readAll(input) };
        return read.ok ? read.text : [];
      });
  const valid = await Promise.all(texts.map((text) => isValid(judge, problem, text)));
  return texts.flatMap((text, at) => (valid[at] ? fixedInput("a sample", () => text) : []));
}

/** Compares the solutions, runs them alone on what was too large for the reference, and times those that are left. */
async function searchInputs(
  setup: StressSetup,
  inputs: Numbered<Candidate>,
  first: Candidate[] = [],
): Promise<Search> {
  const [startedMs, solutions] = [performance.now(), new Solutions(setup)];
  const { largest, passedOver, ...searched } = await compare(setup, solutions, joined(first, inputs));
  const { tooLarge } = searched;
  const ended: Search = { ...searched, solutions, searchMs: 0 };
  // Under a draft, what the reference does not answer may be invalid, so no solution is blamed for it.
  if (tooLarge && !solutions.isOver && !setup.draft) {
    const { runs, ms } = budgetOf(setup.options);
    const tooMuch = fixedInput("an input that is too large for the reference", () => tooLarge.input);
    const large = joined([tooMuch], inputs);
    const most = Number.isFinite(runs) ? 1 + Math.min(runs, ALONE.mostInputs) : Infinity;
    const budget = { ms: startedMs + ms - performance.now(), leastTries: ALONE.leastTries };
    const some = { ...large, length: Math.min(large.length, most) };
    const alone = await runAlone(
      setup,
      solutions,
      some,
      budget,
      (input) => input.length >= tooLarge.input.length,
    );
    Object.assign(ended, { runs: ended.runs + alone.failed, aloneRuns: alone.runs });
    largest.unshift(tooMuch);
  }
  const unanswered = tooLarge ?? passedOver;
  if (unanswered && ended.runs === 0) {
    const origin = setup.options.from ?? "the smallest tried";
    throw new UsageError(`${referenceFault(setup, unanswered, origin).message}\nNo input was compared.`);
  }
  if (passedOver && setup.reference) {
    const { path } = setup.reference.source;
    const file = keepInput({ ...setup.options, solution: path }, passedOver.input);
    setup.note(
      `${path}: inputs on which the reference fails were passed over as invalid. On ${file} it ${reasonOf(passedOver)}`,
    );
  }
  ended.searchMs = performance.now() - startedMs;
  if (setup.solutions.length > 1 && solutions.left.length > 0 && !solutions.split)
    await rank(setup, solutions, largest);
  return ended;
}

/**
 * After each failure the search goes on with the solutions that are left. Each time that an input is too much for
 * the reference, it goes on with smaller ones.
 */
async function compare(setup: StressSetup, solutions: Solutions, all: Numbered<Candidate>) {
  const { judge, options, draft } = setup;
  const { jobs } = judge.sandbox;
  const [budget, onRun] = [budgetOf(options), progressOf(setup)];
  let startedMs = performance.now();
  let [from, runs, cap] = [0, 0, 1];
  let tooLarge: Unanswered | null = null;
  let passedOver: (Unanswered & { at: number }) | undefined;
  const inputs = new SharedInputs();
  type Placed = Candidate & { at: number; triedMs: number };
  const placed = {
    length: all.length,
    at: (at: number): Placed => ({ ...(all.at(at) as Candidate), at, triedMs: performance.now() }),
  };
  const test = async ({ make, at, origin }: Placed, isNeeded: () => boolean) => {
    const round = await inputs.tryOnce(at, { origin, make: () => make(cap) }, async (input) =>
      isNeeded() ? solutions.compare(input, isNeeded).finally(onRun) : null,
    );
    if (round?.kind !== "unanswered" || !draft?.passesOver(round)) return round;
    if (at < (passedOver?.at ?? Infinity)) passedOver = { ...round, at };
    return null;
  };
  const lanes = ({ isLargestYet }: Candidate, at: number): number =>
    cap === 1 && isLargestYet ? 1 : Math.min(jobs * QUEUED_PER_JOB, jobs + Math.floor(at / RAMP_UP_RUNS));
  for (let outOfTime = false, isOver = false; ; ) {
    if (isOver || solutions.isOver) return { runs, tooLarge, outOfTime, largest: inputs.largest, passedOver };
    const ms: number = startedMs + budget.ms * (tooLarge && !draft ? 1 - ALONE.share : 1) - performance.now();
    const capped: Budget<Placed> = tooLarge
      ? { skips: MAX_SKIPS, leastTries: 0 }
      : draft
        ? { skips: MAX_SKIPS }
        : {};
    const left: Budget<Placed> = { runs: budget.runs - runs, ms, lanes, ...capped };
    const { passed, index, found, ...searched } = await search(rest(placed, from), test, left);
    [from, runs, outOfTime, isOver] = [from + index + 1, runs + passed, searched.outOfTime, !found];
    if (!found) continue;
    if (found.kind === "unanswered" && hitLimit(found)) {
      tooLarge = found;
      inputs.keepBelow(found.input.length);
      if (found.item.scale !== undefined) cap *= found.item.scale * CAP_FACTOR;
      continue;
    }
    await requireValid(setup, found.input, found.item.origin);
    if (found.kind === "unanswered") throw referenceFault(setup, found, found.item.origin);
    runs++;
    await solutions.record(found);
    // One solution that hangs must not use up the time of the others.
    startedMs += performance.now() - found.item.triedMs;
  }
}

/** Runs the solutions that are left on each input at its largest, with no answer to compare with. */
async function runAlone(
  setup: StressSetup,
  solutions: Solutions,
  inputs: Numbered<Candidate>,
  budget: Budget<Candidate>,
  isWanted: (input: Buffer) => boolean | Promise<boolean>,
): Promise<{ runs: number; failed: number }> {
  let failed = 0;
  const test = async ({ largest, origin }: Candidate) => {
    const input = await largest();
    if (!(await isWanted(input))) return null;
    const round = await solutions.runAlone(input);
    if (round.kind === "passed") return round;
    await requireValid(setup, input, origin);
    await solutions.record(round);
    failed++;
    return solutions.left.length > 0 ? { kind: "passed" as const } : round;
  };
  const { passed, found } = await search(inputs, test, budget);
  return { runs: passed + (found ? 1 : 0), failed };
}

/** Leaves in `solutions.usage` what each solution needs on the same large inputs. */
async function rank(setup: StressSetup, solutions: Solutions, met: Candidate[]): Promise<void> {
  const { judge, problem, seed, options, onProgress } = setup;
  onProgress({ kind: "step", stage: "Timing" });
  const spec = options.from === undefined && !setup.draft ? drawingSpec(setup) : null;
  const largest = spec && largestInputs(spec, seed);
  const drawn = Array.from({ length: RANKING.drawn }, (_, turn) =>
    largest ? fixedInput(spec.path, () => largest(turn, 1)) : [],
  );
  const inputs = [...met.slice(0, 1), ...drawn.flat(), ...met.slice(1)];
  solutions.usage.clear();
  await runAlone(setup, solutions, inputs, RANKING, (input) => isValid(judge, problem, input));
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
      ? `${reason}. The ${checking.kind} got an empty answer file. If it judges from the input alone, fix the reference`
      : `it ${reason}. Fix it`;
  return new UsageError(
    `${path}: the reference fails on an input (${origin}): ${what}, or name another with --ref. The input is in ${file}`,
  );
}
