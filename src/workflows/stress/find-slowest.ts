// `stress --slowest`: searches for the solution's slowest input, by hill climbing on its CPU time.
import { UsageError } from "../../errors.js";
import { type Candidate, drawingSpec, inputsOf } from "../../explain/search/inputs.js";
import { search } from "../../explain/search/search.js";
import { type Comparison, hitLimit, tryInput } from "../../explain/search/try-input.js";
import { Random } from "../../input/generate/draw/random.js";
import { largestInputs, mutate } from "../../input/generate/hard/hard-inputs.js";
import { isValid } from "../../judge/validity/is-valid.js";
import { hashData } from "../../store/data.js";
import { counted } from "../../text.js";
import { MAX_SKIPS, referenceFault, type Search, userInput } from "./find-failure.js";
import { budgetOf } from "./options.js";
import { against, type StressSetup, solutionAlone } from "./set-up.js";
import { Solutions } from "./solutions.js";

/** An input must be this much slower to count, so that noise alone does not lead the search. */
const MIN_GAIN = 1.03;

/**
 * The solution runs alone, one input at a time, so that runs do not slow each other down. The reference answers
 * only the inputs that become the slowest, and only until one is too much for it.
 */
export async function findSlowest(setup: StressSetup): Promise<Search> {
  const { reference, judge, problem, spec, options, onProgress } = setup;
  const [solution] = setup.solutions;
  const [pair, solutions] = [against(solution, reference), new Solutions(setup)];
  const startedMs = performance.now();
  const start = options.from === undefined ? undefined : await userInput(setup, options.from);
  if (!spec)
    setup.note(
      "With no input spec, inputs are only timed and not edited; pass --input to search for slower ones",
    );
  onProgress({ kind: "step", stage: "Searching" });
  const [alone, inputAt, tried] = [solutionAlone(solution), climb(setup, start), new Set<string>()];
  const state: Search = { runs: 0, solutions, tooLarge: null, outOfTime: false, searchMs: 0 };
  let isAlone = false;

  const confirm = async (input: Buffer, origin: string): Promise<Comparison | null> => {
    const compared = setup.reference && !state.tooLarge ? await tryInput(pair, input, true) : null;
    if (compared && compared.kind !== "unanswered") return compared;
    if (compared && setup.draft?.passesOver(compared)) return null;
    if (compared && !hitLimit(compared)) throw referenceFault(setup, compared, origin);
    state.tooLarge ??= compared;
    isAlone = true;
    return tryInput(alone, input, true);
  };
  const time = async (turn: number): Promise<Comparison | { kind: "passed" } | null> => {
    const { input, origin } = await inputAt(turn, state.slowest?.input);
    if (!input || tried.size === tried.add(hashData(input)).size) return null;
    const toBeat = (state.slowest?.cpuMs ?? -1) * MIN_GAIN;
    const first = await tryInput(alone, input);
    const detail = `slowest ${((state.slowest?.cpuMs ?? 0) / 1000).toFixed(2)} s`;
    onProgress({ kind: "step", stage: "Searching", done: ++state.runs, total: options.runs, detail });
    if (msOf(first) <= toBeat) return first;
    if (!(await isValid(judge, problem, input))) return { kind: "passed" };
    const second = await confirm(input, origin);
    if (second?.kind === "passed" && msOf(second) > toBeat)
      state.slowest = { input, cpuMs: Math.min(msOf(first), msOf(second)) };
    return second;
  };
  const turns = { length: Infinity, at: (turn: number) => turn };
  const { found, outOfTime } = await search(turns, time, { ...budgetOf(options), skips: MAX_SKIPS });
  if (!state.slowest && !found) {
    throw new UsageError(
      `${problem.folder}: no valid input could be timed in ${counted(state.runs, "run")}; add an input.ts that its validators agree with, or name a generator with --gen`,
    );
  }
  const by = isAlone ? { pair: alone, reference: null } : { pair, reference };
  if (found?.kind === "failed") solutions.faults.push({ solution, ...by, failure: found });
  return { ...state, outOfTime, searchMs: performance.now() - startedMs };
}

/** A run that failed counts as the slowest, so that it is confirmed. */
function msOf(tried: Comparison): number {
  return tried.kind === "passed" ? (tried.outcome.cpuMs ?? tried.outcome.wallMs) : Infinity;
}

/**
 * New inputs (the largest, in each hard shape, and the problem's own) take turns with edits of the slowest so far.
 * With no spec there is nothing to edit by.
 */
function climb(setup: StressSetup, start?: Candidate) {
  const { spec, seed } = setup;
  const [random, own] = [new Random(seed, 4), inputsOf(setup)];
  const largest = spec && drawingSpec(setup) && largestInputs(spec, seed);
  let [ownTurn, largestTurn] = [0, 0];
  return async (turn: number, slowest?: Buffer): Promise<{ input?: Buffer | null; origin: string }> => {
    if (start && turn === 0) return { input: await start.make(), origin: start.origin };
    if (spec && !setup.problem.onlyGenerated && slowest && turn % 3 === 2)
      return { input: mutate(spec, slowest, random), origin: spec.path };
    if (largest && turn % 6 !== 4) return { input: largest(largestTurn++, 1), origin: spec.path };
    // Stored tests are in order of size, so those are taken from the end.
    const next = own.at(Number.isFinite(own.length) ? -++ownTurn : ownTurn++);
    return { input: await next?.largest(), origin: next?.origin ?? "" };
  };
}
