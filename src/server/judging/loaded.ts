// Loads one version of a served problem: its suites, its course and what students are given.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { explained, UsageError } from "../../errors.js";
import { stampOf } from "../../files/stamp.js";
import { walk } from "../../files/walk.js";
import type { JudgeService, OpenAssignment } from "../../judge/service/service.js";
import { keepingNotes, type OnProgress } from "../../progress.js";
import { hashData } from "../../store/data.js";
import { makeReady, type Ready } from "../../workflows/grade/one-by-one.js";
import { type Handout, handoutOf } from "../handout/handout.js";
import { isStatementFile, statementNotes } from "../handout/statement.js";
import type { LiveCourse } from "./live-course.js";

export interface Loaded {
  ready: Ready;
  course: LiveCourse;
  handout: Handout;
  /** For the teacher. */
  notes: string[];
  /** Whether loading it again could give other verdicts. */
  hasChanged(): boolean;
}

const LOOK_EVERY_MS = 1000;

export async function loadProblem(
  path: string,
  service: JudgeService,
  openCourse: (assignment: OpenAssignment) => Promise<LiveCourse>,
  listener: OnProgress,
): Promise<Loaded> {
  const { warnings, onProgress } = keepingNotes(listener);
  const note = (message: string): void => onProgress({ kind: "note", message });
  try {
    const assignment = await service.load(path, { onProgress });
    const { isolation } = assignment.judge.sandbox;
    if (isolation.level !== "full")
      throw new UsageError(
        `Submissions cannot be isolated here, so the server does not start. ${isolation.advice}`,
      );
    const course = await openCourse(assignment);
    const stampNow = (): string => {
      const { allowedLanguages, starter } = course.policy.course;
      return String([
        stampOfProblem(path, course),
        allowedLanguages,
        starter.map(({ bytes }) => hashData(bytes)),
      ]);
    };
    const stamp = stampNow();
    const ready = await makeReady(assignment, course.policy.course, onProgress);
    const handout = handoutOf(ready, course.policy.course, note);
    for (const message of statementNotes(assignment)) note(message);
    service.store.keepInUse();

    let look = { at: 0, hasChanged: false };
    const hasChanged = (): boolean => {
      if (Date.now() - look.at > LOOK_EVERY_MS) look = { at: Date.now(), hasChanged: stampNow() !== stamp };
      return look.hasChanged;
    };
    return { ready, course, handout, notes: [...new Set(warnings)], hasChanged };
  } catch (error) {
    if (error instanceof UsageError) error.message = service.store.withoutScratch(error.message);
    throw explained(error);
  }
}

/** The course and the statement are left out, since they are always read as they are now. */
function stampOfProblem(path: string, course: LiveCourse): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return stampOf([path]);
  const live = new Set(course.watched().map((each) => resolve(each)));
  const files = [...walk(path)].filter(
    (file) => file.kind !== "folder" && !isStatementFile(file.path) && !live.has(resolve(path, file.path)),
  );
  return stampOf(files.map(({ onDisk }) => onDisk));
}
