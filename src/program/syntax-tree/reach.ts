// Finds the code that a problem's tests can reach. Trial code and unused functions decide no rule.
// Code is reached in parts: a named function or class, or any other top-level statement.
import { type CodeNode, child, isCalled } from "./code-node.js";
import { kindOfDeclared, kindOfLiteral, overloadsFor } from "./overloads.js";
import { stillMeans } from "./replaced.js";
import type { Resolver } from "./resolver.js";
import type { Definition, ParsedFile, Reference, Scope } from "./scopes.js";

/** How the tests start a submission's code. */
export interface Tested {
  /** The words of the tests that call it. */
  names: string[];
  /** Each name that they call, with the kinds of its arguments. */
  calls?: [string, string[]][];
  /** A test runs it as a program. */
  isRun: boolean;
}

/** Methods that a language or its library calls without naming them. */
const IMPLICIT =
  /^(__\w+__|constructor|toString|toJSON|valueOf|equals|hashCode|compareTo|next|then|begin|end|what)$/;
/** An operator, a destructor, a function that a macro makes, or a module's own value. */
const NAMELESS = /^([\w:<>]*(operator\b|~)|[A-Z_]+$)/;
const MODULE_VALUE = /^(export\s+default\b|export\s*=|module\.exports\s*=)/;

/** Takes out `if __name__ == "__main__":` and its like, in each file that is not run as the program. */
export function dropMainBlocks(
  files: ParsedFile[],
  isMainOnly: RegExp | undefined,
  run: string | null,
): void {
  for (const { root } of files.filter(({ path }) => path !== run)) {
    for (const statement of root.children) {
      if (
        statement.original === "if_statement" &&
        isMainOnly?.test(child(statement, "condition")?.text ?? "")
      )
        statement.children = statement.children.filter(({ field }) => field === "alternative");
    }
  }
}

export class Reach {
  readonly #resolver: Resolver;
  readonly #references = new Map<CodeNode, Reference[]>();
  /** The top-level names and the members, for code that does not show whose it means. */
  readonly #named = new Map<string, Definition[]>();
  readonly #certain = new Set<CodeNode>();
  readonly #possible: Set<CodeNode>;
  /** Overloads between which a call does not decide. */
  readonly #undecided = new Set<CodeNode>();
  /** The functions and classes that a later definition replaces. */
  readonly #replaced: Set<CodeNode | undefined>;
  /** The tests name nothing that was found, so all code counts. */
  readonly #isWhole: boolean;

