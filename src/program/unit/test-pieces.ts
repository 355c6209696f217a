// Divides a teacher's Python or Java source into the pieces that can be cut out of it.
import type { SyntaxNode } from "../syntax-tree/parse.js";

/** As "Class.method[case]". */
export interface TestNames {
  hidden: readonly string[];
  shown: readonly string[];
}

export interface Piece {
  start: number;
  end: number;
  /** What takes its place, so that the source still compiles. */
  filler: string;
  /** The names that it defines or fills. It is needed only through those. */
  names: string[];
  isHidden: boolean;
  /** Its words, but for those of the pieces inside it. */
  words: string[];
  inside: Piece[];
}

export interface Pieces {
  /** With its comments blanked. */
  text: string;
  /** The words that are in no piece. */
  words: string[];
  /** Each comes before those inside it. */
  pieces: Piece[];
}

type Part = Omit<Piece, "words" | "inside">;

const FUNCTIONS = ["function_definition", "method_declaration"];
const CLASSES = ["class_definition", "class_declaration"];
const IMPORTS = ["import_statement", "import_from_statement"];
const COMMENTS = ["comment", "line_comment", "block_comment"];
/** A framework or the language calls these, whether or not they are named. */
const CALLED_UNNAMED = /^(__|pytest|load_tests$|(async)?(setup|teardown)|run$)/i;

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\w$]+/gu) ?? [];
}

