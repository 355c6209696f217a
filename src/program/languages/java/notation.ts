// Writes values as Java expressions.
import { type Notation, typeArguments, writeNodes, writeValue } from "../../calls/notation.js";
import { partsOf, type Value } from "../../calls/value.js";

const NOTATION: Notation = {
  constants: {
    null: "null",
    true: "true",
    false: "false",
    NaN: "Double.NaN",
    Infinity: "Double.POSITIVE_INFINITY",
  },
  sequence: (items) => `[${items.join(", ")}]`,
  tuple: (items) => `[${items.join(", ")}]`,
  set: (items) => `Set.of(${items.join(", ")})`,
  map: (pairs) =>
    pairs.length <= 10
      ? `Map.of(${pairs.flat().join(", ")})`
      : `Map.ofEntries(${pairs.map((pair) => `Map.entry(${pair.join(", ")})`).join(", ")})`,
};

/** The JDK's collections that can be made from another. */
const COPYABLE =
  /^(ArrayList|LinkedList|ArrayDeque|PriorityQueue|Vector|(Linked)?Hash(Set|Map)|Tree(Set|Map))$/;

/** A value as a Java expression of this type. A sequence of no known type is written as `[1, 2]`. */
export function writeJava(value: Value, type = ""): string {
  const nodes = writeNodes(NOTATION, value, type);
  if (nodes) return nodes;
  const [first = "Object", second = "Object"] = typeArguments(type);
  if (typeof value === "string") return writeText(value, type);
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "number") return writeNumber(String(value), true, type);
  if ("int" in value) return writeNumber(value.int, true, type);
  if ("float" in value) return writeNumber(writeValue(NOTATION, value), false, type);
  if ("object" in value) {
    return `${value.object}(${value.fields.map(([field, item]) => `${field}=${writeJava(item)}`).join(", ")})`;
  }
  const name = type.replace(/<.*>$/, "");
  const copied = (text: string): string => (COPYABLE.test(name) ? `new ${name}<>(${text})` : text);
  if (!Array.isArray(value) && "map" in value) {
    return copied(
      NOTATION.map(value.map.map(([key, item]) => [writeJava(key, first), writeJava(item, second)])),
    );
  }
  if (!Array.isArray(value) && !("tuple" in value || "set" in value)) return writeValue(NOTATION, value);

  const parts = partsOf(value);
  if (type.endsWith("[]")) return `new ${type.replace(/<.*>/, "")}${braced(parts, type)}`;
  const items = parts.map((part) => writeJava(part, type && first));
  if ("set" in value) return copied(NOTATION.set(items));
  if (!type) return NOTATION.sequence(items);
  // List.of takes no null, and would take a lone array for its items.
  const witness = parts.length === 1 && first.endsWith("[]") ? `<${first}>` : "";
  if (parts.length === 1 && parts[0] === null) return copied("Collections.singletonList(null)");
  return copied(`${parts.includes(null) ? "Arrays.asList" : `List.${witness}of`}(${items.join(", ")})`);
}

function braced(parts: Value[], type: string): string {
  const item = type.slice(0, -2);
  const write = (part: Value): string =>
    Array.isArray(part) && item.endsWith("[]") ? braced(part, item) : writeJava(part, item);
  return `{${parts.map(write).join(", ")}}`;
}

function writeText(text: string, type: string): string {
  const quoted = JSON.stringify(text);
  if (/^(char|Character)$/.test(type) && text.length === 1) {
    return `'${text === '"' ? text : quoted.slice(1, -1).replace("'", "\\'")}'`;
  }
  if (type === "char[]") return `${quoted}.toCharArray()`;
  return type === "StringBuilder" ? `new StringBuilder(${quoted})` : quoted;
}

function writeNumber(text: string, isWhole: boolean, type: string): string {
  const hasDigits = Number.isFinite(Number(text));
  if (/^float$/i.test(type)) return hasDigits ? `${text}f` : text.replace("Double", "Float");
  if (type === "BigDecimal" && hasDigits) return `new BigDecimal("${text}")`;
  if (!isWhole) return text;
  if (/^double$/i.test(type)) return `${text}.0`;
  if (/^(short|byte)$/i.test(type)) return `(${type.toLowerCase()}) ${text}`;
  const fits = (bits: number): boolean => BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
  if (type === "BigInteger" || !fits(64)) return `new BigInteger("${text}")`;
  return type === "Long" || !fits(32) ? `${text}L` : text;
}
