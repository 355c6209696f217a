import { type SourceFile, textOf } from "../source.js";
import { copyTree } from "./code-node.js";
import type { Grammar, NameRules } from "./grammar.js";
import { readSyntaxTree } from "./parse.js";
import type { ParsedFile } from "./scopes.js";

/** The trees of these files, without any that is too long or too deeply nested. */
export async function parseFiles(
  grammar: Grammar,
  { types }: NameRules,
  files: SourceFile[],
  isProvided = false,
): Promise<ParsedFile[]> {
  const parsed: ParsedFile[] = [];
  for (const file of files) {
    const text = textOf(file).replace(/\r\n?/g, "\n");
    const root = await readSyntaxTree(grammar, text, (tree) => copyTree(tree, text, types));
    if (root) parsed.push({ path: file.path, root, isProvided });
  }
  return parsed;
}
