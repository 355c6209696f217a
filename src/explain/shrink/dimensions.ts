import type { Spec } from "../../input/input.js";
import {
  type Block,
  forEachNode,
  type InputRecord,
  type List,
  lengthOf,
  type RecordNode,
  type Scalar,
} from "../../input/record.js";
import { probe } from "../../input/replay.js";

/** A size and all that hangs on it. Its positions, 0 to count − 1, are what the shrinker deletes. */
export interface Dimension {
  /** An integer; or a string or `repeatToEnd`, which is its own size. */
  size: RecordNode;
  count: number;
  min: number;
  sequences: Sized[];
  /** The graphs whose vertices it counts. */
  graphs: Block[];
  /** Values whose maximum moves with it: they may stand for its positions. */
  pointers: (Scalar | List)[];
}

export interface Sized {
  node: List | Block;
  /** How many items it has for each position. */
  slope: number;
  /** Another size came first: this is the m of n * m, or of n + m. */
  isSecond: boolean;
}

/** Names probed, times the work of one probe: a spec may give every value a name of its own. */
const MAX_PROBE_STEPS = 2e8;

/** An integer is a size if replaying with another value changes how much is read. */
export function dimensionsOf(
  spec: Spec,
  record: InputRecord,
  maxSteps: number,
  onProbe: () => void,
): Dimension[] {
  const inOrder: RecordNode[] = [];
  const byName = new Map<string, RecordNode[]>();
  forEachNode(record, (node) => {
    if (node.kind === "scalar" ? node.call !== "int" : node.freeLength === null) return;
    inOrder.push(node);
    if (!byName.get(node.name)?.push(node)) byName.set(node.name, [node]);
  });
  const found = new Map<RecordNode, Dimension>();
  const sized = new Set<RecordNode>();
  // All of one name move at once, so the cost follows the number of fields, not of values.
  for (const sizes of [...byName.values()].slice(0, Math.max(8, MAX_PROBE_STEPS / maxSteps))) {
    onProbe();
    const moved = (step: number): ReturnType<typeof probe> =>
      probe(spec, record, new Map(sizes.map((size) => [size, resized(size, step)])), maxSteps);
    const up = moved(1);
    const down = up.finished ? null : moved(-1);
    const links = new Links(new Set(sizes), down?.finished ? -1 : 1, found, sized);
    links.compare(record, down?.finished ? down.record : up.record);
  }
  return inOrder.flatMap((size) => found.get(size) ?? []);
}

function resized(size: RecordNode, step: number): RecordNode {
  const changed = <T>(items: readonly T[], filler: T): T[] =>
    step > 0 ? [...items, items.at(-1) ?? filler] : items.slice(0, -1);
  if (size.kind === "scalar") return { ...size, value: Number(size.value) + step };
  return size.kind === "list"
    ? { ...size, values: changed(size.values, 0) }
    : { ...size, items: changed(size.items, []) };
}

/** Walks a record beside its probe, and credits each difference to the latest of the sizes that moved. */
class Links {
  private latest: RecordNode | null = null;

  constructor(
    private readonly sizes: ReadonlySet<RecordNode>,
    private readonly step: number,
    private readonly found: Map<RecordNode, Dimension>,
    private readonly sized: Set<RecordNode>,
  ) {}

  compare(before: InputRecord, after: InputRecord, from = 0): void {
    let at = from;
    for (let i = from; i < before.length; i++) {
      const node = before[i] as RecordNode;
      const other = after[at];
      if (this.sizes.has(node)) this.latest = node;
      if (other?.name !== node.name) {
        // A loop of no turns leaves no node, so the probe may have one more here.
        if (after[at + 1]?.name === node.name) [i, at] = [i - 1, at + 1];
        continue;
      }
      at++;
      this.compareNodes(node, other);
    }
  }

  private compareNodes(node: RecordNode, other: RecordNode): void {
    // A loop of one turn is not recognised as one, until the probe gives it a second.
    if (node.call !== "loop" && other.call === "loop") return;
    if (node.kind !== "scalar" && other.kind === node.kind) {
      const slope = (lengthOf(other) - lengthOf(node)) * this.step;
      if (slope > 0) {
        this.dimension()?.sequences.push({ node, slope, isSecond: this.sized.has(node) });
        this.sized.add(node);
      }
    }
    if (node.kind !== "block") {
      if (
        other.kind === node.kind &&
        other.max !== node.max &&
        Number(other.max) - Number(node.max) === this.step
      ) {
        if (node.call !== "oneOf" && node !== this.latest) this.dimension()?.pointers.push(node);
      }
    } else if (other.kind === "block") {
      if (node.graph && node.graph.n !== other.graph?.n) this.dimension()?.graphs.push(node);
      // An edge's ends go with its graph, and are not listed as pointers.
      for (const [i, item] of node.items.entries())
        this.compare(item, other.items[i] ?? [], node.graph ? 2 : 0);
    }
  }

  private dimension(): Dimension | null {
    const size = this.latest;
    if (size === null) return null;
    const known = this.found.get(size);
    if (known) return known;
    const [count, min] =
      size.kind === "scalar"
        ? [Number(size.value), Number(size.min)]
        : [lengthOf(size), size.freeLength?.min ?? 0];
    const dimension = { size, count, min: Math.max(0, min), sequences: [], graphs: [], pointers: [] };
    this.found.set(size, dimension);
    return dimension;
  }
}
