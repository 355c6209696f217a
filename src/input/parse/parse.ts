import type { NamedSpec } from "../spec/input.js";
import { foldLoops } from "../spec/loops.js";
import type { InputRecord } from "../spec/record.js";
import { readText } from "./validate.js";

/** The record of a text, or null if the spec rejects it. */
export function parseInput(spec: NamedSpec, text: Buffer): InputRecord | null {
  const read = readText(spec, text, () => ({ record: [] }));
  return read.ok ? foldLoops(read.record) : null;
}
