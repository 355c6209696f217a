// What a spec reads in a text: its record, its tidy form, or what it gives the program.
import { decodeText } from "../../text.js";
import type { InvalidInput, NamedSpec } from "../spec/input.js";
import { foldLoops } from "../spec/loops.js";
import { Printer } from "../spec/printer.js";
import type { InputRecord } from "../spec/record.js";
import type { Given } from "../spec/spec-run.js";
import { readText, validateInput } from "./validate.js";

/** The record of a text, or null if the spec rejects it. */
export function parseInput(spec: NamedSpec, text: Buffer): InputRecord | null {
  const read = readText(spec, text, () => ({ record: [] }));
  return read.ok ? foldLoops(read.record) : null;
}

/** A typed or saved input, whatever its encoding, line ends and spacing, as the spec would print it. */
export function tidyInput(spec: NamedSpec, text: Buffer): { ok: true; text: Buffer } | InvalidInput {
  if (validateInput(spec, text).ok) return { ok: true, text };
  const read = readText(spec, Buffer.from(decodeText(text)), () => ({ printer: new Printer() }), true);
  return read.ok ? { ok: true, text: read.printer.text() } : read;
}

/** What a spec gives the program for an input's values: calls, or arguments, files and standard input. */
export function givenBy(spec: NamedSpec, text: Buffer): (Given & { ok: true; stdin: Buffer }) | InvalidInput {
  const newGiven = (): Given => ({ steps: [], args: null, files: new Map() });
  const read = readText(spec, text, () => ({ printer: new Printer(), given: newGiven() }));
  return read.ok ? { ...read.given, ok: true, stdin: read.printer.text() } : read;
}
