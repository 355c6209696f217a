// What judging gives: an outcome for each run, and a judgement for each submission. Both are cached or sent by workers.
// Import only its types where start-up time counts.
import { z } from "zod";
import { differenceSchema, failureSchema } from "../check/failure.js";
import { FORMS } from "../check/form/forms.js";
import type { Decision } from "../check/result.js";
import { VERDICTS } from "../verdict.js";

const text = z.string();
const amount = z.number().nonnegative();
export const verdictSchema = z.enum(VERDICTS);

/** A failed test as people read it, where that is more than its input and answer files. Texts are cut at 64 KiB. */
export const shownSchema = z
  .object({
    /** `input` is calls, as source text, and the outputs are the last one's results. */
    call: z.boolean(),
    /** With `call`: `input` names a unit test, and the output is what that printed. */
    unit: z.boolean(),
    input: text,
    expected: text,
    /** The command-line arguments, and the files in the working folder. */
    args: z.array(text),
    files: z.record(text, text),
  })
  .partial();

const measures = z.object({
  wallMs: amount,
  cpuMs: amount.nullable(),
  memoryKiB: amount.nullable(),
  /** It was close to the time limit, or had to wait for a core, so it was run again alone. */
  borderline: z.boolean(),
});

export const evidenceSchema = z.object({
  difference: differenceSchema.nullable(),
  /** What was kept of standard error; empty for a clean pass. */
  stderr: text,
  shown: shownSchema.optional(),
});

/** A failure in words. It names no test, and is as secret as its test. */
export const wordsSchema = z.object({
  /** "line 2: expected 4, got 5". */
  reason: text,
  /** The same as a whole sentence for the student, where that differs. */
  sentence: text.optional(),
  /** The same with no file or line, so that it holds for all who make the mistake, where that differs. */
  gist: text.optional(),
});

const run = z.object({
  ...measures.shape,
  ...evidenceSchema.shape,
  /** For a failure, the first 64 KiB of the output; else empty. */
  output: text,
  /** For a clean pass, the ends of standard error, if there is any. */
  log: text.optional(),
  /** A sanitizer's report or a thread's crash, in a run that ended cleanly all the same. */
  fault: failureSchema.optional(),
  /** Another run on this input fared differently. */
  unsteady: z.literal(true).optional(),
  /** It comes from a warm run in a search. A fresh run must confirm a failure before it is shown. */
  warm: z.boolean().optional(),
});

const result = measures.extend({
  test: text,
  verdict: verdictSchema,
  /** Why a unit test failed. It is as secret as the test. */
  message: text.optional(),
});

/** The first of the failed tests that are alike in group, secrecy and what they call. */
const distinctFailure = wordsSchema.extend({
  test: text,
  /** How many tests failed that are like it. */
  count: amount,
  /** The functions that it calls, of those that a shown test calls too. */
  calls: z.array(text),
  /** For the first few shown tests. */
  evidence: evidenceSchema.optional(),
});

const group = z.object({ name: text, verdict: verdictSchema, earned: z.number(), max: z.number() });

/** What a judgement and a report's row both hold. */
export const summarySchema = z.object({
  /** By the tests and, in a report, the manual parts that are marked. Null for a JE. */
  earned: z.number().nullable(),
  groups: z.array(group),
  results: z.array(result),
  /** One sentence that a student can act on. It may quote output on a secret test. */
  message: text,
  compilerOutput: text.nullable(),
  /** The problem's limit with its language's time factor, where that makes a difference. */
  timeLimitMs: z.number().positive().optional(),
  /** One for each group, function and unit test that has a failure. Version 0.1.0 did not store them. */
  failures: z.array(distinctFailure).optional(),
});

/** A submission against a whole suite. */
export const judgementSchema = summarySchema.extend({
  verdict: verdictSchema,
  /** The first test that failed. */
  failure: z.object({ test: text, outcome: failureSchema.and(run) }).nullable(),
  /** The compiler's first error, where no test could run. */
  compileError: text.optional(),
  /** The rules about the code that it breaks, with no file or line. */
  brokenRules: text.optional(),
  /** Why the teacher should look at it: its failures may be a matter of form, or of chance. */
  doubts: z.array(text).optional(),
  /** What is wrong with nearly all of its failed tests, where that is only their form. */
  form: z.enum(FORMS).optional(),
});

/** One run of a program on one input, judged. */
export type Outcome = Decision & z.infer<typeof run>;
export type Judgement = z.infer<typeof judgementSchema>;
export type FailedTest = NonNullable<Judgement["failure"]>;
export type Words = z.infer<typeof wordsSchema>;
export type Shown = z.infer<typeof shownSchema>;
export type TestResult = z.infer<typeof result>;
export type DistinctFailure = z.infer<typeof distinctFailure>;
export type GroupResult = z.infer<typeof group>;
