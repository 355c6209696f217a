// Divides a teacher's source into the pieces that can be cut out of it: each definition, each name of a
// declaration, and each statement that sets a variable up.
import { childrenOf, type SyntaxNode } from "../syntax-tree/parse.js";
import { FUNCTION, type Mention, mentionsIn, plain, wordsIn } from "./test-names.js";

/** As "Class.method[case]". */
export interface TestNames {
  hidden: readonly string[];
  shown: readonly string[];
}

export interface Known extends TestNames {
  isTestFile: boolean;
  /** The reference's source. */
  solution: string;
  /** The variables, of all the sources, that hold something which can be filled. */
  variables: ReadonlySet<string>;
}

interface Span {
  start: number;
  end: number;
}

export interface Piece extends Span {
  /**
   * A group, such as a loop or a declaration, is needed through the pieces inside it, and any other through its
   * names. An action may matter though nothing names it.
   */
  kind: "hidden" | "group" | "definition" | "value" | "action";
  /** The names that it defines or fills. */
  names: string[];
  /** What takes its place, so that the source still compiles. "," if it goes with a comma. */
  filler: string;
  /** It uses the submission, so its value is not the teacher's. */
  isComputed: boolean;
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
  /** The loops and functions, with the variables through which values come into them. */
  inlets: (Span & { names: string[] })[];
  variables: string[];
}

/** Where a statement stands. In a helper, which a test may call, a call may be the check itself. */
type Place = "top" | "set-up" | "helper";

const CLASS = /^(class_definition|(class|enum|interface|record)_declaration|(class|struct)_specifier)$/;
const DECLARATION = /^((field|constant|local_variable|lexical|variable)_)?declaration$/;
const COMPOUND =
  /^((for|for_in|enhanced_for|while|do|if|with|try|try_with_resources|export)_statement|static_initializer|for_range_loop|template_declaration)$/;
const BODY = /(block|_body|compound_statement|(else|elif|finally|except|catch)_clause)$/;
const NAMESPACE = /^(namespace_definition|declaration_list|preproc_(if|ifdef|else)|enum_body_declarations)$/;
const COMMENTS = ["comment", "line_comment", "block_comment"];
const LITERAL = /^(integer|float|number|string|true|false)$|_literal$(?<!null_literal)/;
/** A framework or the language calls these, whether or not they are named. */
const CALLED_UNNAMED = /^(__|pytest|load_tests$|(async)?(setup|teardown)|run$|constructor$)/i;

export function piecesIn(root: SyntaxNode, source: string, known: Known): Pieces {
  const text = root
    .descendantsOfType(COMMENTS)
    .flatMap((node) => (node && !node.text.startsWith("#!") ? node : []))
    .reduce(
      (rest, { startIndex, endIndex, text }) =>
        rest.slice(0, startIndex) + text.replace(/[^\r\n]/g, " ") + rest.slice(endIndex),
      source,
    );
  const divider = new Divider(root, text, known);
  // Where a test is a call or a macro, none is hidden, and all of its file is needed.
  if (!known.isTestFile || (/^(module|program)$/.test(root.type) && !text.includes("node:test")))
    divider.visitAll(root, "top");
  const { pieces, inlets, variables, mentions } = divider;
  const whole = { words: [] as string[], inside: [] as Piece[] };
  const open: Piece[] = [];
  pieces.sort((a, b) => a.start - b.start || b.end - a.end || +(b.kind === "group") - +(a.kind === "group"));
  const all: (Piece | Mention)[] = [...pieces, ...mentions];
  for (const each of all.sort((a, b) => a.start - b.start)) {
    while ((open.at(-1)?.end ?? Infinity) <= each.start) open.pop();
    const around = open.at(-1) ?? whole;
    if ("inside" in each) {
      around.inside.push(each);
      open.push(each);
    } else around.words.push(...each.words);
  }
  return { text, words: whole.words, pieces, inlets, variables };
}

class Divider {
  readonly pieces: Piece[] = [];
  readonly inlets: Pieces["inlets"] = [];
  readonly variables: string[] = [];
  readonly mentions: Mention[];
  readonly #bound: Set<number>;
  readonly #parameters: Set<number>;
  readonly #isPython: boolean;
  /** The functions and classes of the reference. */
  readonly #submitted: Set<string>;

