import { tryDeleting } from "../deletion.js";
import { Positions } from "../positions.js";
import type { Search } from "../search.js";

const MOST_KEPT = 256;
/** Later dimensions are those of single cases, and most of those cases are about to go. */
const DIMENSIONS = 4;

/** Keeps only the first 1, 2, 4, … cases or items. Such inputs are quick to run, and most failures need few. */
export async function keepFirstFew(search: Search): Promise<void> {
  for (let d = 0; d < DIMENSIONS; d++) {
    const dimension = search.dimensions()[d];
    if (!dimension) return;
    for (let kept = Math.max(1, dimension.min); kept < dimension.count / 2 && kept <= MOST_KEPT; kept *= 2) {
      if (await tryDeleting(search, dimension, new Positions([[kept, dimension.count]]))) break;
      // With a large rest, a failed try costs as much as halving does, and gains less.
      if (kept >= 4 && search.valueCount > 2 * dimension.count + MOST_KEPT) break;
    }
  }
}
