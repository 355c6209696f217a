// Reads a teacher's source as the pieces that can be cut out of it, each with the words that it uses.
import { replacing, withEdits } from "../../syntax-tree/edits.js";
import { descendantsOf, type SyntaxNode, withoutComments } from "../../syntax-tree/parse.js";
import { type Choices, choicesIn, type Head, headsIn, type Labels } from "./branches.js";
import { isInShown } from "./definitions.js";
import { Divider, type Known, type Piece, pieceAt } from "./divider.js";
import { type Mention, mentionsIn } from "./mentions.js";
import type { Word } from "./words.js";

export interface Pieces extends Omit<Choices, "untaken">, Pick<Divider, "pieces" | "inlets" | "variables"> {
  /** With its comments and docstrings blanked. */
  text: string;
  /** The words that are in no piece. */
  words: Word[];
  heads: Head[];
}

/** Each piece comes before those inside it. */
export function piecesIn(root: SyntaxNode, source: string, known: Known & { labels: Labels }): Pieces {
  const isPython = root.type === "module";
  const text = withoutDocstrings(root, withoutComments(root, source), known);
  const mentions = mentionsIn(root, text);
  const divider = new Divider({ ...known, text, mentions, isPython });
  // Where a test is a call or a macro, none is hidden, and all of its file is needed.
  if (!known.isTestFile || (/^(module|program)$/.test(root.type) && !text.includes("node:test")))
    divider.visitAll(root, "top");
  const { pieces, inlets, variables } = divider;
  const { untaken, ...choices } = choicesIn(root, text, known, known.labels);
  for (const node of untaken)
    pieces.unshift(
      pieceAt(node, "hidden", isPython ? "0" : /block|statement/.test(node.type) ? ";" : "(1<0)"),
    );
  const whole = { words: [] as Word[], inside: [] as Piece[] };
  const open: Piece[] = [];
  pieces.sort((a, b) => a.start - b.start || b.end - a.end || +(b.kind === "group") - +(a.kind === "group"));
  const all: (Piece | Mention)[] = [...pieces, ...mentions];
  for (const each of all.sort((a, b) => a.start - b.start)) {
    while ((open.at(-1)?.end ?? Infinity) <= each.start) open.pop();
    const around = open.at(-1) ?? whole;
    if ("inside" in each) {
      around.inside.push(each);
      open.push(each);
    } else around.words.push(...each.words);
  }
  const heads = headsIn(root, mentions, known);
  return { text, words: whole.words, pieces, inlets, variables, heads, ...choices };
}

/** A shown test keeps its own, and so does an example that doctest may run. */
function withoutDocstrings(root: SyntaxNode, source: string, known: Known): string {
  return descendantsOf(root, "string_content").reduce((text, node) => {
    const isBare = root.type === "module" && node.parent?.parent?.type === "expression_statement";
    const mayRun = node.text.includes(">>>") && text.includes("doctest");
    if (!isBare || mayRun || isInShown(node, known)) return text;
    return withEdits(text, [replacing(node, node.text.replace(/(?!\\\r?\n)[^\r\n]/g, " "))]);
  }, source);
}
