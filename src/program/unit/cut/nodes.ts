// Reads the parts of a definition, in any of the grammars.
import { enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";

export const FUNCTION = /^(function_definition|(method|constructor|function)_declaration|method_definition)$/;
export const CLASS =
  /^(class_definition|(class|enum|interface|record)_declaration|(class|struct)_specifier)$/;
export const DEFINITION = new RegExp(`${FUNCTION.source}|${CLASS.source}`);
export const LAMBDAS = ["lambda", "lambda_expression", "arrow_function", "function_expression"];
export const TEXTS = ["string_content", "string_fragment"];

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
  return enclosing(node, CLASS);
}

export function decorated(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === "decorated_definition" ? node.parent : node;
}

export function nameOf(node: SyntaxNode | null): string {
  const inner = node?.childForFieldName("name") ?? node?.childForFieldName("declarator");
  return inner ? (inner.childCount === 0 ? inner.text : nameOf(inner)) : "";
}
