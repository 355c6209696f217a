// Writes a value as C or C++ source, going by the type that the harness names.
import {
  type Notation,
  typeArguments,
  writeNodes,
  writeValue as writeUntyped,
} from "../../../calls/notation.js";
import { partsOf, type Value } from "../../../calls/value.js";

export const braced = (items: string[]): string => `{${items.join(", ")}}`;
const notation = (nothing: string): Notation => ({
  constants: { null: nothing, true: "true", false: "false", NaN: "NAN", Infinity: "INFINITY" },
  ...{ sequence: braced, tuple: braced, set: braced, map: (pairs) => braced(pairs.map(braced)) },
});

export type Flavour = "c" | "cpp";

/** `asSource`: with all that C needs to compile it, such as `(int[])` before braces. */
export function writeValue(flavour: Flavour, value: Value, given = "", asSource = false): string {
  const nodes = writeNodes(notation("null"), value, given);
  if (nodes) return nodes;
  const type = plainType(given);
  const inner = partTypes(type);
  if (/^std::optional</.test(type))
    return value === null ? "std::nullopt" : writeValue(flavour, value, inner[0], asSource);
  const isPointer = type.endsWith("*");
  if (typeof value === "string") return quoted(value, type === "char" ? "'" : '"');
  const isCollection =
    typeof value === "object" &&
    value !== null &&
    (Array.isArray(value) || ["tuple", "set", "map", "object"].some((tag) => tag in value));
  const addressed = (text: string): string =>
    asSource && flavour === "c" && isPointer && value !== null ? `&(${inner[0]}){${text}}` : text;
  if (!isCollection) return addressed(writeUntyped(notation(flavour === "c" ? "NULL" : "nullptr"), value));

  const write = (part: Value, partType?: string): string => writeValue(flavour, part, partType, asSource);
  const pairs = "fields" in value ? value.fields : !Array.isArray(value) && "map" in value ? value.map : null;
  // A struct may be given as a map from the names of its fields.
  const isStruct = "fields" in value || (type !== "" && !/^std::/.test(type));
  const typeAt = (at: number): string | undefined =>
    /map</.test(type) ? `std::pair<${inner.slice(0, 2)}>` : inner[/^std::(pair|tuple)</.test(type) ? at : 0];
  const writePair = ([key, item]: [Value, Value]): string =>
    isStruct ? `.${key} = ${write(item)}` : braced([write(key, inner[0]), write(item, inner[1])]);
  const items = pairs?.map(writePair) ?? partsOf(value).map((part, at) => write(part, typeAt(at)));
  if (!asSource || flavour === "cpp" || type === "" || type.endsWith("]")) return braced(items);
  if (!isPointer) return `(${type})${braced(items)}`;
  if (pairs) return addressed(items.join(", "));
  const firstRow = partsOf(partsOf(value)[0] ?? null).length;
  const isOneStruct =
    /^struct |^[A-Z]/.test(type) && !/[*\]]\*$/.test(type) && items.length > 0 && firstRow === 0;
  if (isOneStruct) return `&(${inner[0]})${braced(partsOf(value).map((part) => write(part)))}`;
  return `(${(inner[0] ?? "").replace(/\[\]/, `[${firstRow}]`).replace(/\[|$/, "[]$&")})${braced(items)}`;
}

/** A type as people write it, without const and &. A pointer to rows, "int (*)[3]", becomes "int[3]*". */
export function plainType(type: string): string {
  return type
    .replace(/__cxx11::|__1::|__debug::|\bconst\b|\(&\)|&/g, "")
    .replace(/basic_string(_view)?<char>/g, "string$1")
    .replace(/\s*\(\*\)(.*)/, "$1*")
    .replace(/ +(?=[>*[])/g, "")
    .replace(/\blong int\b/g, "long")
    .trim();
}

/** What a pointer points to, an array holds, or a template takes. */
export function partTypes(type: string): string[] {
  const item = /^(.*)(\*|\[[^[]*\])$/.exec(type)?.[1];
  return item === undefined ? typeArguments(type) : [item];
}

/** Control characters are in octal, which unlike hex ends after three digits. */
function quoted(text: string, quote: string): string {
  const escaped = [...text].map((letter) => {
    if (letter === quote || "\\\n\t\r".includes(letter))
      return letter === "'" ? "\\'" : JSON.stringify(letter).slice(1, -1);
    return letter < " " || letter === "\x7f"
      ? `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`
      : letter;
  });
  return quote + escaped.join("") + quote;
}
