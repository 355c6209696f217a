import { levelsAboveNodes } from "./nodes.js";
import type { Value } from "./value.js";

/** How a language writes each kind of value. Collections get their items already written. */
export interface Notation {
  constants: { null: string; true: string; false: string; NaN: string; Infinity: string };
  sequence(items: string[]): string;
  tuple(items: string[]): string;
  set(items: string[]): string;
  map(pairs: [string, string][]): string;
  /** By default, as in `Point(x=1, y=2)`. */
  object?(className: string, fields: [string, string][]): string;
  /** Follows an integer of more than 53 bits. */
  largeIntegerSuffix?: string;
}

/** A value as source text. */
export function writeValue(notation: Notation, value: Value): string {
  const write = (part: Value): string => writeValue(notation, part);
  const writeItem = (item: Value): string =>
    item === null ? "null" : write(item).replace(/^\.\.\.$/, "<cycle>");
  if (value === null || typeof value === "boolean") return notation.constants[`${value}`];
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return notation.sequence(value.map(write));
  if ("int" in value) return value.int + (notation.largeIntegerSuffix ?? "");
  if ("unterminated" in value) return JSON.stringify(`${value.unterminated}<unterminated>`);
  if ("float" in value) return writeFloat(notation, Number(value.float));
  if ("tuple" in value) return notation.tuple(value.tuple.map(write));
  if ("set" in value) return notation.set(value.set.map(write));
  if ("map" in value) return notation.map(value.map.map(([key, item]) => [write(key), write(item)]));
  if ("object" in value) {
    const fields = value.fields.map(([name, field]): [string, string] => [name, write(field)]);
    const assigned = fields.map((field) => field.join("=")).join(", ");
    return notation.object?.(value.object, fields) ?? `${value.object}(${assigned})`;
  }
  if ("nodes" in value) return `[${value.nodes.map((item) => writeItem(item)).join(", ")}]`;
  if ("made" in value) return value.state === undefined ? value.made : write(value.state);
  return "cycle" in value ? "..." : value.opaque;
}

/** A value that a harness passes or returns as nodes, as tests write it in every language. Null for any other type. */
export function writeNodes(notation: Notation, value: Value, type?: string): string | null {
  const write = (part: Value, levels: number): string => {
    if (!Array.isArray(part)) return part === null && levels === 0 ? "[]" : writeValue(notation, part);
    if (levels === 0) return writeValue(notation, { nodes: part, of: [] });
    return `[${part.map((item) => write(item, levels - 1)).join(", ")}]`;
  };
  const levels = levelsAboveNodes(type);
  return levels === null ? null : write(value, levels);
}

function writeFloat({ constants }: Notation, value: number): string {
  if (Number.isNaN(value)) return constants.NaN;
  if (!Number.isFinite(value)) return (value < 0 ? "-" : "") + constants.Infinity;
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

/** "Map<String, List<A, B>>" has two. */
export function typeArguments(type: string): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: sign, index } of type.endsWith(">") ? type.matchAll(/[<>,]/g) : []) {
    if (depth === 1 && sign !== "<") parts.push(type.slice(from, index).trim());
    depth += Number(sign === "<") - Number(sign === ">");
    if (depth === 1 && sign !== ">") from = index + 1;
  }
  return parts;
}
