import { drawInput } from "../../input/draw/draw.js";
import { PLAIN } from "../../input/draw/look.js";
import type { Plan } from "../../input/draw/plan.js";
import { Random } from "../../input/draw/random.js";
import { surveyOf } from "../../input/draw/survey.js";
import type { NamedSpec } from "../../input/input.js";
import type { Duel } from "../trial.js";
import { fitGrowth, type Growth, type Timing } from "./fit.js";

type Timed = Pick<Duel, "judge" | "rules" | "program">;

/** Below this, a timing is mostly noise. */
const MEASURABLE_MS = 4;
/** Sizes stop growing at a timing this long, and a run is cut off at the next. */
const ENOUGH_MS = 100;
const CUT_OFF_MS = 600;
const STEP = Math.SQRT2;
const DRAW_ATTEMPTS = 20;

/** Times a program on random inputs of growing size: one case at a time, or as many as allowed if that is too quick. */
export async function measureGrowth(timed: Timed, spec: NamedSpec): Promise<Growth | null> {
  const outer = [...surveyOf(spec).sizes.values()];
  if (!outer.includes(false)) return null;
  const single = await climb(timed, spec, false);
  if (single.reachedEnough || !outer.includes(true)) return fitGrowth(single.timings);
  return fitGrowth(single.timings) ?? fitGrowth((await climb(timed, spec, true)).timings);
}

export function describeGrowth(growth: Growth, reference: Growth | null): string {
  const rate = (of: Growth): string =>
    of.kind === "power" ? `like n^${of.exponent.toFixed(1)}` : "exponentially";
  return `time grows ${rate(growth)}${reference ? `; the reference ${rate(reference)}` : ""}`;
}

async function climb(
  timed: Timed,
  spec: NamedSpec,
  manyCases: boolean,
): Promise<{ timings: Timing[]; reachedEnough: boolean }> {
  const timings: Timing[] = [];
  let startUpMs = Number.POSITIVE_INFINITY;
  let [passed, tooMuch] = [0, Number.POSITIVE_INFINITY];
  for (let size = 2; size > passed; ) {
    const drawn = inputOfSize(spec, size, manyCases);
    if (!drawn || drawn.n <= passed) break;
    const cpuMs = await cpuMsOn(timed, drawn.input, Math.min(startUpMs, CUT_OFF_MS) + CUT_OFF_MS);
    if (cpuMs === "crashed" || (cpuMs === "cut off" && passed === 0)) break;
    if (cpuMs === "cut off") tooMuch = drawn.n;
    else {
      startUpMs = Math.min(startUpMs, cpuMs);
      passed = drawn.n;
      const ms = cpuMs - startUpMs;
      // A timing that is not above those before it shows them to have been noise.
      if (ms < Math.max(MEASURABLE_MS, startUpMs / 2, timings.at(-1)?.ms ?? 0)) timings.length = 0;
      else timings.push({ n: drawn.n, ms });
      if (ms >= ENOUGH_MS && timings.length >= 3) return { timings, reachedEnough: true };
    }
    const next = Math.ceil(passed * (timings.length > 0 || passed < 32 ? STEP : 2));
    // An exponential program goes from instant to endless within one step.
    size = Math.min(next, passed + Math.floor((tooMuch - passed) / 2));
  }
  return { timings, reachedEnough: Number.isFinite(tooMuch) };
}

/** An input whose sizes are all about `size`, or their maximum; `n` is what the largest came to. */
function inputOfSize(spec: NamedSpec, size: number, manyCases: boolean): { input: Buffer; n: number } | null {
  let n = 0;
  const plan: Plan = {
    size({ outer, span }) {
      if (outer) return manyCases ? span : 0;
      n = Math.max(n, Math.min(size, span + 1));
      return size - 1;
    },
    look: () => ({ ...PLAIN, tree: "deep" }),
  };
  const drawn = drawInput(spec, plan, new Random(1, size), DRAW_ATTEMPTS);
  return drawn.ok ? { input: drawn.input, n } : null;
}

async function cpuMsOn(
  { judge, rules, program }: Timed,
  input: Buffer,
  timeMs: number,
): Promise<number | "cut off" | "crashed"> {
  const { end, cpuMs } = await judge.sandbox.run({
    ...program.request({ ...rules.limits, timeMs: Math.ceil(timeMs) }),
    stdin: input,
  });
  if (end.kind === "cpu") return "cut off";
  return end.kind === "exit" && end.code === 0 && cpuMs !== null ? cpuMs : "crashed";
}
