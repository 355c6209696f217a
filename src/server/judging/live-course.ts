// A served problem's course, read again whenever one of its files is saved. A broken file leaves the last good one.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Course, CourseFile, Timing } from "../../classroom/policy/course.js";
import { withSheets } from "../../classroom/policy/overrides.js";
import { withCourse } from "../../classroom/policy/with-course.js";
import type { Database } from "../../classroom/served/database.js";
import { accountsIn, classOf, loadServedCourse } from "../../classroom/served/served-course.js";
import { Submissions } from "../../classroom/served/submissions.js";
import { explained, messageOf } from "../../errors.js";
import type { OpenAssignment } from "../../judge/service/service.js";
import { MARKS_SHEET } from "../../report/run-folder/manifest.js";
import { marksSheetIn } from "../../report/run-folder/run-folder.js";
import { stampOf } from "./stamp.js";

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
  /** It holds the marks. */
  folder: string;
  db: Database;
  /** A file that is not there yet may be among `watched`. */
  files(): { read: CourseFile[]; watched: string[] };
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

  /** Here a broken file is an error. */
  static async open(origin: Origin, assignment: OpenAssignment): Promise<LiveCourse> {
    const course = await bareCourse(origin, assignment);
    return new LiveCourse(
      origin,
      assignment,
      policyOf(origin, assignment, course, marksSheetIn(origin.folder)),
    );
  }

  private constructor(
    private readonly origin: Origin,
    private readonly assignment: OpenAssignment,
    public policy: Policy,
  ) {}

  watched(): string[] {
    const { roster, overridesPath, worksheet } = this.policy.course;
    const named = [roster?.path !== this.origin.db.folder && roster?.path, overridesPath, worksheet?.path];
    return [
      ...this.origin.files().watched,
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

function bareCourse({ files, db }: Origin, { judge, parts }: OpenAssignment): Promise<Course> {
  return loadServedCourse(files().read, { languages: judge.builder.languages, parts }, db);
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
