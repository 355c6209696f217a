// What the teacher's page needs of a run folder, or of a problem that is being served.

import type { Course } from "../../classroom/policy/course.js";
import type { Part } from "../../problem/settings/part.js";
import type { Report } from "../../report/model/report.js";
import type { ReadFile } from "../../report/run-folder/read-run.js";

export interface Review {
  /** It holds `marks.csv`, and the files that the report names. */
  folder: string;
  /** Quick to get. It changes whenever `current()` would give something else. */
  version(): string;
  /** The report under the marks as they are on disk now. */
  current(): Promise<Reviewed>;
  /** Throws a `UsageError` if this file could not serve as `marks.csv`. */
  check(sheet: string): void;
  /** Absent for a run folder, in which nothing is judged. */
  judging?: {
    /** `waiting` submissions have no verdict on today's tests. `hasChanged` is about the problem's files. */
    state(): { waiting: number; hasChanged: boolean };
    /** Loads the problem again, and queues its submissions. A `UsageError` leaves it as it was. */
    rejudge(): Promise<void>;
  };
}

export interface Reviewed {
  report: Report;
  read: ReadFile;
  /** With the overrides and the marks. */
  course: Course;
  /** None for a lone problem. */
  parts: Part[];
  /** Why nothing can be marked, if so, and the remedy. */
  refusal?: string;
}
