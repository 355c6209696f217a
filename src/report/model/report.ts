// What `report.json` holds. Stored runs must keep opening, so a field that is added later is optional.
// Import only its types where start-up time counts.

import { z } from "zod";
import { adjustment, feedback, platform, similarPair } from "../../classroom/schema.js";
import { counterexampleSchema, diagnosisSchema, mistakeSchema } from "../../explain/explanation.js";
import { evidenceSchema, summarySchema, verdictSchema, wordsSchema } from "../../judge/judgement.js";
import { testSchema } from "../../problem/schema.js";

const text = z.string();
const texts = z.array(text);
const points = z.number().nullable();

/** Relative to the run folder. */
const path = text.refine(
  (file) =>
    !/^([a-z]:|$)|\0/i.test(file) && file.split(/[/\\]/).every((part) => part !== "" && part !== ".."),
  "the path leads outside the run folder",
);

/** Why a submission, or one part of it, fails. */
const whyFailed = summarySchema.pick({ message: true, compilerOutput: true }).extend({
  /** Null for a hand-in with no program that we can identify. */
  verdict: verdictSchema.nullable(),
  counterexample: counterexampleSchema.extend({ file: path }).nullable(),
  diagnosis: diagnosisSchema.nullable(),
  /** The first test that failed. */
  failure: z.object({ test: text, ...wordsSchema.shape, ...evidenceSchema.shape }).nullable(),
});

/** What the tests gave, where the teacher has replaced that. */
const byTests = points.optional();

/** What marks and policy change in a row. */
const scored = z.object({
  earned: summarySchema.shape.earned,
  maxScore: z.number(),
  /** For an assignment of several parts. A manual part has no verdict, and `earned` is null until it is marked. */
  parts: z
    .array(
      z.object({
        name: text,
        verdict: whyFailed.shape.verdict,
        earned: points,
        max: z.number(),
        byTests,
        /** Its own. The row has them too, after the part's name. */
        notes: texts.optional(),
        doubts: texts.optional(),
      }),
    )
    .optional(),
  /** For the teacher: which attempt counted, which files were left out. */
  notes: texts,
});

const timing = z.object({
  time: text.nullable(),
  flaggedLate: z.boolean(),
  team: texts.optional(),
  /** What the download called it, where the roster has another id or name. */
  listedAs: z.object({ id: text, name: text }).optional(),
});

/** A row before its marks and the course's policy, in the problem's own points. */
const basis = scored.extend({
  ...timing.shape,
  /** A hash of the names of the files that were handed in, and of those that were read. */
  files: text,
  /** Where parts are marked by hand: a hash of all contents, documents included. */
  contents: text.optional(),
  /** A hash of the teacher's marks, if there are any. */
  marks: text.optional(),
  /** Its doubts, where the teacher has settled them. */
  doubts: texts.optional(),
});

const submission = z.object({
  id: text,
  name: text,
  language: text.nullable(),
  ...summarySchema.shape,
  ...whyFailed.shape,
  ...scored.shape,
  /** After penalties and overrides: what the gradebook gets. */
  score: points,
  /** The steps from `earned` to `score`. */
  adjustments: z.array(adjustment),
  /** Each part that is not accepted. The fields of the same names beside this are the first one's. */
  partFailures: z.array(whyFailed.extend({ part: text })).optional(),
  /** The teacher's own words to the student. */
  feedback: text.optional(),
  /** The teacher's own remark, which no student sees. */
  comment: text.optional(),
  /** The teacher's text that settles the doubts. Absent if the files or the result have changed since. */
  reviewed: text.optional(),
  byTests,
  /** The judged files: `name` as handed in, `file` in the run folder. */
  sources: z.array(z.object({ name: text, file: path })),
  /** For the student: why the result may differ on their own computer. It quotes no test. */
  cautions: texts.optional(),
  /** For the teacher: why this result may not be the student's fault. The score stands. */
  doubts: texts.default([]),
  /** The student is on the roster, and has no hand-in. */
  isAbsent: z.boolean().optional(),
  /** It came after its deadline, whether or not that costs points. */
  isLate: z.boolean().optional(),
  /** A deadline applies, and neither the worksheet nor a commit gives this hand-in a time. */
  mayBeLate: z.boolean().optional(),
  /** The worker that judged it, if not this machine. */
  worker: text.nullable(),
  /** What a later run needs to apply other marks and policy, with no judging. Version 0.1.0 did not store it. */
  basis: basis.optional(),
});

