// Divides a teacher's source into the pieces that can be cut out of it: each definition, each name of a
// declaration, and each statement that sets a variable up.
import { childrenOf, type SyntaxNode } from "../../syntax-tree/parse.js";
import {
  actsUnnamed,
  type InFile,
  isHandedOver,
  isHook,
  type Place,
  roleOf,
  takesMember,
} from "./definitions.js";
import { type Extent, type Mention, within } from "./mentions.js";
import { DEFINITION, decorated, headOf, nameOf, ownerOf } from "./nodes.js";
import { filledBy, type Reading, setBy } from "./variables.js";
import { named, namesIn, type Word } from "./words.js";

export type Known = InFile & Pick<Reading, "variables">;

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
  names: Word[];
  /** What takes its place, so that the source still compiles. "," if it goes with a comma. */
  filler: string;
  /** It uses the submission, so its value is not the teacher's. */
  isComputed: boolean;
  /** Its words, but for those of the pieces inside it. */
  words: Word[];
  inside: Piece[];
}

const DECLARATION = /^((field|constant|local_variable|lexical|variable)_)?declaration$/;
const COMPOUND =
  /^((for|for_in|enhanced_for|while|do|if|with|try|try_with_resources|export)_statement|static_initializer|for_range_loop|template_declaration)$/;
const BODY = /(block|_body|compound_statement|(else|elif|finally|except|catch)_clause)$/;
const NAMESPACE = /^(namespace_definition|declaration_list|preproc_(if|ifdef|else)|enum_body_declarations)$/;
const LITERAL = /^(integer|float|number|string|true|false)$|_literal$(?<!null_literal)/;

export function pieceAt(extent: Extent, kind: Piece["kind"], filler: string): Piece {
  const { startIndex: start, endIndex: end } = extent;
  return { start, end, kind, filler, names: [], isComputed: false, words: [], inside: [] };
}

export const contains = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

export class Divider {
  readonly pieces: Piece[] = [];
  /** The loops and functions, with the variables through which values come into them. */
  readonly inlets: (Span & { names: Word[] })[] = [];
  readonly variables: Word[] = [];
  /** The functions and classes of the reference. */
  readonly #submitted: Set<string>;

  constructor(readonly file: InFile & Reading) {
    this.#submitted = new Set(file.solution.match(/(?<=\b(def|class|function) +)(?!__)\w+/g));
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
    if (DEFINITION.test(type)) return this.#definition(node);
    if (DECLARATION.test(type)) return this.#declaration(node, place);
    if (/^import_(from_)?(statement|declaration)$/.test(type)) return this.#import(node);
    if (/^(expression|assert|delete)_statement$/.test(type)) return this.#statement(node, place);
    if (/^(enum_constant|export_specifier|preproc_def)$/.test(type)) {
      const name = (node.childForFieldName("alias") ?? node.childForFieldName("name"))?.text ?? "";
      const all = type === "enum_constant" ? [name, "values", "valueOf"] : [name];
      return this.#add(node, "definition", all.map(named), type === "preproc_def" ? "" : ",");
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
    const head = { startIndex: node.startIndex, endIndex: inside[0]?.startIndex ?? 0 };
    this.#noteInlet(node, head, ({ setBy }) => setBy);
    return isWhole && (this.pieces.length === before || this.#add(node, "group", []));
  }

  #definition(node: SyntaxNode): boolean {
    const role = roleOf(node, this.file, this.file.mentions);
    if (role === "hidden") return this.#add(node, "hidden", []);
    if (role === "whole") return false;
    const body = node.childForFieldName("body");
    this.visitAll(body, role.place);
    const head = { startIndex: node.startIndex, endIndex: body?.startIndex ?? 0 };
    if (role.takesValues) this.#noteInlet(node, head, ({ setBy }) => setBy === "call");
    return this.#add(node, "definition", role.names.map(named));
  }

  #declaration(node: SyntaxNode, place: Place): boolean {
    if (actsUnnamed(node) || (place === "top" && isHandedOver(node, this.file))) return false;
    const declarators = new Set(node.childrenForFieldName("declarator").map((one) => one?.id));
    const each = childrenOf(node).filter(
      ({ type, id }) => type === "variable_declarator" || declarators.has(id),
    );
    const areCut = each.map((one) => {
      const [target, value] = [one.childForFieldName("name"), one.childForFieldName("value")];
      if (target?.type === "object_pattern")
        return this.#exported(target) && this.#add(one, "group", [], ",");
      const names = this.#meantIn(target ?? one, ({ setBy }) => setBy === "statement");
      return this.#addValue(one, names, value, ",");
    });
    return each.length > 0 && areCut.every(Boolean) && this.#add(node, "group", []);
  }

