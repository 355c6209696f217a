// Writes the code that makes a call's arguments, and keeps the relations between them.
import { inOrder } from "../../../program/calls/nodes.js";
import { partsOf, type Value } from "../../../program/calls/value.js";
import type { Signature } from "../../../program/syntax-tree/signatures.js";
import { atLeast, type Known, leastGap, positionCode, rangeOf } from "../numbers.js";
import type { Field, Writer } from "../writer.js";
import { areIntegers, areSequences, kindOf, lengthCode, valueCode } from "./value-code.js";

/** Its `values` are the numbers themselves, or the lengths. Its `code` is a variable, once it has one. */
interface Argument extends Field, Known {
  examples: Value[];
  values: number[];
  isInteger: boolean;
  /** Where it holds binary trees, under this many lists. Its `examples` have their values from left to right. */
  treeLevels: number | null;
  /** The variable for a length that it shares. */
  count?: string;
}

// A few calls show a relation by chance, so a name must suggest it too.
const POSITION = /^(i|j|k|idx|pos|position|\w*index)$/i;
const LOWER_END = /^(lo|low|lower|start|begin|from|left|min\w*)$/i;
const TREE = /tree|root|bst|avl|binary|btnode/i;
const LENGTH = /^(n|m|num\w*|\w*(len|length|size|count))$/i;

/** Declares a variable for each argument of a function, and returns them. `calls` are the arguments of its examples. */
export function declareArguments(writer: Writer, calls: Value[][], signature?: Signature): string[] {
  const all = (calls[0] ?? []).map((_, at): Argument => {
    const { name = `arg${at + 1}`, declared = "" } = signature?.parameters[at] ?? {};
    const field = { name, writer, isReal: /\b(float|double)\b/i.test(declared) };
    // Braces make a set where the parameter is one.
    const isSet = /^[^<[]*\b\w*set\s*</i.test(declared);
    const given = calls.map((args) => args[at] ?? null);
    const hasGap = /null[,\]]/.test(given.map((value) => JSON.stringify(value)).join(" "));
    const isTree = /(Node|Tree)\b/i.test(declared) && (hasGap || TREE.test(`${declared} ${name}`));
    const treeLevels = isTree ? Math.max(0, depthOf(given) - 2) : null;
    const ordered = (value: Value, levels: number): Value =>
      levels > 0 ? partsOf(value).map((part) => ordered(part, levels - 1)) : inOrder(value);
    const examples = given.map((value) =>
      treeLevels !== null
        ? ordered(value, treeLevels)
        : isSet && Array.isArray(value)
          ? { set: value }
          : value,
    );
    const isInteger = areIntegers(examples, field);
    return { ...field, examples, values: examples.map(sizeOf), isInteger, treeLevels, code: "" };
  });
  const lists = all.filter(({ examples }) => areSequences(examples));
  const texts = all.filter(({ examples }) => examples.every((value) => typeof value === "string"));
  for (const list of lists) if (!list.count) shareLength(list, all);
  // Lists and texts come first, as a position depends on one.
  for (const argument of new Set([...lists, ...texts, ...all])) {
    const { name, isInteger, examples, values, count } = argument;
    if (!argument.code) {
      const code = (isInteger && related(argument, all)) || valueCode(examples, argument, count);
      const whole = texts.includes(argument) && all.find((other) => holdsWordOf(other, argument));
      argument.code = writer.declare(name, whole ? oftenInside(whole, argument, code) : code);
    }
    if (writer.mode !== "close calls" || !isInteger || values.includes(0) || rangeOf(values)[0] > 0) continue;
    writer.keeps(name, "not 0");
    writer.add(`input.require(${argument.code} !== 0, "${name} is not 0");`);
  }
  const shaped = (code: string, name: string, levels: number): string =>
    levels > 0
      ? `${code}.map((each) => ${shaped("each", name, levels - 1)})`
      : writer.call("binaryTree", `${name}_shape`, code);
  return all.map(({ code, name, treeLevels }) =>
    treeLevels === null ? code : shaped(code, name, treeLevels),
  );
}

