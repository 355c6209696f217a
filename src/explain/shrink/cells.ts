// An input's numbers as one flat list, for the passes that change values.
import { groupBy } from "../../group-by.js";
import { type Edit, forEachNode, type List, type Scalar } from "../../input/spec/record.js";
import { clamp } from "../../input/spec/source.js";
import type { ShrinkState } from "./shrink-state.js";

/** One value that can be changed: a scalar, or one place in a list. */
export interface Cell {
  node: Scalar | List;
  at: number;
  value: bigint;
}

/** Values by their place among all of them, which stays the same as long as only values change. */
export class Cells {
  private readonly sizeNames: ReadonlySet<string>;
  private cached: { record: unknown; cells: Cell[] } | null = null;

  constructor(private readonly state: ShrinkState) {
    const sizes = state.dimensions().filter(({ sequences, graphs }) => sequences.length + graphs.length > 0);
    this.sizeNames = new Set(sizes.flatMap(({ size }) => (size.kind === "scalar" ? size.name : [])));
  }

  /** All but the sizes, which deleting lowers. */
  get all(): readonly Cell[] {
    const { record } = this.state;
    if (this.cached?.record === record) return this.cached.cells;
    const cells: Cell[] = [];
    forEachNode(record, (node) => {
      if (node.kind === "list")
        for (const [at, value] of node.values.entries()) cells.push({ node, at, value: BigInt(value) });
      if (node.kind === "scalar" && !this.sizeNames.has(node.name))
        cells.push({ node, at: 0, value: BigInt(node.value) });
    });
    this.cached = { record, cells };
    return cells;
  }

  /** The places of the cells that share a key, for each key but null. */
  groups(keyOf: (cell: Cell) => string | null): number[][] {
    const { all } = this;
    const groups = groupBy(all.keys(), (place) => keyOf(all[place] as Cell));
    groups.delete(null);
    return [...groups.values()];
  }

  /** Each field's numbers; and first, where there are several fields, all numbers together. */
  numberGroups(): number[][] {
    const fields = this.groups((cell) => (isNumber(cell) ? cell.node.name : null));
    return fields.length > 1 ? [fields.flat().sort((a, b) => a - b), ...fields] : fields;
  }

  at(places: readonly number[]): Cell[] {
    const { all } = this;
    return places.flatMap((place) => all[place] ?? []);
  }

  editOf(places: readonly number[], change: (cell: Cell) => bigint): Edit {
    const edit: Edit = new Map();
    const copies = new Map<List, number[]>();
    for (const cell of this.at(places)) {
      const { node } = cell;
      const value = change(cell);
      if (value === cell.value) continue;
      if (node.kind === "scalar") {
        edit.set(node, { ...node, value: typeof node.value === "bigint" ? value : Number(value) });
        continue;
      }
      const values = copies.get(node) ?? [...node.values];
      if (!copies.has(node)) edit.set(node, { ...node, values });
      copies.set(node, values);
      values[cell.at] = Number(value);
    }
    return edit;
  }

  async trySetting(places: readonly number[], change: (cell: Cell) => bigint): Promise<boolean> {
    const edit = this.editOf(places, change);
    return edit.size > 0 && this.state.attempt(edit);
  }
}

/** A quantity, as against a position, a word or a letter. */
export function isNumber({ node: { call } }: Cell): boolean {
  return call === "int" || call === "ints" || call === "bigint" || call === "real";
}

/** The value nearest to zero that its bounds allow. */
export function simplest({ node }: Cell): bigint {
  return clamp(0n, BigInt(node.min), BigInt(node.max));
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
