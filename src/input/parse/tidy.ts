import { decodeText } from "../../text.js";
import type { NamedSpec } from "../spec/input.js";
import { Printer } from "../spec/printer.js";
import { type InvalidInput, readText, validateInput } from "./validate.js";

/** A typed or saved input, whatever its encoding, line ends and spacing, as the spec would print it. */
export function tidyInput(spec: NamedSpec, text: Buffer): { ok: true; text: Buffer } | InvalidInput {
  if (validateInput(spec, text).ok) return { ok: true, text };
  const read = readText(spec, Buffer.from(decodeText(text)), () => ({ printer: new Printer() }), true);
  return read.ok ? { ok: true, text: read.printer.text() } : read;
}
