// The one writer of specs: it collects the lines, the names and the promises of an inferred one.
import { markedAsDraft } from "../spec/draft-mark.js";
import type { Drafting } from "./draft/fact.js";

/**
 * Which inputs an inferred spec accepts, besides the examples that it was inferred from.
 * - "seen": only those that keep every range and property of the examples.
 * - "shorter": the same, but lists may be as short as one item.
 * - "simpler": sizes and values may go down to zero, since a validator checks each input.
 * - "typed": a draft from a few samples, whose `Drafting` decides its ranges and promises.
 * - "calls": what every example call shows, with lists and texts of any short length.
 * - "close calls": nothing that those calls do not show, as the reference failed on a freer draft.
 */
export type InferMode = "seen" | "shorter" | "simpler" | "typed" | "calls" | "close calls";

/** One place in the examples: a value of a line, an argument, or a part of one. */
export interface Field {
  name: string;
  writer: Writer;
  /** It is a real number, though the examples may be whole. */
  isReal?: boolean;
  /** It is inside a collection, so it is made anew for each item. */
  isInner?: boolean;
  /** It is a list that becomes a set. */
  isSet?: boolean;
}

/** The spec's own names, and JavaScript's reserved words that are fair names for a parameter elsewhere. */
const TAKEN = `input text key method size object new var let const function default in of this delete case switch do
  package public private static interface enum export import super typeof void with yield await arguments eval null
  true false catch throw instanceof extends implements protected debugger Map Set`;

const TEXT_FUNCTION = `
/** A text that may be empty or hold spaces needs a line of its own in a test's file. */
function text(input: Input, name: string, min: number, max: number, alphabet: string): string {
  const value = input.string(name, { min, max }, alphabet);
  input.endLine();
  return value;
}
`;

const ROWS_FUNCTION = `
/** Rows of these lengths, whose values are drawn as one list. */
function inRows(lengths: number[], draw: (count: number) => readonly number[]): number[][] {
  const values = [...draw(lengths.reduce((sum, length) => sum + length, 0))];
  return lengths.map((length) => values.splice(0, length));
}
`;

export class Writer {
  /** The body of the spec's function. */
  readonly statements: string[] = [];
  /** What the example calls always show, a sentence for each field. */
  readonly kept: string[] = [];
  /** What the next line reads, in plain words. A draft for typed inputs has it as a comment. */
  meaning = "";
  #indent = "";
  readonly #promises = new Map<string, Set<string>>();
  readonly #fields = new Set<string>();
  readonly #variables = new Set(TAKEN.split(/\s+/));

  constructor(
    public mode: InferMode,
    /** In the mode "typed". */
    readonly drafting?: Drafting,
  ) {}

  get isCalls(): boolean {
    return this.mode === "calls" || this.mode === "close calls";
  }

  /** Whether an order that the examples always have is taken for a promise. */
  get keepsOrder(): boolean {
    return this.mode !== "simpler" && this.mode !== "typed";
  }

  /** A call of `Input`, under a name that no other field has. */
  call(method: string, name: string, ...args: (string | number)[]): string {
    return `input.${method}(${[this.name(name), ...args].join(", ")})`;
  }

  /** As a string literal. */
  name(wanted: string): string {
    return `"${unique(wanted, this.#fields)}"`;
  }

  means(meaning: string): this {
    if (!this.isCalls) this.meaning = meaning;
    return this;
  }

  /** A draft for calls states this in a comment above the next line, since the task may not promise it. */
  keeps(name: string, promise: string): void {
    if (this.isCalls) this.#promises.set(name, (this.#promises.get(name) ?? new Set<string>()).add(promise));
  }

  /** Returns the variable. */
  declare(wanted: string, code: string): string {
    const variable = unique(wanted, this.#variables);
    this.add(`const ${variable} = ${code};`);
    return variable;
  }

  add(line: string): void {
    for (const [name, promises] of this.#promises) {
      this.kept.push(`${name} is ${new Intl.ListFormat("en-GB").format(promises)}`);
      this.statements.push(`${this.#indent}// In every example, ${this.kept.at(-1)}.`);
    }
    this.#promises.clear();
    this.statements.push(this.#indent + line + (this.meaning && ` // ${this.meaning}`));
    this.meaning = "";
  }

  /** The lines that follow are inside it, until `close`. */
  open(line: string): void {
    this.add(line);
    this.#indent += "  ";
  }

  close(line = "}"): void {
    this.#indent = this.#indent.slice(2);
    this.add(line);
  }
}

/** An input.ts, marked as a draft. `origin` is an example that it was drafted from. */
export function specFile(comment: string, statements: string[]): string {
  const body = statements.map((statement) => `  ${statement}`).join("\n");
  const text = `import type { Input } from "verdict-judge";

${comment}
export default function (input: Input): void {
${body}
}
${body.includes("text(input, ") ? TEXT_FUNCTION : ""}${body.includes("inRows(") ? ROWS_FUNCTION : ""}`;
  return markedAsDraft(text);
}

function unique(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted}${n}`;
  taken.add(name);
  return name;
}
