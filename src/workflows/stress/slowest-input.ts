// `stress --slowest`: searches for the solution's slowest input.
import { UsageError } from "../../errors.js";
import { inputSourceOf } from "../../explain/search/input-source.js";
import { findSlowest, type SlowestSearch, type Timed } from "../../explain/search/slowest.js";
import { hitLimit, tryAgainst } from "../../explain/search/try-input.js";
import { answerWith } from "../../judge/suite/reference.js";
import { isValid } from "../../judge/validity/is-valid.js";
import { counted } from "../../text.js";
import { readUserInput } from "./files.js";
import { referenceFault, requireValid, type Search } from "./first-failure.js";
import { type StressOptions, secondsOf } from "./options.js";
import type { StressSetup } from "./set-up.js";

/**
 * `stress --slowest`. The solution runs alone, one input at a time, so that runs do not slow each other down.
 * The reference answers only the inputs that become the slowest, and only until one is too much for it.
 */
export async function searchSlowest(
  setup: StressSetup,
  options: StressOptions,
): Promise<Search & { slowest: Timed | null }> {
  const { pair, problem, spec, seed, onProgress } = setup;
  const { judge, rules, program } = pair;
  const startedMs = performance.now();
  const deadline = startedMs + 1000 * secondsOf(options);
  const search: Search = { runs: 0, failure: null, tooLarge: null, outOfTime: false, searchMs: 0 };
  let slowestMs = 0;
  const runAlone = (input: Buffer) => answerWith(judge, rules, program, pair.maker.on(input));

  const confirm: SlowestSearch["confirm"] = async (input, origin) => {
    if (!(await isValid(judge, problem, input))) return null;
    const given = search.tooLarge || !setup.reference ? null : await pair.answer(input);
    if (given?.kind === "failed") {
      search.tooLarge = { ...given, kind: "unanswered", input };
      if (!hitLimit(given)) throw referenceFault(setup, options, search.tooLarge, origin);
    }
    // With no answer from the reference the solution's own stands in, and only a bad end is a failure.
    const known = given?.kind === "answer" ? given : await runAlone(input);
    if (known !== given && known.kind === "answer") return known.cpuMs;
    const tried = await tryAgainst(
      pair,
      input,
      known.kind === "answer" ? known.answer : Buffer.alloc(0),
      true,
    );
    if (tried.kind === "passed" || (known !== given && tried.outcome.verdict === "WA"))
      return tried.outcome.cpuMs;
    search.failure = tried;
    search.isAlone = known !== given;
    return "stop";
  };
  const time: SlowestSearch["time"] = async (input, origin) => {
    const run = await runAlone(input);
    const cpuMs = run.kind === "answer" ? run.cpuMs : await confirm(input, origin);
    if (typeof cpuMs === "number") slowestMs = Math.max(slowestMs, cpuMs);
    const detail = `slowest ${(slowestMs / 1000).toFixed(2)} s`;
    onProgress({ kind: "step", stage: "Searching", done: ++search.runs, total: options.runs, detail });
    return cpuMs;
  };
  const isOver = (): boolean => {
    search.outOfTime = performance.now() >= deadline;
    return search.outOfTime || search.runs >= (options.runs ?? Number.POSITIVE_INFINITY);
  };

  const start: SlowestSearch["start"] =
    options.from === undefined ? null : [readUserInput(options.from, spec), options.from];
  if (start) await requireValid(setup, ...start);
  if (!spec) {
    const message =
      "With no input spec, inputs are only timed and not edited; pass --input to search for slower ones";
    onProgress({ kind: "note", message });
  }
  onProgress({ kind: "step", stage: "Searching" });
  const slowest = await findSlowest(spec, inputSourceOf(judge, problem, spec, seed), seed, {
    time,
    confirm,
    isOver,
    start,
  });
  if (!slowest && !search.failure) {
    throw new UsageError(
      `${problem.folder}: no valid input could be timed in ${counted(search.runs, "run")}; add an input.ts that its validators agree with, or name a generator with --gen`,
    );
  }
  return { ...search, searchMs: performance.now() - startedMs, slowest };
}
