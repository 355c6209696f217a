/** An argument or a result of a call, the same in every language. It is plain JSON, and is sent as it is. */
export type Value =
  | null
  | boolean
  /** An integer of at most 53 bits. */
  | number
  /** Also a character. */
  | string
  /** A list, array, vector or any other sequence. */
  | Value[]
  /** Text in C that has no '\0' at its end. */
  | { unterminated: string }
  /** A larger integer, in decimal. */
  | { int: string }
  /** In decimal, or "NaN", "Infinity" or "-Infinity". */
  | { float: string }
  | { tuple: Value[] }
  | { set: Value[] }
  | { map: [Value, Value][] }
  /** The name of its class, which is only for messages. */
  | { object: string; fields: [string, Value][] }
  | Nodes
  /** An object of the submission's class that the test made, by its variable. `state` is the object itself. */
  | { made: string; state?: Value }
  /** The collection or object that lies this many levels further out. */
  | { cycle: number }
  /** What cannot be compared, in words: "a function". */
  | { opaque: string };

/**
 * A linked list, or a binary tree in level order with null for a missing child: see nodes.ts. A `cycle` item is a link
 * to a node above. `of` names the class, the field of the value, and the links.
 */
export type Nodes = { nodes: Value[]; of: string[] };

/** Sandboxed code writes a deeper or larger result as `opaque`. */
export const MAX_DEPTH = 500;

export function integer(value: bigint): Value {
  return Number.isSafeInteger(Number(value)) ? Number(value) : { int: String(value) };
}

export function float(value: number): Value {
  return { float: String(value) };
}

/** The values directly inside a value. */
export function partsOf(value: Value): Value[] {
  if (value === null || typeof value !== "object") return [];
  if (Array.isArray(value)) return value;
  if ("tuple" in value) return value.tuple;
  if ("set" in value) return value.set;
  if ("nodes" in value) return value.nodes;
  if ("map" in value) return value.map.flat();
  return "object" in value ? value.fields.map(([, field]) => field) : [];
}

/** The first thing in a value that cannot be compared, in words. */
export function uncomparableIn(value: Value): string | null {
  if (value === null || typeof value !== "object") return null;
  if ("opaque" in value) return value.opaque;
  return partsOf(value).reduce<string | null>((found, part) => found ?? uncomparableIn(part), null);
}

/** Whether JSON that came from a submission is a value. Written by hand, as a schema is too slow for long lists. */
export function isValue(json: unknown, depth = 0): json is Value {
  if (typeof json !== "object" || json === null)
    return typeof json !== "number" || Number.isSafeInteger(json);
  if (depth > MAX_DEPTH) return false;
  const areValues = (list: unknown): boolean =>
    Array.isArray(list) && list.every((item) => isValue(item, depth + 1));
  const arePairs = (list: unknown, isKey: (key: unknown) => boolean): boolean =>
    Array.isArray(list) && list.every((pair) => areValues(pair) && pair.length === 2 && isKey(pair[0]));
  if (Array.isArray(json)) return areValues(json);
  const [content, fields] = Object.values(json);
  switch (Object.keys(json).join()) {
    case "int":
      return typeof content === "string" && /^-?\d+$/.test(content);
    case "float":
    case "made":
    case "opaque":
    case "unterminated":
      return typeof content === "string";
    case "made,state":
      return typeof content === "string" && isValue(fields, depth + 1);
    case "cycle":
      return Number.isInteger(content);
    case "tuple":
    case "set":
      return areValues(content);
    case "nodes,of":
      return areValues(content) && Array.isArray(fields) && fields.every((name) => typeof name === "string");
    case "map":
      return arePairs(content, () => true);
    case "object,fields":
      return typeof content === "string" && arePairs(fields, (key) => typeof key === "string");
    default:
      return false;
  }
}
