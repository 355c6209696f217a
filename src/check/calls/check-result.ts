// Judges what one call returned, raised or changed.
import { closest, distance } from "fastest-levenshtein";
import type { ExpectedResult } from "../../problem/expected.js";
import type { CallSupport } from "../../program/calls/call-support.js";
import {
  asDeclared,
  folded,
  holdsNodes,
  levelsAboveNodes,
  WHY_NOT_NODES,
} from "../../program/calls/nodes.js";
import type { Result } from "../../program/calls/protocol.js";
import { uncomparableIn, type Value } from "../../program/calls/value.js";
import type { Failure, FailureBy } from "../failure.js";
import {
  areKindsAlike,
  fieldsOf,
  isSameValue,
  type Kind,
  kindOf,
  numberText,
  SINGLE_PRECISION,
  type ValueRules,
} from "./compare-values.js";

/** One call of a submission, and all that is needed to judge it and quote its values. */
export interface MadeCall {
  result: Result;
  printed: Buffer;
  types: string[];
  support: CallSupport;
  rules: ValueRules;
  /** The reference's own result, where the expected one was written in YAML. */
  meant?: Value;
  compareText(expected: string, actual: Buffer): Failure | null;
}

/** A failure that is not in standard output, with the whole texts to show in its place. */
export type Failed = Failure & { expected: string; actual: string };

const QUOTED_CHARS = 100;

/** Null if the call did what was expected. */
export function checkResult(expected: ExpectedResult, call: MadeCall): Failed | null {
  const { result, support } = call;
  const wrong = (failure: Failure, actual?: string) => failedCall(failure, expected, support, actual);
  if ("missing" in result) {
    const { missing: name, defined, borrowed: isBorrowed = false } = result;
    const nearName = isBorrowed ? undefined : nearestName(name, defined);
    return wrong({ verdict: "RTE", cause: "undefined", name, isBorrowed, nearName });
  }
  if ("signature" in result) {
    const { signature, uncallable, nodes = "" } = result;
    const whyNotNodes = WHY_NOT_NODES.get(nodes);
    return wrong({ verdict: "RTE", cause: "signature", signature, isCallable: !uncallable, whyNotNodes });
  }
  if ("raises" in result) {
    const asked = expected.raises === undefined ? null : simpleName(expected.raises);
    if (result.raises.some((name) => simpleName(name) === asked)) return checkPrinted(expected, call);
    const error = simpleName(result.raises[0] ?? "");
    const said = [error, result.message].filter(Boolean).join(": ");
    const facts = { verb: support.words.raised, error, said: shortened(said) };
    return wrong({ verdict: asked === null ? "RTE" : "WA", cause: "raised", ...facts }, said);
  }

  const { returns = null } = result;
  const actual = result.returns === undefined ? "nothing" : support.writeValue(returns, result.type);
  const returned = { verdict: "WA", cause: "returned", given: shortened(actual) } as const;
  if (expected.raises !== undefined) return wrong(returned, actual);
  // With no reference, nodes may be the right answer unless the function itself promises a list.
  const refusesNodes =
    call.meant === undefined ? result.type === "list" && !Array.isArray(returns) : !holdsNodes(call.meant);
  const meant = asDeclared(expected.returns ?? null, refusesNodes ? undefined : result.type);
  if (expected.returns !== undefined && !isSameValue(meant, returns, { ...call.rules, refusesNodes })) {
    // Nodes are shown as lists, so a list in their place would look right.
    const looksRight = support.writeValue(meant, result.type) === actual;
    const slip =
      slipInReturning(meant, returns, call) ?? (looksRight ? listForNodes(meant, returns, call) : null);
    const wanted = support.writeValue(slip ? meant : expected.returns, slip ? undefined : result.type);
    const should = { verb: "return", what: shortened(wanted) };
    const only = nearMiss(expected.returns, returns, { ...call.rules, refusesNodes });
    return { ...returned, ...slip, should, only, signature: result.declared, expected: wanted, actual };
  }
  const args = expected.args ?? Object.assign([], expected.outputs);
  return checkArguments(args, result, call) ?? checkPrinted(expected, call);
}

/** With what the call should have done, where the failure is that it did something else. */
export function failedCall(
  failure: Failure,
  duty: ExpectedResult,
  support: CallSupport,
  actual = "",
): Failed {
  const what = duty.raises ?? (duty.returns === undefined ? undefined : support.writeValue(duty.returns));
  const verb = duty.raises === undefined ? "return" : support.words.raise;
  const texts = { expected: what ?? duty.stdout ?? "", actual };
  const isOther = failure.cause === "raised" || failure.cause === "returned" || failure.cause === "ended";
  return isOther && what !== undefined
    ? { ...failure, ...texts, should: { verb, what: shortened(what) } }
    : { ...failure, ...texts };
}

