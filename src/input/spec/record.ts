import type { GraphShape, Range } from "./source.js";

/** What a spec read, one node for each call, in order. Nodes are never changed: an edit copies them. */
export type InputRecord = readonly RecordNode[];

export type RecordNode = Scalar | List | Block;

export interface Scalar {
  kind: "scalar";
  call: "int" | "index" | "bigint" | "real" | "oneOf";
  name: string;
  /** A bigint for "bigint", and for "real" in units of the last place. For "oneOf", the word's position. */
  value: number | bigint;
  min: number | bigint;
  max: number | bigint;
  decimals?: number;
  words?: readonly string[];
}

export interface List extends Range {
  kind: "list";
  call: "ints" | "permutation" | "parents" | "string";
  name: string;
  /** For a string, positions in its alphabet. */
  values: readonly number[];
  /** Null when the spec gave the length. */
  freeLength: Range | null;
}

export interface Block {
  kind: "block";
  /** A "loop" is a plain `for` or `while`, recognised afterwards by its repeating names. */
  call: "repeat" | "edges" | "loop";
  name: string;
  /** An edge's item starts with its two ends. */
  items: readonly InputRecord[];
  /** Null when the spec gave the count. */
  freeLength: Range | null;
  graph: GraphShape | null;
}

/** The nodes to use in place of some of a record's own. Those inside a replaced block are looked up too. */
export type Edit = Map<RecordNode, RecordNode>;

/** The name that stands for a `repeat` or `repeatToEnd`, which have none. */
export const REPEAT = "(repeat)";

export function lengthOf(node: List | Block): number {
  return node.kind === "list" ? node.values.length : node.items.length;
}

/** Every node, in the order of the text; a block comes before its items. */
export function forEachNode(record: InputRecord, visit: (node: RecordNode) => void): void {
  for (const node of record) {
    visit(node);
    if (node.kind === "block") for (const item of node.items) forEachNode(item, visit);
  }
}
