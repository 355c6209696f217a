// Validates a stored report.json when it is read back.

import { z } from "zod";
import { testSchema } from "../../problem/schema.js";
import { VERDICTS } from "../../verdict.js";
import type { Report } from "./report.js";

const verdict = z.enum(VERDICTS);
const count = z.number().int().nonnegative();
const amount = z.number().nonnegative();
const points = z.number().nullable();
const texts = z.array(z.string());

const path = z
  .string()
  .refine(
    (file) =>
      !/^([a-z]:|$)|\0/i.test(file) && file.split(/[/\\]/).every((part) => part !== "" && part !== ".."),
    "the path leads outside the run folder",
  );

const excerpt = z.object({
  text: z.string(),
  firstLine: count,
  at: count,
  cutBefore: z.boolean(),
  cutAfter: z.boolean(),
});

const difference = z
  .object({
    kind: z.enum(["value", "missing", "extra", "white-space", "letter-case"]),
    expected: excerpt,
    actual: excerpt,
  })
  .nullable();

const shown = z
  .object({
    call: z.boolean(),
    unit: z.boolean(),
    input: z.string(),
    expected: z.string(),
    args: texts,
    files: z.record(z.string(), z.string()),
  })
  .partial();

const counterexample = shown.extend({
  verdict,
  input: z.string(),
  expected: z.string(),
  actual: z.string(),
  file: path,
  validated: z.boolean(),
  shrinkRuns: count,
  reason: z.string(),
  difference,
  secret: z.boolean(),
  minimal: z.boolean(),
  flaky: z.boolean(),
});

const diagnosis = z.object({
  kind: z.enum(["crash", "growth", "waiting", "endless", "undefined-behaviour", "hint"]),
  message: z.string(),
  location: z.object({ file: z.string(), line: count }).nullable(),
  secret: z.boolean(),
});

const result = z.object({
  test: z.string(),
  verdict,
  wallMs: amount,
  cpuMs: amount.nullable(),
  memoryKiB: amount.nullable(),
  borderline: z.boolean(),
  message: z.string().optional(),
});

const wholeSubmission = z.object({
  id: z.string(),
  name: z.string(),
  language: z.string().nullable(),
  verdict: verdict.nullable(),
  earned: points,
  score: points,
  maxScore: z.number(),
  adjustments: z.array(
    z.object({
      kind: z.enum(["late", "adjust", "override"]),
      points: z.number(),
      reason: z.string(),
      percentOff: z.number().optional(),
      pointsAsked: z.number().optional(),
    }),
  ),
  parts: z
    .array(z.object({ name: z.string(), verdict: verdict.nullable(), earned: points, max: z.number() }))
    .optional(),
  groups: z.array(z.object({ name: z.string(), verdict, earned: z.number(), max: z.number() })),
  message: z.string(),
  results: z.array(result),
  timeLimitMs: z.number().positive().optional(),
  counterexample: counterexample.nullable(),
  diagnosis: diagnosis.nullable(),
  failure: z
    .object({ test: z.string(), reason: z.string(), difference, stderr: z.string(), shown: shown.optional() })
    .nullable(),
  compilerOutput: z.string().nullable(),
  sources: z.array(z.object({ name: z.string(), file: path })),
  notes: texts,
  doubts: texts.default([]),
  mayBeLate: z.boolean().optional(),
  cautions: texts.optional(),
  worker: z.string().nullable(),
});

const partFailure = wholeSubmission
  .pick({
    verdict: true,
    message: true,
    failure: true,
    counterexample: true,
    diagnosis: true,
    compilerOutput: true,
  })
  .extend({ part: z.string() });

const submission = wholeSubmission.extend({
  partFailures: z.array(partFailure).optional(),
  feedback: z.string().optional(),
  failures: z
    .array(
      z.object({
        test: z.string(),
        reason: z.string(),
        count,
        calls: texts,
        evidence: z.object({ difference, stderr: z.string(), shown: shown.optional() }).optional(),
      }),
    )
    .optional(),
  basis: wholeSubmission
    .pick({ earned: true, maxScore: true, parts: true, notes: true })
    .extend({
      time: z.string().nullable(),
      flaggedLate: z.boolean(),
      team: texts.optional(),
      files: z.string(),
      contents: z.string().optional(),
      marks: z.string().optional(),
    })
    .optional(),
});

const lineRange = z.object({ file: z.string(), from: count, to: count });

const similarPair = z.object({
  ids: z.tuple([z.string(), z.string()]),
  similarity: amount,
  matches: z.array(z.tuple([lineRange, lineRange])),
});

const form = z.object({
  title: z.string(),
  setting: z.string().nullable(),
  file: z.string().optional(),
  gains: z.array(z.object({ id: z.string(), share: z.number() })),
});

const mistake = z.object({
  verdict,
  submissions: texts,
  part: z.string().optional(),
  reason: z.string().optional(),
  form: form.optional(),
});

const changes = z.array(
  z.object({ id: z.string(), before: points, after: points, reason: z.string().optional() }),
);

/** Version 1 of `report.json`. Stored runs must keep opening, so a field added later is optional here. */
export const reportSchema: z.ZodType<Report> = z.object({
  schemaVersion: z.literal(1),
  problem: z.object({ name: z.string(), timeLimitMs: z.number().positive(), memoryLimitMiB: amount }),
  seed: z.number(),
  suiteHash: z.string().optional(),
  isolation: z.enum(["full", "limits", "none"]),
  sandbox: z.object({ mechanism: z.enum(["namespaces", "landlock"]).nullable(), lacks: texts }),
  course: z.object({ title: z.string(), feedback: z.enum(["verdict", "samples", "counterexample", "all"]) }),
  platform: z.enum(["canvas", "moodle", "blackboard", "gradescope"]).nullable(),
  tests: z.array(
    z.object({
      name: z.string(),
      group: z.string(),
      origin: testSchema.shape.origin,
      show: z.boolean().optional(),
      input: path,
      answer: path,
    }),
  ),
  submissions: z.array(submission),
  mistakes: z.array(mistake),
  similarity: z.array(similarPair).nullable(),
  changes,
  history: z.array(changes).optional(),
  warnings: texts,
  downloadWarnings: texts.optional(),
  worksheet: z
    .object({ platform: z.enum(["canvas", "moodle"]), gradeColumn: z.string().optional(), warnings: texts })
    .optional(),
  marked: z
    .array(
      z.object({ id: z.string(), marks: z.string(), files: z.string(), contents: z.string().optional() }),
    )
    .optional(),
  corrections: z
    .array(
      z.object({
        id: z.string(),
        folder: z.string().regex(/^[^./\\][^/\\]*$/),
        download: z.string().nullable(),
        classmates: texts.optional(),
        replaces: texts,
        given: z.object({ files: z.string(), place: z.string() }),
        student: z.object({
          name: z.string(),
          time: z.string().nullable(),
          flaggedLate: z.boolean(),
          team: texts.optional(),
        }),
        hasOwnTime: z.boolean(),
      }),
    )
    .optional(),
});
