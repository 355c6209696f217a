import type { DateTime } from "luxon";
import type { SourceFile } from "../../program/source.js";
import type { Attempt, Person } from "../platforms/platform.js";
import type { Feedback } from "../schema.js";

/** One term's policy for one assignment. */
export interface Course {
  title: string | null;
  points: number | null;
  /** Keys of the language table. */
  allowedLanguages: string[] | null;
  /** The last moment that is in time, in the course's time zone. */
  due: DateTime | null;
  late: { percentPerDay: number | null; percentIfFlagged: number | null };
  roster: Roster | null;
  /** It is read again once the hand-ins are known, since the roster may change their ids. */
  overridesPath: string | null;
  /** The sheets of marks that were read after it. */
  marksPaths: string[];
  /** By a sheet's path: the copy to read in its place. A run folder keeps those that it was graded with. */
  copies?: ReadonlyMap<string, string>;
  /** By `idKey`. */
  overrides: ReadonlyMap<string, Override>;
  /** Faults in those sheets that count only if a hand-in has this `idKey`. A row of totals is nobody's. */
  refusals: { key: string; message: string; onlyIfTwoFit?: boolean }[];
  /** The name that each of their filled rows has beside its id. */
  names: { id: string; name: string; where: string }[];
  /** About those sheets. */
  warnings: string[];
  feedback: Feedback;
  worksheet: WorksheetFile | null;
  /** What a Moodle worksheet says of these hand-ins, by id. */
  timingsOf?: (handIns: Person[]) => { timings: Map<string, Partial<Timing>>; warnings: string[] };
  /** Code that every student was given. */
  starter: SourceFile[];
  /** These four are for the server. */
  opens: DateTime | null;
  attempts: number | null;
  counts: "best" | "last";
  standings: "points" | "icpc" | null;
}

export const DEFAULT_COURSE: Course = {
  title: null,
  points: null,
  allowedLanguages: null,
  due: null,
  late: { percentPerDay: null, percentIfFlagged: null },
  roster: null,
  overridesPath: null,
  marksPaths: [],
  overrides: new Map(),
  refusals: [],
  names: [],
  warnings: [],
  feedback: "counterexample",
  worksheet: null,
  starter: [],
  opens: null,
  attempts: null,
  counts: "best",
  standings: null,
};

export interface CourseFile {
  path: string;
  /** Keys that it has for another purpose. */
  ignored?: ("title" | "starter")[];
}

export interface Roster {
  path: string;
  students: RosterRow[];
  warnings: string[];
}

export interface RosterRow extends Person {
  /** What their hand-in is called. Students with the same one are a team. */
  folder?: string;
  /** From a platform's other columns, such as a login or an email address. */
  otherIds: string[];
}

/** One student's rows of the overrides file. */
export interface Override {
  /** As the teacher wrote it. */
  id: string;
  /** The file and line of the last of them, as the start of a message. None where there is only a comment. */
  where?: string;
  /** By column: the file that filled it. */
  paths?: Record<string, string>;
  /** For the teacher alone. */
  comment?: string;
  /** Any text settles the doubts. */
  reviewed?: string;
  extension?: { due: DateTime; reason: string };
  /** The final score. */
  adjusted?: Amount & { reason: string };
  /** Added to the score, after any late penalty. */
  adjust?: Amount & { reason: string };
  /** For the student. */
  feedback?: string;
  /** By the name of a part, or by `TEST_POINTS`. */
  marks?: ReadonlyMap<string, Amount>;
}

/** The column that replaces what a lone problem's tests gave, as a part's column does for that part. */
export const TEST_POINTS = "test points";

export interface Amount {
  value: number;
  unit: "points" | "percent";
}

/** What the policy needs to know about a hand-in. Times are ISO 8601, with no offset where none is known. */
export interface Timing extends Person, Pick<Attempt, "time" | "flaggedLate"> {
  /** The days begun since the platform's own deadline. 0 where it says that the hand-in was in time. */
  platformDaysLate?: number;
  /** An extension that was granted on the platform. */
  platformDue?: string;
  /** The worksheet or the commits give the times of hand-ins, and none for this one. */
  lacksTime?: boolean;
  isTeam?: boolean;
  /** The ids of all who share this hand-in, where each of them has a row. */
  team?: string[];
  /** What the download calls this hand-in, where the roster has given it another id or name. */
  listedAs?: Person;
  /** They are on the roster, and have no hand-in. */
  isAbsent?: boolean;
  /** Another hand-in's id differs only in letter case or leading zeros, so an override must spell it exactly. */
  hasSimilarId?: boolean;
}

/** The sheet that the teacher downloaded: Moodle's grading worksheet, or Canvas's gradebook export. */
export interface WorksheetFile {
  path: string;
  /** Read in its place. */
  copy?: string;
  gradeColumn?: string;
  /** The assignment's name, to find its column in Canvas's export. */
  title?: string;
}
