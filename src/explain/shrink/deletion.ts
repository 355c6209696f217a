// Deletes items from an input, and adjusts the sizes and indexes that depend on them.
import { type Block, type Edit, type List, lengthOf } from "../../input/spec/record.js";
import { contraction, exceptBridges, lostEdges } from "./graph-deletion.js";
import { type Dimension, positionOf, type Sized } from "./links.js";
import { Positions } from "./positions.js";
import type { ShrinkState } from "./shrink-state.js";

/**
 * What becomes of the things that point at a deleted position.
 * - contract: they move to a vertex that it was joined to;
 * - renumber: they move to the position beside it, and its edges go;
 * - follow: each stays as far from its maximum as it was.
 */
type Style = "contract" | "renumber" | "follow";

/** Whether the item with this number stays. */
type Keeps = (i: number) => boolean;

/** Only an input this small is worth the styles that seldom help. */
const FEW_VALUES = 300;

/** Tries the input without these positions, in each style that could differ. `base` is edited in first. */
export async function tryDeleting(
  state: ShrinkState,
  dimension: Dimension,
  wanted: Positions,
  base: Edit = new Map(),
): Promise<boolean> {
  const deleted = exceptBridges(dimension, wanted);
  if (deleted.count === 0 || dimension.count - deleted.count < dimension.min) return false;
  for (const style of stylesFor(dimension, state.values.length <= FEW_VALUES)) {
    const edit = new Map(base);
    deleteInto(edit, state.dimensions(), dimension, deleted, style);
    if (await state.attempt(edit, style === "follow" ? "follow" : "clamp")) return true;
  }
  return false;
}

function stylesFor({ graphs, pointers }: Dimension, isSmall: boolean): Style[] {
  const isTree =
    graphs.some(({ graph }) => graph?.call === "tree") || pointers.some(({ call }) => call === "parents");
  const styles: Style[] = [];
  // Dropping many vertices is all but sure to disconnect a graph.
  const mustContract = isTree || (!isSmall && graphs.some(({ graph }) => graph?.connected));
  if (!mustContract) styles.push("renumber");
  if (graphs.length > 0 || pointers.some(({ kind }) => kind === "list")) styles.push("contract");
  return isSmall ? [...styles, "follow"] : styles;
}

function deleteInto(
  edit: Edit,
  all: readonly Dimension[],
  dimension: Dimension,
  deleted: Positions,
  style: Style,
): void {
  const { size, sizeAt, count, sequences, graphs, pointers } = dimension;
  if (size.kind === "scalar") edit.set(size, { ...size, value: count - deleted.count });
  if (size.kind === "list" && sizeAt !== undefined) {
    edit.set(size, { ...size, values: size.values.with(sizeAt, count - deleted.count) });
  }
  const movedTo = style === "renumber" ? (at: number): number => at : contraction(dimension, deleted);
  // Each pointer moves down past the deleted positions.
  for (const pointer of style === "follow" ? [] : pointers) {
    const moved = (value: number): number => {
      const position = positionOf(dimension, pointer, value);
      const merged = movedTo(position);
      return value - position + merged - deleted.countBefore(merged);
    };
    const current = edit.get(pointer) ?? pointer;
    if (current.kind === "scalar") edit.set(pointer, { ...current, value: moved(Number(current.value)) });
    else if (current.kind === "list") edit.set(pointer, { ...current, values: current.values.map(moved) });
  }
  for (const sized of sequences) {
    if (!graphs.includes(sized.node as Block))
      keepItems(edit, sized.node, survivorsOf(sized, count, deleted));
  }
  for (const block of graphs) {
    const gone = Positions.of(lostEdges(edit, block, deleted, movedTo));
    const owner = all.find(
      (other) => other !== dimension && other.sequences.some(({ node }) => node === block),
    );
    if (owner && owner.count === block.items.length) deleteInto(edit, [], owner, gone, "renumber");
    else keepItems(edit, block, (i) => !gone.has(i));
  }
}

/** Which items of a sequence belong to the positions that stay. */
function survivorsOf({ node, slope, isSecond }: Sized, count: number, deleted: Positions): Keeps {
  const length = lengthOf(node);
  const stays = (position: number): boolean => !deleted.has(position);
  if (slope === 2 * count + 1 && length === count * count)
    return (i) => stays(i % count) && stays(Math.floor(i / count));
  if (slope === length && length === 1 << count) {
    // It doubles with each position, so either end of it is kept.
    const kept = Math.floor(length / (1 << deleted.count));
    return (i) => (stays(0) ? i < kept : i >= length - kept);
  }
  if (slope > 1) return isSecond ? (i) => stays(i % count) : (i) => stays(Math.floor(i / slope));
  const extra = length - count;
  if (extra >= 0) return isSecond ? (i) => stays(i - extra) : stays;
  // As with n − 1 parents: the first positions that stay have no item.
  return (i) => stays(i - extra) && i - extra - deleted.countBefore(i - extra) >= -extra;
}

function keepItems(edit: Edit, node: List | Block, keeps: Keeps): void {
  const current = edit.get(node) ?? node;
  if (current.kind === "list")
    edit.set(node, { ...current, values: current.values.filter((_, i) => keeps(i)) });
  if (current.kind === "block")
    edit.set(node, { ...current, items: current.items.filter((_, i) => keeps(i)) });
}
