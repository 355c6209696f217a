// Splits an input into tokens and lines, for validating it against a spec.
import type { Buffer } from "node:buffer";
import { Rejection } from "../spec/source.js";

const TAB = 9;
const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const ZERO = 48;
const SHOWN_LENGTH = 24;

/** Cuts a text into tokens and lines: exactly as we print them, or, when lenient, at any white space. */
export class Scanner {
  /** Where the latest token began, or where the fault is. */
  start = 0;
  /** How far it has read. */
  at = 0;

  constructor(
    private readonly text: Buffer,
    private readonly lenient: boolean,
  ) {}

  /** Moves to the next value. False if the line has none. */
  advance(): boolean {
    const { text } = this;
    if (this.lenient) while (isBlank(text[this.at])) this.at++;
    else if (this.hasBegunLine()) {
      this.start = this.at;
      if (text[this.at] !== SPACE) return false;
      this.at++;
    }
    this.start = this.at;
    return this.at < text.length && !isBlank(text[this.at]);
  }

  /** NaN unless the token is a whole number in its plain spelling. */
  integer(): number {
    const { text } = this;
    const isNegative = text[this.at] === MINUS;
    const first = isNegative ? this.at + 1 : this.at;
    let value = 0;
    let at = first;
    for (; at < text.length; at++) {
      const digit = (text[at] as number) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    this.at = at;
    if (at === first || (at < text.length && !isBlank(text[at]))) return Number.NaN;
    if (text[first] === ZERO && (isNegative || at > first + 1)) return Number.NaN;
    return isNegative ? -value : value;
  }

  word(): string {
    while (this.at < this.text.length && !isBlank(this.text[this.at])) this.at++;
    return this.text.toString("utf8", this.start, this.at);
  }

  /** When lenient, without white space at its end. */
  restOfLine(): string {
    const { text } = this;
    if (this.hasBegunLine() && !this.atLineEnd()) {
      if (text[this.at] !== SPACE) this.expected("a space");
      this.at++;
    }
    this.start = this.at;
    const end = text.indexOf(NEWLINE, this.at);
    this.at = end < 0 ? text.length : end;
    const line = text.toString("utf8", this.start, this.at);
    return this.lenient ? line.trimEnd() : line;
  }

  hasBegunLine(): boolean {
    return this.at > 0 && this.text[this.at - 1] !== NEWLINE;
  }

  atLineEnd(): boolean {
    let at = this.at;
    if (this.lenient) while (this.text[at] !== NEWLINE && isBlank(this.text[at])) at++;
    return at >= this.text.length || this.text[at] === NEWLINE;
  }

  endLine(): void {
    const { text } = this;
    if (this.lenient) while (text[this.at] !== NEWLINE && isBlank(text[this.at])) this.at++;
    if (text[this.at] === NEWLINE) this.at++;
    else if (!this.lenient) this.expected("the end of the line");
  }

  atEnd(): boolean {
    let at = this.at;
    if (this.lenient) while (isBlank(this.text[at])) at++;
    return at >= this.text.length;
  }

  endInput(): void {
    if (this.atEnd()) return;
    if (this.lenient) this.advance();
    this.expected("the end of the input");
  }

  /** Rejects what stands at the start of the latest token. */
  expectedToken(what: string): never {
    throw new Rejection(`expected ${what}, found ${this.found()}`);
  }

  /** Both count from 1. */
  position(): { line: number; column: number } {
    let line = 1;
    let lineStart = 0;
    for (let at = 0; at < this.start; at++) {
      if (this.text[at] !== NEWLINE) continue;
      line++;
      lineStart = at + 1;
    }
    return { line, column: this.text.toString("utf8", lineStart, this.start).length + 1 };
  }

  /** The latest token, cut short. */
  token(): string {
    const [token = ""] = this.text
      .toString("utf8", this.start, this.start + 4 * SHOWN_LENGTH)
      .split(/[ \t\r\n]/);
    return token.length > SHOWN_LENGTH ? `${token.slice(0, SHOWN_LENGTH)}...` : token;
  }

  private expected(what: string): never {
    const isValueNext =
      this.text[this.at] === SPACE && this.at + 1 < this.text.length && !isBlank(this.text[this.at + 1]);
    this.start = isValueNext ? this.at + 1 : this.at;
    return this.expectedToken(what);
  }

  private found(): string {
    switch (this.text[this.start]) {
      case undefined:
        return "the end of the input";
      case NEWLINE:
        return this.start === 0 || this.text[this.start - 1] === NEWLINE
          ? "an empty line"
          : "the end of the line";
      case RETURN:
        return "a carriage return; save the file with LF line ends";
      case SPACE:
        return "a space too many";
      case TAB:
        return "a tab";
      default:
        return /^(\ufeff|\ufffd\ufffd)/.test(this.token()) && this.start === 0
          ? "a byte-order mark; save the file as UTF-8 without one"
          : JSON.stringify(this.token());
    }
  }
}

function isBlank(byte: number | undefined): boolean {
  return byte === SPACE || byte === NEWLINE || byte === RETURN || byte === TAB;
}
