import type { Block, Edit, InputRecord, List, RecordNode, Scalar } from "../spec/record.js";

export type Value = number | bigint;

/** The values of one name within one case: a single value, a list, or a column of a block's rows. */
export interface Field {
  /** The second end of an edge has its graph's name and a "'". */
  name: string;
  /** Its first node, which shows its call and bounds. */
  first: Scalar | List;
  nodes: (Scalar | List)[];
  block: Block | null;
  /** For each node, its row in the block. */
  rows: number[];
}

export interface Case {
  fields: Field[];
  /** The fields of the cases around it. */
  outer: Field[];
}

/** An input as fields: those at its top, and then those of each repeated case that has lists of its own. */
export function casesOf(record: InputRecord, outer: Field[] = []): Case[] {
  const byName = new Map<string, Field>();
  const inner: InputRecord[] = [];
  const add = (node: Scalar | List, name: string, block: Block | null, row: number): void => {
    const field = byName.get(name) ?? { name, first: node, nodes: [], block, rows: [] };
    if (field.nodes.push(node) === 1) byName.set(name, field);
    field.rows.push(row);
  };
  for (const node of record) {
    if (node.kind !== "block") add(node, node.name, null, 0);
    else if (!node.graph && node.items.some(isCase)) for (const item of node.items) inner.push(item);
    else {
      const second = `${node.name}'`;
      for (const [row, item] of node.items.entries()) {
        for (const [at, value] of item.entries())
          if (value.kind !== "block") add(value, node.graph && at === 1 ? second : value.name, node, row);
      }
    }
  }
  const fields = [...byName.values()];
  return [{ fields, outer }, ...inner.flatMap((item) => casesOf(item, [...outer, ...fields]))];
}

export function valuesIn({ nodes }: Field): Value[] {
  const values: Value[] = [];
  for (const node of nodes) {
    if (node.kind === "scalar") values.push(node.value);
    else for (const value of node.values) values.push(value);
  }
  return values;
}

export function countIn({ nodes }: Field): number {
  return nodes.reduce((count, node) => count + (node.kind === "scalar" ? 1 : node.values.length), 0);
}

/** Adds the field's new values to an edit. A replay brings those that are out of bounds back within them. */
export function setValues(
  edit: Edit,
  { nodes, block, rows }: Field,
  valueAt: (i: number, node: Scalar | List) => Value,
): void {
  let i = 0;
  const changed = (node: Scalar | List): RecordNode =>
    node.kind === "scalar"
      ? { ...node, value: valueAt(i++, node) }
      : { ...node, values: node.values.map(() => Number(valueAt(i++, node))) };
  if (!block) {
    for (const node of nodes) edit.set(node, changed(node));
    return;
  }
  // One copy of the block is much quicker than an entry for each of its values.
  const copy = (edit.get(block) ?? { ...block, items: block.items.map((item) => item.slice()) }) as Block;
  edit.set(block, copy);
  for (const [at, node] of nodes.entries()) {
    const row = rows[at] as number;
    (copy.items[row] as RecordNode[])[(block.items[row] as InputRecord).indexOf(node)] = changed(node);
  }
}

function isCase(item: InputRecord): boolean {
  return item.some(({ kind }) => kind === "block" || (kind === "list" && item.length > 1));
}
