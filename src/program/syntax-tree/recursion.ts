// Finds recursion in a program, for `forbid` and `require`.
import { type CodeNode, child, isCalled } from "./code-node.js";
import type { Resolver } from "./resolver.js";
import { fitting, type Use } from "./uses.js";

interface Call {
  from: CodeNode;
  to: CodeNode;
  isCertain: boolean;
  /** Null where a function only holds another that has no name. */
  at: Pick<Use, "file" | "line" | "node"> | null;
}

/** A call by which one of the student's functions reaches itself, directly or through others. */
export function recursionIn(resolver: Resolver, isReached: (node: CodeNode) => boolean): Use | null {
  const calls = callsIn(resolver).filter(({ from }) => isReached(from));
  const certain = callInCycle(calls.filter(({ isCertain }) => isCertain));
  const at = (certain ?? callInCycle(calls))?.at;
  return at ? { ...at, paths: [["recursion"]], kind: certain ? "certain" : "unclear" } : null;
}

function callsIn(resolver: Resolver): Call[] {
  const { scopes } = resolver;
  const functionAround = (node: CodeNode) =>
    scopes.around(node).find(({ kind }) => kind === "function")?.node;
  const calls = scopes.references.flatMap(({ node, file }): Call[] => {
    const from = functionAround(node);
    const isPassed = node.parent?.field === "arguments" && !scopes.rules.callsOnlyMethods;
    if (!from || file.isProvided || !/^(name|member)$/.test(node.type) || !(isCalled(node) || isPassed))
      return [];
    const { functions, isCertain } = calledBy(resolver, node, from);
    const at = { file: file.path, line: node.line, node };
    return functions.map((to) => ({ from, to, at, isCertain: isCertain && isCalled(node) }));
  });
  for (const { node: to, kind } of scopes.opened.values()) {
    const from = kind === "function" && to.parent?.field === "arguments" && functionAround(to);
    if (from) calls.push({ from, to, at: null, isCertain: true });
  }
  return calls;
}

function calledBy(
  resolver: Resolver,
  node: CodeNode,
  from: CodeNode,
): { functions: CodeNode[]; isCertain: boolean } {
  if (child(node, "object")?.type === "super") return { functions: [], isCertain: true };
  // A lambda of C++ is handed itself: `self(self, n - 1)`.
  const isHandedItself = isCalled(node) && child(node.parent, "arguments")?.children[0]?.text === node.text;
  if (
    isHandedItself &&
    /^lambda/.test(from.original) &&
    resolver.scopes.opened.get(from)?.names.has(node.text)
  )
    return { functions: [from], isCertain: true };
  const { path, definitions } = resolver.meaningOf(node);
  const target = resolver.targetOf(node);
  const scope = target && "scope" in target ? target.scope : null;
  const isClass = scope?.kind === "class" && isCalled(node);
  const named = isClass ? (scope.names.get("constructor") ?? []) : definitions;
  const isOverloaded = resolver.scopes.rules.compiled && isCalled(node);
  const functions = named.flatMap(({ value }) => (value?.type === "function" ? value : []));
  if (functions.length === 0)
    return { functions: scope?.kind === "function" ? [scope.node] : [], isCertain: !path };
  const fit = isOverloaded ? fitting(named, node).flatMap(({ value }) => value ?? []) : functions;
  // A prototype may give default values, so a call with few arguments may still fit.
  return { functions: fit.length > 0 || path ? fit : functions, isCertain: !path && fit.length === 1 };
}

/** Drops functions that call no remaining one, until only cycles and what leads to them are left. */
function callInCycle(calls: Call[]): Call | undefined {
  const made = new Map<CodeNode, Set<Call>>();
  const received = new Map<CodeNode, Set<Call>>();
  for (const call of calls) {
    made.set(call.from, (made.get(call.from) ?? new Set<Call>()).add(call));
    received.set(call.to, (received.get(call.to) ?? new Set<Call>()).add(call));
  }
  const ends = [...received.keys()].filter((node) => !made.has(node));
  for (const end of ends) {
    for (const call of received.get(end) ?? []) {
      made.get(call.from)?.delete(call);
      if (made.get(call.from)?.size === 0) ends.push(call.from);
    }
  }
  const next = (node: CodeNode): Call | undefined => made.get(node)?.values().next().value;
  const walked = new Set<Call>();
  let call = calls.find((each) => made.get(each.from)?.has(each));
  for (; call && !walked.has(call); call = next(call.to)) walked.add(call);
  while (call && !call.at) call = next(call.to);
  return call;
}
