import type { Edit, InputRecord } from "../../../input/spec/record.js";
import { tryDeleting } from "../deletion.js";
import type { Dimension } from "../links.js";
import { Positions } from "../positions.js";
import type { ShrinkState } from "../shrink-state.js";

const MOST = 200;

/** Deletes an item and adds its numbers to a neighbour's, for a failure that needs a certain total. */
export async function mergeNeighbours(state: ShrinkState): Promise<void> {
  for (let d = 0; d < state.dimensions().length; d++) {
    for (let gone = Math.min(MOST, state.dimensions()[d]?.count ?? 0) - 1; gone > 0; gone--) {
      const dimension = state.dimensions()[d];
      if (!dimension) return;
      const edit = sums(dimension, gone);
      if (edit.size > 0) await tryDeleting(state, dimension, Positions.of([gone]), edit);
    }
  }
}

function sums({ sequences, count }: Dimension, gone: number): Edit {
  const edit: Edit = new Map();
  for (const { node } of sequences) {
    if (node.call === "ints" && node.values.length === count && gone < count) {
      const sum = (node.values[gone - 1] as number) + (node.values[gone] as number);
      edit.set(node, { ...node, values: node.values.with(gone - 1, sum) });
    } else if (node.kind === "block" && node.items.length === count) {
      addItem(edit, node.items[gone - 1] ?? [], node.items[gone] ?? []);
    }
  }
  return edit;
}

function addItem(edit: Edit, into: InputRecord, from: InputRecord): void {
  for (const [i, node] of into.entries()) {
    const other = from[i];
    if (node.kind !== "scalar" || other?.kind !== "scalar" || other.name !== node.name) continue;
    if (node.call === "index" || node.call === "oneOf") continue;
    const sum = BigInt(node.value) + BigInt(other.value);
    edit.set(node, { ...node, value: node.call === "int" ? Number(sum) : sum });
  }
}
