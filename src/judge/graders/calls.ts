// The grader for tests that call a submission's functions.
import { checkResult, type Failed, failedCall, shortened } from "../../check/calls/check-result.js";
import type { Failure } from "../../check/failure.js";
import { ACCEPTED } from "../../check/result.js";
import { CLEAN_END, channelsIn, type ExpectedCalls } from "../../problem/expected.js";
import { type Question, startOf, stepsOf } from "../../problem/test.js";
import { stepsToSend, writeStep } from "../../program/calls/call-support.js";
import { areNodes } from "../../program/calls/nodes.js";
import { decodeReplies, encodeSteps } from "../../program/calls/protocol.js";
import { readAll } from "../../store/data.js";
import { type Case, compareRulesOf, compareText } from "../checking.js";
import { describeEnd } from "../ending.js";
import { execute, invocationOf, type RunOptions } from "../execute.js";
import { answerFromReplies, type CallRun } from "./call-answer.js";
import { type Grader, KEPT_OUTPUT_BYTES, type Play } from "./grader.js";
import { checkEffects } from "./whole-run.js";
import { executeReference } from "./written-files.js";

const DEFAULT_TOLERANCE = 1e-9;

/** A harness makes the test's calls inside the sandbox, and their results are compared outside it. */
export const calls: Grader = {
  runsWarm: true,
  batchInput: (play) => callsOf(play).stdin,
  async grade(play, how) {
    const { program, test } = play;
    const expected = asMeantIn(program.language, channelsIn<ExpectedCalls>(test.answer));
    const made = await makeCalls(play, how, Object.keys(expected.writes ?? {}));
    const failed = firstWrongCall(play, made, expected);
    if (!failed) return { run: made.run, decision: ACCEPTED };
    const { at, expected: wanted, actual, ...decision } = failed;
    const input = sourceUpTo(made, at, test);
    const shown = { call: true, input, expected: wanted.slice(0, KEPT_OUTPUT_BYTES) };
    return { run: { ...made.run, stdout: Buffer.from(actual) }, decision, shown };
  },
  async answer(play, how) {
    // Watching its folder is slower, and a spec that gives no files asks for hundreds of answers.
    const steps = stepsOf(play.test.given);
    const mayWrite = steps[0]?.kind === "code" || Object.keys(startOf(play.test.given).files).length > 0;
    const made = await makeCalls(play, how, [], mayWrite ? executeReference : execute);
    const failed = firstWrongCall(play, made, CLEAN_END);
    return failed ? { run: made.run, answer: failed } : answerFromReplies(made, steps.length);
  },
};

/** Another language has other kinds of value, so there the stated result stands for any that fits. All have nodes. */
function asMeantIn(language: string, expected: ExpectedCalls): ExpectedCalls {
  const { meant, results } = expected;
  if (!meant || (meant.language !== language && !areNodes(meant.returns))) return expected;
  const last = { ...results.at(-1), returns: meant.returns };
  return { ...expected, tuples: true, results: results.with(-1, last) };
}

/** Runs a test's calls, without judging them. */
export async function makeCalls(
  play: Play<Question>,
  how: RunOptions,
  collect: string[],
  perform = execute,
): Promise<CallRun> {
  const { support, steps, stdin } = callsOf(play);
  const given = { ...invocationOf(play.test), stdin, collect };
  const run = await perform(play.judge, play.program, given, { ...how, spoolTo: undefined });
  return { run, steps, support, replies: decodeReplies(readAll(run.stdout)) };
}

function callsOf({ judge, program, test: { given } }: Play<Question>) {
  const support = judge.builder.languages[program.language]?.calls;
  if (!support) throw new Error("a program was built for calls in a language that has none");
  const steps = stepsToSend(support, stepsOf(given));
  const stdin = Buffer.concat([encodeSteps(steps), Buffer.from(startOf(given).stdin ?? "")]);
  return { support, steps, stdin };
}