  constructor(
    root: SyntaxNode,
    readonly text: string,
    readonly known: Known,
  ) {
    const { mentions, bound, parameters } = mentionsIn(root, text);
    [this.mentions, this.#bound, this.#parameters] = [mentions, bound, parameters];
    this.#isPython = root.type === "module";
    this.#submitted = new Set(known.solution.match(/(?<=\b(def|class|function) +)(?!__)\w+/g));
  }

  visitAll(node: SyntaxNode | null, place: Place): boolean {
    return childrenOf(node)
      .map((each) => this.#visit(each, place))
      .every(Boolean);
  }

  /** True if all that the node does is in pieces. */
  #visit(node: SyntaxNode, place: Place): boolean {
    const { type } = node;
    if (type === "decorated_definition")
      return this.#definition(node.childForFieldName("definition") ?? node);
    if (FUNCTION.test(type) || CLASS.test(type)) return this.#definition(node);
    if (DECLARATION.test(type)) return this.#declaration(node, place);
    if (/^import_(from_)?(statement|declaration)$/.test(type)) return this.#import(node);
    if (/^(expression|assert|delete)_statement$/.test(type)) return this.#statement(node, place);
    if (/^(enum_constant|export_specifier|preproc_def)$/.test(type)) {
      const name = (node.childForFieldName("alias") ?? node.childForFieldName("name"))?.text ?? "";
      const all = type === "enum_constant" ? ["values", "valueOf"] : [];
      return this.#add(node, "definition", [name, ...all], type === "preproc_def" ? "" : ",");
    }
    if (NAMESPACE.test(type) || type === "export_clause") return this.visitAll(node, place) && false;
    if (type === "object") return this.#exported(node);
    if (!BODY.test(type) && !COMPOUND.test(type)) return /^(pass|break|continue)_statement$/.test(type);

    const isStatement = (each: SyntaxNode) =>
      BODY.test(each.type) ||
      /(_statement|_definition|(?<!local_variable)_declaration|^export_clause)$/.test(each.type) ||
      (type === "export_statement" && each.type === "object");
    const inside = childrenOf(node).filter((each) => /block$/.test(type) || isStatement(each));
    const before = this.pieces.length;
    const isWhole = inside.map((each) => this.#visit(each, place)).every(Boolean);
    // What handles an error goes with what may raise it.
    if (/^(except|catch)_clause$/.test(type)) return true;
    if (!COMPOUND.test(type) && !(type === "block" && node.parent?.type === "class_body")) return isWhole;
    this.#noteInlet(node, { startIndex: node.startIndex, endIndex: inside[0]?.startIndex ?? 0 }, this.#bound);
    return isWhole && (this.pieces.length === before || this.#add(node, "group", []));
  }

  #definition(node: SyntaxNode): boolean {
    const { known } = this;
    const [name, marks, body] = [nameOf(node), marksOf(node), node.childForFieldName("body")];
    const isHidden = !known.isTestFile && /visibility\W+(?!visible)\w/.test(marks);
    if (isHidden || (FUNCTION.test(node.type) && fit(node, known.hidden) > 0 && !isShown(node, known)))
      return this.#add(node, "hidden", []);
    if (CLASS.test(node.type)) {
      this.visitAll(body, "top");
      const holdsShown =
        known.shown.some((test) => partsOf(test).includes(name)) ||
        childrenOf(body).some((each) => isShown(each.childForFieldName("definition") ?? each, known));
      return !holdsShown && this.#add(node, "definition", [name]);
    }
    if (isShown(node, known) || this.#isHandedOver(node)) return false;
    const isHook = CALLED_UNNAMED.test(name) || actsUnnamed(node);
    const isMaker = /^(__init__|constructor)$/.test(name) || name === nameOf(ownerOf(node));
    const isSetUp = isHook || isMaker || marks.includes("fixture") || this.#isCalledToSetUp(node, name);
    this.visitAll(body, isSetUp ? "set-up" : "helper");
    const head = { startIndex: node.startIndex, endIndex: body?.startIndex ?? 0 };
    if (isMaker || !(isHook || marks.includes("fixture"))) this.#noteInlet(node, head, this.#parameters);
    const alias = /fixture\(.*\bname\s*=\s*["'](\w+)/s.exec(marks)?.slice(1) ?? [];
    return !isHook && !isMaker && this.#add(node, "definition", [name, ...alias]);
  }

  /** Whether a statement calls it for its effect, and only outside the tests and their helpers. */
  #isCalledToSetUp({ tree }: SyntaxNode, name: string): boolean {
    const calls = this.mentions.filter(({ words }) => words.includes(`${name}[]`));
    const callers = calls.map(({ start }) =>
      enclosing(tree.rootNode.descendantForIndex(start), (type) => FUNCTION.test(type)),
    );
    const isSetUp = (each: SyntaxNode | null) =>
      !each || nameOf(each) === name || CALLED_UNNAMED.test(nameOf(each)) || /@Before/.test(marksOf(each));
    return callers.some((each) => !each || nameOf(each) !== name) && callers.every(isSetUp);
  }

  /** A hand-in may use any member of an object that a test gives it, and not only those that the reference does. */
  #isHandedOver(node: SyntaxNode): boolean {
    const owner = ownerOf(node);
    const { hidden, shown, solution } = this.known;
    if (!owner || /static|classmethod/.test(marksOf(node)) || /TestCase\b/.test(headOf(owner))) return false;
    if ([...hidden, ...shown].some((test) => partsOf(test).includes(nameOf(owner)))) return false;
    if (/\b(extends|implements)\b/.test(headOf(owner)) || /def __(?!init)\w+__/.test(owner.text)) return true;
    const members = childrenOf(owner.childForFieldName("body")).flatMap((each) => [
      nameOf(each.childForFieldName("definition") ?? each),
      ...each.childrenForFieldName("declarator").map(nameOf),
      ...(each.text.match(/(?<=\bself\.)\w+(?= *=)/g) ?? []),
    ]);
    return members.some((name) => /^(?!__)\w+$/.test(name) && new RegExp(`\\.${name}\\b`).test(solution));
  }

  #declaration(node: SyntaxNode, place: Place): boolean {
    if (actsUnnamed(node) || (place === "top" && this.#isHandedOver(node))) return false;
    const each = node.children.flatMap((one, at) =>
      one &&
      (one.type === "variable_declarator" || node.fieldNameForChild(at) === "declarator") &&
      one.isNamed
        ? one
        : [],
    );
    const areCut = each.map((one) => {
      const [target, value] = [one.childForFieldName("name"), one.childForFieldName("value")];
      if (target?.type === "object_pattern")
        return this.#exported(target) && this.#add(one, "group", [], ",");
      const names = this.#within(target ?? one).flatMap(({ start, words }) =>
        this.#bound.has(start) && !this.#parameters.has(start) ? words.slice(0, 1) : [],
      );
      return this.#addValue(one, names, value, ",");
    });
    return each.length > 0 && areCut.every(Boolean) && this.#add(node, "group", []);
  }

  /** The members of `module.exports = { … }`, or of `const { … } = require(…)`. */
  #exported(node: SyntaxNode): boolean {
    return childrenOf(node)
      .map((each) => {
        const name = node.type === "object" ? this.#within(each)[0] : this.#within(each).at(-1);
        return (
          each.type !== "spread_element" && this.#add(each, "definition", name?.words.slice(0, 1) ?? [], ",")
        );
      })
      .every(Boolean);
  }

  /** A harmless name stands in for one that is cut, so that Python's commas can stay. */
  #import(node: SyntaxNode): boolean {
    if (node.type === "import_declaration")
      return !node.text.includes("*") && this.#add(node, "definition", wordsIn(node.text).slice(-1));
    const filler = !this.#isPython ? "," : node.type === "import_statement" ? "sys" : "__name__ as _";
    const each = this.#isPython
      ? node.childrenForFieldName("name")
      : node.descendantsOfType("import_specifier");
    const areCut = each.map((one) => {
      const names = wordsIn((one?.childForFieldName("alias") ?? one)?.text ?? "").slice(0, 1);
      return one && this.#add(one, "definition", names, filler);
    });
    return this.#isPython && areCut.every(Boolean) && this.#add(node, "group", []);
  }

  #statement(node: SyntaxNode, place: Place): boolean {
    const [inner = node] = childrenOf(node);
    if (inner.type === "string") return true;
    const [left, right] = [inner.childForFieldName("left"), inner.childForFieldName("right")];
    if (!left || !inner.type.includes("assignment"))
      return place !== "helper" && this.#add(node, "action", this.#filledBy(node));
    if (!right) return false;
    if (left.text === "module.exports") return right.type === "object" && this.#exported(right) && false;
    // It only lists names.
    if (left.text === "__all__")
      return (
        childrenOf(right).every((each) => this.#add(each, "definition", wordsIn(each.text), ",")) && false
      );
    const isList = ({ type }: SyntaxNode) =>
      /^((pattern|expression)_list|(tuple|list)(_pattern)?)$/.test(type);
    const unpacked = (each: SyntaxNode): SyntaxNode[] =>
      isList(each) ? childrenOf(each).flatMap(unpacked) : [each];
    const [targets, values] = [unpacked(left), isList(right) ? childrenOf(right) : []];
    const names = targets.map((target) => this.#setBy(target));
    if (names.some((each) => each.length === 0)) return false;
    const owner = place === "top" ? ownerOf(node) : null;
    if (owner && names.flat().some((name) => this.known.solution.includes(`.${name}`))) return false;
    // A loop over an enumeration takes all its members.
    if (owner && /Enum\b/.test(headOf(owner)))
      return this.#add(node, "definition", [...names.flat(), `${nameOf(owner)}[]`]);
    if (right.type === "assignment") {
      const more = node
        .descendantsOfType("assignment")
        .map((each) => this.#setBy(each?.childForFieldName("left") ?? left));
      this.variables.push(...more.flat());
      return more.every((each) => each.length > 0) && this.#add(node, "definition", more.flat());
    }
    const isPaired =
      isList(left) && targets.length === values.length && childrenOf(left).length === values.length;
    if (!isPaired || [...targets, ...values].some(({ type }) => type.includes("splat")))
      return this.#addValue(node, names.flat(), right);
    const areCut = values.map(
      (value, at) =>
        this.#addValue(targets[at] ?? value, names[at] ?? [], value, "_") &&
        this.#addValue(value, names[at] ?? [], value, "()"),
    );
    return areCut.every(Boolean) && this.#add(node, "group", []);
  }

  /** The variable that an assignment sets, or a part of which it sets. None for `sys.stdin = …`. */
  #setBy(target: SyntaxNode): string[] {
    const path = /^\*?([\p{L}\w$]+(\.[\p{L}\w$]+)*)$/u.exec(target.text)?.[1]?.split(".") ?? [];
    const [name = ""] = this.#within(target).at(-1)?.words ?? [];
    const holder = path.at(-2);
    if (path.length === 1) return [name];
    if (holder && /^(self|cls|this|exports)$/.test(holder)) return [this.#isPython ? name : plain(name)];
    if (holder && this.text.includes(`class ${holder}`)) return [plain(name)];
    return this.#variablesIn(target, /^[^[(]*/).slice(0, 1);
  }

  /** `CASES.append(1)` and `fill(CASES)` belong to CASES, but `random.seed(1)` is there for its effect. */
  #filledBy(node: SyntaxNode): string[] {
    const set = /^setattr\((?:self|cls),\s*["'](\w+)["']\s*,/.exec(node.text)?.[1];
    if (set) return [`.${set}`];
    const owner = this.#variablesIn(node, /^[\w$.]*(?=\.\w+\s*\(|\[)/).slice(0, 1);
    if (owner.length > 0) return owner;
    const hasCode = node.descendantsOfType([
      "lambda",
      "lambda_expression",
      "arrow_function",
      "function_expression",
    ]);
    if (hasCode.length > 0) return [];
    const given = this.#variablesIn(node, /.*/s);
    // In `for row in ROWS: row.append(1)`.
    const loop = enclosing(node, (type) => /^(enhanced_)?for(_in)?_statement$/.test(type));
    const over = loop?.childForFieldName("right") ?? loop?.childForFieldName("value");
    const item = (loop?.childForFieldName("left") ?? loop?.childForFieldName("name"))?.text;
    return over && node.text.startsWith(`${item}.`) ? this.#variablesIn(over, /.*/s) : given;
  }

  /** In the first part of its text. */
  #variablesIn(node: SyntaxNode, part: RegExp): string[] {
    const endIndex = node.startIndex + (part.exec(node.text)?.[0].length ?? 0);
    const words = this.#within({ startIndex: node.startIndex, endIndex }).flatMap(({ words }) => words);
    return [...new Set(words.filter((word) => this.known.variables.has(word)))];
  }

  #usesSubmission(node: SyntaxNode): boolean {
    return this.#within(node).some(
      ({ words: [word = ""] }) => !word.includes("@") && this.#submitted.has(plain(word)),
    );
  }

  #within({ startIndex, endIndex }: Pick<SyntaxNode, "startIndex" | "endIndex">): Mention[] {
    const first = (index: number): number => {
      let [low, high] = [0, this.mentions.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((this.mentions[middle]?.start ?? 0) < index) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return this.mentions.slice(first(startIndex), first(endIndex));
  }

  #noteInlet(node: SyntaxNode, head: Pick<SyntaxNode, "startIndex" | "endIndex">, among: Set<number>): void {
    const names = this.#within(head).flatMap(({ start, words: [name = ""] }) =>
      among.has(start) && !/^(self|cls)@/.test(name) ? name : [],
    );
    this.inlets.push({ start: node.startIndex, end: node.endIndex, names });
  }

