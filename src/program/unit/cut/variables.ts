// Tells which of a teacher's variables a statement sets or fills.
import { enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";
import { type Mention, within } from "./mentions.js";
import { LAMBDAS } from "./nodes.js";
import { named, type Word, type Words } from "./words.js";

export interface Reading {
  text: string;
  isPython: boolean;
  mentions: Mention[];
  /** The variables, of all the sources, that hold something which can be filled. */
  variables: Words;
}

/** The variable that an assignment sets, or a part of which it sets. None for `sys.stdin = …`. */
export function setBy(target: SyntaxNode, reading: Reading): Word[] {
  const path = /^\*?([\p{L}\w$]+(\.[\p{L}\w$]+)*)$/u.exec(target.text)?.[1]?.split(".") ?? [];
  const word = within(reading.mentions, target).at(-1)?.words[0] ?? named("");
  const holder = path.at(-2);
  if (path.length === 1) return [word];
  if (holder && /^(self|cls|this|exports)$/.test(holder)) return [reading.isPython ? word : named(word.name)];
  if (holder && reading.text.includes(`class ${holder}`)) return [named(word.name)];
  return variablesIn(target, reading, /^[^[(]*/).slice(0, 1);
}

/** `CASES.append(1)` and `fill(CASES)` belong to CASES, but `random.seed(1)` is there for its effect. */
export function filledBy(node: SyntaxNode, reading: Reading): Word[] {
  const name = /^setattr\((?:self|cls),\s*["'](\w+)["']\s*,/.exec(node.text)?.[1];
  if (name) return [{ kind: "member", name }];
  const [owner] = variablesIn(node, reading, /^[\w$.]*(?=\.\w+\s*\(|\[)/);
  if (owner) return [owner];
  if (node.descendantsOfType(LAMBDAS).length > 0) return [];
  // In `for row in ROWS: row.append(1)`.
  const loop = enclosing(node, /^(enhanced_)?for(_in)?_statement$/);
  const over = loop?.childForFieldName("right") ?? loop?.childForFieldName("value");
  const item = (loop?.childForFieldName("left") ?? loop?.childForFieldName("name"))?.text;
  return variablesIn(over && node.text.startsWith(`${item}.`) ? over : node, reading);
}

/** In the first part of its text. */
function variablesIn({ startIndex, text }: SyntaxNode, { mentions, variables }: Reading, part = /.*/s) {
  const endIndex = startIndex + (part.exec(text)?.[0].length ?? 0);
  return within(mentions, { startIndex, endIndex }).flatMap(({ words }) => words.filter(variables.has));
}
