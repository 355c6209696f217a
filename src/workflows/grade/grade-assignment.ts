// Grades a class on each part of an assignment, and adds up the parts.

import type { ReadOptions } from "../../classroom/hand-ins/read-class.js";
import type { Course } from "../../classroom/policy/course.js";
import type { OpenAssignment } from "../../judge/service/service.js";
import { inPart } from "../../progress.js";
import type { Report } from "../../report/model/report.js";
import { gradeProblem, type Steps } from "./grade-problem.js";
import type { Plan } from "./plan.js";
import { identifyOptionsOf } from "./reference-hand-in.js";
import { type Judgements, submissionOf } from "./row.js";
import { sumParts } from "./sum-parts.js";

/**
 * Grades the hand-ins on each problem in turn, and sums the parts. `hackInputs` replace the search for new ones, and
 * what is `known` is not judged again.
 */
export async function gradeAssignment(
  { name, parts, problems }: OpenAssignment,
  { handIns, hackInputs }: Plan,
  { allowedLanguages, starter }: Course,
  steps: Steps,
  known?: ReadonlyMap<string, Judgements | undefined>,
): Promise<Report> {
  const graded = [];
  for (const [at, open] of problems.entries()) {
    const { part, judge } = open;
    const { languages } = judge.builder;
    const submissions = handIns.map((handIn) => submissionOf(handIn, at, languages, allowedLanguages));
    const hack = hackInputs?.(part?.name) ?? steps.hack;
    const given = starter?.length ? starter : open.problem.starter?.files;
    const own = { ...steps, starter: given, hack, onProgress: inPart(part?.name, steps.onProgress) };
    graded.push({ ...(await gradeProblem(open, submissions, own, (id) => known?.get(id)?.[at])), part });
  }
  return sumParts(name, parts, graded, handIns);
}

/** How to read hand-ins, so as to find in each the program for every problem. */
export async function readOptionsOf(
  { judge, problems, parts: allParts }: OpenAssignment,
  single: boolean,
  starter: Course["starter"] = [],
): Promise<ReadOptions> {
  const options = await Promise.all(
    problems.map(async ({ problem }) => ({ ...(await identifyOptionsOf(problem)), starter })),
  );
  const parts = problems.flatMap(({ part, judge: { builder } }, at) =>
    part ? [{ part, languages: builder.languages, options: options[at] ?? {} }] : [],
  );
  return {
    identify: options[0],
    single,
    // A mark by hand may be for a document.
    hashAll: allParts.some(({ manual }) => manual),
    store: judge.store,
    languages: judge.builder.languages,
    parts,
  };
}
