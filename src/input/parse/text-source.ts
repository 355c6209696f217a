// Gives a running spec the values of a text, and rejects a text that does not fit.
import { decimalText, parseDecimal } from "../spec/decimal.js";
import { type Count, type GraphShape, type ListShape, Rejection, type Source } from "../spec/source.js";
import type { Scanner } from "./scanner.js";

/** Longer digit strings would take long to convert; they are better described as strings. */
const LONGEST_NUMBER = 10_000;

/** Values read from a text, each held to its bounds. */
export class TextSource implements Source {
  constructor(private readonly scanner: Scanner) {}

  integer(_call: "int" | "index", name: string, min: number, max: number): number {
    const value = this.scanner.advance() ? this.scanner.integer() : Number.NaN;
    return value >= min && value <= max ? value : this.rejectInteger(name, value, min, max);
  }

  wide(name: string, min: bigint, max: bigint, decimals: number): bigint {
    const { scanner } = this;
    const word = scanner.advance() ? scanner.word() : "";
    const value = word.length > LONGEST_NUMBER ? null : parseDecimal(word, decimals);
    if (value !== null && value >= min && value <= max) return value;
    const [low, high] = [decimalText(min, decimals), decimalText(max, decimals)];
    if (value !== null) return this.rejectBound(name, value < min, low, high);
    const kind = decimals === 0 ? "an integer" : `a number with at most ${decimals} decimals`;
    return scanner.expectedToken(`${name}, ${kind} from ${low} to ${high}`);
  }

  choice(name: string, words: readonly string[]): number {
    const position = this.scanner.advance() ? words.indexOf(this.scanner.word()) : -1;
    return position >= 0 ? position : this.scanner.expectedToken(`${name}, one of ${words.join(", ")}`);
  }

  letters(name: string, length: Count, alphabet: readonly string[]): number[] {
    const { scanner } = this;
    const { min, max } = typeof length === "number" ? { min: length, max: length } : length;
    if (min === 0 && scanner.atLineEnd()) return [];
    const hasSpaces = alphabet.at(-1) === " ";
    if (!hasSpaces && !scanner.advance()) scanner.expectedToken(`${name}, a string`);
    const values: number[] = [];
    const text = hasSpaces ? scanner.restOfLine() : scanner.word();
    if (text === "") scanner.expectedToken(`${name}, a string`);
    for (const letter of text) {
      const value = alphabet.indexOf(letter);
      if (value < 0) {
        scanner.start += new TextEncoder().encode([...text].slice(0, values.length).join("")).length;
        throw new Rejection(
          `${name} holds ${JSON.stringify(letter)}, which is not in "${alphabet.join("")}"`,
        );
      }
      values.push(value);
    }
    if (values.length < min || values.length > max) {
      throw new Rejection(
        `${name} has length ${values.length}; it must be ${min === max ? min : `from ${min} to ${max}`}`,
      );
    }
    return values;
  }

  list({ call, name, count, min, max, distinct, sorted }: ListShape): number[] {
    const { scanner } = this;
    const values: number[] = [];
    const seen = distinct ? new Set<number>() : null;
    for (let i = 0; i < count; i++) {
      const value = scanner.advance() ? scanner.integer() : Number.NaN;
      const high = call === "parents" ? i + 1 : max;
      if (!(value >= min && value <= high)) {
        this.rejectInteger(`${name}[${call === "parents" ? i + 2 : i + 1}]`, value, min, high);
      }
      if (sorted && value < (values.at(-1) ?? min)) {
        throw new Rejection(
          `${name}[${i + 1}] is ${value}, below the ${values.at(-1)} before it; ${name} must be sorted`,
        );
      }
      if (seen && seen.add(value).size <= i) {
        throw new Rejection(`${name}[${i + 1}] is ${value} again; the values of ${name} must be distinct`);
      }
      values.push(value);
    }
    return values;
  }

  items(count: Count, item: (i: number) => void): void {
    const { min, max } = typeof count === "number" ? { min: count, max: count } : count;
    const { scanner } = this;
    for (let i = 0; i < max; i++) {
      if (i < min || !scanner.atLineEnd()) item(i);
      else if (scanner.atEnd() || scanner.hasBegunLine() || !this.tryOnEmptyLine(() => item(i))) return;
    }
  }

  edges({ name, n, m }: GraphShape, edge: (u: number, v: number) => void): void {
    const vertex = `a vertex of ${name}`;
    for (let i = 0; i < m; i++)
      edge(this.integer("index", vertex, 1, n), this.integer("index", vertex, 1, n));
  }

  endLine(): void {
    this.scanner.endLine();
  }

  /** An empty line either starts an item, or is a line of no items. Only the spec can tell. */
  private tryOnEmptyLine(item: () => void): boolean {
    const before = this.scanner.at;
    try {
      item();
      return true;
    } catch (error) {
      if (error instanceof Rejection && this.scanner.at === before) return false;
      throw error;
    }
  }

  private rejectInteger(name: string, value: number, min: number, max: number): never {
    if (Number.isNaN(value)) this.scanner.expectedToken(`${name}, an integer from ${min} to ${max}`);
    return this.rejectBound(name, value < min, String(min), String(max));
  }

  private rejectBound(name: string, isLow: boolean, min: string, max: string): never {
    const bound = isLow ? `below its minimum of ${min}` : `above its maximum of ${max}`;
    throw new Rejection(`${name} is ${this.scanner.token()}, ${bound}`);
  }
}
