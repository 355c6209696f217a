// Tells from its syntax whether a C or C++ program could use an unset value. Most cannot, and a second build is slow.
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
      return !isClass && !hasValue && !isSetAtOnce(declaration, declarator.text);
    });
  });
}

function allocates(node: SyntaxNode): boolean {
  return ALLOCATES.test((node.childForFieldName("function") ?? node).text);
}

/** As in `int n; cin >> n;`: the first statement that names it begins by giving it a value. */
function isSetAtOnce(declaration: SyntaxNode, name: string): boolean {
  if (declaration.type !== "declaration" || !/^\w+$/.test(name)) return false;
  const word = new RegExp(`\\b${name}\\b`);
  if (declaration.text.split(word).length > 2) return false;
  const reads = `((if|while)\\s*\\([\\s!]*)?((std::)?cin\\b[^;{|&]*>>|scanf\\b[^;{|)]*&)\\s*${name}\\s*[>,;)]`;
  const assigns = `(for\\s*\\(\\s*)?${name}\\s*=(?!=|[^;]*\\b${name}\\b)`;
  const sets = new RegExp(`^(${reads}|${assigns})`);
  let uses = childrenOf(declaration.parent).filter((node) => node.startIndex >= declaration.endIndex);
  for (;;) {
    const [first, second] = uses.filter((node) => word.test(node.text));
    if (!first || sets.test(first.text)) return true;
    // If only one loop or branch names it, the same may hold inside that.
    if (second || !/^(for|while|if|compound)_statement$/.test(first.type)) return false;
    uses = childrenOf(first);
  }
}
