// Infers an input spec from sample inputs.
import { compileFunction } from "node:vm";
import { UsageError } from "../../errors.js";
import { tidyInput } from "../parse/parse.js";
import type { NamedSpec, Spec } from "../spec/input.js";
import { drafterFor } from "./draft/drafter.js";
import { shiftVertices } from "./text/edges.js";
import { findLayout, hasNoStructure } from "./text/find-layout.js";
import { splitLines } from "./text/layout.js";
import { hasHiddenSize, occurrencesIn } from "./text/occurrences.js";
import { writeLayout } from "./text/write-layout.js";
import { type InferMode, Writer } from "./writer.js";

export interface InferredSpec extends NamedSpec {
  /** The body of its function, one statement to a line, with comments. */
  statements: string[];
  /** A spec numbers vertices from 1. Where the inputs number them from 0, these convert. */
  toSpec(input: Buffer): Buffer;
  fromSpec(text: Buffer): Buffer;
}

/**
 * A spec that accepts all of these inputs, with their counts tied to the lists that they size. Null if they
 * share no layout. It is written as source text and then compiled, so a draft is what shrinking would use.
 */
export function inferSpec(inputs: Buffer[], mode: InferMode): InferredSpec | null {
  if (mode === "typed") {
    const drafted = drafterFor(inputs, false)?.draft("examples");
    return drafted ? { ...drafted, toSpec: (input) => input, fromSpec: (text) => text } : null;
  }
  const texts = inputs.map((input) => splitLines(input.toString()));
  const layout = findLayout(texts);
  // Any numbers at all are lines of lists, and cutting those blindly is safe only under a validator.
  if (!layout || (mode !== "simpler" && hasNoStructure(layout, texts))) return null;
  if (mode === "seen" && hasHiddenSize(layout, occurrencesIn(texts, layout))) return null;
  const writer = new Writer(mode);
  const [fromZero, { statements }] = [writeLayout(texts, layout, writer), writer];
  // Only numbers, our own names and JSON strings reach this code.
  const run = compileFunction(statements.join("\n"), ["input"]) as Spec;
  const toSpec = (input: Buffer): Buffer => shiftVertices(input, layout, fromZero, 1);
  const fromSpec = (text: Buffer): Buffer => shiftVertices(text, layout, fromZero, -1);
  const spec = { path: "the inferred spec", run, statements, toSpec, fromSpec };
  try {
    return inputs.every((input) => tidyInput(spec, toSpec(input)).ok) ? spec : null;
  } catch (error) {
    // The texts hold something that no call of a spec can describe.
    if (error instanceof UsageError) return null;
    throw error;
  }
}
