// Lists the functions and methods that a program defines, with their parameters.
import type { SourceFile } from "../source.js";
import { child, isA } from "./code-node.js";
import type { Grammar } from "./grammar.js";
import { Resolver } from "./resolver.js";
import { parseFiles, type Scope, Scopes } from "./scopes.js";

const LINKED = /\bnext\b|^(?=.*\bleft\b).*\bright\b/s;

export interface Signature {
  /** "search", "Stack.push", or "Stack.constructor". */
  name: string;
  /** `declared` is the parameter's text without its name: its type and default value, if any. */
  parameters: { name: string; declared: string }[];
}

/** The functions and methods that these files define. */
export async function signaturesIn(grammar: Grammar | undefined, files: SourceFile[]): Promise<Signature[]> {
  if (!grammar?.names) return [];
  const scopes = new Scopes(grammar.names, await parseFiles(grammar, files));
  // This puts `exports.f = …` and `void Stack::pop() {…}` into their scopes.
  new Resolver(scopes);
  return scopes.outerDefinitions().flatMap(({ scope, name, definition: { value } }) => {
    const own = value?.type === "function" && scopes.opened.get(value);
    return own ? { name: fullName(scope, name), parameters: parametersOf(own) } : [];
  });
}

export interface DefinedNames {
  /** The top-level functions and classes, and each "Class.method". */
  written: string[];
  /** Those, and top-level variables and macros. */
  top: string[];
  /** Every name, in any scope, and every import. */
  all: string[];
  /** By function or class: the types of its parameters and then of its result, as text. */
  declared: Record<string, string[]>;
  /** The classes that have a node's links. */
  nodes: string[];
  /** They need LeetCode's imports. */
  implicit?: boolean;
}

/** What these files define. Null if they cannot all be read. */
export async function namesDefinedIn(
  grammar: Grammar | undefined,
  files: SourceFile[],
): Promise<DefinedNames | null> {
  if (!grammar?.names) return null;
  const scopes = new Scopes(grammar.names, await parseFiles(grammar, files));
  if (scopes.files.length < files.length) return null;
  new Resolver(scopes);
  const [written, top, nodes] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const declared = new Map<string, string[]>();
  for (const { scope, name, definition } of scopes.outerDefinitions()) {
    const own = definition.value?.type === "function" && scopes.opened.get(definition.value);
    if (own)
      declared.set(fullName(scope, name).replace(/^(\w+)\.(__init__|constructor|\1)$/, "$1"), typesOf(own));
    const body = [definition.value, definition.type].find((each) => isA(each, "class"));
    const members = [...((body && scopes.opened.get(body)?.names) ?? [])];
    const fields = members.flatMap(([field, [first]]) => (isA(first?.value, "function") ? [] : field));
    if (body && LINKED.test(/node$/i.test(name) ? body.text : fields.join(" "))) nodes.add(name);
    const isImported = scope.names.get(name)?.some(({ value }) => value?.type === "module");
    if (scope.kind === "file" && !isImported) top.add(name);
    if (isA(definition.value, "function")) written.add(fullName(scope, name));
    // Java's functions are methods.
    if (
      isA(definition.value, "function", "class") &&
      (scope.kind === "file" || scopes.rules.callsOnlyMethods)
    )
      written.add(name);
  }
  return {
    written: [...written],
    top: [...top],
    all: [...scopes.defined],
    nodes: [...nodes],
    declared: Object.fromEntries(declared),
  };
}

function fullName({ kind, node }: Scope, name: string): string {
  return kind === "class" ? `${child(node, "name")?.text}.${name}` : name;
}

/** The result's type stands before the name, or after an arrow. */
function typesOf(scope: Scope): string[] {
  const { node } = scope;
  const head = node.text.slice(0, (child(node, "body")?.start ?? node.start) - node.start);
  const result = /->(.*)/s.exec(head)?.[1] ?? head.slice(0, Math.max(0, head.search(/\w+\s*\(/)));
  return [...parametersOf(scope).map(({ declared }) => declared), result].map((type) => type.trim());
}

function parametersOf({ node, names }: Scope): Signature["parameters"] {
  const defined = [...names.values()].flat().map(({ name }) => name);
  const parameters = child(node, "parameters")?.children ?? [child(node, "parameter") ?? []].flat();
  return parameters.flatMap(({ start, text }) => {
    const name = defined.find((each) => each.start >= start && each.start < start + text.length);
    if (!name) return [];
    const at = name.start - start;
    return { name: name.text, declared: `${text.slice(0, at)} ${text.slice(at + name.text.length)}` };
  });
}
