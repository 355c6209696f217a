import { type CodeNode, child, reshape } from "../../syntax-tree/code-node.js";
import { keyByWord, type NameRules, words } from "../../syntax-tree/grammar.js";
import { asMember, importOf, inField, made } from "../../syntax-tree/rewriting.js";

/** In these, a type stands in the same place as the variable. */
const UNFIELDED = /^(spread_parameter|type_pattern|record_pattern_component)$/;

/** How Java defines and uses names. */
export const javaNames: NameRules = {
  types: keyByWord({
    name: "identifier type_identifier",
    member: "field_access scoped_type_identifier scoped_identifier",
    call: "method_invocation object_creation_expression method_reference",
    function: "method_declaration constructor_declaration lambda_expression",
    class: "class_declaration interface_declaration enum_declaration record_declaration",
    block: "for_statement enhanced_for_statement catch_clause try_with_resources_statement",
    null: "null_literal",
    ignored: "package_declaration marker_annotation annotation",
  }),
  defines:
    words(`local_variable_declaration.declarator field_declaration.declarator constant_declaration.declarator
    formal_parameter.name spread_parameter catch_formal_parameter.name enhanced_for_statement.name resource.name
    lambda_expression.parameters inferred_parameters enum_constant.name instanceof_expression.name type_parameter
    type_pattern record_pattern_component`),
  wraps: words("variable_declarator.name"),
  unpacks: new Set(),
  labels: words("labeled_statement break_statement continue_statement"),
  literals: keyByWord({ String: "string_literal" }),
  standard: ["java", "lang"],
  dynamic: /\.(get(Declared)?Methods?|forName|find(Static|Virtual)|loadClass)$/,
  compiled: true,
  callsOnlyMethods: true,
  rewrite(node) {
    const { original } = node;
    if (node.type === "member") rewriteMember(node, node);
    else if (original === "import_declaration") rewriteImport(node);
    else if (original === "object_creation_expression") inField("function", child(node, "type"));
    else if (original === "class_body" && node.parent?.type === "call") node.type = "class";
    else if (original === "type_identifier" && node.text === "var") node.type = "keyword";
    else if (original === "enhanced_for_statement") rewriteLoop(node);
    else if (original === "generic_type") rewriteGeneric(node);
    else if (node.type === "call") rewriteCall(node);
    else if (original === "type_identifier" && UNFIELDED.test(node.parent?.type ?? "")) node.field = "type";
  },
};

function rewriteMember(node: CodeNode, { children }: CodeNode): void {
  if (!child(node, "object") || !child(node, "name")) asMember(node, children[0], children.at(-1));
}

/** `object.name(…)`, `name(…)` and `object::name`. */
function rewriteCall(node: CodeNode): void {
  const isReference = node.original === "method_reference";
  const object = isReference ? node.children[0] : child(node, "object");
  const name = isReference ? node.children.at(-1) : child(node, "name");
  const called = object ? asMember(made(node, "member", node.text), object, name) : name;
  reshape(node, "call", [inField("function", called), child(node, "arguments")]);
}

/** The loop's variable belongs to the loop. */
function rewriteLoop(node: CodeNode): void {
  const parts = [child(node, "type"), child(node, "name")];
  const others = node.children.filter((each) => !parts.includes(each));
  reshape(node, "block", [made(node, "alias", "", parts), ...others]);
}

/** `List<T>` means `List`. */
function rewriteGeneric(node: CodeNode): void {
  const [type, ...rest] = node.children;
  if (!type) return;
  node.text = type.text;
  if (type.type === "member") rewriteMember(node, type);
  reshape(node, type.type, type.type === "member" ? [...node.children, ...rest] : rest);
}

function rewriteImport(node: CodeNode): void {
  const path =
    node.children.find(({ type }) => type === "member" || type === "name")?.text.replace(/\s/g, "") ?? "";
  const isAll = node.children.some(({ type }) => type === "asterisk");
  reshape(node, "import", [node.children[0], importOf(node, path, isAll)]);
}
