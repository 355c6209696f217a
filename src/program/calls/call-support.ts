import type { Harness, Recipe } from "../recipe.js";
import type { Source } from "../source.js";
import { onNewSolution } from "./leetcode.js";
import { parseSteps } from "./parse-steps.js";
import type { CodeStep, PlainStep, Step } from "./protocol.js";
import type { Value } from "./value.js";

/** How a language's functions and classes are called, and how calls and values are written in it. */
export interface CallSupport {
  /** What makes the submission follow protocol.ts. Without `code`, it serves every test, and so holds nothing of any. */
  withHarness(recipe: Recipe, source: Source, code?: CodeStep, implicit?: boolean): Harness;
  /** Its harness runs "code" steps. Otherwise one that is more than calls on literals needs a build of its own. */
  evaluatesCode: boolean;
  /** Whether a test is in another language's words, so that it can run only as calls on literals. */
  isForeign?(code: string): boolean;
  /** A written test as its harness can run it, if that is not as it was written. */
  codeToSend?(code: CodeStep): CodeStep;
  /** What it calls each kind of value, for messages. Without `tuple`, a tuple is just a sequence. */
  words: { sequence: string; tuple?: string; map: string; raised: string; raise: string };
  /** A value as source text. `type` is what the harness said that it is passed or returned as. */
  writeValue(value: Value, type?: string): string;
  /** What stands before a class's name to make an object. */
  newKeyword?: string;
  /** A statement that makes an object. `args` is the text between the brackets. */
  writeCreate(variable: string, className: string, args: string): string;
  /** A statement that makes a call, and goes on if it raises. */
  writeCaught(call: string): string;
  /** For a call that is more than its arguments in brackets. With a `position` in its test, it must compile. */
  writeCall?(step: PlainStep, types: readonly string[] | null, position?: number): string;
  /** What ends a statement. */
  terminator: "" | ";";
}

/** A test's steps for this language. Where code would need a build of its own, plain calls are sent instead. */
export function stepsToSend(support: CallSupport, steps: readonly Step[]): Step[] {
  return steps.flatMap((step): Step | Step[] => {
    if (step.kind === "code" && support.codeToSend) return { ...step, ...support.codeToSend(step) };
    if (step.kind !== "code") return [step];
    const { kind, setup, call, ...names } = step;
    const text = `${setup}\n${call}`;
    const plain = (!support.evaluatesCode || support.isForeign?.(text)) && parseSteps(text);
    return plain && plain.at(-1)?.kind === "call" ? plain.map((each) => ({ ...each, ...names })) : [step];
  });
}

/** A step as source text: its last line is the call, with no terminator. */
export function writeStep(
  support: CallSupport,
  step: Step,
  types: readonly string[] | null,
  position?: number,
): string {
  if (step.kind === "code") return [step.setup.trim(), step.call.trim()].filter(Boolean).join("\n");
  if (support.writeCall) return support.writeCall(step, types, position);
  const args = step.args.map((arg, at) => support.writeValue(arg, types?.[at])).join(", ");
  if (step.kind === "create") return support.writeCreate(step.as, step.name, args);
  return `${step.on === undefined ? "" : `${step.on}.`}${onNewSolution(step.name, support.newKeyword)}(${args})`;
}
