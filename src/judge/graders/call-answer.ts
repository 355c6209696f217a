import { isDeepStrictEqual } from "node:util";
import { isSameValue, kindOf, SINGLE_PRECISION } from "../../check/calls/compare-values.js";
import type { ExpectedCalls, ExpectedResult } from "../../problem/expected.js";
import type { CallSupport } from "../../program/calls/call-support.js";
import { parseSteps } from "../../program/calls/parse-steps.js";
import type { Replies, Step, StepReply } from "../../program/calls/protocol.js";
import { uncomparableIn, type Value } from "../../program/calls/value.js";
import type { Run } from "../../sandbox/run.js";
import type { Answered } from "./grader.js";
import { writesOf } from "./written-files.js";

/** A run of a call harness, and what it replied. */
export interface CallRun {
  run: Run;
  steps: Step[];
  replies: Replies;
  support: CallSupport;
}

/** `unchecked` names the function, if it changed an argument that is no result. That may be by the way, as in a sort. */
type Seen = ExpectedResult & { unchecked?: string };

/** An argument has been converted to its declared type. */
const ALIKE = { tolerance: SINGLE_PRECISION, tuples: false, stated: true };

/** What the reference's last `count` calls did, as a test's answer; or why that cannot serve as one. */
export function answerFromReplies({ run, steps, replies, support }: CallRun, count: number): Answered {
  const seen = steps.map((step, at) => expectedOf(step, replies.steps[at])).slice(steps.length - count);
  const results = seen.map(({ unchecked, ...result }) => result);
  const what = uncomparableIn(results.map(comparedIn));
  if (what !== null) return { run, answer: { verdict: "WA", cause: "uncomparable", what } };
  const expected: ExpectedCalls = { results, tuples: support.words.tuple !== undefined, exit: 0 };
  const writes = writesOf(run);
  if (results.at(-1)?.returns === undefined && Object.keys(writes).length > 0) expected.writes = writes;
  const unchecked = seen.flatMap((result) => result.unchecked ?? []);
  return { run, answer: Buffer.from(`${JSON.stringify(expected)}\n`), unchecked };
}

/** A tool that the test passes, such as a Random or a function, is left out where there is more to compare. */
function comparedIn({ returns = null, args = [], stdout }: ExpectedResult): Value {
  const others = args.filter((arg) => !/ object$|function/.test(uncomparableIn(arg) ?? ""));
  const hasMore = !!stdout || others.some((arg) => !/^(null|boolean|number|text)$/.test(kindOf(arg)));
  return [returns, hasMore ? others : args];
}

function expectedOf(step: Step, reply: StepReply | undefined): Seen {
  const result = reply?.result;
  if (step.kind === "create" || !result || !("args" in result)) return {};
  const { returns, args } = result;
  const stdout = reply.printed.toString();
  if (returns === undefined) return { stdout, args };
  // A function that hands back its own recursive call returns null, and printing may be all that it does.
  const printed = returns === null && stdout !== "" && { stdout };
  return { returns, ...printed, ...changesBy(step, returns, args, reply.types ?? []) };
}

/** What a function that returns a value does to its arguments. */
function changesBy(step: Step, returns: Value, args: Value[], types: string[]): Seen {
  const call = step.kind === "code" ? parseSteps(step.call)?.at(-1) : step;
  const changed = [...args.entries()].filter(([at, arg]) => !isSameValue(call?.args[at] ?? arg, arg, ALIKE));
  // As with strcpy, a string that is also returned is changed on purpose.
  const isInPlace = /in_?place/i.test(call?.name ?? "");
  const outputs = changed.filter(([at, arg]) => {
    if (kindOf(arg) === "text") return isDeepStrictEqual(arg, returns) && /\*\s*$/.test(types[at] ?? "");
    if (/^(boolean|number)$/.test(kindOf(arg))) return /[*&]\s*$/.test(types[at] ?? "");
    // Many a reference sorts its argument by the way, and then a copy is right too.
    return isInPlace && isSameValue(arg, returns, ALIKE);
  });
  const hasUnchecked = changed.some(
    (each) => /^(sequence|map|set|text)$/.test(kindOf(each[1])) && !outputs.includes(each),
  );
  return {
    ...(outputs.length > 0 && { outputs: Object.fromEntries(outputs) }),
    ...(call && hasUnchecked && { unchecked: call.name }),
  };
}
