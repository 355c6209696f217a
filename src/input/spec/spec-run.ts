// The `input` object that a spec calls: it takes each value from a source, and prints and records it.
import type { Step } from "../../program/calls/protocol.js";
import { EdgeRules, impossibleGraph } from "../graph/edge-rules.js";
import { decimalText } from "./decimal.js";
import type { Edge } from "./input.js";
import type { Printer } from "./printer.js";
import { REPEAT, type RecordNode, type Scalar } from "./record.js";
import {
  type Count,
  type GraphShape,
  type ListShape,
  MAX_INPUT_MIB,
  Rejection,
  type Source,
  TooLarge,
} from "./source.js";
import { Misuse } from "./spec-error.js";

/** What a spec gives a program beside standard input. */
export interface Given {
  steps: Step[];
  args: string[] | null;
  files: Map<string, Printer>;
}

type Output = Pick<Printer, "integer" | "word" | "endLine">;

export interface Sinks {
  given?: Given;
  printer?: Printer;
  record?: RecordNode[];
  /** Past this many values and repeats, TooLarge. By default, what the size limit could hold. */
  maxSteps?: number;
}

/** By all specs together. It tells a slow spec from one that is stuck. */
export const readSoFar = { values: 0 };

/** "full": it ends in a string or a repeat from which no further value could be told apart. */
type Line = "empty" | "open" | "full";

/** One run of a spec: takes each value from the source, and prints and records it. */
export class SpecRun {
  private printer: Output | undefined;
  private record: RecordNode[] | undefined;
  private stepsLeft: number;
  private line: Line = "empty";
  private pastEnd = false;
  /** How many repeats are under way. */
  private depth = 0;

  constructor(
    private readonly source: Source,
    sinks: Sinks,
  ) {
    this.printer = sinks.printer;
    this.record = sinks.record;
    this.stepsLeft = sinks.maxSteps ?? MAX_INPUT_MIB << 20;
  }

  integer(call: "int" | "index", name: string, min: number, max: number): number {
    this.startValues(name, 1, min, max);
    const value = this.source.integer(call, name, min, max);
    this.printer?.integer(value);
    this.record?.push({ kind: "scalar", call, name, value, min, max });
    return value;
  }

  wide(call: "bigint" | "real", name: string, min: bigint, max: bigint, decimals: number): bigint {
    this.startValues(name, 1, min, max);
    const value = this.source.wide(name, min, max, decimals);
    this.printer?.word(decimalText(value, decimals));
    this.record?.push({ kind: "scalar", call, name, value, min, max, decimals });
    return value;
  }

  word<Word extends string>(name: string, words: readonly Word[]): Word {
    if (words.length === 0) this.reject(`${name} has no words to choose from`);
    this.startValues(name, 1, 0, 0);
    const value = this.source.choice(name, words);
    const word = words[value] as Word;
    this.printer?.word(word);
    this.record?.push({ kind: "scalar", call: "oneOf", name, value, min: 0, max: words.length - 1, words });
    return word;
  }

  string(name: string, length: Count, alphabet: readonly string[]): string {
    const freeLength = typeof length === "number" ? null : { min: length.min, max: length.max };
    this.startValues(name, 1, freeLength?.min ?? 0, freeLength?.max ?? 0);
    this.spend(typeof length === "number" ? length : length.min);
    const values = this.source.letters(name, length, alphabet);
    const text = values.map((letter) => alphabet[letter]).join("");
    this.printer?.word(text);
    const max = alphabet.length - 1;
    this.record?.push({ kind: "list", call: "string", name, values, min: 0, max, freeLength });
    if (text === "" || alphabet.at(-1) === " ") this.line = "full";
    return text;
  }

