// Divides a program into parts, and tells which parts each one leads to. A part is a named function or class, or
// any other top-level statement.
import { groupBy } from "../../group-by.js";
import { type CodeNode, child, isA, isCalled, titleOf } from "./code-node.js";
import { kindOfDeclared, kindOfLiteral, overloadsFor } from "./overloads.js";
import type { Resolver } from "./resolver.js";
import type { Definition, Scope } from "./scopes.js";

/** Methods that a language or its library calls without naming them. */
const IMPLICIT =
  /^(__\w+__|constructor|toString|toJSON|valueOf|equals|hashCode|compareTo|next|then|begin|end|what)$/;
const INHERITS = /^(superclass(es)?|(super_)?interfaces|base_class_clause|class_heritage)$/;

export class Parts {
  /** The references in each part. */
  readonly references: Map<CodeNode, CodeNode[]>;
  /** The top-level names and the members, for code that does not show whose it means. */
  readonly #byName: Map<string, { definition: Definition }[]>;
  /** The overloads that were met, and between which a call does not decide. */
  readonly undecided = new Set<CodeNode>();
  /** The functions and classes that a later definition replaces. */
  readonly replaced: Set<CodeNode | undefined>;

  constructor(
    readonly resolver: Resolver,
    readonly scopes = resolver.scopes,
  ) {
    this.replaced = new Set(scopes.replaced.map(({ old }) => old.value));
    this.references = groupBy(scopes.references, this.of);
    const outer = scopes.outerDefinitions().filter(({ scope }) => !this.replaced.has(scope.node));
    const members = scopes.memberDefinitions.flatMap((definition) =>
      this.replaced.has(definition.value) ? [] : { name: titleOf(definition.name).text, definition },
    );
    this.#byName = groupBy([...outer, ...members], ({ name }) => name);
  }

  of = (node: CodeNode): CodeNode =>
    node.parent?.parent && !this.#isNamed(node) ? this.of(node.parent) : node;

  statementsOf = (root: CodeNode): CodeNode[] => root.children.filter((node) => !this.#isNamed(node));

  definitionsOf = (name: string) => this.#byName.get(name)?.map(({ definition }) => definition) ?? [];

  /** Adds all that `start` leads to. With `runsImports`, an imported file's top level counts, since it may print. */
  spread(reached: Set<CodeNode>, start: CodeNode[], runsImports: boolean): Set<CodeNode> {
    const queue = [...start];
    for (const part of queue) {
      if (reached.has(part)) continue;
      reached.add(part);
      if (isImported(part)) queue.push(...this.meantBy(part));
      if (part.parent) queue.push(this.of(part.parent));
      for (const node of this.references.get(part) ?? []) {
        // An import reaches nothing until the name that it gives is used.
        if (!isImported(node)) queue.push(...this.meantBy(node));
        const file = isA(node, "module", "open") && this.resolver.ownModule(node)?.scope.node;
        if (file) queue.push(file, ...(runsImports ? this.statementsOf(file) : []));
      }
      const scope = this.scopes.opened.get(part);
      if (scope?.kind === "class") queue.push(...this.#implicitIn(scope));
    }
    return reached;
  }

  meantBy(node: CodeNode): CodeNode[] {
    if (node.type === "module") return node.text.split(".").flatMap((name) => this.named(name));
    if (!isA(node, "name", "member")) return [];
    // `module.exports = { f, g }` does not call them.
    if (node.parent?.type === "namespace" && node.original === "shorthand_property_identifier") return [];
    const given = isCalled(node) ? child(node.parent, "arguments")?.children : undefined;
    const kinds = given?.map((each) => this.#kindOf(each));
    const definitions = node.type === "member" ? [] : this.resolver.meaningOf(node).definitions;
    // A method may be overridden, and a name may come from a file that we did not follow.
    const isOpen = definitions.length === 0 || (this.scopes.rules.compiled && isCalled(node));
    return isOpen ? this.named(titleOf(node).text, kinds) : this.#defining(definitions);
  }

  /** `kinds` are those of the arguments, if it is called. */
  named(name: string, kinds?: string[]): CodeNode[] {
    const definitions = this.definitionsOf(name);
    // In `area = area(3)`, the tests get the function.
    const functions = definitions.filter(({ value }) => isA(value, "function", "class"));
    const isTrial = ({ value, file }: Definition): boolean =>
      value?.type === "call" &&
      child(value, "function")?.text === name &&
      functions.some((it) => it.file === file);
    const constructors = functions.flatMap(
      ({ value }) => (kinds && value && this.scopes.opened.get(value)?.names.get("constructor")) || [],
    );
    const meant = definitions.filter((each) => !isTrial(each));
    return this.#defining([...this.#choose(meant, kinds), ...this.#choose(constructors, kinds)]);
  }

  #kindOf(argument: CodeNode): string {
    if (!this.scopes.rules.compiled) return "";
    const [only, another] = argument.type === "name" ? this.resolver.meaningOf(argument).definitions : [];
    return only && !another ? kindOfDeclared(only) : kindOfLiteral(argument.text);
  }

  /** Leaves out the overloads that a call with such arguments does not mean, and sets aside those that it may. */
  #choose(definitions: Definition[], kinds?: string[]): Definition[] {
    if (!this.scopes.rules.compiled) return definitions;
    const functions = [...new Set(definitions)].filter(({ value }) => value?.type === "function");
    const ownerOf = ({ value }: Definition) => value && this.scopes.opened.get(value)?.parent?.names;
    const headOf = ({ value }: Definition) => child(value, "parameters")?.text;
    return definitions.flatMap((each) => {
      // Another class's method may override it, so each class has its own choice.
      const siblings = functions.filter((other) => ownerOf(other) === ownerOf(each));
      const fit = !siblings.includes(each) ? [each] : kinds ? overloadsFor(siblings, kinds) : siblings;
      if (!fit.includes(each)) return [];
      if (fit.every((other) => headOf(other) === headOf(each))) return each;
      this.undecided.add(this.of(each.name));
      return [];
    });
  }

  /** A function is not reached because it assigns a variable that is. What a name imports is a part too. */
  #defining(definitions: Definition[]): CodeNode[] {
    return definitions.flatMap(({ name, value }) => {
      const part = this.of(name);
      const imported = value && isImported(value) ? [value] : [];
      return part.type !== "function" || part === value ? [part, ...imported] : imported;
    });
  }

  /** A library may call any method of a class that extends one of its own. */
  #implicitIn({ node, names }: Scope): CodeNode[] {
    const isHeir = node.children.some(({ original, field }) => INHERITS.test(field || original));
    const isStatic = ({ value }: Definition): boolean => /^[^({]*\bstatic\b/.test(value?.text ?? "");
    return [...names].flatMap(([name, all]) => {
      if (name === "constructor") return this.#defining(this.#choose(all));
      // No name leads to the methods of a class that was replaced.
      const areAll = IMPLICIT.test(name) || this.replaced.has(node);
      return this.#defining(all.filter((each) => areAll || (isHeir && !isStatic(each))));
    });
  }

  #isNamed(node: CodeNode): boolean {
    const { kind, parent } = this.scopes.opened.get(node) ?? {};
    if ((kind !== "function" && kind !== "class") || node.original.endsWith("expression")) return false;
    if (!isA(child(node, "name"), "name", "member")) return false;
    return parent?.kind === "file" || (parent?.kind === "class" && this.#isNamed(parent.node));
  }
}

function isImported({ parent, field }: CodeNode): boolean {
  return parent?.type === "alias" && field === "value";
}
