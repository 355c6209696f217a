// Reads numbers, strings and white space from an input, as checktestdata does.
import { Rejection } from "../../spec/source.js";
import { Misuse } from "../../spec/spec-error.js";
import { parseRegex } from "../parse/regex.js";
import type { Read, Value } from "../script.js";
import { longestMatch } from "./match.js";
import { compare, parseFraction, shown, stringOf } from "./values.js";
import type { Variables } from "./variables.js";

const INTEGER = /-?\d*/y;
const FIXED = /(-?\d+)(?:\.(\d*))?/y;
const SCIENTIFIC = /(-?\d+)(?:\.(\d*))?(?:[eE][+-]?(\d*))?/y;
const NAMES: Record<string, string> = {
  "": "the end of the input",
  " ": "a space",
  "\n": "the end of the line",
  "\t": "a tab",
  "\r": "a carriage return; save the file with LF line ends",
};

/** Reads a text as checktestdata does, byte for byte. After a Rejection, `at` is where the fault is. */
export class TextReader {
  at = 0;

  constructor(
    private readonly text: string,
    private readonly variables: Variables,
  ) {}

  /** Empty at the end. */
  get next(): string {
    return this.text.charAt(this.at);
  }

  /** An empty `text` stands for the end of the input. */
  expect(text: "" | " " | "\n"): void {
    if (this.next !== text) this.expected(NAMES[text] as string);
    this.at += text.length;
  }

  read(command: Read): Value {
    if (command.kind === "INT") return this.integer(command);
    if (command.kind === "FLOAT") return this.float(command);
    const { text, at } = this;
    const wanted = stringOf(this.variables.evaluate(command.text));
    if (command.kind === "STRING") {
      if (!text.startsWith(wanted, at)) this.expected(shown(wanted));
      this.at += wanted.length;
      return wanted;
    }
    const end = longestMatch(parseRegex(wanted), text, at);
    if (end < 0) this.expected(`text that matches ${shown(wanted)}`);
    this.at = end;
    return text.slice(at, end);
  }

  private integer(command: Read & { kind: "INT" }): bigint {
    const [digits = ""] = this.match(INTEGER);
    if (!/^(?:0|-?[1-9]\d*)$/.test(digits))
      this.expected(/\d/.test(digits) ? "an integer with no needless zero or sign" : "an integer");
    const { min, max } = boundsOf(command, this.variables);
    return this.takeWithin(command, digits, BigInt(digits), min, max);
  }

  private float(command: Read & { kind: "FLOAT" }): Value {
    const { notation } = command;
    const [digits = "", whole = "", decimals, exponent] = this.match(
      notation === "FIXED" ? FIXED : SCIENTIFIC,
    );
    if (digits === "" || decimals === "" || exponent === "") this.expected("a number");
    if (/^-?0\d/.test(whole) || /^0\d/.test(exponent ?? "")) this.expected("a number with no leading zero");
    if (notation === "SCIENTIFIC" && !exponent) this.expected("a number with an exponent");
    if (command.decimals) {
      const [least, most] = decimalsOf(command, this.variables);
      const count = decimals?.length ?? 0;
      if (exponent && !(decimals && /^-?[1-9]$/.test(whole)))
        this.expected("one digit from 1 to 9, and a point");
      if (count < least || count > most)
        this.expected(`a number with ${least === most ? least : `${least} to ${most}`} decimals`);
    }
    const value = parseFraction(digits) ?? this.expected("a number of at most 100,000 digits");
    const [min, max] = [this.variables.evaluate(command.min), this.variables.evaluate(command.max)];
    return this.takeWithin(command, digits, value, min, max);
  }

  private takeWithin<T extends Value>({ target }: Read, digits: string, value: T, min: Value, max: Value): T {
    const isLow = compare(value, min) < 0;
    if (isLow || compare(value, max) > 0) {
      const bound = isLow ? `below its minimum of ${shown(min)}` : `above its maximum of ${shown(max)}`;
      const name = target ? this.variables.label(target) : "the value";
      throw new Rejection(`${name} is ${shown(digits).slice(1, -1)}, ${bound}`);
    }
    this.at += digits.length;
    return value;
  }

  private match(pattern: RegExp): (string | undefined)[] {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text) ?? [];
  }

  private expected(what: string): never {
    const [word = ""] = this.text.slice(this.at, this.at + 50).split(/[ \t\r\n]/);
    const hasMark = this.at === 0 && /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(word);
    const found = hasMark ? "a byte-order mark; save the file as UTF-8 without one" : NAMES[this.next];
    throw new Rejection(`expected ${what}, found ${found ?? shown(word)}`);
  }
}

export function boundsOf({ min, max }: Read & { kind: "INT" }, variables: Variables) {
  return { min: variables.integer(min, "a bound of INT"), max: variables.integer(max, "a bound of INT") };
}

/** The least and the most decimals that a FLOAT or FLOATP allows. */
export function decimalsOf({ decimals }: Read & { kind: "FLOAT" }, variables: Variables): [number, number] {
  const [least = 0, most = Number.POSITIVE_INFINITY] = (decimals ?? []).map((bound) =>
    Number(variables.integer(bound, "a number of decimals")),
  );
  if (least < 0 || least > most) throw new Misuse(`no number has from ${least} to ${most} decimals`);
  return [least, most];
}
