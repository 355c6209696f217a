// Keeps a graph valid and connected when shrinking deletes its vertices or edges.

import { Components } from "../../input/graph/components.js";
import { edgeKey } from "../../input/graph/edge-rules.js";
import type { Block, Edit, InputRecord, Scalar } from "../../input/spec/record.js";
import { type Dimension, positionOf } from "./links.js";
import { Positions } from "./positions.js";

/** For each deleted vertex, one that it is joined to and that stays, if there is one; else a deleted one. */
export function contraction(dimension: Dimension, deleted: Positions): (position: number) => number {
  const merged = new Components((dimension.graphs[0]?.items.length ?? 0) + 1);
  for (const item of dimension.graphs[0]?.items ?? []) {
    const [u, v] = endsOf(item).map((end) => merged.find(end)) as [number, number];
    if (deleted.has(u)) merged.join(u, v);
    else if (deleted.has(v)) merged.join(v, u);
  }
  // Parents, or a permutation's cycles: each position's value is the one that it is joined to.
  const list = dimension.graphs.length === 0 && dimension.pointers.find(({ kind }) => kind === "list");
  if (list && list.kind === "list") {
    const first = dimension.count - list.values.length;
    for (const [i, value] of first === 0 || first === 1 ? list.values.entries() : []) {
      if (deleted.has(first + i)) merged.join(first + i, positionOf(dimension, list, value));
    }
  }
  return (position) => merged.find(position);
}

/** Moves each edge's ends to the vertices that replace them, and lists the edges that cannot stay. */
export function lostEdges(
  edit: Edit,
  { items, graph }: Block,
  deleted: Positions,
  movedTo: (position: number) => number,
): number[] {
  const lost: number[] = [];
  const seen = new Set<number | string>();
  for (const [i, item] of items.entries()) {
    const ends = endsOf(item);
    const [u, v] = ends.map(movedTo) as [number, number];
    const key = graph && !graph.parallelEdges ? edgeKey(graph, u, v) : i;
    if (deleted.has(u) || deleted.has(v) || (u === v && ends[0] !== ends[1]) || seen.has(key)) {
      lost.push(i);
      continue;
    }
    seen.add(key);
    for (const [side, merged] of [u, v].entries()) {
      const end = item[side] as Scalar;
      edit.set(end, { ...end, value: merged - deleted.countBefore(merged) + 1 });
    }
  }
  return lost;
}

/** Where the positions are the edges of a connected graph, leaves out those without which it would fall apart. */
export function exceptBridges({ sequences, graphs, count }: Dimension, deleted: Positions): Positions {
  const block = sequences.find(({ node }) => node.kind === "block" && node.graph?.connected)?.node;
  if (block?.kind !== "block" || graphs.includes(block) || block.items.length !== count) return deleted;
  const parts = new Components(count + 1);
  for (const [i, item] of block.items.entries()) if (!deleted.has(i)) parts.join(...endsOf(item));
  return Positions.of(
    [...block.items.keys()].filter((i) => deleted.has(i) && !parts.join(...endsOf(block.items[i] ?? []))),
  );
}

/** As positions, from 0. */
export function endsOf(item: InputRecord): [number, number] {
  return [Number((item[0] as Scalar).value) - 1, Number((item[1] as Scalar).value) - 1];
}
