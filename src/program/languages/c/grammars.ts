// How C and C++ are parsed, and how they define and use names, for `forbid` and `require`.
import { withoutCommentsAndStrings } from "../../lexer.js";
import { type CodeNode, child, reshape } from "../../syntax-tree/code-node.js";
import { type Grammar, keyByWord, type NameRules, words } from "../../syntax-tree/grammar.js";
import { asMember, importAs, importOf, inField, made } from "../../syntax-tree/rewriting.js";

/** The headers that C calls math.h and C++ cmath. */
const C_HEADER = /^c?(assert|ctype|float|limits|math|stdio|stdlib|string|time|stdint|stdarg)(\.h)?$/;
/** Those in bits/stdc++.h that are banned for their functions. A container is found by its own name. */
const IN_ALL_HEADERS = ["algorithm", "numeric", "cmath", "math.h", "cstring", "string.h"];

/** How C and C++ define and use names. */
const names: NameRules = {
  types: keyByWord({
    name: "identifier type_identifier field_identifier namespace_identifier",
    keyword: "primitive_type auto",
    member: "field_expression qualified_identifier",
    call: "call_expression new_expression",
    function: "function_definition lambda_expression preproc_function_def",
    class: "class_specifier struct_specifier union_specifier",
    namespace: "namespace_definition",
    block: "compound_statement for_statement for_range_loop catch_clause if_statement while_statement",
  }),
  defines: words(`declaration.declarator field_declaration.declarator parameter_declaration.declarator
    optional_parameter_declaration.declarator variadic_parameter_declaration.declarator for_range_loop.declarator
    type_definition.declarator alias_declaration.name enumerator.name preproc_def.name preproc_params
    type_parameter_declaration optional_type_parameter_declaration.name lambda_capture_initializer.left`),
  wraps:
    words(`init_declarator.declarator pointer_declarator.declarator reference_declarator variadic_declarator
    parenthesized_declarator function_declarator.declarator`),
  unpacks: words("array_declarator.declarator structured_binding_declarator"),
  labels: words("field_designator field_initializer destructor_name preproc_ifdef.name"),
  literals: new Map(),
  standard: ["std"],
  dynamic: /\.dlsym$|^(__)?asm(__)?$/,
  compiled: true,
  rewrite(node) {
    REWRITES.get(node.original)?.(node);
    // Without a body, `struct node` only refers to a type.
    if (node.type === "class" && !child(node, "body")) become(node, child(node, "name"));
    if (node.original === "enum_specifier" && child(node, "body")) node.type = "namespace";
  },
};

const narrowerIntegers = {
  ...{ "long long": "int", "long long int": "int", long: "int", "long int": "int", int: "short" },
  ...{
    "unsigned long long": "unsigned",
    "unsigned long": "unsigned",
    int64_t: "int32_t",
    uint64_t: "uint32_t",
  },
};

const ONLY_IN_CPP =
  /\b(new|delete|class|this|template|typename|namespace|using|operator|private|protected|public|friend|virtual|explicit|mutable|try|catch|throw|concept|requires|and|or|not|xor|compl)\b/g;