  /** The members of `module.exports = { … }`, or of `const { … } = require(…)`. */
  #exported(node: SyntaxNode): boolean {
    return childrenOf(node)
      .map((each) => {
        const name = this.#meantIn(each).at(node.type === "object" ? 0 : -1);
        return each.type !== "spread_element" && this.#add(each, "definition", name ? [name] : [], ",");
      })
      .every(Boolean);
  }

  /** A harmless name stands in for one that is cut, so that Python's commas can stay. */
  #import(node: SyntaxNode): boolean {
    const last = namesIn(node.text).slice(-1).map(named);
    if (node.type === "import_declaration")
      return !node.text.includes("*") && this.#add(node, "definition", last);
    const { isPython } = this.file;
    const filler = !isPython ? "," : node.type === "import_statement" ? "sys" : "__name__ as _";
    const each = isPython ? node.childrenForFieldName("name") : node.descendantsOfType("import_specifier");
    const areCut = each.map((one) => {
      const names = namesIn((one?.childForFieldName("alias") ?? one)?.text ?? "").slice(0, 1);
      return one && this.#add(one, "definition", names.map(named), filler);
    });
    return isPython && areCut.every(Boolean) && this.#add(node, "group", []);
  }

  #statement(node: SyntaxNode, place: Place): boolean {
    const [inner = node] = childrenOf(node);
    if (inner.type === "string") return true;
    const [left, right] = [inner.childForFieldName("left"), inner.childForFieldName("right")];
    if (!left || !inner.type.includes("assignment"))
      return place !== "helper" && this.#add(node, "action", filledBy(node, this.file));
    if (!right) return false;
    if (left.text === "module.exports") return right.type === "object" && this.#exported(right) && false;
    // It only lists names.
    const addName = (each: SyntaxNode) => this.#add(each, "definition", namesIn(each.text).map(named), ",");
    if (left.text === "__all__") return childrenOf(right).every(addName) && false;
    const isList = ({ type }: SyntaxNode) =>
      /^((pattern|expression)_list|(tuple|list)(_pattern)?)$/.test(type);
    const unpacked = (each: SyntaxNode): SyntaxNode[] =>
      isList(each) ? childrenOf(each).flatMap(unpacked) : [each];
    const [targets, values] = [unpacked(left), isList(right) ? childrenOf(right) : []];
    const names = targets.map((target) => setBy(target, this.file));
    if (names.some((each) => each.length === 0)) return false;
    const owner = place === "top" ? ownerOf(node) : null;
    const { handed, solution } = this.file;
    if (handed.has(nameOf(owner)) && names.flat().some(({ name }) => takesMember(solution, name)))
      return false;
    // A loop over an enumeration takes all its members.
    const loop: Word = { kind: "item", name: nameOf(owner), part: "" };
    if (owner && /Enum\b/.test(headOf(owner))) return this.#add(node, "definition", [...names.flat(), loop]);
    if (right.type === "assignment") {
      const more = node
        .descendantsOfType("assignment")
        .map((each) => setBy(each?.childForFieldName("left") ?? left, this.file));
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

  #noteInlet(node: SyntaxNode, head: Extent, isFed: (mention: Mention) => unknown): void {
    const names = this.#meantIn(head, isFed).filter(
      ({ kind, name }) => kind !== "local" || !/^(self|cls)$/.test(name),
    );
    this.inlets.push({ start: node.startIndex, end: node.endIndex, names });
  }

  #meantIn(extent: Extent, isWanted: (mention: Mention) => unknown = () => true): Word[] {
    return within(this.file.mentions, extent).flatMap((each) => (isWanted(each) ? each.words[0] : []));
  }

  #addValue(node: SyntaxNode, names: Word[], value: SyntaxNode | null, filler?: string): boolean {
    if (!value || !LITERAL.test(value.type)) this.variables.push(...names);
    return this.#add(node, names.some(({ kind }) => kind === "local") ? "action" : "value", names, filler);
  }

  #add(node: SyntaxNode, kind: Piece["kind"], names: Word[], filler?: string): boolean {
    const isNamed =
      names.length > 0 &&
      names.every(({ kind, name }) => name !== "" && !(kind === "name" && isHook(node, this.file, name)));
    if (!isNamed && kind !== "group" && kind !== "hidden") return false;
    // Python has no empty class or function, and no language has an empty `if`.
    filler ??= this.file.isPython ? "0" : /_statement$/.test(node.type) ? ";" : "";
    const [piece, last] = [pieceAt(decorated(node), kind, filler), this.pieces.at(-1)];
    if (kind === "group" && !(last && contains(piece, last))) return false;
    const isComputed = this.#meantIn(node).some(
      ({ kind, name }) => (kind === "name" || kind === "member") && this.#submitted.has(name),
    );
    this.pieces.push({ ...piece, names, isComputed });
    return true;
  }
}
