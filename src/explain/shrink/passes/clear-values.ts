// Shrinking pass: sets many values of a large input to their simplest at once.
import { Cells, simplest } from "../cells.js";
import type { ShrinkState } from "../shrink-state.js";

/** A smaller input is better served by deleting first: zeros would hide which values matter. */
const MANY_VALUES = 64;

/** Sets all of a field, then halves of it and so on, to the simplest value, while they number at most `mostBlocks`. */
export function clearValues(mostBlocks: number): (state: ShrinkState) => Promise<void> {
  return async (state) => {
    if (Number.isFinite(mostBlocks) && state.values.length < MANY_VALUES) return;
    const cells = new Cells(state);
    for (const places of cells.groups(({ node }) => node.name)) {
      for (let blocks = 1; blocks <= mostBlocks && places.length / blocks >= 3; blocks *= 2) {
        const length = Math.ceil(places.length / blocks);
        for (let from = 0; from < places.length; from += length) {
          await cells.trySetting(places.slice(from, from + length), simplest);
        }
      }
    }
  };
}
