import { Rejection } from "../../spec/source.js";
import { Misuse } from "../../spec/spec-error.js";
import { readSoFar } from "../../spec/spec-run.js";
import type { Command, Condition, Loop, Read, Script } from "../script.js";
import { TextReader } from "./text-reader.js";
import { shown } from "./values.js";
import { Variables } from "./variables.js";

/** One run of a script's commands, on a text. */
export class Interpreter {
  protected readonly variables: Variables;
  reader: TextReader;
  /** The script's line that is running. */
  line = 1;

  constructor(script: Script, text = "") {
    this.variables = new Variables(script.searched);
    this.reader = new TextReader(text, this.variables);
  }

  run(commands: Command[]): void {
    for (const command of commands) this.step(command);
  }

  protected read(command: Read): void {
    const start = this.reader.at;
    this.variables.set(command.target, this.reader.read(command));
    if (this.reader.at > start) readSoFar.values++;
  }

  /** A space, a line end, or "" for the end of the input. */
  protected separate(text: "" | " " | "\n"): void {
    this.reader.expect(text);
  }

  protected holds(condition: Condition): boolean {
    return this.variables.holds(condition, this.reader.next);
  }

  protected step(command: Command): void {
    const { variables } = this;
    this.line = command.line;
    switch (command.kind) {
      case "SPACE":
      case "NEWLINE":
      case "EOF":
        this.separate(command.kind === "SPACE" ? " " : command.kind === "NEWLINE" ? "\n" : "");
        break;
      case "ASSERT":
        if (!this.holds(command.condition)) throw new Rejection(`ASSERT(${command.source}) does not hold`);
        break;
      case "SET":
        for (const { target, value } of command.assignments) variables.set(target, variables.evaluate(value));
        break;
      case "UNSET":
        for (const name of command.names) variables.unset(name);
        break;
      case "IF":
        this.run(this.holds(command.condition) ? command.body : command.otherwise);
        break;
      case "REP":
      case "WHILE":
        variables.set(command.counter, 0n);
        this.loop(command);
        break;
      default:
        this.read(command);
    }
  }

  protected loop(loop: Loop): void {
    if (loop.kind === "WHILE") for (let i = 0; this.holds(loop.condition); i++) this.iterate(loop, i);
    else for (let i = 0, count = this.countOf(loop); i < count; i++) this.iterate(loop, i);
  }

  protected iterate({ separator, body, counter }: Loop, i: number): void {
    if (i > 0 && separator) this.step(separator);
    this.run(body);
    if (counter) this.variables.set(counter, BigInt(i + 1));
  }

  protected countOf(loop: Loop & { kind: "REP" }): number {
    const count = this.variables.integer(loop.count, "the count of REP");
    if (count < 0n) throw new Misuse(`REP cannot repeat ${shown(count)} times`);
    return Number(count);
  }
}
