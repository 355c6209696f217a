// The small changes that can be made to a source. They are found in its syntax tree, so never in a comment or string.

import type { Language } from "../../program/language.js";
import type { Grammar } from "../../program/syntax-tree/grammar.js";
import { readSyntaxTree, type SyntaxNode } from "../../program/syntax-tree/parse.js";

export interface Change {
  kind: "comparison" | "arithmetic" | "constant" | "bound" | "type" | "logic";
  start: number;
  end: number;
  replacement: string;
}

const OPERATORS: Partial<Record<Change["kind"], Record<string, string[]>>> = {
  comparison: {
    ...{ "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"], ">=": [">"] },
    ...{ "==": ["!="], "!=": ["=="], "===": ["!=="], "!==": ["==="] },
  },
  arithmetic: {
    ...{ "+": ["-"], "-": ["+"], "*": ["+"], "/": ["*"], "//": ["*"], "%": ["*"] },
    ...{ "+=": ["-=", "="], "-=": ["+="], "*=": ["+="], "<<": [">>"], ">>": ["<<"] },
  },
  logic: { "&&": ["||"], "||": ["&&"], and: ["or"], or: ["and"] },
  bound: { "..": ["..="], "..=": [".."] },
};
const OPPOSITES = new Map(
  ["min max", "true false", "True False", "break continue"].flatMap((pair) => {
    const [a = "", b = ""] = pair.split(" ");
    return [[a, b] as const, [b, a] as const];
  }),
);

// The grammars have these words in common in the names of their nodes.
const TEXT = /comment|string|char_literal|character_literal|regex|import|include|attribute_item|annotation$/;
const OPERATION = /binary|_operator$|assignment|range_expression/;
const NUMBER = /number|integer/;

/** Null if the language has no grammar, or the source is too long to parse. */
export async function changesTo({ grammar }: Language, text: string): Promise<Change[] | null> {
  if (!grammar) return null;
  return readSyntaxTree(grammar, text, (root) => {
    const changes: Change[] = [];
    const pending: [node: SyntaxNode, parent: SyntaxNode][] = [[root, root]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, parent] = next;
      if (TEXT.test(node.type)) continue;
      const narrower = narrowed(node, parent, grammar.narrowerIntegers);
      const [kind, replacements] = narrower ? ["type" as const, [narrower]] : replacementsFor(node, parent);
      const [start, end] = [node.startIndex, node.endIndex];
      for (const replacement of replacements) changes.push({ kind, start, end, replacement });
      if (narrower || NUMBER.test(node.type)) continue;
      for (const child of node.children) if (child) pending.push([child, node]);
    }
    return changes.sort((a, b) => a.start - b.start);
  });
}

function replacementsFor(node: SyntaxNode, parent: SyntaxNode): [Change["kind"], string[]] {
  if (node.isNamed && NUMBER.test(node.type)) return ["constant", nearNumbers(node.text)];
  if (isEndOfRange(node, parent))
    return ["bound", [node.childCount === 0 ? `${node.text} - 1` : `(${node.text}) - 1`]];
  if (node.childCount > 0) return ["logic", []];
  for (const [kind, table] of node.isNamed || !OPERATION.test(parent.type) ? [] : Object.entries(OPERATORS)) {
    if (Object.hasOwn(table, node.type)) return [kind as Change["kind"], table[node.type] ?? []];
  }
  const opposite = OPPOSITES.get(node.text);
  // A variable may be called min.
  const isName = /identifier/.test(node.type) && !isCalled(node);
  return ["logic", opposite && !isName ? [opposite] : []];
}

/** One more and one less; and a tenth of a large number, which is often a size or a limit. */
function nearNumbers(text: string): string[] {
  const [, digits, suffix = ""] = /^(0|-?[1-9][\d_']*)([ulnULi]+\d*|[iu]size)?$/.exec(text) ?? [];
  if (digits === undefined) return [];
  const value = BigInt(digits.replace(/[_']/g, ""));
  const near = value === 0n ? [1n] : value >= 100n ? [value - 1n, value / 10n] : [value + 1n, value - 1n];
  return near.map((other) => `${other}${suffix}`);
}

function narrowed(
  node: SyntaxNode,
  parent: SyntaxNode,
  types: Grammar["narrowerIntegers"] = {},
): string | undefined {
  if (!/type/.test(node.type) || node.endIndex - node.startIndex > 30) return undefined;
  if (/^main\b/.test(parent.childForFieldName("declarator")?.text ?? "")) return undefined;
  const name = node.text.replace(/\s+/g, " ");
  return Object.hasOwn(types, name) ? types[name] : undefined;
}

/** The `n` of `range(n)` or `range(1, n)`. */
function isEndOfRange(node: SyntaxNode, parent: SyntaxNode): boolean {
  if (!node.isNamed || !/^argument/.test(parent.type)) return false;
  const isRange = parent.parent?.childForFieldName("function")?.text === "range";
  return isRange && !!(parent.namedChild(1) ?? parent.namedChild(0))?.equals(node);
}

function isCalled(name: SyntaxNode): boolean {
  let node: SyntaxNode | null = name;
  while (node?.endIndex === name.endIndex && !node.nextSibling) node = node.parent;
  return /argument/.test(node?.nextSibling?.type ?? "");
}
