// Compares what a call returned with the expected value.
import { areNodes, folded, nodesLike, unfolded } from "../../program/calls/nodes.js";
import { float, partsOf, uncomparableIn, type Value } from "../../program/calls/value.js";
import { type Tolerance, withinTolerance } from "../floats.js";

export interface ValueRules {
  tolerance: Tolerance;
  /** Both languages have tuples, so a tuple is not a sequence. */
  tuples: boolean;
  /** The expected value was written in YAML, which has only lists and maps to stand for every collection. */
  stated: boolean;
  /** A stated list is known not to stand for nodes. */
  refusesNodes?: boolean;
}

export type Kind =
  | "null"
  | "boolean"
  | "number"
  | "text"
  | "sequence"
  | "tuple"
  | "set"
  | "map"
  | "object"
  | "nodes"
  | "other";

/** What a `float` keeps of a `double`. */
export const SINGLE_PRECISION: Tolerance = { absoluteTolerance: null, relativeTolerance: 1e-6 };

/** Up to this many items of a set or map are matched each against each. More are sorted first. */
const FEW = 64;

/** Whether a result equals the expected one, by value. */
export function isSameValue(expected: Value, actual: Value, rules: ValueRules): boolean {
  if (expected === actual) return true;
  const same = (a: Value, b: Value): boolean => isSameValue(a, b, rules);
  const [wanted, given] = [kindOf(expected), kindOf(actual)];
  if (isTagged(expected, "made")) return isSameMade(expected, actual, same);
  const nodes = rules.stated && wanted === "sequence" && given !== "sequence" && folded(actual);
  if (nodes) return !rules.refusesNodes && same(nodesLike(nodes, partsOf(expected)), nodes);
  if (areNodes(expected) && areNodes(actual))
    return expected.of.length === actual.of.length && inOrder(expected.nodes, actual.nodes, same);
  if (areNodes(expected)) {
    // The submission's nodes may have more fields than the reference's.
    const own = given === "object" && folded(actual);
    return own ? same(expected, own) : same(unfolded(expected), actual);
  }
  if (areNodes(actual) && (wanted === "map" || wanted === "object")) return same(expected, unfolded(actual));
  if (isTagged(actual, "made")) return rules.stated && same(expected, actual.state ?? { opaque: "" });
  const typed = rules.stated && isComplex(actual) && typeof expected === "string" && complexIn(expected);
  if (typed) return same(typed, actual);
  const plain = inFormOf(expected, actual, rules.stated);
  if (plain !== undefined) return same(expected, plain);
  if (isComplex(actual) && wanted === "number") return same(asComplex(expected), actual);
  if (!areKindsAlike(expected, actual, rules)) return false;
  switch (given) {
    case "number":
      return isSameNumber(expected, actual, rules.tolerance);
    case "text":
      // Where C's reference leaves out the '\0', as strncpy may, a hand-in need not.
      return (
        isTagged(expected, "unterminated") &&
        expected.unterminated === (isTagged(actual, "unterminated") ? actual.unterminated : actual)
      );
    case "sequence":
    case "tuple":
      return inOrder(partsOf(expected), partsOf(actual), same);
    case "set":
      return inAnyOrder(partsOf(expected), partsOf(actual), same);
    case "map":
    case "object": {
      // Objects with no fields differ only in their class.
      if (isTagged(expected, "object") && isTagged(actual, "object") && expected.fields.length === 0)
        return actual.fields.length === 0 && expected.object === actual.object;
      const byName = wanted === "object" || given === "object";
      return inAnyOrder(entriesOf(expected, byName), entriesOf(actual, byName), same);
    }
    case "other":
      return isTagged(expected, "cycle") && isTagged(actual, "cycle") && expected.cycle === actual.cycle;
    default:
      return false;
  }
}

/** Each student's class may have fields of its own, so only those that the reference's has too are compared. */
function isSameMade(
  { made, state }: Extract<Value, { made: string }>,
  actual: Value,
  same: (a: Value, b: Value) => boolean,
): boolean {
  if (!isTagged(actual, "made"))
    return state === undefined ? kindOf(actual) === "object" : same(state, actual);
  if (made !== actual.made) return false;
  const given = new Map(fieldsOf(actual.state));
  // One with no fields at all keeps nothing.
  if (given.size === 0 && kindOf(actual.state ?? null) === "object") return fieldsOf(state).length === 0;
  return fieldsOf(state).every(([name, field]) => {
    const other = given.get(name);
    return other === undefined || uncomparableIn([field, other]) !== null || same(field, other);
  });
}

/** A library's value in the form that the expected one has, where that is another: a date as YAML's text. */
function inFormOf(expected: Value, actual: Value, stated: boolean): Value | undefined {
  const wanted = kindOf(expected);
  if (isComplex(expected) && kindOf(actual) === "number") return asComplex(actual);
  if (!stated || !isTagged(actual, "object")) return undefined;
  if (actual.object === "undefined" && wanted === "null") return null;
  const { text, values, columns, index } = Object.fromEntries(actual.fields);
  if (wanted === "text" && actual.fields.length === 1) return text;
  if (!/^(Series|DataFrame)$/.test(actual.object) || !Array.isArray(values)) return undefined;
  if (wanted === "sequence") return columns === undefined ? values : undefined;
  const labels = partsOf(columns ?? index ?? null);
  const fields = labels.map((label, at): [string, Value] => [String(label), values[at] ?? null]);
  return wanted === "map" ? { object: "Object", fields } : undefined;
}

