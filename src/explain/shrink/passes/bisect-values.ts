import { Cells } from "../cells.js";
import type { ShrinkState } from "../shrink-state.js";
import { shift } from "./shift-values.js";

/** Brings each value, alone, as near to zero as it will go. */
export async function bisectValues(state: ShrinkState): Promise<void> {
  const cells = new Cells(state);
  for (let place = 0; place < cells.all.length; place++) await lowerTogether(cells, [place]);
}

/** The cells at these places hold one value, and keep one. */
export async function lowerTogether(cells: Cells, places: readonly number[]): Promise<void> {
  await shift(cells, places);
  const [lowered] = cells.at(places);
  if (lowered && lowered.value < 0n && -lowered.value <= lowered.node.max) {
    await cells.trySetting(places, () => -lowered.value);
  }
}
