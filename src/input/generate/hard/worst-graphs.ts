// Graphs on which common algorithms are slowest.

import { edgeKey } from "../../graph/edge-rules.js";
import { countIn, type Field, setValues, valuesIn } from "../../parse/fields.js";
import type { Edit } from "../../spec/record.js";
import type { Random } from "../draw/random.js";
import type { Rewrite, ShapeFields } from "./shape.js";

/** Two vertices, from 0, and how far the edge's weight is above the least. */
type Arc = [number, number, number?];

/** A graph's edges, or pairs to join. */
interface Pairs {
  /** Two columns or lists, or one field that has both ends in each row. */
  ends: [Field, Field?];
  weight: Field | undefined;
  /** The column that says what each row is, where rows are of several kinds. */
  tag: Field | undefined;
  /** The positions outside these rows, such as a start and a goal. */
  others: Field[];
  firstVertex: number;
  n: number;
  m: number;
}

/** Paths and stars, in each order and direction. One of them is the worst for any unbalanced union-find. */
export function chains(fields: ShapeFields): Rewrite[] {
  const pairs = pairsIn(fields);
  if (!pairs) return [];
  const { n, m, tag } = pairs;
  const length = Math.min(n - 1, tag ? m >> 1 : m);
  const orders: ((i: number) => Arc)[] = [
    (i) => [length - i - 1, length - i],
    // Deep, with a leaf at every eighth vertex.
    (i) => [i % 8 === 2 ? i - 1 : i, i + 1],
    (i) => [i, i + 1],
    (i) => [0, i + 1],
    (i) => [length, length - i - 1],
  ];
  const flipped = orders.map((order) => (i: number) => order(i).toReversed() as Arc);
  return (tag ? [false, true] : [false]).flatMap((joinsAreLast) =>
    [...orders, ...flipped].map((order) => (edit, random) => {
      const arcs = Array.from({ length }, (_, i) => order(i));
      writeArcs(edit, pairs, arcs, random);
      if (tag) setValues(edit, tag, (i, { min, max }) => (i < length === joinsAreLast ? max : min));
    }),
  );
}

/** Weights under which a vertex's distance falls again and again: against SPFA, and Dijkstra with stale entries. */
export function repeatedRelaxation(fields: ShapeFields): Rewrite[] {
  const pairs = pairsIn(fields);
  if (!pairs?.weight) return [];
  const { n, m } = pairs;
  // The ends may be any numbers, up to a billion, and no more than m arcs are written.
  const path = (count: number): Arc[] =>
    Array.from({ length: Math.max(0, Math.min(count, m)) }, (_, i) => [i, i + 1, 0]);
  const isConnected = pairs.ends[0].block?.graph?.connected;
  // A cheap path, and a dearer shortcut from its start to each vertex, the farthest first.
  const shortcuts = (): Arc[] => {
    const length = Math.min(n - 1, isConnected ? m - n + 2 : m >> 1);
    const direct = path(length - 1).map((_, i): Arc => [0, length - i, 2 * (length - i)]);
    return [...direct, ...path(isConnected ? n - 1 : length)];
  };
  // Each vertex of a path is a better way than the last to one vertex with many edges.
  const hub = (): Arc[] => {
    const at = Math.min(n >> 1, Math.floor(m / 3));
    const into = path(at).map(([u]): Arc => [u, at, 2 * (at - u)]);
    return [...path(at - 1), ...into, ...path(n - at - 1).map(([i]): Arc => [at, at + 1 + i, 2 * n])];
  };
  // Adjacency lists are read in the order of the input, or in its reverse.
  return [shortcuts, () => shortcuts().reverse(), hub].map(
    (arcs) => (edit, random) => writeArcs(edit, pairs, arcs(), random),
  );
}

/** Positions if there are any, since other numbers with one bound may be anything. */
function pairsIn({ positions, numbers, tags }: ShapeFields): Pairs | null {
  const fields = [...positions, ...numbers.filter((each) => !positions.includes(each))];
  for (const [at, from] of fields.entries()) {
    const { block, nodes, first } = from;
    const count = countIn(from);
    const inRows = (field: Field): boolean => field.block === block && countIn(field) === count;
    const isAlike = (field: Field): boolean =>
      positions.includes(from) ? positions.includes(field) : field.first.max === first.max;
    const hasBoth = block !== null && first.kind === "list" && count === 2 * nodes.length;
    const to = hasBoth ? undefined : fields.slice(at + 1).find((each) => inRows(each) && isAlike(each));
    if (!hasBoth && (!to || (!block && first.kind === "scalar"))) continue;
    const [firstVertex, m] = [Number(first.min), to ? count : nodes.length];
    const n = Math.max(Number(first.max), Number(to?.first.max ?? 0)) - firstVertex + 1;
    const tag = block?.graph ? undefined : tags.find(inRows);
    const weight = numbers.find((each) => inRows(each) && each !== from && each !== to);
    const others = positions.filter(
      (each) =>
        !inRows(each) && (!block || each.block !== block) && !each.block?.graph && each.first.max >= n - 1,
    );
    if (n > 2) return { ends: [from, to], weight, tag, others, firstVertex, n, m };
  }
  return null;
}

/** The arcs come first. A graph is filled up with short edges, and so stays deep; other rows name its two ends. */
function writeArcs(edit: Edit, pairs: Pairs, wanted: Arc[], random: Random): void {
  const { ends, weight, firstVertex, n, m, others } = pairs;
  const [from, to] = ends;
  const graph = from.block?.graph;
  const last = wanted.reduce((most, [u, v]) => Math.max(most, u, v), 1);
  const arcs = wanted.slice(0, m);
  if (graph) {
    const keys = new Set(arcs.map(([u, v]) => edgeKey(graph, u, v)));
    const ascends = (arcs[0]?.[0] ?? 0) < (arcs[0]?.[1] ?? 1);
    for (let gap = 1; gap < n && arcs.length < m; gap++) {
      for (let low = 0; low + gap < n && arcs.length < m; low++) {
        const arc: Arc = ascends ? [low, low + gap] : [low + gap, low];
        if (!keys.has(edgeKey(graph, arc[0], arc[1]))) arcs.push(arc);
      }
    }
  }
  const end = (i: number, side: number): number => firstVertex + (arcs[i]?.[side] ?? side * last);
  setValues(edit, from, (i) => (to ? end(i, 0) : end(i >> 1, i % 2)));
  if (to) setValues(edit, to, (i) => end(i, 1));
  if (weight && wanted[0]?.[2] !== undefined) {
    const least = Math.max(1, Number(weight.first.min));
    setValues(edit, weight, (i, { max }) => least + (arcs[i]?.[2] ?? Number(max)));
  }
  // A start and a goal are the two ends of the path, and so are half of the queries.
  for (const [turn, field] of others.entries()) {
    const before = valuesIn(field);
    setValues(edit, field, (i) =>
      i > 0 && random.oneIn(2) ? (before[i] ?? 0) : firstVertex + (turn % 2) * last,
    );
  }
}
