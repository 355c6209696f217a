// Cuts tests out of their source, so that a shown test's sandbox does not hold the hidden tests of its file.
import { decodeText } from "../../text.js";
import type { Language } from "../language.js";
import { readSyntaxTree, type SyntaxNode } from "../syntax-tree/parse.js";

const FUNCTIONS = ["function_definition", "method_declaration"];
const COMMENTS = ["comment", "line_comment", "block_comment"];
const WORD = /[\p{L}\w$]+/gu;

/**
 * The source without the functions of the `hidden` tests, whose names are as "Class.method[case]"; without the
 * values and helpers that only those use; and without comments. Lines keep their numbers. Null if it has none.
 */
export async function withoutTests(
  bytes: Buffer,
  { grammar }: Language,
  hidden: readonly string[],
  shown: readonly string[],
): Promise<string | null> {
  const text = decodeText(bytes);
  const cut = (root: SyntaxNode): string | null => {
    const all = (...types: string[]) => root.descendantsOfType(types).filter((node) => node !== null);
    let left = all(...COMMENTS).reduce((rest, node) => blankedIn(rest, node, ""), text);
    // Python has no empty class.
    const filler = root.type === "module" ? "0" : "";
    const isHidden = (node: SyntaxNode) => fit(node, hidden) > 0 && fit(node, hidden) >= fit(node, shown);
    let going = all(...FUNCTIONS).filter(isHidden);
    if (going.length === 0) return null;
    const others = all(
      ...FUNCTIONS,
      "assignment",
      "field_declaration",
      "import_statement",
      "import_from_statement",
    );
    while (going.length > 0) {
      going = going.map((node) => (node.parent?.type === "decorated_definition" ? node.parent : node));
      const used = new Set(
        going.flatMap((node) => left.slice(node.startIndex, node.endIndex).match(WORD) ?? []),
      );
      left = going.reduce((rest, node) => blankedIn(rest, node, filler), left);
      going = others.filter((node) => {
        const names = fit(node, shown) > 0 ? [] : namesGivenBy(node);
        if (!names.some((name) => used.has(name))) return false;
        return !blankedIn(left, node, "")
          .match(WORD)
          ?.some((word) => names.includes(word));
      });
    }
    return left;
  };
  return grammar ? readSyntaxTree(grammar, text, cut) : null;
}

function blankedIn(text: string, { startIndex, endIndex }: SyntaxNode, filler: string): string {
  const blank = text.slice(startIndex + filler.length, endIndex).replace(/[^\r\n]/g, " ");
  return text.slice(0, startIndex) + filler + blank + text.slice(endIndex);
}

/** The names that a definition gives to the whole file. None if a framework may use it without naming it. */
function namesGivenBy(node: SyntaxNode): string[] {
  const place = (node.type === "assignment" ? node.parent : node)?.parent;
  const isShared =
    place?.type === "module" || [place, place?.parent].some((each) => /^class_/.test(each?.type ?? ""));
  const modifiers = node.children.find((child) => child?.type === "modifiers")?.text ?? "";
  const isMethod = FUNCTIONS.includes(node.type) && place?.type !== "module" && !modifiers.includes("static");
  if (!isShared || isMethod || modifiers.includes("@")) return [];
  return ["left", "name", "declarator"]
    .flatMap((field) => node.childrenForFieldName(field))
    .flatMap(
      (child) => (child?.childForFieldName("alias") ?? child?.childForFieldName("name") ?? child)?.text ?? [],
    );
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
