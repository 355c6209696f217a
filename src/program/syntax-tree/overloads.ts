// Tells which of a Java or C++ function's overloads a call means, by the number and the kinds of its arguments.

import { blanked } from "../lexer.js";
import { type CodeNode, child } from "./code-node.js";
import type { Definition } from "./scopes.js";

const TYPES = Object.entries({
  string: /^(String|(std::)?string(_view)?|char\s*\*)$/,
  list: /[[*]|\.\.\.|^(std::)?(vector|array)\b|List\b/,
  int: /^((unsigned|int|long|short|size_t|Integer|Long)\s*)+$/,
  float: /^(float|(long )?double|Float|Double)$/,
  bool: /^(bool|[bB]oolean)$/,
  char: /^(char|Character)$/,
});
const LITERALS = Object.entries({
  string: /^"([^"\\]|\\.)*"$/,
  list: /^(\[.*\]|\{.*\}|new \w+\s*\[.*)$/s,
  int: /^-?\d+[lL]*$/,
  float: /^-?\d*\.\d+[fd]?$/,
  bool: /^(true|false)$/,
  char: /^'\\?.'$/,
});

/** Empty if it is not known, here and below. */
export function kindOfLiteral(text: string): string {
  return LITERALS.find(([, pattern]) => pattern.test(text.trim()))?.[0] ?? "";
}

/** Of a variable or a parameter. */
export function kindOfDeclared({ name, type }: Pick<Definition, "name" | "type">): string {
  const marks =
    /^(array|pointer)_declarator$/.test(name.parent?.original ?? "") || child(name.parent, "dimensions");
  return kindOfType(`${type?.text ?? ""}${marks ? "*" : ""}`);
}

/** The kinds of the arguments of each call in a test's code, by the name that is called. */
export function callsIn(code: string): [string, string[]][] {
  const calls: [string, string[]][] = [];
  const open: { name?: string; from: number; kinds: string[] }[] = [];
  const tokens = /\b([\w$]+)(?:<[\w\s,:<>?[\]*]{0,200}>)?(\s*\()?|[()[\]{},]/g;
  for (const { 0: token, 1: name, 2: opens, index } of blanked(code).matchAll(tokens)) {
    const [call, from] = [open.at(-1), index + token.length];
    if (opens || /^[([{]$/.test(token)) open.push({ name, from, kinds: [] });
    else if (call && /^[)\]},]$/.test(token)) {
      const text = call.name ? code.slice(call.from, index).trim() : "";
      if (text !== "") call.kinds.push(kindOfLiteral(text));
      call.from = from;
      if (token !== "," && open.pop() && call.name) calls.push([call.name, call.kinds]);
    }
  }
  return calls;
}

/** Those that the call may mean. All, if none fits: a prototype may give default values. */
export function overloadsFor(functions: Definition[], kinds: string[]): Definition[] {
  const fit = functions.filter(({ value }) => takes(value, kinds.length));
  const typesOf = (each: Definition): string[] =>
    parametersOf(each.value).map(({ text }) =>
      text.replace(/\s*=.*/s, "").replace(/(?<=\w[^\w:]+)\w+(?=\s*(\[.*)?$)/, ""),
    );
  const isExact = (each: Definition): boolean =>
    kinds.every((kind, at) => {
      const type = typesOf(each)[at] ?? "";
      return (kind !== "" && kind === kindOfType(type)) || fit.every((other) => typesOf(other)[at] === type);
    });
  return [fit.filter(isExact), fit].find((some) => some.length > 0) ?? functions;
}

/** Whether it is a function that takes this many arguments. */
export function takes(node: CodeNode | undefined, count: number): boolean {
  const parameters = parametersOf(node);
  const list = child(node, "parameters")?.text ?? "...";
  const needed = parameters.filter((each) => !child(each, "default_value")).length;
  return (
    node?.type === "function" && (list.includes("...") || (needed <= count && count <= parameters.length))
  );
}

export function parametersOf(node: CodeNode | undefined): CodeNode[] {
  return child(node, "parameters")?.children.filter(({ text }) => text !== "void") ?? [];
}

function kindOfType(text: string): string {
  const type = text.replace(/\b(const|final)\b|&/g, "").trim();
  return TYPES.find(([, pattern]) => pattern.test(type))?.[0] ?? "";
}
