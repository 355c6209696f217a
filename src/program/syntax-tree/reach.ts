// Finds the code that a problem's tests can reach. Trial code and unused functions decide no rule.
import { captured } from "../lexer.js";
import { type CodeNode, child, endOf, isA, isCalled } from "./code-node.js";
import type { Parts } from "./parts.js";
import { stillMeans } from "./replaced.js";
import type { Definition, ParsedFile } from "./scopes.js";

/** How the tests start a submission's code. */
export interface Tested {
  /** The words of the tests that call it. */
  names: string[];
  /** Each name that they call, with the kinds of its arguments. */
  calls?: [string, string[]][];
  /** A test runs it as a program. */
  isRun: boolean;
}

/** An operator, a destructor, a function that a macro makes, or a module's own value. */
const NAMELESS = /^([\w:<>]*(operator\b|~)|[A-Z_]+$)/;
const MODULE_VALUE = /^(export\s+default\b|export\s*=|module\.exports\s*=)/;

export interface Reach {
  /** "unclear": it runs as a file is loaded and may change what the tests use, or a call may mean another. */
  of(node: CodeNode): "certain" | "unclear" | null;
  /** Whether the tests reach any code of this file. */
  hasFile(file: ParsedFile): boolean;
}

export const WHOLE: Reach = { of: () => "certain", hasFile: () => true };

/** Takes out `if __name__ == "__main__":` and its like, from a file that is not run as the program. */
export function dropMainBlocks(root: CodeNode, isMainOnly: RegExp | undefined): void {
  for (const statement of root.children) {
    if (statement.original === "if_statement" && isMainOnly?.test(child(statement, "condition")?.text ?? ""))
      statement.children = statement.children.filter(({ field }) => field === "alternative");
  }
}

export function reachOf(parts: Parts, { names, calls = [], isRun }: Tested, entry: string | null): Reach {
  const { files, rules } = parts.scopes;
  const start = [...names, ...(isRun && rules.compiled ? ["main"] : [])].flatMap((name) => {
    const own = calls.filter(([called]) => called === name);
    return own.length > 0 ? own.flatMap(([, kinds]) => parts.named(name, kinds)) : parts.named(name);
  });
  for (const { path, root, isProvided } of files)
    if (isRun && (path === entry || isProvided)) start.push(...parts.statementsOf(root));
  // The tests name nothing that was found, so all code counts.
  if (start.length + parts.undecided.size === 0) return WHOLE;

  const certain = parts.spread(new Set(), start, isRun);
  const loaded = files.flatMap(({ root }) => (rules.compiled || certain.has(root) ? root : []));
  parts.spread(certain, loaded.flatMap(unnamedIn).map(parts.of), isRun);
  const possible = new Set(certain);
  let unclear = [...parts.undecided, ...calledBeforeReplaced(parts, certain, isRun)];
  unclear.push(...sideEffects(parts, certain, loaded, names));
  while (unclear.length > 0) {
    parts.undecided.clear();
    parts.spread(possible, unclear, isRun);
    unclear = [...parts.undecided];
  }
  const programs = parts.definitionsOf("main").map(({ file }) => file);
  return {
    of: (node) => (certain.has(parts.of(node)) ? "certain" : possible.has(parts.of(node)) ? "unclear" : null),
    hasFile: (file) => possible.has(file.root) || (!!rules.compiled && !programs.includes(file)),
  };
}

/** Replaced functions that a statement may call, through another function, before the next definition. */
function calledBeforeReplaced(parts: Parts, certain: Set<CodeNode>, isRun: boolean): CodeNode[] {
  return parts.scopes.replaced.flatMap(({ old, by }) => {
    const isBetween = (each: CodeNode): boolean =>
      old.name.start < each.start && stillMeans(each, old, by) && endOf(each) < by.name.start;
    const between = parts.statementsOf(old.file.root).filter((each) => certain.has(each) && isBetween(each));
    return parts.spread(new Set(), between, isRun).has(parts.of(by.name)) ? parts.of(old.name) : [];
  });
}

/** What loading runs or hands on, where that touches a variable which the tests use, or may call a function later. */
function sideEffects(parts: Parts, certain: Set<CodeNode>, roots: CodeNode[], tested: string[]): CodeNode[] {
  const statements = roots.flatMap(parts.statementsOf);
  const loaded = parts.spread(new Set(certain), statements, false);
  const namesIn = (part: CodeNode) => parts.references.get(part)?.filter(({ type }) => type === "name") ?? [];
  const usedBy = (part: CodeNode) =>
    namesIn(part).flatMap((node) => parts.resolver.meaningOf(node).definitions);
  const isVariable = ({ name, value }: Definition): boolean =>
    !isA(value, "function", "class", "module") &&
    (parts.of(name).type !== "function" || name.parent?.original === "global_statement");
  const variables = new Set([...certain].flatMap(usedBy).filter(isVariable));
  const touching = [...loaded].filter((part) => usedBy(part).some((each) => variables.has(each)));
  const assigning = [...variables].map(({ name }) => parts.of(name)).filter((part) => loaded.has(part));
  // A function that declares a tested name global, or code that holds the name as text, may replace it.
  const own = tested.filter((name) => parts.definitionsOf(name).length > 0);
  const replacing = [...loaded].filter((part) => own.some((name) => mayReplace(part, name)));
  const handedOn = statements
    .flatMap(namesIn)
    .flatMap((node) => (isCalled(node) ? [] : parts.meantBy(node)))
    .filter(({ type }) => type === "function");
  const decorated = [...parts.scopes.opened.keys()]
    .filter(({ parent }) => parent?.original === "decorated_definition" && !parent.parent?.parent)
    .filter((each) => !parts.replaced.has(each));
  const renamed = roots
    .flatMap((root) => root.children.filter(({ text }) => /^export\s*\{/.test(text)))
    .flatMap(({ text }) => captured(text, /([\w$]+)\s+as\b/g).flatMap((name) => parts.named(name)));
  return [...touching, ...assigning, ...replacing, ...handedOn, ...decorated, ...renamed];
}

/** What runs without being named, and what the parser did not understand. */
function unnamedIn(node: CodeNode): CodeNode[] {
  if (node.type === "ERROR" || (node.parent && !node.parent.parent && MODULE_VALUE.test(node.text)))
    return [node, ...node.children.filter((each) => isA(each, "function", "class"))];
  const name = child(node, "name")?.text ?? "";
  const isConstructor = name === child(node.parent?.parent, "name")?.text;
  if (node.original === "preproc_function_def") return [];
  if (node.type === "function") return NAMELESS.test(name) && !isConstructor ? [node] : [];
  return node.children.flatMap(unnamedIn);
}

function mayReplace({ text }: CodeNode, name: string): boolean {
  const word = name.replaceAll("$", "\\$");
  const byName = `\\b(global\\s[\\w\\s,]*?|exec\\(.*?|(setattr|globals|vars)\\(.*?["'])\\b${word}\\b`;
  return text.includes(name) && new RegExp(byName, "s").test(text);
}
