import { type Cell, Cells, isNumber, magnitude, simplest } from "../cells.js";
import { descend } from "../descend.js";
import type { Search } from "../search.js";

const MOST_FOR_PAIRS = 8;

/** Moves several values by the same amount, for a failure that needs their differences, or two to keep their sum. */
export async function shiftValues(search: Search): Promise<void> {
  const cells = new Cells(search);
  for (const places of cells.numberGroups()) if (places.length > 2) await shift(cells, places, 1n);
  const movable = [...cells.all.keys()].filter((place) =>
    cells.at([place]).some((cell) => isNumber(cell) && magnitude(cell.value) > 1n),
  );
  for (const [i, first] of movable.entries()) {
    for (const second of movable.slice(i + 1, movable.length > MOST_FOR_PAIRS ? i + 2 : undefined)) {
      await shift(cells, [first, second], 1n);
      await shift(cells, [first, second], -1n);
    }
  }
}

/** The first goes towards its simplest value. The others go the same way, or with −1 the opposite way. */
async function shift(cells: Cells, places: readonly number[], direction: bigint): Promise<void> {
  const [first] = cells.at(places);
  if (!first) return;
  const target = simplest(first);
  const sign = first.value < target ? -1n : 1n;
  await descend(magnitude(first.value - target), (distance) => {
    const [leader] = cells.at(places);
    const step = target + sign * distance - (leader?.value ?? 0n);
    const moved = (cell: Cell): bigint => cell.value + (cell === leader ? step : direction * step);
    return cells.trySetting(places, moved);
  });
}
