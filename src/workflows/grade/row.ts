// Makes one submission's row of the report from its hand-in and judgement.

import { wordsFor } from "../../check/reason.js";
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import { type Amount, type Course, TEST_POINTS, type Timing } from "../../classroom/policy/course.js";
import { applyPolicy, overrideFor, pointsOf } from "../../classroom/policy/policy.js";
import type { Caution } from "../../explain/cautions.js";
import type { Explanation } from "../../explain/explanation.js";
import { maxScore } from "../../judge/suite/groups.js";
import type { Judgement, Suite } from "../../judge/types.js";
import { withAdvice } from "../../program/identify/reasons.js";
import type { Languages } from "../../program/languages.js";
import type { Source } from "../../program/source.js";
import { isJudged } from "../../report/model/part-rows.js";
import type { ReportedSubmission } from "../../report/model/report.js";
import { rounded } from "../../score.js";
import { keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import { fileDoubts, guessesOn } from "./file-doubts.js";

/** A hand-in with the program to judge, or the reason why there is none. */
export type Submission = HandIn & ({ source: Source } | { source: null; language?: string; reason: string });

/** A hand-in, or a stored row's record of one. */
export type Student = Timing & Pick<HandIn, "filesHash" | "contentsHash">;

export interface ToJudge {
  id: string;
  source: Source;
}

export interface Judged extends ToJudge {
  judgement: Judgement;
  worker?: string;
  cautions?: Caution[];
}

export type Known = Pick<Judged, "judgement" | "worker">;
/** One hand-in's, for each problem. Null where it has no program for that. */
export type Judgements = (Known | null)[];

/** What a hand-in has for the problem at this place in the assignment. */
export function submissionOf(
  handIn: HandIn,
  at: number,
  languages: Languages,
  allowed: string[] | null = null,
): Submission {
  const program = handIn.programs?.[at] ?? handIn.program;
  if (program.kind === "none") return { ...handIn, source: null, reason: withAdvice(program, "Hand in") };
  const { source, notes } = program;
  if (allowed && !allowed.includes(source.language)) {
    const [used, ...names] = [source.language, ...allowed].map((key) => languages[key]?.name ?? key);
    const reason = `It is written in ${used}, and this course allows only ${names.join(", ")}`;
    return { ...handIn, source: null, language: source.language, reason };
  }
  return { ...handIn, program, source, notes: [...handIn.notes, ...notes] };
}

/** One submission's part of the report, in the suite's points and before the course's policy. */
export function rowOf(
  submission: Submission,
  judged: Judged | undefined,
  explanation: Explanation | undefined,
  suite: Suite,
  store: Store,
): ReportedSubmission {
  const { id, name, source } = submission;
  const judgement = judged?.judgement;
  const failure = judgement?.failure;
  const cautions = judged?.cautions ?? [];
  return {
    id,
    name,
    language: source ? source.language : (submission.language ?? null),
    verdict: judgement?.verdict ?? null,
    earned: judgement?.earned ?? null,
    score: null,
    maxScore: maxScore(suite.root),
    adjustments: [],
    groups: judgement?.groups ?? [],
    message: source ? (judgement?.message ?? "") : submission.reason,
    results: judgement?.results ?? [],
    timeLimitMs: judgement?.timeLimitMs,
    counterexample: explanation?.counterexample ?? null,
    diagnosis: explanation?.diagnosis ?? null,
    failure: failure
      ? {
          test: failure.test,
          ...wordsFor(failure.outcome),
          difference: failure.outcome.difference,
          stderr: failure.outcome.stderr,
          shown: failure.outcome.shown,
        }
      : null,
    ...(failure && { failures: judgement.failures }),
    compilerOutput: judgement?.compilerOutput ?? null,
    sources: (source?.files ?? []).map(({ path, bytes }) => ({ name: path, file: store.put(bytes).path })),
    notes: [
      ...submission.notes,
      // If the hand-in passes, these are notes and not doubts.
      ...(judgement?.verdict === "AC" ? guessesOn(submission, suite) : []),
      ...(failure?.outcome.judgeMessage ? [`Test ${failure.test}: ${failure.outcome.judgeMessage}`] : []),
    ],
    ...(cautions.length > 0 && { cautions: cautions.map(({ student }) => student) }),
    doubts: judgement
      ? [
          ...cautions.map(({ teacher }) => teacher),
          ...(judgement.doubts ?? []),
          ...fileDoubts(submission, judgement, suite),
        ]
      : [],
    worker: judged?.worker ?? null,
  };
}

/**
 * Adds the teacher's marks, scales a row to the course's points, then applies lateness and overrides. The row keeps
 * as its `basis` what it was before, so that a stored row can pass through here again.
 */
export function withPolicy(row: ReportedSubmission, student: Student, course: Course): ReportedSubmission {
  const { earned, maxScore, parts, notes } = row.basis ?? row;
  const { time, flaggedLate, team, listedAs, filesHash: files, contentsHash: contents } = student;
  const doubts = row.basis?.doubts ?? row.doubts;
  const {
    marks,
    adjust,
    adjusted,
    feedback,
    comment,
    reviewed,
    paths = {},
  } = overrideFor(course, student) ?? {};
  const max = course.points ?? maxScore;
  const scaled = (points: number, of = maxScore) => rounded(of > 0 ? (points * max) / of : 0, "reported");
  const orNone = (points: number | null) => (points === null ? null : scaled(points));
  const marked = parts?.map((part) => {
    const mark = marks?.get(part.name);
    const replaced = mark && isJudged(row, part) && { byTests: orNone(part.earned) };
    const points = mark ? pointsOf(mark, part.max) : part.earned;
    return { ...part, earned: orNone(points), max: scaled(part.max), ...replaced };
  });
  const given = parts ? undefined : marks?.get(TEST_POINTS);
  const total = given ? pointsOf(given, max) : orNone(withMarks(row, marks));
  const policy = applyPolicy(course, student, total, max);
  const isComplete = adjusted || !marked?.some((part) => part.earned === null);
  const hasSheet = parts || Object.values(paths).some((path) => course.marksPaths.includes(path));
  const isMarked = hasSheet && (marks?.size || adjust || adjusted || feedback);
  const hash = isMarked ? keyOf([...(marks ?? [])], adjust, adjusted, feedback, comment ?? "") : undefined;
  return {
    ...row,
    ...{ earned: total, score: isComplete ? policy.score : null, maxScore: max, parts: marked, feedback },
    ...{ byTests: given && orNone(earned), comment, reviewed, doubts: reviewed ? [] : doubts },
    adjustments: policy.adjustments,
    // The basis has no groups, and those of a stored row are in the course's points already.
    groups: row.groups.map((group) => {
      return { ...group, earned: scaled(group.earned, row.maxScore), max: scaled(group.max, row.maxScore) };
    }),
    notes: [...notes, ...policy.notes],
    isLate: policy.isLate || undefined,
    mayBeLate: policy.mayBeLate || undefined,
    basis: {
      earned,
      maxScore,
      parts,
      notes,
      time,
      flaggedLate,
      team,
      listedAs,
      files,
      contents,
      marks: hash,
      doubts: reviewed ? doubts : undefined,
    },
  };
}

/** The student of a stored row, to pass through `withPolicy` again. */
export function studentOf({ id, name, basis }: ReportedSubmission): Student {
  const { time = null, flaggedLate = false, team, listedAs, files = "", contents } = basis ?? {};
  return { id, name, time, flaggedLate, team, listedAs, filesHash: files, contentsHash: contents };
}

/** What a row has earned with the teacher's marks, in the problem's own points. */
function withMarks(row: ReportedSubmission, marks: ReadonlyMap<string, Amount> = new Map()): number | null {
  const { earned, parts = [] } = row.basis ?? row;
  const judged = parts.filter((part) => isJudged(row, part));
  // Points by hand stand in for a program that was not found, or could not be judged.
  const isCovered =
    judged.some(({ name }) => marks.has(name)) &&
    judged.every((part) => marks.has(part.name) || part.earned !== null);
  if (earned === null && !isCovered) return null;
  return parts.reduce(
    (sum, part) => {
      const mark = marks.get(part.name);
      return mark ? sum + pointsOf(mark, part.max) - (part.earned ?? 0) : sum;
    },
    earned ?? judged.reduce((sum, part) => sum + (part.earned ?? 0), 0),
  );
}
