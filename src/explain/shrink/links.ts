// Finds which lists and values depend on each size of an input, such as n.
import {
  type Block,
  type Edit,
  type InputRecord,
  type List,
  lengthOf,
  type RecordNode,
  type Scalar,
} from "../../input/spec/record.js";

/** A size, such as n, and all that depends on it. Its positions, 0 to count − 1, are what the shrinker deletes. */
export interface Dimension {
  /** An integer; or a string, a `repeatToEnd` or a loop, which is its own size; or a list of sizes. */
  size: RecordNode;
  /** Its place in a list of sizes. */
  sizeAt?: number;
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

/** A pointer is a value that is an index into a list. This is its position, whether the problem counts from 0 or 1. */
export function positionOf({ count }: Dimension, { call, min, max }: Scalar | List, value: number): number {
  // A maximum of n − 1 is also that of a cut, or of an l that must leave room for an r; those start at 1.
  const countsFromZero = call !== "parents" && max === count - 1 && (min !== 1 || call === "index");
  return countsFromZero ? value : value - 1;
}

/** Finds which lists and values depend on each size, by comparing an input with a replay of it at another size. */
export class Links {
  readonly dimensions = new Map<RecordNode, Dimension>();
  /** The last size found for each sequence that has one. */
  readonly owners = new Map<RecordNode, Dimension>();
  private readonly pointers = new Set<RecordNode>();
  private sizes: Edit = new Map();
  private step = 1;

  /** In `after`, each of `sizes` was moved by `step`. A difference is credited to the nearest of them before it. */
  learn(before: InputRecord, after: InputRecord, sizes: Edit, step: number): void {
    this.sizes = sizes;
    this.step = step;
    this.compare(before, after, null, 0);
  }

  private compare(before: InputRecord, after: InputRecord, inherited: RecordNode | null, from: number): void {
    let size = inherited;
    let at = from;
    for (let i = from; i < before.length; i++) {
      const node = before[i] as RecordNode;
      if (this.sizes.has(node)) size = node;
      // A loop of no turns leaves no node, so the probe may have one more here.
      if (after[at]?.name !== node.name && after[at + 1]?.name === node.name) at++;
      const other = after[at];
      if (other?.name !== node.name) continue;
      at++;
      // A loop of one turn is not recognised as one, so the two may differ in kind.
      if (other.call === node.call) this.compareNodes(node, other, size);
    }
  }

  private compareNodes(node: RecordNode, other: RecordNode, size: RecordNode | null): void {
    if (size && node.kind !== "scalar" && other.kind !== "scalar") this.compareLengths(node, other, size);
    if (node.kind === "block" && other.kind === "block") {
      if (size && node.graph && node.graph.n !== other.graph?.n) {
        const { graphs } = this.dimensionOf(size);
        if (!graphs.includes(node)) graphs.push(node);
      }
      // An edge's ends go with its graph, and are not listed as pointers.
      for (const [i, item] of node.items.entries())
        this.compare(item, other.items[i] ?? [], size, node.graph ? 2 : 0);
    } else if (node.kind !== "block" && other.kind !== "block") {
      const follows = node.call !== "oneOf" && Number(other.max) - Number(node.max) === this.step;
      if (!size || node === size || !follows) return;
      if (this.step < 0 && this.pointers.has(node)) return;
      this.pointers.add(node);
      this.dimensionOf(size).pointers.push(node);
    }
  }

  private compareLengths(node: List | Block, other: List | Block, size: RecordNode): void {
    const slope = (lengthOf(other) - lengthOf(node)) * this.step;
    if (slope <= 0) return;
    const dimension = this.dimensionOf(size);
    const owner = this.owners.get(node);
    if (owner === dimension) return;
    dimension.sequences.push({ node, slope, isSecond: owner !== undefined });
    this.owners.set(node, dimension);
  }

  private dimensionOf(size: RecordNode): Dimension {
    const known = this.dimensions.get(size);
    if (known) return known;
    const [count, min] =
      size.kind === "scalar"
        ? [Number(size.value), Number(size.min)]
        : [lengthOf(size), size.freeLength?.min ?? 0];
    const dimension = { size, count, min: Math.max(0, min), sequences: [], graphs: [], pointers: [] };
    this.dimensions.set(size, dimension);
    return dimension;
  }
}
