// Turns a checktestdata script into an input spec that can generate and shrink.
import type { Input, Spec } from "../../spec/input.js";
import { Printer } from "../../spec/printer.js";
import { Rejection } from "../../spec/source.js";
import { Misuse } from "../../spec/spec-error.js";
import { Interpreter } from "../run/interpreter.js";
import { TextReader } from "../run/text-reader.js";
import { validateText } from "../run/validate-text.js";
import { identityOf } from "../run/values.js";
import {
  type Command,
  type Condition,
  type If,
  isRead,
  type Loop,
  type Read,
  type Script,
} from "../script.js";
import { type Outline, outlineOf } from "./outline.js";
import { type Context, MAX_UNBOUNDED, oneText, readRow, readWord } from "./values.js";
import { textsOf } from "./words.js";

/** Of a WHILE that reads until some value ends it, which a draw may never give. */
const MAX_TURNS = 100;

/**
 * A script as an input spec. It may allow fewer inputs than the script, but never more: each run ends by
 * validating its own text with the script.
 */
export function asSpec(script: Script): Spec {
  const outline = outlineOf(script.commands);
  return (input) => {
    const translation = new Translation(script, input, outline);
    translation.run(script.commands);
    const { printer } = translation;
    if (printer.length > 0 && printer.text().at(-1) !== 10) printer.endLine();
    const result = validateText(script, printer.text());
    input.require(result.ok, result.ok ? "" : result.message);
  };
}

/** Asks the spec's source for each word, and lets the script's commands read it. Spaces are left to the source. */
class Translation extends Interpreter {
  readonly printer = new Printer();
  private readonly context: Context;

  constructor(script: Script, input: Input, outline: Outline) {
    super(script);
    this.context = { input, outline, variables: this.variables };
  }

  protected override step(command: Command): void {
    const { input, outline } = this.context;
    if (command.kind === "ASSERT" && outline.lookAheads.has(command.condition)) return;
    try {
      const choices = command.kind === "IF" && this.reader.next === "" ? this.firstWords(command) : [];
      const texts = choices.length > 0 && textsOf(choices, this.variables);
      if (texts) this.load(oneText(input, `IF at ${command.line}:${command.column}`, texts));
      super.step(command);
    } catch (error) {
      // Only this input is ruled out. A source that explores the spec goes on past an ASSERT.
      if (error instanceof Rejection && command.kind === "ASSERT") input.require(false, error.message);
      else throw error instanceof Misuse ? new Rejection(`line ${this.line}: ${error.message}`) : error;
    }
  }

  protected override read(command: Read): void {
    if (this.reader.next === "") this.load(readWord(this.context, command));
    super.read(command);
  }

  protected override separate(text: "" | " " | "\n"): void {
    if (this.reader.next !== "") this.reader.expect(text);
    if (text !== "\n") return;
    this.context.input.endLine();
    this.printer.endLine();
  }

  /** With no word drawn ahead, the line is taken to end here. */
  protected override holds(condition: Condition): boolean {
    return this.variables.holds(condition, this.reader.next || "\n");
  }

  protected override loop(loop: Loop): void {
    const { input, outline } = this.context;
    if (loop.kind === "WHILE" && outline.lookAheads.has(loop.condition)) {
      input.repeatToEnd(1, MAX_UNBOUNDED, this.itemOf(loop));
    } else if (loop.kind === "WHILE") {
      const start = this.printer.length;
      for (let i = 0; this.holds(loop.condition); i++) {
        if (i > MAX_TURNS && this.printer.length > start)
          throw new Rejection(`the WHILE of line ${loop.line} does not come to its end`);
        this.iterate(loop, i);
      }
    } else {
      const count = this.countOf(loop);
      const row = this.reader.next === "" ? readRow(this.context, loop, count) : null;
      if (row !== null) this.load(row);
      if (row !== null || !outline.reading.has(loop)) super.loop(loop);
      else input.repeat(count, this.itemOf(loop));
    }
  }

  /** The source may ask for an item again, in place of one that was rejected. */
  private itemOf(loop: Loop): (i: number) => void {
    const unique = this.context.outline.unique.get(loop) ?? [];
    const seen = new Set<string>();
    let start = this.printer.length;
    return (i) => {
      this.printer.length = start;
      this.load("");
      this.variables.set(loop.counter, BigInt(i));
      this.iterate({ ...loop, counter: null }, i);
      // Checked here, one item is drawn again; at the script's UNIQUE, the whole input would be.
      const tuple = unique.map(({ target }) => target && identityOf(this.variables.evaluate(target))).join();
      if (unique.length > 0)
        this.context.input.require(seen.size < seen.add(tuple).size, "UNIQUE does not hold");
      this.variables.set(loop.counter, BigInt(i + 1));
      start = this.printer.length;
    };
  }

  /** An IF that looks at the input is decided by drawing the first word of one of its branches. */
  private firstWords({ condition, body, otherwise }: If): Read[][] {
    const { lookAheads, runs } = this.context.outline;
    return (lookAheads.has(condition) ? [body[0], otherwise[0]] : []).flatMap((first) => {
      if (first?.kind === "IF") return this.firstWords(first);
      return isRead(first) ? [runs.get(first) ?? [first]] : [];
    });
  }

  /** The reader holds only the latest word or row. */
  private load(text: string): void {
    this.printer.word(text.trim());
    this.reader = new TextReader(text, this.variables);
  }
}
