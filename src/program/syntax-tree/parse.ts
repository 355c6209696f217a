// Parses source code with tree-sitter.

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { replacing, withEdits } from "./edits.js";
import type { Grammar } from "./grammar.js";

export type SyntaxNode = TreeSitter.Node;

const MAX_CHARACTERS = 1_000_000;
const MAX_CPU_MS = 5000;

const require = createRequire(import.meta.url);
let library: Promise<typeof TreeSitter> | undefined;
const loaded = new Map<string, Promise<TreeSitter.Language>>();

/**
 * Parses a source with tree-sitter, which is loaded on first use, and gives the root of its tree to `read`.
 * Null if the source is too long or too slow to parse. Broken code still gives a tree, with `ERROR` nodes.
 * The tree is freed when `read` returns, so return no node. Indexes are those of the string.
 */
export async function readSyntaxTree<T>(
  grammar: Grammar,
  text: string,
  read: (root: SyntaxNode) => T,
): Promise<T | null> {
  if (text.length > MAX_CHARACTERS) return null;
  library ??= loadLibrary();
  const { Parser, Language } = await library;
  const language = loaded.get(grammar.name) ?? Language.load(wasmOf(grammar));
  loaded.set(grammar.name, language);
  const parser = new Parser().setLanguage(await language);

  // The parser sees masked words. The nodes take their text from the same callback, later, and see the real ones.
  let seen = grammar.masked?.(text) ?? text;
  const start = process.cpuUsage();
  const tree = parser.parse((index) => seen.slice(index), null, {
    progressCallback: () => process.cpuUsage(start).user > MAX_CPU_MS * 1000,
  });
  seen = text;
  try {
    const other = tree && grammar.fallback?.(tree.rootNode);
    return other ? readSyntaxTree(other, text, read) : tree && read(tree.rootNode);
  } finally {
    tree?.delete();
    parser.delete();
  }
}

/** A node's named children, without comments and what the parser skipped. */
export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.flatMap((child) => (child && !child.isExtra ? child : [])) ?? [];
}

export function descendantsOf(node: SyntaxNode, ...types: string[]): SyntaxNode[] {
  return node.descendantsOfType(types).flatMap((each) => each ?? []);
}

/** The nearest node around this one whose type matches. */
export function enclosing(node: SyntaxNode | null, type: RegExp): SyntaxNode | null {
  let around = node?.parent ?? null;
  while (around && !type.test(around.type)) around = around.parent;
  return around;
}

/** The source of this tree, with every position kept. */
export function withoutComments(root: SyntaxNode, source: string): string {
  const edits = descendantsOf(root, "comment", "line_comment", "block_comment")
    .filter(({ text }) => !text.startsWith("#!"))
    .map((node) => replacing(node, node.text.replace(/[^\r\n]/g, " ")));
  return withEdits(source, edits);
}

/** The build copies C's grammar, whose package would make every user install native code. */
function wasmOf({ name }: Grammar): string {
  return name === "c"
    ? fileURLToPath(new URL("../../../dist/tree-sitter-c.wasm", import.meta.url))
    : require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
}

async function loadLibrary(): Promise<typeof TreeSitter> {
  const treeSitter: typeof TreeSitter = require("@vscode/tree-sitter-wasm");
  await treeSitter.Parser.init();
  return treeSitter;
}
