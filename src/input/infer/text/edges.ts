// Recognises rows of sample inputs that are the edges of a tree or graph.
import { joinsAmong } from "../../graph/components.js";
import {
  countOf,
  follow,
  type LinePart,
  type Part,
  plainRowOf,
  type RepeatPart,
  splitLines,
} from "./layout.js";
import { type Occurrences, rowsByRepeat } from "./occurrences.js";

export interface EdgeCall {
  call: "tree" | "graph";
  /** The slot of the number of vertices. */
  slot: number;
  /** The options of `input.graph` that are true. */
  options: string[];
  /** Its vertices are numbered from 0, which `input.tree` and `input.graph` do not read. */
  isFromZero: boolean;
}

type Edges = [number, number][];

/**
 * Whether a repeat's rows start with edges: n − 1 that form a tree, or m that follow a line "n m". It takes many
 * samples to tell vertices from 0, or edges with u < v, from other pairs.
 */
export function edgeCallFor(
  part: RepeatPart,
  { occurrencesOf, hasManySamples }: { occurrencesOf: (part: Part) => Occurrences; hasManySamples: boolean },
): EdgeCall | null {
  const [{ size }, row] = [part, plainRowOf(part)];
  if (!size || !row || row.values < 2) return null;
  const slot = size.offset ? size.slot : size.slot - 1;
  const orders = occurrencesOf(part).scopes.map((scope) => scope[slot] ?? 0);
  const isFromZero = hasManySamples && occurrencesOf(row).rows.some(([u, v]) => u === "0" || v === "0");
  const vertex = (token?: string): number => countOf(token) + Number(isFromZero);
  const graphs = rowsByRepeat(part, row, occurrencesOf).map(
    (rows): Edges => rows.map(([u, v]) => [vertex(u), vertex(v)]),
  );
  const ends = graphs.flatMap((edges, i) => edges.flat().map((end) => end / (orders[i] ?? 0)));
  if (!ends.every((share) => share > 0 && share <= 1) || !ends.some((share) => share > 0.5)) return null;

  const connected = graphs.every((edges, i) => joinsAmong(edges) === (orders[i] ?? 0) - 1);
  if (size.offset) return connected ? { call: "tree", slot, options: [], isFromZero } : null;
  const parallelEdges = graphs.some(hasRepeats);
  const loops = graphs.flat().some(([u, v]) => u === v);
  // Pairs that always ascend may be ranges, or arcs in topological order: `input.graph` would turn some round.
  if (graphs.flat().every(([u, v]) => u <= v) && (!hasManySamples || loops)) return null;
  const promises = {
    connected,
    directed: !parallelEdges && graphs.some((edges) => hasRepeats(edges.map((edge) => edge.toSorted()))),
    loops,
    parallelEdges,
  };
  const options = Object.entries(promises).flatMap(([name, holds]) => (holds ? name : []));
  return { call: "graph", slot, options, isFromZero };
}

function hasRepeats(edges: number[][]): boolean {
  return new Set(edges.map(String)).size < edges.length;
}

/** The text with `by` added to the two vertices that start each of these rows. */
export function shiftVertices(text: Buffer, layout: Part[], rows: ReadonlySet<LinePart>, by: number): Buffer {
  if (rows.size === 0) return text;
  const printed: string[] = [];
  const line = (part: LinePart, tokens: readonly string[]): void => {
    printed.push(tokens.map((token, i) => (i < 2 && rows.has(part) ? Number(token) + by : token)).join(" "));
  };
  follow(layout, { lines: splitLines(text.toString()), at: 0, scope: [] }, { line });
  return Buffer.from(`${printed.join("\n")}\n`);
}
