import type { Fault } from "../../../faults.js";
import { edited, type Source, type SourceFile, textOf, withoutMark } from "../../../source.js";
import type { Grammar } from "../../../syntax-tree/grammar.js";
import { childrenOf, descendantsOf, readSyntaxTree, type SyntaxNode } from "../../../syntax-tree/parse.js";
import { C_GRAMMAR, CPP_GRAMMAR } from "../grammars.js";
import { unsetMessage } from "./warnings.js";

const ALLOCATES = /\b(malloc|realloc|alloca|new)\b/;
/** These set themselves. A program's own class is judged by its fields. */
const LIBRARY_CLASS =
  /^(std::)?(w?string|\w*stream|vector|deque|list|stack|\w*queue|\w*(set|map)|pair|tuple|optional|\w+_ptr|function)\b/;

/** False if each variable is set or read from the input before it is used. */
export async function mayHoldUnset(files: readonly SourceFile[]): Promise<boolean> {
  for (const file of files) {
    const found = await readSyntaxTree(grammarOf(files), textOf(file), hasCandidate);
    if (found !== false) return true;
  }
  return false;
}

/** For each local variable that is declared with no value: the source in which it starts at zero. */
export async function withEachSet(source: Source): Promise<{ source: Source; fault: Fault }[]> {
  const found: { source: Source; fault: Fault }[] = [];
  for (const file of source.files) {
    // This encoding gives back every byte as it was.
    const text = withoutMark(file).bytes.toString("latin1");
    await readSyntaxTree(grammarOf(source.files), text, (root) => {
      for (const { declaration, declarator } of withoutValue(root)) {
        if (declaration.type !== "declaration") continue;
        const at = declarator.endIndex;
        const set = edited(file, () => `${text.slice(0, at)} = {0}${text.slice(at)}`);
        const message = unsetMessage(/\w+/.exec(declarator.text)?.[0] ?? "");
        found.push({
          source: { ...source, files: source.files.map((each) => (each === file ? set : each)) },
          fault: { file: file.path, line: declarator.startPosition.row + 1, variety: "unset", message },
        });
      }
    });
  }
  return found;
}

/** That of C loads in a tenth of the time. */
function grammarOf(files: readonly SourceFile[]): Grammar {
  return files.every(({ path }) => path.endsWith(".c")) ? C_GRAMMAR : CPP_GRAMMAR;
}

function hasCandidate(root: SyntaxNode): boolean {
  return (
    root.hasError ||
    descendantsOf(root, "new_expression", "call_expression", "preproc_arg").some(allocates) ||
    withoutValue(root).some(({ declaration, declarator }) => !isSetAtOnce(declaration, declarator.text))
  );
}

/** The local variables and the fields that are declared with no value. */
function withoutValue(root: SyntaxNode): { declaration: SyntaxNode; declarator: SyntaxNode }[] {
  return descendantsOf(root, "declaration", "field_declaration").flatMap((declaration) => {
    if (/^(translation_unit|declaration_list|function_definition)$/.test(declaration.parent?.type ?? ""))
      return [];
    const isClass = LIBRARY_CLASS.test(declaration.childForFieldName("type")?.text ?? "");
    return declaration.childrenForFieldName("declarator").flatMap((declarator) => {
      if (!declarator || /^(init|function|reference)_declarator$/.test(declarator.type)) return [];
      const hasValue = /^(=|initializer_list)$/.test(declarator.nextSibling?.type ?? "");
      return hasValue || (isClass && declarator.type !== "pointer_declarator")
        ? []
        : { declaration, declarator };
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
    if (!first) return true;
    if (sets.test(first.text)) return !second || first.parent?.type === "compound_statement";
    // If only one loop or branch names it, the same may hold inside that.
    if (second || !/^(for|while|if|compound)_statement$/.test(first.type)) return false;
    uses = childrenOf(first);
  }
}