export function piecesIn(root: SyntaxNode, source: string, tests: TestNames): Pieces {
  const all = (...types: string[]) => root.descendantsOfType(types).filter((node) => node !== null);
  const text = all(...COMMENTS)
    .filter((node) => !node.text.startsWith("#!"))
    .reduce(
      (rest, { startIndex, endIndex, text }) =>
        rest.slice(0, startIndex) + text.replace(/[^\r\n]/g, " ") + rest.slice(endIndex),
      source,
    );
  const isPython = root.type === "module";
  const part = (node: SyntaxNode, names: string[], isHidden = false): Part => {
    const { startIndex: start, endIndex: end } = decorated(node);
    const isCalled = names.some((name) => CALLED_UNNAMED.test(name));
    // Python has no empty class or function.
    return { start, end, filler: isPython ? "0" : "", names: isCalled ? [] : names, isHidden };
  };
  const isTestClass = (node: SyntaxNode | null): boolean =>
    !!node &&
    (/TestCase\b/.test(node.childForFieldName("superclasses")?.text ?? "") ||
      [...tests.hidden, ...tests.shown].some((test) => partsOf(test).slice(0, -1).includes(nameOf(node))));
  // A hand-in may use the members of any other class, on an object that a test gives it.
  const isOurs = (node: SyntaxNode): boolean => {
    const place = decorated(node).parent;
    const owner = place?.parent;
    if (!place || !owner) return true;
    return CLASSES.includes(owner.type) && (isTestClass(owner) || /\bstatic\b/.test(modifiersOf(node)));
  };
  const holdsShown = (node: SyntaxNode): boolean =>
    tests.shown.some((test) => partsOf(test).includes(nameOf(node))) ||
    node.descendantsOfType(FUNCTIONS).some((each) => each && isShown(each, tests));

  const parts = all(...FUNCTIONS, ...CLASSES, "field_declaration").flatMap((node) => {
    const isClass = CLASSES.includes(node.type);
    if (FUNCTIONS.includes(node.type) && fit(node, tests.hidden) > 0 && !isShown(node, tests))
      return part(node, [], true);
    if (!isOurs(node) || holdsShown(node) || (!isClass && actsUnnamed(node))) return [];
    const declared = node.childrenForFieldName("declarator").map(nameOf);
    const alias = /fixture\(.*\bname\s*=\s*["'](\w+)/s.exec(decoratorsOf(node))?.slice(1) ?? [];
    return part(node, declared.length > 0 ? declared : [nameOf(node), ...alias]);
  });
  const filling = all("expression_statement").flatMap((node) => {
    const method = node.parent?.parent;
    const isSetUp =
      !!method &&
      FUNCTIONS.includes(method.type) &&
      isOurs(method) &&
      !!ownerOf(method) &&
      !isShown(method, tests);
    const start = isPython && isSetUp ? /^(?:self|cls)\.(\w+)/ : /^(?:this\.)?(\w+)/;
    const name = (isSetUp || (isPython && isOurs(node))) && start.exec(node.text)?.[1];
    const target = node.firstChild?.childForFieldName("left")?.text ?? "";
    const names = /^\w+(\s*,\s*\w+)+$/.test(target) ? wordsIn(target) : [name || ""];
    return name ? { part: part(node, names), isFirst: /^((self|cls|this)\.)?[\w\s,]+$/.test(target) } : [];
  });
  // `CASES.append(1)` belongs to CASES, but `random.seed(1)` is there for its effect.
  const assigned = new Set(filling.flatMap(({ part, isFirst }) => (isFirst ? part.names : [])));
  parts.push(...filling.flatMap(({ part }) => (part.names.every((name) => assigned.has(name)) ? part : [])));
  for (const node of isPython ? all(...IMPORTS) : []) if (isOurs(node)) parts.push(...importedBy(node, part));
  for (const node of all("import_declaration"))
    if (!node.text.includes("*")) parts.push(part(node, wordsIn(node.text).slice(-1)));
  return nested(
    text,
    parts.filter(({ names, isHidden }) => isHidden || names.length > 0),
  );
}

/** The statement, and each of its names. A harmless one stands in for a name that is cut, so the commas can stay. */
function importedBy(node: SyntaxNode, part: (node: SyntaxNode, names: string[]) => Part): Part[] {
  const each = node.childrenForFieldName("name").filter((child) => child !== null);
  const nameIn = (child: SyntaxNode) => wordsIn((child.childForFieldName("alias") ?? child).text).slice(0, 1);
  const filler = node.type === "import_statement" ? "sys" : "__name__ as _";
  return [
    part(node, each.flatMap(nameIn)),
    ...each.map((child) => ({ ...part(child, nameIn(child)), filler })),
  ];
}

function nested(text: string, parts: Part[]): Pieces {
  const whole = { start: 0, end: text.length, inside: [] as Piece[] };
  const pieces = parts
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .map((part): Piece => ({ ...part, words: [], inside: [] }));
  const open: (typeof whole)[] = [];
  for (const piece of pieces) {
    while ((open.at(-1)?.end ?? Infinity) <= piece.start) open.pop();
    (open.at(-1) ?? whole).inside.push(piece);
    open.push(piece);
  }
  const ownWords = ({ start, end, inside }: typeof whole): string[] =>
    [start, ...inside.map((each) => each.end)].flatMap((from, at) =>
      wordsIn(text.slice(from, inside[at]?.start ?? end)),
    );
  for (const piece of pieces) piece.words = ownWords(piece);
  return { text, words: ownWords(whole), pieces };
}

/** An annotation such as @BeforeEach or @Rule, or a fixture that every test gets. */
function actsUnnamed(node: SyntaxNode): boolean {
  return modifiersOf(node).includes("@") || decoratorsOf(node).includes("autouse");
}

function decoratorsOf(node: SyntaxNode): string {
  return decorated(node).text.slice(0, node.startIndex - decorated(node).startIndex);
}

function isShown(node: SyntaxNode, { shown, hidden }: TestNames): boolean {
  return fit(node, shown) > fit(node, hidden);
}

/** 2 if one of these tests has this function's name and class, 1 if its name alone, as when it is inherited. */
function fit(node: SyntaxNode, tests: readonly string[]): number {
  const [name, owner] = [nameOf(node), nameOf(ownerOf(node))];
  const fits = tests.map((test) => {
    const [own, itsClass = ""] = partsOf(test).reverse();
    return own !== name ? 0 : itsClass === owner ? 2 : 1;
  });
  return Math.max(0, ...fits);
}

function partsOf(test: string): string[] {
  return test.replace(/[[(].*/s, "").split(".");
}

function ownerOf(node: SyntaxNode): SyntaxNode | null {
  let owner = node.parent;
  while (owner && !CLASSES.includes(owner.type)) owner = owner.parent;
  return owner;
}

function decorated(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === "decorated_definition" ? node.parent : node;
}

function nameOf(node: SyntaxNode | null): string {
  return node?.childForFieldName("name")?.text ?? "";
}

function modifiersOf(node: SyntaxNode): string {
  return node.children.find((child) => child?.type === "modifiers")?.text ?? "";
}
