// Why a run failed, as facts. `reasonOf` puts them into words, and nothing reads them back from there.
// A failure may quote its test or the output, so all of it is as secret as the test.
// Import only its types where start-up time counts: the schemas take time to build.
import { z } from "zod";

const text = z.string();
const count = z.int().nonnegative();

/** A few lines of an output, from just before its first difference. */
const excerpt = z.object({
  text,
  /** The line of the whole output on which `text` starts, from 1. */
  firstLine: count,
  /** The index in `text` of the first difference. */
  at: count,
  cutBefore: z.boolean(),
  cutAfter: z.boolean(),
});

export const differenceSchema = z.object({
  kind: z.enum(["value", "missing", "extra", "white-space", "letter-case"]),
  expected: excerpt,
  actual: excerpt,
});

const circumstances = z.object({
  verdict: z.enum(["WA", "TLE", "MLE", "OLE", "RTE", "CE"]),
  /** Where two texts first differ, if we compared them ourselves. */
  difference: differenceSchema.nullish(),
  /** The call that failed as source text, and the name of its function or method. */
  call: z.object({ text, name: text.optional() }).optional(),
  /** It failed in the submission's code outside any function. */
  atTopLevel: z.boolean().optional(),
  /** It failed while the unit tests were being loaded. */
  beforeTests: z.boolean().optional(),
  /** A test command was stopped at a limit, or says that it was refused something. */
  ofCommand: z.enum(["stopped", "refused"]).optional(),
  /** The unit test itself passed. What failed came after it, as a teardown does. */
  afterTest: z.boolean().optional(),
  /** The statement that would have defined a missing name, had it not failed. */
  skipped: text.optional(),
  /** In a test of several passes. */
  pass: count.optional(),
  /** Partial credit that the test's own code gave, though it failed. A checker never gives this. */
  score: z.object({ share: z.number().min(0).max(1) }).optional(),
  /** For the teacher only. */
  judgeMessage: text.optional(),
});

/** What a call had to do, in its language's words: "return" and "0", or "throw" and "RangeError". */
const should = z.object({ verb: text, what: text }).optional();

function cause<Cause extends string, Facts extends z.ZodRawShape>(name: Cause, facts: Facts) {
  return z.object({ cause: z.literal(name), ...facts });
}

// `said` is always someone else's text: a runtime's, a compiler's, a checker's or a unit test's.
// `wanted` and `given` are short quotations of the answer and of what came instead.
const causes = z.discriminatedUnion("cause", [
  cause("build", { said: text, withTest: z.boolean() }),

  cause("cpu", { limitMs: z.number() }),
  cause("wall", { stoppedAtMs: z.number(), wasIdle: z.boolean() }),
  cause("memory", { limitMiB: z.number().optional() }),
  cause("output", { limitBytes: z.number() }),
  cause("exit", { code: z.int(), said: text }),
  cause("signal", { signal: text, said: text }),
  cause("sanitizer", { said: text, place: z.object({ file: text, line: count }).optional() }),
  cause("thread", { said: text }),

  cause("mismatch", {
    how: differenceSchema.shape.kind,
    wanted: text,
    given: text,
    /** In the output; in the answer, where the output ends too soon. `word` is 0 before a line's first. */
    place: z.object({ line: count, word: count }),
    isBlank: z.boolean(),
    /** What the comparison looks for, where not all of an output counts. */
    sought: z.union([z.literal("number"), z.object({ pattern: text })]).optional(),
    /** Where it is not standard output. */
    channel: z.union([z.enum(["stderr", "dialogue"]), z.object({ file: text })]).optional(),
  }),
  cause("rejected", { by: z.enum(["checker", "interactor"]), said: text }),
  cause("left-dialogue", {}),
  cause("exit-code", { code: z.int().nullable(), wantedCode: z.int() }),
  cause("no-file", { file: text }),

  cause("undefined", { name: text, isBorrowed: z.boolean(), nearName: text.optional() }),
  cause("signature", { signature: text, isCallable: z.boolean(), whyNotNodes: text.optional() }),
  cause("raised", { verb: text, error: text, said: text, should }),
  cause("returned", {
    given: text,
    should,
    wasPrinted: z.boolean().optional(),
    /** The language's words for two kinds of value that are not alike. */
    kinds: z.object({ given: text, wanted: text }).optional(),
    /** Its own signature, where the call does not fit that. */
    signature: text.optional(),
    /** All that differs, where a teacher may want to excuse it. */
    only: z.enum(["fields", "truth", "precision"]).optional(),
  }),
  /** `position` is null for a lone argument. `copy` is the kind of value that it returned instead. */
  cause("argument", { position: count.nullable(), wanted: text, given: text, copy: text.optional() }),
  cause("printed", { wanted: text, given: text, wasReturned: z.boolean() }),
  cause("ended", { should }),
  cause("uncomparable", { what: text }),

  cause("unit-test", { status: z.enum(["failed", "skipped", "timeout"]), said: text }),
  /** A test is "left-out" by a command that ended well, and else "unreported". "after-tests": all had passed. */
  cause("command", {
    how: z.enum(["failed", "unreported", "left-out", "after-tests", "unreadable"]),
    said: text,
  }),
  cause("unfinished", {}),
  cause("suspect", { suspect: z.enum(["equality", "replaced", "borrowed"]), what: text }),
]);

export const failureSchema = circumstances.and(causes);

export type Failure = z.infer<typeof failureSchema>;
export type FailureBy<Cause extends Failure["cause"]> = Extract<Failure, { cause: Cause }>;
export type Difference = z.infer<typeof differenceSchema>;
export type Excerpt = z.infer<typeof excerpt>;
