// Finds the code that a problem's tests can reach. Trial code and unused functions decide no rule.
// Code is reached in parts: a named function or class, or any other top-level statement.
import { type CodeNode, child, isCalled } from "./code-node.js";
import type { Resolver } from "./resolver.js";
import type { Definition, ParsedFile, Reference, Scope } from "./scopes.js";

/** How the tests start a submission's code. */
export interface Tested {
  /** The words of the tests that call it. */
  names: string[];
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
  /** The tests name nothing that was found, so all code counts. */
  readonly #isWhole: boolean;

  constructor(resolver: Resolver, { names, isRun }: Tested, entry: string | null) {
    this.#resolver = resolver;
    const { files, references, opened, memberDefinitions, rules } = resolver.scopes;
    for (const reference of references) add(this.#references, this.#partOf(reference.node), reference);
    for (const { kind, names } of opened.values()) {
      if (kind !== "file" && kind !== "class") continue;
      for (const [name, definitions] of names) for (const each of definitions) add(this.#named, name, each);
    }
    for (const each of memberDefinitions) add(this.#named, child(each.name, "name")?.text ?? "", each);

    const started = files.filter(({ path, isProvided }) => isRun && (path === entry || isProvided));
    const roots = [...names, ...(isRun && rules.compiled ? ["main"] : [])].flatMap((name) =>
      this.#partsNamed(name),
    );
    roots.push(...started.flatMap((file) => this.#statementsOf(file)));
    this.#isWhole = roots.length === 0;
    this.#spread(this.#certain, roots, isRun);
    const always = files.filter((file) => rules.compiled || this.#certain.has(file.root));
    const unnamed = always.flatMap(({ root }) => unnamedIn(root)).map((node) => this.#partOf(node));
    this.#spread(this.#certain, unnamed, isRun);
    this.#possible = new Set(this.#certain);
    this.#spread(this.#possible, this.#sideEffects(always, names), isRun);
  }

  /** "unclear": it runs as a file is loaded, and may change what the tests use. */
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

  /** With `runsImports`, all of an imported file's top level counts, since it may print. */
  #spread(reached: Set<CodeNode>, start: CodeNode[], runsImports: boolean): void {
    const queue = [...start];
    for (const part of queue) {
      if (reached.has(part)) continue;
      reached.add(part);
      if (part.parent) queue.push(this.#partOf(part.parent));
      for (const { node } of this.#references.get(part) ?? []) {
        queue.push(...this.#partsMeantBy(node));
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
    if (node.type === "member") return this.#partsNamed(name);
    const { definitions } = this.#resolver.meaningOf(node);
    // A method may be overridden, and a name may come from a file that we did not follow.
    const isOpen = definitions.length === 0 || (this.#resolver.scopes.rules.compiled && isCalled(node));
    return isOpen ? this.#partsNamed(name) : this.#partsOf(definitions);
  }

  #partsNamed(name: string): CodeNode[] {
    const definitions = this.#named.get(name) ?? [];
    // In `area = area(3)`, the tests get the function.
    const functions = definitions.filter(({ value }) => /^(function|class)$/.test(value?.type ?? ""));
    const isTrial = ({ value, file }: Definition): boolean =>
      value?.type === "call" &&
      child(value, "function")?.text === name &&
      functions.some((it) => it.file === file);
    return this.#partsOf(definitions.filter((each) => !isTrial(each)));
  }

  /** A function is not reached because it assigns a variable that is. */
  #partsOf(definitions: Definition[]): CodeNode[] {
    return definitions.flatMap(({ name, value }) => {
      const part = this.#partOf(name);
      return part.type !== "function" || part === value ? part : [];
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
    return [...names].flatMap(([name, definitions]) =>
      this.#partsOf(definitions.filter((each) => IMPLICIT.test(name) || (isHeir && !isStatic(each)))),
    );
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
      ({ parent }) => parent?.original === "decorated_definition" && !parent.parent?.parent,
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

/** What runs without being named, and what the parser did not understand. */
function unnamedIn(node: CodeNode): CodeNode[] {
  if (node.type === "ERROR" || (node.parent && !node.parent.parent && MODULE_VALUE.test(node.text)))
    return [node, ...node.children.filter(({ type }) => type === "function" || type === "class")];
  if (node.type === "function") return NAMELESS.test(child(node, "name")?.text ?? "") ? [node] : [];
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
