// Judges what one call returned, raised or changed, and says what is wrong with it.
import { closest, distance } from "fastest-levenshtein";
import type { ExpectedResult } from "../../problem/expected.js";
import type { CallSupport } from "../../program/calls/call-support.js";
import { CANNOT_CALL, type Result } from "../../program/calls/protocol.js";
import { uncomparableIn, type Value } from "../../program/calls/value.js";
import type { CheckResult, Difference } from "../result.js";
import { areKindsAlike, isSameValue, kindOf, numberText, type ValueRules } from "./compare-values.js";

/** One call of a submission, and all that is needed to judge it and put it into words. */
export interface MadeCall {
  result: Result;
  printed: Buffer;
  types: string[];
  support: CallSupport;
  rules: ValueRules;
  compareText(expected: string, actual: Buffer): CheckResult;
}

/** Why a call is wrong. `reason` follows the call: "returned 1, but should return 0". */
export interface WrongCall {
  verdict: "WA" | "RTE";
  cause: string;
  reason: string;
  expected: string;
  actual: string;
  difference: Difference | null;
}

const QUOTED_CHARS = 100;
const SINGLE_PRECISION = { absoluteTolerance: null, relativeTolerance: 1e-6 };

/** Null if the call did what was expected. */
export function checkResult(expected: ExpectedResult, call: MadeCall): WrongCall | null {
  const { result, support } = call;
  const wrong = (verdict: WrongCall["verdict"], cause: string, reason: string, actual = ""): WrongCall => {
    return { verdict, cause, reason, expected: writeExpected(expected, support), actual, difference: null };
  };
  const should = describeExpected(expected, support);
  if ("missing" in result && result.borrowed) {
    const reason = `could not be called: ${result.missing} is not defined in your code, and the library's does not count`;
    return wrong("RTE", "borrowed", reason);
  }
  if ("missing" in result) {
    const near = nearestName(result.missing, result.defined);
    const hint = near ? `; there is ${near}, but the name must be exact` : "";
    return wrong(
      "RTE",
      near ? "misnamed" : "missing",
      `could not be called: ${result.missing} is not defined${hint}`,
    );
  }
  if ("signature" in result) {
    const cause = result.signature.endsWith(CANNOT_CALL) ? "uncallable" : "signature";
    return wrong("RTE", cause, `does not fit the parameters of your ${result.signature}`);
  }
  if ("raises" in result) {
    const error = [simpleName(result.raises[0] ?? ""), result.message].filter(Boolean).join(": ");
    const reason = `${support.words.raised} ${shortened(error)}${should}`;
    if (expected.raises === undefined) return wrong("RTE", "raised", reason, error);
    const isAsked = result.raises.some((name) => simpleName(name) === simpleName(expected.raises ?? ""));
    return isAsked ? checkPrinted(expected, call) : wrong("WA", "raised", reason, error);
  }

  const { returns = null } = result;
  const actual = result.returns === undefined ? "nothing" : support.writeValue(returns, result.type);
  const returned = `returned ${shortened(actual)}`;
  if (expected.raises !== undefined) return wrong("WA", "value", returned + should, actual);
  if (expected.returns !== undefined && !isSameValue(expected.returns, returns, call.rules)) {
    const slip = slipInReturning(expected.returns, returns, call);
    const wanted = support.writeValue(expected.returns, slip ? undefined : result.type);
    const unfit = result.declared ? `; the call does not fit the parameters of your ${result.declared}` : "";
    const reason = `${returned}, but should return ${shortened(wanted)}${slip ? `: ${slip}` : ""}${unfit}`;
    const cause = nearMiss(expected.returns, returns, call.rules) ?? (slip ? "type" : "value");
    return { ...wrong("WA", cause, reason, actual), expected: wanted };
  }
  const args = expected.args ?? Object.assign([], expected.outputs);
  return checkArguments(args, result, call) ?? checkPrinted(expected, call);
}

/** ", but should return 0", or nothing where there is no short way to say it. */
export function describeExpected({ returns, raises }: ExpectedResult, support: CallSupport): string {
  if (raises !== undefined) return `, but should ${support.words.raise} ${raises}`;
  return returns === undefined ? "" : `, but should return ${shortened(support.writeValue(returns))}`;
}

export function writeExpected({ returns, raises, stdout }: ExpectedResult, support: CallSupport): string {
  return raises ?? (returns === undefined ? (stdout ?? "") : support.writeValue(returns));
}