export function shortened(text: string): string {
  return text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS - 21)}…${text.slice(-20)}` : text;
}

function slipInReturning(
  expected: Value,
  actual: Value,
  { printed, support, rules }: MadeCall,
): Pick<FailureBy<"returned">, "wasPrinted" | "kinds"> | null {
  if (actual === null) {
    const bare = (text: string): string => text.replace(/[\s"'[\](){},]|\.0\b/g, "").toLowerCase();
    const text = numberText(expected) ?? support.writeValue(expected);
    const isPrinted = bare(text) !== "" && bare(printed.subarray(-65_536).toString()).endsWith(bare(text));
    return isPrinted ? { wasPrinted: true } : null;
  }
  if (expected === null || areKindsAlike(expected, actual, rules) || kindOf(actual) === "other") return null;
  const words = {
    ...support.words,
    number: "number",
    text: "string",
    boolean: "boolean",
    set: "set",
    nodes: "node",
  };
  const wordFor = (kind: Kind): string =>
    kind in words ? (words[kind as keyof typeof words] ?? words.sequence) : "object";
  return { kinds: { given: wordFor(kindOf(actual)), wanted: wordFor(kindOf(expected)) } };
}

function listForNodes(expected: Value, actual: Value, { support, result }: MadeCall) {
  const list = support.words.sequence;
  if (holdsNodes(actual) && !holdsNodes(expected)) return { kinds: { given: "node", wanted: list } };
  const wantsNodes = holdsNodes(expected) || ("type" in result && levelsAboveNodes(result.type) !== null);
  return wantsNodes && !holdsNodes(actual) ? { kinds: { given: list, wanted: "node" } } : null;
}

function nearMiss(expected: Value, actual: Value, rules: ValueRules): FailureBy<"returned">["only"] {
  const nodes = kindOf(expected) === "object" && kindOf(actual) === "nodes" && folded(expected);
  if (nodes && isSameValue(nodes, actual, rules)) return "fields";
  // As where a student keeps `_x` for the reference's `x`.
  const namesIn = (value: Value) => fieldsOf(value).map(([name]) => name);
  const areObjects = kindOf(expected) === "object" && kindOf(actual) === "object";
  if (areObjects && namesIn(expected).sort().join() !== namesIn(actual).sort().join()) return "fields";
  const isTruth = [expected, actual].every(
    (value) => typeof value === "boolean" || value === 0 || value === 1,
  );
  if (isTruth && Number(expected) === Number(actual)) return "truth";
  return isSameValue(expected, actual, { ...rules, tolerance: SINGLE_PRECISION }) ? "precision" : undefined;
}

function checkArguments(
  expected: Value[],
  { args, returns }: Extract<Result, { args: Value[] }>,
  { support, rules, types }: MadeCall,
): Failed | null {
  // Only a list that was passed as nodes can be null afterwards.
  const held = (arg: Value = null): Value => arg ?? (rules.stated ? [] : null);
  const at = expected.findIndex(
    (arg, at) =>
      arg !== undefined && !isSameValue(held(arg), held(args[at]), rules) && uncomparableIn(arg) === null,
  );
  if (at < 0) return null;
  const [wanted = "", given = ""] = [expected, args].map((list) =>
    support.writeValue(list[at] ?? null, types[at]),
  );
  const isCopy = returns !== undefined && isSameValue(expected[at] ?? null, returns, rules);
  const copy = isCopy ? (kindOf(returns) === "sequence" ? support.words.sequence : "value") : undefined;
  const position = args.length === 1 ? null : at + 1;
  const facts = { position, copy, wanted: shortened(wanted), given: shortened(given) };
  return { verdict: "WA", cause: "argument", ...facts, expected: wanted, actual: given };
}

function checkPrinted({ stdout }: ExpectedResult, { result, printed, compareText }: MadeCall): Failed | null {
  if (stdout === undefined) return null;
  const difference = compareText(stdout, printed)?.difference;
  if (!difference) return null;
  const actual = printed.subarray(0, 65_536).toString();
  const [given = "", wanted = ""] = [actual, stdout].map((text) =>
    text.trim() === "" ? "" : shortened(JSON.stringify(text.replace(/\n$/, ""))),
  );
  const returns = "returns" in result ? (result.returns ?? null) : null;
  const returned = typeof returns === "string" ? returns : numberText(returns);
  const wasReturned = given === "" && returned !== null && !compareText(stdout, Buffer.from(returned));
  const facts = { wanted, given, wasReturned, difference };
  return { verdict: "WA", cause: "printed", ...facts, expected: stdout, actual };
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
