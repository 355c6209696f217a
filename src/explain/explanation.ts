// The public types of counterexamples, diagnoses and stress results.
import type { Difference } from "../check/failure.js";
import type { Verdict } from "../verdict.js";

/** An input that proves a verdict. The texts are each cut at 64 KiB; `file` holds the whole input. */
export interface Counterexample {
  verdict: Verdict;
  input: string;
  expected: string;
  actual: string;
  file: string;
  /** `input` is calls as source text, and `expected` and `actual` are the last one's results. `file` holds their values. */
  call?: boolean;
  /** With `call`: `input` names a unit test, and `actual` is what that printed. */
  unit?: boolean;
  /** The command-line arguments, and the files in the working folder, where the test has any. */
  args?: string[];
  files?: Record<string, string>;
  /** It is a stored test, or the problem's spec or validator accepted it. */
  validated: boolean;
  /** Inputs tried while shrinking. */
  shrinkRuns: number;
  /** What went wrong on this input, in one sentence. */
  reason: string;
  difference: Difference | null;
  /** It is a stored secret test, or still holds much of one. */
  secret: boolean;
  /** False if shrinking was not possible, or its budget ran out. */
  minimal: boolean;
  /** The program answered differently when given this input again. */
  flaky: boolean;
}

/** Why a program crashed, was slow or gave a wrong answer. */
export interface Diagnosis {
  kind: "crash" | "growth" | "waiting" | "endless" | "undefined-behaviour" | "hint";
  /** One sentence: "time grows as about n³; the reference's as about n²". */
  message: string;
  location: { file: string; line: number } | null;
  /** It was drawn from a run on a stored secret test, and may quote it. */
  secret: boolean;
}

/** Submissions that fail for the same reason. */
export interface Mistake {
  verdict: Verdict;
  /** Ids. The first has the smallest counterexample, if any has one. */
  submissions: string[];
  /** In an assignment of several parts. */
  part?: string;
  /** What is wrong, where a fault of form hides that in their own counterexamples. */
  reason?: string;
  /** Where the output is right but for its form. */
  form?: {
    title: string;
    /** The line of verdict.yaml under which all of them are accepted, if there is one. */
    setting: string | null;
    /** The path of that verdict.yaml, as the problem was named. */
    file?: string;
    /** Everyone who would earn more under it, and how much more, as a share of the problem's points. */
    gains: { id: string; share: number }[];
  };
}

export interface StressResult {
  schemaVersion: 1;
  seed: number;
  /** Inputs on which the solution was judged, before any shrinking. */
  runs: number;
  stoppedBecause: "found" | "runs" | "time";
  counterexample: Counterexample | null;
  diagnosis: Diagnosis | null;
  /** The reference ran out of time or memory on an input of this size, so only smaller ones were tried. */
  cappedAtBytes: number | null;
  /** Where `save` stored the test's input. */
  saved: string | null;
  /** For an interactive counterexample: each line that the interactor ("<") or the solution (">") said. */
  dialogue?: string;
  /** With `slowest`: the input on which the solution took longest. */
  slowest?: { cpuMs: number; file: string };
  warnings: string[];
}
