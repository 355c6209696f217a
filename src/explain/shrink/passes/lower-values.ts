// Shrinking passes that bring values nearer to zero by bisection: alone, with their equals, or by one amount.
import { Cells, isNumber, magnitude, simplest } from "../cells.js";
import type { ShrinkState } from "../shrink-state.js";

const MOST_FOR_PAIRS = 8;

/** Brings each value, alone, as near to zero as it will go. */
export async function bisectValues(state: ShrinkState): Promise<void> {
  const cells = new Cells(state);
  for (let place = 0; place < cells.all.length; place++) await lowerTogether(cells, [place]);
}

/** Lowers all copies of a value at once, for a failure that needs them to stay equal. */
export async function lowerEqualValues(state: ShrinkState): Promise<void> {
  const cells = new Cells(state);
  const kinds = cells.groups((cell) => `${isNumber(cell) ? "number" : cell.node.call} ${cell.value}`);
  for (const places of kinds) if (places.length > 1) await lowerTogether(cells, places);
}

/** Moves a whole field, or two values, by one amount, for a failure that needs their differences. */
export async function shiftValues(state: ShrinkState): Promise<void> {
  const cells = new Cells(state);
  const groups = cells.numberGroups();
  for (const places of groups) if (places.length > 2) await shift(cells, places);
  const [numbers = []] = groups;
  if (numbers.length > MOST_FOR_PAIRS) return;
  for (const [i, first] of numbers.entries()) {
    for (const second of numbers.slice(i + 1)) await shift(cells, [first, second]);
  }
}

/** The cells at these places hold one value, and keep one. */
async function lowerTogether(cells: Cells, places: readonly number[]): Promise<void> {
  await shift(cells, places);
  const [lowered] = cells.at(places);
  if (lowered && lowered.value < 0n && -lowered.value <= lowered.node.max) {
    await cells.trySetting(places, () => -lowered.value);
  }
}

/** The first goes towards its simplest value, and the others follow. */
async function shift(cells: Cells, places: readonly number[]): Promise<void> {
  const [first] = cells.at(places);
  if (!first) return;
  const target = simplest(first);
  const sign = first.value < target ? -1n : 1n;
  await bisect(magnitude(first.value - target), (distance) => {
    const step = target + sign * distance - (cells.at(places)[0]?.value ?? 0n);
    return cells.trySetting(places, ({ value }) => value + step);
  });
}

/**
 * Looks for the least distance, from 0 to `distance` − 1, that `accepts`. Each one that it accepts becomes
 * the new input, so the last is the best.
 */
async function bisect(distance: bigint, accepts: (distance: bigint) => Promise<boolean>): Promise<void> {
  for (let tiny = 0n; tiny < distance && tiny < 2n; tiny++) if (await accepts(tiny)) return;
  if (distance <= 2n) return;
  // A value that is already as low as it goes, as most are in later rounds, costs three runs and not a search.
  let high = distance;
  for (const first of [distance / 2n, distance - 1n, distance - 2n]) {
    if (high === distance && first > 1n && (await accepts(first))) high = first;
  }
  if (high === distance) return;
  let low = high > distance / 2n ? distance / 2n : 1n;
  while (high - low > 1n) {
    const middle = between(low, high);
    if (await accepts(middle)) high = middle;
    else low = middle;
  }
}

/** Halves the number of digits while the two are far apart, and then the gap. */
function between(low: bigint, high: bigint): bigint {
  const bitsApart = high.toString(2).length - low.toString(2).length;
  return bitsApart > 2 ? low << BigInt(bitsApart >> 1) : (low + high) / 2n;
}
