// Generates random graphs.
import { edgeCapacity, edgeKey } from "../../graph/edge-rules.js";
import type { Edge } from "../../spec/input.js";
import type { GraphShape } from "../../spec/source.js";
import { drawDistinct } from "./lists.js";
import type { Random } from "./random.js";
import type { Look } from "./style.js";
import { drawParents } from "./trees.js";

/** Consecutive vertices, among which edges may be added. */
interface Part {
  first: number;
  count: number;
}

/** The shape must be possible. */
export function drawEdges(shape: GraphShape, look: Look): Edge[] {
  const { random } = look;
  if (shape.m === 0) return [];
  // No more vertices than the edges can touch, since n may be far too many to list.
  const used = Math.min(shape.n, 2 * shape.m);
  const edges = backbone(shape, used, look);
  const seen = new Set(edges.length < shape.m ? edges.map(([u, v]) => edgeKey(shape, u, v)) : []);
  const parts = partsOf(shape, used, look);
  for (const [i, part] of parts.entries()) {
    const wanted = shape.m - edges.length;
    const share =
      i < parts.length - 1 ? Math.min(Math.ceil(wanted / 2), edgeCapacity(shape, part.count)) : wanted;
    if (share > 0) for (const edge of newEdges(shape, part, share, seen, random)) edges.push(edge);
  }
  if (!look.shuffled) return edges;
  const labels = random.shuffle(drawDistinct(used, 1, shape.n, random));
  return random.shuffle(edges).map(([u, v]) => {
    const [from, to] = [labels[u - 1] as number, labels[v - 1] as number];
    return !shape.directed && random.oneIn(2) ? [to, from] : [from, to];
  });
}

/** A tree, or part of one, with each edge from the lower vertex. */
function backbone(shape: GraphShape, used: number, look: Look): Edge[] {
  const isForest = shape.acyclic && !shape.directed;
  if (!shape.connected && !isForest && look.graph !== "backbone") return [];
  const edges = drawParents(used, look.tree, look.random).map((parent, i): Edge => [parent, i + 2]);
  if (edges.length <= shape.m) return edges;
  return (look.graph === "backbone" ? edges : look.random.shuffle(edges)).slice(0, shape.m);
}

/** Together they have room for m edges. */
function partsOf(shape: GraphShape, used: number, look: Look): Part[] {
  if (look.graph === "dense") {
    let count = Math.min(2, used);
    while (count < used && edgeCapacity(shape, count) < shape.m) count++;
    return [{ first: 1, count }];
  }
  if (look.graph === "disconnected" && !shape.connected && used > 1) {
    const count = look.random.between(1, Math.floor(used / 2));
    const room =
      Math.min(Math.ceil(shape.m / 2), edgeCapacity(shape, count)) + edgeCapacity(shape, used - count);
    if (room >= shape.m) {
      return [
        { first: 1, count },
        { first: count + 1, count: used - count },
      ];
    }
  }
  return [{ first: 1, count: used }];
}

function newEdges(
  shape: GraphShape,
  part: Part,
  count: number,
  seen: Set<number | string>,
  random: Random,
): Edge[] {
  const last = part.first + part.count - 1;
  const isOrdered = !shape.directed || shape.acyclic;
  const isNew = (u: number, v: number): boolean =>
    (u !== v || !!shape.loops) && (!!shape.parallelEdges || !seen.has(edgeKey(shape, u, v)));
  const edges: Edge[] = [];
  if (2 * (count + seen.size) > edgeCapacity(shape, part.count)) {
    // Too dense to find free pairs by chance.
    for (let u = part.first; u <= last; u++) {
      for (let v = isOrdered ? u : part.first; v <= last; v++) if (isNew(u, v)) edges.push([u, v]);
    }
    return random.shuffle(edges).slice(0, count);
  }
  while (edges.length < count) {
    const [a, b] = [random.between(part.first, last), random.between(part.first, last)];
    const edge: Edge = isOrdered && a > b ? [b, a] : [a, b];
    if (!isNew(...edge)) continue;
    if (!shape.parallelEdges) seen.add(edgeKey(shape, ...edge));
    edges.push(edge);
  }
  return edges;
}
