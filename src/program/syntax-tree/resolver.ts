// Tells a program's own names from a library's, by scope, imports, declared types and assigned values.
import { posix } from "node:path";
import { type CodeNode, child, endOf, isA, isCalled, titleOf } from "./code-node.js";
import { isInFunction } from "./replaced.js";
import type { Definition, Scope, Scopes } from "./scopes.js";

/** What a name or member refers to. Where it has both a path and definitions, the code does not show which. */
export interface Meaning {
  /** Its dotted name in a library. "?" stands for an object of unknown type. */
  path: string[] | null;
  definitions: Definition[];
}

/** What an expression gives: something of a library, or a class, object, module or function of the program. */
type Target = { path: string[]; isObject?: boolean; scope?: never } | { scope: Scope; path?: never } | null;

/** For one name, whose definitions may lead in a circle, and for the whole program. */
const MAX_STEPS = 200;
const MAX_TOTAL_STEPS = 300_000;

export class Resolver {
  readonly #members = new Map<string, Definition[]>();
  readonly #opens: CodeNode[];
  #stepsLeft = 0;
  #totalSteps = 0;

  constructor(readonly scopes: Scopes) {
    this.#opens = scopes.references.filter(({ type }) => type === "open");
    const addMember = (name: string, definition: Definition) =>
      this.#members.set(name, [...(this.#members.get(name) ?? []), definition].slice(0, MAX_STEPS));
    for (const definition of scopes.memberDefinitions) {
      const owner = this.targetOf(child(definition.name, "object"))?.scope;
      if (owner?.kind !== "class" && owner?.kind !== "file")
        addMember(titleOf(definition.name).text, definition);
      if (owner) scopes.define(owner, definition);
      // A method that is written outside its class.
      const method = definition.value?.type === "function" && scopes.opened.get(definition.value);
      if (method && owner?.kind === "class") method.parent = owner;
    }
    for (const { scope, name, definition } of scopes.outerDefinitions())
      if (scope.kind === "class") addMember(name, definition);
  }

  /** The program took too many steps, so the later answers cannot be trusted. */
  get hasGivenUp(): boolean {
    return this.#totalSteps > MAX_TOTAL_STEPS;
  }

  meaningOf(node: CodeNode): Meaning {
    this.#stepsLeft = MAX_STEPS;
    return this.#meaning(node);
  }

  targetOf(node: CodeNode | undefined): Target {
    this.#stepsLeft = MAX_STEPS;
    return this.#target(node);
  }

  /** The top-level scope or class of the program that an import leads to, and the rest of its path. */
  ownModule(node: CodeNode): { scope: Scope; rest: string[] } | null {
    const { files, opened, rules } = this.scopes;
    const path = node.text.split(".");
    if (path[0] === rules.standard[0]) return null;
    const top = this.scopes.around(node).at(-1);
    if (rules.compiled) {
      const at = path.findIndex((part) =>
        top?.names.get(part)?.some(({ value }) => value && opened.has(value)),
      );
      return top && at >= 0 ? { scope: top, rest: path.slice(at) } : null;
    }
    for (const { path: file, root } of files) {
      const parts = file.replace(/(\/(__init__|index))?\.\w+$/, "").split(posix.sep);
      const tail = parts.slice(parts.includes(path[0] ?? "") ? parts.indexOf(path[0] ?? "") : 0);
      const scope = opened.get(root);
      if (scope && scope !== top && tail.every((part, at) => part === path[at]))
        return { scope, rest: path.slice(tail.length) };
    }
    return null;
  }

