// The public types of counterexamples, diagnoses and stress results. Import only its types where start-up time counts.
import { z } from "zod";
import { differenceSchema } from "../check/failure.js";
import { shownSchema, verdictSchema, wordsSchema } from "../judge/judgement.js";

const text = z.string();
const count = z.int().nonnegative();

/** An input that proves a verdict. The texts are each cut at 64 KiB. */
export const counterexampleSchema = shownSchema.extend({
  ...wordsSchema.shape,
  verdict: verdictSchema,
  input: text,
  /** `input` is one call, and `reason` starts with it. */
  quotesInput: z.boolean().optional(),
  expected: text,
  actual: text,
  /** It holds the whole input or, with `call`, the values of the calls. */
  file: text,
  /** It is a stored test, or a validator accepted it, or a spec that is no unedited draft. */
  validated: z.boolean(),
  /** Inputs tried while shrinking. */
  shrinkRuns: count,
  difference: differenceSchema.nullable(),
  /** It is a stored secret test, or still holds much of one. */
  secret: z.boolean(),
  /** False if shrinking was not possible, or its budget ran out. */
  minimal: z.boolean(),
  /** The program answered differently when given this input again. */
  flaky: z.boolean(),
});

/** Why a program crashed, was slow or gave a wrong answer. */
export const diagnosisSchema = z.object({
  kind: z.enum(["crash", "growth", "waiting", "endless", "undefined-behaviour", "hint"]),
  /** Which growth, or which undefined behaviour. It is equal for all who share the fault. */
  variety: text.optional(),
  /** One sentence: "time grows as about n³; the reference's as about n²". */
  message: text,
  /** The same with no file or line, where that differs. */
  gist: text.optional(),
  location: z.object({ file: text, line: count }).nullable(),
  /** It was drawn from a run on a stored secret test, and may quote it. */
  secret: z.boolean(),
});

/** Submissions that fail for the same reason. */
export const mistakeSchema = z.object({
  verdict: verdictSchema,
  /** Ids. The first has the smallest counterexample, if any has one. */
  submissions: z.array(text),
  /** In an assignment of several parts. */
  part: text.optional(),
  /** What is wrong, where no counterexample shows it: a compile error, a broken rule, or a bug that a fault of form hides. */
  reason: text.optional(),
  /** What its members share. `--only` uses it to add a regraded submission to the group. */
  cause: z
    .object({
      key: text,
      /** What else they share: nothing, the tests that fail, or those and their wrong answers too. */
      alsoSame: z.enum(["nothing", "tests", "answers"]),
      /** The first wrong answer, where no `difference` shows it. */
      answer: text.optional(),
    })
    .optional(),
  /** Where the output is right but for its form. */
  form: z
    .object({
      title: text,
      /** The line of verdict.yaml under which all of them are accepted, if there is one. */
      setting: text.nullable(),
      /** The path of that verdict.yaml, as the problem was named. */
      file: text.optional(),
      /** Everyone who would earn more under it, and how much more, as a share of the problem's points. */
      gains: z.array(z.object({ id: text, share: z.number() })),
    })
    .optional(),
});

export type Counterexample = z.infer<typeof counterexampleSchema>;
export type Diagnosis = z.infer<typeof diagnosisSchema>;
export type Mistake = z.infer<typeof mistakeSchema>;

export interface Explanation {
  counterexample: Counterexample | null;
  diagnosis: Diagnosis | null;
}

export interface StressedSolution extends Explanation {
  path: string;
  /** Null if it differs from another solution, and no majority says which is right. */
  verdict: z.infer<typeof verdictSchema> | null;
  /** The most on the largest inputs, or on the input that it failed. Null for a lone solution. */
  cpuMs: number | null;
  memoryKiB: number | null;
}

/** `counterexample`, `diagnosis`, `saved` and `dialogue` are those of the first solution that fails. */
export interface StressResult extends Explanation {
  schemaVersion: 1;
  seed: number;
  /** Inputs on which the solution was judged, before any shrinking. */
  runs: number;
  stoppedBecause: "found" | "runs" | "time";
  /** The reference ran out of time or memory on an input of this size, so only smaller ones were tried. */
  cappedAtBytes: number | null;
  /** Where `save` stored the test's input. */
  saved: string | null;
  /** For an interactive counterexample: each line that the interactor ("<") or the solution (">") said. */
  dialogue?: string;
  /** The spec that was drafted from the samples, unless it is the problem's own. */
  draft?: string;
  /** With `slowest`: the input on which the solution took longest. */
  slowest?: { cpuMs: number; file: string };
  /** In the order in which they were named. */
  solutions: StressedSolution[];
  /**
   * Solutions that differ with no majority, by the answer that they give. If none fails besides, `counterexample` is
   * such an input: `actual` is the output of the first side, and `expected` that of the second.
   */
  disagreement?: string[][];
  warnings: string[];
}
