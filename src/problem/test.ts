// What a test is: what the program is `given`, and what is `expected` of it. Types, cache keys, the students' folder
// and what a worker is sent all follow from this one schema.
import { z } from "zod";
import type { Step } from "../program/calls/protocol.js";
import { filesSchema, pathInside, word } from "../store/content.js";
import { type Blob, type Data, type Hash, keyOf } from "../store/data.js";

/** The files lie in the program's working folder. */
const command = { args: z.array(word), files: filesSchema };

const givenSchema = z.discriminatedUnion("kind", [
  /** The program reads the test's input. Where that only holds a spec's values, it reads `stdin`. */
  z.strictObject({ kind: z.literal("run"), ...command, stdin: z.string().optional() }),
  /** Files in its working folder stand in for standard input, standard output or both. */
  z.strictObject({
    kind: z.literal("named-files"),
    input: pathInside.optional(),
    output: pathInside.optional(),
  }),
  /** The problem's interactor, or its checker over several passes, reads the input and talks to the program. */
  z.strictObject({ kind: z.literal("dialogue"), ...command }),
  z.strictObject({
    kind: z.literal("calls"),
    // They only ever reach a program in the sandbox, and a schema is too slow for long lists.
    steps: z.array(z.custom<Step>((step) => typeof step === "object" && step !== null)),
    files: filesSchema,
    stdin: z.string().optional(),
  }),
  /** One unit test: the key of its file in `unitFiles`, and its id there. */
  z.strictObject({ kind: z.literal("unit"), file: word, id: word }),
]);

export const compareRulesSchema = z.strictObject({
  mode: z.enum(["tokens", "lines", "exact", "numbers"]),
  caseSensitive: z.boolean(),
  spaceSensitive: z.boolean(),
  absoluteTolerance: z.number().nullable(),
  relativeTolerance: z.number().nullable(),
  pattern: z.string().nullable(),
});

/** Where a test's group differs from the problem: its own rules, or its arguments for the checker or interactor. */
const checked = { compare: compareRulesSchema.optional(), checkerArgs: z.array(word).optional() };

const expectedSchema = z.discriminatedUnion("kind", [
  /** The answer is what the program should print. */
  z.strictObject({ kind: z.literal("output"), ...checked }),
  /** The answer records each channel that is checked: see expected.ts. */
  z.strictObject({ kind: z.literal("channels"), ...checked }),
  /** The test's own code decides, and the answer is empty. */
  z.strictObject({ kind: z.literal("pass"), ...checked }),
  /** No right output is known, so only a bad end fails. A checker gets the program's own output as the answer. */
  z.strictObject({ kind: z.literal("clean-end"), ...checked }),
]);

export const formSchema = z.strictObject({ given: givenSchema, expected: expectedSchema });

const blob: z.ZodType<Blob> = z.strictObject({ hash: z.string(), size: z.number(), path: z.string() });

/** All that decides a program's outcome on a test. */
const judgedSchema = formSchema.extend({
  input: blob,
  answer: blob,
  /** Another right answer: the reference's, without its prompts. */
  unprompted: blob.optional(),
});

/** A "stored" test is secret; "written" is from tests.yaml; "hack" is an input that broke an accepted submission. */
export const TEST_ORIGINS = ["sample", "stored", "written", "generated", "hack"] as const;

export const testSchema = judgedSchema.extend({
  name: z.string(),
  group: z.string(),
  origin: z.enum(TEST_ORIGINS),
  /** A written test that students see. */
  show: z.boolean().optional(),
});

export type Test = z.infer<typeof testSchema>;
export type TestOrigin = Test["origin"];
export type Given = Test["given"];
export type Expected = Test["expected"];
export type CompareRules = z.infer<typeof compareRulesSchema>;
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

const FIELDS = judgedSchema.keyof().options;
/** A test may hold long arguments, and is hashed once for the whole class. */
const keys = new WeakMap<object, Hash>();

/** Equal for tests that judge alike, whatever they are called. Without its answer, a test names its question. */
export function testKey(test: Omit<z.infer<typeof judgedSchema>, "answer"> & Partial<Test>): Hash {
  const parts = () =>
    FIELDS.map((field) => test[field]).map((part) => (part && "hash" in part ? part.hash : part));
  const key = keys.get(test) ?? keyOf(parts());
  keys.set(test, key);
  return key;
}

/** What a program is started with, in a test of any kind. */
export function startOf(given: Given): Omit<Extract<Given, { kind: "run" }>, "kind"> {
  return { args: [], files: {}, ...("files" in given && given) };
}

export function stepsOf(given: Given): Step[] {
  return given.kind === "calls" ? given.steps : [];
}

/** Whether the test brings code of its own, and does not only run the program. */
export function hasCode({ given }: TestForm): boolean {
  return given.kind === "calls" || given.kind === "unit";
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
