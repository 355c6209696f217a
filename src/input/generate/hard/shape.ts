import { countIn, type Field, setValues } from "../../parse/fields.js";
import type { Edit, List } from "../../spec/record.js";
import { clamp } from "../../spec/source.js";
import type { Random } from "../draw/random.js";
import { type SpecFacts, TAG_VALUES } from "../draw/spec-facts.js";

/**
 * A way to rewrite some fields of a valid input, so that it breaks a common kind of wrong solution. It gives one
 * rewrite for each form that it can take in this case, and none if it does not apply.
 */
export type Shape = (fields: ShapeFields) => Rewrite[];

/** Adds its changes to the edit. `valueBits` bounds numbers that are themselves a program's work. */
export type Rewrite = (edit: Edit, random: Random, valueBits?: number) => void;

/** A case's fields by what they are for, however the spec spells them. */
export interface ShapeFields {
  /** All but the sizes: changing one would cut its list. */
  values: Field[];
  /** With a position that is the only one, since it may as well be a value up to n. */
  numbers: Field[];
  positions: Field[];
  strings: Text[];
  /** Words, and integers with a few values, such as a query's type. */
  tags: Field[];
}

export interface Text {
  letters: readonly number[];
  /** Gives the length, as near to the wanted one as the spec allows. A size that states it changes too. */
  write(edit: Edit, wanted: number, letter: (i: number, length: number) => number): number;
}

export function sortFields(fields: Field[], facts: SpecFacts): ShapeFields {
  const sorted: ShapeFields = { values: [], numbers: [], positions: [], strings: [], tags: [] };
  for (const field of fields.map(atWidest)) {
    const { call, name, min, max } = field.first;
    if (min === max || countIn(field) === 0 || (call !== "string" && facts.sizes.has(name))) continue;
    sorted.values.push(field);
    if (call === "real") continue;
    if (call === "string") {
      // A size that several strings share stays as it is, so that they stay alike.
      const sharers = fields.filter((each) => facts.lengths.get(each.name) === facts.lengths.get(name));
      const isAlone = sharers.length === 1 && field.nodes.length === 1;
      const size = fields.find((each) => isAlone && each.name === facts.lengths.get(name));
      for (const node of field.nodes) if (node.kind === "list") sorted.strings.push(textOf(node, size));
    } else if (call === "index" || call === "parents" || facts.positions.has(name))
      sorted.positions.push(field);
    else if (call === "oneOf" || (call === "int" && Number(max) - Number(min) < TAG_VALUES))
      sorted.tags.push(field);
    else sorted.numbers.push(field);
  }
  const [position, second] = sorted.positions;
  if (position && !second && position.first.call !== "parents") sorted.numbers.push(position);
  return sorted;
}

/** Bounds may move from row to row, as a parent's do, so that the first row says little. */
function atWidest(field: Field): Field {
  if (field.nodes.length === 1) return field;
  const span = ({ min, max }: Field["first"]): number => Number(max) - Number(min);
  return { ...field, first: field.nodes.reduce((a, b) => (span(b) > span(a) ? b : a)) };
}

function textOf(node: List, size: Field | undefined): Text {
  const bounds = node.freeLength ?? size?.first;
  return {
    letters: node.values,
    write(edit, wanted, letter) {
      const length = bounds ? clamp(wanted, Number(bounds.min), Number(bounds.max)) : node.values.length;
      edit.set(node, { ...node, values: Array.from({ length }, (_, i) => letter(i, length)) });
      if (size?.first.kind === "scalar") setValues(edit, size, () => length);
      return length;
    },
  };
}