  constructor(resolver: Resolver, { names, calls = [], isRun }: Tested, entry: string | null) {
    this.#resolver = resolver;
    const { files, references, opened, memberDefinitions, replaced, rules } = resolver.scopes;
    this.#replaced = new Set(replaced.map(({ old }) => old.value));
    for (const reference of references) add(this.#references, this.#partOf(reference.node), reference);
    for (const { kind, node, names } of opened.values()) {
      if ((kind !== "file" && kind !== "class") || this.#replaced.has(node)) continue;
      for (const [name, definitions] of names) for (const each of definitions) add(this.#named, name, each);
    }
    for (const each of memberDefinitions)
      if (!this.#replaced.has(each.value)) add(this.#named, child(each.name, "name")?.text ?? "", each);

    const started = files.filter(({ path, isProvided }) => isRun && (path === entry || isProvided));
    const roots = [...names, ...(isRun && rules.compiled ? ["main"] : [])].flatMap((name) => {
      const own = calls.filter(([called]) => called === name);
      return own.length > 0
        ? own.flatMap(([, kinds]) => this.#partsNamed(name, kinds))
        : this.#partsNamed(name);
    });
    roots.push(...started.flatMap((file) => this.#statementsOf(file)));
    this.#isWhole = roots.length + this.#undecided.size === 0;
    this.#spread(this.#certain, roots, isRun);
    const always = files.filter((file) => rules.compiled || this.#certain.has(file.root));
    const unnamed = always.flatMap(({ root }) => unnamedIn(root)).map((node) => this.#partOf(node));
    this.#spread(this.#certain, unnamed, isRun);
    this.#possible = new Set(this.#certain);
    let unclear = [
      ...this.#undecided,
      ...this.#calledBeforeReplaced(isRun),
      ...this.#sideEffects(always, names),
    ];
    while (unclear.length > 0) {
      this.#undecided.clear();
      this.#spread(this.#possible, unclear, isRun);
      unclear = [...this.#undecided];
    }
  }

  /** "unclear": it runs as a file is loaded and may change what the tests use, or a call may mean another. */
  of(node: CodeNode): "certain" | "unclear" | null {
    const part = this.#partOf(node);
    if (this.#isWhole || this.#certain.has(part)) return "certain";
    return this.#possible.has(part) ? "unclear" : null;
  }

  /** Whether the tests reach any code of this file. */
  hasFile({ root }: ParsedFile): boolean {
    const isShared = this.#resolver.scopes.rules.compiled && !this.#isProgram(root);
    return this.#isWhole || this.#possible.has(root) || !!isShared;
  }

  #isProgram(root: CodeNode): boolean {
    return (this.#named.get("main") ?? []).some(({ file }) => file.root === root);
  }

  /** Replaced functions that a statement may call, through another function, before the next definition. */
  #calledBeforeReplaced(isRun: boolean): CodeNode[] {
    return this.#resolver.scopes.replaced.flatMap(({ old, by }) => {
      const between = this.#statementsOf(old.file).filter(
        (each) =>
          this.#certain.has(each) &&
          old.name.start < each.start &&
          stillMeans(each, old, by) &&
          each.start + each.text.length < by.name.start,
      );
      const reached = new Set<CodeNode>();
      this.#spread(reached, between, isRun);
      return reached.has(this.#partOf(by.name)) ? this.#partOf(old.name) : [];
    });
  }

  /** With `runsImports`, all of an imported file's top level counts, since it may print. */
  #spread(reached: Set<CodeNode>, start: CodeNode[], runsImports: boolean): void {
    const queue = [...start];
    for (const part of queue) {
      if (reached.has(part)) continue;
      reached.add(part);
      if (isImported(part)) queue.push(...this.#partsMeantBy(part));
      if (part.parent) queue.push(this.#partOf(part.parent));
      for (const { node } of this.#references.get(part) ?? []) {
        // An import reaches nothing until the name that it gives is used.
        if (!isImported(node)) queue.push(...this.#partsMeantBy(node));
        const file = /^(module|open)$/.test(node.type)
          ? this.#resolver.ownModule(node)?.scope.node
          : undefined;
        if (file) queue.push(file, ...(runsImports ? this.#statementsOf({ root: file }) : []));
      }
      const scope = this.#resolver.scopes.opened.get(part);
      if (scope?.kind === "class") queue.push(...this.#implicitIn(scope));
    }
  }

  #partsMeantBy(node: CodeNode): CodeNode[] {
    if (node.type === "module") return node.text.split(".").flatMap((name) => this.#partsNamed(name));
    if (node.type !== "name" && node.type !== "member") return [];
    // `module.exports = { f, g }` does not call them.
    if (node.parent?.type === "namespace" && node.original === "shorthand_property_identifier") return [];
    const name = (child(node, "name") ?? node).text;
    const kinds = isCalled(node)
      ? child(node.parent, "arguments")?.children.map((each) => this.#kindOf(each))
      : undefined;
    if (node.type === "member") return this.#partsNamed(name, kinds);
    const { definitions } = this.#resolver.meaningOf(node);
    // A method may be overridden, and a name may come from a file that we did not follow.
    const isOpen = definitions.length === 0 || (this.#resolver.scopes.rules.compiled && isCalled(node));
    return isOpen ? this.#partsNamed(name, kinds) : this.#partsOf(definitions);
  }

  #kindOf(argument: CodeNode): string {
    if (!this.#resolver.scopes.rules.compiled) return "";
    const [only, another] = argument.type === "name" ? this.#resolver.meaningOf(argument).definitions : [];
    return only && !another ? kindOfDeclared(only) : kindOfLiteral(argument.text);
  }

  /** Leaves out the overloads that a call with such arguments does not mean, and sets aside those that it may. */
  #choose(definitions: Definition[], kinds?: string[]): Definition[] {
    const { rules, opened } = this.#resolver.scopes;
    if (!rules.compiled) return definitions;
    const functions = [...new Set(definitions)].filter(({ value }) => value?.type === "function");
    const ownerOf = ({ value }: Definition) => value && opened.get(value)?.parent?.names;
    const headOf = ({ value }: Definition) => child(value, "parameters")?.text;
    const chosen: Definition[] = [];
    for (const each of definitions) {
      // Another class's method may override it, so each class has its own choice.
      const siblings = functions.filter((other) => ownerOf(other) === ownerOf(each));
      const fit = !siblings.includes(each) ? [each] : kinds ? overloadsFor(siblings, kinds) : siblings;
      if (!fit.includes(each)) continue;
      if (fit.every((other) => headOf(other) === headOf(each))) chosen.push(each);
      else this.#undecided.add(this.#partOf(each.name));
    }
    return chosen;
  }

  #partsNamed(name: string, kinds?: string[]): CodeNode[] {
    const definitions = this.#named.get(name) ?? [];
    // In `area = area(3)`, the tests get the function.
    const functions = definitions.filter(({ value }) => /^(function|class)$/.test(value?.type ?? ""));
    const isTrial = ({ value, file }: Definition): boolean =>
      value?.type === "call" &&
      child(value, "function")?.text === name &&
      functions.some((it) => it.file === file);
    const constructors = functions.flatMap(
      ({ value }) =>
        (kinds && value && this.#resolver.scopes.opened.get(value)?.names.get("constructor")) || [],
    );
    const meant = definitions.filter((each) => !isTrial(each));
    return this.#partsOf([...this.#choose(meant, kinds), ...this.#choose(constructors, kinds)]);
  }

  /** A function is not reached because it assigns a variable that is. What a name imports is a part too. */
  #partsOf(definitions: Definition[]): CodeNode[] {
    return definitions.flatMap(({ name, value }) => {
      const part = this.#partOf(name);
      const imported = value && isImported(value) ? [value] : [];
      return part.type !== "function" || part === value ? [part, ...imported] : imported;
    });
  }

  /** A library may call any method of a class that extends one of its own. */
  #implicitIn({ node, names }: Scope): CodeNode[] {
    const isHeir = node.children.some(
      ({ original, field }) =>
        /^(superclass|super_interfaces|base_class_clause|class_heritage|superclasses)$/.test(
          field || original,
        ) || field === "interfaces",
    );
    const isStatic = ({ value }: Definition): boolean => /^[^({]*\bstatic\b/.test(value?.text ?? "");
    return [...names].flatMap(([name, definitions]) => {
      // No name leads to the methods of a class that was replaced.
      const isImplicit = (each: Definition) =>
        IMPLICIT.test(name) || (isHeir && !isStatic(each)) || this.#replaced.has(node);
      return this.#partsOf(
        name === "constructor" ? this.#choose(definitions) : definitions.filter(isImplicit),
      );
    });
  }

  /** What loading runs or hands on, where that touches a variable which the tests use, or may call a function later. */
  #sideEffects(files: ParsedFile[], tested: string[]): CodeNode[] {
    const statements = files.flatMap((file) => this.#statementsOf(file));
    const loaded = new Set(this.#certain);
    this.#spread(loaded, statements, false);
    const { scopes } = this.#resolver;
    const isUsedVariable = ({ name, value }: Definition): boolean =>
      !/^(function|class|module)$/.test(value?.type ?? "") &&
      (this.#partOf(name).type !== "function" || name.parent?.original === "global_statement");
    const variables = new Set(
      [...this.#certain]
        .flatMap((part) => this.#references.get(part) ?? [])
        .flatMap(({ node }) => (node.type === "name" ? this.#resolver.meaningOf(node).definitions : []))
        .filter(isUsedVariable),
    );
    const touching = [...loaded].filter((part) =>
      this.#references
        .get(part)
        ?.some(
          ({ node }) =>
            node.type === "name" &&
            this.#resolver.meaningOf(node).definitions.some((it) => variables.has(it)),
        ),
    );
    const assigning = [...variables].map(({ name }) => this.#partOf(name)).filter((part) => loaded.has(part));
    // A function that declares a tested name global, or code that holds the name as text, may replace it.
    const replacing = [...loaded].filter((part) =>
      tested.some((name) => this.#named.has(name) && mayReplace(part, name)),
    );
    const handedOn = statements
      .flatMap((part) => this.#references.get(part) ?? [])
      .flatMap(({ node }) => (node.type === "name" && !isCalled(node) ? this.#partsMeantBy(node) : []))
      .filter(({ type }) => type === "function");
    const decorated = [...scopes.opened.keys()].filter(
      (each) =>
        each.parent?.original === "decorated_definition" &&
        !each.parent.parent?.parent &&
        !this.#replaced.has(each),
    );
    const renamed = files
      .flatMap(({ root }) => root.children.filter(({ text }) => /^export\s*\{/.test(text)))
      .flatMap(({ text }) =>
        [...text.matchAll(/([\w$]+)\s+as\b/g)].flatMap(([, name = ""]) => this.#partsNamed(name)),
      );
    return [...touching, ...assigning, ...replacing, ...handedOn, ...decorated, ...renamed];
  }

  #statementsOf({ root }: Pick<ParsedFile, "root">): CodeNode[] {
    return root.children.filter((node) => !this.#isNamedPart(node));
  }

  #partOf(node: CodeNode): CodeNode {
    let at = node;
    while (at.parent?.parent && !this.#isNamedPart(at)) at = at.parent;
    return at;
  }

  #isNamedPart(node: CodeNode): boolean {
    const scope = this.#resolver.scopes.opened.get(node);
    if (!scope || !/^(function|class)$/.test(scope.kind) || node.original.endsWith("expression"))
      return false;
    const name = child(node, "name");
    if (!name || !/^(name|member)$/.test(name.type)) return false;
    return (
      scope.parent?.kind === "file" ||
      (scope.parent?.kind === "class" && this.#isNamedPart(scope.parent.node))
    );
  }
}

function isImported({ parent, field }: CodeNode): boolean {
  return parent?.type === "alias" && field === "value";
}

/** What runs without being named, and what the parser did not understand. */
function unnamedIn(node: CodeNode): CodeNode[] {
  if (node.type === "ERROR" || (node.parent && !node.parent.parent && MODULE_VALUE.test(node.text)))
    return [node, ...node.children.filter(({ type }) => type === "function" || type === "class")];
  const name = child(node, "name")?.text ?? "";
  const isConstructor = name === child(node.parent?.parent, "name")?.text;
  if (node.type === "function") return NAMELESS.test(name) && !isConstructor ? [node] : [];
  return node.children.flatMap(unnamedIn);
}

function mayReplace({ text }: CodeNode, name: string): boolean {
  const word = name.replaceAll("$", "\\$");
  const byName = `\\b(global\\s[\\w\\s,]*?|exec\\(.*?|(setattr|globals|vars)\\(.*?["'])\\b${word}\\b`;
  return text.includes(name) && new RegExp(byName, "s").test(text);
}

function add<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
