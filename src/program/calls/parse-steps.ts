// Parses a test's calls, such as `search(5, [1, 5])`, into steps that any language can run.
import { SOLUTION } from "./leetcode.js";
import type { PlainStep } from "./protocol.js";
import { float, integer, type Value } from "./value.js";

const TOKEN =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\d*\.?\d+\.?(?:[eE][-+]?\d+)?\w*|[\p{L}_$][\p{L}\p{N}_$]*|::|\S|\n/gu;
const NAME = /^[\p{L}_$]/u;
const CONSTANTS = new Map<string, Value>([
  ...["null", "None", "NULL", "nullptr"].map((word) => [word, null] as const),
  ...["true", "True", "false", "False"].map((word) => [word, /^t/i.test(word)] as const),
]);
const CLOSERS = new Map([..."([{"].map((opener, at) => [opener, ")]}"[at] ?? ""]));
const MAX_NESTING = 50;

/** Thrown at the first token that makes the text more than calls on literals. */
class NotPlain extends Error {}

/**
 * Reads statements that only make objects and call functions on literals, as our languages write them:
 * `Stack s = new Stack(); s.push(4)`, `search(5, new int[]{1, 5})`, `search(5, (1, 5))`. Null for anything else.
 * Such calls need no compiler, and show what a function takes.
 */
export function parseSteps(text: string): PlainStep[] | null {
  try {
    return new Parser(text.match(TOKEN) ?? []).steps();
  } catch (error) {
    if (error instanceof NotPlain) return null;
    throw error;
  }
}

class Parser {
  private at = 0;
  private written: string[] = [];
  private readonly variables = new Set<string>();

  constructor(private readonly tokens: string[]) {}

  steps(): PlainStep[] {
    const steps = [];
    for (;;) {
      while (this.take(";") || this.take("\n"));
      if (this.at === this.tokens.length) return steps;
      this.written = [];
      steps.push({ ...this.step(), written: this.written });
      this.require([";", "\n", ""].includes(this.peek()));
    }
  }

  private step(): PlainStep {
    const isOnNew = this.take("new");
    let first = this.name();
    if (first === SOLUTION && this.take("(")) {
      this.require(this.take(")") && this.take("."));
      first = `${SOLUTION}.${this.name()}`;
      this.require(this.peek() === "(");
    } else this.require(!isOnNew);
    if (this.peek() === "(") {
      const [on = "", method, ...more] = first.split(".");
      const isMethod = this.variables.has(on);
      this.require(!isMethod || more.length === 0);
      const args = this.items(0);
      return isMethod && method
        ? { kind: "call", on, name: method, args }
        : { kind: "call", name: first, args };
    }
    const variable = this.peek() === "=" ? first : this.name();
    this.variables.add(variable);
    if (!this.take("=")) {
      this.require(/^\p{Lu}\w*$/u.test(first));
      return { kind: "create", name: first, as: variable, args: this.peek() === "(" ? this.items(0) : [] };
    }
    const isNew = this.take("new");
    const name = this.name();
    this.require((isNew || /^\p{Lu}/u.test(name)) && !name.includes(".") && this.peek() === "(");
    this.require(!/(List|Set|Map|String|Builder|Deque)$/.test(name) || !isNew || name === first);
    return { kind: "create", name, as: variable, args: this.items(0) };
  }

  private value(depth: number): Value {
    this.require(depth < MAX_NESTING);
    const token = this.peek();
    if (token === "[") return this.items(depth);
    if (token === "{" || token === "(") return this.bracketed(depth);
    const constant = CONSTANTS.get(token);
    if (constant === undefined && NAME.test(token)) return this.collection(depth);
    this.at++;
    if (constant !== undefined) return constant;
    if (/^["']./.test(token)) return this.text(token);
    return token === "-" ? this.number(`-${this.tokens[this.at++]}`) : this.number(token);
  }

  /** A tuple, a dictionary, a braced list, or C's `(int[]){1, 2}`. */
  private bracketed(depth: number): Value {
    const opener = this.peek();
    const next = this.tokens[this.at + 1] ?? "";
    if (opener === "(" && NAME.test(next) && !CONSTANTS.has(next)) {
      while (this.peek() !== ")" && this.peek() !== "") this.at++;
      this.require(this.tokens[this.at - 1] === "]" && this.take(")") && this.peek() === "{");
      return this.items(depth);
    }
    const keys: Value[] = [];
    const items = this.items(depth, keys);
    if (keys.length > 0) {
      this.require(keys.length === items.length);
      return { map: keys.map((key, at) => [key, items[at] ?? null]) };
    }
    if (opener === "{") return items;
    return items.length === 1 && this.tokens[this.at - 2] !== "," ? (items[0] ?? null) : { tuple: items };
  }

  /** `new int[]{1}`, `List.of(1)`, `vector<int>{1}` and the like. */
  private collection(depth: number): Value {
    this.take("new");
    const name = this.name().replace(/^(std::|java\.util\.)/, "");
    const isBraced = (name.endsWith("[]") || name === "vector") && this.peek() === "{";
    if (isBraced || name === "List.of" || name === "Arrays.asList") return this.items(depth);
    this.require(name === "Set.of");
    return { set: this.items(depth) };
  }

  /** What stands between a pair of brackets. Only with `keys` may an item be "key: value". */
  private items(depth: number, keys?: Value[]): Value[] {
    const closer = CLOSERS.get(this.tokens[this.at++] ?? "") ?? "\0";
    const items: Value[] = [];
    for (let isSeparated = true; ; isSeparated = this.take(",")) {
      while (this.take("\n"));
      if (this.take(closer)) return items;
      this.require(isSeparated);
      const start = this.at;
      const item = this.value(depth + 1);
      if (depth === 0) this.written.push(this.tokens.slice(start, Math.min(this.at, start + 10)).join(""));
      const isKey = keys !== undefined && this.take(":");
      if (isKey) keys.push(item);
      items.push(isKey ? this.value(depth + 1) : item);
    }
  }

  /** A name with its qualifiers and array brackets, and without its type arguments. */
  private name(): string {
    let name = "";
    for (let separator = ""; ; separator = this.tokens[this.at++] ?? "") {
      this.require(NAME.test(this.peek()));
      name += separator + this.tokens[this.at++];
      if (this.peek() !== "." && this.peek() !== "::") break;
    }
    for (let open = 0; open > 0 || this.peek() === "<"; this.at++) {
      this.require(this.peek() !== "");
      open += Number(this.peek() === "<") - Number(this.peek() === ">");
    }
    for (; this.peek() === "[" && this.tokens[this.at + 1] === "]"; this.at += 2) name += "[]";
    return name;
  }

  private number(token: string): Value {
    if (/^-?(0|[1-9]\d*)([lL]{0,2}|n)$/.test(token)) return integer(BigInt(token.replace(/\D+$/, "")));
    this.require(/^-?(\d*\.\d*|\d+(?=e))(e[-+]?\d+)?$/i.test(token));
    return float(Number(token));
  }

  /** Only the escapes that all our languages share. */
  private text(token: string): string {
    return token.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => {
      this.require(`ntr\\"'`.includes(letter));
      return letter === "'" ? letter : JSON.parse(`"\\${letter}"`);
    });
  }

  private peek(): string {
    return this.tokens[this.at] ?? "";
  }

  private take(token: string): boolean {
    if (this.peek() !== token) return false;
    this.at++;
    return true;
  }

  private require(condition: boolean): void {
    if (!condition) throw new NotPlain();
  }
}
