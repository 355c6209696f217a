// Cuts tests out of their source, so that a shown test's sandbox does not hold the hidden tests of its file.
import { decodeText } from "../../text.js";
import type { Language } from "../language.js";
import { readSyntaxTree, type SyntaxNode } from "../syntax-tree/parse.js";

const FUNCTIONS = ["function_definition", "method_declaration"];

/**
 * The source without the functions of the `hidden` tests, whose names are as "Class.method[case]". Every other
 * line keeps its number. Null if the source cannot be parsed.
 */
export async function withoutTests(
  bytes: Buffer,
  { grammar }: Language,
  hidden: readonly string[],
  shown: readonly string[],
): Promise<string | null> {
  const text = decodeText(bytes);
  const cut = (root: SyntaxNode): string => {
    let left = text;
    for (const node of root.descendantsOfType(FUNCTIONS)) {
      if (!node || fit(node, hidden) === 0 || fit(node, hidden) < fit(node, shown)) continue;
      const { startIndex, endIndex } = node.parent?.type === "decorated_definition" ? node.parent : node;
      const blank = text.slice(startIndex, endIndex).replace(/[^\r\n]/g, " ");
      // Python has no empty class.
      const filler = node.type === "function_definition" ? "pass" : "";
      left = left.slice(0, startIndex) + filler + blank.slice(filler.length) + left.slice(endIndex);
    }
    return left;
  };
  return grammar ? readSyntaxTree(grammar, text, cut) : null;
}

/** 2 if one of these tests has this function's name and class, 1 if its name alone, as when it is inherited. */
function fit(node: SyntaxNode, tests: readonly string[]): number {
  const nameOf = (each: SyntaxNode | null) => each?.childForFieldName("name")?.text;
  let owner = node.parent;
  while (owner && !/^class_(definition|declaration)$/.test(owner.type)) owner = owner.parent;
  const fits = tests.map((test) => {
    const [own, itsClass] = test
      .replace(/[[(].*/s, "")
      .split(".")
      .reverse();
    return own !== nameOf(node) ? 0 : itsClass === nameOf(owner) ? 2 : 1;
  });
  return Math.max(0, ...fits);
}
