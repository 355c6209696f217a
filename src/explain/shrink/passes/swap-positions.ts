import type { RecordNode, Scalar } from "../../../input/record.js";
import type { Dimension } from "../dimensions.js";
import { positionOf } from "../pointers.js";
import type { Search } from "../search.js";

const MOST = 12;

/** Puts simpler items first and renames vertices, so that alike failures end as the same input. */
export async function swapPositions(search: Search): Promise<void> {
  for (let d = 0; d < search.dimensions().length; d++) {
    const count = search.dimensions()[d]?.count ?? 0;
    if (count > MOST) continue;
    for (let i = 0; i < count; i++) {
      for (let j = count - 1; j > i; j--) {
        const dimension = search.dimensions()[d];
        if (dimension?.count === count) await search.attempt(swapped(dimension, i, j));
      }
    }
    for (let edge = 0; edge < MOST; edge++) {
      const [u, v] = search.dimensions()[d]?.graphs[0]?.items[edge] ?? [];
      if (u && v)
        await search.attempt(
          new Map([
            [u, v],
            [v, u],
          ]),
        );
    }
  }
}

function swapped(dimension: Dimension, i: number, j: number): Map<RecordNode, RecordNode> {
  const { sequences, graphs, pointers, count } = dimension;
  const other = (position: number): number =>
    position === i || position === j ? i + j - position : position;
  const reordered = <T>(items: readonly T[]): readonly T[] =>
    items.length === count ? items.map((_, position) => items[other(position)] as T) : items;
  const edit = new Map<RecordNode, RecordNode>();
  for (const { node } of sequences) {
    if (node.kind === "list") edit.set(node, { ...node, values: reordered(node.values) });
    else if (!graphs.includes(node)) edit.set(node, { ...node, items: reordered(node.items) });
  }
  const ends = graphs.flatMap(({ items }) => items.flatMap((item) => item.slice(0, 2) as Scalar[]));
  for (const pointer of [...ends, ...pointers]) {
    if (pointer.kind !== "scalar" || pointer.call !== "index") continue;
    const position = positionOf(dimension, pointer, Number(pointer.value));
    edit.set(pointer, { ...pointer, value: Number(pointer.value) - position + other(position) });
  }
  return edit;
}
