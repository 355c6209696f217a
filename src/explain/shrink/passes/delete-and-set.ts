// Shrinking passes that delete items and, in the same edit, set the numbers of those that stay.
import { Cells } from "../cells.js";
import { tryDeleting } from "../deletion.js";
import { Positions } from "../positions.js";
import type { ShrinkState } from "../shrink-state.js";

const FEWEST_PUSHED = 4;
const MOST_KEPT = 2;
const MOST_VALUES = 64;

/** Deletes items while the rest go to a bound: an overflow needs the fewest values when each is the largest. */
export async function pushToBounds(state: ShrinkState): Promise<void> {
  const cells = new Cells(state);
  for (const dimension of state.dimensions().filter(({ count }) => count >= FEWEST_PUSHED)) {
    const last = Positions.of([dimension.count - 1]);
    for (const places of cells.numberGroups()) {
      for (const bound of ["max", "min"] as const) {
        const edit = cells.editOf(places, ({ node }) => BigInt(node[bound]));
        if (edit.size > 0 && (await tryDeleting(state, dimension, last, edit))) return;
      }
    }
  }
}

/** Tries one or two items that are all 1 or all −1: a bug may show there, yet on no part of this input. */
export async function restartFromOnes(state: ShrinkState): Promise<void> {
  if (state.values.length > MOST_VALUES) return;
  const cells = new Cells(state);
  const [numbers = []] = cells.numberGroups();
  for (const dimension of state.dimensions()) {
    for (let kept = 1; kept <= MOST_KEPT && kept < dimension.count; kept++) {
      for (const value of [1n, -1n]) {
        const edit = cells.editOf(numbers, () => value);
        if (await tryDeleting(state, dimension, new Positions([[kept, dimension.count]]), edit)) return;
      }
    }
  }
}
