import { countIn, type Field } from "../../parse/fields.js";
import type { Edit, List } from "../../spec/record.js";
import type { Random } from "../draw/random.js";
import { type SpecFacts, TAG_VALUES } from "../draw/spec-facts.js";

/**
 * A way to rewrite some fields of a valid input, so that it breaks a common kind of wrong solution. It gives one
 * rewrite for each form that it can take in this case, and none if it does not apply.
 */
export type Shape = (fields: ShapeFields) => Rewrite[];

/** Adds its changes to the edit. `valueBits` bounds numbers that are themselves a program's work. */
export type Rewrite = (edit: Edit, random: Random, valueBits?: number) => void;

/** A case's fields by what they are for. Sizes are left out: changing one would cut its list. */
export interface ShapeFields {
  numbers: Field[];
  positions: Field[];
  strings: List[];
  /** Words, and integers with a few values, such as a query's type. */
  tags: Field[];
}

export function sortFields(fields: Field[], facts: SpecFacts): ShapeFields {
  const sorted: ShapeFields = { numbers: [], positions: [], strings: [], tags: [] };
  for (const field of fields) {
    const { call, name, min, max } = field.first;
    const isTag = call === "int" && max > min && Number(max) - Number(min) < TAG_VALUES;
    if (call === "real" || (call === "int" && min === max) || countIn(field) === 0) continue;
    if (call === "string")
      sorted.strings = sorted.strings.concat(field.nodes.filter((node) => node.kind === "list"));
    else if (facts.sizes.has(name)) continue;
    else if (call === "index" || call === "parents" || facts.positions.has(name))
      sorted.positions.push(field);
    else if (call === "oneOf" || isTag) sorted.tags.push(field);
    else sorted.numbers.push(field);
  }
  return sorted;
}