  #meaning(node: CodeNode): Meaning {
    if (node.type !== "member") return this.#lookUp(node);
    const name = child(node, "name")?.text ?? "";
    const object = child(node, "object");
    const owner = this.#target(object);
    // A field that holds a literal cannot be what is called.
    const members = (this.#members.get(name) ?? []).filter(
      ({ value }) => !isCalled(node) || !/^([-\d"'[]|true$|false$)/i.test(value?.text ?? ""),
    );
    if (owner?.scope) {
      const definitions = this.scopes.named(owner.scope, name, node) ?? members;
      const isInherited = definitions.length === 0 && owner.scope.kind !== "file" && isCalled(node);
      return { path: isInherited ? ["?", name] : null, definitions };
    }
    // A smart pointer or an iterator of a library may lead to an object of the program.
    const isThroughPointer = members.length > 0 && /->\s*\w+$/.test(node.text);
    if (owner && !isThroughPointer) return { path: [...owner.path, name], definitions: [] };
    return { path: ["?", name], definitions: members };
  }

  #lookUp(node: CodeNode): Meaning {
    const { compiled, definesInOrder, callsOnlyMethods } = this.scopes.rules;
    const around = this.scopes.around(node);
    const ownFunction = around.findIndex(({ kind }) => kind === "function" || kind === "file");
    const imported = this.#opens.flatMap((open) => this.#target(open)?.scope ?? []);
    // Where variables and methods have separate names, a call never means a variable.
    const fits = ({ value }: Definition): boolean =>
      !callsOnlyMethods || !isCalled(node) || isA(value, "function", "class", "module");
    for (const [at, scope] of [...around, ...imported].entries()) {
      if (scope.kind === "class" && at > 0 && !compiled) continue;
      const definitions = this.scopes.named(scope, node.text, node) ?? [];
      const isLocal = at <= ownFunction && scope.kind !== "class";
      const isInOrder = definesInOrder && scope.node === this.scopes.fileOf(node)?.root;
      const usable = definitions.filter(
        (each) =>
          !(isLocal && comesLater(each, node)) && !(isInOrder && runsBefore(node, each)) && fits(each),
      );
      if (usable.length > 0) return { path: null, definitions: usable };
    }
    const inherited = compiled && around.some(({ kind }) => kind === "class") && this.#members.get(node.text);
    const definitions = (inherited || []).filter(fits);
    return { path: definitions.length > 0 ? null : [node.text], definitions };
  }

  #target(node: CodeNode | undefined): Target {
    if (!node || this.#stepsLeft-- <= 0 || this.#totalSteps++ > MAX_TOTAL_STEPS) return null;
    const { opened, rules } = this.scopes;
    const literal = rules.literals.get(node.original);
    if (literal) return { path: [literal], isObject: true };
    const meant = node.type === "this" ? "class" : node.type === "exports" ? "file" : null;
    const scope = meant ? this.scopes.around(node).find(({ kind }) => kind === meant) : opened.get(node);
    if (scope) return { scope };
    if (node.type === "module" || node.type === "open") {
      const own = this.ownModule(node);
      if (!own) return { path: node.text.split(".") };
      const step = (from: Target, name: string) => this.#common(from?.scope?.names.get(name) ?? []);
      return own.rest.reduce<Target>(step, { scope: own.scope });
    }
    if (node.type === "call") {
      const called = this.#target(child(node, "function"));
      // In JavaScript, a function may serve as a class.
      return node.original === "new_expression" && called?.scope ? called : this.#result(called);
    }
    if (/^(parenthesized_expression|type|type_annotation|type_descriptor)$/.test(node.original))
      return this.#target(node.children[0]);
    if (node.type !== "name" && node.type !== "member") return null;
    const { path, definitions } = this.#meaning(node);
    if (definitions.length > 0 || !path) return this.#common(definitions);
    const owner = node.type === "member" ? this.#target(child(node, "object")) : { path, isObject: false };
    return owner?.path && !owner.isObject ? { path } : null;
  }

  /** What calling something gives. A library's function may hand back an object of the program. */
  #result(called: Target): Target {
    if (called?.scope)
      return called.scope.kind === "class" ? called : this.#target(child(called.scope.node, "type"));
    const name = called?.path.at(-1) ?? "";
    const isType = /^[A-Z]/.test(name) || [...this.scopes.rules.literals.values()].includes(name);
    return called && isType ? { ...called, isObject: true } : null;
  }

  /** What a name holds, if all its definitions agree. */
  #common(definitions: Definition[]): Target {
    // Java imports the program's own classes too.
    const classes = definitions.filter(({ value }) => value?.type === "class");
    const targets = (classes.length > 0 ? classes : definitions).flatMap(({ type, value }) => {
      const declared = value?.type === "function" ? null : this.#target(type);
      if (declared) return declared.path ? { ...declared, isObject: true } : declared;
      return value?.type === "null" ? [] : this.#target(value);
    });
    const identities = new Set(targets.map((target) => target?.scope ?? target?.path.join()));
    return identities.size === 1 ? (targets[0] ?? null) : null;
  }
}

/** In `saved = max` above `def max`, and in `def max(xs, saved=max)`, the function does not exist yet. */
function runsBefore(node: CodeNode, { value }: Definition): boolean {
  return value?.type === "function" && node.start < endOf(value) && !isInFunction(node);
}

/** In `sum = sum(xs)` and `sum=sum`, the variable does not exist yet. */
function comesLater({ name, value }: Definition, node: CodeNode): boolean {
  if (!value || isA(value, "function", "class", "module")) return false;
  // A loop's variable may be written after its use: `f(x) for f in functions`.
  return value === node || (isCalled(node) && node.start < Math.max(endOf(value), name.start));
}
