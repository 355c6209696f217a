import type { InvalidInput } from "../../spec/input.js";
import { Rejection } from "../../spec/source.js";
import { Misuse } from "../../spec/spec-error.js";
import type { Script } from "../script.js";
import { Interpreter } from "./interpreter.js";

/** Whether checktestdata would accept the input. The caller guards against a script that never ends. */
export function validateText(script: Script, input: Buffer): { ok: true } | InvalidInput {
  const text = input.toString("latin1");
  const validation = new Interpreter(script, text);
  try {
    validation.run(script.commands);
    return { ok: true };
  } catch (error) {
    // checktestdata also fails an input on which the script itself goes wrong.
    if (!(error instanceof Rejection || error instanceof Misuse)) throw error;
    const lines = text.slice(0, validation.reader.at).split("\n");
    const [line, column] = [lines.length, (lines.at(-1)?.length ?? 0) + 1];
    const message = `line ${line}, column ${column}: ${error.message} (line ${validation.line} of the script)`;
    return { ok: false, message, line, column };
  }
}
