// A test's types, its one hash, and what is asked of a test of any kind.
import type { z } from "zod";
import type { Step } from "../program/calls/protocol.js";
import { type Blob, type Data, type Hash, keyOf } from "../store/data.js";
import type {
  checkingSchema,
  compareRulesSchema,
  formSchema,
  testCommandSchema,
  testSchema,
} from "./schema.js";

export type Test = z.infer<typeof testSchema>;
export type TestOrigin = Test["origin"];
export type Given = Test["given"];
export type Expected = Test["expected"];
export type CompareRules = z.infer<typeof compareRulesSchema>;
export type TestCommand = z.infer<typeof testCommandSchema>;
export type TestForm = z.infer<typeof formSchema>;

/** A test before it has an answer. */
export interface Question<Input extends Data = Data> extends TestForm {
  input: Input;
}

/** Standard input against standard output. */
export const PLAIN_TEST = {
  given: { kind: "run", args: [], files: {} },
  expected: { kind: "output" },
} satisfies TestForm;

/** A test may hold long arguments, and is hashed once for the whole class. */
const keys = new WeakMap<object, Hash>();

/** Equal for tests that judge alike, whatever they are called. Without its answer, a test names its question. */
export function testKey(test: Question<Blob> & Partial<Omit<Test, "answer">>): Hash {
  const { name, group, origin, show, ...judged } = test;
  const parts = () =>
    Object.entries(judged)
      .flatMap(([field, part]) => (part ? [[field, "hash" in part ? part.hash : part]] : []))
      .sort();
  const key = keys.get(test) ?? keyOf(parts());
  keys.set(test, key);
  return key;
}

/** Whether the problem's own program talks to the submission. */
export function isDialogue(checking: z.infer<typeof checkingSchema>): boolean {
  return checking.kind === "interactor" || (checking.kind === "checker" && checking.passes !== undefined);
}

/** In such a problem, each run is a dialogue. */
export function asPlayed(checking: z.infer<typeof checkingSchema>, given: Given): Given {
  if (!isDialogue(checking) || hasCode({ given })) return given;
  const { args, files } = startOf(given);
  return { kind: "dialogue", args, files };
}

/** What a program is started with, in a test of any kind. */
export function startOf(given: Given): Omit<Extract<Given, { kind: "run" }>, "kind"> {
  return { args: [], files: {}, ...("files" in given && given) };
}

export function stepsOf(given: Given): Step[] {
  return given.kind === "calls" ? given.steps : [];
}

/** Whether the test brings code of its own, and does not only run the program. */
export function hasCode({ given }: Pick<TestForm, "given">): boolean {
  return given.kind === "calls" || isRunnersOwn(given);
}

/** Whether the course's own test runner decides it. Its input is then only its name. */
export function isRunnersOwn({ kind }: Given): boolean {
  return kind === "unit" || kind === "command";
}

/** Whether files in the working folder are part of the test, so that none of them may stand for a standard stream. */
export function usesFiles({ given, expected }: TestForm): boolean {
  return (
    given.kind === "named-files" ||
    expected.kind === "channels" ||
    Object.keys(startOf(given).files).length > 0
  );
}

/** A written test is as secret as a stored one, unless it is shown. */
export function secrecyOf({ origin, show }: Pick<Test, "origin" | "show">): Exclude<TestOrigin, "written"> {
  return origin !== "written" ? origin : show ? "sample" : "stored";
}
