// Lists the functions and methods that a program defines, with their parameters.
import type { SourceFile } from "../source.js";
import { child } from "./code-node.js";
import type { Grammar } from "./grammar.js";
import { parseFiles } from "./parse-files.js";
import { Resolver } from "./resolver.js";
import { type Scope, Scopes } from "./scopes.js";

export interface Signature {
  /** "search", "Stack.push", or "Stack.constructor". */
  name: string;
  /** `declared` is the parameter's text without its name: its type and default value, if any. */
  parameters: { name: string; declared: string }[];
}

/** The functions and methods that these files define. */
export async function signaturesIn(grammar: Grammar | undefined, files: SourceFile[]): Promise<Signature[]> {
  if (!grammar?.names) return [];
  const { opened } = new Scopes(grammar.names, await parseFiles(grammar, grammar.names, files));
  return [...opened.values()].flatMap(({ kind, node, names }) => {
    if (kind !== "file" && kind !== "class") return [];
    const prefix = kind === "class" ? `${child(node, "name")?.text}.` : "";
    return [...names].flatMap(([name, definitions]) =>
      definitions.flatMap(({ value }) => {
        const scope = value?.type === "function" && opened.get(value);
        return scope ? { name: prefix + name, parameters: parametersOf(scope) } : [];
      }),
    );
  });
}

export interface DefinedNames {
  /** The top-level functions and classes, and each "Class.method". */
  written: string[];
  /** Those, and top-level variables and macros. */
  top: string[];
  /** Every name, in any scope, and every import. */
  all: string[];
}

/** What these files define. Null if they cannot all be read. */
export async function namesDefinedIn(
  grammar: Grammar | undefined,
  files: SourceFile[],
): Promise<DefinedNames | null> {
  const rules = grammar?.names;
  const parsed = grammar && rules ? await parseFiles(grammar, rules, files) : [];
  if (!rules || parsed.length < files.length) return null;
  const scopes = new Scopes(rules, parsed);
  // This puts `exports.f = …` and `void Stack::pop() {…}` into their scopes.
  new Resolver(scopes);
  const [written, top] = [new Set<string>(), new Set<string>()];
  for (const { kind, node, names } of new Set(scopes.opened.values())) {
    if (kind !== "file" && kind !== "class") continue;
    for (const [name, definitions] of names) {
      const has = (type: string) => definitions.some(({ value }) => value?.type === type);
      if (kind === "file" && !has("module")) top.add(name);
      if (has("function") && kind === "class") written.add(`${child(node, "name")?.text}.${name}`);
      // Java's functions are methods.
      if ((has("class") || has("function")) && (kind === "file" || rules.callsOnlyMethods)) written.add(name);
    }
  }
  return { written: [...written], top: [...top], all: [...scopes.defined] };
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
