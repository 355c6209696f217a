import type { Difference } from "../../check/failure.js";
import type { SimilarPair } from "../../classroom/similarity/similarity.js";
import type { Counterexample, Diagnosis, Mistake } from "../../explain/explanation.js";
import type { DistinctFailure, GroupResult, Shown, TestOrigin, TestResult } from "../../judge/types.js";
import type { Verdict } from "../../verdict.js";

/** What `report.json` holds. Paths are relative to the run folder. */
export interface Report {
  schemaVersion: 1;
  problem: { name: string; timeLimitMs: number; memoryLimitMiB: number };
  seed: number;
  /** Names the tests, limits, checking and scoring. `--only` needs it unchanged. */
  suiteHash?: string;
  isolation: "full" | "limits" | "none";
  /** What isolated the submissions, and any guard that it lacks. */
  sandbox: { mechanism: "namespaces" | "landlock" | null; lacks: string[] };
  course: { title: string; feedback: "verdict" | "samples" | "counterexample" | "all" };
  /** Where the hand-ins came from. */
  platform: "canvas" | "moodle" | "blackboard" | "gradescope" | null;
  tests: ReportedTest[];
  submissions: ReportedSubmission[];
  mistakes: Mistake[];
  /** Null unless asked for. */
  similarity: SimilarPair[] | null;
  /** Scores that moved since the report that this one replaced. */
  changes: ScoreChange[];
  /** The `changes` of each earlier regrade that moved a score, oldest first. */
  history?: ScoreChange[][];
  warnings: string[];
  /** Those of the warnings that are about the download. `--only` keeps them. */
  downloadWarnings?: string[];
  /** How the teacher's worksheet was filled in, if the course has one. */
  worksheet?: { platform: "canvas" | "moodle"; gradeColumn?: string; warnings: string[] };
  /** For each student with marks: a hash of the marks, and of the files that they were given for. */
  marked?: { id: string; marks: string; files: string; contents?: string }[];
  corrections?: Correction[];
}

export interface ScoreChange {
  id: string;
  before: number | null;
  after: number | null;
  /** Version 0.1.0 gave none. */
  reason?: string;
}

export interface ReportedTest {
  name: string;
  group: string;
  origin: TestOrigin;
  /** For a written test: whether students see it. */
  show?: boolean;
  input: string;
  answer: string;
}

export interface ReportedSubmission {
  id: string;
  name: string;
  language: string | null;
  /** Null for a hand-in with no program that we can identify. */
  verdict: Verdict | null;
  /** By the tests, and the manual parts that are marked. */
  earned: number | null;
  /** After penalties and overrides: what the gradebook gets. */
  score: number | null;
  maxScore: number;
  /** The steps from `earned` to `score`. */
  adjustments: { kind: "late" | "adjust" | "override"; points: number; reason: string }[];
  /** For an assignment of several parts. A manual part has no verdict, and `earned` is null until it is marked. */
  parts?: { name: string; verdict: Verdict | null; earned: number | null; max: number }[];
  /** Why each part that is not accepted fails. The fields of the same names beside this are the first one's. */
  partFailures?: (Pick<
    ReportedSubmission,
    "verdict" | "message" | "failure" | "counterexample" | "diagnosis" | "compilerOutput"
  > & { part: string })[];
  /** The teacher's own words to the student. */
  feedback?: string;
  groups: GroupResult[];
  /** One sentence that a student can act on. It may quote output on a secret test. */
  message: string;
  results: TestResult[];
  /** The problem's limit with its language's time factor, where that makes a difference. */
  timeLimitMs?: number;
  counterexample: Counterexample | null;
  diagnosis: Diagnosis | null;
  /** The first test that failed. */
  failure: {
    test: string;
    reason: string;
    difference: Difference | null;
    stderr: string;
    shown?: Shown;
  } | null;
  /** One for each group, function and unit test that has a failure. Version 0.1.0 did not store them. */
  failures?: DistinctFailure[];
  compilerOutput: string | null;
  /** The judged files: `name` as handed in, `file` in the run folder. */
  sources: { name: string; file: string }[];
  /** For the student: why the result may differ on their own computer. It quotes no test. */
  cautions?: string[];
  /** For the teacher: which attempt counted, which files were left out. */
  notes: string[];
  /** For the teacher: why this result may not be the student's fault. The score stands. */
  doubts: string[];
  /** A deadline applies, and the worksheet has no time for this hand-in. */
  mayBeLate?: boolean;
  /** The worker that judged it, if not this machine. */
  worker: string | null;
  /** What a later run needs to apply other marks and policy, with no judging. Version 0.1.0 did not store it. */
  basis?: Basis;
}

/** A row before its marks and the course's policy, in the problem's own points. */
export interface Basis extends Pick<ReportedSubmission, "earned" | "maxScore" | "parts" | "notes"> {
  time: string | null;
  flaggedLate: boolean;
  team?: string[];
  /** A hash of the names of the files that were handed in, and of those that were read. */
  files: string;
  /** Where parts are marked by hand: a hash of all contents, documents included. */
  contents?: string;
  /** A hash of the teacher's marks, if there are any. */
  marks?: string;
}

/** Files that `--only` was given in place of one student's download. The hashes are as `Basis.files`. */
export interface Correction {
  id: string;
  /** Its name in `regraded/`. What that folder holds now is what is judged. */
  folder: string;
  /** The student's hand-in in the last download that had one. */
  download: string | null;
  /** Where `--only` added the student: the ids of the class that they joined. */
  classmates?: string[];
  /** The hand-ins that it stands in for. */
  replaces: string[];
  /** The files as they were given, and a hash of where from. */
  given: { files: string; place: string };
  student: Pick<Basis, "time" | "flaggedLate" | "team"> & { name: string };
  /** Its time is from the platform's names of these files, or of those that they correct, and not the download's. */
  hasOwnTime: boolean;
}
