import { onNewSolution } from "../../../calls/leetcode.js";
import { levelsAboveNodes } from "../../../calls/nodes.js";
import type { PlainStep } from "../../../calls/protocol.js";
import { partsOf, type Value } from "../../../calls/value.js";
import { braced, type Flavour, partTypes, plainType, writeValue } from "./write-value.js";

/**
 * A call as text, with the lengths that the harness added. `types` are as assets/calls/c/harness.c sends them.
 * With a `position` among the test's steps, it is source that compiles: C++ then needs a variable for an
 * argument that may be changed.
 */
export function writeCall(
  flavour: Flavour,
  step: PlainStep,
  types: readonly string[] | null,
  position?: number,
): string {
  const asSource = position !== undefined;
  const [layout = "_ ".repeat(step.args.length), owner] = types?.slice(step.args.length) ?? [];
  const variables: string[] = [];
  const declare = (declaration: (name: string) => string): string => {
    const name = `arg${position ? `${position}_` : ""}${variables.length + 1}`;
    variables.push(`${declaration(name)};\n`);
    return name;
  };
  const write = (value: Value, given = "", isItem = false): string => {
    if (levelsAboveNodes(given) !== null) return writeValue(flavour, value, given);
    const type = plainType(given);
    const [item = ""] = partTypes(type);
    const text = writeValue(flavour, value, type, asSource);
    const isText = typeof value === "string" && type === "char*";
    const isFixed = isText && (isItem ? flavour === "c" : /^const\b/.test(given));
    if (!asSource || isFixed) return text;
    // A string literal cannot be written to.
    if (flavour === "c") return isText ? `(char[]){${text}}` : text;
    if (!type.endsWith("*") || value === null) {
      if (/^(?!const\b).*[^&]&$/.test(given)) return declare((name) => `${type} ${name} = ${text}`);
      return text.startsWith("{") && type !== "" ? type + text : text;
    }
    if (!isText && !Array.isArray(value)) return `&${declare((name) => `${item} ${name} = ${text}`)}`;
    const items = item.endsWith("*") ? braced(partsOf(value).map((part) => write(part, item, true))) : text;
    const constant = /^const\b/.test(given) && item.endsWith("*") ? "const " : "";
    return declare((name) => `${constant}${item.replace(/\[|$/, ` ${name}[]$&`)} = ${items}`);
  };
  let at = -1;
  const args = (layout.match(/\S+/g) ?? []).map((word) => {
    if (word === "&") return asSource ? `&${declare((name) => `int ${name} = 0`)}` : "&length";
    if (word !== "_") return word;
    at++;
    return write(step.args[at] ?? null, types?.[at]);
  });
  const call =
    step.kind === "create"
      ? writeCreate(step.as, owner || step.name, args.join(", "))
      : `${step.on === undefined ? "" : `${step.on}.`}${onNewSolution(step.name).replace(/(?<!\))\./g, "::")}(${args.join(", ")})`;
  return variables.join("") + call;
}

export function writeCreate(variable: string, className: string, args: string): string {
  return `${className} ${variable}${args === "" ? "" : `(${args})`}`;
}
