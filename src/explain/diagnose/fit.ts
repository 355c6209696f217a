/** CPU time on an input of size n, less the program's start-up. */
export interface Timing {
  n: number;
  ms: number;
}

export type Growth =
  | { kind: "power"; exponent: number }
  | { kind: "exponential" }
  /** It is quick on random inputs as large as the one on which it timed out. */
  | { kind: "particular" };

/** Lower-order terms fade as n grows, so only the last few timings count. */
const FITTED = [3, 4, 5];
const MIN_R_SQUARED = 0.97;
/** The slowest timing must be this many times the fastest, or noise could be all of the slope. */
const MIN_SPREAD = 3;
const MAX_EXPONENT = 6;

/** How time grows, by least squares on the logarithms of timings in order of size. Null where the fit is poor. */
export function fitGrowth(timings: Timing[]): Growth | null {
  const windows = FITTED.filter((count) => count <= timings.length).map((count) => timings.slice(-count));
  const last = windows.find((window) => (window.at(-1)?.ms ?? 0) >= MIN_SPREAD * (window[0]?.ms ?? 0));
  if (!last) return null;
  const times = last.map(({ ms }) => Math.log(ms));
  const power = regress(
    last.map(({ n }) => Math.log(n)),
    times,
  );
  if (power.slope <= MAX_EXPONENT) {
    return power.rSquared >= MIN_R_SQUARED ? { kind: "power", exponent: power.slope } : null;
  }
  return regress(
    last.map(({ n }) => n),
    times,
  ).rSquared >= MIN_R_SQUARED
    ? { kind: "exponential" }
    : null;
}

function regress(xs: number[], ys: number[]): { slope: number; rSquared: number } {
  const [dx, dy] = [centred(xs), centred(ys)];
  return { slope: dot(dx, dy) / dot(dx, dx), rSquared: dot(dx, dy) ** 2 / (dot(dx, dx) * dot(dy, dy)) };
}

function centred(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
}
