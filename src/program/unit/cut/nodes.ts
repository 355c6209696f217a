// Reads the parts of a definition, in any of the grammars.
import type { SyntaxNode } from "../../syntax-tree/parse.js";

export const FUNCTION = /^(function_definition|(method|constructor|function)_declaration|method_definition)$/;
export const CLASS =
  /^(class_definition|(class|enum|interface|record)_declaration|(class|struct)_specifier)$/;

/** Its decorators, or its modifiers and annotations. */
export function marksOf(node: SyntaxNode): string {
  const modifiers = node.children.find((each) =>
    /^(modifiers|static|storage_class_specifier)$/.test(each?.type ?? ""),
  );
  return modifiers?.text ?? decorated(node).text.slice(0, node.startIndex - decorated(node).startIndex);
}

export function headOf(node: SyntaxNode): string {
  return node.text.slice(0, (node.childForFieldName("body") ?? node).startIndex - node.startIndex);
}

export function ownerOf(node: SyntaxNode): SyntaxNode | null {
  return enclosing(node, (type) => CLASS.test(type));
}

export function enclosing(node: SyntaxNode | null, isWanted: (type: string) => boolean): SyntaxNode | null {
  let around = node?.parent ?? null;
  while (around && !isWanted(around.type)) around = around.parent;
  return around;
}

export function decorated(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === "decorated_definition" ? node.parent : node;
}

export function nameOf(node: SyntaxNode | null): string {
  const inner = node?.childForFieldName("name") ?? node?.childForFieldName("declarator");
  return inner ? (inner.childCount === 0 ? inner.text : nameOf(inner)) : "";
}
