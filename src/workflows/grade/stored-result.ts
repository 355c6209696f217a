// What the server stores of a judged submission.

import type { HandIn } from "../../classroom/hand-ins/read-class.js";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { timingAt } from "../../classroom/served/counted.js";
import type { Try } from "../../classroom/served/submissions.js";
import type { Mistake } from "../../explain/explanation.js";
import type { Report, ReportedSubmission } from "../../report/model/report.js";
import { codeKey } from "../../store/code-key.js";
import type { Ready } from "./one-by-one.js";
import { type Judgements, withPolicy } from "./row.js";

export interface Result extends Pick<HandIn, "filesHash" | "contentsHash"> {
  /** The key of its suite. */
  suite: string;
  /** Before any policy, so that a new deadline or mark needs no judging. */
  row: ReportedSubmission;
  mistakes: Mistake[];
  /** What the row was made from. Its shape may change with any release, so only the same `code` reads it. */
  judged: { code: string; judgements: Judgements };
}

/** `report` has this hand-in's row alone. */
export function resultFrom({ key }: Ready, handIn: HandIn, judgements: Judgements, report: Report): Result {
  const { filesHash, contentsHash } = handIn;
  const row = report.submissions[0] as ReportedSubmission;
  return {
    suite: key,
    row,
    mistakes: report.mistakes,
    filesHash,
    contentsHash,
    judged: { code: codeKey(), judgements },
  };
}

export function judgementsIn(result: Result | undefined): Judgements | undefined {
  return result?.judged.code === codeKey() ? result.judged.judgements : undefined;
}

/** A result as this student's row, under the course's policy. */
export function rowFor(
  { row, filesHash, contentsHash }: Result,
  tried: Try,
  student: Timing,
  course: Course,
) {
  const { id, name } = student;
  return withPolicy(
    { ...row, id, name },
    { ...timingAt(course, student, tried), filesHash, contentsHash },
    course,
  );
}
