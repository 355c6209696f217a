import type { Diagnosis } from "../../explain/explanation.js";
import { secrecyOf, type TestOrigin } from "../../judge/types.js";
import { VERDICT_NAMES } from "../../verdict.js";
import { ownTrace } from "../trace.js";
import { failedParts, ofPart, type PartRow } from "./part-rows.js";
import type { Report, ReportedSubmission, ReportedTest } from "./report.js";

/**
 * All that a student may be told about why a submission failed. A program can echo its input, so the output
 * of a run is as secret as its test. Every format that students see is built from this.
 */
export interface Disclosure {
  message: string;
  /** The message holds the name of the verdict. */
  namesVerdict: boolean;
  /** Of the tests that were run. The lower levels tell only of groups. */
  tests: { passed: number; run: number } | null;
  /** The first test that failed, if it may be named. */
  testName: string | null;
  compilerOutput: string | null;
  failedTest: (Omit<NonNullable<ReportedSubmission["failure"]>, "test"> & { test: ReportedTest }) | null;
  /** The failures after the first that may be named. `whole` is for one that may be shown too. */
  otherFailures: { testName: string; reason: string; whole: Disclosure["failedTest"] }[];
  /** How many secret tests failed, by group and by the functions that they share with shown tests. */
  secretFailures: { group: string; calls: string[]; count: number }[];
  counterexample: ReportedSubmission["counterexample"];
  diagnosis: Diagnosis | null;
  cautions: string[];
  /** Without the teacher's reason for an override, which may be about someone else. */
  adjustments: { label: string; points: number }[];
}

/** What is told at every level, and on a scoreboard. */
export type Outcome = Pick<ReportedSubmission, "verdict" | "score" | "maxScore" | "earned">;

export function discloseOutcome({ verdict, score, maxScore, earned }: Outcome): Outcome {
  return { verdict, score, maxScore, earned };
}

type Level = Report["course"]["feedback"];

/** The tests that may be named, with one sentence on what went wrong. */
const DESCRIBED: Record<Level, TestOrigin[]> = {
  verdict: [],
  samples: ["sample"],
  counterexample: ["sample", "generated", "hack"],
  all: ["sample", "generated", "hack", "stored"],
};

export function disclose(report: Report, submission: PartRow): Disclosure {
  const level = report.course.feedback;
  const { verdict, failure, counterexample, diagnosis, results } = submission;
  const test = failure ? report.tests.find(({ name }) => name === failure.test) : undefined;
  const described = test !== undefined && DESCRIBED[level].includes(secrecyOf(test));
  const shownWhole = described && (level === "all" || secrecyOf(test) === "sample");
  const mayShow = (secret: boolean): boolean => level === "all" || (level === "counterexample" && !secret);
  const secretInput =
    counterexample !== null &&
    (counterexample.secret || isStored(report, counterexample.file, submission.part));
  const parts = submission.partFailures
    ? failedParts(submission).map((row) => ({ ...row, ...disclose(report, row) }))
    : [];
  const ofParts = parts.map(({ part, message }) => `${part}: ${message.replace(/\.$/, "")}`).join(". ");
  const told = ofParts || (level === "all" ? submission.message : guardedMessage(submission, described));
  const name = verdict === null || verdict === "AC" ? null : VERDICT_NAMES[verdict];
  return {
    message: told ?? `${name ? `${name} on` : "Failed"} a test that is not shown`,
    namesVerdict:
      told === null ? name !== null : parts.some((part) => part.verdict === verdict && part.namesVerdict),
    tests:
      mayShow(false) && results.length > 0
        ? { passed: results.filter(({ verdict }) => verdict === "AC").length, run: results.length }
        : null,
    testName: described ? test.name : null,
    compilerOutput: submission.compilerOutput,
    failedTest: failure && shownWhole ? { ...failure, test, stderr: ownTrace(failure.stderr) } : null,
    ...furtherFailures(report, submission),
    counterexample: mayShow(secretInput) ? counterexample : null,
    diagnosis: diagnosis && mayShow(diagnosis.secret) ? diagnosis : null,
    cautions: mayShow(false) ? (submission.cautions ?? []) : [],
    adjustments: submission.adjustments.map(({ kind, points, reason }) => ({
      label:
        kind === "late" ? `Late: ${reason}` : `${kind === "adjust" ? "Adjusted" : "Set"} by your teacher`,
      points,
    })),
  };
}

function furtherFailures({ tests, course }: Report, { failure, failures = [], verdict }: ReportedSubmission) {
  const told: Pick<Disclosure, "otherFailures" | "secretFailures"> = {
    otherFailures: [],
    secretFailures: [],
  };
  if (verdict === "JE" || course.feedback === "verdict") return told;
  for (const { test: testName, reason, sentence, evidence, calls, count } of failures) {
    const test = tests.find(({ name }) => name === testName);
    if (!test) continue;
    const whole = evidence
      ? { ...evidence, test, reason, sentence, stderr: ownTrace(evidence.stderr) }
      : null;
    if (!DESCRIBED[course.feedback].includes(secrecyOf(test)))
      told.secretFailures.push({ group: test.group, calls, count });
    else if (testName !== failure?.test) told.otherFailures.push({ testName, reason, whole });
  }
  return told;
}

/** Null where only the verdict may be told. */
function guardedMessage({ verdict, message, failure, results }: PartRow, described: boolean): string | null {
  // A checker's or a validator's complaint can quote the test.
  if (verdict === "JE")
    return "Not judged, through no fault of the submission. Your teacher has the details.";
  if (failure && described) return `Test ${failure.test}: ${failure.reason}`;
  // One that breaks a rule about the code has no results.
  const ranNoTest = verdict === null || verdict === "CE" || results.length === 0;
  return !failure && (ranNoTest || verdict === "AC") ? message : null;
}

// In a run folder, equal inputs share one file, even those of different parts.
function isStored({ tests }: Report, file: string, part: string | undefined): boolean {
  const origins = ofPart(part, tests, "name")
    .filter(({ input }) => input === file)
    .map(secrecyOf);
  return origins.includes("stored") && !origins.includes("sample");
}
