// The bounds that a draft gives to a number or a length, at each reach.
import type { Reach } from "./fact.js";

/** Many problems need two or three items, so fewer than the samples have come last. */
const FEWEST = { close: 3, near: 2, far: 1, trial: 1 };
const FAR_SIZE = 100;
const [BILLION, QUINTILLION] = [10n ** 9n, 10n ** 18n];
const USUAL_BOUNDS = [BILLION, 10n ** 12n, QUINTILLION];
/** Values up to this one that fill their range again and again are kinds, such as colours, and no amounts. */
const MOST_KINDS = 9n;
const TURNS_PER_KIND = 2;

/** `isStated`: the input gives it as a number. A length that is neither stated nor seen to vary is fixed. */
export function draftSizes(sizes: readonly number[], reach: Reach, isStated: boolean): [number, number] {
  const [min, max] = extremes(sizes);
  if (reach === "examples" || (!isStated && sizes.length > 1 && min === max)) return [min, max];
  // One value says nothing of the range.
  const least = Math.min(min, sizes.length > 1 ? FEWEST[reach] : 1);
  const round = Number(roundUp(BigInt(max)));
  return [least, reach === "close" ? max : Math.max(round, reach === "near" ? 0 : FAR_SIZE)];
}

export function draftValues(values: readonly bigint[], reach: Reach): [bigint, bigint] {
  const [min, max] = extremes(values);
  const kinds = new Set(values).size;
  const areKinds =
    max <= MOST_KINDS && kinds === Number(max - min) + 1 && values.length > TURNS_PER_KIND * kinds;
  if (reach === "examples" || reach === "close" || (areKinds && kinds > 1 && reach !== "trial"))
    return [min, max];
  const [, largest] = extremes([max, -min]);
  const round = roundUp(largest);

  const isBits = largest > BILLION && ((largest & (largest + 1n)) === 0n || largest > QUINTILLION);
  const far = USUAL_BOUNDS.find((bound) => bound >= round) ?? round;
  const top = isBits ? largest : reach === "near" ? round : far;
  if (min < 0n) return [min === -1n && reach === "near" ? min : -top, top];
  return [min > 1n ? (reach === "near" ? roundUp(min + 1n) / 10n : 1n) : min, top];
}

/** The next power of ten, from 10 up. */
export function roundUp(value: bigint): bigint {
  return 10n ** BigInt(value > 10n ? String(value - 1n).length : 1);
}

export function extremes<Value extends number | bigint>(values: readonly Value[]): [Value, Value] {
  let [min, max] = [values[0], values[0]] as [Value, Value];
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}