  #addValue(node: SyntaxNode, names: string[], value: SyntaxNode | null, filler?: string): boolean {
    if (!value || !LITERAL.test(value.type)) this.variables.push(...names);
    return this.#add(node, names.some((name) => name.includes("@")) ? "action" : "value", names, filler);
  }

  #add(node: SyntaxNode, kind: Piece["kind"], names: string[], filler?: string): boolean {
    const isNamed = names.length > 0 && names.every((name) => name !== "" && !CALLED_UNNAMED.test(name));
    if (!isNamed && kind !== "group" && kind !== "hidden") return false;
    const { startIndex: start, endIndex: end } = decorated(node);
    const last = this.pieces.at(-1);
    if (kind === "group" && !(last && start <= last.start && last.end <= end)) return false;
    // Python has no empty class or function, and no language has an empty `if`.
    filler ??= this.#isPython ? "0" : /_statement$/.test(node.type) ? ";" : "";
    const isComputed = this.#usesSubmission(node);
    this.pieces.push({ start, end, kind, names, filler, isComputed, words: [], inside: [] });
    return true;
  }
}

/** An annotation such as @BeforeEach or @Rule, or a fixture that every test gets. */
function actsUnnamed(node: SyntaxNode): boolean {
  const marks = marksOf(node);
  return node.parent?.type === "decorated_definition"
    ? marks.includes("autouse")
    : /@(?!SuppressWarnings|SafeVarargs)/.test(marks);
}

/** Its decorators, or its modifiers and annotations. */
function marksOf(node: SyntaxNode): string {
  const modifiers = node.children.find((each) =>
    /^(modifiers|static|storage_class_specifier)$/.test(each?.type ?? ""),
  );
  return modifiers?.text ?? decorated(node).text.slice(0, node.startIndex - decorated(node).startIndex);
}

function headOf(node: SyntaxNode): string {
  return node.text.slice(0, (node.childForFieldName("body") ?? node).startIndex - node.startIndex);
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
  return enclosing(node, (type) => CLASS.test(type));
}

function enclosing(node: SyntaxNode | null, isWanted: (type: string) => boolean): SyntaxNode | null {
  let around = node?.parent ?? null;
  while (around && !isWanted(around.type)) around = around.parent;
  return around;
}

function decorated(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === "decorated_definition" ? node.parent : node;
}

function nameOf(node: SyntaxNode | null): string {
  const inner = node?.childForFieldName("name") ?? node?.childForFieldName("declarator");
  return inner ? (inner.childCount === 0 ? inner.text : nameOf(inner)) : "";
}
