// Tells from its syntax whether a C++ program could use an unset value. Most cannot, and a second build is slow.
import { decodeText } from "../../../../text.js";
import type { SourceFile } from "../../../source.js";
import { childrenOf, readSyntaxTree, type SyntaxNode } from "../../../syntax-tree/parse.js";
import { cNames } from "../names.js";

const ALLOCATES = /\b(malloc|realloc|alloca|new)\b/;
/** These set themselves. A program's own class is judged by its fields. */
const LIBRARY_CLASS =
  /^(std::)?(w?string|\w*stream|vector|deque|list|stack|\w*queue|\w*(set|map)|pair|tuple|optional|\w+_ptr|function)\b/;

export async function mayHoldUnset(files: readonly SourceFile[]): Promise<boolean> {
  for (const { bytes } of files) {
    const found = await readSyntaxTree({ name: "cpp", names: cNames }, decodeText(bytes), hasCandidate);
    if (found !== false) return true;
  }
  return false;
}

function hasCandidate(root: SyntaxNode): boolean {
  if (root.hasError) return true;
  const all = (...types: string[]) => root.descendantsOfType(types).flatMap((node) => node ?? []);
  if (all("new_expression", "call_expression", "preproc_arg").some(allocates)) return true;
  return all("declaration", "field_declaration").some((declaration) => {
    if (/^(translation_unit|declaration_list)$/.test(declaration.parent?.type ?? "")) return false;
    const isClass = LIBRARY_CLASS.test(declaration.childForFieldName("type")?.text ?? "");
    return declaration.childrenForFieldName("declarator").some((declarator) => {
      if (!declarator || /^(init|function|reference)_declarator$/.test(declarator.type)) return false;
      if (declarator.type === "pointer_declarator") return true;
      const hasValue =
        declarator.nextSibling?.type === "=" || declarator.nextSibling?.type === "initializer_list";
      return !isClass && !hasValue && !isReadAtOnce(declaration, declarator.text);
    });
  });
}

function allocates(node: SyntaxNode): boolean {
  return ALLOCATES.test((node.childForFieldName("function") ?? node).text);
}

/** As in `int n; cin >> n;`: the first statement that names it begins by reading it. */
function isReadAtOnce(declaration: SyntaxNode, name: string): boolean {
  if (declaration.type !== "declaration" || !/^\w+$/.test(name)) return false;
  const word = new RegExp(`\\b${name}\\b`);
  const first = childrenOf(declaration.parent).find(
    (node) => node.startIndex >= declaration.endIndex && word.test(node.text),
  );
  const read = `^((std::)?cin\\b[^;]*>>\\s*|scanf\\b[^;]*&\\s*)${name}\\s*[>,;)]`;
  return !first || new RegExp(read).test(first.text);
}
