// What the dispatchers of C and C++ share. A dispatcher tells the harness of each function: see assets/calls/c/api.h.
import type { Callable } from "./declarations.js";
import type { ParsedFile, Unit } from "./units.js";

/** One line of generated code. A line that does not compile is left out, and the others still work. */
export interface Line {
  text: string;
  /** The function that it calls. Other lines only support these. */
  calls?: string;
  /** Takes its place if the function exists, but this way to call it does not compile. */
  instead?: string;
}

/** How one language's generated code is written. */
export interface Dispatcher {
  extension: string;
  /** The files of assets/calls/c/ that the lines need, and those that are built once and linked. */
  headers: string[];
  runtime: string[];
  /** The lines that describe a unit's types. */
  types(unit: Unit): Line[];
  functions(unit: Unit, all: ParsedFile[]): Line[];
  /** Code that runs a statement before the harness starts. */
  atStart(statement: string, id: string): string;
  /** For a test with code of its own: the headers that its words may need, and the parts of its function. */
  test: {
    headers(words: ReadonlySet<string>): string[];
    opening(ownNames: string[]): string;
    result(call: string, unit: Unit): string;
    argument(variable: string, dimensions: number, unit: Unit): string;
    keep(variable: string): string;
  };
}

const LENGTH_NAME = /^([nmrc]\d?|rows?|col(umn)?s?|num\w*|n_\w+)$|len|size|count|^sz$|^cnt$/i;

/** The arguments of verdict_function, up to the function that makes the call. */
export function about(
  kind: "f" | "m" | "c",
  name: string,
  owner: string,
  { parameters, isVariadic }: Pick<Callable, "parameters" | "isVariadic">,
): string {
  const texts = [...parameters.map(({ text }) => text), ...(isVariadic ? ["..."] : [])];
  const signature = `${name.replace(/.*\./, "")}(${texts.join(", ")})`;
  const lengths = parameters
    .slice(0, 32)
    .reduce((bits, each, at) => bits + Number(LENGTH_NAME.test(each.name)) * 2 ** at, 0);
  return `'${kind}', ${[name, owner, signature].map((text) => JSON.stringify(text)).join(", ")}, ${lengths}UL`;
}
