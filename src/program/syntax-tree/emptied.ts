// Makes a stub of a program: its functions and classes as they are declared, with nothing in them.
import type { Language } from "../language.js";
import { fileOf, isPartOf, type Source, type SourceFile, textOf } from "../source.js";
import { type Edit, replacing, withEdits } from "./edits.js";
import { childrenOf, readSyntaxTree, type SyntaxNode } from "./parse.js";

/** The node to replace, and its new text. Null leaves this node, and looks inside it. */
type Emptying = (node: SyntaxNode) => [SyntaxNode | null, string] | null;

const field = (node: SyntaxNode, name: string): SyntaxNode | null => node.childForFieldName(name);

const PYTHON_KEPT = /^(\w*import_(from_)?statement|(function|class|decorated)_definition|comment)$/;

const python: Emptying = (node) => {
  if (node.type === "block" && node.parent?.type === "function_definition") return [node, "pass"];
  // These run as the file loads, and may use what has been emptied.
  if (node.type === "type") return [node, "object"];
  if (node.parent?.type.endsWith("default_parameter") && field(node.parent, "value")?.equals(node))
    return [node, "None"];
  if (node.type === "decorator") {
    const name = /[\p{L}\w]+/u.exec(node.text)?.[0];
    const isOwn = new RegExp(`^((async )?def |class )?${name}\\s*[(:=]`, "mu").test(node.tree.rootNode.text);
    return [node, isOwn ? "@(lambda it: it)" : node.text];
  }
  const isStatement = node.parent?.type === "module" || node.parent?.type === "block";
  if (!isStatement || PYTHON_KEPT.test(node.type)) return null;
  // A name stays defined, so that the file still loads.
  const [assignment] = childrenOf(node).filter(({ type }) => type === "assignment");
  const name = assignment && field(assignment, "right") && field(assignment, "left");
  return [node, name?.type === "identifier" ? `${name.text} = None` : "pass"];
};

const SCRIPT_FUNCTION =
  /^((generator_)?function(_declaration|_expression)?|arrow_function|method_definition)$/;

const script: Emptying = (node) => {
  if (SCRIPT_FUNCTION.test(node.type)) return [field(node, "body"), "{}"];
  const isLinking = /\b(require|import|exports|prototype)\b/.test(node.text);
  if (node.type === "variable_declarator" || node.type.endsWith("field_definition")) {
    const value = field(node, "value");
    return isLinking || /function|class|object/.test(value?.type ?? "") ? null : [value, "undefined"];
  }
  const isWork = node.parent?.type === "program" && /^(?!import|export).*_statement$/.test(node.type);
  return isWork && !isLinking ? [node, ";"] : null;
};

const JAVA_ZEROS: Partial<Record<string, string>> = {
  boolean_type: "false",
  integral_type: "0",
  floating_point_type: "0",
};

const java: Emptying = (node) => {
  // An empty constructor sets no field.
  if (node.type === "modifiers" && node.parent?.type === "field_declaration")
    return [node, node.text.replace(/\bfinal\b/, "")];
  if (node.type === "constructor_body") {
    const [first] = childrenOf(node);
    return [node, first?.type === "explicit_constructor_invocation" ? `{ ${first.text} }` : "{}"];
  }
  const declaration = node.type === "variable_declarator" ? node.parent : node;
  const type = (declaration && field(declaration, "type")?.type) ?? "";
  const zero = JAVA_ZEROS[type] ?? "null";
  if (node.type === "variable_declarator") return [field(node, "value"), zero];
  if (node.type !== "method_declaration") return null;
  return [field(node, "body"), type === "void_type" ? "{}" : `{ return ${zero}; }`];
};

const c: Emptying = (node) => {
  if (node.type !== "function_definition") return null;
  const type = field(node, "type")?.text ?? "void";
  const body = field(node, "body");
  if (field(node, "declarator")?.type === "pointer_declarator") return [body, "{ return 0; }"];
  return [body, type === "void" ? "{}" : `{ static ${type} none; return none; }`];
};

const rust: Emptying = (node) =>
  node.type === "function_item" ? [field(node, "body"), "{ Default::default() }"] : null;

const BY_GRAMMAR: Partial<Record<string, Emptying>> = {
  ...{ python, java, rust, c },
  ...{ javascript: script, typescript: script, cpp: c },
};

/** The stub need not compile. Where there is no body to empty, the sources are blank. */
export async function emptied<Given extends Source>(language: Language, source: Given): Promise<Given> {
  const isCode = ({ path }: SourceFile): boolean => isPartOf(language, path);
  const files: SourceFile[] = [];
  for (const file of source.files) files.push(isCode(file) ? await emptiedFile(language, file) : file);
  if (files.some(({ bytes }, at) => !source.files[at]?.bytes.equals(bytes))) return { ...source, files };
  const blank = files.map((file) => (isCode(file) ? fileOf(file.path, "") : file));
  return { ...source, files: blank };
}

async function emptiedFile({ grammar }: Language, file: SourceFile): Promise<SourceFile> {
  const emptying = grammar && BY_GRAMMAR[grammar.name];
  if (!grammar || !emptying) return file;
  const text = textOf(file);
  const stub = await readSyntaxTree(grammar, text, (root) => {
    const [nodes, edits]: [SyntaxNode[], Edit[]] = [[root], []];
    for (const node of nodes) {
      const [replaced, replacement = ""] = emptying(node) ?? [];
      if (replaced) edits.push(replacing(replaced, replacement));
      else nodes.push(...childrenOf(node));
    }
    return withEdits(text, edits);
  });
  return stub === text ? file : fileOf(file.path, stub ?? "");
}