  list(shape: ListShape): number[] {
    const { call, name, count, min, max } = shape;
    if (count > 0) this.startValues(name, count, min, max);
    if (shape.distinct && count > 0 && count > max - min + 1) {
      this.reject(`${name} cannot have ${count} distinct values from ${min} to ${max}`);
    }
    const values = this.source.list(shape);
    if (this.printer) for (const value of values) this.printer.integer(value);
    this.record?.push({ kind: "list", call, name, values: values.slice(), min, max, freeLength: null });
    return values;
  }

  edges(shape: GraphShape, rest: (() => void) | undefined): Edge[] {
    const { name, n } = shape;
    this.closeLine();
    this.reject(impossibleGraph(shape));
    this.spend(2 * shape.m);
    const rules = new EdgeRules(shape);
    const outer = this.record;
    const items: RecordNode[][] = [];
    outer?.push({ kind: "block", call: "edges", name, items, freeLength: null, graph: shape });
    const end = (value: number): Scalar => ({ kind: "scalar", call: "index", name, value, min: 1, max: n });
    this.source.edges(shape, (u, v) => {
      this.reject(rules.add(u, v));
      this.line = "open";
      this.printer?.integer(u);
      this.printer?.integer(v);
      if (outer) {
        this.record = [end(u), end(v)];
        items.push(this.record);
      }
      rest?.();
      this.closeLine();
    });
    this.record = outer;
    this.reject(rules.finish());
    return rules.edges;
  }

  repeat<T>(count: Count, body: (i: number) => T): T[] {
    const freeLength = typeof count === "number" ? null : count;
    if (freeLength && freeLength.min > freeLength.max) {
      this.reject(`nothing repeats from ${freeLength.min} to ${freeLength.max} times`);
    }
    this.spend(typeof count === "number" ? count : count.min);
    const outer = this.record;
    const items: RecordNode[][] = [];
    outer?.push({ kind: "block", call: "repeat", name: REPEAT, items, freeLength, graph: null });
    const results: T[] = [];
    let lineBefore = this.line;
    const depth = this.depth + 1;
    const item = (i: number): void => {
      // An item that is drawn again starts where its rejected draw did.
      this.depth = depth;
      this.line = lineBefore;
      if (outer) {
        this.record = [];
        items[i] = this.record;
      }
      results[i] = body(i);
      lineBefore = this.line;
    };
    this.source.items(count, item, freeLength ? `${REPEAT} ${depth}` : REPEAT);
    [this.record, this.depth, this.line] = [outer, depth - 1, lineBefore];
    items.length = outer ? results.length : 0;
    // It took the rest of the line, or of the input if its items are whole lines.
    if (freeLength && this.line !== "empty") this.line = "full";
    else if (freeLength && results.length > 0) this.pastEnd = true;
    return results;
  }

  /** Reads whole lines. With `output`, they are printed there and not with the rest. */
  section(output: Output | undefined, body: () => void): void {
    this.closeLine();
    const outer = this.printer;
    this.printer = output ?? outer;
    body();
    this.closeLine();
    this.printer = outer;
  }

  endLine(): void {
    this.spend(1);
    this.source.endLine?.();
    this.printer?.endLine();
    this.line = "empty";
  }

  closeLine(): void {
    if (this.line !== "empty") this.endLine();
  }

  /** What was read breaks this rule, if one is given. */
  reject(fault: string | null): void {
    if (fault !== null && !this.source.explores) throw new Rejection(fault);
  }

  private startValues(name: string, count: number, min: number | bigint, max: number | bigint): void {
    if (this.pastEnd) {
      throw new Misuse(
        `${name} is read after repeatToEnd, which takes the rest of the input; read it before`,
      );
    }
    if (this.line === "full") {
      throw new Misuse(
        `${name} follows a string or repeatToEnd that takes the rest of its line; call input.endLine() first`,
      );
    }
    if (min > max) this.reject(`${name} has no possible value: its bounds are ${min} and ${max}`);
    this.spend(count);
    this.line = "open";
  }

  private spend(steps: number): void {
    readSoFar.values += steps;
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new TooLarge();
  }
}
