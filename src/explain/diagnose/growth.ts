// Measures how a program's running time grows with the size of its input.
import { drawInput } from "../../input/generate/draw/draw.js";
import type { Plan } from "../../input/generate/draw/plan.js";
import { Random } from "../../input/generate/draw/random.js";
import { factsOf } from "../../input/generate/draw/spec-facts.js";
import { PLAIN } from "../../input/generate/draw/style.js";
import type { NamedSpec } from "../../input/spec/input.js";
import { execute } from "../../judge/execute.js";
import { graderFor } from "../../judge/graders/graders.js";
import type { Run } from "../../sandbox/run.js";
import type { Solution } from "../search/try-input.js";
import { fitGrowth, type Growth } from "./fit.js";
import { isMeasurable, nextSize, startUpOf, type TimedRun, timingsOf } from "./timings.js";

/** `isLargest`: the spec allows no larger case. */
type Sized = Required<TimedRun> & { isLargest: boolean };

/** How long a run may go on past its start-up. */
const CUT_OFF_MS = 500;
const SHORT_MS = 100;
const MAX_SIZES = 30;
const DRAW_ATTEMPTS = 20;

/**
 * Times a program on random inputs of growing size: one case at a time or, if that is too quick to measure,
 * as many as are allowed. `slowInput` is the one on which it timed out.
 */
export async function measureGrowth(
  solution: Solution,
  spec: NamedSpec,
  slowInput?: Buffer,
): Promise<Growth | null> {
  const outer = [...factsOf(spec).sizes.values()];
  if (!outer.includes(false)) return null;
  const single = await timeSizes(solution, spec, false);
  if (slowInput && isQuickAt(tokensIn(slowInput), single, solution)) return { kind: "particular" };
  const growth = fitGrowth(timingsOf(single));
  return (
    growth ?? (outer.includes(true) ? fitGrowth(timingsOf(await timeSizes(solution, spec, true))) : null)
  );
}

/** Whether random cases of this many tokens in all would take only a small part of the time limit. */
function isQuickAt(tokens: number, runs: Sized[], { program, rules }: Solution): boolean {
  const run = runs.find((other) => other.tokens >= tokens || other.isLargest);
  if (!run) return false;
  const caseMs = Math.max(1, run.cpuMs - startUpOf(runs));
  return run.cpuMs + (caseMs * tokens) / run.tokens < program.request(rules.limits).limits.cpuMs / 4;
}

async function timeSizes(solution: Solution, spec: NamedSpec, manyCases: boolean): Promise<Sized[]> {
  const runs: Sized[] = [];
  let ceiling = Number.POSITIVE_INFINITY;
  for (let tried = 0; tried < MAX_SIZES; tried++) {
    const size = nextSize(runs, ceiling);
    const drawn = size === null ? null : inputOfSize(spec, size, manyCases);
    if (size === null || !drawn || runs.some(({ n }) => n === drawn.n)) break;
    const { n, input } = drawn;
    const timeMs = Math.ceil(CUT_OFF_MS + (runs.length > 0 ? startUpOf(runs) : CUT_OFF_MS));
    const { end, cpuMs } = await time(solution, input, timeMs, runs.length > 0 ? startUpOf(runs) : timeMs);
    if (end.kind === "cpu" && runs.length > 0) ceiling = n;
    else if (end.kind !== "exit" || end.code !== 0 || cpuMs === null) break;
    else {
      runs.push({ n, cpuMs, tokens: tokensIn(input), isLargest: n < size });
      runs.sort((a, b) => a.n - b.n);
      if (n < size) ceiling = n + 1;
    }
  }
  return runs;
}

/** Noise only adds time, and matters most in a short run that will be fitted: such a run is the best of three. */
async function time(solution: Solution, input: Buffer, cpuMs: number, startUpMs: number): Promise<Run> {
  const { judge, rules, program, maker } = solution;
  const test = maker.on(input);
  const how = { limits: rules.limits, cpuMs };
  const { answer } = graderFor(rules.checking, test);
  const run = async (): Promise<Run> =>
    answer ? (await answer({ ...solution, test }, how)).run : execute(judge, program, { stdin: input }, how);
  const first = await run();
  const firstMs = first.cpuMs ?? 0;
  if (firstMs > SHORT_MS || !isMeasurable(firstMs - startUpMs, startUpMs)) return first;
  const runs = [first, await run(), await run()];
  return runs.sort((a, b) => (a.cpuMs ?? 0) - (b.cpuMs ?? 0))[0] ?? first;
}

/** An input whose sizes are each `size` above their minimum, or their maximum; `n` is what the largest came to. */
function inputOfSize(spec: NamedSpec, size: number, manyCases: boolean): { input: Buffer; n: number } | null {
  let n = 0;
  const plan: Plan = {
    size({ outer, span }) {
      if (outer) return manyCases ? span : 0;
      n = Math.max(n, Math.min(size, span + 1));
      return size - 1;
    },
    style: () => ({ ...PLAIN, tree: "deep" }),
  };
  const drawn = drawInput(spec, plan, new Random(1, size), DRAW_ATTEMPTS);
  return drawn.ok ? { input: drawn.input, n } : null;
}

/** A long word counts as several, so that strings have a size too. */
function tokensIn(input: Buffer): number {
  let tokens = 0;
  for (let at = 0, length = 0; at < input.length; at++) {
    length = (input[at] ?? 0) <= 32 ? 0 : length + 1;
    if (length % 20 === 1) tokens++;
  }
  return tokens;
}
