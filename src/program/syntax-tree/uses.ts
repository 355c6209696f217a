// Lists the keywords and library names that a program uses, for `forbid` and `require`.
import { type CodeNode, child, isCalled } from "./code-node.js";
import { parametersOf, taking } from "./overloads.js";
import type { Meaning, Resolver } from "./resolver.js";
import type { Definition, ParsedFile } from "./scopes.js";

/** One use of a keyword, or of something that the student did not define. */
export interface Use {
  /** Its possible full names, each in parts: java, util, Arrays, sort. */
  paths: string[][];
  file: string;
  line: number;
  node: CodeNode;
  /** "unclear": it may be the student's own. "provided": one of the problem's files defines it. */
  kind: "certain" | "unclear" | "provided";
}

/** What the student's files use, in order. */
export function usesIn(resolver: Resolver): Use[] {
  const { references, rules } = resolver.scopes;
  const opens = references.flatMap(({ node }) => (node.type === "open" ? [node.text.split(".")] : []));
  const prefixes = [rules.standard, ...opens];
  return references.flatMap(({ node, file }): Use[] => {
    if (file.isProvided) return [];
    const use = (paths: string[][], kind: Use["kind"] = "certain"): Use[] => [
      { paths, kind, node, file: file.path, line: (child(node, "name") ?? node).line },
    ];
    const parts = node.type === "member" ? [] : node.text.split(".");
    if (node.type === "keyword" || node.type === "header") return use([parts]);
    if (node.type === "computed") return use([]);
    if (node.type === "maybe-header") return use([parts], "unclear");
    if (node.type === "module" || node.type === "open") {
      const own = resolver.ownModule(node);
      const paths = parts.map((_, at) => parts.slice(0, at + 1));
      if (!own) return use(paths);
      return resolver.scopes.fileOf(own.scope.node)?.isProvided ? use(paths, "provided") : [];
    }
    const found = libraryUse(resolver, node, resolver.meaningOf(node), file);
    return found
      ? use(
          prefixes.map((prefix) => [...prefix, ...found.path]),
          found.kind,
        )
      : [];
  });
}

function libraryUse(
  resolver: Resolver,
  node: CodeNode,
  { path, definitions }: Meaning,
  file: ParsedFile,
): { path: string[]; kind: Use["kind"] } | null {
  const { unparsed, rules } = resolver.scopes;
  const name = (child(node, "name") ?? node).text;
  // A macro may name a variable of the place where it is used.
  if (node.parent?.type === "macro" && resolver.scopes.defined.has(name)) return null;
  if (path) {
    // An unknown object may have a field of this name, such as a record that a test passes in.
    const mayBeField =
      path[0] === "?" &&
      !isCalled(node) &&
      !/^(call|apply|bind)$/.test(child(node.parent, "name")?.text ?? "");
    const mayBeOwn =
      definitions.length > 0 &&
      (!rules.compiled || fitting(definitions, node).length > 0 || !definitions.every(isFunction));
    return { path, kind: mayBeOwn || mayBeField || unparsed.has(name) ? "unclear" : "certain" };
  }
  if (definitions.some((each) => each.file !== file && each.file.isProvided))
    return { path: [name], kind: "provided" };
  if (node.type !== "name" || !isCalled(node)) return null;

  // A function calls `max`, and the top level then sets `max = largest(xs)`.
  const around = resolver.scopes.around(node);
  const isResult = ({ name, value }: Definition): boolean =>
    value?.type === "call" && resolver.scopes.around(name).length === 1;
  const isData = ({ name, value }: Definition): boolean =>
    resolver.scopes.around(name).length === 1 && (!value || /^([-\d"'[]|None$|null$)/.test(value.text));
  if (!rules.compiled && definitions.every((each) => isResult(each) || isData(each))) {
    const caller = child(around.findLast(({ kind }) => kind === "function")?.node, "name")?.text;
    const comesAfter = (each: Definition): boolean =>
      isResult(each) ? child(each.value, "function")?.text === caller : !!each.value;
    return { path: [name], kind: definitions.every(comesAfter) ? "certain" : "unclear" };
  }

  // `f = xs.sort`, and then `f()`.
  const [only, another] = definitions;
  const aliased = only?.value?.type === "member" && !another ? resolver.meaningOf(only.value) : null;
  if (aliased?.path && aliased.definitions.length === 0) return { path: aliased.path, kind: "certain" };

  // The student's `sort(v)` may call the library's `sort(first, last)`.
  if (!rules.compiled || rules.callsOnlyMethods || !definitions.every(isFunction)) return null;
  if (fitting(definitions, node).length > 0) return null;
  const isTooMany = definitions.every((each) => parametersOf(each).length < argumentCount(node));
  return { path: [name], kind: isTooMany ? "certain" : "unclear" };
}

/** The functions that take as many arguments as this call gives. */
export function fitting(definitions: Definition[], called: CodeNode): Definition[] {
  return taking(definitions, argumentCount(called));
}

function isFunction({ value }: Definition): boolean {
  return value?.type === "function";
}

function argumentCount(called: CodeNode): number {
  return child(called.parent, "arguments")?.children.length ?? 0;
}
