// Reads the names that a teacher's source uses. A word in a message, or a function's own variable, is no use of
// anything else that has its name.
import type { SyntaxNode } from "../../syntax-tree/parse.js";
import { handedAt } from "./handed.js";
import { FUNCTION, LAMBDAS, TEXTS } from "./nodes.js";
import { named, namesIn, type Word } from "./words.js";

export interface Mention {
  start: number;
  /** First what it means. Then what else it may mean, and which part it takes. */
  words: [Word, ...Word[]];
  /** What gives the variable its value here. */
  setBy?: "statement" | "call";
}

export type Extent = Pick<SyntaxNode, "startIndex" | "endIndex">;

const NAME = /identifier(_pattern)?$|^this$/;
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

/** In order. */
export function mentionsIn(root: SyntaxNode, text: string): Mention[] {
  const found: { node: SyntaxNode; place: string; around: Scope[] }[] = [];
  const visit = (node: SyntaxNode, place: string, around: Scope[]): void => {
    if (TEXTS.includes(node.type) || (NAME.test(node.type) && node.childCount === 0)) {
      found.push({ node, place, around });
      if (setterAt(place) && place !== "function_definition.declarator") around[0]?.names.add(node.text);
      return;
    }
    if (/^(global|nonlocal)_statement$/.test(node.type)) {
      for (const name of namesIn(node.text)) around[0]?.outer.add(name);
      return;
    }
    const isInitializer =
      /^class_body\./.test(place) && /^(static_initializer|(class_static_)?block)$/.test(node.type);
    const opens = FUNCTION.test(node.type) || LAMBDAS.includes(node.type) || isInitializer;
    const inner = opens ? [{ node, names: new Set<string>(), outer: new Set<string>() }, ...around] : around;
    node.children.forEach((each, at) => {
      const own = `${node.type}.${node.fieldNameForChild(at) ?? ""}`;
      const isHanded = AROUND_TARGET.test(node.type) && !own.startsWith("as_pattern.");
      if (each?.isNamed) visit(each, isHanded ? place : own, opens && own.endsWith(".name") ? around : inner);
    });
  };
  visit(root, "", []);

  return found.flatMap(({ node, place, around }): Mention[] => {
    const setBy = setterAt(place);
    const { text: name, startIndex: start, endIndex: end } = node;
    if (TEXTS.includes(node.type)) {
      if (!/^[\w$#.]+(, ?\w+)*$/.test(name) || KEY.test(text.slice(start - 2, end + 2))) return [];
      const isLookedUp = LOOKS_UP.test(text.slice(Math.max(0, start - 300), start));
      const kinds = isLookedUp ? (["name", "member"] as const) : (["quoted"] as const);
      const [first, ...rest] = namesIn(name).flatMap((name) => kinds.map((kind) => ({ kind, name })));
      return first ? [{ start, words: [first, ...rest], setBy }] : [];
    }
    const isMember =
      /^(\.|->|::)$/.test(node.previousSibling?.type ?? "") || place === "keyword_argument.name";
    const isCalled = place === "method_invocation.name";
    const scope = around.find(({ names, outer }) => names.has(name) && !outer.has(name));
    const words: Mention["words"] = isMember
      ? [{ kind: "member", name }, named(name)]
      : [scope && !isCalled ? { kind: "local", name, scope: scope.node.startIndex } : named(name)];
    // pytest finds a fixture by a parameter's name.
    if (setBy === "call" && root.type === "module" && scope && mayTakeFixtures(scope.node))
      words.push(named(name));
    const after = text.slice(end, end + 200);
    const key = KEY.exec(after);
    const isSet = setBy || /^assignment(_expression)?$/.test(assignedBy(node)?.type ?? "");
    const field = /^\.(\w+)\b(?!\()/.exec(after)?.[1] ?? "";
    if (key && !key[3]) words.push({ kind: "item", name, part: key[1] ?? key[2] ?? "" });
    if (!key && !isSet && !NAMING.test(place))
      words.push({ kind: "item", name, part: "" }, { kind: "field", name, part: field });
    if (!isSet) words.push(...handedAt(node));
    return [{ start, words, setBy }];
  });
}

export function within(mentions: Mention[], { startIndex, endIndex }: Extent): Mention[] {
  const first = (index: number): number => {
    let [low, high] = [0, mentions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((mentions[middle]?.start ?? 0) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return mentions.slice(first(startIndex), first(endIndex));
}

function setterAt(place: string): Mention["setBy"] {
  return PARAMETER.test(place) ? "call" : TARGET.test(place) ? "statement" : undefined;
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
