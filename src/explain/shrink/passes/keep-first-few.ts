// Shrinking pass: keeps only the first few cases or items.

import { tryDeleting } from "../deletion.js";
import { Positions } from "../positions.js";
import type { ShrinkState } from "../shrink-state.js";
import { valuesOf } from "../simplicity.js";

const MOST_KEPT = 256;
const LARGE_REST = 1000;
/** Later dimensions are those of single cases, and most of those cases are about to go. */
const DIMENSIONS = 4;

/** Keeps only the first 1, 2, 4, … cases or items. Such inputs are quick to run, and most failures need few. */
export async function keepFirstFew(state: ShrinkState): Promise<void> {
  for (let d = 0; d < DIMENSIONS; d++) {
    const dimension = state.dimensions()[d];
    if (!dimension) return;
    const own = new Set([...dimension.sequences.map(({ node }) => node), ...dimension.graphs]);
    // With a large rest, a try costs as much as halving does, and is less likely to succeed.
    if (state.values.length - valuesOf([...own]).length > LARGE_REST) continue;
    for (let kept = Math.max(1, dimension.min); kept < dimension.count / 2 && kept <= MOST_KEPT; kept *= 2) {
      if (await tryDeleting(state, dimension, new Positions([[kept, dimension.count]]))) break;
    }
  }
}
