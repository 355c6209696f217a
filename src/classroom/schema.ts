// What a report stores of a course's policy and of similarity. Import only its types where start-up time counts.
import { z } from "zod";

export const platform = z.enum(["canvas", "moodle", "blackboard", "gradescope", "verdict"]);
export const feedback = z.enum(["verdict", "samples", "counterexample", "all"]);

export const adjustment = z.object({
  kind: z.enum(["late", "adjust", "override"]),
  points: z.number(),
  reason: z.string(),
  /** For "late": the share of the score that it takes. */
  percentOff: z.number().optional(),
  /** For "adjust": the teacher's amount. `points` is less where that would take the score below 0. */
  pointsAsked: z.number().optional(),
});

/** Matching lines, from 1 and inclusive. */
const lineRange = z.object({ file: z.string(), from: z.int().nonnegative(), to: z.int().nonnegative() });

export const similarPair = z.object({
  ids: z.tuple([z.string(), z.string()]),
  /** From 0 to 1. */
  similarity: z.number().nonnegative(),
  matches: z.array(z.tuple([lineRange, lineRange])),
});

export type PlatformName = z.infer<typeof platform>;
export type Feedback = z.infer<typeof feedback>;
export type Adjustment = z.infer<typeof adjustment>;
export type SimilarPair = z.infer<typeof similarPair>;
