import { bisect } from "../bisect.js";
import { Cells, magnitude, simplest } from "../cells.js";
import type { ShrinkState } from "../shrink-state.js";

const MOST_FOR_PAIRS = 8;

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

/** The first goes towards its simplest value, and the others follow. */
export async function shift(cells: Cells, places: readonly number[]): Promise<void> {
  const [first] = cells.at(places);
  if (!first) return;
  const target = simplest(first);
  const sign = first.value < target ? -1n : 1n;
  await bisect(magnitude(first.value - target), (distance) => {
    const step = target + sign * distance - (cells.at(places)[0]?.value ?? 0n);
    return cells.trySetting(places, ({ value }) => value + step);
  });
}