/** The declarations between the head and the body of a function in the style of K&R: `int f(n) int n; {`. */
const OLD_STYLE_PARAMETERS =
  /(?<=\))(?<=\w\s{0,9}\([\w,\s]{1,200}\))(?:\s{0,99}(?:\/\*[^*]{0,200}\*\/\s{0,99})?(?!return\b|goto\b)\w{1,99}[ \t*][\w \t*,[\]]{1,200};){1,20}(?=\s*(?:\/\*[^*]{0,200}\*\/\s*)?\{)/g;

export const CPP_GRAMMAR: Grammar = { name: "cpp", names, narrowerIntegers };

/** C's own grammar wants a type before each function, which old C leaves out. That of C++ does not. */
const OLD_C_GRAMMAR: Grammar = {
  ...CPP_GRAMMAR,
  masked: (text) =>
    text
      .replace(ONLY_IN_CPP, (word) => `_${word.slice(1)}`)
      .replace(OLD_STYLE_PARAMETERS, (part) => part.replace(/./g, " ")),
};

export const C_GRAMMAR: Grammar = {
  ...CPP_GRAMMAR,
  name: "c",
  fallback(root) {
    // It takes `f(n) {` for the type `f`, and a name in brackets.
    const isMisread = root
      .descendantsOfType("function_definition")
      .some((node) => node?.childForFieldName("declarator")?.type === "parenthesized_declarator");
    return root.hasError || isMisread ? OLD_C_GRAMMAR : null;
  },
};

const REWRITES = new Map<string, (node: CodeNode) => void>(
  Object.entries({
    field_expression(node: CodeNode) {
      inField("object", child(node, "argument"));
      inField("name", withoutTemplate(child(node, "field")));
    },
    qualified_identifier: rewriteQualified,
    template_function: withoutTemplate,
    template_type: withoutTemplate,
    new_expression: (node: CodeNode) => inField("function", child(node, "type")),
    function_definition: liftDeclarator,
    function_declarator: rewritePrototype,
    preproc_include: rewriteInclude,
    using_declaration: rewriteUsing,
    namespace_definition(node: CodeNode) {
      if (child(node, "name")?.text === "std") reshape(node, "namespace", [child(node, "body")]);
    },
    namespace_alias_definition(node: CodeNode) {
      const path = node.children.at(-1)?.text.replaceAll("::", ".") ?? "";
      reshape(node, "import", [importAs(node, child(node, "name")?.text ?? "", path)]);
    },
    preproc_if(node: CodeNode) {
      if (child(node, "condition")?.text === "0") reshape(node, node.type, [child(node, "alternative")]);
    },
    // The parser leaves a macro's body as text.
    preproc_arg(node: CodeNode) {
      const found = withoutCommentsAndStrings(node.text).matchAll(/((?:\.|->)\s*)?\b([A-Za-z_]\w*)(\s*\()?/g);
      const names = [...found].flatMap(([, dot, word = "", bracket]) =>
        dot && !bracket ? [] : made(node, "name", word),
      );
      const pasted = withoutCommentsAndStrings(node.text).includes("##") ? [made(node, "computed", "")] : [];
      reshape(node, "macro", [...names, ...pasted]);
    },
  }),
);

function become(node: CodeNode, other: CodeNode | undefined, extra: CodeNode[] = []): void {
  if (!other) return;
  node.text = other.text;
  reshape(node, other.type, [...other.children, ...extra]);
}

/** `max<int>` means `max`. */
function withoutTemplate(node: CodeNode | undefined): CodeNode | undefined {
  const others = node?.children.filter(({ field }) => field !== "name");
  if (node?.type.startsWith("template_")) become(node, child(node, "name"), others);
  return node;
}

/** The grammar reads `a::b::c` as `a::(b::c)`. */
function rewriteQualified(node: CodeNode): void {
  if (child(node, "object")) return;
  let object: CodeNode | undefined;
  for (let at: CodeNode | undefined = node; at; ) {
    const isLast: boolean = at.original !== "qualified_identifier";
    const part = withoutTemplate(isLast ? at : child(at, "scope"));
    at = isLast ? undefined : child(at, "name");
    if (part) object = object ? asMember(made(node, "member", node.text), object, part) : part;
  }
  // The greatest int is a constant, and not the function max.
  if (node.text.includes("numeric_limits")) reshape(node, "ignored", []);
  else become(node, object);
}

/** Gives a function its name and parameters, which the grammar keeps inside its declarator. */
function liftDeclarator(node: CodeNode): void {
  let declarator = child(node, "declarator");
  while (declarator && declarator.type !== "function_declarator")
    declarator = child(declarator, "declarator") ?? declarator.children.at(-1);
  if (!declarator) return;
  const others = node.children.filter(({ field }) => field !== "declarator");
  const name = inField("name", child(declarator, "declarator"));
  reshape(node, "function", [name, child(declarator, "parameters"), ...others]);
}

/** A prototype defines nothing, outside a class. But `vector<int> v(n)` is parsed as one too. */
function rewritePrototype(node: CodeNode): void {
  const [name, parameters] = [child(node, "declarator"), child(node, "parameters")];
  if (!name || !parameters) return;
  parameters.type = "block";
  const mayBeVariable =
    parameters.children.length > 0 &&
    parameters.children.every(
      (each) => !child(each, "declarator") && child(each, "type")?.type !== "keyword",
    );
  if (name.original === "identifier" && !mayBeVariable) name.type = "ignored";
}

function rewriteInclude(node: CodeNode): void {
  const name = child(node, "path")?.text.slice(1, -1) ?? "";
  const stem = name === "string" ? undefined : C_HEADER.exec(name)?.[1];
  const headers = (stem ? [`${stem}.h`, `c${stem}`] : [name]).map((each) => made(node, "header", each));
  const implied = name === "bits/stdc++.h" ? IN_ALL_HEADERS : [];
  reshape(node, "import", [...headers, ...implied.map((each) => made(node, "maybe-header", each))]);
}

function rewriteUsing(node: CodeNode): void {
  const path = node.children.at(-1)?.text.replace(/\s/g, "").replace(/^::/, "").replaceAll("::", ".") ?? "";
  const keywords = node.children.filter(({ type }) => type === "keyword");
  const isAll = keywords.some(({ text }) => text === "namespace");
  reshape(node, "import", [...keywords, importOf(node, path, isAll)]);
}