function isComplex(value: Value): boolean {
  return isTagged(value, "object") && value.object === "complex";
}

function asComplex(real: Value, imag = float(0)): Value {
  return { object: "complex", fields: Object.entries({ real, imag }) };
}

/** As Python writes one: `2j` or `(1-2.5j)`. */
function complexIn(text: string): Value | undefined {
  const [, real = "0", imag] =
    /^\(?(-?[\d.]+(?=[-+]))?([-+]?[\d.]+)j\)?$/.exec(text.replaceAll(" ", "")) ?? [];
  return imag === undefined ? undefined : asComplex(float(Number(real)), float(Number(imag)));
}

export function fieldsOf(value: Value = null): [string, Value][] {
  return isTagged(value, "object") ? value.fields : [];
}

export function kindOf(value: Value): Kind {
  if (value === null) return "null";
  if (typeof value === "string") return "text";
  if (typeof value !== "object") return typeof value === "number" ? "number" : "boolean";
  if (Array.isArray(value)) return "sequence";
  if ("unterminated" in value) return "text";
  if ("int" in value || "float" in value) return "number";
  return (["tuple", "set", "map", "object", "nodes"] as const).find((kind) => kind in value) ?? "other";
}

export function areKindsAlike(expected: Value, actual: Value, { tuples, stated }: ValueRules): boolean {
  const kinds = `${kindOf(expected)} ${kindOf(actual)}`;
  if (kindOf(expected) === kindOf(actual)) return true;
  if (stated) return ["sequence tuple", "sequence set", "sequence nodes", "map object"].includes(kinds);
  if (kinds === "sequence tuple" || kinds === "tuple sequence") return !tuples;
  // JavaScript's plain objects serve as maps.
  const isPlain = (value: Value): boolean => isTagged(value, "object") && value.object === "Object";
  return kinds.includes("map") && (isPlain(expected) || isPlain(actual));
}

/** The number as text, or null for any other value. */
export function numberText(value: Value): string | null {
  if (isTagged(value, "int")) return value.int;
  if (isTagged(value, "float")) return String(Number(value.float));
  return typeof value === "number" ? String(value) : null;
}

function isSameNumber(expected: Value, actual: Value, tolerance: Tolerance): boolean {
  const [wanted, given] = [numberText(expected) ?? "", numberText(actual) ?? ""];
  if (wanted === given) return true;
  if (isTagged(expected, "float")) return withinTolerance(wanted, given, tolerance);
  if (!isTagged(actual, "float")) return false;
  // A whole number is right or wrong, however it is held: 1e12 + 1 is within a relative 1e-9 of 1e12.
  return Number.isInteger(Number(given))
    ? BigInt(Number(given)) === BigInt(wanted)
    : withinTolerance(wanted, given, tolerance);
}

function inOrder(expected: Value[], actual: Value[], same: (a: Value, b: Value) => boolean): boolean {
  return expected.length === actual.length && expected.every((item, at) => same(item, actual[at] ?? null));
}

function inAnyOrder(expected: Value[], actual: Value[], same: (a: Value, b: Value) => boolean): boolean {
  if (expected.length !== actual.length) return false;
  if (expected.length > FEW) return inOrder(sorted(expected), sorted(actual), same);
  const left = [...actual];
  return expected.every((item) => {
    const at = left.findIndex((other) => same(item, other));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

function sorted(values: Value[]): Value[] {
  return values
    .map((value) => ({ value, key: sortKey(value) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ value }) => value);
}

/** Equal for values that may be the same. Reals are rounded, so that nearly equal ones sort alike. */
function sortKey(value: Value): string {
  const kind = kindOf(value);
  if (kind === "number") {
    const text = numberText(value) ?? "";
    return text.includes(".") ? String(Number(Number(text).toPrecision(7))) : text;
  }
  if (kind === "sequence" || kind === "tuple" || kind === "nodes") return `[${partsOf(value).map(sortKey)}]`;
  if (kind === "set") return `[${partsOf(value).map(sortKey).sort()}]`;
  if (kind === "map" || kind === "object") return `{${entriesOf(value, true).map(sortKey).sort()}}`;
  return JSON.stringify(value);
}

/** An object's fields have names, so against one a map's keys count as text. */
function entriesOf(value: Value, byName: boolean): Value[] {
  if (isTagged(value, "object")) return value.fields;
  const pairs = isTagged(value, "map") && !Array.isArray(value) ? value.map : [];
  return byName ? pairs.map(([key, item]) => [typeof key === "object" ? key : String(key), item]) : pairs;
}

function isTagged<Tag extends string>(value: Value, tag: Tag): value is Extract<Value, Record<Tag, unknown>> {
  return typeof value === "object" && value !== null && tag in value;
}
