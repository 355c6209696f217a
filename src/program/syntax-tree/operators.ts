// Lists the operators that a program applies, for `forbid` and `require`. The grammars name these nodes alike.
import { C_STYLE, withProse } from "../lexer.js";
import { type CodeNode, child, copyTree, isA } from "./code-node.js";
import { type Grammar, words } from "./grammar.js";
import { OPERATORS } from "./operator-names.js";
import { readSyntaxTree } from "./parse.js";
import { made } from "./rewriting.js";
import type { Scopes } from "./scopes.js";
import type { Use } from "./uses.js";

type Found = { symbol: string; line: number; kind: Use["kind"] };
/** What a name is, at the place of the code that is being read. Null if the program does not define it. */
type Lookup = (name: string) => "type" | "stream" | "value" | null;

/** A pointer's `*` and `&`, declarations, templates and `*args` are other nodes. */
const APPLIES =
  words(`binary_expression unary_expression update_expression assignment_expression fold_expression
  augmented_assignment_expression conditional_expression ternary_expression binary_operator unary_operator
  augmented_assignment comparison_operator boolean_operator not_operator`);
const SPELLINGS = new Map(
  Object.entries({
    ...{ and: "&&", or: "||", not: "!", if: "?:", "?": "?:", not_eq: "!=", compl: "~" },
    ...{ bitand: "&", bitor: "|", xor: "^", and_eq: "&=", or_eq: "|=", xor_eq: "^=" },
  }),
);
/** A teacher who forbids the second may mean the first too, or may want it used. */
const RELATED = new Map(Object.entries({ "===": "==", "!==": "!=", "//": "/", ">>>": ">>" }));
const NUMBER = /^[(\s]*\.?\d[\w.']*([eEpP][-+]\d+\w*)?[)\s]*$/;
const TEXT = /^(concatenated_|template_|raw_)?string(_literal)?$/;
const STREAM = /^(std::)?w?(cout|cerr|clog|cin)$|stream\b/;
const TYPE_DEFINITION = /^(type_definition|alias_declaration|\w*type_parameter_declaration)$/;
/** A macro's body is an expression, statements, or a type. */
const AROUND_MACRO = ["void f() { return (BODY\n); }", "void f() { BODY\n; }", "void f() { BODY\n x; }"];

/** Each operator in the student's files, under every name that a rule may give it: `x += 1` uses `+=` and `+`. */
export async function operatorsIn(scopes: Scopes, grammar: Grammar): Promise<Use[]> {
  const uses: Use[] = [];
  for (const { root } of scopes.files.filter(({ isProvided }) => !isProvided)) {
    const nodes = evaluatedIn(root);
    const hasError = nodes.some(({ type }) => type === "ERROR");
    for (const node of nodes) {
      const lookup: Lookup = (name) => meaningOf(name, node, scopes);
      const isMacro = node.original === "preproc_arg" && node.field === "value";
      for (const { symbol, line, kind } of isMacro
        ? await inMacro(node, grammar, lookup, hasError)
        : appliedBy(node, lookup)) {
        const at = { ...made(node, "operator", symbol), parent: node, line };
        const plain = /^(\+\+|--|[^=!<>]+=|[<>]{2,}=)$/.test(symbol) ? symbol.slice(0, -1) : symbol;
        uses.push({ node: at, kind, paths: [[symbol], [plain]] });
        const related = RELATED.get(plain);
        if (related) uses.push({ node: at, kind: "unclear", paths: [[related]] });
      }
    }
  }
  return uses;
}

/** Without annotations, and the conditions that only the preprocessor works out. */
function evaluatedIn(node: CodeNode, found: CodeNode[] = []): CodeNode[] {
  const isForPreprocessor = node.field === "condition" && node.parent?.original.startsWith("preproc_");
  if (node.type === "ignored" || isForPreprocessor) return found;
  found.push(node);
  for (const each of node.children) evaluatedIn(each, found);
  return found;
}

function appliedBy(node: CodeNode, lookup: Lookup): Found[] {
  if (node.original === "cast_expression") {
    // The parser cannot tell whether `(a) * b` is a cast.
    const type = child(node, "type");
    const symbol = /^[-+*&](?![-+&])/.exec(child(node, "value")?.text ?? "")?.[0];
    const isName = type && /^\w+$/.test(type.text) && (type.children[0] ?? type).type === "name";
    const meaning = isName ? lookup(type.text) : "type";
    return symbol && meaning !== "type"
      ? [{ symbol, line: node.line, kind: meaning ? "certain" : "unclear" }]
      : [];
  }
  if (!APPLIES.has(node.original) && node.type !== "ERROR") return [];
  return (node.tokens ?? []).flatMap(({ text, line }) => {
    const symbol = node.type === "ERROR" ? text : (SPELLINGS.get(text) ?? text);
    const kind = OPERATORS.has(symbol) && (node.type === "ERROR" ? "unclear" : kindOf(symbol, node, lookup));
    return kind ? { symbol, line, kind } : [];
  });
}

/** Null where the symbol does no arithmetic: a number's sign, `cout << x`, or what follows a cast. */
function kindOf(symbol: string, node: CodeNode, lookup: Lookup): Use["kind"] | null {
  const [left, right] = [child(node, "left"), child(node, "right") ?? node.children.at(-1)];
  const isSign = /^[-+]$/.test(symbol) && NUMBER.test(right?.text ?? "");
  if (!left) return isSign ? null : "certain";

  const inBrackets = /(?<![\w)\]]\s*)\(\s*([A-Za-z_]\w*)\s*\)$/.exec(left.text.slice(-200))?.[1];
  if (inBrackets && node.original === "binary_expression" && (isSign || /^[*&]$/.test(symbol))) {
    const meaning = lookup(inBrackets);
    if (meaning !== "value") return meaning ? null : "unclear";
  }
  const operands = [left, right];
  for (let at = left; at.original === node.original && child(at, "left"); ) {
    operands.push(child(at, "right"));
    at = child(at, "left") ?? at;
    operands.unshift(at);
  }
  const hasText = operands.some((each) => TEXT.test(each?.original ?? ""));
  if (/^(<<|>>)$/.test(symbol)) {
    const first = operands[0]?.text ?? "";
    const isStream = /^\w+$/.test(first) && lookup(first) ? lookup(first) === "stream" : STREAM.test(first);
    return isStream || hasText ? null : "certain";
  }
  // Joining or formatting text is not what a rule about arithmetic means, but a rule about text may.
  return hasText && /^[+*%]=?$/.test(symbol) ? "unclear" : "certain";
}