export function shortened(text: string): string {
  return text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS - 21)}…${text.slice(-20)}` : text;
}

function slipInReturning(
  expected: Value,
  actual: Value,
  { printed, support, rules }: MadeCall,
): string | null {
  if (actual === null) {
    const bare = (text: string): string => text.replace(/[\s"'[\](){},]|\.0\b/g, "").toLowerCase();
    const text = numberText(expected) ?? support.writeValue(expected);
    const isPrinted = bare(text) !== "" && bare(printed.subarray(-65_536).toString()).endsWith(bare(text));
    return isPrinted ? "it printed the answer instead of returning it" : null;
  }
  if (expected === null || areKindsAlike(expected, actual, rules) || kindOf(actual) === "other") return null;
  const words = { ...support.words, number: "number", text: "string", boolean: "boolean", set: "set" };
  const [given, wanted] = [actual, expected].map((value) => {
    const kind = kindOf(value);
    const word = kind in words ? (words[kind as keyof typeof words] ?? words.sequence) : "object";
    return `${/^[aeiou]/.test(word) ? "an" : "a"} ${word}`;
  });
  return `that is ${given}, not ${wanted}`;
}

/** The cause of a failure that the teacher may want to excuse. */
function nearMiss(
  expected: Value,
  actual: Value,
  rules: ValueRules,
): "fields" | "truth" | "precision" | null {
  if (hasOtherFields(expected, actual)) return "fields";
  const isTruth = [expected, actual].every(
    (value) => typeof value === "boolean" || value === 0 || value === 1,
  );
  if (isTruth && Number(expected) === Number(actual)) return "truth";
  return isSameValue(expected, actual, { ...rules, tolerance: SINGLE_PRECISION }) ? "precision" : null;
}

/** As where a student keeps `_x` for the reference's `x`. */
function hasOtherFields(...values: [Value, Value]): boolean {
  const [wanted, given] = values.map((value) =>
    value && typeof value === "object" && "fields" in value
      ? value.fields
          .map(([name]) => name)
          .sort()
          .join()
      : null,
  );
  return wanted !== null && given !== null && wanted !== given;
}

function checkArguments(
  expected: Value[],
  { args, returns }: Extract<Result, { args: Value[] }>,
  { support, rules, types }: MadeCall,
): WrongCall | null {
  const at = expected.findIndex(
    (arg, at) =>
      arg !== undefined && !isSameValue(arg, args[at] ?? null, rules) && uncomparableIn(arg) === null,
  );
  if (at < 0) return null;
  const [wanted = "", given = ""] = [expected, args].map((list) =>
    support.writeValue(list[at] ?? null, types[at]),
  );
  const which = args.length === 1 ? "its argument" : `argument ${at + 1}`;
  const isCopy = returns !== undefined && isSameValue(expected[at] ?? null, returns, rules);
  const reason = isCopy
    ? `returned a new ${kindOf(returns) === "sequence" ? support.words.sequence : "value"}, but should change ${which} to ${shortened(wanted)}`
    : `left ${which} as ${shortened(given)}, but should leave it as ${shortened(wanted)}`;
  return {
    verdict: "WA",
    cause: isCopy ? "copy" : "argument",
    reason,
    expected: wanted,
    actual: given,
    difference: null,
  };
}

function checkPrinted(
  { stdout }: ExpectedResult,
  { result, printed, compareText }: MadeCall,
): WrongCall | null {
  if (stdout === undefined) return null;
  const check = compareText(stdout, printed);
  if (check.accepted) return null;
  const actual = printed.subarray(0, 65_536).toString();
  const [given, wanted] = [actual, stdout].map((text) =>
    text.trim() === "" ? "nothing" : shortened(JSON.stringify(text.replace(/\n$/, ""))),
  );
  const returns = "returns" in result ? (result.returns ?? null) : null;
  const returned = typeof returns === "string" ? returns : numberText(returns);
  const isReturned =
    given === "nothing" && returned !== null && compareText(stdout, Buffer.from(returned)).accepted;
  const slip = isReturned ? ": it returned the answer instead of printing it" : "";
  const reason = `printed ${given}, but should print ${wanted}${slip}`;
  const cause = wanted === "nothing" ? "printed" : (check.difference?.kind ?? "value");
  return { verdict: "WA", cause, reason, expected: stdout, actual, difference: check.difference };
}

function nearestName(name: string, defined: string[]): string | undefined {
  const plain = (text: string): string => simpleName(text).toLowerCase().replaceAll("_", "");
  const plainNames = defined.map(plain);
  const best = closest(plain(name), plainNames) ?? "";
  // task2 is another function, not a misspelling of task3.
  const hasSameDigits = best.replace(/\D/g, "") === name.replace(/\D/g, "");
  const isNear =
    defined.length > 0 && hasSameDigits && distance(plain(name), best) <= Math.floor(name.length / 4);
  return isNear ? defined[plainNames.indexOf(best)] : undefined;
}

/** "java.lang.Error" and "std::out_of_range" may be written without their qualifiers. */
function simpleName(name: string): string {
  return name.split(/[.:$]/).at(-1) ?? name;
}
