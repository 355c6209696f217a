import type { NamedSpec } from "../spec/input.js";
import { Printer } from "../spec/printer.js";
import type { Given } from "../spec/spec-run.js";
import { type InvalidInput, readText } from "./validate.js";

/** What a spec gives the program for an input's values: calls, or arguments, files and standard input. */
export function givenBy(spec: NamedSpec, text: Buffer): (Given & { ok: true; stdin: Buffer }) | InvalidInput {
  const newGiven = (): Given => ({ steps: [], args: null, files: new Map() });
  const read = readText(spec, text, () => ({ printer: new Printer(), given: newGiven() }));
  return read.ok ? { ...read.given, ok: true, stdin: read.printer.text() } : read;
}
