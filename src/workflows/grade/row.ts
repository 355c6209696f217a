// Makes one submission's row of the report from its hand-in and judgement.

import { wordsFor } from "../../check/reason.js";
import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { applyPolicy, mayBeLate, overrideFor, pointsOf } from "../../classroom/policy/policy.js";
import type { Caution } from "../../explain/cautions.js";
import type { Explanation } from "../../explain/explanation.js";
import { maxScore } from "../../judge/suite/groups.js";
import type { Judgement, Suite } from "../../judge/types.js";
import { withAdvice } from "../../program/identify/reasons.js";
import type { Languages } from "../../program/languages.js";
import type { Source } from "../../program/source.js";
import type { ReportedSubmission } from "../../report/model/report.js";
import { rounded } from "../../score.js";
import { keyOf } from "../../store/data.js";
import type { Store } from "../../store/store.js";
import { fileDoubts } from "./file-doubts.js";

/** A hand-in with the program to judge, or the reason why there is none. */
export type Submission = { handIn: HandIn; notes: string[] } & (
  | { source: Source }
  | { source: null; language: string | null; reason: string }
);

export interface ToJudge {
  id: string;
  source: Source;
}

export interface Judged extends ToJudge {
  judgement: Judgement;
  worker: string | null;
  cautions?: Caution[];
}

export function submissionOf(handIn: HandIn, course: Course, languages: Languages): Submission {
  const unjudged = { handIn, notes: [], source: null, language: null };
  const found = handIn.program;
  if (found.kind === "none") return { ...unjudged, reason: withAdvice(found, "Hand in") };
  const { language } = found.source;
  if (course.allowedLanguages && !course.allowedLanguages.includes(language)) {
    const [used, ...allowed] = [language, ...course.allowedLanguages].map(
      (key) => languages[key]?.name ?? key,
    );
    const reason = `It is written in ${used}, and this course allows only ${allowed.join(", ")}`;
    return { ...unjudged, language, reason };
  }
  return { handIn, notes: found.notes, source: found.source };
}

/** One submission's part of the report, in the suite's points and before the course's policy. */
export function rowOf(
  submission: Submission,
  judged: Judged | undefined,
  explanation: Explanation | undefined,
  suite: Suite,
  store: Store,
): ReportedSubmission {
  const { handIn, source } = submission;
  const judgement = judged?.judgement;
  const failure = judgement?.failure;
  const cautions = judged?.cautions ?? [];
  return {
    id: handIn.id,
    name: handIn.name,
    language: source ? source.language : submission.language,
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
      ...handIn.notes,
      ...submission.notes,
      ...(failure?.outcome.judgeMessage ? [`Test ${failure.test}: ${failure.outcome.judgeMessage}`] : []),
    ],
    ...(cautions.length > 0 && { cautions: cautions.map(({ student }) => student) }),
    doubts: judgement
      ? [
          ...cautions.map(({ teacher }) => teacher),
          ...(judgement.doubts ?? []),
          ...fileDoubts(handIn, judgement, suite),
        ]
      : [],
    worker: judged?.worker ?? null,
  };
}

/** Adds the teacher's marks, scales a row to the course's points, then applies lateness and overrides. */
export function withPolicy(row: ReportedSubmission, handIn: Timing, course: Course): ReportedSubmission {
  const { marks, feedback, adjusted } = overrideFor(course, handIn) ?? {};
  const max = course.points ?? row.maxScore;
  const scaled = (points: number) =>
    rounded(row.maxScore > 0 ? (points * max) / row.maxScore : 0, "reported");
  let byHand = 0;
  const parts = row.parts?.map((part) => {
    const mark = marks?.get(part.name);
    const earned = mark ? pointsOf(mark, part.max) : part.earned;
    if (mark) byHand += earned ?? 0;
    return { ...part, earned: earned === null ? null : scaled(earned), max: scaled(part.max) };
  });
  const earned = row.earned === null ? null : scaled(row.earned + byHand);
  const policy = applyPolicy(course, handIn, earned, max);
  const isComplete = adjusted || !parts?.some((part) => part.earned === null);
  return {
    ...row,
    ...{ earned, score: isComplete ? policy.score : null, maxScore: max, adjustments: policy.adjustments },
    ...(parts && { parts }),
    ...(feedback && { feedback }),
    groups: row.groups.map((group) => ({ ...group, earned: scaled(group.earned), max: scaled(group.max) })),
    notes: [...row.notes, ...policy.notes],
    isLate: policy.isLate || undefined,
    mayBeLate: mayBeLate(course, handIn) || undefined,
  };
}

/** The same, with what is needed to do it again. */
export function withStoredPolicy(
  row: ReportedSubmission,
  handIn: Timing & Pick<HandIn, "filesHash" | "contentsHash">,
  course: Course,
): ReportedSubmission {
  const { earned, maxScore, parts, notes } = row;
  const { time, flaggedLate, team, filesHash: files, contentsHash: contents } = handIn;
  const { marks = new Map(), adjust, adjusted, feedback, comment } = overrideFor(course, handIn) ?? {};
  const isMarked = parts && (marks.size > 0 || adjust || adjusted || feedback);
  const hash = isMarked ? keyOf([...marks], adjust, adjusted, feedback, comment) : undefined;
  return {
    ...withPolicy(row, handIn, course),
    basis: {
      earned,
      maxScore,
      ...(parts && { parts }),
      notes,
      time,
      flaggedLate,
      ...(team && { team }),
      files,
      ...(contents && { contents }),
      ...(hash && { marks: hash }),
    },
  };
}
