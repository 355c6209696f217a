import type { Edit, List, RecordNode, Scalar } from "../../input/spec/record.js";
import type { Dimension } from "./links.js";
import type { Positions } from "./positions.js";

/** A pointer is a value that is an index into a list. This is its position, whether the problem counts from 0 or 1. */
export function positionOf({ count }: Dimension, pointer: Scalar | List, value: number): number {
  const countsFromZero = pointer.call !== "parents" && pointer.max === count - 1 && isZeroBased(pointer);
  return countsFromZero ? value : value - 1;
}

/** A maximum of n − 1 is also that of a cut, or of an l that must leave room for an r; those start at 1. */
function isZeroBased({ min, call }: Scalar | List): boolean {
  return min !== 1 || call === "index";
}

/** Moves each pointer down past the deleted positions. `plainMoves` includes `int` and `ints`. */
export function renumberPointers(
  edit: Edit,
  dimension: Dimension,
  deleted: Positions,
  movedTo: (position: number) => number,
  plainMoves: boolean,
): void {
  let previous: RecordNode | null = null;
  for (const pointer of dimension.pointers) {
    // The end of a range has the start as its minimum. It falls back, where the start moves on.
    const endsRange =
      previous?.kind === "scalar" && previous.name !== pointer.name && pointer.min >= previous.value;
    previous = pointer;
    if (!plainMoves && (pointer.call === "int" || pointer.call === "ints")) continue;
    const moved = (value: number): number => {
      const position = positionOf(dimension, pointer, value);
      const merged = movedTo(position);
      return value - position + merged - deleted.countBefore(endsRange ? merged + 1 : merged);
    };
    const current = edit.get(pointer) ?? pointer;
    if (current.kind === "scalar") edit.set(pointer, { ...current, value: moved(Number(current.value)) });
    else if (current.kind === "list") edit.set(pointer, { ...current, values: current.values.map(moved) });
  }
}
