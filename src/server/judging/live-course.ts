// A served problem's course, read again whenever one of its files is saved. A broken file leaves the last good one.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Course, Timing } from "../../classroom/policy/course.js";
import { withSheets } from "../../classroom/policy/overrides.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import type { Database } from "../../classroom/served/database.js";
import {
  accountsIn,
  classOf,
  courseFilesOf,
  loadServedCourse,
  ownCourseFile,
} from "../../classroom/served/served-course.js";
import { Submissions } from "../../classroom/served/submissions.js";
import { explained, messageOf, UsageError } from "../../errors.js";
import { stampOf } from "../../files/stamp.js";
import type { OpenAssignment } from "../../judge/service/service.js";
import { MARKS_SHEET } from "../../report/run-folder/manifest.js";
import { marksSheetIn } from "../../report/run-folder/run-folder.js";

export interface Policy {
  /** With its sheets. */
  course: Course;
  /** By the id under which their submissions are stored. */
  students: Map<string, Timing>;
  /** Those of them who may still see the problem. */
  enrolled: Set<string>;
  warnings: string[];
}

interface Origin {
  id: string;
  /** Of the problem. */
  path: string;
  /** It holds the marks. */
  folder: string;
  /** The path of `--course`. */
  shared: string | null;
  isSeveral: boolean;
  db: Database;
  log(message: string): void;
}

/** An editor saves in several steps, and a course file that is empty for a moment would open its problem. */
const SETTLE_MS = 50;
const RETRY_MS = 1000;

export class LiveCourse {
  /** Why the files cannot be used as they are now. */
  fault: Error | null = null;
  /** Rises whenever the policy or the fault changes. */
  version = 0;
  #stamp = "";
  #triedAt = 0;
  #reading: Promise<void> | null = null;

  #hasOwnFile: boolean;

  /** A broken course file is an error here. A slip in the marks is not, or it would keep a server from restarting. */
  static async open(origin: Origin, assignment: OpenAssignment): Promise<LiveCourse> {
    const course = new LiveCourse(
      origin,
      assignment,
      classUnder(origin, await bareCourse(origin, assignment)),
    );
    await course.refresh();
    return course;
  }

  private constructor(
    private readonly origin: Origin,
    private readonly assignment: OpenAssignment,
    public policy: Policy,
  ) {
    this.#hasOwnFile = existsSync(ownCourseFile(origin.path));
  }

  watched(): string[] {
    const { roster, overridesPath, worksheet } = this.policy.course;
    const named = [
      this.origin.shared,
      roster?.path !== this.origin.db.folder && roster?.path,
      overridesPath,
      worksheet?.path,
    ];
    return [
      ownCourseFile(this.origin.path),
      join(this.origin.folder, MARKS_SHEET),
      ...named.flatMap((path) => path || []),
    ];
  }

  /** For a change that is in no file, such as an added student. */
  outdate(): void {
    this.#stamp = "";
  }

  async refresh(): Promise<void> {
    await this.#reading;
    // What is missing may be a file that we do not know of yet.
    const isRetry = this.fault && performance.now() - this.#triedAt > RETRY_MS;
    if (this.#stamp === stampOf(this.watched()) && !isRetry) return;
    this.#reading ??= this.#read().finally(() => {
      this.#reading = null;
    });
    await this.#reading;
  }

  /** Throws if this sheet of marks could not be applied. */
  check(sheet: string): void {
    policyOf(this.origin, this.assignment, this.policy.course, sheet);
  }

  async #read(): Promise<void> {
    const { origin, assignment } = this;
    const before = stampOf(this.watched());
    const isNews = before !== this.#stamp;
    if (isNews && this.#stamp !== "") await sleep(SETTLE_MS);
    if (before !== stampOf(this.watched())) return;
    this.#stamp = before;
    this.#triedAt = performance.now();
    try {
      // A folder that is being replaced must not open its problem.
      const own = ownCourseFile(origin.path);
      if (this.#hasOwnFile && !existsSync(own))
        throw new UsageError(`${own}: is gone; restore it, or leave an empty file`);
      this.#hasOwnFile = existsSync(own);
      const course = await bareCourse(origin, assignment);
      try {
        this.policy = policyOf(origin, assignment, course, marksSheetIn(origin.folder));
      } catch (error) {
        // A slip in the marks must not keep a new student or a new deadline waiting.
        const { overrides } = this.policy.course;
        this.policy = classUnder(origin, { ...course, overrides, refusals: [], names: [] });
        throw error;
      }
      this.fault = null;
    } catch (error) {
      const fault = explained(error) as Error;
      if (fault.message !== this.fault?.message)
        origin.log(`${messageOf(fault)}. Until then, it counts as it was.`);
      this.fault = fault;
    }
    if (isNews || !this.fault) this.version++;
  }
}

function bareCourse(
  { shared, path, isSeveral, db }: Origin,
  { judge, parts }: OpenAssignment,
): Promise<Course> {
  return loadServedCourse(
    courseFilesOf(shared, path, isSeveral),
    { languages: judge.builder.languages, parts },
    db,
  );
}

function policyOf(origin: Origin, { parts }: OpenAssignment, course: Course, marks: string | null): Policy {
  return classUnder(
    origin,
    withSheets(course, marks ? [marks] : [], parts, (id) => [id]),
  );
}

function classUnder({ id, db }: Origin, course: Course): Policy {
  const all = classOf(course, accountsIn(db), new Submissions(db).students(id));
  // With a time each, as they will have once they submit. The warnings on lateness go by that.
  const timed = [...all.values()].map((student) => ({ ...student, time: "" }));
  const { handIns, warnings } = withCourse(course, timed, "verdict");
  const students = new Map(
    [...all.keys()].map((key, at) => [key, { ...(handIns[at] as Timing), time: null }]),
  );
  const { roster } = course;
  return {
    ...{ course, students, enrolled: new Set(roster?.students.map(({ id }) => id)) },
    warnings: [
      ...(roster?.warnings ?? []),
      ...warnings.filter((each) => !each.startsWith("No late penalty")),
    ],
  };
}
