// Fits a power or an exponential curve to a program's running times.
/** CPU time on an input of size n, less the program's start-up. */
export interface Timing {
  n: number;
  ms: number;
  /** How much there was to read; n by default. */
  tokens?: number;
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
/** Cache misses and a factor of log n can add this much to an exponent. */
const SLACK = 0.3;
/** A fit that is this close, as a share of each timing, is within the noise. */
const NOISE = 0.03;

/** How time grows, by least squares on the logarithms of timings in order of size. Null where the fit is poor. */
export function fitGrowth(timings: Timing[]): Growth | null {
  const windows = FITTED.filter((count) => count <= timings.length).map((count) => timings.slice(-count));
  const last = windows.find((window) => (window.at(-1)?.ms ?? 0) >= MIN_SPREAD * (window[0]?.ms ?? 0));
  if (!last) return null;
  const power = regress(last, Math.log);
  if (power.slope <= MAX_EXPONENT) {
    if (power.rSquared < MIN_R_SQUARED) return null;
    // Reading the input pulls the slope down, so the next whole power is tried beside a time for each token.
    const whole = Math.ceil(power.slope - SLACK);
    const fits = whole > 1 && errorBesideReading(last, whole) <= Math.max(NOISE, 2 * power.error);
    return { kind: "power", exponent: fits ? whole : power.slope };
  }
  return regress(last, (n) => n).rSquared >= MIN_R_SQUARED ? { kind: "exponential" } : null;
}

/** "n²", "n^1.5". */
export function powerOfN(exponent: number): string {
  const whole = Math.max(1, Math.round(exponent));
  if (exponent > 1 && Math.abs(exponent - whole) > SLACK) return `n^${Math.floor(exponent)}.5`;
  return `n${["", "²", "³", "⁴", "⁵", "⁶"][whole - 1] ?? `^${whole}`}`;
}

/** The relative error of the best fit of ms = a × tokens + b × n^exponent, where neither part is negative. */
function errorBesideReading(timings: Timing[], exponent: number): number {
  const reading = timings.map(({ n, ms, tokens = n }) => tokens / ms);
  const work = timings.map(({ n, ms }) => n ** exponent / ms);
  const ones = timings.map(() => 1);
  const [rr, rw, ww] = [dot(reading, reading), dot(reading, work), dot(work, work)];
  const [r, w] = [dot(reading, ones), dot(work, ones)];
  const a = (r * ww - w * rw) / (rr * ww - rw * rw);
  const b = (w - a * rw) / ww;
  if (!(a >= 0 && b > 0)) return Number.POSITIVE_INFINITY;
  const errors = reading.map((share, at) => a * share + b * (work[at] ?? 0) - 1);
  return Math.sqrt(dot(errors, errors) / errors.length);
}

/** The logarithm of time against `scaled` sizes. `error` is the root mean square of what the line leaves over. */
function regress(timings: Timing[], scaled: (n: number) => number) {
  const dx = centred(timings.map(({ n }) => scaled(n)));
  const dy = centred(timings.map(({ ms }) => Math.log(ms)));
  const rSquared = dot(dx, dy) ** 2 / (dot(dx, dx) * dot(dy, dy));
  const error = Math.sqrt((Math.max(0, 1 - rSquared) * dot(dy, dy)) / dy.length);
  return { slope: dot(dx, dy) / dot(dx, dx), rSquared, error };
}

function centred(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
}
