// Reads the type that a C or C++ declaration gives to a name.
import { withoutCommentsAndStrings } from "../../../lexer.js";
import { childrenOf, type SyntaxNode } from "../../../syntax-tree/parse.js";

/** `char *a[3]` is the base "char", then a pointer, then an array. */
export interface Type {
  base: string;
  isConst: boolean;
  layers: Layer[];
}

export type Layer =
  | { kind: "pointer" | "reference" }
  | { kind: "array"; size: string }
  | { kind: "function"; parameters: Parameter[]; isVariadic: boolean };

export interface Declared {
  name: string;
  type: Type;
}

export interface Parameter extends Declared {
  /** As it was written, without a default value. */
  text: string;
  isOptional: boolean;
}

/** Each name that a declaration, definition, field or typedef declares. */
export function declaredBy(node: SyntaxNode): Declared[] {
  return node
    .childrenForFieldName("declarator")
    .flatMap((declarator) => (declarator ? read(node, declarator) : []));
}

export function codeOnOneLine(text: string): string {
  return withoutCommentsAndStrings(text).replace(/\s+/g, " ").trim();
}

function read(owner: SyntaxNode, declarator: SyntaxNode | null): Declared {
  const layers: Layer[] = [];
  let at = declarator;
  for (; at?.type.endsWith("_declarator"); at = innerOf(at)) {
    if (at.type.includes("pointer")) layers.push({ kind: "pointer" });
    if (at.type.includes("reference")) layers.push({ kind: "reference" });
    if (at.type.includes("array"))
      layers.push({ kind: "array", size: codeOnOneLine(at.childForFieldName("size")?.text ?? "") });
    if (at.type.includes("function")) layers.push(functionLayer(at));
  }
  const isConst = childrenOf(owner).some(({ type, text }) => type === "type_qualifier" && text === "const");
  // A parameter in the style of K&R is only a name. Taken for a type, it keeps its function from being called.
  const base = baseOf(owner.type === "identifier" ? owner : owner.childForFieldName("type"));
  return { name: codeOnOneLine(at?.text ?? ""), type: { base, isConst, layers } };
}

function innerOf(node: SyntaxNode): SyntaxNode | null {
  const isUnlabelled = /reference|parenthesized|attributed/.test(node.type);
  return isUnlabelled ? (childrenOf(node)[0] ?? null) : node.childForFieldName("declarator");
}

/** A struct with no tag is known by where it stands. Old C leaves out `int`. */
export function baseOf(node: SyntaxNode | null): string {
  if (!node?.childForFieldName("body")) return codeOnOneLine(node?.text ?? "int");
  const tag = node.childForFieldName("name")?.text;
  if (node.type === "enum_specifier") return tag ? `enum ${tag}` : "unsigned";
  return `${node.type.split("_")[0]} ${tag ?? `#${node.startIndex}-${node.endIndex}`}`;
}

export function functionLayer(node: SyntaxNode): Extract<Layer, { kind: "function" }> {
  const list = node.childForFieldName("parameters");
  const parameters = childrenOf(list).map((each): Parameter => {
    const value = each.childForFieldName("default_value");
    const text = each.text.slice(0, value ? value.startIndex - each.startIndex : undefined);
    return {
      ...read(each, each.childForFieldName("declarator")),
      text: codeOnOneLine(text).replace(/ ?=$/, ""),
      isOptional: !!value,
    };
  });
  return {
    kind: "function",
    parameters: parameters.filter(({ text }) => text !== "void"),
    isVariadic: codeOnOneLine(list?.text ?? "").includes("..."),
  };
}
