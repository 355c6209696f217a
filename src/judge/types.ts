// The types of judging: rules, tests, suites, outcomes and judgements.

import type { z } from "zod";
import type { Difference, Failure } from "../check/failure.js";
import type { Decision, Score } from "../check/result.js";
import type { Test } from "../problem/test.js";
import type { Verdict } from "../verdict.js";
import type { suiteSchema } from "./suite/schema.js";

export { secrecyOf, type TestOrigin } from "../problem/test.js";
export type { Test };

/** All that judging a submission needs, as plain data. */
export type Suite = z.infer<typeof suiteSchema>;
/** How any one run of a submission is judged. */
export type Rules = Suite["rules"];

/** One run of a program on one input, judged. */
export type Outcome = Decision & {
  wallMs: number;
  cpuMs: number | null;
  memoryKiB: number | null;
  /** It was close to the time limit, or had to wait for a core, so it was run again alone. */
  borderline: boolean;
  difference: Difference | null;
  /** For a failure, the first 64 KiB of the output and what was kept of standard error; else empty. */
  output: string;
  stderr: string;
  score: Score;
  shown?: Shown;
  /** A sanitizer's report or a thread's crash, in a run that ended cleanly all the same. */
  fault?: Failure;
  /** Another run on this input fared differently. */
  unsteady?: true;
  /** It comes from a warm run in a search. A fresh run must confirm a failure before it is shown. */
  warm?: boolean;
};

/** A failed test as people read it, where that is more than its input and answer files. Texts are cut at 64 KiB. */
export interface Shown {
  /** `input` is calls, as source text, and `expected` is the last one's result. */
  call?: boolean;
  /** With `call`: `input` names a unit test, and the output is what that printed. */
  unit?: boolean;
  input?: string;
  expected?: string;
  args?: string[];
  files?: Record<string, string>;
}

export interface TestResult extends Pick<Outcome, "wallMs" | "cpuMs" | "memoryKiB" | "borderline"> {
  test: string;
  verdict: Verdict;
  /** Why a unit test failed. It is as secret as the test. */
  message?: string;
}

/** The first of the failed tests that are alike in group, secrecy and what they call. */
export interface DistinctFailure {
  test: string;
  reason: string;
  /** How many tests failed that are like it. */
  count: number;
  /** The functions that it calls, of those that a shown test calls too. */
  calls: string[];
  /** For the first few shown tests. */
  evidence?: Pick<Outcome, "difference" | "stderr" | "shown">;
}

export interface GroupResult {
  name: string;
  verdict: Verdict;
  earned: number;
  max: number;
}

/** A submission against a whole suite, as plain data. */
export interface Judgement {
  verdict: Verdict;
  /** Null for a JE. */
  earned: number | null;
  groups: GroupResult[];
  results: TestResult[];
  message: string;
  compilerOutput: string | null;
  /** Where its language gets another limit than the problem states. */
  timeLimitMs?: number;
  /** Why the teacher should look at it: its failures may be a matter of form, or of chance. */
  doubts?: string[];
  /** The first test that failed. */
  failure: { test: string; outcome: Outcome } | null;
  failures?: DistinctFailure[];
}
