// A hook or a set-up runs for all tests, but may ask which test it serves. Finds the branches and table entries that
// it chooses by a label that only secret tests have: the name of a test, or of its class, module, fixture or mark.
import { descendantsOf, enclosing, type SyntaxNode } from "../../syntax-tree/parse.js";
import { fit, type InFile, isInShown, partsOf, type Tests } from "./definitions.js";
import { type Mention, within } from "./mentions.js";
import { DEFINITION, decorated, FUNCTION, nameOf, TEXTS } from "./nodes.js";
import { namesIn } from "./words.js";

/** A definition, with the names in its decorators and parameters. Those of the whole file have no name. */
export interface Head {
  name: string;
  labels: string[];
  isShown: boolean;
}

export interface Labels {
  /** For each shown test. */
  shown: string[][];
  secret: string[];
}

export interface Choices {
  /** The conditions and branches that no shown test takes. */
  untaken: SyntaxNode[];
  /** Where the source asks which test is running. */
  asks: number[];
  /** Where it has a label of secret tests, or chooses in a way that we cannot follow. */
  labels: { at: number; name: string }[];
}

const ASKS =
  /\b(metafunc|request\.(node|function|cls|instance|module|fixturenames|keywords|(fs)?path)|item\.(name|nodeid|originalname|cls|module|fixturenames|keywords|(fs)?path|\w+_markers?)|_testMethodName|self\.(id\(|__class__|__module__)|(type|isinstance)\(self|PYTEST_CURRENT_TEST|get(Method|Display)Name|getTest(Method|Class)|getTags|current_test_info|(t|ctx|context)\.(name|fullName))/g;
const LABELLED = /(?<=^pytestmark\b).*|(?<=\b(?:test|it|describe)\(\s*["'`])[^"'`]+|(?<=\bTEST\w*\()[^)]+/gm;
const LOOK_UPS = [
  ...["subscript", "subscript_expression", "array_access", "call", "call_expression", "method_invocation"],
  ...["conditional_expression", "ternary_expression"],
  ...["match_statement", "switch_statement", "switch_expression"],
];
const COMPUTES = /[+%{]|\b(format|join)\(/;
const NEGATES = /\b(not|or|None|null|false|find|indexOf|count)\b|[!?]|\|\|/i;

export function headsIn(root: SyntaxNode, mentions: Mention[], tests?: InFile): Head[] {
  const heads = (node: SyntaxNode): Head[] => {
    const inner = node.namedChildren.flatMap((each) => (each ? heads(each) : []));
    if (!DEFINITION.test(node.type)) return inner;
    const endIndex = node.childForFieldName("body")?.startIndex ?? 0;
    const labels = within(mentions, { startIndex: decorated(node).startIndex, endIndex }).flatMap(
      ({ words }) => words.flatMap(({ kind, name }) => (kind === "quoted" ? [] : name)),
    );
    const isHidden = !tests || fit(node, tests.hidden) > fit(node, tests.shown);
    return [{ name: nameOf(node), labels, isShown: !isHidden }, ...inner];
  };
  const labels = (root.text.match(LABELLED) ?? []).flatMap((text) => [text, ...namesIn(text)]);
  return [{ name: "", labels, isShown: !!tests }, ...heads(root)];
}

/** A test has the labels of its fixtures too. */
export function labelsOf(own: Head[], others: Head[], tests: Tests, path: string, paths: string[]): Labels {
  const reach = (start: string[], heads: Head[]): string[] => {
    const found = new Set(["", ...start]);
    for (const label of found)
      for (const head of heads) if (head.name === label) for (const each of head.labels) found.add(each);
    return [...found];
  };
  const hidden = tests.hidden.flatMap((test) => [...partsOf(test), ...namesIn(path)]);
  const shown = own.filter(({ isShown }) => isShown);
  return {
    shown: tests.shown.map((test) => reach([...partsOf(test), ...namesIn(path)], shown)),
    secret: reach([...hidden, ...paths.flatMap(namesIn), ...others.flatMap(({ labels }) => labels)], own),
  };
}

export function choicesIn(root: SyntaxNode, text: string, tests: InFile, { shown, secret }: Labels): Choices {
  const isAsking = (node: SyntaxNode): boolean =>
    (enclosing(node, FUNCTION) ?? node.parent?.parent)?.text.match(ASKS) != null;
  const inShown = shown.flat();
  const holds = (labels: string[], part: string): boolean =>
    part.length < 3
      ? labels.includes(part)
      : labels.some((each) => each.toLowerCase().includes(part.toLowerCase()));
  const isOnlySecret = (part: string): boolean => holds(secret, part) && !holds(inShown, part);
  const partsIn = ({ text }: SyntaxNode): string[] => (/(?<!,) /.test(text) ? [text] : namesIn(text));

  // A variable may hold the answer, as in `name = request.node.name`.
  const holders = descendantsOf(root, "assignment", "variable_declarator").flatMap(
    ({ firstNamedChild, lastNamedChild }) =>
      lastNamedChild?.text.match(ASKS) ? (firstNamedChild?.text ?? []) : [],
  );
  const isAbout = (node: SyntaxNode | null): node is SyntaxNode =>
    !!node &&
    !isInShown(node, tests) &&
    (!!node.text.match(ASKS) ||
      (isAsking(node) && namesIn(node.text).some((name) => holders.includes(name))));
  const unclear = descendantsOf(root, ...LOOK_UPS).filter((node) => isAbout(keyIn(node)));

  const untaken = descendantsOf(root, "if_statement", "elif_clause").flatMap((node) => {
    const [condition, branch] = ["condition", "consequence"].map((field) => node.childForFieldName(field));
    if (!condition || !branch || !isAsking(node) || isInShown(node, tests)) return [];
    const texts = descendantsOf(condition, ...TEXTS).map(partsIn);
    const isPlain = texts.length > 0 && !NEGATES.test(condition.text.replace("is not None", ""));
    const inner = condition.type === "parenthesized_expression" ? condition.firstNamedChild : condition;
    if (isPlain && texts.every((parts) => parts.some(isOnlySecret))) return inner ? [inner, branch] : branch;
    if (!isAbout(condition) || secret.length <= 1) return [];
    const isForShown =
      isPlain && !COMPUTES.test(condition.text) && texts.flat().some((part) => holds(inShown, part));
    if (!isForShown) unclear.push(condition);
    // What follows the branches is for secret tests alone if each shown test takes one of them.
    const chain = chainOf(node);
    const taken = chain.flatMap((each) => {
      const test = each.childForFieldName("condition");
      return test && !/\band\b|&&/.test(test.text) ? descendantsOf(test, ...TEXTS).flatMap(partsIn) : [];
    });
    const isTakenByAll = shown.every((labels) => taken.some((part) => holds(labels, part)));
    if (!isForShown || !isTakenByAll) return [];
    if (/\b(return|continue)\b/.test(branch.text) && chain[0]?.nextNamedSibling) unclear.push(condition);
    return node.equals(chain.at(-1) ?? node) ? (elseOf(node) ?? []) : [];
  });

  const classes = tests.hidden.flatMap((test) => partsOf(test).slice(0, -1));
  const labels = descendantsOf(root, ...TEXTS, "identifier", "property_identifier").flatMap((node) => {
    const isText = TEXTS.includes(node.type);
    const isKey = /^(keyword_argument|pair)$/.test(node.parent?.type ?? "") && !node.previousSibling;
    if (!isText && !isKey && !(classes.includes(node.text) && isAsking(node))) return [];
    const around = node.parent?.parent;
    if (isText && around?.type === "expression_statement") return [];
    // Code may look for a part of a label, as in `"hidden" in name`.
    const mayBePart = isText && (isAsking(node) || around?.type === "comparison_operator");
    const name = partsIn(node).find(
      (part) => (secret.includes(part) && !inShown.includes(part)) || (mayBePart && isOnlySecret(part)),
    );
    return name && !isInShown(node, tests) ? { at: node.startIndex, name } : [];
  });
  if (secret.length > 1) labels.push(...unclear.map(({ startIndex: at, text }) => ({ at, name: text })));
  return { untaken, labels, asks: [...text.matchAll(ASKS)].map(({ index }) => index) };
}

/** What a look-up or a choice of value goes by. */
function keyIn(node: SyntaxNode): SyntaxNode | null {
  if (node.type === "conditional_expression")
    return node.childForFieldName("condition") ?? node.namedChild(1);
  const list = node.childForFieldName("arguments");
  if (list)
    return /\b(get\w*|pop)$/.test(node.text.slice(0, list.startIndex - node.startIndex)) ? list : null;
  return /subscript|access/.test(node.type) ? node.lastNamedChild : node.firstNamedChild;
}

/** The `if` and each `else if` that a branch belongs with. */
function chainOf(node: SyntaxNode): SyntaxNode[] {
  const outer = node.parent?.type === "else_clause" ? node.parent.parent : node.parent;
  const after = (each: SyntaxNode): SyntaxNode[] =>
    alternativesOf(each).flatMap((next) => (isBranch(next) ? [next, ...after(next)] : []));
  return outer && alternativesOf(outer).some((each) => each.equals(node))
    ? chainOf(outer)
    : [node, ...after(node)];
}

function elseOf(node: SyntaxNode): SyntaxNode | undefined {
  const owner = node.type === "elif_clause" ? (node.parent ?? node) : node;
  return alternativesOf(owner).find((each) => !isBranch(each));
}

function alternativesOf(node: SyntaxNode): SyntaxNode[] {
  return node
    .childrenForFieldName("alternative")
    .flatMap((each) => (each?.type === "else_clause" ? each.lastNamedChild : each) ?? []);
}

function isBranch({ type }: SyntaxNode): boolean {
  return type === "if_statement" || type === "elif_clause";
}
