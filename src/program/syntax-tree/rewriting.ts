// Makes the nodes into which a language's `NameRules` rewrite those of its grammar.
import { type CodeNode, reshape } from "./code-node.js";

/** A new node, on the line of `at`. */
export function made(
  at: CodeNode,
  type: string,
  text: string,
  children: (CodeNode | undefined)[] = [],
): CodeNode {
  return reshape({ ...at, original: type, field: "", text }, type, children);
}

export function inField(field: string, node: CodeNode | undefined): CodeNode | undefined {
  if (node) node.field = field;
  return node;
}

/** Makes a node `object.name`. */
export function asMember(node: CodeNode, object: CodeNode | undefined, name: CodeNode | undefined): CodeNode {
  return reshape(node, "member", [inField("object", object), inField("name", name)]);
}

/** A new definition of a name. */
export function alias(at: CodeNode, name: string, value?: CodeNode): CodeNode {
  return made(at, "alias", name, [inField("name", made(at, "name", name)), inField("value", value)]);
}

/** Gives a name to an imported module, or to a name in one. */
export function importAs(at: CodeNode, name: string, path: string): CodeNode {
  return alias(at, name, made(at, "module", path));
}

/** Imports the last name of a path, or else all the names in it. */
export function importOf(at: CodeNode, path: string, isAll: boolean): CodeNode {
  return isAll ? made(at, "open", path) : importAs(at, path.replace(/.*\./, ""), path);
}

/** The text of a string literal that holds only a name or a path. */
export function quotedName(node: CodeNode | undefined): string | undefined {
  return /^["'`]([\w$@:./-]+)["'`]$/.exec(node?.text ?? "")?.[1];
}
