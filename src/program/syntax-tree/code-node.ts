import type { Node } from "@vscode/tree-sitter-wasm";

/**
 * A node of a syntax tree, as plain data. `NameRules` give every language these types:
 *
 *   name, keyword, this, super, null, ignored
 *   member             fields `object` and `name`
 *   call               fields `function` and `arguments`
 *   function, class    field `name`, if it has one; a function has `parameters`
 *   block, namespace   a block has a scope of its own, and a namespace shares the one around it
 *   module             an imported module, or a name in one; `text` is its dotted path
 *   open               a module whose names are all imported
 *   header, maybe-header   an included header, and one that it includes in turn
 *   computed           it calls something whose name is worked out, as `xs[name]()` does
 *   alias              fields `name` and `value`
 */
export interface CodeNode {
  type: string;
  /** Its type in the grammar. */
  original: string;
  field: string;
  text: string;
  line: number;
  start: number;
  parent: CodeNode | null;
  /** Without punctuation. */
  children: CodeNode[];
  /** Its own punctuation and keywords. */
  tokens?: { text: string; line: number }[];
}

const MAX_DEPTH = 1000;
const MAX_NODES = 100_000;

/** A copy of the tree. Null if it is too large or too deeply nested. */
export function copyTree(root: Node, text: string, types?: ReadonlyMap<string, string>): CodeNode | null {
  if (root.descendantCount > MAX_NODES) return null;
  const cursor = root.walk();
  let isTooDeep = false;
  const copy = (depth: number): CodeNode => {
    const { nodeType: original, startIndex: start } = cursor;
    const node: CodeNode = {
      type: cursor.nodeIsNamed ? (types?.get(original) ?? original) : "keyword",
      original,
      field: cursor.currentFieldName ?? "",
      text: text.slice(start, cursor.endIndex),
      line: cursor.startPosition.row + 1,
      start,
      parent: null,
      children: [],
    };
    isTooDeep ||= depth > MAX_DEPTH;
    if (isTooDeep || !cursor.gotoFirstChild()) return node;
    do {
      const isKept = cursor.nodeIsNamed ? !cursor.nodeType.endsWith("comment") : /^\w/.test(cursor.nodeType);
      if (!cursor.nodeIsNamed) {
        node.tokens ??= [];
        node.tokens.push({ text: cursor.nodeType, line: cursor.startPosition.row + 1 });
      }
      if (isKept) node.children.push(copy(depth + 1));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return reshape(node, node.type, node.children);
  };
  const tree = copy(0);
  cursor.delete();
  return isTooDeep ? null : tree;
}

export function child(node: CodeNode | null | undefined, field: string): CodeNode | undefined {
  return node?.children.find((each) => each.field === field);
}

/** The name of a member or a definition. A name is its own. */
export function titleOf(node: CodeNode): CodeNode {
  return child(node, "name") ?? node;
}

export function isA(node: CodeNode | null | undefined, ...types: string[]): boolean {
  return !!node && types.includes(node.type);
}

export function endOf({ start, text }: CodeNode): number {
  return start + text.length;
}

export function placeOf({ parent, field }: CodeNode): string {
  return `${parent?.original}${field && `.${field}`}`;
}

/** Changes a node's type and children. */
export function reshape(node: CodeNode, type: string, children: (CodeNode | undefined)[]): CodeNode {
  node.type = type;
  node.children = children.filter((each) => each !== undefined);
  for (const each of node.children) each.parent = node;
  return node;
}

export function isCalled(node: CodeNode): boolean {
  return node.field === "function" && node.parent?.type === "call";
}

/** Those of the call in which this node is called. */
export function argumentsOf({ parent }: CodeNode): CodeNode[] {
  return child(parent, "arguments")?.children ?? [];
}
