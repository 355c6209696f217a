// What a test is: what the program is `given`, and what is `expected` of it. The types, the students' folder and what
// a worker is sent all follow from this one schema. Most commands need only its types, and never load it.
import { z } from "zod";
import type { Step } from "../program/calls/protocol.js";
import { isValue, type Value } from "../program/calls/value.js";
import type { NamedSource } from "../program/source.js";
import { contentSchema, filesSchema, pathInside, sourceFiles, word } from "../store/content.js";
import type { Blob } from "../store/data.js";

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
  /** One test that a course's own command reports: the key of that in `commands`, and its place in the list there. */
  z.strictObject({ kind: z.literal("command"), command: word, at: z.int().min(0) }),
]);

export const testCommandSchema = z.strictObject({
  run: word,
  /** A glob, or "-" for standard output. With none, the exit code is the one test. */
  results: word.optional(),
  files: filesSchema,
  // The rest follows from the reference's run.
  format: z.enum(["junit", "tap", "gradescope", "total"]).optional(),
  limits: z.strictObject({
    timeMs: z.number().min(0).max(7_200_000),
    memoryMiB: z
      .number()
      .min(0)
      .max(2 ** 20),
  }),
  /** By the names that they are reported under. `weight` and `isHidden` are Gradescope's. */
  tests: z.array(
    z.strictObject({ name: z.string(), weight: z.number().optional(), isHidden: z.boolean().optional() }),
  ),
});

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

export const testSchema = formSchema.extend({
  name: z.string(),
  group: z.string(),
  /** A "stored" test is secret; "written" is from tests.yaml; "hack" is an input that broke an accepted submission. */
  origin: z.enum(["sample", "stored", "written", "generated", "hack"]),
  /** A written test that students see. */
  show: z.boolean().optional(),
  input: blob,
  answer: blob,
  /** Another right answer: the reference's, without its prompts. */
  unprompted: blob.optional(),
});

// The answer of a test that expects `channels`. It is stored as JSON, and only the channels that it holds are checked.

const value = z.custom<Value>((json) => isValue(json));

export const resultSchema = z.object({
  returns: value.optional(),
  raises: z.string().optional(),
  stdout: z.string().optional(),
  /** The call's arguments afterwards. */
  args: z.array(value).optional(),
  /** Beside a result: the arguments that are results too, afterwards and by their position. */
  outputs: z.record(z.string(), value).optional(),
});

export const runSchema = z.strictObject({
  exit: z.int(),
  stdout: contentSchema.optional(),
  stderr: z.string().optional(),
  writes: z.record(z.string(), contentSchema).optional(),
});

export const callsSchema = runSchema.omit({ stdout: true }).extend({
  /** Of the last steps. Those before them only have to return. */
  results: z.array(resultSchema),
  /** Whether the reference's language has tuples; null where the results were written in YAML. */
  tuples: z.boolean().nullable(),
  /** The result is tiny, and that is no rounding error. */
  small: z.literal(true).optional(),
  /** For a result that was written in YAML: the reference's own, which says what kind of value is meant. */
  meant: z.object({ language: z.string(), returns: value }).optional(),
});

export const sourceSchema = z.object({
  language: word,
  entry: pathInside.nullable(),
  files: sourceFiles,
  data: sourceFiles.optional(),
});
const namedSource: z.ZodType<NamedSource> = sourceSchema.extend({ path: z.string() });

export const checkingSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("compare"), rules: compareRulesSchema }),
  z.strictObject({
    kind: z.enum(["checker", "interactor"]),
    style: z.enum(["kattis", "testlib"]),
    source: namedSource,
    /** Judges the file that a testlib interactor writes. */
    checker: namedSource.optional(),
    /** In a multi-pass problem, the most runs that one test may take. */
    passes: z.number().positive().max(1000).optional(),
  }),
]);