/** The parser leaves a macro's body as text. */
async function inMacro(
  macro: CodeNode,
  grammar: Grammar,
  lookup: Lookup,
  hasError: boolean,
): Promise<Found[]> {
  const body = withProse(macro.text.replaceAll("\\\n", " "), C_STYLE, (_, isComment) =>
    isComment ? " " : '""',
  )
    .replace(/\s*##\s*|#/g, "")
    .trim();
  const symbols = body.match(/[-+*/%<>&|^~!=?]+/g)?.map((each) => SPELLINGS.get(each) ?? each) ?? [];
  const as = (kind: Use["kind"], all = symbols): Found[] =>
    all.flatMap((symbol) => (OPERATORS.has(symbol) ? { symbol, kind, line: macro.line } : []));
  if (OPERATORS.has(body)) return as("certain");
  for (const around of /\W/.test(body) ? AROUND_MACRO : []) {
    const text = around.replace("BODY", () => body);
    const root = await readSyntaxTree(grammar, text, (tree) =>
      tree.hasError ? null : copyTree(tree, text, grammar.names?.types),
    );
    if (!root) continue;
    const found = evaluatedIn(root).flatMap((node) => appliedBy(node, lookup));
    // With `#define NEXT + 1`, the file has `x NEXT`, which cannot be parsed.
    const leading = hasError && /^[-+*&]/.test(body) ? as("unclear", symbols.slice(0, 1)) : [];
    return [...found.map((each) => ({ ...each, line: macro.line })), ...leading];
  }
  return as("unclear");
}

function meaningOf(name: string, node: CodeNode, scopes: Scopes): ReturnType<Lookup> {
  const [found] = scopes.around(node).flatMap(({ names }) => names.get(name) ?? []);
  if (!found)
    return !scopes.rules.compiled || /^[A-Z\d_]{2,}$/.test(name) ? "value" : /_t$/.test(name) ? "type" : null;
  const { parent } = found.name;
  const isAlias = [parent, parent?.parent].some((each) => TYPE_DEFINITION.test(each?.original ?? ""));
  const isMacroOfType =
    found.value?.type === "macro" &&
    /^[\w\s*]*\b(int|long|short|char|unsigned|\w+_t)[\s*]*$/.test(found.value.text);
  if (isAlias || isMacroOfType || isA(found.value, "class")) return "type";
  return STREAM.test(found.type?.text ?? "") ? "stream" : "value";
}
