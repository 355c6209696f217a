import type { Verdict } from "../../verdict.js";

/** What `verify --json` prints. */
export interface VerifyResult {
  schemaVersion: 1;
  ok: boolean;
  /** What is wrong with the problem, one sentence each. */
  faults: string[];
  submissions: VerifiedSubmission[];
  /** What is worth a look, and what could not be checked. */
  warnings: string[];
  /** The time limit is null when no suite could be prepared. */
  problem: { name: string; timeLimitMs: number | null; memoryLimitMiB: number };
  /** In suite order, each with its number of tests. */
  groups: { name: string; tests: number }[];
  margin: {
    slowestAccepted: { path: string; cpuMs: number } | null;
    /** With `stopped`, it would have needed longer than that. */
    fastestTooSlow: { path: string; cpuMs: number; stopped: boolean } | null;
  };
  /** Bounds of the input spec that no test reaches. */
  unreachedBounds: string[];
  /** What the starter earns as a hand-in, where there is one. In an assignment, for each part. */
  starters?: { path: string; earned: number; max: number; passed: number; tests: number }[];
  /** Only with `mutants`, and when the reference passes its tests. */
  mutants?: Mutants;
}

/** Small changes to the reference. `tried` is the sum of the others: one that does not compile is left out. */
export interface Mutants {
  tried: number;
  /** By a test of the suite. */
  caught: number;
  /** No input that was tried tells them from the reference. That is no fault. */
  indistinct: number;
  missed: MissedMutant[];
}

/** A mutant that passes the suite, and is wrong. */
export interface MissedMutant {
  /** Below the problem's folder, if it lies there. */
  file: string;
  line: number;
  /** The code before and after, together and apart. */
  change: string;
  before: string;
  after: string;
  /** The first 64 KiB of an input that it fails on. For a function, the calls. */
  input: string;
  /** With `save`, the new test's input file. Mutants may share one. */
  saved: string | null;
}

export interface VerifiedSubmission {
  /** Below submissions/. */
  path: string;
  permitted: Verdict[];
  /** Null when it was not judged, as in a language that is not installed. That is no fault. */
  verdict: Verdict | null;
  ok: boolean;
  /** Why it was not judged or does not fit its label; else empty. */
  message: string;
  earned: number | null;
  /** Of its slowest run. */
  cpuMs: number | null;
  /** The groups that it was run on. */
  groups: { name: string; verdict: Verdict }[];
}