function depthOf(value: Value): number {
  return Array.isArray(value) ? 1 + Math.max(0, ...value.map(depthOf)) : 0;
}

/** With the lists that are always as long, and the integers that always give that length. */
function shareLength(list: Argument, all: Argument[]): void {
  const alike = all.filter(({ isInteger, examples, name, values }, at) => {
    const isBeside = values.length > 2 && Math.abs(at - all.indexOf(list)) === 1;
    const mayShare = isInteger ? LENGTH.test(name) || isBeside : areSequences(examples);
    return mayShare && values.join() === list.values.join();
  });
  if (alike.length < 2 || rangeOf(list.values)[1] === 0) return;
  for (const { name, isInteger } of alike.filter((each) => each !== list))
    list.writer.keeps(name, `${isInteger ? "the length of" : "as long as"} ${list.name}`);
  const count = list.writer.declare(`${list.name}_length`, lengthCode(list.examples.map(partsOf), list));
  for (const other of alike) other[other.isInteger ? "code" : "count"] = count;
}

/** An integer that is a position in a list or a text, or one end of a range. */
function related(argument: Argument, all: Argument[]): string | undefined {
  const { name, values, writer } = argument;
  const isClose = writer.mode === "close calls";
  const [min, max] = rangeOf(values);
  const earlier = all.filter((each) => each.isInteger && each.code && (isClose || LOWER_END.test(each.name)));
  const lower = earlier.findLast((each) => leastGap(each.values, values) >= 0);
  const indexed = all.filter(({ examples }) => examples.every((value) => /list|string/.test(kindOf(value))));
  const list = indexed.find((each) => leastGap(values, each.values) >= 0);
  if (list && min >= 0 && (isClose || POSITION.test(name))) {
    const isStart = lower && LOWER_END.test(lower.name) && leastGap(lower.values, list.values) > 0;
    const size = { ...list, code: `${list.code}.length` };
    return positionCode(values, argument, size, isStart ? lower : undefined);
  }
  if (lower) return writer.call("int", name, atLeast(values, argument, lower), Math.max(max, 10));
  const upper = isClose && earlier.findLast((each) => leastGap(values, each.values) >= 0);
  if (upper) writer.keeps(name, `at most ${upper.name}`);
  return upper ? writer.call("int", name, min, upper.code) : undefined;
}

/** Whether it is a text or a list of texts that has been made, and holds the other in some example. */
function holdsWordOf({ code, examples }: Argument, word: Argument): boolean {
  const pieces = examples.map((whole) =>
    typeof whole === "string" ? whole : areSequences([whole]) && partsOf(whole),
  );
  const holds = (text: string, at: number): boolean =>
    text !== "" && text !== pieces[at] && (pieces[at] || "").includes(text);
  return (
    !!code &&
    pieces.flat().every((piece) => typeof piece === "string") &&
    word.examples.map(String).some(holds)
  );
}

/** A random word is never in a list, or in a text. If an example's is, half of the words are taken from there. */
function oftenInside({ code: whole, examples }: Argument, word: Argument, otherwise: string): string {
  const int = (what: string, ...bounds: (number | string)[]): string =>
    word.writer.call("int", `${word.name}_${what}`, ...bounds);
  const [shortest, longest] = rangeOf(word.values);
  const isList = areSequences(examples);
  const least = isList ? 1 : Math.max(1, shortest);
  const at = int("at", 0, `${whole}.length - ${least}`);
  const part = isList
    ? `${whole}[${at}]`
    : `${whole}.slice(${at}).slice(0, ${int("letters", least, longest)})`;
  return `${whole}.length >= ${least} && ${int("is_there", 0, 1)} ? ${part} : ${otherwise}`;
}

function sizeOf(value: Value): number {
  return typeof value === "number" ? value : typeof value === "string" ? value.length : partsOf(value).length;
}
