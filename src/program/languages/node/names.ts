// How JavaScript and TypeScript define and use names, for `forbid` and `require`.
import { type CodeNode, child, reshape } from "../../syntax-tree/code-node.js";
import { keyByWord, type NameRules, words } from "../../syntax-tree/grammar.js";
import { alias, asMember, importAs, inField, made, quotedName } from "../../syntax-tree/rewriting.js";

const EXPORTS = /^(module\.)?exports$/;

/** A name in a block counts for its whole function. */
export const nodeNames: NameRules = {
  types: keyByWord({
    name: `identifier type_identifier property_identifier private_property_identifier shorthand_property_identifier
      shorthand_property_identifier_pattern`,
    member: "member_expression",
    call: "call_expression new_expression",
    function: `function_declaration function_expression generator_function generator_function_declaration
      arrow_function method_definition`,
    class: "class_declaration abstract_class_declaration object enum_declaration",
    namespace: "internal_module",
    ignored: `type_annotation type_arguments type_parameters type_alias_declaration interface_declaration
      function_signature method_signature abstract_method_signature ambient_declaration export_clause`,
  }),
  defines: words(`variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter
    for_in_statement.left assignment_expression.left pair.key field_definition.property
    public_field_definition.name enum_body.name enum_assignment.name`),
  definesIn: keyByWord({ file: "assignment_expression.left" }),
  wraps: words("assignment_pattern.left required_parameter.pattern optional_parameter.pattern"),
  unpacks: words(
    "array_pattern object_pattern rest_pattern pair_pattern.value object_assignment_pattern.left",
  ),
  labels: words("pair_pattern.key"),
  literals: keyByWord({ Array: "array", String: "string template_string", RegExp: "regex" }),
  standard: ["globalThis"],
  mainOnly:
    /^\(\s*(require\.main\s*===?\s*module|module\s*===?\s*require\.main|!module\.parent|import\.meta\.main)\s*\)$/,
  dynamic: /^(globalThis\.)+(eval|Function|require|Reflect\.get|vm)$/,
  uniqueMethods:
    /^(Array\.(sort|toSorted|reverse|toReversed|map|filter|reduce|find|flat|join|push|pop|splice)|String\.(split|replace|replaceAll|trim|repeat))$/,
  rewrite(node) {
    const { type, text } = node;
    if (EXPORTS.test(text) && (type === "member" || node.original === "identifier"))
      reshape(node, "exports", []);
    else if (type === "keyword" && /^[gs]et$/.test(text)) node.type = "ignored";
    else if (type === "member") rewriteMember(node);
    else if (type === "subscript_expression") rewriteSubscript(node);
    else if (type === "call") rewriteCall(node);
    else if (type === "import_statement") rewriteImport(node);
    else if (type === "variable_declarator") rewriteDestructuring(node);
    else if (node.original === "object") rewriteObject(node);
  },
};

/** `Array.prototype.sort` means `Array.sort`. */
function rewriteMember(node: CodeNode): void {
  inField("name", child(node, "property"));
  const object = child(node, "object");
  if (child(object, "property")?.text === "prototype")
    reshape(node, "member", [child(object, "object"), child(node, "name")]);
}

function rewriteSubscript(node: CodeNode): void {
  const [object, index] = [child(node, "object"), child(node, "index")];
  const name = quotedName(index);
  const isLibrary = /^(Math|globalThis|global|\w+\.prototype)$/.test(object?.text ?? "");
  const isKnown = index?.type === "number" || index?.text.startsWith("Symbol.");
  if (name) asMember(node, object, made(node, "name", name));
  else if ((isCalledAtOnce(node) || isLibrary) && !isKnown) node.type = "computed";
}

function isCalledAtOnce({ field, parent }: CodeNode): boolean {
  return field === "function" || /^(call|apply|bind)$/.test(child(parent, "property")?.text ?? "");
}

function rewriteCall(node: CodeNode): void {
  const called = inField("function", child(node, "function") ?? child(node, "constructor"));
  const source = quotedName(child(node, "arguments")?.children[0]);
  if (source && /^(require|import)$/.test(called?.text ?? ""))
    reshape(node, "module", []).text = pathOf(source);
}

/** What a module exports are its own functions, not methods that any object might have. */
function rewriteObject(node: CodeNode): void {
  const { parent } = node;
  if (parent?.type === "export_statement" || child(parent, "left")?.type === "exports")
    node.type = "namespace";
  else {
    const shorthands = node.children.filter(({ original }) => original === "shorthand_property_identifier");
    reshape(node, "class", [...node.children, ...shorthands.map((each) => alias(each, each.text))]);
  }
}

/** `const { max: m } = Math` means `const m = Math.max`. */
function rewriteDestructuring(node: CodeNode): void {
  const [pattern, value] = [child(node, "name"), child(node, "value")];
  if (pattern?.type !== "object_pattern" || !value || !/^([\w.]+|require\(.{1,80}\))$/.test(value.text))
    return;
  const copy = (each: CodeNode): CodeNode => reshape({ ...each }, each.type, each.children.map(copy));
  const plain = pattern.children.filter((each) => (child(each, "value") ?? each).type === "name");
  const aliases = plain.map((each) => {
    const key = made(each, "name", (child(each, "key") ?? each).text);
    const member = asMember(made(each, "member", each.text), copy(value), key);
    return alias(each, (child(each, "value") ?? each).text, member);
  });
  pattern.children = pattern.children.filter((each) => !plain.includes(each));
  reshape(node, node.type, [...node.children, ...aliases]);
}

function rewriteImport(node: CodeNode): void {
  const descendants = (each: CodeNode): CodeNode[] => [
    each,
    ...(each.type === "import_specifier" ? [] : each.children.flatMap(descendants)),
  ];
  const parts = descendants(node);
  const path = pathOf(quotedName(parts.find(({ field }) => field === "source")) ?? "");
  const names = parts.flatMap((each) => {
    const name = each.type === "import_specifier" ? child(each, "name")?.text : undefined;
    if (name) return importAs(each, child(each, "alias")?.text ?? name, `${path}.${name}`);
    return each.type === "name" ? importAs(each, each.text, path) : [];
  });
  reshape(node, "import", [node.children[0], made(node, "module", path), ...names]);
}

/** "node:fs/promises" is fs.promises, and "./lib/sort.js" is lib.sort. */
function pathOf(source: string): string {
  return source.replace(/^node:|^(\.\.?\/)+|\.[cm]?[jt]s$/g, "").replaceAll("/", ".");
}
