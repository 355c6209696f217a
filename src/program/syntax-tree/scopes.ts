// Collects the names that a program defines and uses, by scope.
import { type SourceFile, textOf } from "../source.js";
import { type CodeNode, child, copyTree, isA, placeOf, titleOf } from "./code-node.js";
import type { Grammar, NameRules } from "./grammar.js";
import { readSyntaxTree } from "./parse.js";
import { replaces, stillMeans } from "./replaced.js";

export interface Scope {
  kind: "file" | "class" | "function" | "block";
  node: CodeNode;
  parent: Scope | null;
  names: Map<string, Definition[]>;
}

export interface Definition {
  name: CodeNode;
  file: ParsedFile;
  /** What it is declared as, and what it is given. A function's or class's value is its own node. */
  type?: CodeNode;
  value?: CodeNode;
}

export interface ParsedFile {
  path: string;
  root: CodeNode;
  /** It comes from the problem, not from the student. */
  isProvided: boolean;
}

/** Of one name in one scope. More would only slow each look-up. */
const MAX_DEFINITIONS = 32;

/** The trees of these files, without any that is too long or too deeply nested. */
export async function parseFiles(grammar: Grammar, files: SourceFile[], isProvided = false) {
  const parsed: ParsedFile[] = [];
  for (const file of files) {
    const text = textOf(file).replace(/\r\n?/g, "\n");
    const root = await readSyntaxTree(grammar, text, (tree) => copyTree(tree, text, grammar.names?.types));
    if (root) parsed.push({ path: file.path, root, isProvided });
  }
  return parsed;
}

/** Every name that a program defines, by scope, and every place where it refers to one. */
export class Scopes {
  /** Each name, member, keyword and import that defines nothing. */
  readonly references: CodeNode[] = [];
  /** Such as `self.x = 1`. Their scope is known only once all other names are. */
  readonly memberDefinitions: Definition[] = [];
  /** The scope that each file, function, class or namespace opens. */
  readonly opened = new Map<CodeNode, Scope>();
  /** The names in code that the parser did not understand. */
  readonly unparsed = new Set<string>();
  /** The names that are defined in any scope. */
  readonly defined = new Set<string>();
  /** Definitions that a later one has taken out of their scope's names. */
  readonly replaced: { scope: Scope; name: string; old: Definition; by: Definition }[] = [];
  readonly #around = new Map<CodeNode, Scope>();
  readonly #files = new Map<CodeNode, ParsedFile>();

  constructor(
    readonly rules: NameRules,
    readonly files: ParsedFile[],
  ) {
    const shared = new Map<string, Definition[]>();
    for (const file of files) {
      const names = rules.compiled ? shared : new Map();
      const scope: Scope = { kind: "file", node: file.root, parent: null, names };
      this.opened.set(file.root, scope);
      this.#files.set(file.root, file);
      this.#visit(file.root, scope, file, false);
    }
  }

  /** The scopes around a node, innermost first. */
  around(node: CodeNode): Scope[] {
    if (!this.#around.has(node)) return node.parent ? this.around(node.parent) : [];
    const scopes = [];
    for (let scope = this.#around.get(node) ?? null; scope; scope = scope.parent) scopes.push(scope);
    return scopes;
  }

  fileOf(node: CodeNode): ParsedFile | undefined {
    return node.parent ? this.fileOf(node.parent) : this.#files.get(node);
  }

  isTopLevel(node: CodeNode): boolean {
    return this.around(node).length === 1;
  }

  /** What each file and class defines. */
  outerDefinitions(): { scope: Scope; name: string; definition: Definition }[] {
    const outer = [...this.opened.values()].filter(({ kind }) => kind === "file" || kind === "class");
    return outer.flatMap((scope) =>
      [...scope.names].flatMap(([name, all]) => all.map((definition) => ({ scope, name, definition }))),
    );
  }

  /** What a name of this scope means where it is used. */
  named(scope: Scope, name: string, use: CodeNode): Definition[] | undefined {
    const earlier = this.replaced.filter(
      (each) =>
        each.scope === scope &&
        each.name === name &&
        stillMeans(use, each.old, each.by) &&
        each.old.file === this.fileOf(use),
    );
    return earlier.length > 0 ? earlier.map(({ old }) => old) : scope.names.get(name);
  }

  define(scope: Scope, definition: Definition): void {
    const { text } = titleOf(definition.name);
    const isConstructor =
      scope.kind === "class" &&
      definition.value?.type === "function" &&
      [child(scope.node, "name")?.text, "__init__"].includes(text);
    const name = isConstructor ? "constructor" : text;
    const known = (scope.names.get(name) ?? []).filter((old) => {
      const isReplaced =
        !this.rules.compiled && old.file === definition.file && replaces(definition, old, scope.node);
      if (isReplaced) this.replaced.push({ scope, name, old, by: definition });
      return !isReplaced;
    });
    scope.names.set(name, [...known, definition].slice(0, MAX_DEFINITIONS));
    this.defined.add(name);
  }

  #visit(node: CodeNode, outer: Scope, file: ParsedFile, isInError: boolean): void {
    this.rules.rewrite(node);
    this.#around.set(node, outer);
    const { type } = node;
    if (type === "ignored") return;
    if (type === "name" && isInError) this.unparsed.add(node.text);
    if (type === "name" || type === "member") this.#meet(node, outer, file);
    else if (isA(node, "keyword", "computed", "module", "open", "header", "maybe-header"))
      this.references.push(node);

    const opens = type === "function" || type === "class" || type === "block";
    const scope: Scope = opens ? { kind: type, node, parent: outer, names: new Map() } : outer;
    if (opens || type === "namespace") this.opened.set(node, scope);
    for (const each of node.children) {
      const isOutside = opens && (each.field === "name" || each.field === "type");
      this.#visit(each, isOutside ? outer : scope, file, type === "ERROR" || (isInError && !opens));
    }
  }

  #meet(node: CodeNode, scope: Scope, file: ParsedFile): void {
    const { defines, definesIn, wraps, unpacks, labels } = this.rules;
    if (labels.has(placeOf(node)) || (node.field === "name" && node.parent?.type === "member")) return;
    const definition: Definition = { name: node, file };
    let isWhole = true;
    for (let at = node; at.parent; at = at.parent) {
      const [place, parent] = [placeOf(at), at.parent];
      isWhole &&= !unpacks.has(place) && !place.startsWith("for_");
      if (isWhole) {
        definition.type ??= child(parent, "type");
        definition.value ??= child(parent, "value") ?? child(parent, "right");
      }
      const isTitle = at.field === "name" && isA(parent, "function", "class", "namespace");
      if (isTitle) definition.value = parent;
      if (isTitle || place === "alias.name" || defines.has(place)) {
        const kind = definesIn?.get(place);
        const home = kind && this.around(node).find((each) => each.kind === kind || each.kind === "file");
        if (node.type === "member") this.memberDefinitions.push(definition);
        else this.define(home ?? scope, definition);
        return;
      }
      if (!wraps.has(place) && !unpacks.has(place)) break;
    }
    this.references.push(node);
  }
}