function firstWrongCall(
  { rules, program, test }: Play<Question>,
  made: CallRun,
  expected: ExpectedCalls,
): (Failed & { at: number }) | null {
  const { run, steps, replies, support } = made;
  const textRules = compareRulesOf(rules.checking, test.expected);
  const hasTolerance = textRules.absoluteTolerance !== null || textRules.relativeTolerance !== null;
  const absoluteTolerance = expected.small ? null : DEFAULT_TOLERANCE;
  const valueRules = {
    tolerance: hasTolerance ? textRules : { absoluteTolerance, relativeTolerance: DEFAULT_TOLERANCE },
    tuples: expected.tuples === true && support.words.tuple !== undefined,
    stated: expected.tuples === null,
  };
  const badEnd = describeEnd(run, program, rules.limits);
  const exits = expected.exit !== 0 && run.end.kind === "exit";
  const last = steps.length - 1;
  const blame = (at: number, failed: Failed): Failed & { at: number } => ({
    ...failed,
    at,
    ...(replies.skipped === null ? { atTopLevel: true } : { call: callAt(made, at, test) }),
    // A name is often undefined because the statement that defines it failed.
    skipped: lacksName(failed) ? replies.skipped?.[0] : undefined,
  });

  for (const at of steps.keys()) {
    const reply = replies.steps[at];
    const wanted =
      (reply?.types !== null && expected.results[at - steps.length + expected.results.length]) || {};
    // A call that should exit has only what it printed.
    const result = at === last && reply?.types && exits ? { args: [] } : reply?.result;
    if (!reply || !result) {
      return blame(at, failedCall(badEnd ?? { verdict: "RTE", cause: "ended" }, wanted, support));
    }
    const { printed, types } = reply;
    const compare = (text: string, actual: Buffer) => compareText(text, actual, textRules);
    const call = { result, printed, types: types ?? [], support, rules: valueRules, compareText: compare };
    const wrong = checkResult(wanted, { ...call, meant: at === last ? expected.meant?.returns : undefined });
    if (wrong) return blame(at, wrong);
  }
  // An asked-for exception may come with any exit code.
  const mayRaise = expected.results.at(-1)?.raises !== undefined;
  const exit = mayRaise && run.end.kind === "exit" ? run.end.code : expected.exit;
  const effect = checkEffects(run, { ...expected, exit }, badEnd, textRules);
  return effect && blame(last, effect);
}

/** The call of this step, or the test's own code that was running before it. */
function callAt({ steps, replies, support }: CallRun, at: number, { given }: Question) {
  const [written] = stepsOf(given);
  const step = steps[at];
  if (written?.kind !== "code") {
    const text = step ? shortened(writeStep(support, step, replies.steps[at]?.types ?? null)) : "it";
    return { text, name: step?.kind === "code" ? undefined : step?.name };
  }
  const isSetup = at < steps.length - 1 || (written.setup !== "" && !replies.steps[at]?.types);
  return { text: shortened((isSetup ? written.setup : written.call).trim().replaceAll(/;?\n/g, "; ")) };
}

function lacksName(failure: Failure): boolean {
  return failure.cause === "undefined" || ("said" in failure && failure.said.includes("not defined"));
}

/** The calls up to this one, as code to paste. A written test is shown as it was written, if that would compile. */
function sourceUpTo({ steps, replies, support }: CallRun, at: number, { given }: Case): string {
  const needsRewriting =
    support.writeCall &&
    steps.some((step) => "written" in step && step.written?.some((text) => text.startsWith("[")));
  const shown =
    stepsOf(given)[0]?.kind === "code" && !needsRewriting ? stepsOf(given) : steps.slice(0, at + 1);
  const lines = shown.map((step, index) => {
    const text = writeStep(support, step, replies.steps[index]?.types ?? null, index);
    return text + (shown.length > 1 && step.kind !== "code" ? support.terminator : "");
  });
  return `${lines.join("\n")}\n`.slice(0, KEPT_OUTPUT_BYTES);
}
