// Exported packages bundle this file as their validator, so nothing below it may need more than Node itself.
import type { Buffer } from "node:buffer";
import { guarded } from "../spec/guard.js";
import type { InvalidInput, NamedSpec } from "../spec/input.js";
import { runSpec } from "../spec/run.js";
import { MAX_INPUT_MIB, Rejection, TooLarge } from "../spec/source.js";
import { specError } from "../spec/spec-error.js";
import type { Sinks } from "../spec/spec-run.js";
import { Scanner } from "./scanner.js";
import { TextSource } from "./text-source.js";

/** Whether the text is exactly an input of the spec. UsageError if the spec itself goes wrong. */
export function validateInput(spec: NamedSpec, text: Buffer): { ok: true } | InvalidInput {
  if (spec.validate) return spec.validate(text);
  const maxSteps = Math.max(MAX_INPUT_MIB << 20, 2 * text.length);
  const read = readText(spec, text, () => ({ maxSteps }));
  return read.ok ? { ok: true } : read;
}

/** Runs the spec on a text, and returns the sinks. A slow run is started again, so each run gets new ones. */
export function readText<Filled extends Sinks>(
  spec: NamedSpec,
  text: Buffer,
  newSinks: () => Filled,
  lenient = false,
): ({ ok: true } & Filled) | InvalidInput {
  return guarded(spec.guard, () => {
    const [scanner, sinks] = [new Scanner(text, lenient), newSinks()];
    try {
      runSpec(spec.run, new TextSource(scanner), sinks);
      scanner.endInput();
      return { ok: true, ...sinks };
    } catch (error) {
      if (!(error instanceof Rejection || error instanceof TooLarge)) throw specError(spec, error);
      const fault =
        error instanceof Rejection ? error.message : `this makes an input of over ${MAX_INPUT_MIB} MiB`;
      const { line, column } = scanner.position();
      return { ok: false, message: `line ${line}, column ${column}: ${fault}`, line, column };
    }
  });
}
