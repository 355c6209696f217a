// Shrinking passes that put items and vertices in a simpler order.
import type { Block, Edit, InputRecord, RecordNode, Scalar } from "../../../input/spec/record.js";
import { endsOf } from "../graph-deletion.js";
import { type Dimension, positionOf } from "../links.js";
import type { ShrinkState } from "../shrink-state.js";

const MOST_SWAPPED = 12;
const MOST_RELABELLED = 16;

/** Puts simpler items first, so that alike failures end as the same input. */
export async function swapPositions(state: ShrinkState): Promise<void> {
  for (let d = 0; d < state.dimensions().length; d++) {
    const count = state.dimensions()[d]?.count ?? 0;
    if (count > MOST_SWAPPED) continue;
    for (let i = 0; i < count; i++) {
      for (let j = count - 1; j > i; j--) {
        const dimension = state.dimensions()[d];
        const other = (position: number): number =>
          position === i || position === j ? i + j - position : position;
        if (dimension?.count === count) await state.attempt(reordered(dimension, other));
      }
    }
  }
}

/** Numbers a small graph breadth first, from each vertex in turn, and sorts its edges, so that it reads easily. */
export async function relabelVertices(state: ShrinkState): Promise<void> {
  for (let d = 0; d < state.dimensions().length; d++) {
    for (let start = 0; ; start++) {
      const dimension = state.dimensions()[d];
      const block = dimension?.graphs[0];
      if (!dimension || !block || dimension.count > MOST_RELABELLED || start >= dimension.count) break;
      const order = breadthFirst(block, start, dimension.count);
      const labelOf = (position: number): number => order.indexOf(position);
      const edit = reordered(dimension, labelOf);
      await state.attempt(edit.set(block, withSortedEdges(block, labelOf)));
    }
  }
}

function breadthFirst({ items }: Block, start: number, count: number): number[] {
  const edges = items.map(endsOf);
  const order = new Set([start]);
  for (const at of order) for (const [u, v] of edges) if (u === at || v === at) order.add(u + v - at);
  return [...new Set([...order, ...edges.flat(), ...Array(count).keys()])];
}

function withSortedEdges(block: Block, labelOf: (position: number) => number): RecordNode {
  const labels = (item: InputRecord): [number, number] => endsOf(item).map(labelOf) as [number, number];
  const items = block.items.map((item) => {
    const [u, v] = labels(item);
    return u > v && !block.graph?.directed ? [...item.slice(0, 2).reverse(), ...item.slice(2)] : item;
  });
  items.sort((a, b) => labels(a)[0] - labels(b)[0] || labels(a)[1] - labels(b)[1]);
  return { ...block, items };
}

/** The edit that moves each position to a new one, with its items and all that points at it. */
function reordered(dimension: Dimension, moved: (position: number) => number): Edit {
  const { sequences, graphs, pointers, count } = dimension;
  const inNewOrder = <T>(items: readonly T[]): readonly T[] => {
    const result = [...items];
    if (items.length === count)
      for (const [position, item] of items.entries()) result[moved(position)] = item;
    return result;
  };
  const edit: Edit = new Map();
  for (const { node } of sequences) {
    if (node.kind === "list") edit.set(node, { ...node, values: inNewOrder(node.values) });
    else if (!graphs.includes(node)) edit.set(node, { ...node, items: inNewOrder(node.items) });
  }
  const ends = graphs.flatMap(({ items }) => items.flatMap((item) => item.slice(0, 2) as Scalar[]));
  for (const pointer of [...ends, ...pointers]) {
    if (pointer.call !== "index") continue;
    const position = positionOf(dimension, pointer, Number(pointer.value));
    edit.set(pointer, { ...pointer, value: Number(pointer.value) - position + moved(position) });
  }
  return edit;
}
