// Reads the names that a teacher's source uses. A word in a message, or a function's own variable, is no use of
// anything else that has its name.
import type { SyntaxNode } from "../syntax-tree/parse.js";

export interface Mention {
  start: number;
  /**
   * First what it means: "x", ".x" for a member, or "x@120" for a variable of the function that starts there. Then
   * what else it may mean, and which part it takes: "x[key]", or else "x[]" with "x.member" or "x.". Other quoted
   * text is '"x'.
   */
  words: string[];
}

export const FUNCTION = /^(function_definition|(method|constructor|function)_declaration|method_definition)$/;
const LAMBDA = /^(lambda(_expression)?|arrow_function|function_expression)$/;
const NAME = /identifier(_pattern)?$/;
const STRING = /^(string_content|string_fragment)$/;
const AROUND_TARGET =
  /(_pattern|_pattern_target|pattern_list|(pointer|array|reference|function)_declarator)$/;
const TARGET =
  /^(((augmented_)?assignment|for_statement|for_in_clause|for_in_statement)\.left|as_pattern\.alias|(variable_declarator|enhanced_for_statement|resource)\.name|\w+\.declarator)$/;
const PARAMETER = /^\w*parameters\.|^\w*parameter\.(name|)$|^parameter_declaration\.declarator$/;
/** These hand a name on, and take no part of its value. */
const NAMING = /^(dotted_name|(im|ex)port_specifier|object_pattern|object)\.|_definition\.name$/;
/** Text in quotes is a name in these, as in usefixtures("a") and @MethodSource("Cases#a"). */
const LOOKS_UP = /(etattr|hasattr|fixture\w*|parametrize|patch[.\w]*|@\w+)\([^()]*$/;
const KEY = /^(?:\[|\.get\()\s*(?:["']([^"']*)["']|([-\d: ]+))\s*[\])](\s*=(?!=))?/;

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\w$]+/gu) ?? [];
}

/** A name as it is written. */
export function plain(word: string): string {
  return word.replace(/^\.|[@[].*/gs, "");
}

/** In order. `bound` are the places that give a variable its value, and `parameters` those that a call does. */
export function mentionsIn(root: SyntaxNode, text: string) {
  const mentions: Mention[] = [];
  const [bound, parameters] = [new Set<number>(), new Set<number>()];
  const found: { node: SyntaxNode; place: string; around: Scope[] }[] = [];
  const visit = (node: SyntaxNode, place: string, around: Scope[]): void => {
    if (STRING.test(node.type) || (NAME.test(node.type) && node.childCount === 0)) {
      found.push({ node, place, around });
      if (PARAMETER.test(place)) parameters.add(node.startIndex);
      if (!TARGET.test(place) && !PARAMETER.test(place)) return;
      bound.add(node.startIndex);
      if (place !== "function_definition.declarator") around[0]?.names.add(node.text);
      return;
    }
    if (/^(global|nonlocal)_statement$/.test(node.type)) {
      for (const name of wordsIn(node.text)) around[0]?.outer.add(name);
      return;
    }
    const opens = FUNCTION.test(node.type) || LAMBDA.test(node.type);
    const inner = opens ? [{ node, names: new Set<string>(), outer: new Set<string>() }, ...around] : around;
    node.children.forEach((each, at) => {
      const own = `${node.type}.${node.fieldNameForChild(at) ?? ""}`;
      const isHanded = AROUND_TARGET.test(node.type) && !own.startsWith("as_pattern.");
      if (each?.isNamed) visit(each, isHanded ? place : own, opens && own.endsWith(".name") ? around : inner);
    });
  };
  visit(root, "", []);

  for (const { node, place, around } of found) {
    const { text: name, startIndex: start, endIndex: end } = node;
    if (STRING.test(node.type)) {
      const named = /^[\w$#.]+(, ?\w+)*$/.test(name) && !KEY.test(text.slice(start - 2, end + 2));
      const forms = LOOKS_UP.test(text.slice(Math.max(0, start - 300), start)) ? ["", "."] : ['"'];
      if (named)
        mentions.push({ start, words: wordsIn(name).flatMap((each) => forms.map((form) => form + each)) });
      continue;
    }
    const isMember =
      /^(\.|->|::)$/.test(node.previousSibling?.type ?? "") || place === "keyword_argument.name";
    const isCalled = place === "method_invocation.name";
    const scope = around.find(({ names, outer }) => names.has(name) && !outer.has(name));
    const words = isMember
      ? [`.${name}`, name]
      : [scope && !isCalled ? `${name}@${scope.node.startIndex}` : name];
    // pytest finds a fixture by a parameter's name.
    if (parameters.has(start) && root.type === "module" && scope && mayTakeFixtures(scope.node))
      words.push(name);
    const after = text.slice(end, end + 200);
    const key = KEY.exec(after);
    const isSet = bound.has(start) || /^assignment(_expression)?$/.test(assignedBy(node)?.type ?? "");
    if (key && !key[3]) words.push(`${name}[${key[1] ?? key[2]}]`);
    if (!key && !isSet && !NAMING.test(place))
      words.push(`${name}[]`, `${name}.${/^\.(\w+)\b(?!\()/.exec(after)?.[1] ?? ""}`);
    mentions.push({ start, words });
  }
  return { mentions, bound, parameters };
}

interface Scope {
  node: SyntaxNode;
  names: Set<string>;
  /** Those that it declares global. */
  outer: Set<string>;
}

/** What `self.name` is the left side of. */
function assignedBy({ parent, endIndex }: SyntaxNode): SyntaxNode | null | undefined {
  return parent?.parent?.childForFieldName("left")?.endIndex === endIndex ? parent.parent : null;
}

function mayTakeFixtures(node: SyntaxNode): boolean {
  return node.parent?.type === "decorated_definition" || /^(async )?def +_?test|_test\(/i.test(node.text);
}
