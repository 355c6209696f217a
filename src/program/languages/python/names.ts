// How Python defines and uses names, for `forbid` and `require`.
import { type CodeNode, child, reshape } from "../../syntax-tree/code-node.js";
import { keyByWord, type NameRules, words } from "../../syntax-tree/grammar.js";
import { asMember, importAs, inField, made, quotedName } from "../../syntax-tree/rewriting.js";

export const pythonNames: NameRules = {
  types: keyByWord({
    name: "identifier",
    member: "attribute",
    function: "function_definition lambda",
    class: "class_definition",
    block: "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    body: "block",
    file: "module",
    null: "none",
    // An annotation does nothing.
    ignored: "type future_import_statement",
  }),
  defines: words(`assignment.left augmented_assignment.left for_statement.left for_in_clause.left parameters
    lambda_parameters named_expression.name as_pattern.alias except_clause.alias global_statement case_pattern`),
  definesIn: keyByWord({ function: "named_expression.name", file: "global_statement" }),
  wraps: words("default_parameter.name typed_default_parameter.name typed_parameter"),
  unpacks: words(`pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern
    as_pattern_target tuple list dotted_name splat_pattern`),
  labels: words("keyword_argument.name keyword_pattern"),
  literals: keyByWord({
    list: "list list_comprehension",
    dict: "dictionary dictionary_comprehension",
    set: "set set_comprehension",
    str: "string",
    tuple: "tuple",
  }),
  standard: ["builtins"],
  definesInOrder: true,
  mainOnly: /^\(?\s*(__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)\s*\)?$/,
  dynamic:
    /^builtins\.(eval|exec|getattr|globals|vars|__import__|__builtins__|get_ipython)$|\.(import_module|methodcaller|attrgetter|__getattribute__)$|(builtins|sys)\.(modules|__dict__)$/,
  uniqueMethods:
    /^(list\.(sort|reverse|append|extend|insert)|str\.(?!count|index)\w+|dict\.(get|keys|values|items))$/,
  rewrite(node) {
    if (node.original === "attribute") inField("name", child(node, "attribute"));
    else if (node.type === "name" && /^(self|cls)$/.test(node.text)) node.type = "this";
    else if (node.type === "keyword" && node.text === "in" && node.parent?.type.startsWith("for"))
      node.type = "ignored";
    else if (node.type === "call") rewriteCall(node);
    else if (/^import_(from_)?statement$/.test(node.type)) rewriteImport(node);
  },
};

/** Calls that import a module or reach a member by its name in quotes. */
function rewriteCall(node: CodeNode): void {
  const called = child(node, "function");
  const [first, second] = child(node, "arguments")?.children ?? [];
  const [module, member] = [quotedName(first), quotedName(second)];
  if (called?.text === "super") node.type = "super";
  else if (module && /^(__import__|(importlib\.)?import_module)$/.test(called?.text ?? "")) {
    reshape(node, "module", [inField("", called)]).text = module;
  } else if (member && called?.text === "getattr") {
    asMember(node, first, made(node, "name", member));
    reshape(node, "member", [inField("", called), ...node.children]);
  }
}

function rewriteImport(node: CodeNode): void {
  const from = child(node, "module_name")?.text.replace(/^\.+/, "");
  const parts = node.children.flatMap((each) => {
    if (each.type === "wildcard_import") return made(each, "open", from ?? "");
    if (each.field !== "name") return each.type === "keyword" ? each : [];
    const { text } = child(each, "name") ?? each;
    const path = from ? `${from}.${text}` : text;
    const alias = child(each, "alias")?.text ?? (from === undefined ? null : text);
    const [top = ""] = path.split(".");
    return alias ? importAs(each, alias, path) : [importAs(each, top, top), made(each, "module", path)];
  });
  reshape(node, "import", parts);
}
