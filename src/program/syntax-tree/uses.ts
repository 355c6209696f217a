// Lists the keywords and library names that a program uses, for `forbid` and `require`.
import { argumentsOf, type CodeNode, child, isA, isCalled, titleOf } from "./code-node.js";
import { words } from "./grammar.js";
import { parametersOf, takes } from "./overloads.js";
import type { Resolver } from "./resolver.js";
import type { Definition, Scopes } from "./scopes.js";

/** One use of a keyword, or of something that the student did not define. */
export interface Use {
  /** Its possible full names, each in parts: java, util, Arrays, sort. */
  paths: string[][];
  node: CodeNode;
  /** "unclear": it may be the student's own. "provided": one of the problem's files defines it. */
  kind: "certain" | "unclear" | "provided";
}

/** What the student's files use, in order. `implicit` are the modules that they need not import, with their names. */
export function usesIn(resolver: Resolver, implicit: Record<string, string>): Use[] {
  const { scopes } = resolver;
  const opens = scopes.references.flatMap(({ type, text }) => (type === "open" ? [text.split(".")] : []));
  const prefixes = [scopes.rules.standard, ...opens];
  const throughImplicit = implicitUses(scopes, opens, implicit);
  return scopes.references.flatMap((node): Use | Use[] => {
    if (scopes.fileOf(node)?.isProvided) return [];
    const use = (paths: string[][], kind: Use["kind"] = "certain"): Use => ({ paths, kind, node });
    const parts = node.type === "member" ? [] : node.text.split(".");
    if (isA(node, "keyword", "header")) return use([parts]);
    if (node.type === "computed") return use([]);
    if (node.type === "maybe-header") return use([parts], "unclear");
    if (isA(node, "module", "open")) {
      const own = resolver.ownModule(node);
      const paths = parts.map((_, at) => parts.slice(0, at + 1));
      if (!own) return use(paths);
      return scopes.fileOf(own.scope.node)?.isProvided ? use(paths, "provided") : [];
    }
    const found = libraryUse(resolver, node);
    if (!found) return [];
    const plain = use(
      prefixes.map((each) => [...each, ...found.path]),
      found.kind,
    );
    return found.kind === "provided" ? plain : [plain, ...throughImplicit(plain, found.path)];
  });
}

/** What else a library's name uses, where it comes from a module that the code does not import. */
function implicitUses({ rules, references }: Scopes, opens: string[][], implicit: Record<string, string>) {
  const modules = Object.entries(implicit).map(([module, names]) => ({ module, names: words(names) }));
  const imported = references.flatMap(({ type, text }) => (/^(open|maybe-header)$/.test(type) ? text : []));
  // After `from numpy import *`, `sqrt` may be numpy's.
  const isUnsure = opens.some(([top = ""]) => top !== rules.standard[0] && !Object.hasOwn(implicit, top));
  return ({ node, kind }: Use, full: string[]): Use[] => {
    // Also after `std::`, or `std::ranges::`.
    const path = full.slice(full[0] === rules.standard[0] ? 1 + Number(full[1] === "ranges") : 0);
    const [name = ""] = path;
    // As in `bisect.insort`, where the module has a function of its own name.
    if (Object.hasOwn(implicit, name) && (path.length > 1 || node.field === "object")) return [];
    const homes = modules.flatMap(({ module, names }) => (names.has(name) ? module : []));
    const [home] = homes;
    if (!home || homes.some((each) => each.split(" ").some((module) => imported.includes(module)))) return [];
    // A header is named as in C++ and as in C.
    const paths = home.split(" ").flatMap((module) => {
      const parts = module.split(".");
      const outer = module.endsWith(".h") ? [parts] : parts.map((_, at) => parts.slice(0, at + 1));
      return [[...parts, ...path], ...(path.length === 1 ? outer : [])];
    });
    return [{ node, paths, kind: isUnsure ? "unclear" : kind }];
  };
}

function libraryUse(resolver: Resolver, node: CodeNode): { path: string[]; kind: Use["kind"] } | null {
  const { path, definitions } = resolver.meaningOf(node);
  const { scopes } = resolver;
  const { rules } = scopes;
  const name = titleOf(node).text;
  const count = argumentsOf(node).length;
  // Only in a compiled language does a call mean none of the functions of its name.
  const fitsNone =
    rules.compiled && definitions.every(({ value }) => isA(value, "function") && !takes(value, count));
  // A macro may name a variable of the place where it is used.
  if (node.parent?.type === "macro" && scopes.defined.has(name)) return null;
  if (path) {
    // An unknown object may have a field of this name, such as a record that a test passes in.
    const isBound = /^(call|apply|bind)$/.test(child(node.parent, "name")?.text ?? "");
    const mayBeField = path[0] === "?" && !isCalled(node) && !isBound;
    const mayBeOwn = definitions.length > 0 && !fitsNone;
    return { path, kind: mayBeOwn || mayBeField || scopes.unparsed.has(name) ? "unclear" : "certain" };
  }
  if (definitions.some(({ file }) => file.isProvided)) return { path: [name], kind: "provided" };
  if (node.type !== "name" || !isCalled(node)) return null;

  // A function calls `max`, and the top level then sets `max = largest(xs)`.
  const isResult = ({ value }: Definition): boolean => value?.type === "call";
  const isData = ({ value }: Definition): boolean => !value || /^([-\d"'[]|None$|null$)/.test(value.text);
  const isVariable = (each: Definition) => scopes.isTopLevel(each.name) && (isResult(each) || isData(each));
  if (!rules.compiled && definitions.every(isVariable)) {
    const caller = scopes.around(node).findLast(({ kind }) => kind === "function")?.node;
    const comesAfter = (each: Definition): boolean =>
      isResult(each) ? child(each.value, "function")?.text === child(caller, "name")?.text : !!each.value;
    return { path: [name], kind: definitions.every(comesAfter) ? "certain" : "unclear" };
  }

  // `f = xs.sort`, and then `f()`.
  const [only, another] = definitions;
  const aliased = only?.value?.type === "member" && !another ? resolver.meaningOf(only.value) : null;
  if (aliased?.path && aliased.definitions.length === 0) return { path: aliased.path, kind: "certain" };

  // The student's `sort(v)` may call the library's `sort(first, last)`.
  if (!fitsNone || rules.callsOnlyMethods) return null;
  const isTooMany = definitions.every((each) => parametersOf(each.value).length < count);
  return { path: [name], kind: isTooMany ? "certain" : "unclear" };
}
