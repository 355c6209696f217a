// Finds recursion in a program, for `forbid` and `require`.
import { groupBy } from "../../group-by.js";
import { argumentsOf, type CodeNode, child, isA, isCalled } from "./code-node.js";
import { takes } from "./overloads.js";
import type { Resolver } from "./resolver.js";
import type { Use } from "./uses.js";

interface Call {
  from: CodeNode;
  to: CodeNode;
  isCertain: boolean;
  /** Null where a function only holds another that has no name. */
  at: CodeNode | null;
}

/** A call by which one of the student's functions reaches itself, directly or through others. */
export function recursionIn(resolver: Resolver, isReached: (node: CodeNode) => boolean): Use | null {
  const calls = callsIn(resolver).filter(({ from }) => isReached(from));
  const certain = callInCycle(calls.filter(({ isCertain }) => isCertain));
  const at = (certain ?? callInCycle(calls))?.at;
  return at ? { node: at, paths: [["recursion"]], kind: certain ? "certain" : "unclear" } : null;
}

function callsIn(resolver: Resolver): Call[] {
  const { scopes } = resolver;
  const functionAround = (node: CodeNode) =>
    scopes.around(node).find(({ kind }) => kind === "function")?.node;
  const calls = scopes.references.flatMap((at): Call[] => {
    const from = isA(at, "name", "member") && !scopes.fileOf(at)?.isProvided && functionAround(at);
    const isPassed = at.parent?.field === "arguments" && !scopes.rules.callsOnlyMethods;
    if (!from || !(isCalled(at) || isPassed)) return [];
    const { functions, isCertain } = calledBy(resolver, at, from);
    return functions.map((to) => ({ from, to, at, isCertain: isCertain && isCalled(at) }));
  });
  for (const { node: to, kind } of scopes.opened.values()) {
    const from = kind === "function" && to.parent?.field === "arguments" && functionAround(to);
    if (from) calls.push({ from, to, at: null, isCertain: true });
  }
  return calls;
}

function calledBy(resolver: Resolver, node: CodeNode, from: CodeNode) {
  if (child(node, "object")?.type === "super") return { functions: [], isCertain: true };
  // A lambda of C++ is handed itself: `self(self, n - 1)`.
  const isHandedItself = isCalled(node) && argumentsOf(node)[0]?.text === node.text;
  const isParameter = /^lambda/.test(from.original) && resolver.scopes.opened.get(from)?.names.has(node.text);
  if (isHandedItself && isParameter) return { functions: [from], isCertain: true };
  const { path, definitions } = resolver.meaningOf(node);
  const scope = resolver.targetOf(node)?.scope;
  const isClass = scope?.kind === "class" && isCalled(node);
  const named = isClass ? (scope.names.get("constructor") ?? []) : definitions;
  const isOverloaded = resolver.scopes.rules.compiled && isCalled(node);
  const functions = named.flatMap(({ value }) => (value?.type === "function" ? value : []));
  if (functions.length === 0)
    return { functions: scope?.kind === "function" ? [scope.node] : [], isCertain: !path };
  const fit = isOverloaded ? functions.filter((each) => takes(each, argumentsOf(node).length)) : functions;
  // A prototype may give default values, so a call with few arguments may still fit.
  return { functions: fit.length > 0 || path ? fit : functions, isCertain: !path && fit.length === 1 };
}

/** Drops functions that call no remaining one, until only cycles and what leads to them are left. */
function callInCycle(calls: Call[]): Call | undefined {
  const made = new Map([...groupBy(calls, ({ from }) => from)].map(([from, own]) => [from, new Set(own)]));
  const received = groupBy(calls, ({ to }) => to);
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
