import { cached } from "../../../cached.js";
import { Misuse } from "../../spec/spec-error.js";
import { MAX_NESTING } from "./tokens.js";

/** A POSIX extended regular expression, over bytes. JavaScript's differ in syntax, and take the first match, not the longest. */
export type Regex =
  | { kind: "set"; has: boolean[] }
  | { kind: "sequence" | "choice"; parts: Regex[] }
  | { kind: "repeat"; part: Regex; min: number; max: number }
  | { kind: "^" | "$" };

const CLASSES: Record<string, RegExp> = {
  ...{ alpha: /[A-Za-z]/, digit: /\d/, alnum: /[A-Za-z\d]/, upper: /[A-Z]/, lower: /[a-z]/ },
  ...{ space: /[ \t-\r]/, blank: /[ \t]/, punct: /[!-/:-@[-`{-~]/, xdigit: /[\dA-Fa-f]/ },
  ...{ print: /[ -~]/, graph: /[!-~]/, cntrl: /[^ -~\x80-\xff]/, w: /\w/, d: /\d/, s: /[ \t-\r]/ },
};
const MAX_KNOWN = 1000;
const known = new Map<string, Regex>();

export function parseRegex(text: string): Regex {
  if (known.size > MAX_KNOWN) known.clear();
  return cached(known, text, () => new Parser(text).whole());
}

class Parser {
  private rest: string;

  constructor(private readonly text: string) {
    this.rest = text;
  }

  whole(): Regex {
    const regex = this.choice(0);
    return this.rest === "" ? regex : this.fail('a ")" has no "("');
  }

  private choice(depth: number): Regex {
    const choices: Regex[] = [];
    do {
      const parts: Regex[] = [];
      while (/^[^|)]/.test(this.rest)) parts.push(this.repeated(depth));
      choices.push(joined("sequence", parts));
    } while (this.take(/^\|/));
    return joined("choice", choices);
  }

  private repeated(depth: number): Regex {
    let part = this.atom(depth);
    for (let level = depth; ; level++) {
      const [sign, least, comma, most] = this.take(/^(?:[*+?]|\{(\d+)(,?)(\d*)\})/) ?? [];
      if (!sign) return part;
      const min = Number(least ?? sign === "+");
      const max = sign === "?" ? 1 : least && !comma ? min : Number(most || Number.POSITIVE_INFINITY);
      if (min > max) this.fail(`${sign} counts down`);
      this.checkDepth(level);
      part = { kind: "repeat", part, min, max };
    }
  }

  private atom(depth: number): Regex {
    this.checkDepth(depth);
    const [, escaped, sign = ""] = this.take(/^(?:\\([\s\S])|([\s\S]))/) ?? [];
    if (sign === "(") {
      const inside = this.choice(depth + 1);
      return this.take(/^\)/) ? inside : this.fail('a "(" has no ")"');
    }
    if (sign === "[") return this.bracket();
    if (sign === "^" || sign === "$") return { kind: sign };
    if (/[A-Za-z\d]/.test(escaped ?? "")) this.fail(`it has no \\${escaped}; write a set, such as [0-9]`);
    if (/[*+?{\\]/.test(sign)) this.fail(`this "${sign}" needs a backslash before it`);
    return setOf((letter) => (sign === "." ? letter !== "\0" : letter === (escaped ?? sign)));
  }

  /** A backslash is an ordinary character here, and so is a "]" that comes first. */
  private bracket(): Regex {
    const isInverted = !!this.take(/^\^/);
    const tests: ((letter: string) => boolean)[] = [];
    do {
      const [, className, from = "", to = from] =
        this.take(/^(?:\[:(\w+):\]|([\s\S])(?:-([^\]]))?)/) ?? this.fail('a "[" has no "]"');
      if (from > to) this.fail(`the range ${from}-${to} counts down`);
      if (className && !Object.hasOwn(CLASSES, className)) this.fail(`[:${className}:] is no class`);
      const members = className && CLASSES[className];
      tests.push((letter) => (members ? members.test(letter) : from <= letter && letter <= to));
    } while (!this.take(/^\]/));
    return setOf((letter) => tests.some((test) => test(letter)) !== isInverted);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const found = pattern.exec(this.rest);
    this.rest = this.rest.slice(found?.[0].length ?? 0);
    return found;
  }

  private checkDepth(depth: number): void {
    if (depth > MAX_NESTING) this.fail(`it is nested over ${MAX_NESTING} deep`);
  }

  private fail(reason: string): never {
    throw new Misuse(
      `${JSON.stringify(this.text.slice(0, 60))} is no extended regular expression: ${reason}`,
    );
  }
}

function joined(kind: "sequence" | "choice", parts: Regex[]): Regex {
  return parts.length === 1 ? (parts[0] as Regex) : { kind, parts };
}

function setOf(test: (letter: string) => boolean): Regex {
  return { kind: "set", has: Array.from({ length: 256 }, (_, code) => test(String.fromCharCode(code))) };
}