const scoreChange = z.object({
  id: text,
  before: points,
  after: points,
  /** Version 0.1.0 gave none. */
  reason: text.optional(),
  /** `reason` without the student's own tests, where it names any. */
  sharedReason: text.optional(),
});

/** Files that `--only` was given in place of one student's download. The hashes are as a basis's `files`. */
const correction = z.object({
  id: text,
  /** Its name in `regraded/`. What that folder holds now is what is judged. */
  folder: text.regex(/^[^./\\][^/\\]*$/),
  /** The student's hand-in in the last download that had one. */
  download: text.nullable(),
  /** Where `--only` added the student: the ids of the class that they joined. */
  classmates: texts.optional(),
  /** The hand-ins that it stands in for. */
  replaces: texts,
  /** The files as they were given, and a hash of where from. */
  given: z.object({ files: text, place: text }),
  student: timing.extend({ name: text }),
  /** Its time is from the platform's names of these files, or of those that they correct, and not the download's. */
  hasOwnTime: z.boolean(),
});

/** One of the course's sheets: its path when the run was graded, and the run folder's copy. */
const keptSheet = z.object({ path: text, copy: path });

/** What a run remembers of its course, so that other marks give the scores that grading again would. */
const policy = z.object({
  points,
  due: z.object({ ms: z.number(), zone: text }).nullable(),
  late: z.object({ percentPerDay: points, percentIfFlagged: points }),
  parts: z.array(z.object({ name: text, points: z.number(), files: texts.nullable(), manual: z.boolean() })),
  overrides: keptSheet.nullable(),
  /** Beside the run folder's own. */
  marks: z.array(keptSheet),
  worksheet: keptSheet.extend({ gradeColumn: text.optional(), title: text.optional() }).nullable(),
  /** Those of the report's warnings that other marks may end. */
  warnings: texts,
  /** The run is an earlier release's. Its scores needed no course, but it may have had a deadline. */
  isCourseUnknown: z.boolean().optional(),
});

const { name, group, origin, show } = testSchema.shape;

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  /** Absent where a release stored some facts only in sentences: see `upgrade`. */
  revision: z.int().optional(),
  problem: z.object({
    name: text,
    timeLimitMs: z.number().positive(),
    memoryLimitMiB: z.number().nonnegative(),
  }),
  seed: z.number(),
  /** Names the tests, limits, checking and scoring. `--only` needs it unchanged. */
  suiteHash: text.optional(),
  isolation: z.enum(["full", "limits", "none"]),
  /** What isolated the submissions, and any guard that it lacks. */
  sandbox: z.object({ mechanism: z.enum(["namespaces", "landlock"]).nullable(), lacks: texts }),
  course: z.object({ title: text, feedback: feedback }),
  /** Where the hand-ins came from. */
  platform: platform.nullable(),
  tests: z.array(z.object({ name, group, origin, show, input: path, answer: path })),
  submissions: z.array(submission),
  mistakes: z.array(mistakeSchema),
  /** Null unless asked for. */
  similarity: z.array(similarPair).nullable(),
  /** Scores that moved since the report that this one replaced. */
  changes: z.array(scoreChange),
  /** The `changes` of each earlier regrade that moved a score, oldest first. */
  history: z.array(z.array(scoreChange)).optional(),
  warnings: texts,
  /** Those of the warnings that are about the download. `--only` keeps them. */
  downloadWarnings: texts.optional(),
  /** How the teacher's worksheet was filled in, if the course has one. */
  worksheet: z
    .object({ platform: z.enum(["canvas", "moodle"]), gradeColumn: text.optional(), warnings: texts })
    .optional(),
  /** For each student with marks: a hash of the marks, and of the files that they were given for. */
  marked: z
    .array(
      z.object({
        id: text,
        marks: text,
        files: text,
        contents: text.optional(),
        /** Hashes of the text in `reviewed`, and of the files and result that it was written for. */
        reviewed: z.object({ text, result: text }).optional(),
      }),
    )
    .optional(),
  corrections: z.array(correction).optional(),
  policy: policy.optional(),
});

export type Report = z.infer<typeof reportSchema>;
export type ReportedTest = Report["tests"][number];
export type ReportedSubmission = z.infer<typeof submission>;
export type ScoreChange = z.infer<typeof scoreChange>;
export type Policy = z.infer<typeof policy>;
export type Correction = z.infer<typeof correction>;
